"""The small edits that might mend a symbol, its subscripts, or what a sum runs over."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from fisher_lda.checker.latex.tokens import Token, spell
from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.notes.slips.edits import Edit, Rank, inverted
from fisher_lda.checker.notes.slips.retyping import retyped
from fisher_lda.checker.notes.spelling import MEMBERS, ROWS, plain
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.trees import (
    ONE,
    free_letters,
    is_capital,
    is_letter,
    key,
    renumbered,
    symbols,
    with_children,
)

_COUNTS = set("nNmMKC")
_MOST_INDICES = 4  # that are tried where one was left out


def are_twins(first: Node, second: Node) -> bool:
    """Whether one is easily typed for the other, as W is for w, S_B for S_W or n for K."""
    letters = [plain(each.text).partition("_")[0] for each in (first, second)]
    return letters[0].lower() == letters[1].lower() or set(letters) <= _COUNTS


class Misprints:
    def __init__(self, link: Node, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.own = list(dict.fromkeys(symbols(link)))
        self.others = [
            each
            for each in dict.fromkeys([*self.own, *lexicon.examples])
            if each.kind == "symbol" and each.tokens and not each.text.startswith(("@", "P("))
        ]
        self._used = [i for each in self.own for i in each.indices if not i.text.startswith("#")]
        counters = (node.children[1] for node in link.walk() if node.kind == "series")
        every = dict.fromkeys([*self._used, *(each for each in counters if each.is_index_letter)])
        self.indices = [i for i in every if is_letter(i) or i.kind == "number"]

    def of_a_symbol(self, node: Node) -> Iterator[Edit]:
        for at in range(len(node.indices)):
            yield from self._renumbered(node, at)
        if not node.tokens:
            return
        is_a_set = node.text in (ROWS, MEMBERS)
        if not node.indices and (
            is_a_set or node.text in _COUNTS or self._is_known(f"{key(node)}#")
        ):
            for index in self.indices[:_MOST_INDICES]:
                member = indexed(node, index)
                yield Edit(member, member.tex, Rank.CAUTIOUS, reshapes=not is_a_set)
        if len(node.indices) == 1 and (is_a_set or self._is_known(key(node)[:-1])):
            whole = indexed(node)
            yield Edit(whole, whole.tex, Rank.CAUTIOUS, reshapes=not is_a_set)
        if node.text.endswith("_t") and not (node.indices or is_capital(node.text)):  # w_T for w^T
            letter = replace(node, text=node.text[:-2], tokens=node.tokens[:1])
            yield Edit(Node("transpose", "", (letter,)), rf"{letter.tex}^T", reshapes=True)
        if node.kind == "symbol" and not is_a_set:
            yield from self._replaced(node)

    def of_a_sum(self, node: Node) -> Iterator[Edit]:
        """It has the wrong counter, or runs over all samples where it should keep to a class."""
        body, counter, *limits = node.children
        for letter in free_letters(body) if counter.is_index_letter else ():
            if letter != counter:
                yield Edit(with_children(node, body, letter, *limits), letter.text, typed=counter)
        first, last = limits if len(limits) == 2 else (None, counter)
        if first == ONE and last.kind == "symbol" and last.text in _COUNTS:
            for index in self._classes(counter):
                members = with_children(node, body, counter, symbol(MEMBERS, (index,)))
                yield Edit(members, indexed(last, index).tex, typed=last)

    @cached_property
    def solution(self) -> Node | None:
        """The vector that the notes solve for, as the step itself writes it if it does."""
        letters = (each for each in self.others if is_letter(each) and not is_capital(each.text))
        terms = self.lexicon.terms
        return next((v for v in letters if any(t.scale_free for t in terms(key(v))[:1])), None)

    @cached_property
    def matrices(self) -> list[Edit]:
        """Those that stand between two vectors in the step, or are usual and do so in the notes."""
        between = self.lexicon.square_matrices
        letters = (each for each in self.others if is_letter(each) and key(each) in between)
        known = (each for each in letters if each in self.own or self.lexicon.terms(key(each)))
        return [edit for each in known for edit in (Edit(each, each.tex), inverted(each))]

    def of_a_term(self, node: Node) -> Iterator[Edit]:
        """It was copied from the other class's term, and keeps that class's number throughout."""
        used = [i for each in symbols(node) for i in each.indices if i.kind == "number"]
        if len(used) < 2 or len(set(used)) > 1 or not used[0].text.isdecimal():
            return
        for new in next_to(used[0]):
            tex = retyped(node, *((each, new.text) for each in used))
            yield Edit(renumbered(node, used[0], new), tex.removeprefix("+").lstrip())

    def _classes(self, counter: Node) -> list[Node]:
        return [index for index in self.indices if index != counter][:_MOST_INDICES]

    def _is_known(self, name: str) -> bool:
        lexicon = self.lexicon
        is_spelled = any(t.strict and lexicon.is_spelled(name, t) for t in lexicon.terms(name))
        return is_spelled or name in lexicon.counts

    def _replaced(self, node: Node) -> Iterator[Edit]:
        for other in self.others:
            if key(other) == key(node) or len(other.indices) != len(node.indices):
                continue
            twins = are_twins(node, other) and ("_" in other.text or "_" not in node.text)
            twins &= not (is_capital(node.text) and other.text.endswith("_0"))  # W is no bias.
            alike = other in self.own and is_capital(other.text) == is_capital(node.text)
            if (twins or alike) and len(node.indices) < 2:
                new = indexed(other, *node.indices) if node.indices else other
                yield Edit(new, new.tex, Rank.USUAL if twins else Rank.BOLD, reshapes=True)

    def _renumbered(self, node: Node, at: int) -> Iterator[Edit]:
        old = node.indices[at]
        is_named = old.tex.isalpha()  # A class that goes by a letter has only been given a number.
        numbers = next_to(old) if old.text.isdecimal() and not is_named else []
        lower, upper = node.children
        count = len(lower.children)
        for new in dict.fromkeys([*numbers, *self.indices]) if old.tokens else ():
            # The y of φ_y = p(y = 1) is a label, and stands for no one class.
            is_a_label = "y" in (old.text.lower(), new.text.lower()) and old.kind != new.kind
            if new != old and not is_a_label:
                indices = (*node.indices[:at], new, *node.indices[at + 1 :])
                parts = (
                    replace(lower, children=indices[:count]),
                    replace(upper, children=indices[count:]),
                )
                alike = new.kind == old.kind and (
                    new.kind == "number" or self._used.count(old) == 1
                )
                rank = Rank.SIGN if alike else Rank.USUAL
                yield Edit(with_children(node, *parts), new.text, rank, typed=old)


def next_to(number: Node) -> list[Node]:
    near = (int(number.text) + by for by in (-1, 1))
    return [Node("number", str(each)) for each in near if each >= 0]


def indexed(node: Node, *indices: Node) -> Node:
    """The symbol with these subscripts in place of its own, and typed accordingly."""
    texts = [token.text for token in node.tokens]
    has_label = "_" in node.text
    end = len(texts) if has_label and not node.indices else _first_script(texts)
    marks = "".join(each.text for each in indices)
    tex = (spell(node.tokens[:end]) or node.text) + (
        f"_{marks}" if len(marks) == 1 else marks and f"_{{{marks}}}"
    )
    return replace(
        symbol(node.text, indices), kind=node.kind, tokens=(Token("name", tex, 0, 0, False),)
    )


def _first_script(texts: list[str]) -> int:
    return next((at for at, text in enumerate(texts) if text in ("_", "^")), len(texts))
