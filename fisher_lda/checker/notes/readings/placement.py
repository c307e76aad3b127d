"""Which of the terms that a symbol may stand for suit its place in one step."""

from functools import cached_property
from itertools import pairwise

from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.meanings import Usual
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.spelling.names import plain
from fisher_lda.checker.notes.subject import Term
from fisher_lda.checker.notes.symbols.shapes import vectors_in
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import (
    has,
    is_capital,
    is_letter,
    key,
    keys,
    symbols,
)


class Placement:
    def __init__(self, link: Link, knowledge: Knowledge) -> None:
        self.link, self.knowledge, self.lexicon = link, knowledge, knowledge.lexicon
        self.keys = keys(link.node)

    def terms(self, slot: str) -> list[Term]:
        """The likeliest first."""
        terms = [*self.lexicon.terms_near(slot, self.link.start), *self.lexicon.terms(slot)]
        if slot not in self.lexicon.declared:
            terms = [term for term in terms if term not in self._taken(slot)]
        if terms and all(t.projected for t in terms) and slot in self.beside_the_solution:
            # The s_b of s_b w = λS_w w is the matrix, typed in lower case.
            capital = plain(slot)[0].upper() + plain(slot)[1:]
            return [*(t for t in self.lexicon.terms(capital) if not t.projected), *terms]
        if len(terms) < 2:
            return terms
        if Node("transpose", "", (symbol(slot),)) in self.link.node.walk():
            terms.sort(key=lambda term: not term.variable)  # No one transposes a scatter.
        is_twin = slot != plain(slot) and plain(slot) in self.lexicon.counts
        if self._is_no_number(slot):
            weights = self.lexicon.subject.weights
            return [t for t in terms if not (t.projected or t.name in weights)] or terms
        # One that only a definition brings in stays what it was there.
        is_kept = slot not in self.keys and self.knowledge.settled.get(slot) == Usual(terms[0])
        is_whole = not terms[0].projected and (
            is_kept or self.lexicon.shapes.get(slot) or slot in self._matrices
        )
        if is_twin or is_whole or slot in self.beside_the_solution | self._beside_an_inverse:
            return [term for term in terms if not term.projected] or terms
        if len(self.lexicon.shapes.get(slot, ())) == 2:
            return sorted(terms, key=lambda term: "samples" in term.axes)
        if slot.count("#") == 2 and has(self.link.node, "matrix", "tuple"):
            return sorted(terms, key=lambda term: "features" not in term.axes)
        if (place := self._place_of_the_class(slot)) is not None:
            return sorted(terms, key=lambda term: term.axes[place] != "classes")
        if slot.endswith("#^") and slot.replace("#", "") in self.lexicon.counts:
            return sorted(terms, key=lambda term: "features" not in term.axes)  # of x⁽ⁱ⁾
        return self.by_what_defines(slot, terms)

    def _is_no_number(self, slot: str) -> bool:
        """It has been projected, and this step does not write it as a plain letter."""
        is_plain = slot in self.keys and slot not in vectors_in(self.link.node)
        return slot in self.knowledge.unprojected and not is_plain

    def _taken(self, slot: str) -> set[Term]:
        """Two letters of one step are never the same solution: the commoner one is."""
        counts, others = self.lexicon.counts, self.keys if slot in self.keys else ()
        commoner = (name for name in others if (counts[name], name) > (counts[slot], slot))
        return {term for name in commoner for term in self.lexicon.terms(name) if term.scale_free}

    def _place_of_the_class(self, slot: str) -> int | None:
        """Which of the two indices of x_{ij} is the class, as the j of n_j or μ_j shows."""
        classes = set(self.knowledge.layouts.classes_in(self.link.node, alone=True))
        members = (each for each in symbols(self.link.node) if key(each) == slot)
        places = (
            at for m in members if m.indices[1:] for at, i in enumerate(m.indices) if i in classes
        )
        return next(places, None)

    def by_what_defines(self, slot: str, terms: list[Term]) -> list[Term]:
        """What is made with the solution is projected, and what meets the point is not."""
        left, right = self.link.node.children
        projected = keys(left) == {slot} and any(map(self._is_projection, symbols(right)))
        if not projected and POINT not in self.keys:
            return terms
        return sorted(terms, key=lambda term: term.projected != projected)

    def _is_projection(self, node: Node) -> bool:
        terms = self.lexicon.terms(key(node))
        return self._is_solution(node) or (bool(terms) and all(term.projected for term in terms))

    def _is_solution(self, node: Node) -> bool:
        node = node.children[0] if node.kind == "transpose" else node
        terms = self.lexicon.terms(key(node))[:1] if node.kind == "symbol" else ()
        return any(term.scale_free for term in terms)

    def _is_a_usual_matrix(self, node: Node) -> bool:
        terms = self.lexicon.terms(key(node))[:1] if is_letter(node) else ()
        return any(term.strict and not term.projected for term in terms) and is_capital(node.text)

    @cached_property
    def beside_the_solution(self) -> set[str]:
        products = [node.children for node in self.link.node.walk() if node.kind == "product"]
        neighbours = (pair for factors in products for pair in pairwise(factors))
        factors = (f for each in products if any(map(self._is_solution, each)) for f in each)
        matrices = (f.children[0] if f.kind == "inverse" else f for f in factors)
        return {key(each) for each in matrices if self._is_a_usual_matrix(each)} | {
            key(each)
            for first, second in neighbours
            for each, other, is_row in ((first, second, False), (second, first, True))
            if each.kind == "symbol" and (other.kind == "transpose") == is_row
            if self._is_solution(other)
        }

    @cached_property
    def _beside_an_inverse(self) -> set[str]:
        """No one multiplies Σ⁻¹ by a projected mean."""
        products = (node.children for node in self.link.node.walk() if node.kind == "product")
        inverses = (
            factors
            for factors in products
            if any(each.kind == "inverse" and is_capital(each.children[0].text) for each in factors)
        )
        return keys(*(f for factors in inverses for f in factors if not has(f, "inverse")))

    @cached_property
    def _matrices(self) -> set[str]:
        """Of a number no one takes the trace, and few write the inverse."""
        nodes = self.link.node.walk()
        whole = (
            each for each in nodes if each.kind == "inverse" or each.text == r"\operatorname{tr}"
        )
        return set(filter(is_capital, keys(*whole)))
