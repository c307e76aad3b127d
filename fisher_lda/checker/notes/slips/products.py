"""The small edits that might mend a product: its factors, their order, or its brackets."""

from collections.abc import Iterator
from itertools import takewhile

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.slips.edits import Edit, Rank, inverted, transposed
from fisher_lda.checker.notes.slips.retyping import retyped
from fisher_lda.checker.notes.trees import (
    ONE,
    TWO,
    bare,
    is_capital,
    is_numeric,
    is_simple,
    keys,
    with_children,
)


def of_a_part(node: Node) -> Iterator[Edit]:
    if node.kind == "add":
        yield from _of_a_lost_bracket(node)
        yield from _of_inverted_terms(node)
    elif node.kind == "product" and node.children[1:]:  # a₁a₂…aₙ has one child, a run.
        yield from _of_its_factors(node)
        yield from _of_a_cross_term(node)
        yield from _of_a_sandwich(node)


def of_a_lost_matrix(node: Node, matrices: list[Edit]) -> Iterator[Edit]:
    """The S of λSw, or the Σ⁻¹ of xᵀΣ⁻¹μ, was left out."""
    *front, last = node.children
    is_a_vector = last.kind == "group" or (last.kind == "symbol" and not is_capital(last.text))
    if front and is_a_vector and (front[-1].kind == "transpose" or front[-1].text == r"\lambda"):
        for new, tex, *_ in matrices:
            whole = Node("product", " " * len(node.children), (*front, new, last))
            yield Edit(whole, f"{tex} {last.tex}", Rank.BOLD, typed=last)


def _of_its_factors(node: Node) -> Iterator[Edit]:
    def edit(factors: list[Node], rank: Rank, turns: bool = False, reshapes: bool = False) -> Edit:
        joined = Node("product", " " * (len(factors) - 1), tuple(factors))
        tex = " ".join(each.tex for each in factors)
        return Edit(joined if factors[1:] else factors[0], tex, rank, turns, reshapes)

    factors = list(node.children)
    for at, factor in enumerate(factors):
        without = factors[:at] + factors[at + 1 :]
        if factor.kind in ("number", "fraction"):
            yield edit(without, Rank.CAUTIOUS)
        elif factor.kind == "symbol" and factor.text in ("n", "N"):
            yield edit(without, Rank.BOLD)
        elif _is_of_a_pair(factor):  # A midpoint has lost its half.
            half = Node("fraction", "", (ONE, TWO))
            yield edit([half, *factors], Rank.CAUTIOUS)._replace(
                tex=rf"\frac{{1}}{{2}}{node.tex.removeprefix('+').lstrip()}"
            )
        elif factor.kind == "transpose":
            for to in (to for to, each in enumerate(factors) if each == factor.children[0]):
                moved = list(factors)
                moved[at], moved[to] = moved[to], factor
                yield edit(moved, Rank.USUAL, turns=True)
        if at and factor.kind == "power" and factors[at - 1].kind == "number":  # 2π^d for (2π)^d
            number, (base, exponent) = factors[at - 1], factor.children
            inside = Node("group", "", (Node("product", " ", (number, base)),))
            regrouped = [
                *factors[: at - 1],
                with_children(factor, inside, exponent),
                *factors[at + 1 :],
            ]
            tex = retyped(node, (number, f"({number.tex}"), (base, f"{base.tex})"))
            yield edit(regrouped, Rank.CAUTIOUS)._replace(tex=tex, restores=True)
        if factor.kind == "inverse" and at == len(factors) - 1 > 1:
            yield edit([factor, *without], Rank.BOLD, reshapes=True)
        if at:
            turns = "transpose" in (factor.kind, factors[at - 1].kind)
            swapped = [*without[: at - 1], factor, *without[at - 1 :]]
            yield edit(swapped, Rank.BOLD, turns=turns, reshapes=True)


def _is_of_a_pair(factor: Node) -> bool:
    """Whether it is a sum such as μ₁ + μ₂."""
    terms = bare(factor).children if bare(factor).kind == "add" else ()
    return [each.kind for each in terms] == ["symbol"] * 2 and len(keys(*terms)) == 1


def _of_a_cross_term(node: Node) -> Iterator[Edit]:
    """abᵀ + baᵀ was gathered into 2abᵀ, as only numbers may be."""
    *front, column, row = node.children
    if not any(TWO in each.walk() for each in front) or row.kind != "transpose":
        return
    other = row.children[0]
    if column.kind == other.kind == "symbol" and column != other:
        pairs = (column, row), (other, transposed(column).new)
        both = Node("group", "", (Node("add", "", tuple(Node("product", " ", p) for p in pairs)),))
        factors = (*front, Node("fraction", "", (ONE, TWO)), both)
        typed = [*(each.tex for each in front), r"\frac{1}{2}"]
        typed = typed[1:-1] if front[0] == TWO else typed
        typed.append(f"({column.tex}{row.tex} + {other.tex}{column.tex}^T)")
        yield Edit(Node("product", " " * len(factors[1:]), factors), " ".join(typed))


def _of_a_sandwich(node: Node) -> Iterator[Edit]:
    """A⁻¹MA⁻¹ was gathered into A⁻²M or MA⁻², as only numbers may be."""
    numbers = list(takewhile(is_numeric, node.children))
    rest = node.children[len(numbers) :]
    for at in (0, -1) if rest[1:] else ():
        base, exponent = rest[at].children if rest[at].kind == "power" else (node, node)
        if exponent == TWO and bare(base).kind == "inverse":
            base = bare(base).children[0]
        elif exponent != Node("negate", "", (TWO,)):
            continue
        once, filling = inverted(base), rest[1:] if at == 0 else rest[:-1]
        factors = (*numbers, once.new, *filling, once.new)
        inside = " ".join(each.tex for each in filling)
        inside = f"({inside})" if filling[-1].kind == "series" else inside
        tex = " ".join([*(each.tex for each in numbers), once.tex, inside, once.tex])
        yield Edit(Node("product", " " * len(factors[1:]), factors), tex, Rank.SIGN)


def _of_a_lost_bracket(node: Node) -> Iterator[Edit]:
    """Aμ₁ − μ₂ was typed for A(μ₁ − μ₂)."""
    first, second = node.children[0], node.children[-1]
    if first.kind != "product" or len(node.children) != 2:
        return
    *front, last = first.children
    if last.kind == "symbol" and keys(last) == keys(second) and is_simple(second):
        inside = Node("group", "", (with_children(node, last, second),))
        tex = retyped(node, (last, f"({last.tex}")) + ")"
        yield Edit(with_children(first, *front, inside), tex, restores=True)


def _of_inverted_terms(node: Node) -> Iterator[Edit]:
    """A⁻¹ + B⁻¹ was typed for (A + B)⁻¹."""
    if all(each.kind == "inverse" for each in node.children):
        terms = [each.children[0] for each in node.children]
        whole = Node("group", "", (with_children(node, *terms),))
        yield Edit(Node("inverse", "", (whole,)), f"({' + '.join(t.tex for t in terms)})^{{-1}}")
