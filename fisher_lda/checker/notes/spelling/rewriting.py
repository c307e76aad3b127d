"""Rewriting the trees of one document in a single spelling."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.latex.vocabulary import STANDARD_CALLS, UNNAMED
from fisher_lda.checker.notes.spelling.codes import Codes
from fisher_lda.checker.notes.spelling.labels import Labels
from fisher_lda.checker.notes.spelling.moments import Moments, is_error
from fisher_lda.checker.notes.spelling.names import CLASS_SET, MEMBERS, POINT, ROWS, plain
from fisher_lda.checker.notes.spelling.probabilities import (
    Probabilities,
    class_of,
    is_probability,
    of_its_class,
)
from fisher_lda.checker.notes.spelling.subscripts import Subscripts
from fisher_lda.checker.notes.spelling.sums import gathered, over_members, with_their_classes
from fisher_lda.checker.notes.trees import (
    bare,
    is_capital,
    is_letter,
    key,
    rewritten,
    symbols,
    with_children,
)

_FEATURE_MAPS = (r"\phi", r"\Phi", r"\varphi")  # raised, each is part of a name
_SCATTERS = ("S", r"\Sigma")
_RAISED_LABEL = re.compile("[wbWB]")
_ERROR = r"\operatorname{E}"


class Spelling:
    """The habits of one document, learnt from all of its `trees`."""

    def __init__(self, trees: Iterable[Node]) -> None:
        trees = list(trees)
        nodes = [node for tree in trees for node in tree.walk()]
        self._subscripts = Subscripts(trees, self._rewrite)
        self._moments = Moments(trees)
        self._has_an_error = any(node.kind == "call" and is_error(node) for node in nodes)
        self._variable = _likeliest_variable(nodes)
        self._labels, self._codes = Labels(nodes), Codes(nodes)
        self._probabilities = Probabilities(nodes)
        ranges = (node.children[2:] for node in nodes if node.kind == "series")
        self._class_sets = {r[0].text for r in ranges if len(r) == 1 and r[0].kind == "symbol"}

    def rewrite(self, node: Node) -> Node:
        node = self._rewrite(self._moments.with_points(with_their_classes(node)))
        return self._codes.as_numbers(of_its_class(node))

    def _rewrite(self, node: Node) -> Node:
        return rewritten(node, self._change)

    def _change(self, node: Node) -> Node | None:
        first = node.children[0] if node.children else node
        match node.kind:
            case "derivative" | "extremum" if node.children[1].text == UNNAMED:
                variable = self._variable_of(first)
                return self._rewrite(with_children(node, first, variable, *node.children[2:]))
            case "derivative" if first == symbol("E") and self._has_an_error:
                error = replace(first, text=_ERROR)
                return self._rewrite(with_children(node, error, *node.children[1:]))
            case "callee" if node.literal_name in STANDARD_CALLS and node.indices:
                return node
            case "symbol" | "callee":
                return self._subscripts.settled(node)
            case "link" if (
                node.children[1] == symbol("E")
                and first.kinds & {"inverse", "transpose"}
                and first.kind == "product"
            ):
                return with_children(
                    node, self._rewrite(first), replace(node.children[1], text="I")
                )
            case "link" if self._labels.are_listed_by(node):
                classes = replace(node.children[1], kind="set")
                return with_children(node, self._rewrite(first), self._rewrite(classes))
            case "series" if self._labels.are_summed_over(node):
                return self._rewrite(with_children(node, *node.children[:2]))
            case "series" if (
                node.children[2:3]
                and node.children[2].text == "I"
                and node.children[2].indices
                and not node.children[3:]
            ):
                members = replace(node.children[2], text="C")  # Iₖ has the numbers of class k.
                return self._rewrite(with_children(node, *node.children[:2], members))
            case "series":
                return over_members(
                    replace(node, children=tuple(map(self._rewrite, node.children)))
                )
            case "add" if (whole := gathered(node)) is not node:
                return self._rewrite(whole)
            case "product" if node.text.count("·") == 1 and set(node.text) == {"·", " "}:
                return self._rewrite(_parted_at_the_dot(node))
            case "call" | "product" if first.text.lower() == r"\operatorname{span}":
                return replace(
                    node, kind="set", text="", children=tuple(map(self._rewrite, node.children[1:]))
                )
            case "transpose" if (as_shown := _with_the_last_turned(node)) is not node:
                return self._rewrite(as_shown)
            case "call":
                return self._call(node)
            case "power" if first.kind == "symbol" and node.children[1].text in _FEATURE_MAPS:
                return self._subscripts.settled(
                    replace(first, text=f"{first.text}^phi", tokens=node.tokens)
                )
            case "power" if first.text in _SCATTERS and _RAISED_LABEL.fullmatch(
                node.children[1].text
            ):
                lower = replace(first.children[0], children=(node.children[1], *first.indices))
                return self._rewrite(
                    replace(
                        node, kind="symbol", text=first.text, children=(lower, first.children[1])
                    )
                )
            case "filtered" | "indicator" | "case":
                conditions = (
                    _by_number(self._rewrite(self._codes.as_a_class(c))) for c in node.children
                )
                return with_children(node, *conditions)
            case "power" if self._subscripts.is_upper_index(*node.children):
                lower, _ = first.children
                upper = Node("indices", "", (bare(node.children[1]),))
                return self._subscripts.settled(
                    replace(first, children=(lower, upper), tokens=node.tokens)
                )
            case "divide" if (
                first.kind == "function"
                and first.text == r"\ln"
                and _are_kin(first.children[0], node.children[1])
            ):
                ratio = replace(node, children=(first.children[0], node.children[1]), tokens=())
                return replace(first, children=(self._rewrite(ratio),), tokens=node.tokens)
            case "absolute":
                inside = self._rewrite(first)
                is_a_class = first.text in self._class_sets or _is_a_class(first)
                if inside.kind == "symbol" and inside.indices and is_a_class:
                    inside = symbol(ROWS, inside.indices)
                return replace(node, text="or length", children=(inside,))
        return None

    def _variable_of(self, body: Node) -> Node:
        """The text's usual one if it is here, or else the body's only letter or its vector."""
        letters = {each for each in symbols(body) if is_letter(each)}
        turned = (node.children[0] for node in body.walk() if node.kind == "transpose")
        vectors = [each for each in turned if is_letter(each) and plain(each.text).lower() != POINT]
        if self._variable in letters or body.kind == "symbol":
            return self._variable
        return letters.pop() if len(letters) == 1 else [*vectors, self._variable][0]

    def _call(self, written: Node) -> Node:
        call = replace(
            written,
            children=tuple(self._rewrite(self._codes.as_a_class(c)) for c in written.children),
        )
        callee, first, *others = call.children
        of_a_class = first.kind == "symbol" and first.indices and CLASS_SET.fullmatch(first.text)
        if self._moments.is_moment(written) and not of_a_class:
            return self._moments.named(call, written.children[0].indices)
        if callee.text == r"\operatorname{inv}" and not others:
            return Node("inverse", "", (first,), call.tokens)
        if is_error(call):
            return with_children(call, replace(callee, text=_ERROR), first, *others)
        if is_probability(callee):
            return self._probabilities.named(call)
        if callee.text == "r" and all(key(each)[0].isupper() for each in symbols(first)):
            return Node("function", r"\operatorname{rank}", (first, *others), call.tokens)
        if (
            others
            and callee.text.endswith("^{2}")
            and (k := class_of(others[-1]))
            and not callee.indices
        ):
            named = replace(symbol(callee.text, (k,)), kind="callee", tokens=callee.tokens)
            return with_children(call, named, first, *others[:-1])
        if of_a_class and not others and not callee.indices:
            return replace(symbol(callee.text, first.indices), tokens=call.tokens)
        return call


def _likeliest_variable(nodes: list[Node]) -> Node:
    """What the text most often differentiates by or optimises, as the w of J(w)."""
    named = Counter(
        node.children[1]
        for node in nodes
        if node.kind in ("derivative", "extremum")
        or (node.kind == "call" and node.children[0].text in ("J", "L", r"\mathcal{L}"))
        if is_letter(node.children[1]) and not node.children[1].is_index_letter
    )
    del named[symbol(UNNAMED)]
    return max(named, key=named.__getitem__, default=symbol("w"))


def _by_number(event: Node) -> Node:
    """xₙ ∈ Cₖ and yₙ ∈ Cₖ both say that n is the number of a member of class k."""
    if (
        event.kind != "link"
        or event.text != r"\in"
        or {c.kind for c in event.children} != {"symbol"}
    ):
        return event
    member, whole = event.children
    if len(member.indices) != 1 or len(whole.indices) != 1 or not CLASS_SET.fullmatch(whole.text):
        return event
    return with_children(event, member.indices[0], symbol(MEMBERS, whole.indices))


def _is_a_class(node: Node) -> bool:
    """C_k, or x_{c_k}."""
    if node.kind != "symbol":
        return False
    within = [part.text for part in node.indices if part.kind == "symbol" and part.indices]
    within += [part.text for part in node.indices[:-1] if node.indices[-1].kind == "number"]
    names = within if plain(node.text) == POINT else [node.text]
    return any(CLASS_SET.fullmatch(plain(name)) for name in names)


def _with_the_last_turned(node: Node) -> Node:
    r"""\mathbf{xx}^T shows as xxᵀ."""
    braces, product = node.children[0], bare(node.children[0])
    if not (braces.tex.startswith("{") and product is not braces and product.kind == "product"):
        return node
    *front, last = product.children
    if not is_letter(last) or is_capital(last.text) or braces.children[0] is not product:
        return node
    turned = Node("transpose", "", (last,), node.tokens[node.tokens.index(last.tokens[0]) :])
    return Node("product", product.text, (*front, turned), node.tokens)


def _parted_at_the_dot(product: Node) -> Node:
    """In w · ½(a + b) the dot is between two vectors."""
    at = product.text.index("·") + 1
    halves = (product.children[:at], product.children[at:])
    parts = (Node("product", " " * (len(h) - 1), h) if h[1:] else h[0] for h in halves)
    return replace(product, text="·", children=tuple(parts))


def _are_kin(first: Node, second: Node) -> bool:
    """ln π₁/π₂ is the logarithm of a ratio."""
    return first.kind == second.kind != "number" and first.text == second.text
