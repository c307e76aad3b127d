"""A sheet's columns: their names, their units and how their numbers are written."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import zip_longest

import numpy as np

from fisher_lda._input.files.cells import (
    common_unit,
    folded,
    is_missing,
    is_number,
    lean_to_comma,
    numbers,
    without_unit,
)
from fisher_lda._input.files.header import Row, header_and_start, headings_of, levels_of
from fisher_lda._input.files.messages import FileError, letters, listed, quoted

_CODE = re.compile(r"0\d{3,}|\d{16,}")


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]  # all different; a column without a heading is called by its letter
    headings: tuple[str, ...]  # as typed
    header: int  # the number of the header's row, or 0 if there is none
    first: int  # that of the first row of data
    skipped: tuple[int, ...]  # rows between the two, such as one of units
    top: tuple[list[str], ...]  # the cells of the header's rows and of those
    samples: tuple[Sequence[str], ...]  # the first cells of each column
    units: tuple[str, ...]  # typed after each column's numbers; the samples have lost them
    marks: tuple[str, ...]  # each column's decimal mark

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: j for j, name in enumerate(self.names)}

    def holds_text(self, column: int) -> bool:
        """Whether most of the column's first cells that are filled are no numbers."""
        cells = self.samples[column]
        if 2 * np.isfinite(numbers(cells, self.marks[column])).sum() >= len(cells):
            return False  # the usual case, told quickly
        filled = [cell for cell in cells if not is_missing(cell)]
        return 2 * sum(map(is_number, filled)) < len(filled)

    def holds_codes(self, column: int) -> bool:
        """Whether its first cells are digits that a number would lose, as 000651 has."""
        cells = [cell.strip() for cell in self.samples[column]]
        is_even = len({len(cell) for cell in cells if cell.isdigit()}) == 1
        return is_even and any(map(_CODE.fullmatch, cells)) and not {".", ","} & set("".join(cells))

    def find(self, name: str) -> int | None:
        """The column of this name, or else the one whose name differs only in case or spacing."""
        if name in self.places:
            return self.places[name]
        wanted = folded(name)
        for names in (self.names, self.headings):
            if found := [j for j, own in enumerate(names) if own and folded(own) == wanted]:
                break
        if len(found) > 1:
            options = listed([quoted(self.names[j]) for j in found])
            raise FileError(
                f"more than one column is called {quoted(name)}: {options.en}.",
                f"有不止一列叫{quoted(name)}：{options.zh}。",
            )
        return found[0] if found else None

    def require(self, name: str) -> int:
        if (found := self.find(name)) is None:
            near = [own for own in self.names if folded(name) in folded(own)]
            near = near if len(near) == 1 else get_close_matches(name, self.names, 1)
            names, meant = listed(list(map(quoted, self.names)), 30), "".join(map(quoted, near))
            raise FileError(
                f"no column is called {quoted(name)}. "
                + f"Is it {meant}? " * bool(near)
                + f"The columns are {names.en}.",
                f"没有名为{quoted(name)}的列。"
                + f"是不是{meant}？" * bool(near)
                + f"现有的列是{names.zh}。",
            )
        return found

    def require_all(self, names: Sequence[str]) -> set[int]:
        """One of the `names` may also list several, between commas."""
        lists = ([one] if self.find(one) is not None else re.split("[,，、]", one) for one in names)
        return {self.require(name) for listing in lists for name in listing if name}


def find_layout(head: list[Row], delimiter: str, expected: Sequence[str]) -> Layout:
    """From the first filled rows. One with an `expected` name in it is likely the header."""
    if not head:
        raise FileError("the file is empty.", "文件是空的。")
    header, start = header_and_start(head, {folded(name) for name in expected})
    body = [cells for _, cells in head[start:]]
    levels = [] if header is None else levels_of(head, header)
    between = [] if header is None else head[header + 1 : start]
    headings = headings_of(levels) if levels else []
    is_longer = body and all(len(row) == len(headings) + 1 and row[-1] for row in body)
    if delimiter and headings and is_longer:
        headings.insert(0, "")  # R leaves the column of row names without a cell
    if not (delimiter and headings):
        width = max(len(_trimmed(row)) for row in [headings, *body])
        headings = (headings + [""] * width)[:width]
    columns = list(zip_longest(headings, *body, fillvalue=""))[: len(headings)]
    units = tuple(common_unit(column[1:21]) for column in columns)
    samples = [without_unit(one[1:], unit) for one, unit in zip(columns, units, strict=True)]
    leans = [lean_to_comma(column) for column in samples]
    usual = sum(leans) or (1 if delimiter == ";" else -1)
    return Layout(
        names=_distinct_names(headings),
        headings=tuple(headings),
        header=0 if header is None else head[header][0],
        first=head[start][0] if body else head[-1][0] + 1,
        skipped=tuple(row for row, _ in between),
        top=(*levels[::-1], *(cells for _, cells in between)),
        samples=tuple(samples),
        units=units,
        marks=tuple("," if (lean or usual) > 0 else "." for lean in leans),
    )


def _distinct_names(headings: list[str]) -> tuple[str, ...]:
    names = [heading or letters(j) for j, heading in enumerate(headings)]
    uses = Counter(headings) + Counter(letters(j) for j, name in enumerate(headings) if not name)
    return tuple(
        f"{name} ({letters(j)})" if uses[name] > 1 and name != letters(j) else name
        for j, name in enumerate(names)
    )


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((j + 1 for j, cell in enumerate(cells) if cell.strip()), default=0)]
