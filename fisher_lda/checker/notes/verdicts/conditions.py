"""Relations that only some points meet: a rule's condition or its boundary, in any form."""

import re
from collections.abc import Callable
from dataclasses import replace

from fisher_lda.checker.evaluation import relations
from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings import provisos
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.slips import failures
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.text.prose import Cue
from fisher_lda.checker.notes.trees import (
    collapsed,
    has,
    is_simple,
    keys,
)
from fisher_lda.checker.notes.trials.attempts import Circumstance
from fisher_lda.checker.notes.trials.search import Search
from fisher_lda.checker.notes.verdicts import premises, rules
from fisher_lda.checker.notes.verdicts.suppositions import Suppositions

_DECIDING = re.compile(
    r"classif|class\b|rule|decid|decision|assign|boundar|hyperplane|predict|判|分类|决策|边界|超平面",
    re.IGNORECASE,
)
_BOUNDARY = re.compile(
    r"boundar|hyperplane|surface|contour|ellips|边界|超平面|[界策]面|分界|等高线|椭[圆球]",
    re.IGNORECASE,
)
_RESTATED = re.compile(
    r"equivalent|that is|i\.e\.|in other words|(?:re)?written as"
    r"|等价|[写化][成为作]|也就是|即[若当]",
    re.IGNORECASE,
)
_NEARBY = 800  # characters from a condition to its rearrangement
_READINGS = 14
_KEPT = 6  # conditions


class Conditions:
    def __init__(
        self, knowledge: Knowledge, suppositions: Suppositions, search: Callable[[Link], Search]
    ) -> None:
        self.knowledge, self.suppositions, self._search = knowledge, suppositions, search
        self._earlier: list[Link] = []  # the latest first

    def remember(self, link: Link, finding: Finding) -> None:
        is_an_order = link.relation in relations.ORDERS and link.verdict != "unreadable"
        is_a_boundary = finding.reason in ("usual rule", "same condition") or (
            link.verdict == "assumed" and link.relation == "=" and POINT in keys(link.node)
        )
        if is_an_order or is_a_boundary:
            self._earlier = [link, *self._earlier[: _KEPT - 1]]

    def judge(self, link: Link, *, supposed: bool) -> Finding | None:
        """None if it is no condition, as far as can be told."""
        near = [each for each in self._earlier if link.start - each.end < _NEARBY]
        if any(each.node == link.node and _is_sound(each) for each in near):
            return Finding("assumed")
        words = self.suppositions.prose.passage_before(link.head.start) + link.after
        if link.relation in relations.ORDERS:
            orders = [each for each in near if each.relation in relations.ORDERS]
            return self._inequality(link, orders, words, supposed=supposed)
        if link.earlier or link.relation != "=" or collapsed(link.node):
            return None
        return self._equation(link, list(filter(_is_sound, near)), words)

    def _inequality(
        self, link: Link, near: list[Link], words: str, *, supposed: bool
    ) -> Finding | None:
        others = [each for each in near[:2] if each.node.children != link.node.children]
        search = self._search(link)
        if same := _as_one_of(search, [(each, each.node) for each in others]):
            return same
        is_the_other_case = any(each.node.children == link.node.children for each in near)
        sound = [each.node for each in others if _is_sound(each)]
        search.failures = [a for a in search.failures if a.circumstance.rearranges in sound]
        is_new = supposed and not _RESTATED.search(link.head.before)
        may_be_a_slip = sound and not (is_new or is_the_other_case)
        if may_be_a_slip and (slip := failures.of_a_rearrangement(search)):
            return slip
        if not _DECIDING.search(words) or has(link.node, "norm") or (supposed and near):
            return None
        usual = self._as_the_usual_rule(link, list(filter(_is_sound, others)))
        return usual or (None if others else Finding("assumed"))

    def _equation(self, link: Link, near: list[Link], words: str) -> Finding | None:
        search = self._search(link)
        either_way = [(each, replace(each.node, text=sign)) for each in near[:1] for sign in "<>"]
        if same := _as_one_of(search, either_way):
            return same
        is_named = _BOUNDARY.search(link.head.before + link.after)
        if not (is_named or near or _BOUNDARY.search(words)):
            return None
        if usual := self._as_the_usual_rule(link, near):
            return usual
        # An identity that only stands near such words picks out no points.
        is_a_locus = any(map(is_simple, link.node.children)) or premises.differ_in_class(link)
        is_first = not self.suppositions.binds(POINT, link) and link.cue is not Cue.INFER
        # One that has the covariance and nothing unknown in it can only be the usual one.
        lexicon, is_variable = self.knowledge.lexicon, self.knowledge.is_variable
        is_known = all(lexicon.terms(name) and not is_variable(name) for name in keys(link.node))
        is_free = not (is_known and has(link.node, "inverse"))
        return Finding("assumed") if is_named and is_a_locus and is_first and is_free else None

    def _as_the_usual_rule(self, link: Link, sound: list[Link]) -> Finding | None:
        """After a rule with the priors in it, one without them needs a word on that."""
        usual = rules.as_the_usual_rule(link, link.node, self.knowledge)
        if not (sound and usual and usual.verdict == "true" and usual.attempt):
            return usual
        needed = usual.attempt.circumstance.provisos
        spoken = provisos.mentioned(self.knowledge.lexicon.prose, link.end)
        if set(needed) <= {*spoken, *self.suppositions.provided(link)}:
            return usual
        return Finding("unconfirmed", "only if", {"provisos": needed})


def _as_one_of(search: Search, conditions: list[tuple[Link, Node]]) -> Finding | None:
    for earlier, condition in conditions:
        if held := search.run(Circumstance(rearranges=condition), _READINGS):
            return Finding("true", "same condition", {"place": earlier.start}, held)
    return None


def _is_sound(link: Link) -> bool:
    return link.verdict in ("true", "assumed")
