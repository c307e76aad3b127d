"""The definition of a symbol that convention knows, where it is none of the known variants."""

import numpy as np

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings.meanings import Arbitrary, Defined, Moment, Usual
from fisher_lda.checker.notes.slips import doubts, evidence, failures, understanding, worked
from fisher_lda.checker.notes.slips.changes import Change
from fisher_lda.checker.notes.slips.edits import Rank
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.retyping import Repair
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.symbols.definitions import Definition
from fisher_lda.checker.notes.symbols.descriptions import Description
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.symbols.sizes import USUAL_SIZES
from fisher_lda.checker.notes.text.prose import Cue
from fisher_lda.checker.notes.trees import (
    free_letters,
    has,
    is_capital,
    is_letter,
    is_simple,
    key,
    keys,
    symbols,
)
from fisher_lda.checker.notes.trials.attempts import Attempt
from fisher_lda.checker.notes.trials.forms import alone
from fisher_lda.checker.notes.trials.search import Search


def of_a_definition(definition: Definition, search: Search) -> Finding:
    link, lexicon, name = definition.link, search.options.lexicon, key(definition.head)
    if not (search.failures or search.is_misshapen):
        return Finding("defined")
    called = [t for t in lexicon.called(definition.head, link.lead_in, link.after) if t.strict]
    spelled = [t for t in lexicon.terms(name) if t.strict and lexicon.is_spelled(name, t)]
    terms = [*(t for t in called if t in spelled), *spelled, *called, *lexicon.definable(name)]
    details = {"symbol": definition.head.tex, "term": next(iter(terms), "")}
    as_named = (
        each
        for each in (*search.failures, *filter(lambda each: each.is_misshapen, search.errors))
        if getattr(each.chosen.get(name), "term", None) is details["term"]
    )
    first, reason = next(as_named, search.first), "no convention" if terms else "differ"
    repair = _repair(definition, search, is_called=bool(called), is_spelled=bool(spelled))
    if not repair and _turns_on_one_sample(definition, first, lexicon):
        return Finding("false", "one sample", details)
    is_named = any(term in spelled and not term.projected for term in called)
    is_firm = not (repair or _is_open(definition, search, first))
    if repair or (is_firm and (is_named or (spelled and _is_of_another_kind(search)))):
        doubt = doubts.last_doubt(link, search, repair)
        if doubt or (search.errors and evidence.may_use_rows(search)):
            return Finding("defined")
        meant = repair.seen.chosen.get(name) if repair and repair.seen else None
        details |= {"term": meant.term} if isinstance(meant, Usual) else {}
        return Finding.of_a_slip(reason, details, first, repair)
    if is_firm and not link.cue.introduces and (spelled or is_simple(definition.body)):
        return Finding("unconfirmed", reason, details, first)
    return Finding("defined")


def _repair(
    definition: Definition, search: Search, *, is_called: bool, is_spelled: bool
) -> Repair | None:
    """The surer it is which term was meant, the bolder the edit may be."""
    link, lexicon = definition.link, search.options.lexicon
    # By chance, a short formula is one edit from whatever its letter only may stand for.
    is_long = len(list(symbols(definition.body))) > 2 and not _is_in_its_own_terms(search)
    if not (lexicon.terms(key(definition.head)) or is_called or is_long):
        return None
    if not is_spelled and _is_said_to_be_another(definition, lexicon):
        return None
    is_projected = any(term.projected for term in lexicon.terms(key(definition.head))[:1])
    if is_projected and has(definition.body, "inverse"):
        return None  # The direction is spelled out, at a length that is the author's to choose.
    if not understanding.is_understood(link, search):
        return None
    is_own = link.cue in (Cue.SUPPOSE, Cue.NAME) and not definition.parameters
    boldest = Rank.BOLD if is_called or is_spelled else Rank.SIGN if is_own else Rank.CAUTIOUS
    changes = failures.changes(search, boldest)
    if _averages_entries(definition.body):
        changes = [c for c in changes if c.old.text not in USUAL_SIZES]
    if _is_rescaled(search):  # Only a factor is the author's to choose.
        changes = [
            c
            for c in changes
            if c.rank == Rank.SIGN
            or _is_of_a_subscript(c)
            or _is_of_a_pool(c)
            or (_is_of_its_freedom(c) and not is_spelled)
        ]
    return failures.repair_of(search, (c for c in changes if is_a_slip(c, is_strict=is_spelled)))


def _averages_entries(body: Node) -> bool:
    """1/n Σᵢ xᵢⱼ, up to n, may be the mean of a feature, or of one of equal classes."""
    divisors = [each.children[1] for each in body.walk() if each.kind == "fraction"]
    sums = [each.children for each in body.walk() if each.kind == "series"]
    return any(
        is_letter(last) and last in divisors and any(each.indices[1:] for each in symbols(term))
        for term, *_, last in sums
    )


def _is_of_a_subscript(change: Change) -> bool:
    old, new = change.old, change.edit.new
    return old.kind == new.kind == "symbol" and old.text == new.text not in USUAL_SIZES


def _is_of_a_pool(change: Change) -> bool:
    """The 2 of n₁ + n₂ − 2 is no matter of choice."""
    sums = (node.children for node in change.link.walk() if node.kind == "add")
    pools = (terms[2].children for terms in sums if len(terms) == 3 and terms[0].indices)
    return change.old.kind == "number" and any(change.old is e for last in pools for e in last)


