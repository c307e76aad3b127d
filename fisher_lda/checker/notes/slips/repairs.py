"""The search for one small edit that makes a step hold."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from fisher_lda.checker.errors import ShapeError
from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings.meanings import Defined
from fisher_lda.checker.notes.readings.reading import FORM
from fisher_lda.checker.notes.slips.changes import Change
from fisher_lda.checker.notes.slips.edits import Rank
from fisher_lda.checker.notes.slips.evidence import unknowns
from fisher_lda.checker.notes.trees import (
    bare,
    collapsed,
    has_like_brackets,
    is_letter,
    key,
    keys,
    symbols,
)
from fisher_lda.checker.notes.trials.attempts import ANYWHERE, Attempt, Circumstance
from fisher_lda.checker.notes.trials.search import Search

_WORK = 12_000
_Group = tuple[int | None, list[Attempt]]  # the side that is changed, if only one is
_CLOSE = 1e-7
_READINGS = 3  # in each circumstance
_VARIANTS = 10  # readings with any values, which differ in their conventions


class Mended(NamedTuple):
    change: Change
    held: Attempt


def mending(
    search: Search, changes: Sequence[Change], is_telling: Callable[[Change, Attempt], bool]
) -> Mended | None:
    """The first change that makes the step hold, in a way that `is_telling` of a slip.

    One that needs a stretched reading is the last resort.
    """
    limit, stretched = search.work + _WORK, None
    batches = groupby(changes, key=lambda each: each.rank > Rank.USUAL)
    for change, held in (trial for _, batch in batches for trial in _trials(search, list(batch))):
        if held and not _is_trivial(change, held) and is_telling(change, held):
            if not search.is_stretched(held):
                return Mended(change, held)
            stretched = stretched or Mended(change, held)
        if search.work > limit:
            break
    return stretched


def sensible(search: Search, change: Change) -> Attempt | None:
    """The changed step, in a reading in which it made no sense before and now does."""
    starts = (each.reading.picks for each in search.errors[:_READINGS])
    attempts = (search.attempt(change.node, ANYWHERE, picks, 0) for picks in starts)
    return next((each for each in attempts if each.seen), None)


def _trials(search: Search, changes: list[Change]) -> Iterator[tuple[Change, Attempt | None]]:
    if search.errors and not (search.failures and not search.failures[0].reading.picks):
        misshapen = isinstance(search.errors[0].error, ShapeError)
        for change in changes:
            if not misshapen or change.edit.turns or change.edit.reshapes:
                yield change, _under_new_readings(search, change)
    start = search.work
    for place, group in _groups(search.failures):
        if place and search.work - start > _WORK // 3:
            return
        for side, (old, *others) in group:
            lone = _lone_unknowns(search.node, old)
            for change in [each for each in changes if each.side == side]:
                if not all(_touches(change, name) for name in lone):
                    continue
                # With any factor allowed, another letter mends too much by chance.
                is_wild = change.rank == Rank.BOLD or is_letter(change.old) or change.edit.turns
                if is_wild and old.chosen[FORM] == "some factor":
                    continue
                new = _under(search, change, old)
                if new.is_misshapen:
                    changes.remove(change)
                matches = (each for each in others if side is not None and agree(new, each, side))
                held = (_under(search, change, each) for each in matches)
                yield change, new if new.holds else next((a for a in held if a.holds), None)


def _lone_unknowns(link: Node, failure: Attempt) -> list[str]:
    """Symbols with random values that stand once, so that nothing in the step can balance them."""
    if link.text != "=" or failure.chosen[FORM]:
        return []
    defined = (m.definitions for m in failure.chosen.values() if isinstance(m, Defined))
    bound = keys(*failure.circumstance.equations, *(d.body for each in defined for d in each))
    counts = Counter(map(key, symbols(link)))
    return [name for name in unknowns(failure) - bound if counts[name] == 1]


def _touches(change: Change, name: str) -> bool:
    return (name in keys(change.old)) != (name in keys(change.edit.new))


def _under(search: Search, change: Change, old: Attempt) -> Attempt:
    log = old.log if old.reading.draw == 0 else None  # It keeps the side that is left alone.
    return search.confirm(change.node, old.circumstance, old.reading.picks, log)


def agree(new: Attempt, old: Attempt, side: int) -> bool:
    """Whether the changed side now equals the other side, as another reading had it."""
    if len(new.sides) < 2 or len(old.sides) < 2:
        return False
    ours, theirs = new.sides[side], old.sides[1 - side]
    is_alike = ours.shape == theirs.shape
    return is_alike and bool(np.abs(ours - theirs).max() <= _CLOSE * np.abs(theirs).max())


def _under_new_readings(search: Search, change: Change) -> Attempt | None:
    """A step that made no sense has no readings to go by."""
    if not (first := sensible(search, change)):
        return None
    again = Search(change.node, search.options, search.conditions, [first], work=search.work)
    held = again.run(most=_VARIANTS)
    held = held or search.beyond(again)
    search.work = again.work
    return held


def _is_trivial(change: Change, held: Attempt) -> bool:
    """Whether the edit mends the step only by taking away what it says."""
    old, new = change.link, change.node
    left, right = map(bare, new.children)
    # N₁ = N₂ is a supposition, and no slip for N₁ = N₁.
    repeats = left == right and sum(1 for _ in symbols(old)) <= 6
    sides = [side for side in (held.seen.left, held.seen.right) if side] if held.seen else []
    vanishes = bool(sides) and all((np.abs(side.data) <= side.error).all() for side in sides)
    cancels = (
        vanishes
        and change.old.kind == change.edit.new.kind == "symbol"
        and not held.circumstance.at_optimum
    )
    # X for x throughout is only another name for it.
    lost, gained = keys(old) - keys(new), keys(new) - keys(old)
    is_on_both_sides = all(lost & keys(side) for side in old.children)
    renames = is_on_both_sides and [*map(str.lower, lost)] == [*map(str.lower, gained)] != []
    return (
        repeats
        or renames
        or cancels
        or _is_circular(new) > _is_circular(old)
        or has_like_brackets(new) > has_like_brackets(old)
        or _idle_sums(new) > _idle_sums(old)
        or len(collapsed(new)) > len(collapsed(old))
    )


def _idle_sums(link: Node) -> int:
    sums = (node.children for node in link.walk() if node.kind == "series")
    return sum(i.is_index_letter and i.text not in body.letters for body, i, *_ in sums)


def _is_circular(link: Node) -> bool:
    left, right = link.children
    return left.kind == "symbol" and left in symbols(right)


def _groups(failures: list[Attempt]) -> Iterator[tuple[int, list[_Group]]]:
    """For the changes of each side, the readings that give that side one value.

    One of them is enough to work a change out in. The first in each circumstance comes first.
    """
    found: dict[Circumstance, dict[int | None, dict[object, list[Attempt]]]] = {}
    for each in failures:
        marks = [side.round(9).tobytes() for side in each.sides]
        is_plain = (
            len(marks) == 2 and not each.chosen[FORM] and each.seen and each.seen.relation == "="
        )
        by_side = found.setdefault(each.circumstance, {1: {}, 0: {}, None: {}})
        for side, groups in by_side.items():
            mark = marks[side] if is_plain and side is not None else (*marks, each.chosen[FORM])
            groups.setdefault(mark, []).append(each)
    for place in range(_VARIANTS if len(found) == 1 else 2 * _READINGS):
        for by_side in islice(found.values(), _READINGS if place else None):
            ranked = ((side, list(groups.values())) for side, groups in by_side.items())
            yield place, [(side, groups[place]) for side, groups in ranked if place < len(groups)]
