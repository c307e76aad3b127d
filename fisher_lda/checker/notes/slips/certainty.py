"""When a claim is false although no small edit mends it."""

from dataclasses import replace

import numpy as np

from fisher_lda.checker.notes.readings.meanings import Arbitrary, Defined, Usual
from fisher_lda.checker.notes.slips import evidence
from fisher_lda.checker.notes.spelling.probabilities import is_of_probabilities
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.text.prose import Cue
from fisher_lda.checker.notes.trees import (
    has,
    has_a_raised_letter,
    is_capital,
    is_letter,
    is_simple,
    key,
    keys,
    symbols,
)
from fisher_lda.checker.notes.trials.attempts import ANYWHERE, Circumstance
from fisher_lda.checker.notes.trials.forms import alone
from fisher_lda.checker.notes.trials.search import Search


def is_surely_wrong(link: Link, search: Search) -> bool:
    if link.relation == "=" and search.failures and _adds_unlike_scalings(link, search):
        return True
    if link.relation == "=" and search.failures and _is_against_bayes(link, search):
        return True
    if link.relation != "=" or any(map(is_simple, link.node.children)):
        return False
    if not search.failures:
        return _has_unlike_sides(link, search)
    return (
        _is_an_identity(link, search)
        or _is_passed_over(link, search)
        or _is_in_proven_terms(link, search)
    )


def _is_against_bayes(link: Link, search: Search) -> bool:
    """Whether it has only the usual probabilities, and is no multiple of the truth."""
    # A mere product may say that two events are independent.
    is_a_rule = link.right.kind in ("fraction", "add") or link.right.text == r"\sum"
    is_a_rule &= not any(each.text == r"\prod" for each in link.right.walk())
    is_plain = is_a_rule and all(map(is_of_probabilities, link.node.children))
    return (
        is_plain and not evidence.unknowns(search.failures[0]) and not _is_a_multiple(link, search)
    )


def _adds_unlike_scalings(link: Link, search: Search) -> bool:
    """A = B + C of the author's own matrices, which would hold with a weight on each term."""
    first, parts = search.failures[0], (link.left, *link.right.children)
    if link.right.kind != "add" or len(parts) != 3 or not all(map(is_letter, parts)):
        return False
    if not all(isinstance(first.chosen.get(key(each)), Defined) for each in parts):
        return False
    tries = [search.attempt(alone(each), ANYWHERE, first.reading.picks, 1) for each in parts]
    shapes = {each.sides[0].shape if each.sides else () for each in tries}
    if evidence.unknowns(first) or len(shapes) != 1 or min(shapes.pop(), default=1) < 2:
        return False
    total, *terms = (each.sides[0].ravel() for each in tries)
    if not np.isfinite([total, *terms]).all():
        return False
    weights = np.linalg.lstsq(np.transpose(terms), total)[0]
    # One weight for both is only a scaling, which authors drop without a word.
    is_unlike = weights.min() > 0 and not np.isclose(*weights)
    return bool(is_unlike and np.allclose(weights @ np.array(terms), total))


def _is_in_proven_terms(link: Link, search: Search) -> bool:
    """Whether it is a link of a calculation, and each of its symbols has served in a sound step."""
    chosen, knowledge = search.failures[0].chosen, search.options.knowledge
    is_chained = (link.earlier or link.later) and not link.is_continued
    if not is_chained or has(link.node, "extremum", "call", "function", "matrix", "tuple"):
        return False
    names = (name for name in keys(link.node) if isinstance(chosen.get(name), Usual | Defined))
    if evidence.unknowns(search.failures[0]) or not knowledge.proven.issuperset(names):
        return False
    # A length, an offset or a scaling that only one side has may be settled in words.
    for name in keys(link.left) ^ keys(link.right):
        meaning = chosen.get(name)
        term = meaning.definitions[0].term if isinstance(meaning, Defined) else None
        term = meaning.term if isinstance(meaning, Usual) else term
        if not (term and term.strict):
            return False
    return not _is_a_multiple(link, search)


def _is_a_multiple(link: Link, search: Search) -> bool:
    """Authors drop factors without a word."""
    multiple = Search(replace(link.node, text=r"\propto"), search.options, search.conditions)
    return any(multiple.run(Circumstance(at), 4) for at in {False, search.has_variable})


def _is_an_identity(link: Link, search: Search) -> bool:
    """Whether the step only rearranges symbols of which nothing special can have been meant."""
    left, right = link.node.children
    chosen, lexicon = search.failures[0].chosen, search.options.lexicon
    structured = any(_may_be_special(name, each, lexicon) for name, each in chosen.items())
    structured |= has_a_raised_letter(link.node)
    special = any(each.circumstance.equations for each in search.failures + search.errors)
    same = set(symbols(left)) == set(symbols(right)) and len(keys(left)) > 1
    claimed = link.cue not in (Cue.CONDITION, Cue.SUPPOSE)
    return claimed and same and not structured and not special and not has(link.node, "extremum")


def _may_be_special(name: str, meaning: object, lexicon: Lexicon) -> bool:
    """Words may have said that a matrix, or a set of directions, is orthogonal or the like."""
    if isinstance(meaning, Usual):
        is_guessed = is_capital(name) and not lexicon.is_spelled(name, meaning.term)
        return is_guessed or "reduced" in meaning.term.axes
    return isinstance(meaning, Arbitrary) and (len(meaning.shape) == 2 or name.endswith(")"))


def _has_unlike_sides(link: Link, search: Search) -> bool:
    """Whether each side makes sense in known terms, and yet they cannot have one shape."""
    if has(link.node, "matrix", "tuple"):  # Its rows and columns may have been misread.
        return False
    shapes = []
    for side in link.node.children:
        held = Search(alone(side), search.options).run(most=2)
        if not held or evidence.unknowns(held):
            return False
        if not evidence.has_sure_shapes(held, search.options.knowledge):
            return False
        shapes.append(sorted(held.sides[0].shape))
    return shapes[0] != shapes[1]


def _is_passed_over(link: Link, search: Search) -> bool:
    """In a = b = c, if a = c and b differs, then b is what is wrong."""
    later = link.later
    if not later or later.relation != "=" or is_simple(later.right):
        return False
    known = keys(link.right) <= keys(link.left, later.right)
    bridge = Search(replace(link.node, children=(link.left, later.right)), search.options)
    return known and link.cue is not Cue.SUPPOSE and bool(bridge.run(most=6))
