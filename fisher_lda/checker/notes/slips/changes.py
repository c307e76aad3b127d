"""Every way in which a step might differ from a sound one by a single slip."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.notes.slips import edits, products
from fisher_lda.checker.notes.slips.edits import OPPOSITES, Edit, Rank
from fisher_lda.checker.notes.slips.groupings import Path, Placed, groupings
from fisher_lda.checker.notes.slips.misprints import Misprints, indexed, next_to
from fisher_lda.checker.notes.slips.retyping import Repair, sign_of, written
from fisher_lda.checker.notes.spelling import MEMBERS, POINT, ROWS
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.trees import (
    ONE,
    TWO,
    exponent_of,
    free_letters,
    has,
    is_capital,
    is_letter,
    is_numeric,
    is_zero,
    key,
    keys,
    symbols,
    with_children,
)

_NO_TERMS = ("add", "negate", "filtered", "run")
_OF_TERMS = ("link", "add", "negate", "fraction", "derivative")


@dataclass(frozen=True, eq=False)
class Change:
    """An edit of `link` in one place, or in several, since a slip is often copied."""

    link: Node
    places: tuple[Placed, ...]

    @property
    def old(self) -> Node:
        return self.places[0].old

    @property
    def edit(self) -> Edit:
        return self.places[0].edit

    @property
    def rank(self) -> Rank:
        return max(self.edit.rank, Rank.CAUTIOUS) if self.places[1:] else self.edit.rank

    @property
    def side(self) -> int | None:
        """The one side that it changes, if it leaves the other alone."""
        starts = {each.path[:1] for each in self.places}
        return self.places[0].path[0] if starts in ({(0,)}, {(1,)}) else None

    @cached_property
    def node(self) -> Node:
        node = self.link
        for path, _, edit in self.places:
            node = _put(node, path, edit.new)
        return node

    def includes(self, other: "Change") -> bool:
        """Whether it makes the one edit of the other, and the same edit elsewhere."""
        is_copied = len({each.old for each in self.places}) == 1
        return is_copied and not other.places[1:] and other.places[0] in self.places

    def as_a_repair(self, whole: Node | None = None) -> Repair:
        """`whole` is the step, if what was changed is only a part of it."""
        retypings = [(edit.typed or old, edit.tex) for _, old, edit in self.places]
        shown = whole or replace(self.link, text=self.node.text)
        return Repair(whole or self.node, retypings[0][0], written(shown, *retypings))


def changes_of(link: Node, lexicon: Lexicon, boldest: Rank) -> list[Change]:
    """The likeliest first."""
    editor = _Editor(link, lexicon)
    every = [each for at in (1, 0) for each in editor.within(link.children[at], (at,), "link")]
    if link.text in OPPOSITES:
        turned = Edit(replace(link, text=OPPOSITES[link.text]), "", typed=sign_of(link))
        every.insert(0, Placed((), link, turned))
    groups = [*((each,) for each in every), *groupings(every, editor.misprints.own)]
    found = (Change(link, group) for group in groups)
    return sorted((each for each in found if each.rank <= boldest), key=_unlikeliness)


def _unlikeliness(change: Change) -> tuple[int, ...]:
    """Authors seldom open with a minus, add a subscript, or slip in the first of two like terms."""
    old, new = change.old, change.edit.new
    opens = new.kind == "negate" and change.places[0].path[-1] == 0
    gain = len(new.indices) - len(old.indices) if old.kind == new.kind == "symbol" else 0
    is_renumbered = change.rank == Rank.SIGN and old.kind == "symbol"
    twins = (each for each in symbols(change.link) if each == old) if is_renumbered else ()
    is_the_model = any((each.offset or 0) > (old.offset or 0) for each in twins)
    # Beside a Σ⁻¹, a plain Σ has most likely lost its inverse.
    is_lost = new.kind == "inverse" and is_letter(old) and new in change.link.walk()
    return Rank.USUAL if is_lost else change.rank, not is_lost, opens, -gain, is_the_model


class _Editor:
    def __init__(self, link: Node, lexicon: Lexicon) -> None:
        self.link, self.misprints = link, Misprints(link, lexicon)
        self._free = [set(free_letters(side)) for side in link.children]
        self._has_logarithm = any(node.text == r"\ln" for node in link.walk())
        sums = (each.children for each in link.walk() if each.kind == "series")
        ends = (parts[3] for parts in sums if parts[3:] and is_letter(parts[3]))
        counts = (each for each in ends if lexicon.axes(key(each))[:1] == ("classes",))
        self._classes = next(counts, None)
        self._has_exponential = any(map(exponent_of, link.walk()))

    def within(self, node: Node, path: Path, parent: str) -> Iterator[Placed]:
        yield from (Placed(path, node, edit) for edit in self._edits(node, path, parent))
        for at, child in enumerate(() if node.kind in ("symbol", "callee") else node.children):
            is_a_counter = at == 1 and node.kind in ("series", "extremum")
            is_a_square = at == 1 and node.kind == "power" and child == TWO  # never a cube
            is_the_start = at == 2 and node.kind == "series" and child == ONE
            if not (is_a_counter or is_a_square or is_the_start) and not (
                node.kind == "call" and is_letter(child)
            ):
                role = "limit" if parent == "limit" or (node.kind == "series" and at) else node.kind
                role = "exponent" if at and _is_exponential(node) else role
                yield from self.within(child, (*path, at), role)

    def _edits(self, node: Node, path: Path, parent: str) -> Iterator[Edit]:
        if node.kind in ("symbol", "callee"):
            found = self.misprints.of_a_symbol(node)
            yield from (each for each in found if parent != "limit" or each.rank < Rank.BOLD)
        elif node.tokens:
            yield from edits.of_a_part(node)
            yield from products.of_a_part(node)
        if node.kind == "product" and node.children[-1].tokens:
            yield from products.of_a_lost_matrix(node, self.misprints.matrices)
        if node.kind in ("series", "extremum"):
            yield from self.misprints.of_a_sum(node)
        if node.kind == "number" and node.text.isdecimal() and parent == "link" and path[1:]:
            yield from (Edit(new, new.text, Rank.SIGN) for new in next_to(node))  # the 1 of y = 1
        if not node.tokens or parent == "limit":
            return
        yield from edits.of_a_gap(node, parent)
        if parent in ("product", "fraction"):
            yield from edits.of_a_count(node, parent, self._classes)
        if self._has_logarithm and node.kind == "absolute" and parent != "function":
            yield edits.logarithm(node)
        if self._has_exponential and node.kind == "symbol" and is_capital(node.text):
            yield from [edits.determinant(node)] * (parent == "power")
        if parent == "exponent" and not is_numeric(node) and node.kind != "negate":
            yield edits.negated(node)
        if node.kind in ("product", "symbol", "group") and parent in _OF_TERMS:
            yield from self._with_its_vector(node)
        if node.kind not in _NO_TERMS and parent == "add":
            yield from self.misprints.of_a_term(node)
        if len(path) == 1:
            if self.link.text == "=" and not any(map(is_zero, self.link.children)):
                rank = Rank.CAUTIOUS if node.kind == "series" else Rank.BOLD
                yield from edits.of_a_term(node, self._factors(node) if path[0] else [], rank)
                yield from self._summed(node, path)
                yield from [edits.negated(node)._replace(rank=Rank.BOLD)] * (path == (1,))
        elif parent in ("add", "negate", "series") and node.kind not in _NO_TERMS:
            if parent == "series" or not (node.kind == "symbol" or is_numeric(node)):
                yield from edits.of_a_term(node, self._factors(node), Rank.CAUTIOUS)
            is_a_prior = node.kind == "symbol" and self.misprints.lexicon.is_weight(key(node))
            if is_a_prior or (
                self._has_logarithm and node.kind in ("symbol", "fraction", "divide", "group")
            ):
                yield edits.logarithm(node)
            yield from self._summed(node, path)

    def _with_its_vector(self, term: Node) -> Iterator[Edit]:
        if vector := self.misprints.solution:
            rank = Rank.CAUTIOUS if vector in self.misprints.own else Rank.BOLD
            yield from edits.of_a_lost_vector(term, vector, rank)

    def _factors(self, term: Node) -> list[Node]:
        """The counts and multipliers that may belong in front of it."""
        indices = list(dict.fromkeys(i for each in symbols(term) for i in each.indices))
        head = self.link.children[0]
        indices[:0] = head.indices if head.kind == "symbol" and head.indices else ()
        members = [i for i in dict.fromkeys(indices[:2]) if i in self.misprints.indices]
        letters = [each for each in self.misprints.others if each.text in ("n", "N", r"\lambda")]
        count = next((e for e in letters if e.indices and e.text in "nN"), symbol("N"))
        return [
            *(each for each in letters if not each.indices),
            *(indexed(count, i) for i in members),
        ]

    def _summed(self, node: Node, path: Path) -> Iterator[Edit]:
        """A letter, or the point, that only one side has may have lost its sum."""
        other = self.link.children[1 - path[0]]
        inside = f"({node.tex})" if node.kind == "add" else node.tex
        alone = [
            e for e in free_letters(node) if e in self._free[path[0]] - self._free[1 - path[0]]
        ]
        for letter in alone:
            total = Node("series", r"\sum", (node, letter))
            yield Edit(total, rf"\sum_{letter.text} {inside}", Rank.CAUTIOUS)
        has_point = POINT in keys(node) - keys(other) and not has(node, "series")
        counters = [(each, MEMBERS) for each in alone] + [(symbol(POINT), ROWS)] * has_point
        is_whole = len(path) == 1 or (len(path) == 2 and self.link.children[path[0]].kind == "add")
        for (counter, members), k in product(counters * is_whole, self.misprints.indices[:2]):
            total = Node("series", r"\sum", (node, counter, symbol(members, (k,))))
            tex = rf"\sum_{{{counter.text} \in C_{k.text}}} {inside}"
            yield from [Edit(total, tex, Rank.CAUTIOUS)] * (k != counter)


def _is_exponential(node: Node) -> bool:
    """The arguments of Φ(−z) and σ(−a) lose their minus as an exponent does."""
    is_a_sigmoid = node.kind == "call" and node.children[0].text in (r"\Phi", r"\sigma")
    return node.kind == "power" or is_a_sigmoid


def _put(node: Node, path: Path, new: Node) -> Node:
    """All that is off the path stays the same object, whose value is remembered."""
    if not path:
        return new
    children = list(node.children)
    children[path[0]] = _put(children[path[0]], path[1:], new)
    return with_children(node, *children)
