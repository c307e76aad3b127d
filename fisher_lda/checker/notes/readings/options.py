"""The meanings that each symbol of one step might have, the likeliest first."""

from collections.abc import Mapping
from copy import copy
from typing import Self

from fisher_lda.checker.latex.tree import INDEX_LETTERS, Node
from fisher_lda.checker.notes.declarations.settings import SETTINGS
from fisher_lda.checker.notes.readings import meanings
from fisher_lda.checker.notes.readings.candidates import Candidates
from fisher_lda.checker.notes.readings.factors import Eigenpair
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.meanings import Arbitrary, Defined, Meaning, Usual
from fisher_lda.checker.notes.readings.reading import FORM, LAYOUT, LIE, Choice
from fisher_lda.checker.notes.readings.recall import is_outgrown, overrules, own_meanings
from fisher_lda.checker.notes.spelling import MEMBERS, POINT, ROWS
from fisher_lda.checker.notes.subject import Term
from fisher_lda.checker.notes.symbols.shapes import columns_in
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import (
    bare,
    free_letters,
    has,
    is_capital,
    is_letter,
    is_written_out,
    is_zero,
    key,
    keys,
)
from fisher_lda.checker.notes.trials.forms import without_constant

_REMARK = 30  # characters after a step, within its formula


class StepOptions:
    """`forced` leaves one symbol only some meanings, and `forgiving` admits wrong definitions.

    With `solved`, a variable is first of all what the text has found it to be.
    """

    def __init__(
        self,
        link: Link,
        knowledge: Knowledge,
        forced: tuple[str, list[Meaning]] | None = None,
        *,
        forgiving: bool = False,
        solved: bool = False,
    ) -> None:
        self.link, self.knowledge, self.forgiving = link, knowledge, forgiving
        self.lexicon, self.memory = knowledge.lexicon, knowledge.memory
        self.solved = solved
        self.subject = self.lexicon.subject
        self.keys, self.columns = keys(link.node), set(columns_in(link.node))
        self.varied, self.uses_rows = self.lexicon.varied, self.lexicon.uses_rows
        self.candidates = Candidates(link, knowledge)
        self._forced = forced[0].removesuffix("()") if forced else ""
        self._choices = {forced[0]: Choice(forced[1], len(forced[1]))} if forced else {}
        self._alone: dict[str, Choice] = {}  # Those of `but`, whose copies share the other choices.

    def choice(self, slot: str) -> Choice:
        if slot in self._alone:
            return self._alone[slot]
        if slot not in self._choices:
            self._choices[slot] = self._choice(slot)
        return self._choices[slot]

    def but(self, meanings: Mapping[str, object]) -> Self:
        """These options, with one meaning alone for each of some symbols."""
        other = copy(self)
        other._alone = self._alone | {slot: Choice([m]) for slot, m in meanings.items()}
        return other

    def is_whole(self, name: str) -> bool:
        """Whether a derivative can vary this by itself, and not as an entry of something."""
        if "_{" not in name:
            return name in self.lexicon.counts and name not in INDEX_LETTERS
        family = name.partition("_{")[0] + "#"
        of_a_class = any("classes" in term.axes for term in self.lexicon.terms(family)[:1])
        return (
            of_a_class
            or family in self.candidates.vectors
            or family[:-1] not in self.lexicon.counts
        )

    def _choice(self, slot: str) -> Choice:
        terms = self.subject.by_name
        if slot == LAYOUT:
            return self.knowledge.layouts.choice(self.link, worked=self.candidates.has_numbers)
        if slot == LIE:
            return Choice(["as rows", ""], 2)
        if slot == FORM:
            return self._forms()
        if slot in terms:
            last = self.knowledge.variants.get(slot)
            variants = sorted(
                self.lexicon.variants(terms[slot]), key=lambda variant: variant != last
            )
            return Choice(variants, len(variants))
        if slot[1:] in terms:
            return Choice([self._symbol_for(terms[slot[1:]])])
        if slot.startswith((ROWS, MEMBERS)):
            return Choice([meanings.Members(slot.startswith(ROWS))])
        if slot in self.knowledge.factors and not self.knowledge.definitions.before(slot):
            return Choice([self.knowledge.factors[slot]])
        usual, others = self.candidates.of(slot)
        every = [*usual, *others]
        own = own_meanings(slot, self.link, self.knowledge, every[0], forgiving=self.forgiving)
        if not own:
            return Choice(every, max(1, len(usual)))
        is_declared = own[0].definitions[0].link.declared
        unsure = (
            self.knowledge.is_variable(slot)
            or slot == POINT
            or self._is_beside_the_point(own[0], usual)
        )
        if unsure and not is_declared:
            given = self.solved or self.candidates.has_numbers
            first = every[: max(1, len(usual))]
            options = [*own, *first] if given else [*first, *own]
            return Choice([*options, *every[len(first) :]], len(options))
        before = self.knowledge.definitions.before(slot.removesuffix("()"), wrong=self.forgiving)
        alone = overrules(before, self.link, self.knowledge, worked=self.candidates.has_numbers)
        if alone:
            return Choice([*own, *usual], len(own))
        first, latest = [own[0], usual[0]], own[0].definitions[0]
        if isinstance(usual[0], Usual) and is_outgrown(latest, self.link, self.knowledge):
            first.reverse()
        return Choice([*first, *own[1:], *usual[1:]], len(own) + len(usual))

    def _forms(self) -> Choice:
        node, forms = self.link.node, [""]
        if node.text not in ("=", r"\approx"):
            return Choice(forms)
        if node.has_decimals:
            forms.append("rounded operands")
        for side, other in (node.children, node.children[::-1]):
            lone = key(side) if side.kind == "symbol" else ""
            if any(t.scale_free for t in self.lexicon.terms(lone)) and lone not in keys(other):
                forms[0] = "any length"
            factors = side.children if side.kind == "product" else ()
            # In λw = S⁻¹d, nothing fixes the length of w either.
            last = key(factors[-1]) if factors and is_letter(factors[-1]) else ""
            is_free = last not in keys(other, *factors[:-1]) and not is_zero(other)
            is_free = is_free and any(term.scale_free for term in self.lexicon.terms(last)[:1])
            # Least squares does fix it.
            if is_free and not self.lexicon.terms_near(last, self.link.start):
                forms.append("any length")
            rest = [each for each in factors if not self._is_unknown_number(each, other)]
            if len(rest) < len(factors) and rest not in ([other], list(other.children)):
                forms.append("some factor")
        if any(without_constant(side) is not side for side in node.children):
            # A word for a constant may be another on each side, as a letter may not.
            words = [
                any("operatorname" in n for n in keys(s) - keys(without_constant(s)))
                for s in node.children
            ]
            forms.insert(0 if any(words) else len(forms), "plus a constant")
        elif self._says_it_drops_one() and self.may_drop_a_constant:
            forms.append("less a constant")
        elif self._is_declared("constants dropped") and (
            has(node, "extremum") or not self._class_letters
        ):
            forms.append("plus a constant")
        forms += ["up to a factor"] * self._is_declared("up to a factor")
        turnable = has(node, "derivative") or any(
            bare(s).kind == "tuple" or is_written_out(s) for s in node.children
        )
        turnable = turnable or has(self.link.head.left, "derivative")
        return Choice([*forms, *["row or column"] * turnable], len(forms))

    @property
    def may_drop_a_constant(self) -> bool:
        """Whether every term on the right turns on the class, so that no slip can hide there."""
        classes, right = self._class_letters, bare(self.link.right)
        terms = right.children if right.kind == "add" else (right,)
        return len(classes) == 1 and all(classes & set(free_letters(term)) for term in terms)

    @property
    def _class_letters(self) -> set[Node]:
        node = self.link.node
        return set(self.knowledge.layouts.classes_in(node)) & set(free_letters(node))

    def _is_declared(self, setting: str) -> bool:
        return self.lexicon.prose.is_set(setting, self.link.start)

    def _says_it_drops_one(self) -> bool:
        """A new form of a class's score needs no word on that."""
        link = self.link
        named = self.lexicon.terms(key(link.left.children[0])) if link.left.kind == "call" else ()
        words = f"{self.lexicon.prose.declared(link.start)} {link.head.before} {link.after}"
        is_score = any(term.name == self.subject.score for term in named)
        words += link.typed(link.end, link.end + _REMARK)
        return is_score or bool(SETTINGS["constants dropped"].search(words))

    def _is_unknown_number(self, factor: Node, other_side: Node) -> bool:
        if not is_letter(factor) or key(factor) in keys(other_side) | self.lexicon.vectors:
            return False
        first = self.choice(key(factor)).options[0]
        if isinstance(first, Usual):
            return first.term.variable and not first.term.scale_free and not is_capital(factor.text)
        return isinstance(first, Arbitrary) and not first.shape

    def _is_beside_the_point(self, own: Defined, usual: list[Meaning]) -> bool:
        """An example's numbers do not bind the theory, nor does a later section an earlier one."""
        if all(each.link.section > self.link.section for each in own.definitions):
            return isinstance(usual[0], Usual | Eigenpair)
        is_given = all(each.is_of_an_example for each in own.definitions)
        return is_given and not self.candidates.has_numbers

    def _symbol_for(self, term: Term) -> str | None:
        """The author's symbol for a term, on which the conventions for other terms then build."""
        lexicon = self.lexicon
        if lexicon.stand_ins.get(term) and self.keys & set(lexicon.stand_ins.values()):
            return lexicon.stand_ins[term]
        if term.context:
            near = (
                n
                for n in lexicon.standing_for(term)
                if n in lexicon.declared or lexicon.terms_near(n, self.link.start)
            )
            others = (name for name in near if name != self._forced)
            return min(
                others, key=lambda name: (name not in self.keys, name == r"\pi"), default=None
            )
        if term.variable or term.name == self.subject.point:
            in_step = [name for name in sorted(self.keys) if term in lexicon.terms(name)]
            names = [n for n in (*lexicon.standing_for(term), *in_step) if n != self._forced]
            return max(
                names, key=lambda name: (name in self.keys, lexicon.counts[name]), default=None
            )
        before = self.knowledge.definitions.before
        here = [n for n in lexicon.standing_for(term) if n in self.keys and not before(n)]
        defined = sorted(self.knowledge.roles.get(term, []), key=lambda name: name in self.keys)
        names = [*defined, *here] if not set(defined) & self.keys else defined
        return next((n for n in reversed(names) if n.removesuffix("()") != self._forced), None)