def _is_of_its_freedom(change: Change) -> bool:
    """A scatter may have any factor, but a pooled estimate has n − K degrees of freedom."""
    return change.edit.new.kind == "group" and change.edit.rank < Rank.BOLD


def _is_open(definition: Definition, search: Search, first: Attempt) -> bool:
    """Whether it may be a sound variant that the conventions lack."""
    points = (each for each in symbols(definition.body) if each.text == POINT)
    sums = (node for node in definition.body.walk() if node.kind == "series")
    return (
        _is_rescaled(search)
        or _is_in_its_own_terms(search)
        or any(isinstance(meaning, Arbitrary | Moment) for meaning in first.chosen.values())
        or any(each.text == "I" for each in definition.body.walk())  # It may be regularised.
        # With one feature, the letter of a matrix may stand for a standard deviation.
        or search.options.knowledge.layouts.suits_one_variable(definition.link.node)
        # An example lists its own samples, and only its words may say which class each is of.
        or any(index.kind == "number" for each in points for index in each.indices)
        # What a bare Σ runs over was only guessed.
        or any(len(each.children) == 2 and not _names_its_counter(each) for each in sums)
    )


def _is_said_to_be_another(definition: Definition, lexicon: Lexicon) -> bool:
    """Its letter is often a mean's, say, but the sentence calls it a sum."""
    link, terms = definition.link, lexicon.terms(key(definition.head))
    is_described = bool(Description("", link.after).predicate)
    is_called = lexicon.called(definition.head, link.lead_in, link.after)
    return is_described and not is_called and any(term.words for term in terms[:1])


def _turns_on_one_sample(definition: Definition, first: Attempt, lexicon: Lexicon) -> bool:
    """It has a sum or divides by a count, and no sum runs over the sample in it."""
    body, terms = definition.body, lexicon.terms(key(definition.head))
    if not any(term.words and not term.projected for term in terms[:1]):
        return False
    sums = [node for node in body.walk() if node.kind == "series"]
    divisors = keys(*(node.children[1] for node in body.walk() if node.kind == "fraction"))
    is_an_average = sums or any(name.rstrip("#") in ("n", "N", "m") for name in divisors)
    is_plain = all(each.children[1].is_index_letter and _names_its_counter(each) for each in sums)
    if not (is_an_average and is_plain) or has(body, "call") or definition.parameters:
        return False
    points = (each for each in symbols(body) if each.text == POINT)
    samples = (each for each in points if isinstance(first.chosen.get(key(each)), Usual))
    loose = set(free_letters(body)) - set(free_letters(definition.head))
    return any(set(each.indices) <= loose for each in samples)


def _names_its_counter(total: Node) -> bool:
    return any(token.text == "_" for token in total.tokens[1:2])


def _is_of_another_kind(search: Search) -> bool:
    """A matrix may be projected to a number, but is no vector, and a class's share is neither."""
    sides = search.node.children
    if search.failures or has(search.node, "matrix", "tuple"):
        return sides[1].kind == "fraction" and keys(sides[1]) in ({"N#", "N"}, {"n#", "n"})
    term, body = (Search(alone(side), search.options).run(most=1) for side in sides)
    if not (term and body) or evidence.unknowns(body):
        return False
    return {sum(size > 1 for size in each.sides[0].shape) for each in (term, body)} == {1, 2}


def _is_in_its_own_terms(search: Search) -> bool:
    """Whether it uses a family such as mₖ that the author defined as none of the usual terms."""
    return any(
        isinstance(meaning, Defined)
        and name.endswith("#")
        and search.options.lexicon.definable(name)
        and not any(each.term for each in meaning.definitions)
        for name, meaning in search.first.chosen.items()
    )


def _is_rescaled(search: Search) -> bool:
    """Authors scale a matrix as they please."""
    matrices = (a for a in search.failures if min(np.shape(a.sides[:1])[1:], default=1) > 1)
    return any(worked.is_a_multiple(search, each) for each in matrices)


def is_a_slip(change: Change, *, is_strict: bool) -> bool:
    """Another symbol in place of one that stands nowhere else may make another sound definition.

    S_B over S_T is as good a criterion as S_B over S_W, but S_B over S_B is none.
    """
    typed, head = change.link.children[0], change.node.children[0]
    if keys(head) != keys(typed) or head.kind != typed.kind:
        # It may have been given the name of another term.
        return is_strict and head.kind == "symbol" and "_" in head.text and "_" in typed.text
    old, new = change.old, change.edit.new
    if old is change.link.children[1] and old.kind == "negate":
        return is_strict  # A loss may be the negative of a criterion.
    if old.kind == "absolute" and new.kind == "power" and typed.kind == "symbol" and typed.indices:
        return is_strict  # A spread may be measured by absolute deviations.
    if (
        old.kind == new.kind == "symbol"
        and is_capital(old.text)
        and old.indices
        and not new.indices
    ):
        return is_strict  # Each class may have its own covariance.
    if new.kind == "product" and old in new.children and keys(new.children[0]) and not is_strict:
        return old.kind == "series"  # A count may only turn a scatter into a covariance.
    if is_strict or old.kind != "symbol" or new.kind != "symbol" or old.text == new.text:
        return True
    own = list(symbols(change.link))
    if len({each.old for each in change.places}) > 1:
        return False
    return own.count(old) > len(change.places) or new in own or "_" not in old.text
