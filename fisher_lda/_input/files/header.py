"""Find the header and the first row of data, below whatever titles a sheet begins with."""

import re
from collections import Counter
from functools import partial, reduce
from itertools import islice, takewhile, zip_longest
from statistics import median_high

from fisher_lda._input.files.cells import common_unit, folded, is_missing, is_number, is_quantity

Row = tuple[int, list[str]]  # its number in the sheet, from 1, and its cells
_MOST_LEVELS = 3  # rows of a header
_WRAPPED = re.compile(r"(?<=[\u4e00-\u9fff])\r?\n(?=[\u4e00-\u9fff])")  # Chinese has no spaces


def header_and_start(head: list[Row], expected: set[str]) -> tuple[int | None, int]:
    """Places in `head`. Titles are narrower than the table, and headers have fewer numbers."""
    rows = [[cell for cell in cells if cell.strip()] for _, cells in head[:60]]
    counts = [sum(is_quantity(cell) or is_missing(cell) for cell in row) for row in rows]
    numeric = [i for i, count in enumerate(counts) if count]
    width = median_high([len(rows[i]) for i in numeric] or map(len, rows))
    usual = median_high([counts[i] for i in numeric] or [1])
    wide = [i for i, row in enumerate(rows) if 2 * len(row) > width]
    data = [i for i in wide if 2 * counts[i] >= usual]
    named = [len(expected.intersection(map(folded, row))) for row in rows]

    above_a_second = [i for i in range(len(rows) - 1) if named[i] and _has_subheadings(head, i + 1)]
    header = max(wide + above_a_second, key=lambda i: (named[i], i not in data, -i))
    if not named[header]:
        start = data[0] if data else min(len(rows), wide[0] + 1)
        if above := [i for i in wide if i < start]:
            header = max(above, key=lambda i: (len(set(rows[i])), i))
        elif _is_heading([cells for _, cells in head[start:]]):
            header = start
        else:
            return None, start
    continued = takewhile(partial(_continues_header, head), range(header + 1, len(rows)))
    lower = [i for i in islice(continued, _MOST_LEVELS - 1) if i in wide]
    header = max([header + (header in above_a_second), *lower])
    below = range(header + 1, len(rows))
    return header, next((i for i in below if _is_sample(head, i)), header + 1)


def _has_subheadings(head: list[Row], i: int) -> bool:
    """Years, say, below a name that spans them. Unlike a sample, the row has no label."""
    filled = {j for j, cell in enumerate(head[i][1]) if cell.strip()}
    named = {j for j, cell in enumerate(head[i - 1][1]) if cell.strip()}
    are_numbers = all(is_quantity(head[i][1][j]) for j in filled)
    spanning = {j for j in named if j + 1 in filled - named}
    return are_numbers and bool(spanning) and filled & named == spanning != named


def _continues_header(head: list[Row], i: int) -> bool:
    """It names a column that the row above leaves blank, or numbers those that it names alike."""
    pairs = list(zip(head[i - 1][1], head[i][1], strict=False))
    if _numbers_columns([cell for cell in head[i][1] if not is_missing(cell)], []):
        return False
    later = {cell for _, cells in head[i + 1 :] for cell in cells} | {""}
    is_merged = any(a == b and a not in later and not is_number(a) for a, b in pairs)
    if all(upper or is_missing(lower) for upper, lower in pairs):
        return is_merged and all(upper == lower or is_number(lower) for upper, lower in pairs)
    has_a_quantity = any(is_quantity(lower) or (lower and is_missing(lower)) for _, lower in pairs)
    return is_merged or not (has_a_quantity and _is_sample(head, i))


def _is_sample(head: list[Row], i: int) -> bool:
    """Not a row of units: whatever it lacks, it has a number, or a later sample's label."""
    filled = [cell for cell in head[i][1] if not is_missing(cell)]
    if _numbers_columns(filled, [cells for _, cells in head[i + 1 :]]):
        return False
    if any(map(is_number, filled)):
        return True
    later = [cells for _, cells in head[i + 1 :] if any(map(is_quantity, cells))]
    return any(
        own == other or (is_quantity(own) and common_unit([own]) == common_unit([other]))
        for cells in later
        for own, other in zip(head[i][1], cells, strict=False)
        if not is_missing(own)
    )


def _numbers_columns(filled: list[str], later: list[list[str]]) -> bool:
    """As statistical tables do below their header: 甲, 1, 2, 3 or (1), (2), (3)."""
    words = [folded(cell).strip("()") for cell in filled]
    counted = [word for word in words if word.isdigit()]
    is_marked = all(folded(cell).startswith("(") for cell in filled) or (
        words[0] in ("甲", "栏次") and not any(filled[0] in cells for cells in later)
    )
    return is_marked and len(counted) > 1 and counted == [str(j + 1) for j in range(len(counted))]


def _is_heading(rows: list[list[str]]) -> bool:
    """Whether the first row, though mostly numbers such as years or wavelengths, names the rest."""
    for first, *rest in zip_longest(*rows, fillvalue=""):
        if is_missing(first) or is_quantity(first) or not rest:
            continue
        if all(map(is_quantity, rest)) or (first not in rest and 2 * len(set(rest)) <= len(rest)):
            return True
    return False


def levels_of(head: list[Row], header: int) -> list[list[str]]:
    """The rows of the header, from the lowest up. A title has one cell, or stands apart."""
    number, lowest = head[header]
    levels = [lowest]
    for above, cells in reversed(head[max(0, header + 1 - _MOST_LEVELS) : header]):
        is_data = 2 * sum(map(is_quantity, cells)) > len(cells)
        if above != number - len(levels) or sum(map(bool, cells)) < 2 or is_data:
            break
        levels.append(cells)
    return levels


def headings_of(levels: list[list[str]]) -> list[str]:
    names = reduce(_joined, levels)
    return [" ".join(_WRAPPED.sub("", name).split()) for name in names]


def _joined(cells: list[str], upper: list[str]) -> list[str]:
    """A name that spans both rows is in the upper one."""
    names, group, uses = [], "", Counter(cells)
    pairs = list(zip_longest(cells, upper[: len(cells)], fillvalue=""))
    spans_both = any(above and own in ("", above) for own, above in pairs)
    for own, above in pairs:
        group = above or group  # It explains such names as "SD", which recurs, and "10 cm".
        is_vague = own != group and (uses[own] > 1 or (spans_both and is_quantity(own)))
        names.append(f"{group} {own}" if own and is_vague else own or above)
    return names
