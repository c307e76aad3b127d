"""The verdict on each step, given all that the document has said so far."""

import re
from dataclasses import replace

from fisher_lda.checker.latex.brackets import STRAY
from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.examples.review import Review
from fisher_lda.checker.notes.formats.document import Piece
from fisher_lda.checker.notes.proofreading import proofread
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.placement import Placement
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.origins import made_with_the_solution
from fisher_lda.checker.notes.slips.understanding import is_of_differentials
from fisher_lda.checker.notes.symbols.definitions import definition_in
from fisher_lda.checker.notes.text.links import Link, Mention
from fisher_lda.checker.notes.text.prose import Cue
from fisher_lda.checker.notes.trees import bare, has, with_children
from fisher_lda.checker.notes.trials.forms import alone
from fisher_lda.checker.notes.trials.optima import is_the_best_value, without_extrema
from fisher_lda.checker.notes.verdicts.claims import Claims
from fisher_lda.checker.notes.verdicts.conclusions import slip_in_a_conclusion
from fisher_lda.checker.notes.verdicts.hints import with_hint, with_macro
from fisher_lda.checker.notes.verdicts.introductions import Introductions
from fisher_lda.checker.notes.verdicts.objectives import slip_in_a_mention, slip_in_a_problem
from fisher_lda.checker.notes.verdicts.premises import is_denied
from fisher_lda.checker.notes.verdicts.reworking import wrong_arithmetic
from fisher_lda.checker.notes.verdicts.rules import judge_rule
from fisher_lda.checker.notes.verdicts.scalings import inconsistent, note_needs, wrongly_scaled
from fisher_lda.checker.notes.verdicts.suppositions import Suppositions

_EVENT = re.compile(r"X = x|[YyG] = [kcl]")


