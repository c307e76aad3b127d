"""Comparing the numbers of a worked example."""

import re

import numpy as np

from fisher_lda.checker.evaluation import arithmetic, rounding
from fisher_lda.checker.evaluation.arithmetic import Array
from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.examples import digits
from fisher_lda.checker.notes.examples.digits import Fit
from fisher_lda.checker.notes.readings.meanings import Defined, Size, Usual
from fisher_lda.checker.notes.readings.reading import FORM, LAYOUT
from fisher_lda.checker.notes.slips import doubts
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.retyping import Repair
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.text.prose import Cue
from fisher_lda.checker.notes.trees import free_letters, is_numeric, key, symbols
from fisher_lda.checker.notes.trials.attempts import Attempt
from fisher_lda.checker.notes.trials.search import Search

_READINGS = 8  # that are looked at
_SAME_LENGTH = 0.03  # as a share


def of_numbers(link: Link, search: Search) -> Finding | None:
    """The verdict where both sides come from the page's own numbers."""
    results = [side for side in link.node.children if is_numeric(side)]
    if not results or (link.relation not in ("=", r"\approx") and len(results) < 2):
        return None
    if not (firm := firm_failures(search)):
        return None
    if carried := doubts.carried(link, search):
        return carried
    fit, nearest = min(((_fit(link.node, each), each) for each in firm), key=lambda pair: pair[0])
    fit = Fit.RIGHT if _is_a_round_figure(link, nearest) else fit
    if fit is Fit.RIGHT and link.relation in ("=", r"\approx") and link.cue is not Cue.SUPPOSE:
        return Finding("true", "rounded operands")
    if fit is not Fit.WRONG:
        return Finding("unconfirmed", "nearly", attempt=nearest)
    firm.sort(key=lambda each: -share_right(each))
    # An entry that agrees shows that the author means this very reading.
    if not share_right(firm[0]):
        if _has_a_free_scale(link, search, firm[0]) and any(is_a_multiple(search, a) for a in firm):
            return Finding("unconfirmed", "scaled", attempt=firm[0])
        if _is_guessed(link, search, firm):
            return Finding("unconfirmed", "unsaid", attempt=firm[0])
    if _may_be_numbered_otherwise(link, firm[0]):
        return Finding("unconfirmed", "unsaid", attempt=firm[0])
    return Finding.of_a_slip("numbers", {}, firm[0], _right_numbers(link.node, firm[0]))


def _is_a_round_figure(link: Link, attempt: Attempt) -> bool:
    """26⁴ ≈ 460000 is right to the digits that are not zero, of which it has two."""
    figure = re.fullmatch(r"[1-9]\d*[1-9](0+)", link.right.text)
    if not (figure and link.relation == r"\approx" and len(figure[0]) < 20):
        return False
    return np.allclose(attempt.sides[0], float(figure[0]), 0, 10 ** len(figure[1]) / 2)


def is_determinate(search: Search, attempt: Attempt) -> bool:
    """Whether the sides owe nothing to random data."""
    if is_numeric(search.node):
        return True
    layout = attempt.chosen.get(LAYOUT)
    # Two draws may well have the same sizes.
    has_sizes = any(isinstance(meaning, Size) for meaning in attempt.chosen.values())
    has_sizes |= not attempt.chosen.keys().isdisjoint(search.options.subject.weights)
    if has_sizes and not (layout and layout.given):
        return False
    defined = (m.definitions for m in attempt.chosen.values() if isinstance(m, Defined))
    if not (layout and layout.given) and not any(d.is_numeric for each in defined for d in each):
        return False
    again = search.attempt(search.node, attempt.circumstance, attempt.reading.picks, 2)
    pairs = zip(attempt.sides, again.sides, strict=False)
    if attempt.chosen.get(FORM) == "any length":
        pairs = zip(*(map(_direction, each.sides) for each in (attempt, again)), strict=False)
    same = [a.shape == b.shape and np.allclose(a, b) for a, b in pairs]
    return attempt.reading.draw == 0 and len(same) == 2 and all(same)


def firm_failures(search: Search) -> list[Attempt]:
    """Of the likeliest readings, and the likeliest on the page's own samples."""
    first, rest = search.failures[:_READINGS], search.failures[_READINGS:]
    on_samples = [each for each in rest if getattr(each.chosen.get(LAYOUT), "given", ())]
    tried = (each for each in (*first, *on_samples[:_READINGS]) if not _cancels(each))
    return [each for each in tried if is_determinate(search, each)]


def _cancels(attempt: Attempt) -> bool:
    """An unlikely reading may make a side zero whatever is unknown in it."""
    return bool(attempt.reading.picks) and any(np.allclose(s, 0) for s in attempt.sides[:1])


