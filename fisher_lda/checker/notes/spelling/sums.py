"""What a sum runs over, and how far its body reaches."""

import re
from dataclasses import replace
from functools import partial
from itertools import takewhile

from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.notes.spelling.names import CLASS_SET, MEMBERS, POINT, ROWS, plain
from fisher_lda.checker.notes.trees import ONE, free_letters, has, rewritten, symbols, with_children

_CLASS_NUMBERS = ("c", "g", "j", "k", "l")
_CLASS_COUNT = re.compile("[NnmMl]")
_SOME_CLASS = re.compile(r"\\operatorname\{[cC]lass\}")


def with_their_classes(node: Node, which: Node | None = None) -> Node:
    """A sum over "class" keeps to the class of the sum round it, or of the symbol it defines."""
    if node.kind in ("symbol", "callee"):
        return node
    if node.kind == "link" and len(letters := free_letters(node.children[0])) == 1:
        which = letters[0]
    if node.kind == "series":
        body, counter, *limits = node.children
        if which and len(limits) == 1 and _is_some_class(limits[0]):
            group = replace(symbol(limits[0].text, (which,)), tokens=limits[0].tokens)
            return with_children(node, body, counter, group)
        which = counter if counter.is_index_letter else which
    return with_children(node, *(with_their_classes(each, which) for each in node.children))


def _is_some_class(node: Node) -> bool:
    return bool(_SOME_CLASS.fullmatch(node.text)) and not node.indices


def over_members(node: Node) -> Node:
    body, counter, *limits = node.children
    body = rewritten(body, partial(_at_the_sample, counter))
    if not limits and len(counter.indices) == 1 and CLASS_SET.fullmatch(counter.text):
        numbers = [at for each in symbols(body) if each.text == POINT for at in each.indices]
        counter, limits = (*numbers, symbol(POINT))[0], [counter]  # The class alone is named.
    if len(limits) == 2 and limits[0] == ONE and _counts_a_class(limits[1], counter, body):
        limits = [replace(symbol(MEMBERS, limits[1].indices), tokens=limits[1].tokens)]
    elif not limits and counter == symbol(POINT):
        limits = [symbol(ROWS)]
    elif len(limits) == 1 and limits[0].kind == "symbol":
        group = limits[0]
        as_index = any(counter in each.indices for each in symbols(body))
        if counter.indices and counter.indices[-1] not in group.indices:
            counter, as_index = counter.indices[-1], True
        elif not as_index:
            # In a sum over y in Y_k, y is made of the sample x.
            old, counter = counter, _point_in(body, counter)
            body = rewritten(body, lambda each: _unindexed(each) if each == old else None)
        # In Σ_{i ∈ c} the class goes by its number.
        which = group.indices[-1:] or ((group,) if group.text in _CLASS_NUMBERS else ())
        limits = [replace(symbol(MEMBERS if as_index else ROWS, which), tokens=group.tokens)]
    return replace(node, children=(body, counter, *limits))


def _at_the_sample(counter: Node, node: Node) -> Node | None:
    """In a sum over i, N(μ, Σ) is the density at the sample i."""
    callee, *arguments = node.children if node.kind == "call" else (node,)
    if (
        callee.text not in ("N", r"\mathcal{N}")
        or len(arguments) != 2
        or not counter.is_index_letter
    ):
        return None
    return replace(node, children=(callee, symbol(POINT, (counter,)), *arguments))


def gathered(terms: Node) -> Node:
    """In Σᵢ aᵢ + bᵢ the sum can only be of both terms."""
    for at, term in enumerate(terms.children[:-1]):
        if term.kind == "series" and term.children[0].kind != "filtered":
            body, counter, *limits = term.children
            rest = terms.children[at + 1 :]
            if count := _reach(counter, rest):
                inside = Node("add", "", (body, *rest[:count]))
                whole = replace(term, children=(inside, counter, *limits))
                return replace(terms, children=(*terms.children[:at], whole, *rest[count:]))
    return terms


def _reach(counter: Node, terms: tuple[Node, ...]) -> int:
    """How many of them a sum must take in. Another sum that has no need of it ends it."""
    near = takewhile(lambda each: _is_free_in(counter, each) or not has(each, "series"), terms)
    return max((at for at, each in enumerate(near, 1) if _is_free_in(counter, each)), default=0)


def _is_free_in(counter: Node, node: Node) -> bool:
    if node.kind == "series" and counter in (node.children[1], *node.children[1].indices):
        return False
    if node.kind in ("symbol", "callee"):
        return counter in (node, *node.indices)  # The i of yⁱ is still an exponent here.
    return any(_is_free_in(counter, child) for child in node.children)


def _unindexed(node: Node) -> Node:
    return replace(symbol(node.text), tokens=node.tokens)


def _point_in(body: Node, counter: Node) -> Node:
    projected = plain(counter.text) in ("y", "z", r"\tilde{x}")
    return symbol(POINT) if projected else _unindexed(counter)


def _counts_a_class(limit: Node, counter: Node, body: Node) -> bool:
    """Whether x_i from 1 to N_k means the members of class k."""
    counted = [each for each in symbols(body) if counter in each.indices]
    is_count = limit.kind == "symbol" and len(limit.indices) == 1
    single = bool(counted) and all(len(each.indices) == 1 for each in counted)
    return is_count and bool(_CLASS_COUNT.fullmatch(limit.text)) and single
