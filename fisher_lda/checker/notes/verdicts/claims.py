"""Steps that introduce nothing: each holds, is supposed, or fails."""

from dataclasses import replace
from functools import partial

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.meanings import Arbitrary, Meaning, Size, Usual
from fisher_lda.checker.notes.readings.options import StepOptions
from fisher_lda.checker.notes.readings.provisos import PROVISOS
from fisher_lda.checker.notes.readings.reading import FORM
from fisher_lda.checker.notes.slips import failures, worked
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.symbols.shapes import sizes_of
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.text.prose import Cue
from fisher_lda.checker.notes.trees import (
    bare,
    free_letters,
    has,
    is_letter,
    is_simple,
    is_zero,
    key,
    keys,
)
from fisher_lda.checker.notes.trials.attempts import Attempt, Circumstance
from fisher_lda.checker.notes.trials.corners import BOUNDS
from fisher_lda.checker.notes.trials.search import WORK_OF_A_STEP, Search
from fisher_lda.checker.notes.verdicts import choices, gradients, premises
from fisher_lda.checker.notes.verdicts.conditions import Conditions
from fisher_lda.checker.notes.verdicts.suppositions import Suppositions

_READINGS = 14  # in a circumstance; fewer where equations must be solved


class Claims:
    def __init__(self, knowledge: Knowledge, suppositions: Suppositions) -> None:
        self.knowledge, self.suppositions = knowledge, suppositions
        self.conditions = Conditions(knowledge, suppositions, self.search)

    def search(self, link: Link, forced: tuple[str, list[Meaning]] | None = None) -> Search:
        options, conditions = StepOptions(link, self.knowledge, forced), link.conditions
        letters = tuple(free_letters(link.node))
        # No direction parts a class from itself.
        if len(letters) == 2 and options.choice(FORM).options[0] == "any length":
            conditions += (Node("link", r"\ne", letters),)
        beyond = partial(self.in_any_circumstance, link)
        return Search(link.node, options, conditions, beyond=beyond)

    def in_any_circumstance(self, link: Link, search: Search) -> Attempt | None:
        if not search.failures:
            return None
        for circumstance in self.suppositions.circumstances(link, search):
            held = search.run(circumstance, _READINGS // (2 if circumstance.equations else 1))
            if held or search.work > WORK_OF_A_STEP:
                return held
        return None

    def judge(self, link: Link) -> Finding:
        if link.node in self.knowledge.bounds or self._bounds_letters(link):
            return self._assumed(link)
        search, supposed = self.search(link), self.suppositions.is_supposed(link)
        held = search.run()
        if held and (unknown := choices.unknown_behind(link, held, self.knowledge.bounds)):
            return self._assumed(link) if supposed else unknown
        doubt = None
        if held and not (supposed and choices.is_arranged(link, held)):
            success = failures.of_a_success(search, held)
            if success.verdict != "true" and (plain := self.in_any_circumstance(link, search)):
                return failures.of_a_success(search, plain)
            if success.verdict != "unconfirmed":
                return success
            doubt = success
        # Whatever word opens a chain, the numbers that are put into it are not supposed.
        if supposed and link.earlier and (wrong := worked.of_numbers(link, search)):
            return wrong
        is_on_the_point = any(POINT in each.chosen for each in search.failures[:1])
        if is_on_the_point and (finding := self.conditions.judge(link, supposed=supposed)):
            return self._assumed(link) if finding.verdict == "assumed" else finding
        if doubt:
            return self._assumed(link) if supposed else doubt
        # "The criterion is largest when …" claims what follows.
        may_claim = link.cue is Cue.CONDITION and link.relation == "="
        may_claim = may_claim and not any(map(is_simple, link.node.children))
        if supposed and not (may_claim or gradients.stands_for_one(link, search)):
            is_given = self.suppositions.has_an_objective_in(link)
            finding = gradients.of_an_objective(link, search) if is_given else None
            return finding or failures.of_a_supposition(link, search) or self._assumed(link)
        if held := self.in_any_circumstance(link, search):
            return failures.of_a_success(search, held)
        if gradients.is_set_to_zero(link):
            finding = gradients.judge(link, search)
        else:
            finding = failures.of_a_claim(link, search)
        is_settled = finding.repair or finding.verdict == "true"
        return self._assumed(link) if supposed and not is_settled else finding

    def stipulation(self, link: Link) -> Finding | None:
        """A relation that can only be supposed, though it may look like a definition."""
        if premises.relates_members(link) and (link.relation != "=" or self._proviso(link)):
            return self._assumed(link)
        if premises.is_a_tie(link) or premises.describes_the_noise(link):
            return self._assumed(link)
        names_a_level = is_letter(link.right) and link.right.text != "I"
        if names_a_level and premises.is_a_normalisation(link, self.knowledge):
            return self._assumed(link)
        left, right = link.node.children
        sides = {side.children[0] if side.kind == "transpose" else side for side in (left, right)}
        if len(sides) == 1 and left != right and is_letter(matrix := sides.pop()):
            # Only the text can say that an unknown matrix is symmetric.
            meaning = StepOptions(link, self.knowledge).choice(key(matrix)).options[0]
            if isinstance(meaning, Arbitrary) and link.relation == "=" and len(meaning.shape) == 2:
                self.knowledge.lexicon.suppose(key(matrix), "symmetric")
                return Finding("assumed")
        return None

    def _proviso(self, link: Link) -> str | None:
        """The special data on which a supposition about known quantities holds."""
        search, lexicon = self.search(link), self.knowledge.lexicon
        terms = [lexicon.terms(name)[:1] for name in keys(link.node)]
        if not any(terms) or any(term.variable for found in terms for term in found):
            return None
        if link.relation not in ("=", r"\propto") or search.run(most=1):
            return None
        return next((n for n in PROVISOS if search.run(Circumstance(provisos=(n,)), 4)), None)

    def membership(self, link: Link) -> Finding:
        """Of a symbol, it declares. Of anything else, it is a claim about a shape."""
        declares = bare(link.head.left).kind in ("symbol", "unreadable", "tuple", "call")
        if not declares and sizes_of(bare(link.right)) is not None:
            if held := self.search(link).run():
                return Finding("true", attempt=held)
            if not link.cue.introduces:
                return Finding("unconfirmed", "shape")
        return Finding("assumed")

    def _assumed(self, link: Link) -> Finding:
        self.suppositions.suppose(link)
        if normal := premises.normalised(link):
            self.knowledge.lexicon.suppose(*normal)
            if isinstance(settled := self.knowledge.settled.get(normal[0]), Arbitrary):
                self.knowledge.settled[normal[0]] = replace(settled, structure=normal[1])
        if name := self._proviso(link):
            self.suppositions.provide(name, link)
        return Finding("assumed")

    def _bounds_letters(self, link: Link) -> bool:
        """λ > 0 and r < d say which values are meant."""
        left, right = link.node.children
        lone = any(bare(side).kind == "symbol" for side in (left, right))
        if link.relation not in BOUNDS or not lone or keys(left) & keys(right):
            return False
        if is_zero(right) and link.cue.introduces and bare(left).text.startswith(r"\Sigma"):
            return True  # Σ > 0 says that it is positive definite.
        options = StepOptions(link, self.knowledge)
        meanings = [options.choice(name).options[0] for name in keys(link.node)]
        are_sizes = all(map(self.knowledge.lexicon.axes, keys(link.node)))  # One may have a value.
        if are_sizes or all(isinstance(meaning, Size) for meaning in meanings):
            return True
        free = all(
            isinstance(meaning, Arbitrary | Size)
            or (isinstance(meaning, Usual) and meaning.term.variable)
            for meaning in meanings
        )
        plain = not has(link.node, "call", "norm", "transpose")
        is_new = not keys(link.node) & self.knowledge.used  # Nothing can have been shown of it.
        return free and plain and (is_new or link.cue is not Cue.INFER)