def _direction(value: Array) -> Array:
    return value / np.linalg.norm(value) if value.size > 1 and value.any() else value


def share_right(attempt: Attempt) -> float:
    """Of the entries that are not zero, those on which the sides agree."""
    left, right = (side.ravel() for side in attempt.sides)
    if left.size != right.size or left.size == 1:
        return 0.0
    telling = np.maximum(np.abs(left), np.abs(right)) > 1e-9
    places = next((n for n in range(1, 6) if np.allclose(right, right.round(n), 0, 1e-9)), 6)
    agree = np.isclose(left, right, rtol=0.005, atol=0.5 * 10.0**-places)
    # A rounded number of one digit agrees with too many others.
    agree &= np.isclose(left, right) | (np.abs(right) >= 10.0 ** (1 - places))
    return float(agree[telling].sum() / max(1, telling.sum()))


def _lone_meaning(link: Link, attempt: Attempt) -> object:
    return attempt.chosen.get(key(link.left)) if link.left.kind == "symbol" else None


def _has_a_free_scale(link: Link, search: Search, attempt: Attempt) -> bool:
    """A direction has, and a matrix or a part of a decomposition that is given no formula."""
    head, meaning = link.head.left, _lone_meaning(link, attempt)
    if head.kind == "symbol" and search.options.knowledge.is_variable(key(head)):
        return True
    if isinstance(meaning, Usual):
        return not meaning.term.strict or min(attempt.sides[0].shape, default=1) > 1
    return not isinstance(meaning, Defined | None)


def _is_guessed(link: Link, search: Search, firm: list[Attempt]) -> bool:
    """Whether the value rests on what the author may choose, or on an earlier wrong number."""
    knowledge, chosen = search.options.knowledge, firm[0].chosen
    meaning, layout = _lone_meaning(link, firm[0]), chosen.get(LAYOUT)
    if all(any(isinstance(m, Usual) and m.term.variable for m in a.chosen.values()) for a in firm):
        return True
    if isinstance(meaning, Usual):  # Without the samples, only some of its forms have a value.
        return not (layout and layout.given)
    latest = (knowledge.definitions.before(name, wrong=True)[:1] for name in chosen)
    has_priors = any(name in chosen for name in knowledge.lexicon.subject.weights[:1])
    return has_priors or any(each.wrong for found in latest for each in found)


def _may_be_numbered_otherwise(link: Link, attempt: Attempt) -> bool:
    """x₁ may be the first sample of any class, and n the size of the class at hand."""
    layout = attempt.chosen.get(LAYOUT)
    meanings = [(each, attempt.chosen.get(key(each))) for each in symbols(link.node)]
    is_local = any(
        (isinstance(m, Usual) and m.term.axes == ("samples",) and each.indices[0].kind == "number")
        or (m == Size("samples") and bool(free_letters(link.node)))
        for each, m in meanings
    )
    return bool(is_local and layout and len(layout.given) > 1)


def _fit(step: Node, attempt: Attempt) -> Fit:
    left, right = step.children
    at = int(not is_numeric(right) or (rounding.is_result(left) and not rounding.is_result(right)))
    calculation, result = step.children[at], digits.shown(step.children[1 - at])
    exact = attempt.sides[at]
    found = digits.value_of(calculation) if is_numeric(calculation) else None
    result = result or arithmetic.value(attempt.sides[1 - at], 0 * attempt.sides[1 - at])
    if exact.squeeze().shape != result.data.squeeze().shape:
        return Fit.WRONG
    may_drift = not digits.is_one_operation(calculation)
    return digits.fit(found or arithmetic.value(exact, 0 * exact), result, may_drift=may_drift)


def is_a_multiple(search: Search, attempt: Attempt) -> bool:
    if len(sides := attempt.sides) < 2 or sides[0].size < 2:
        return False
    for found, side in zip(sides, search.node.children[::-1], strict=True):
        result = digits.shown(side) if is_numeric(side) else None
        if result and result.data.size == found.size and found.any():
            is_other = abs(np.linalg.norm(result.data) / np.linalg.norm(found) - 1) > _SAME_LENGTH
            is_other |= found.ravel() @ result.data.ravel() < 0
            return bool(is_other) and digits.is_a_multiple(found, result)
    left, right = (side.ravel() / np.linalg.norm(side) for side in sides)
    return bool(left @ right > 1 - 1e-12)


def _right_numbers(node: Node, attempt: Attempt) -> Repair | None:
    at = 1 if rounding.is_result(node.children[1]) else 0
    old = node.children[at]
    if not rounding.is_result(old) or node.text not in ("=", r"\approx"):
        return None
    return digits.with_the_result(node, old, attempt.sides[1 - at])
