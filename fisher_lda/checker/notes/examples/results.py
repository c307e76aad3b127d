"""A result beside the numbers that the example's earlier results give for it."""

from dataclasses import replace

from fisher_lda.checker.evaluation import rounding
from fisher_lda.checker.notes.examples import digits
from fisher_lda.checker.notes.examples.digits import Fit
from fisher_lda.checker.notes.examples.sheet import EQUALS, Filling, Sheet, have_one_shape, letter
from fisher_lda.checker.notes.readings.candidates import AN_EXAMPLE_LASTS
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.text.prose import Cue
from fisher_lda.checker.notes.trees import bare, has_numbers, is_numeric, is_zero, with_children


def with_its_numbers(link: Link, finding: Finding, sheet: Sheet) -> Finding | None:
    """Both sides have numbers, by the results so far."""
    name = bare(link.left)
    restated = sheet.results.get(name)
    if link.cue in (Cue.SUPPOSE, Cue.CONDITION) and finding.verdict == "assumed":
        return None
    if finding.verdict == "defined" and (restated or not is_numeric(link.right)):
        return None
    if finding.verdict == "false" and not has_numbers(link.node):
        return None  # A wrong formula may hold of these numbers by chance.
    fit, filling = _fit(link, sheet, mending=True)
    if slip := filling.slip:
        if fit is Fit.RIGHT and slip.mended:
            return Finding("true", "put in")
        is_carried = _fit(link, sheet, mending=False)[0] is Fit.RIGHT
        return slip.carried if is_carried else None
    if fit is Fit.RIGHT:
        is_vouched = not restated or restated.link.verdict == "true"
        return Finding("true", "put in") if is_vouched else None
    if fit is Fit.NEAR:
        return Finding("unconfirmed", "nearly") if finding.verdict == "false" else None
    if fit is None:  # "With Σxᵢ = 15" gives a sum, where nothing gives its terms.
        is_given = finding.reason == "no data" and link.cue.introduces
        return Finding("assumed") if is_given and not (link.earlier or link.later) else None
    is_open = finding.reason in ("no data", "nearly", "misshapen") or finding.verdict == "assumed"
    if name.kind != "symbol" and restated and restated.link.verdict != "true":
        return None  # wx + b = 1 and wx + b = −1 are two equations.
    if name.kind == "symbol":
        is_open = name in sheet.outdated and finding.verdict == "defined" and not restated
        is_open &= link.cue is not Cue.SUPPOSE and link.right.tex.lstrip("+-") not in ("0", "1")
    found, typed = map(filling.value, link.node.children)
    if not (is_open and found and typed and is_numeric(link.right)) or is_zero(link.right):
        return None
    if not typed.is_number and digits.is_a_multiple(found.data, typed):
        return None
    points = (each for each in filling.used if letter(each.name) == POINT)
    if any(link.start - each.link.end > AN_EXAMPLE_LASTS for each in points):
        return None  # A new point may have been given in words.
    repair = digits.with_the_result(link.node, link.right, found.data)
    return replace(Finding.of_a_slip("numbers", {}, None, repair), sides=(found, typed))


def _fit(link: Link, sheet: Sheet, *, mending: bool) -> tuple[Fit | None, Filling]:
    filling = Filling(sheet, mending=mending)
    found, is_result = filling.value(link.left), rounding.is_result(link.right)
    typed = digits.shown(link.right) if is_result else filling.value(link.right)
    if not (found and typed and have_one_shape(found, typed)):
        return None, filling
    return digits.fit(found, typed, may_drift=not digits.is_one_operation(link.left)), filling


def past_a_slip(link: Link, finding: Finding, sheet: Sheet) -> Finding | None:
    """Wrong numbers in the middle of a chain are told once."""
    earlier = link.earlier
    if finding.verdict != "false" or not earlier or earlier.verdict != "false":
        return None
    bridge = replace(link, node=with_children(link.node, earlier.left, link.right))
    if link.relation in EQUALS and _fit(bridge, sheet, mending=True)[0] is Fit.RIGHT:
        return Finding("unconfirmed", "once mended", {"place": earlier.place})
    return None
