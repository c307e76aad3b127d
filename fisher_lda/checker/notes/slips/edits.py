"""The small edits that might mend a part of a formula, other than a symbol."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.slips.retyping import sign_of
from fisher_lda.checker.notes.trees import (
    ONE,
    TWO,
    bare,
    has,
    is_capital,
    is_numeric,
    key,
    with_children,
)

OPPOSITES = {
    **{"<": ">", r"\le": r"\ge", r"\sum": r"\prod", r"\ln": r"\exp"},
    **{r"\max": r"\min", r"\arg\max": r"\arg\min", r"\perp": r"\parallel"},
}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
_VARIANCES = {"2": "4", "4": "2"}  # the powers of σ in a variance and in its square


class Rank(IntEnum):
    """How far an edit departs from what was typed."""

    SIGN = 0  # or a class's number
    USUAL = 1
    CAUTIOUS = 2
    BOLD = 3  # It could as well turn one sound definition into another.


class Edit(NamedTuple):
    """`tex` replaces the part `typed`, if that is not the whole of what `new` replaces.

    One that `turns` moves, adds or removes a transpose. One that `reshapes` may change a shape in
    some other way, and one that `restores` puts back a lost vector or a lost pair of brackets.
    """

    new: Node
    tex: str
    rank: Rank = Rank.USUAL
    turns: bool = False
    reshapes: bool = False
    typed: Node | None = None
    restores: bool = False


def of_a_part(node: Node) -> Iterator[Edit]:
    """Something was typed that should not have been, or should have been something else."""
    first = node.children[0] if node.children else node
    match node.kind:
        case "transpose":
            yield Edit(first, first.tex, turns=True)
            yield inverted(first)
        case "inverse":
            yield Edit(first, first.tex, reshapes=True)
            yield transposed(first)
            yield raised(first, "-2", "-2")
            yield raised(first, "-0.5", "-1/2")._replace(rank=Rank.BOLD)
        case "power" if is_numeric(node.children[1]):
            yield Edit(first, first.tex, reshapes=True)
            if has(node.children[1], "negate"):
                yield inverted(first)
            elif first.kind == "symbol":
                opposite = with_children(node, first, Node("negate", "", node.children[1:]))
                yield Edit(opposite, f"{first.tex}^{{-{node.children[1].tex}}}", Rank.BOLD)
            if first.text == r"\sigma" and (other := _VARIANCES.get(node.children[1].text)):
                yield raised(first, other, other)
            if node.children[1].text == "2" and first.kind == "group":
                yield transposed(first)
                outer = Node("product", " ", (first, transposed(first).new))
                tex = rf"{first.tex}{first.tex}^T"
                yield Edit(outer, tex, Rank.CAUTIOUS, reshapes=True, restores=True)
        case "negate":
            yield Edit(first, f"+{first.tex}", Rank.SIGN)
        case "number" if node.text.isdecimal():
            others = (str(int(node.text) + by) for by in (-1, 1))
            yield from (Edit(replace(node, text=each), each) for each in others if int(each) > 0)
        case "fraction" | "divide":
            yield _upturned(node)
        case "function" if node.text == r"\ln":
            yield Edit(first, first.tex, Rank.CAUTIOUS)
            if (ratio := bare(first)).kind in ("fraction", "divide"):  # That only changes its sign.
                new, tex, *_ = _upturned(ratio)
                yield Edit(with_children(node, new), tex, Rank.SIGN, typed=ratio)
    if sign := OPPOSITES.get(node.text):
        rank = Rank.BOLD if node.kind == "series" else Rank.CAUTIOUS
        yield Edit(replace(node, text=sign), sign, rank, typed=sign_of(node))


def of_a_gap(node: Node, parent: str) -> Iterator[Edit]:
    """A sign, a transpose, an inverse or a power was left out."""
    is_a_volume = parent == "function" and node.kind == "absolute"
    if (
        parent in ("add", "function")
        and node.kind not in ("negate", "run", "add")
        and not is_a_volume
    ):
        yield negated(node)
    if parent == "fraction" and node.kind in ("product", "add"):
        yield raised(Node("group", "", (node,)), "2", "2")._replace(tex=f"({node.tex})^2")
    fixed = ("transpose", "derivative", *["call", "series", "extremum"] * (node.kind == "symbol"))
    if node.kind not in ("symbol", "group", "norm", "absolute", "call") or parent in fixed:
        return
    if parent == "exponent":
        return
    if parent in ("product", "add", "negate") and node.kind in ("symbol", "group"):
        yield transposed(node)
    is_a_count = node.kind == "symbol" and node.text in ("n", "N")
    if parent not in ("inverse", "power") and node.kind not in ("norm", "call") and not is_a_count:
        yield inverted(node)
    if parent != "power" and node.kind == "absolute":
        yield raised(node, "0.5", "1/2")
    if parent not in ("power", "inverse"):
        yield raised(node, "2", "2")


def of_a_count(node: Node, parent: str, classes: Node | None) -> Iterator[Edit]:
    """One of n, n − 1 and n − K was typed for another. K counts the `classes` that are pooled."""
    count, *less = bare(node).children if bare(node).kind == "add" else (node,)
    if count.kind != "symbol" or count.text not in ("n", "N") or not count.tokens:
        return
    pooled = [] if count.indices or not classes else [classes]
    lost = [Node("negate", "", (each,)) for each in (ONE, *pooled)]
    if less[1:] or not {*less} <= {*lost}:
        return
    if less:
        yield Edit(count, count.tex, Rank.BOLD)
    is_a_weight = count.indices and parent == "product"
    rank = Rank.USUAL if less == lost[:1] else Rank.CAUTIOUS if is_a_weight else Rank.BOLD
    for each in (each for each in lost if [each] != less):
        tex = f"{count.tex}-{each.children[0].tex or 1}"
        fewer = Node("group", "", (Node("add", "", (count, each)),))
        yield Edit(fewer, tex if parent == "fraction" else f"({tex})", rank)


def of_a_term(node: Node, factors: Sequence[Node], rank: Rank) -> Iterator[Edit]:
    """One of `factors` was left out, above the line or below it."""
    for factor in (TWO, *factors):
        name = factor.tex or factor.text
        share = Node("fraction", "", (ONE, factor))
        ways = (factor, name, share), (share, rf"\frac{{1}}{{{name}}}", factor)
        for by, tex, undone in ways[:1] if factor.text == r"\lambda" else ways:
            yield Edit(Node("product", " ", (by, node)), _times(tex, node, undone), rank)


def _times(factor: str, term: Node, reciprocal: Node) -> str:
    """As a person would write the product: a number first, and nothing that cancels."""
    if term.kind in ("add", "negate"):
        return f"{factor} ({term.tex})"
    first, *others = term.children if term.kind == "product" else (term,)
    rest = " ".join(each.tex for each in others if all(each.tokens for each in others))
    if rest and first == reciprocal:
        return rest
    if rest and first.kind == "number":
        return " ".join([first.tex, *[r"\cdot"] * (factor == "2"), factor, rest])
    return f"{factor} {_unsigned(term)}"


def of_a_lost_vector(node: Node, vector: Node, rank: Rank) -> Iterator[Edit]:
    """The w of Sw, of wᵀSw or of wᵀx was left out."""
    factors = node.children if node.kind == "product" else (node,)
    first, last, tex = factors[0], factors[-1], _unsigned(node)
    row = transposed(vector)
    if last.kind in ("group", "transpose") or (last.kind == "symbol" and is_capital(last.text)):
        new = Node("product", " " * len(factors), (*factors, vector))
        yield Edit(new, f"{tex} {vector.tex}", rank, reshapes=True, restores=True)
    if first.kind in ("symbol", "group") and first != vector:
        new = Node("product", " " * len(factors), (row.new, *factors))
        yield Edit(new, f"{row.tex} {tex}", rank, reshapes=True, restores=True)


def negated(node: Node) -> Edit:
    if node.kind == "negate":
        return Edit(node.children[0], node.children[0].tex, Rank.SIGN)
    inside = f"({node.tex})" if node.kind == "add" else _unsigned(node)
    return Edit(Node("negate", "", (node,)), f"-{inside}", Rank.SIGN)


def logarithm(node: Node) -> Edit:
    return Edit(Node("function", r"\ln", (node,)), rf"\ln {node.tex}", Rank.CAUTIOUS)


def determinant(node: Node) -> Edit:
    return Edit(Node("absolute", "", (node,)), f"|{node.tex}|", Rank.CAUTIOUS, reshapes=True)


def _unsigned(node: Node) -> str:
    return node.tex.removeprefix("+").lstrip()


def transposed(node: Node) -> Edit:
    return Edit(Node("transpose", "", (node,)), rf"{node.tex}^T", Rank.CAUTIOUS, turns=True)


def _upturned(ratio: Node) -> Edit:
    top, bottom = ratio.children
    tex = rf"\frac{{{bottom.tex}}}{{{top.tex}}}"
    are_odds = top.kind == bottom.kind == "symbol" and key(top) == key(bottom)
    return Edit(with_children(ratio, bottom, top), tex, Rank.CAUTIOUS if are_odds else Rank.BOLD)


def inverted(node: Node) -> Edit:
    return Edit(Node("inverse", "", (node,)), f"{node.tex}^{{-1}}", Rank.CAUTIOUS)


def raised(node: Node, exponent: str, tex: str) -> Edit:
    power = Node("power", "", (node, Node("number", exponent)))
    return Edit(power, f"{node.tex}^{tex if len(tex) == 1 else f'{{{tex}}}'}", Rank.CAUTIOUS)
