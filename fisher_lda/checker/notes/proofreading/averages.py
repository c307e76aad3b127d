"""An average that divides by another count than that of its terms."""

import re
from collections.abc import Iterator

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.misprints import indexed
from fisher_lda.checker.notes.slips.retyping import Repair, renumbering, subscripts_in
from fisher_lda.checker.notes.spelling import MEMBERS, ROWS
from fisher_lda.checker.notes.symbols.definitions import MOMENTS
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import MINUS_ONE, ONE, bare, has, key, keys, symbols, within

_COUNT = re.compile("[nNmM]")
_SAMPLE = re.compile("[xXz]")


def miscounted(link: Link, knowledge: Knowledge) -> Finding | None:
    for side, _ in link.new_sides:
        other = link.right if side is link.left else link.left
        for count, total, around in _averages(side):
            body, counter, *limits = total.children
            last = limits[-1]
            own = last.indices if last.text in (ROWS, MEMBERS) or _is_a_count(last) else None
            if own is None or len(own) > 1 or (len(limits) == 2 and limits[0] != ONE):
                continue
            if own and own != count.indices:
                if count.indices and _outvotes(count.indices[0], own[0], link.node):
                    repair = renumbering(link.node, own[0], count.indices[0], last)
                    return Finding.of_a_slip("miscounted", {}, None, repair)
                if count.indices or _is_a_mean(own[0], count, around, other, knowledge):
                    return _slip(link, count, indexed(count, *own))
            elif not own and len(limits) == 2 and _adds_samples(body, counter):
                if count.indices:
                    return _slip(link, last, count)
                if last.text.lower() != count.text.lower():
                    return _slip(link, count, last)
    return None


def _averages(side: Node) -> Iterator[tuple[Node, Node, tuple[Node, ...]]]:
    """Each lone count that divides a single sum with a range, that sum, and what is round them."""
    for node, around in within(side):
        if node.kind == "fraction":
            total, divisor = node.children
        elif node.kind == "product" and len(node.children) > 1:
            *weights, share, total = node.children
            if share.kind != "fraction" or share.children[0] != ONE:
                continue
            if any(has(each, "fraction") or _is_a_count(each) for each in weights):
                continue
            divisor = share.children[1]
        else:
            continue
        divisor = bare(divisor)
        is_unbiased = divisor.kind == "add" and divisor.children[1:] == (MINUS_ONE,)
        count = divisor.children[0] if is_unbiased else divisor
        is_single = total.text == r"\sum" and total.children[2:]
        if is_single and _is_a_count(count) and not has(total.children[0], "series", "filtered"):
            yield count, total, (*around, node)


def _is_a_count(node: Node) -> bool:
    return node.kind == "symbol" and bool(_COUNT.fullmatch(node.text) and node.tokens)


def _outvotes(index: Node, other: Node, step: Node) -> bool:
    return len(subscripts_in(step, index)) > len(subscripts_in(step, other))


def _is_a_mean(
    k: Node, count: Node, around: tuple[Node, ...], other: Node, knowledge: Knowledge
) -> bool:
    """1/N of a class's sum may be its share of a total, unless a prior weighs it already."""
    lexicon = knowledge.lexicon
    factors = (factor for each in around if each.kind == "product" for factor in each.children)
    is_weighted = any(
        lexicon.is_weight(key(f)) for f in factors if f.kind == "symbol" and k in f.indices
    )
    is_expected = len(around) == 1 and any(map(MOMENTS.fullmatch, keys(other)))
    return f"{count.text}#" in lexicon.counts and (is_weighted or is_expected)


def _adds_samples(body: Node, counter: Node) -> bool:
    """Whether no weight or indicator can keep the sum to a part of its range."""
    counted = [each for each in symbols(body) if counter in each.indices]
    is_weighted = body.kind == "product" and any(each.kind == "call" for each in body.children)
    return (
        bool(counted)
        and not is_weighted
        and all(_SAMPLE.fullmatch(each.text) and len(each.indices) == 1 for each in counted)
    )


def _slip(link: Link, old: Node, new: Node) -> Finding:
    return Finding.of_a_slip("miscounted", {}, None, Repair.of(link.node, old, new, new.tex))
