"""Edits in several places that count as one, since a slip is often copied."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.slips.edits import Edit, Rank
from fisher_lda.checker.notes.trees import (
    bare,
    is_letter,
    is_numeric,
    key,
)

Path = tuple[int, ...]  # the place of a child at each level

_WEIGHTS = ("n", "N", r"\pi")


class Placed(NamedTuple):
    path: Path
    old: Node
    edit: Edit


def groupings(every: list[Placed], own: list[Node]) -> Iterator[tuple[Placed, ...]]:
    """`own` are the symbols of the step."""
    yield from _copied(every, own)
    for grouped in (_exchanged, _narrowed, _leading, _two_signs, _two_halves):
        yield from grouped(every)


def _copied(every: list[Placed], own: list[Node]) -> Iterator[tuple[Placed, ...]]:
    """One edit wherever the same thing stands, or every transpose moved to its other factor."""
    alike: dict[tuple[str, str], list[Placed]] = defaultdict(list)
    for each in every:
        edit = each.edit
        # To put one of a step's symbols for another everywhere would only make it trivial.
        merges = edit.new in own and not edit.reshapes
        is_modest = edit.rank < Rank.BOLD or edit.tex == r"\sum"
        if is_modest and each.old.kind != "number" and not merges:
            old, new = each.old, edit.new
            is_renamed = new.kind == old.kind == "symbol" and new.text != old.text
            is_renamed |= edit.tex == r"\sum"
            alike[(old.text, new.text) if is_renamed else (old.tex, edit.tex)].append(each)
            if _is_of_a_family(old, new):  # the squares of s₁² + s₂²
                alike[key(old), new.kind].append(each)
    yield from dict.fromkeys(tuple(group) for group in alike.values() if group[1:])
    moved = {
        e.path: e
        for e in every
        if e.edit.turns and e.old.kind == "product" and e.edit.rank == Rank.USUAL
    }
    if len(moved) > 1 and not any(a != b and b[: len(a)] == a for a in moved for b in moved):
        yield tuple(moved.values())


def _is_of_a_family(old: Node, new: Node) -> bool:
    """Whether a member of a family gains a square or an inverse, or loses 1."""
    is_a_member = old.kind == "symbol" and bool(old.indices)
    is_built_on = new.kind in ("power", "inverse", "group") and bare(new).children[0] is old
    return is_a_member and is_built_on


def _leading(every: list[Placed]) -> Iterator[tuple[Placed, ...]]:
    """A vector that lacks its transpose wherever it opens a product, as in wμ₀ − wμ₁."""
    alike: dict[Node, list[Placed]] = defaultdict(list)
    for each in every:
        if each.edit.turns and is_letter(each.old) and each.path[-1] == 0:
            alike[each.old].append(each)
    yield from (tuple(group) for group in alike.values() if group[1:])


def _two_signs(every: list[Placed]) -> Iterator[tuple[Placed, ...]]:
    """Two terms of one short sum, as where a minus was not carried through a bracket."""
    sums: dict[Path, list[Placed]] = defaultdict(list)
    for each in every:
        if each.edit.rank == Rank.SIGN and "negate" in (each.old.kind, each.edit.new.kind):
            sums[each.path[:-1]].append(each)
    for path, terms in sums.items():
        yield from combinations(terms, 2) if len(path) == 1 and 2 < len(terms) < 6 else ()


def _two_halves(every: list[Placed]) -> Iterator[tuple[Placed, ...]]:
    """Two like terms of one sum, which have both lost a ½ or a 2."""
    alike: dict[tuple[Path, Node, frozenset[str]], list[Placed]] = defaultdict(list)
    negated = {each.path for each in every if each.old.kind == "negate"}
    for each in every:
        new = each.edit.new
        if new.kind == "product" and new.children[1] is each.old and is_numeric(new.children[0]):
            path = each.path[:-1] if each.path[:-1] in negated else each.path
            if path[1:]:
                alike[path[:-1], new.children[0], each.old.letters].append(each)
    yield from (tuple(group) for group in alike.values() if len(group) == 2)


def _narrowed(every: list[Placed]) -> Iterator[tuple[Placed, ...]]:
    """Two sums that each run over all the samples, and should each keep to a class."""
    ranged = (each for each in every if each.old.kind == each.edit.new.kind == "series")
    sums = [e for e in ranged if len(e.edit.new.children) < len(e.old.children)]
    for first, second in combinations(sums, 2):
        if first.path != second.path[: len(first.path)]:
            yield first, second


def _exchanged(every: list[Placed]) -> Iterator[tuple[Placed, ...]]:
    """S_B and S_W, or N₁ and N₂, each in the other's place, throughout or on one side."""
    swaps: dict[tuple[frozenset[str], Path], list[Placed]] = defaultdict(list)
    for each in every:
        old, new = each.old, each.edit.new
        if (
            old.kind == new.kind == "symbol"
            and "_" in old.text
            and "_" in new.text
            and old.text != new.text
        ):
            for side in ((), each.path[:1]):
                swaps[frozenset((old.text, new.text)), side].append(each)
        elif old.text == new.text in _WEIGHTS and len(old.indices) == len(new.indices) == 1:
            classes = (old.text + e.indices[0].text for e in (old, new))
            swaps[frozenset(classes), each.path[:1]].append(each)
    groups = (tuple(group) for group in swaps.values() if len({e.old for e in group}) == 2)
    yield from dict.fromkeys(groups)
