"""Rows below the header that are no samples: notes, totals, and the header again."""

import re
from collections.abc import Iterator
from itertools import starmap, takewhile

import numpy as np

from fisher_lda._input.arrays import Mask
from fisher_lda._input.files.cells import is_missing, is_number, is_quantity, number
from fisher_lda._input.files.columns import Cells, Coded
from fisher_lda._input.files.layout import Layout
from fisher_lda._input.files.summaries import summary_rows

SEARCHED = 20_000  # rows; in more, a total is sought only where the label is odd
_TOTAL = re.compile(
    r"grand total|[合总小共]\s*计|总和|求和|平?均值|平均数|标准偏?差|方差|中位数|最[大小]值"
    r"|标准误|变异系数|极差|[tfp]\s*值|.+ (汇总|平均值|计数)|.+[小合]计|总平均值?|检出限"
    r"|mean|avg|stdev|rsd ?%?|detection limits?|lsd\W?0?\.0[15]\W?"
)
# These may also be a class, and the last few a sample's name.
_STATISTIC = re.compile(r"(.+ |sub-?)?(totals?|average)|median|std|平均|汇总|计数")
_PERHAPS = re.compile(rf"{_STATISTIC.pattern}|s\.?d\.?|s\.?e\.?|c\.?v\W*|sum|min|max|count")


def without_remarks(cells: Cells, layout: Layout, label: int | None) -> Cells:
    """Less the header, where pasting has repeated it, any totals, and the notes at the end."""
    n, width = cells.values.shape
    is_remark = summary_rows(cells, label) if n <= SEARCHED else np.zeros(n, dtype=bool)
    has_class = np.zeros(n, dtype=bool) if label is None else _has_class(cells.texts[label])

    def texts(row: int) -> tuple[str, ...]:
        return tuple(cells.text(row, column) for column in range(width))

    def is_note(row: int) -> bool:
        filled = list(filter(None, texts(row)))
        is_prose = not any(is_missing(cell) or is_quantity(cell) for cell in filled)
        is_short = 2 * len(filled) <= width and not any(map(is_number, filled))
        return (is_prose or is_short) and not has_class[row]

    def says(pattern: re.Pattern[str], row: int) -> bool:
        """In a row with a class, the word must precede the numbers. After them it is a comment."""
        first = np.isfinite(cells.values[row]).argmax() if has_class[row] else width
        words = {j: cells.text(row, j) for j in cells.texts if j < first}
        if pattern is not _TOTAL and (label is None or has_class[row]):  # "Average" may be a grade
            words = {j: word for j, word in words.items() if layout.samples[j].count(word) < 2}
        return any(pattern.fullmatch(_bare(word)) for word in words.values())

    def is_total(row: int) -> bool:
        own = "" if label is None else cells.text(row, label)
        if _TOTAL.fullmatch(_bare(own)) or says(_TOTAL, row):
            return True
        if not has_class[row]:
            return says(_STATISTIC, row) or bool(_PERHAPS.fullmatch(_bare(own)))
        return is_number(own) and says(_STATISTIC, row)  # A formula was dragged across the classes.

    for first, last in _repeats_of_the_header(cells, layout):
        is_remark[first - is_note(first - 1) : last + 1] = True  # with its title, if any
    if label is not None:
        for row in _suspects(cells, label, has_class):
            is_remark[row] |= is_total(row) or (is_note(row) and np.isnan(cells.values[row]).all())
    for row in range(n - 1, max(n - 21, 0), -1):
        if is_remark[row] or is_total(row) or is_note(row):
            is_remark[row:] = True
        elif not says(_PERHAPS, row):  # "Max" is a total below "Mean", and else a name
            break
    if not is_remark.any():
        return cells
    cells.skipped += cells.rows[is_remark].tolist()
    return cells.select(np.flatnonzero(~is_remark))


def _repeats_of_the_header(cells: Cells, layout: Layout) -> Iterator[tuple[int, int]]:
    """The first and last row of each. Bare numbers, such as years, count only below its words."""
    n, width = cells.values.shape
    top = [[" ".join(cell.split()) for cell in (row + [""] * width)[:width]] for row in layout.top]
    values = [np.array([*map(number, row, layout.marks)]) for row in top]

    def repeats(row: int, level: int) -> bool:
        same = cells.values[row] == values[level]
        return all(same[j] or cells.text(row, j) == top[level][j] for j in range(width))

    for column in np.flatnonzero(np.isfinite(cells.values[:1]).any(axis=0))[:1].tolist():
        own = cells.values[:, column]
        for level in (i for i, row in enumerate(top) if any(c and not is_number(c) for c in row)):
            typed = values[level][column]
            suspects = np.flatnonzero(np.isnan(own) if np.isnan(typed) else own == typed)
            for row in (row for row in suspects[:1000].tolist() if repeats(row, level)):
                below = zip(range(row + 1, n), range(level + 1, len(top)), strict=False)
                yield row, row + len(list(takewhile(bool, starmap(repeats, below))))


def _has_class(labels: Coded) -> Mask:
    """Whether each row has a label that another row has too."""
    is_blank = np.array([not text.strip() for text in labels.texts], dtype=bool)
    return ~labels.among(is_blank | (labels.sizes == 1))


def _suspects(cells: Cells, label: int, has_class: Mask) -> list[int]:
    """The rows that may be totals. A word in many rows is a value of its column, and no total."""
    found, n = set(np.flatnonzero(~has_class)[-1000:].tolist()), len(has_class)
    for j, column in cells.texts.items():
        if j == label or n <= SEARCHED:
            texts = column.texts[:1000] if j == label else column
            places = [i for i, text in enumerate(texts) if text and _TOTAL.fullmatch(_bare(text))]
            if j == label and places:
                places = np.flatnonzero(np.isin(column.codes, places)).tolist()
            found.update(places if 4 * len(places) <= n else ())
    return sorted(found)


def _bare(text: str) -> str:
    return text.strip().lower().rstrip(":：")
