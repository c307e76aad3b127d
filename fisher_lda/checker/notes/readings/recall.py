"""Which of the author's definitions a step draws on for a symbol, the likeliest first."""

import re

from fisher_lda.checker.notes.readings.factors import factors_in, is_made_from
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.meanings import Defined, Meaning
from fisher_lda.checker.notes.symbols.definitions import Definition
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import (
    key,
    keys,
    symbols,
)

_MOST = 3  # meanings of one symbol
_SENTENCE_END = re.compile(r"\.\s|。|\n\s*\n(?!\s*(?:where|其中))")
_MANY_CLASSES = re.compile(r"(?i)multi(?:ple)?[- ]?class|more than two classes|多个?分?类")


def own_meanings(
    slot: str, link: Link, knowledge: Knowledge, otherwise: Meaning, *, forgiving: bool
) -> list[Defined]:
    """`otherwise` serves for the members of a family that no definition covers."""
    name = slot.removesuffix("()")
    before = knowledge.definitions.before(name, wrong=forgiving)

    def nearness(each: Definition) -> int:
        here = each.link.section == link.section or each.link.declared
        return 2 * (not here) + (each.link.start > link.start)

    ranked = sorted([*before, *_ahead(slot, link, knowledge)], key=nearness)
    ranked = [each for each in ranked if nearness(each) < 3 or not before]
    parameters = knowledge.lexicon.parameters.get(slot) if slot != name else None
    options: list[Defined] = []
    while ranked and len(options) < _MOST:
        options.append(Defined(tuple(ranked), otherwise, parameters))
        ranked = _without_the_first_of_each(ranked)
    return options


def overrules(before: list[Definition], link: Link, knowledge: Knowledge, *, worked: bool) -> bool:
    """Whether these rule out convention. Two classes and many may each have their own scaling."""
    numbers_in = knowledge.layouts.numbers_in
    is_of_a_pair = [bool(numbers_in(each.body)) for each in before]
    is_given = all(each.is_of_an_example for each in before)
    if is_given or (all(is_of_a_pair) and not numbers_in(link.node)):
        return False
    if any(each.link.section == link.section or each.link.declared for each in before):
        return True
    is_narrower = numbers_in(link.node) and not (any(is_of_a_pair) or before[0].head.indices)
    # An unusual mean or scatter, as for one feature, is not meant beyond its section.
    is_named = any(term.words for term in knowledge.lexicon.terms(before[0].name)[:1])
    is_local = is_named and not any(each.term for each in before)
    return not (worked or is_narrower or is_local)


def is_outgrown(definition: Definition, link: Link, knowledge: Knowledge) -> bool:
    """Whether it was for two classes, and the text has since gone on to many."""
    numbers_in, between = knowledge.layouts.numbers_in, (definition.link.end, link.start)
    is_of_a_pair = not definition.head.indices and len(numbers_in(definition.body)) == 2
    is_general = is_of_a_pair and not (definition.link.declared or numbers_in(link.node))
    return is_general and bool(_MANY_CLASSES.search(knowledge.lexicon.prose.text, *between))


def _ahead(slot: str, link: Link, knowledge: Knowledge) -> list[Definition]:
    name, head = slot.removesuffix("()"), link.head.left
    is_head = any(key(each).removesuffix("()") == name for each in symbols(head))
    # A later "b = t - w" cannot explain "t = b + w".
    heads = keys(head) if head.kind == "symbol" else set()
    is_near = (is_head and head.kind in ("symbol", "call", "power")) or knowledge.is_variable(slot)
    find = knowledge.definitions.in_the_same_breath if is_near else knowledge.definitions.after
    later = [each for each in find(name, link) if not heads & keys(each.body)]
    if is_near:
        return later
    # S = UΛUᵀ says what U and Λ are, and nothing of S. A set has no value.
    valued = (each for each in later if each.is_numeric or each.body.kind != "set")
    valued = (each for each in valued if not is_made_from(name, each.body, knowledge.derived))
    valued = (each for each in valued if not _narrows_what_follows(each, link, knowledge))
    return [each for each in valued if not factors_in(each.link, knowledge.used)]


def _narrows_what_follows(later: Definition, link: Link, knowledge: Knowledge) -> bool:
    """Σₖ = Σ, μ₂ = −μ₁ and πₖ = 1/K are special cases, and confirm no earlier sentence."""
    head, lexicon, used = later.head, knowledge.lexicon, list(symbols(later.body))
    is_apart = _SENTENCE_END.search(lexicon.prose.text, link.end, later.link.start)
    if not (head.indices and used and is_apart):
        return False
    is_usual = any(
        lexicon.is_spelled(later.name, term) or term.name in lexicon.subject.weights
        for term in lexicon.terms(later.name)[:1]
    )
    return is_usual and all(each.text == head.text or lexicon.axes(key(each)) for each in used)


def _without_the_first_of_each(definitions: list[Definition]) -> list[Definition]:
    """What is left once the leading definition of each member is put aside."""
    seen: set[tuple[str, ...]] = set()
    rest = []
    for each in definitions:
        member = tuple(i.text if i.kind == "number" else "" for i in each.head.indices)
        rest += [each] if member in seen or (seen and not any(member)) else []
        seen.add(member)
    return rest
