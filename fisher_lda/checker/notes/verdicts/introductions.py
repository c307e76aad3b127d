"""Steps with a symbol alone on one side. They define it, unless it has a meaning already."""

import re
from dataclasses import replace

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.examples.givens import of_its_numbers
from fisher_lda.checker.notes.readings.meanings import Defined, Meaning, Size, Usual
from fisher_lda.checker.notes.readings.options import StepOptions
from fisher_lda.checker.notes.readings.placement import Placement
from fisher_lda.checker.notes.slips import copying, failures, worked
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.spelling.probabilities import is_of_probabilities
from fisher_lda.checker.notes.symbols.definitions import Definition, definition_in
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
    with_children,
)
from fisher_lda.checker.notes.trials.attempts import ANYWHERE
from fisher_lda.checker.notes.trials.forms import alone
from fisher_lda.checker.notes.trials.search import Search
from fisher_lda.checker.notes.verdicts import terms
from fisher_lda.checker.notes.verdicts.claims import Claims
from fisher_lda.checker.notes.verdicts.legacies import Legacies
from fisher_lda.checker.notes.verdicts.matching import in_place_of
from fisher_lda.checker.notes.verdicts.namings import Namings, is_an_update

# A set, a table or a list with dots: data, which need not have a value to be introduced.
_LISTING = re.compile(
    r"\\\{|\\set|[(\[][^()]*dots|\\begin\{\w?matrix\}(?!.*\\end.*\\end).*\\end\{\w+\}(?:\^\S+)?$"
)


