"""Why a step that held under no reading may yet be sound. Any one of these withholds "false"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.data import Structure
from fisher_lda.checker.notes.readings import provisos
from fisher_lda.checker.notes.readings.meanings import (
    Arbitrary,
    Defined,
    Size,
)
from fisher_lda.checker.notes.readings.options import StepOptions
from fisher_lda.checker.notes.readings.reading import FORM, LAYOUT
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.retyping import Repair
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.symbols.shapes import vectors_in
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import (
    ONE,
    free_letters,
    has,
    is_capital,
    is_simple,
    keys,
)
from fisher_lda.checker.notes.trials.attempts import ANYWHERE, Attempt, Circumstance
from fisher_lda.checker.notes.trials.search import Search

_A_PAIR = r"two[- ](?:class|group)|binary|[两二2]个?分?类|[KCck]\s*=\s*2"
_STATIONARY = re.compile(r"vanish|to zero|at the (?:max|min|opt)imum|[为于][0零]|极值点", re.I)
_READINGS = 6
_RARE_READINGS = 90


def carried(link: Link, search: Search) -> Finding | None:
    """It would hold by a definition that was itself found wanting."""
    knowledge = search.options.knowledge
    attempts = (search.failures + search.errors)[:3]
    met = {slot.removesuffix("()") for each in attempts for slot in each.chosen}
    if not any(d.wrong for name in met for d in knowledge.definitions.before(name, wrong=True)):
        return None
    forgiving = Search(search.node, StepOptions(link, knowledge, forgiving=True), link.conditions)
    meanings = held.chosen.values() if (held := forgiving.run(most=12)) else ()
    if not (used := [m.definitions[0] for m in meanings if isinstance(m, Defined)]):
        return None
    slip = next((each for each in used if each.wrong), used[0])
    return Finding("unconfirmed", "carried", {"place": slip.link.start})


def needs_two_classes(search: Search, held: Attempt) -> bool:
    """It fails for the K classes that its definitions sum over, and nothing speaks of a pair."""
    link, knowledge = search.options.link, search.options.knowledge
    layout, lexicon = held.chosen.get(LAYOUT), knowledge.lexicon
    if not (layout and len(layout.labels) == 2 and held.reading.picks.get(LAYOUT)) or layout.given:
        return False
    bodies = [m.definitions[0].body for m in held.chosen.values() if isinstance(m, Defined)]
    if any(map(knowledge.layouts.numbers_in, (link.head.node, link.node, *bodies))):
        return False
    is_general = any(meaning == Size("classes") for meaning in held.chosen.values())
    has_failed = any(LAYOUT not in each.reading.picks for each in search.failures)
    return is_general and has_failed and not lexicon.prose.speaks_of(_A_PAIR, link.start)


def unknown_squares(link: Link, search: Search) -> dict[str, Arbitrary]:
    """In a derivative, authors mostly take these to be symmetric, as they are given here."""
    chosen = search.failures[0].chosen.items() if search.failures else ()
    return {
        name: replace(meaning, structure="definite")
        for name, meaning in (chosen if has(link.head.node, "derivative") else ())
        if isinstance(meaning, Arbitrary) and meaning.structure == "any"
        if len(meaning.shape) == 2 and meaning.shape[0] == meaning.shape[1]
    }


def last_doubt(link: Link, search: Search, repair: Repair | None) -> Finding | None:
    """These searches are costly, so they are made only for a step that is about to be false."""
    held = Search(search.node, search.options, search.conditions).run(most=_RARE_READINGS)
    if held and not search.is_stretched(held):
        return Finding("unconfirmed", "unsaid")
    # The reading that the repair needed may be one choice from a reading that needs none.
    if repair and repair.seen and repair.seen.reading.picks:
        again = Search(search.node, search.options, search.conditions, [repair.seen])
        held = again.run(Circumstance(repair.seen.circumstance.at_optimum))
        if held and not search.is_stretched(held):
            return Finding("unconfirmed", "unsaid")
    if search.has_variable and not link.gives_a_gradient:
        again = Search(search.node, search.options, search.conditions)
        held = again.run(Circumstance(at_optimum=True), _RARE_READINGS)
        if held and not search.is_stretched(held):
            return Finding("unconfirmed", "unsaid")
    if not repair and search.options.may_drop_a_constant:
        dropping = search.options.but({FORM: "less a constant"})
        if Search(search.node, dropping, search.conditions).run(most=_READINGS):
            return Finding("unconfirmed", "unsaid")
    if _holds_with_other_shapes(link, search) or _is_plain_algebra(search, repair):
        return Finding("unconfirmed", "unsaid")
    if repair and (_only_rereads(link, repair) or _makes_a_condition_idle(link, search, repair)):
        return Finding("unconfirmed", "unsaid")
    spoken = provisos.mentioned(search.options.lexicon.prose, link.end)
    added = keys(repair.node) - keys(search.node) if repair else set()
    if "shared" not in spoken and any(is_capital(name) and name[-1] == "#" for name in added):
        spoken += ("shared",)  # Σ for every Σₖ is a standing assumption, and seldom repeated.
    if names := special_case(search, spoken if repair else [*provisos.PROVISOS], _READINGS):
        return Finding("unconfirmed", "only if", {"provisos": names})
    return _for_some_pairs(search)


def _only_rereads(link: Link, repair: Repair) -> bool:
    """The symbol that mends it is typed just as the one that is there."""
    return repair.tex.replace(" ", "") == link.tex.replace(" ", "")


def _makes_a_condition_idle(link: Link, search: Search, repair: Repair) -> bool:
    """What is said to hold where a gradient vanishes was not meant to hold everywhere."""
    is_idle = repair.seen is not None and repair.seen.circumstance == ANYWHERE
    has_variable = bool(keys(link.node) & search.options.knowledge.variables)
    is_a_condition = not (link.earlier or link.later or has(link.node, "derivative"))
    return is_idle and has_variable and is_a_condition and bool(_STATIONARY.search(link.before))


def _holds_with_other_shapes(link: Link, search: Search) -> bool:
    """In a list of rules, the A that was a vector in one may be a matrix in the next."""
    knowledge = search.options.knowledge
    kept = {name: m for name, m in knowledge.settled.items() if not isinstance(m, Arbitrary)}
    if not keys(search.node) & (knowledge.settled.keys() - kept.keys()):
        return False
    options = StepOptions(link, replace(knowledge, settled=kept))
    held = (again := Search(search.node, options, search.conditions)).run(most=_READINGS)
    return bool(held and not again.is_stretched(held))


def _is_plain_algebra(search: Search, repair: Repair | None) -> bool:
    """Its shapes clash only by the meanings taken, and it holds of any vectors or entries."""
    if search.made_usual_sense and not (repair and repair.seen and repair.seen.error):
        return False
    knowledge, lexicon, meanings = search.options.knowledge, search.options.lexicon, {}
    for name in keys(search.node):
        if is_capital(name) and not (lexicon.axes(name.rstrip("#")) or name.endswith(")")):
            # A symmetric W would hide its lost transpose.
            structure: Structure = "any" if knowledge.is_variable(name) else "definite"
            meanings[name] = Arbitrary(name, ("features", "features"), structure)
        elif name in lexicon.vectors | lexicon.columns and name != POINT:
            meanings[name] = Arbitrary(name, ("features",))
    shapes = [meanings]
    if not any(vectors_in(search.node)) and not has(search.node, "transpose"):
        entries = (name for name in keys(search.node) if not is_capital(name) and name[-1] == "#")
        shapes.append({name: Arbitrary(name) for name in entries})
    searches = (Search(search.node, search.options.but(each), search.conditions) for each in shapes)
    return any(each.run(most=3) for each in searches)


def _for_some_pairs(search: Search) -> Finding | None:
    """A step in two letters for classes or directions may be meant for j ≠ k, or for j = k."""
    letters = tuple(free_letters(search.node))
    if len(letters) != 2 or not any(map(is_simple, search.node.children)):
        return None
    # uⱼᵀuₖ = 1 is the other case of uⱼᵀuₖ = 0.
    sign = "=" if search.node.children[1] == ONE else r"\ne"
    conditions = (*search.conditions, Node("link", sign, letters))
    again = Search(search.node, search.options, conditions, search.failures[:1])
    if not any(again.run(Circumstance(at_optimum), _READINGS) for at_optimum in (False, True)):
        return None
    condition = f" {'=' if sign == '=' else '≠'} ".join(each.text for each in letters)
    return Finding("unconfirmed", "only where", {"condition": condition})


def special_case(search: Search, names: Sequence[str], readings: int) -> tuple[str, ...]:
    """The provisos among `names` under which the step holds: one of them, if one will do."""

    def tried(some: tuple[str, ...]) -> tuple[bool, bool]:
        again = replace(search, failures=search.failures[:1], errors=[])
        optima = dict.fromkeys((False, search.has_variable))
        held = any(again.run(Circumstance(at, provisos=some), readings) for at in optima)
        picks = [each.reading.picks for each in again.failures]
        return held, len(picks) > 1 and picks[0] == picks[1]

    # What fails in the most special case, and does not just vanish there, fails in the others.
    held, failed = tried(tuple(names)) if names else (False, True)
    if failed and not held:
        return ()
    return next(((name,) for name in names if tried((name,))[0]), tuple(names) * held)
