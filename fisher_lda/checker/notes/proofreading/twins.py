"""A term that was copied for the other class, and left as it was."""

import re

from fisher_lda.checker.evaluation import relations
from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.retyping import renumbering
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import bare, collapsed, has, is_simple, rewritten, symbols


def doubled(link: Link, knowledge: Knowledge, so_far: Finding) -> Finding | None:
    """No one means m₁ − m₁ or s₁ + s₁. On the way to a result, other terms may well cancel."""
    is_a_definition = so_far.verdict == "defined" or (
        link.left.kind == "call" and not link.earlier and so_far.verdict != "true"
    )
    for side, other in link.new_sides:
        if so_far.verdict == "unconfirmed" and _comes_to_nothing(side) and not is_simple(other):
            return Finding("false", "doubled", place=side)
        sums = (node for node in side.walk() if node.kind == "add")
        twice = (node for node in sums if len(set(node.children)) < len(node.children))
        for node in (*collapsed(side), *twice):
            parts = (each.children[0] if each.kind == "inverse" else each for each in node.children)
            typed = [each.tex.lstrip("+- ") for each in parts]  # m and **m** may differ.
            if len(set(typed)) == len(typed):
                continue
            numbers = knowledge.layouts.numbers_in(node)
            if len(numbers) == 1 and len(typed) == 2 and node.kind == "add":
                return _for_the_other_class(link, node, numbers.pop(), knowledge)
            is_a_test = link.relation in relations.ORDERS and node is side
            if (is_a_definition or is_a_test) and any(
                each.indices or "_" in each.text for each in symbols(node)
            ):
                return Finding("false", "doubled", place=node)
    return None


def _comes_to_nothing(side: Node) -> bool:
    """Whether it is a − a, but for brackets."""
    if side.kind != "add" or len(side.children) != 2 or side.children[1].kind != "negate":
        return False
    first, second = side.children[0], side.children[1].children[0]
    # Two probabilities may differ in what their trees leave out.
    typed = {re.sub(r"[-()\s{}\[\]]", "", each.tex) for each in (first, second)}
    is_alike = len(typed) == 1 and _unbracketed(first) == _unbracketed(second)
    return is_alike and not has(side, "unreadable")


def _unbracketed(tree: Node) -> Node:
    return rewritten(tree, lambda node: _unbracketed(bare(node)) if node.kind == "group" else None)


def _for_the_other_class(link: Link, total: Node, number: int, knowledge: Knowledge) -> Finding:
    """Its second term is mended, wherever the sum was copied to."""
    old, new = (Node("number", str(k)) for k in (number, knowledge.layouts.other_class(number)))
    terms = [each.children[1] for each in link.node.walk() if each == total]
    return Finding("false", "doubled", {}, None, renumbering(link.node, old, new, *terms), terms[0])