class Judge:
    def __init__(self, knowledge: Knowledge, suppositions: Suppositions) -> None:
        self.knowledge, self.suppositions = knowledge, suppositions
        self.claims = Claims(knowledge, suppositions)
        self.introductions = Introductions(self.claims)
        self.review = Review(knowledge)
        self._granted: set[Node] = set()  # Said again, these are still not true.
        self._problems: dict[Node, tuple[Node, int]] = {}  # and its section, by its solution
        self._last = Finding("true")

    def judge(self, link: Link) -> Finding:
        """Links must be judged in order."""
        written = link.node
        self.knowledge.enter(link)
        self.suppositions.enter(link)
        self.review.enter(link)
        blamed = made_with_the_solution(link, self.knowledge)
        self.introductions.namings.note_braces(link)
        finding = self._finding(link)
        if link.stray and not (finding.attempt and finding.attempt.holds):
            # The bracket may belong elsewhere, so only a step that then holds was understood.
            self.knowledge.definitions.retract(link, None)
            finding = Finding("unreadable", "syntax", {"cause": link.stray})
            if link.later and any(token.kind in STRAY for token in link.right.tokens):
                unread = Node("unreadable", link.stray, (), link.right.tokens)
                link.later.node = with_children(link.later.node, unread, link.later.right)
        else:
            finding = self.review.of(link, self._on_second_thought(link, written, finding))
        finding = replace(finding, blames=finding.blames or blamed)
        if link.assumed and not link.declared and finding.verdict in ("unconfirmed", "unreadable"):
            finding = Finding("assumed")
        link.verdict, self._last = finding.verdict, finding
        if finding.verdict == "false" and finding.repair and link.earlier is link.head:
            self._mend_its_definition(link, finding.repair.node.children[0])
        if link.declared and finding.verdict in ("defined", "assumed"):
            self._granted.add(written)
        if not link.earlier:
            self.suppositions.notice(written, link.start)
        if finding.verdict == "true":
            self.suppositions.notice_gradient(link)
        if finding.verdict == "true" and finding.attempt:
            note_needs(link, finding.attempt, self.knowledge)
        if finding.attempt and finding.attempt.holds:
            self.knowledge.learn(finding.attempt.chosen, is_true=finding.verdict == "true")
        self.claims.conditions.remember(link, finding)
        self.introductions.legacies.carry(link, finding)
        self.knowledge.count(link)
        self.knowledge.unprojected |= Placement(link, self.knowledge).beside_the_solution
        return (
            Finding("true", "denied") if finding.verdict == "false" and is_denied(link) else finding
        )

    def judge_mention(self, formula: Piece, mention: Mention) -> tuple[Link, Finding] | None:
        """A formula without a relation is a step only if it is wrong."""
        self.suppositions.notice(mention.node, mention.start)
        self.suppositions.notice_words(mention.node, mention.start)
        if mention.declared or not mention.node.tokens:
            return None
        node = replace(alone(mention.node), tokens=mention.node.tokens)
        link = Link(formula, node, mention.start, mention.end, tex=mention.node.tex)
        link.section = self.suppositions.prose.section(mention.start)
        slip = slip_in_a_conclusion(link, self.knowledge.lexicon)
        if not slip and has(mention.node, "transpose", "inverse", "extremum", "series", "power"):
            slip = slip_in_a_mention(link, self.knowledge)
        return (link, slip) if slip else None

    def _on_second_thought(self, link: Link, written: Node, finding: Finding) -> Finding:
        is_told = finding.verdict == "false" and (finding.repair or not finding.attempt)
        if not (is_told or link.declared) and (slip := proofread(link, self.knowledge, finding)):
            if not (finding.attempt and finding.attempt.holds):
                self.knowledge.definitions.retract(link, slip.repair.node if slip.repair else None)
            return replace(slip, blames=finding.blames)
        if finding.attempt and finding.attempt.holds and not link.declared:
            finding = wrongly_scaled(link, finding.attempt, self.suppositions) or finding
        if finding.verdict == "true" and finding.attempt:
            finding = inconsistent(link, finding.attempt, self.knowledge) or finding
        if finding.verdict in ("assumed", "unconfirmed") and not link.declared:
            finding = wrong_arithmetic(link, self.knowledge) or finding
        if finding.verdict in ("defined", "true", "unconfirmed") and not link.declared:
            finding = slip_in_a_problem(link, written, self.knowledge) or finding
        if finding.verdict == "unconfirmed":
            return with_hint(finding, self.claims.search(link))
        return with_macro(finding) if finding.verdict == "unreadable" else finding

    def _mend_its_definition(self, link: Link, left: Node) -> None:
        """In S = a = b, the slip may be in the a that S was defined as."""
        if left != link.left:
            mended = with_children(link.head.node, link.head.left, left)
            self.knowledge.definitions.retract(link.head, mended)

    def _claim(self, link: Link) -> Finding:
        """A wrong link of a chain spoils the steps on both its sides, and is told only once."""
        finding = self.claims.judge(link)
        if finding.verdict == "true" or not link.earlier or link.earlier.verdict != "false":
            return finding
        mended = self._last.repair.node.children[1] if self._last.repair else link.left
        if mended is not link.left:
            sides = replace(mended, tokens=link.left.tokens), link.right
            finding = self.claims.judge(replace(link, node=with_children(link.node, *sides)))
        repair = finding.repair
        if finding.verdict == "true" or (repair and repair.node.children[1] is link.right):
            return Finding("unconfirmed", "once mended", {"place": link.earlier.place})
        return finding

    def _solution(self, link: Link) -> Finding:
        """It names the solution of a problem, or else puts that problem in another form."""
        problem, (before, section) = bare(link.right), self._problems.get(link.left, (None, 0))
        self._problems[link.left] = problem, link.section
        if before and before != problem:
            restated = replace(link, node=with_children(link.node, before, problem))
            if link.cue is Cue.INFER and link.section == section:
                return self.claims.judge(restated)
            if held := self.claims.search(restated).run(most=6):
                return Finding("true", attempt=held)
        return Finding("defined")

    def _finding(self, link: Link) -> Finding:
        unread = link.left.kind == "unreadable"
        may_hide_a_sign = unread and "does not know" in link.left.text  # such as an arrow
        # In "x | y = 1 ~ N(μ, Σ)" the = is no step of its own.
        if link.relation in (r"\in", r"\notin") or (
            unread and link.later and link.later.relation == r"\in"
        ):
            return self.claims.membership(link)
        if _EVENT.fullmatch(link.tex) or link.node in self._granted:
            return Finding("assumed")
        if is_of_differentials(link):
            return Finding("unreadable", "differential")
        if rule := judge_rule(link, self.knowledge):
            return rule
        if unread and link.earlier and link.earlier.left.kind != "unreadable":
            # One unreadable term costs one step.
            link.node = replace(link.node, children=(link.earlier.left, link.right))
        if bare(link.right).kind == "extremum" and definition_in(link, link.left, link.right):
            return self._solution(link)
        is_a_best_value = is_the_best_value(link.node)
        if "extremum" in (bare(link.left).kind, bare(link.right).kind):
            self.suppositions.notice(link.node, link.start)
        link.node = without_extrema(link.node, is_new=self.knowledge.is_undefined)
        if finding := self.claims.stipulation(link) or (
            None if is_a_best_value else self.introductions.judge(link)
        ):
            return finding
        for side in link.node.children:
            if side.kind == "previous":
                return Finding("unreadable", "no left side")
            if side.kind == "unreadable":
                return Finding("unreadable", "syntax", {"cause": side.text}, place=side)
        finding = self._claim(link)
        if finding.verdict == "false" and may_hide_a_sign:
            return Finding("unconfirmed", "unsaid")
        in_doubt = finding.verdict == "unconfirmed" and finding.reason != "carried"
        return (in_doubt and self.introductions.slip_at_the_end(link)) or finding
