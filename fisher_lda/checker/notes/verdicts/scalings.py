"""Convention allows a term several scalings, but the text may have settled on one."""

import re
from collections.abc import Iterator, Mapping

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.meanings import Defined, Usual
from fisher_lda.checker.notes.readings.options import StepOptions
from fisher_lda.checker.notes.slips import failures
from fisher_lda.checker.notes.slips.edits import Rank
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.symbols.definitions import definition_in
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.text.prose import MATHS
from fisher_lda.checker.notes.trees import key, keys
from fisher_lda.checker.notes.trials.attempts import ANYWHERE, Attempt
from fisher_lda.checker.notes.trials.search import Search
from fisher_lda.checker.notes.verdicts.suppositions import Suppositions

_UNBIASED = re.compile(
    rf"(?<!not )(?<!not an )(?<![不非])(?<!不是)(?:unbiased|无偏)[^,，;；{MATHS}]*$", re.IGNORECASE
)
_READINGS = 8


def wrongly_scaled(link: Link, held: Attempt, suppositions: Suppositions) -> Finding | None:
    """An estimate has held by convention, and is not the one that the text is after."""
    options, estimate = held.reading.options, definition_in(link, link.left, link.right)
    if not (estimate and isinstance(options, StepOptions)) or held.circumstance != ANYWHERE:
        return None
    if _UNBIASED.search(link.lead_in) and _has_an_estimated_mean(link, held):
        return _under(link, options, [*_unbiased(held)], "biased", {})
    name = key(estimate.head)
    found = suppositions.stationary_in(options.knowledge.solved_for(name) or name, link)
    if not found or not _variants(held):
        return None
    root = Search(found[0], options)
    here = root.attempt(root.node, ANYWHERE, held.reading.picks, 1)
    if here.holds or not here.seen:
        return None
    root.failures.append(here)
    if not (there := root.run(most=_READINGS)):
        return None
    return _under(link, options, [_variants(there)], "not stationary", {"place": found[1]})


def inconsistent(link: Link, held: Attempt, knowledge: Knowledge) -> Finding | None:
    """It holds only with another scaling of a symbol than an earlier step needed."""
    options = held.reading.options
    for name, variant in _variants(held).items():
        needed, earlier = knowledge.needed.get(name, (variant, link))
        meaning = Usual(options.subject.by_name[name])
        shared = [n for n in keys(link.node) & keys(earlier.node) if held.chosen.get(n) == meaning]
        if (
            needed != variant
            and shared
            and meaning.term.strict
            and isinstance(options, StepOptions)
        ):
            again = Search(link.node, options.but({name: needed}), link.conditions)
            if not again.run(held.circumstance) and again.failures:
                details = {"symbol": knowledge.lexicon.written[min(shared)], "place": earlier.place}
                return Finding("unconfirmed", "other scaling", details)
    return None


def note_needs(link: Link, held: Attempt, knowledge: Knowledge) -> None:
    """Take note of the variants that a true step took, where the likeliest had failed."""
    picks = held.reading.picks if held.circumstance == ANYWHERE else {}
    knowledge.needed |= {name: (v, link) for name, v in _variants(held).items() if picks.get(name)}


def _variants(attempt: Attempt) -> dict[str, str]:
    terms = attempt.reading.options.subject.by_name
    return {n: v for n, v in attempt.chosen.items() if n in terms and len(terms[n].variants) > 1}


def _unbiased(held: Attempt) -> Iterator[dict[str, str]]:
    subject = held.reading.options.subject
    for name in _variants(held):
        yield from ({name: v} for v in subject.by_name[name].variants if v in subject.unbiased)


def _has_an_estimated_mean(link: Link, held: Attempt) -> bool:
    """About the true mean, it is the divisor N that has no bias."""
    return any(
        name.startswith((r"\hat", r"\bar")) or isinstance(held.chosen.get(name), Defined)
        for name in keys(link.right)
    )


def _under(
    link: Link,
    options: StepOptions,
    choices: list[dict[str, str]],
    reason: str,
    details: Mapping[str, object],
) -> Finding | None:
    """None if it holds with one of these choices of variants."""
    searches = [Search(link.node, options.but(each), link.conditions) for each in choices]
    if any(search.run(most=_READINGS) for search in searches):
        return None
    for search in (each for each in searches if each.failures):
        changes = failures.changes(search, Rank.BOLD)
        if repair := failures.repair_of(search, (c for c in changes if _is_of_a_count(c.old))):
            return Finding.of_a_slip(reason, details, search.first, repair)
    return None


def _is_of_a_count(node: Node) -> bool:
    return bool(keys(node) & {"n", "N", "n#", "N#"}) and node.kind in ("symbol", "add", "group")