class Introductions:
    def __init__(self, claims: Claims) -> None:
        self.claims, self.suppositions = claims, claims.suppositions
        self.knowledge, self.lexicon = claims.knowledge, claims.knowledge.lexicon
        self.namings = Namings(claims.knowledge)
        self.legacies = Legacies(self.suppositions, self.namings)

    def judge(self, link: Link) -> Finding | None:
        """None if the step cannot be a definition."""
        if self.namings.decomposes(link):
            return Finding("defined")
        self.namings.note_coefficients(link)
        if is_an_update(link) and not self.claims.search(link).run(most=2):
            return Finding("defined")
        if not (definition := self._definition(link)) or self.namings.rests_on_itself(definition):
            return None
        body = definition.body
        is_a_selector = key(definition.head).endswith("##") and body.kind in ("cases", "indicator")
        if definition.names_its_entries or (
            is_a_selector and has(body, "link") and "@" in "".join(keys(body))
        ):
            return Finding("defined")
        if has(body, "unreadable", "excerpt") or bare(body).kind == "set":
            return self._listed(definition)
        finding = self._given(definition) if definition.is_numeric else self._formula(definition)
        if finding.verdict != "false":
            finding = copying.slip_in(definition, self.knowledge, finding) or finding
        self.legacies.settle(definition, finding)
        return finding

    def slip_at_the_end(self, link: Link) -> Finding | None:
        """A chain may drop a constant on its way, and must still end in the term it began with."""
        if not link.earlier or link.later or link.earlier.verdict not in ("true", "defined"):
            return None
        whole = replace(
            link, node=with_children(link.node, link.head.left, link.right), earlier=None
        )
        definition = definition_in(whole, whole.left, whole.right)
        usual = definition and definition.parameters and self._as_a_term(definition)
        if not (definition and usual) or usual.run():
            return None
        finding = terms.of_a_definition(definition, usual)
        return finding if finding.repair else None

    def _definition(self, link: Link) -> Definition | None:
        """A new symbol may also stand last, as in "… = γ", or in the last side of a chain."""
        first = None if link.earlier else definition_in(link, link.left, link.right)
        if link.later or link.left.kind in ("unreadable", "previous"):
            return first
        may_name = link.earlier or link.right.kind == "symbol" or link.cue is Cue.NAME
        found = in_place_of(link.left, link.right) if may_name else None
        last = definition_in(link, *found) if found else None
        return (
            last
            if last and self.namings.is_new(last) and not (first and self.namings.is_new(first))
            else first
        )

    def _listed(self, definition: Definition) -> Finding:
        body = definition.body
        name, is_a_set = key(definition.head), body.tex.startswith(r"\{")
        strict = not is_a_set and any(term.strict for term in self.lexicon.terms(name))
        if body.kind == "unreadable" and (strict or not _LISTING.match(body.tex)):
            return Finding("unreadable", "syntax", {"cause": body.text}, place=body)
        if definition.is_numeric:
            self.legacies.accept(definition)
        return Finding("defined")

    def _formula(self, definition: Definition) -> Finding:
        link, knowledge, name = definition.link, self.knowledge, key(definition.head)
        if link.declared and not definition.is_circular:
            return self._as_declared(definition)
        is_a_spread = "_" not in name and any(t.unit == 2 for t in self.lexicon.terms(name)[:1])
        if is_a_spread and not keys(definition.body) and link.cue is Cue.NONE:
            return Finding("defined")  # Σ = 2I is one case of many.
        if self._is_isotropic(definition):
            self.suppositions.narrow("sphered", link)
            return Finding("assumed")
        earlier = self._earlier(definition)
        is_made = bare(definition.body).kind in ("tuple", "matrix")
        # "Let μ* = Dμ" transforms μ, and does not solve for it.
        is_made |= link.cue.introduces and knowledge.solved_for(name) in keys(definition.body)
        solved = (knowledge.is_variable(name) and not is_made) or (
            not link.cue.introduces and self.suppositions.binds(name, link)
        )
        known = self.lexicon.terms(name)
        inferred = link.cue is Cue.INFER and name in knowledge.used and not known
        inferred &= all(map(is_letter, definition.head.indices))  # J₂ is new, though J₁ is not.
        # Bayes' rule defines nothing.
        inferred |= is_of_probabilities(link.left) and is_of_probabilities(definition.body)
        claim = None
        if earlier or solved or inferred or definition.is_circular or name in self.lexicon.fixed:
            claim = self.claims.search(link)
            held = claim.run() or self.claims.in_any_circumstance(link, claim)
            # What holds only if the earlier definition is set aside is a new one.
            is_afresh = earlier and link.cue.introduces and not solved
            if held and not (is_afresh and isinstance(held.chosen.get(name), Usual)):
                finding = failures.of_a_success(claim, held)
                # N₁ = Nφ, on the way to φ, leaves N₁ what it was.
                is_found = solved and (knowledge.is_variable(name) or not known)
                if finding.attempt is held and (is_found or held.circumstance == ANYWHERE):
                    self.legacies.accept(definition)
                return finding
        is_bound = solved or definition.is_circular or self._follows_from(earlier, definition)
        usual = None if is_bound else self._as_a_term(definition)
        if usual and (held := usual.run()):
            # Convention allows a threshold either sign, but the text's own equations do not.
            if claim and inferred and not known and self._holds_if_negated(link):
                return Finding("unconfirmed", "unsaid")
            meaning = held.chosen.get(name)
            self.legacies.accept(
                replace(definition, term=meaning.term) if isinstance(meaning, Usual) else definition
            )
            follows = link.cue is Cue.INFER or name.startswith("P(k|x)")
            return Finding("true" if follows else "defined", attempt=held)
        is_alias = is_simple(definition.body)
        if self.suppositions.is_supposed(link) and (is_alias or definition.is_circular):
            self.suppositions.suppose(link)
            return Finding("assumed")
        if claim:
            return self._contradicted(definition, claim, usual, solved=solved)
        finding = terms.of_a_definition(definition, usual) if usual else Finding("defined")
        if finding.verdict == "false" or (usual and not usual.errors):
            return finding
        by_shape = self._makes_sense(definition)
        return finding if usual and by_shape.verdict != "false" else by_shape

    def _follows_from(self, earlier: list[Definition], definition: Definition) -> bool:
        """Whether it is drawn from the author's definition, which no convention then replaces."""
        link, numbers_in = definition.link, self.knowledge.layouts.numbers_in
        return (
            link.cue is Cue.INFER
            and any(
                each.term
                and not each.parameters  # A score may be that of another model.
                and each.link.section == link.section
                and bool(numbers_in(each.body)) == bool(numbers_in(definition.body))
                for each in earlier[:1]
            )
        )

    def _is_isotropic(self, definition: Definition) -> bool:
        """ "Suppose S_W = σ²I" is a special case, whatever S_W was defined as."""
        body, terms = bare(definition.body), self.lexicon.terms(key(definition.head))
        is_round = body.kind == "product" and body.children[-1].text == "I"
        is_supposed = definition.link.cue in (Cue.SUPPOSE, Cue.CONDITION, Cue.MAY_SUPPOSE)
        return is_round and is_supposed and any(term.unit == 2 for term in terms[:1])

    def _holds_if_negated(self, link: Link) -> bool:
        node = with_children(link.node, link.left, Node("negate", "", (link.right,)))
        search = self.claims.search(negated := replace(link, node=node))
        return bool(search.run(most=4) or self.claims.in_any_circumstance(negated, search))

    def _as_declared(self, definition: Definition) -> Finding:
        """It is taken as given, so it need only make sense."""
        usual = self._as_a_term(definition)
        if not (held := usual and usual.run()):
            return self._makes_sense(definition)
        meaning = held.chosen.get(key(definition.head))
        self.legacies.accept(replace(definition, term=getattr(meaning, "term", None)))
        return Finding("defined", attempt=held)

    def _earlier(self, definition: Definition) -> list[Definition]:
        definitions, name = self.knowledge.definitions, definition.name
        found = definitions.before(name) or definitions.in_the_same_breath(name, definition.link)
        return [each for each in found if each.covers(definition.head) and keys(each.body)]

    def _contradicted(
        self, definition: Definition, claim: Search, usual: Search | None, *, solved: bool
    ) -> Finding:
        """The symbol had a meaning, and this is not it: a slip, or else a new meaning."""
        link, earlier = definition.link, self._earlier(definition)
        is_a_claim = definition.is_circular or self._undoes_another(definition)
        # The author's own letter may be given another formula, however like the last it is.
        is_reused = earlier and link.cue.introduces and not is_a_claim
        is_reused = is_reused and key(definition.head) not in self.knowledge.variables
        if (link.cue is Cue.SUPPOSE or is_reused) and not (solved or usual):
            return Finding("defined")
        finding = failures.of_a_claim(link, claim)
        if finding.repair or (finding.verdict == "false" and not link.cue.introduces):
            return finding
        if usual and (as_a_term := terms.of_a_definition(definition, usual)).verdict == "false":
            return as_a_term
        elsewhere = earlier and (
            earlier[0].link.section != link.section
            or earlier[0].parameters != definition.parameters
        )
        afresh = link.cue.introduces or (elsewhere and link.cue is not Cue.INFER)
        # What is being optimised is found, and not chosen.
        found = key(definition.head) in self.knowledge.variables and link.cue is not Cue.SUPPOSE
        return Finding("defined") if afresh and not (found or is_a_claim) else finding

    def _undoes_another(self, definition: Definition) -> bool:
        """After v = Aw, any w = Bv says what the inverse of A is."""
        before = self.knowledge.definitions.before
        used = (each for name in keys(definition.body) for each in before(name)[:1])
        near = (each for each in used if each.link.section == definition.link.section)
        return any(is_letter(each.head) and definition.name in keys(each.body) for each in near)

    def _as_a_term(self, definition: Definition) -> Search | None:
        link, name = definition.link, key(definition.head)
        called = self.lexicon.called(definition.head, link.lead_in, link.after)
        known = list(dict.fromkeys([*self.lexicon.definable(name), *called]))
        known = Placement(link, self.knowledge).by_what_defines(name, known)
        meanings: list[Meaning] = [Usual(t, name.endswith("()")) for t in known if not t.variable]
        meanings += map(Size, self.lexicon.axes(name))
        return self.claims.search(link, (name, meanings)) if meanings else None

    def _makes_sense(self, definition: Definition) -> Finding:
        link = definition.link
        search = Search(alone(definition.body), StepOptions(link, self.knowledge))
        held = search.run()
        search.failures += filter(None, [held])
        if slip := failures.of_a_shape(search):
            repair = slip.repair if definition.body is link.right else None
            return replace(slip, repair=repair.after(link.node) if repair else None)
        if not search.is_misshapen:
            return Finding("defined")
        return Finding("unconfirmed", "misshapen", {"cause": search.errors[0].error})

    def _given(self, definition: Definition) -> Finding:
        """Numbers for a symbol are a result if they can be worked out, and otherwise data."""
        link, name = definition.link, key(definition.head)
        search, known = self.claims.search(link), self.lexicon.terms(name)
        if not (known or self.knowledge.definitions.before(definition.name)):
            # Only the words beside it can say what this letter is the numbers of.
            called = self.knowledge.layouts.samples.layouts and self._as_a_term(definition)
            search = called or search
        held = search.run()
        if not held and search.has_variable:
            held = self.claims.in_any_circumstance(link, search)
        meaning = held.chosen.get(name) if held else None
        is_ahead = isinstance(meaning, Defined) and meaning.definitions[0].link.start > link.start
        if held and not is_ahead and worked.is_determinate(search, held):
            self.legacies.accept(definition)
            return Finding("true", attempt=held)
        # tₙₖ = 1 and p(k | x) ≈ 1 are said of some members only.
        is_an_event = name.endswith(("##", "#()")) and bool(free_letters(definition.head))
        is_a_case = link.cue is Cue.CONDITION and not definition.body.has_decimals
        if is_an_event or is_a_case or link.assumed:
            return Finding("assumed")
        if link.cue is Cue.CONDITION:  # "If the prior is 0.2" gives a problem's data.
            return Finding("defined")
        if link.cue in (Cue.SUPPOSE, Cue.MAY_SUPPOSE) and is_zero(definition.body):
            self.suppositions.narrow("centred", link)
        follows = self._earlier(definition) or any(term.strict or term.variable for term in known)
        return of_its_numbers(definition, search, follows=bool(follows))
