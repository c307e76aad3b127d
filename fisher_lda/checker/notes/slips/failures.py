"""What to make of a claim that held under no reading. It is false only where that is sure."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from fisher_lda.checker.evaluation import relations
from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings.meanings import Arbitrary, Nudged, Usual
from fisher_lda.checker.notes.readings.reading import FORM
from fisher_lda.checker.notes.slips import doubts, evidence, origins, understanding, worked
from fisher_lda.checker.notes.slips.certainty import is_surely_wrong
from fisher_lda.checker.notes.slips.changes import Change, changes_of
from fisher_lda.checker.notes.slips.edits import Rank
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.repairs import Mended, mending, sensible
from fisher_lda.checker.notes.slips.retyping import Repair
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import (
    has,
    has_numbers,
    is_numeric,
    is_simple,
    is_zero,
    keys,
    symbols,
)
from fisher_lda.checker.notes.trials.attempts import ANYWHERE, Attempt, Circumstance
from fisher_lda.checker.notes.trials.search import Search

_MEANS = (r"\mu", r"\boldsymbol{\mu}")


def of_a_claim(link: Link, search: Search) -> Finding:
    if finding := doubts.carried(link, search) or worked.of_numbers(link, search):
        return finding
    if not (search.failures or search.errors):
        return Finding("unconfirmed", "vacuous")
    if not (search.failures or search.is_misshapen):
        return Finding("unreadable", "syntax", {"cause": search.errors[0].error})
    if _lacks_its_data(link, search):
        return Finding("unconfirmed", "no data")
    first = search.first
    symmetric = None
    if squares := doubts.unknown_squares(link, search):
        symmetric = Search(search.node, search.options.but(squares), search.conditions)
        if symmetric.run(most=4):
            names = ", ".join(search.options.lexicon.written.get(name, name) for name in squares)
            return Finding("unconfirmed", "if symmetric", {"symbol": names}, first)
    if not understanding.is_understood(link, search):
        repair = (
            repair_of(search, Rank.CAUTIOUS) if understanding.is_a_gradient(link, search) else None
        )
        if repair and not doubts.last_doubt(link, search, repair):
            return _slip(link, first, repair)
    else:
        repair = _of_an_order(link, search) if _is_an_order(link) else repair_of(search, Rank.BOLD)
        repair = repair or (repair_of(symmetric, Rank.BOLD) if symmetric else None)
        if not repair and (origin := origins.in_a_definition(link, search)):
            return origin
        is_firm = not understanding.has_rough_definitions(search)
        if repair or (is_firm and is_surely_wrong(link, search)):
            doubt = doubts.last_doubt(link, search, repair)
            return doubt or _slip(link, first, repair)
        if is_firm and (misshapen := of_a_shape(search)):
            return misshapen
    reason, details = ("misshapen", {"cause": first.error}) if first.error else ("unsaid", {})
    return Finding("unconfirmed", reason, details, first)


def of_a_success(search: Search, held: Attempt) -> Finding:
    """A stretched reading confirms nothing, if one edit makes the step hold in a plain one."""
    if search.is_stretched(held) and understanding.is_understood(search.options.link, search):
        exact = (each for each in search.failures if not each.chosen[FORM])
        plain = replace(search, failures=[a for a in exact if not search.is_stretched(a)])
        if (plain.failures or plain.errors) and (repair := repair_of(plain, Rank.CAUTIOUS)):
            return Finding("unconfirmed", "stretched", repair=repair, place=repair.old)
    if doubts.needs_two_classes(search, held):
        return Finding("unconfirmed", "only if", {"provisos": ("a pair",)})
    return _of_a_likelihood(search, held) or Finding("true", attempt=held)


def _of_a_likelihood(search: Search, held: Attempt) -> Finding | None:
    """Its means are parameters. At the sample means, a slip in one of its brackets cancels."""
    link, node = search.options.link, search.node
    is_logarithmic = any(each.text in (r"\ln", r"\exp") for each in node.walk())
    if not (is_logarithmic and has(node, "series")) or held.circumstance != ANYWHERE:
        return None
    nudged = {
        name: Nudged(meaning.term)
        for name, meaning in held.chosen.items()
        if type(meaning) is Usual and name in keys(node) and name.rstrip("#^") in _MEANS
    }
    if not nudged:
        return None
    picks = {slot: at for slot, at in held.reading.picks.items() if slot not in nudged}
    free = Search(node, search.options.but(nudged), search.conditions)
    moved = free.attempt(node, ANYWHERE, picks, 0)
    if moved.holds or not moved.seen:
        return None
    free.failures.append(moved)
    repair = repair_of(free, Rank.CAUTIOUS)
    if repair:
        return _slip(link, moved, repair)
    return Finding("unconfirmed", "unsaid", {}, moved) if _has_unlike_brackets(node) else None


def _has_unlike_brackets(tree: Node) -> bool:
    """Such as (x + μ)ᵀA(x − μ), where both have the same symbols."""
    for product in (each for each in tree.walk() if each.kind == "product"):
        factors = (f.children[0] if f.kind == "transpose" else f for f in product.children)
        brackets = {each for each in factors if each.kind == "group"}
        if len({frozenset(symbols(each)) for each in brackets}) < len(brackets):
            return True
    return False


def of_a_supposition(link: Link, search: Search) -> Finding | None:
    """ "Let Sw = λd" names a factor, and claims that the two sides are parallel."""
    tried = [each for each in search.failures if each.chosen[FORM] == "some factor"]
    if not tried or tried[0].sides[0].size == 1 or not understanding.is_understood(link, search):
        return None
    if any(m.shape for m in tried[0].chosen.values() if isinstance(m, Arbitrary)):
        return None
    parallel = Search(replace(link.node, text=r"\parallel"), search.options)
    if parallel.run(most=2) or parallel.run(Circumstance(at_optimum=True), 2):
        return None
    repair = repair_of(replace(search, failures=tried, errors=[]), Rank.USUAL)
    if not repair or doubts.last_doubt(link, search, repair):
        return None
    return Finding.of_a_slip("not parallel", {}, None, repair)


def of_a_rearrangement(search: Search, whole: Node | None = None) -> Finding | None:
    """A condition that one small edit would make the same as the one before it."""
    meanings = [each for attempt in search.failures[:1] for each in attempt.chosen.values()]
    # Dividing by a number of unknown sign may rightly turn an inequality round.
    signless = any(
        isinstance(m, Arbitrary) or (isinstance(m, Usual) and m.term.variable) for m in meanings
    )
    repair = repair_of(search, Rank.CAUTIOUS, whole) if meanings and not signless else None
    return Finding.of_a_slip("other condition", {}, None, repair) if repair else None


def of_a_shape(search: Search) -> Finding | None:
    """It makes no sense for the shapes that its symbols surely have."""
    first = search.errors[0] if search.errors else None
    if not (first and first.is_misshapen) or first.reading.picks or search.made_usual_sense:
        return None
    if (
        not _shows_vectors(search.node)
        or has(search.node, "run")
        or understanding.is_misread(search)
    ):
        return None
    for change in changes(search, Rank.CAUTIOUS):
        if change.edit.turns and (attempt := sensible(search, change)):
            sure = not attempt.reading.picks and evidence.has_sure_shapes(
                attempt, search.options.knowledge
            )
            if sure and evidence.tells_of_a_slip(search, change, attempt):
                cause = {"cause": first.error}
                return Finding.of_a_slip("misshapen", cause, None, change.as_a_repair())
    is_plain = not has(search.node, "matrix", "tuple", "call", "derivative", "entry")
    if is_plain and not search.failures and evidence.are_all_known(search):
        return Finding("false", "misshapen", {"cause": first.error})
    return None


def _shows_vectors(link: Node) -> bool:
    """Without bold type or a transpose, it may be about numbers. A prime may be anything."""
    typed = [token.text for side in link.children for token in side.tokens]
    return "'" not in typed and (has(link, "transpose") or any(r"\mathbf" in t for t in typed))


def changes(search: Search, boldest: Rank) -> list[Change]:
    return changes_of(search.node, search.options.lexicon, boldest)


def repair_of(
    search: Search, among: Rank | Iterator[Change], whole: Node | None = None
) -> Repair | None:
    """With the step as typed, in the very reading under which it holds once mended."""
    if not (found := mended(search, among)):
        return None
    change, held = found
    seen = search.attempt(search.node, held.circumstance, held.reading.picks, 0)
    shows_it = seen.is_misshapen or (seen.seen and not seen.holds)
    return replace(change.as_a_repair(whole), seen=seen if shows_it else None)


def mended(search: Search, among: Rank | Iterator[Change]) -> Mended | None:
    """By one of the changes given, or by any that is no bolder than a rank."""
    tried = changes(search, among) if isinstance(among, Rank) else list(among)
    is_telling = partial(evidence.tells_of_a_slip, search)
    if not (found := mending(search, tried, is_telling)):
        return None
    # Σ (x − μₖ)(x − μ)ᵀ happens to be the scatter, but both means were meant to change.
    wider = [each for each in tried if each.places[1:] and each.includes(found.change)]
    return (mending(search, wider[:1], is_telling) if wider else None) or found


def _is_an_order(link: Link) -> bool:
    return link.relation in relations.ORDERS or link.relation == r"\ne"


def _of_an_order(link: Link, search: Search) -> Repair | None:
    """Many edits make an inequality hold, and unknowns may have bounds, so few edits tell."""
    first = next(iter(search.failures), None)
    if not first or any(name.rstrip("#^") == POINT for name in first.chosen):
        return None
    simple = sum(map(is_simple, link.node.children))
    if simple == 2 or (simple and evidence.unknowns(first)):
        return None
    every = changes(search, Rank.USUAL if evidence.unknowns(first) else Rank.CAUTIOUS)
    # A bound that is off by one would also hold with its sign changed, and say less.
    every.sort(key=lambda each: each.old.kind != "number")
    turned = (each for each in every if each.old is search.node)
    return repair_of(search, turned if evidence.unknowns(first) else iter(every))


def _lacks_its_data(link: Link, search: Search) -> bool:
    sides = link.node.children
    is_a_result = any(map(is_numeric, sides)) and has_numbers(link.node)
    is_a_result &= link.left.text != r"\operatorname{rank}"  # That turns on no numbers.
    is_an_equation = link.relation in ("=", r"\approx") and not any(map(is_zero, sides))
    return is_a_result and is_an_equation and bool(search.failures)


def _slip(link: Link, first: Attempt, repair: Repair | None) -> Finding:
    seen = (repair and repair.seen) or first
    if seen.error:
        return Finding.of_a_slip("misshapen", {"cause": seen.error}, seen, repair)
    reason = "differ" if link.relation in ("=", r"\approx") else "fails"
    return Finding.of_a_slip(reason, {}, seen, repair)
