"""An index letter that has no value where it stands."""

from collections.abc import Iterator
from itertools import pairwise

from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.misprints import indexed
from fisher_lda.checker.notes.slips.retyping import Repair, renumbering, subscripts_in
from fisher_lda.checker.notes.spelling.names import POINT
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import (
    collapsed,
    free_letters,
    has,
    is_letter,
    is_simple,
    key,
    keys,
    renumbered,
    symbols,
    with_children,
    within,
)


def misindexed(link: Link, knowledge: Knowledge) -> Finding | None:
    """A letter on one side alone may be loose talk, so the formula must show what was meant."""
    for side, other in link.new_sides:
        given = other.letters.union(*(each.letters | {each.text} for each in link.conditions))
        if has(other, "unreadable"):
            given |= {token.text for token in other.tokens}
        loose = [each for each in free_letters(side) if each.text not in given]
        for node, around in within(side):
            if node.kind not in ("series", "extremum"):
                continue
            strays = [each for each in free_letters(node) if each in loose]
            if slip := (
                _up_to_itself(link, node, knowledge)
                or _wrong_counter(link, node, strays, other)
                or _before_its_sum(link, node, around, loose)
                or _wrong_class(link, node, strays, knowledge)
                or _class_by_its_sample(link, node, knowledge)
            ):
                return slip
        if slip := next(_stray_members(link, side, loose, other, knowledge), None):
            return slip
        if side is link.right and (slip := _unindexed(link, loose, knowledge)):
            return slip
    return None


def _up_to_itself(link: Link, total: Node, knowledge: Knowledge) -> Finding | None:
    """Σ from k = 1 to k."""
    _, counter, *limits = total.children
    if total.kind != "series" or len(limits) != 2 or limits[1] != counter or not limits[1].tokens:
        return None
    last, capital = limits[1], counter.text.upper()
    if not is_letter(last) or last.tex != counter.tex:
        return None
    is_used = capital in knowledge.lexicon.counts
    repair = Repair.of(link.node, last, Node("symbol", capital, last.children), capital)
    details = {"symbol": counter.text}
    return Finding("false", "counter", details, None, repair if is_used else None, last)


def _wrong_counter(link: Link, total: Node, strays: list[Node], other: Node) -> Finding | None:
    """The terms have a letter without a value, and the counter is idle or has a value already."""
    body, counter, *limits = total.children
    if len(strays) != 1 or not counter.is_index_letter:
        return None
    (stray,) = strays
    is_taken = total.kind == "series" and counter in free_letters(other)
    if (counter.text in body.letters and not is_taken) or any(
        stray in free_letters(each) for each in limits
    ):
        return None
    mended = with_children(total, body, stray, *limits)
    repair = Repair.of(link.node, total, mended, stray.text, counter)
    details = {"symbol": counter.text, "other": stray.text}
    return Finding.of_a_slip("idle counter", details, None, repair)


def _before_its_sum(
    link: Link, total: Node, around: tuple[Node, ...], loose: list[Node]
) -> Finding | None:
    """In 1/k Σₖ or 1/Nₖ Σₖ, the first k has no value."""
    _, counter, *limits = total.children
    is_a_factor = total.kind == "series" and around and around[-1].kind == "product"
    for factor in around[-1].children if is_a_factor else ():
        if factor is total:
            break
        if factor.kind != "fraction":
            continue
        divisor, details = factor.children[1], {"symbol": counter.text}
        is_given = counter in link.head.left.walk() or counter in limits
        if divisor == counter and len(limits) == 2 and not is_given:
            repair = Repair.of(link.node, divisor, limits[1], limits[1].tex)
            return Finding.of_a_slip("counter", details, None, repair)
        if counter in loose and counter in free_letters(divisor):
            return Finding("false", "counter", details, place=divisor)
    return None


def _wrong_class(
    link: Link, total: Node, strays: list[Node], knowledge: Knowledge
) -> Finding | None:
    """The sum runs over a class k, and its terms are of another."""
    body, counter, *limits = total.children
    classes_in = knowledge.layouts.classes_in
    over, named = [k for each in limits for k in classes_in(each)], set(classes_in(body))
    named -= {counter}
    if len(over) != 1 or not over[0].is_index_letter or len(named) != 1 or over[0] in named:
        return None
    (other,) = named
    if over[0] in strays:
        return _stray(link, limits[-1], over[0], other)
    repair = renumbering(link.node, other, over[0], body) if other.kind == "number" else None
    details = {"symbol": over[0].text, "other": other.text}
    return Finding.of_a_slip("two classes", details, None, repair) if repair else None


def _class_by_its_sample(link: Link, total: Node, knowledge: Knowledge) -> Finding | None:
    """In Σₖ Σ_{yᵢ = k} (xᵢ − μᵢ)², the mean has the sample's number for the class's."""
    inner, k = total.children[:2]
    if inner.kind != "series" or inner.children[0].kind != "filtered":
        return None
    (term, *conditions), i = inner.children[0].children, inner.children[1]
    is_of_k = any(k in each.children for each in conditions) and k.text not in term.letters
    means = [each for each in symbols(term) if i in knowledge.layouts.classes_in(each)]
    if not (is_of_k and means and symbol(POINT, (i,)) in symbols(term)):
        return None
    details = {"symbol": k.text, "other": i.text}
    return Finding.of_a_slip("two classes", details, None, renumbering(link.node, i, k, *means))


def _stray_members(
    link: Link, side: Node, loose: list[Node], other: Node, knowledge: Knowledge
) -> Iterator[Finding]:
    """In Sᵢ = Σ (x − μᵢ)(x − μⱼ)ᵀ one class, or one of two like brackets, has a loose letter."""
    if not loose:
        return
    classes = set(knowledge.layouts.classes_in(side))
    brackets = {node for node in side.walk() if node.kind == "group"}
    for node, around in within(side):
        if node.kind not in ("symbol", "callee"):
            continue
        pairs = pairwise((*around, node))
        counters = [a.children[1] for a, b in pairs if a.kind == "series" and b is a.children[0]]
        bracket = next((each for each in reversed(around) if each.kind == "group"), None)
        for stray in (each for each in node.indices if each in loose and each not in counters):
            is_lone = len(subscripts_in(side, stray)) == 1
            for letter in [*counters[::-1], *free_letters(other)] * is_lone:
                has_a_twin = bracket and renumbered(bracket, stray, letter) in brackets
                cancels = len(collapsed(renumbered(side, stray, letter))) > len(collapsed(side))
                is_meant = has_a_twin or {stray, letter} <= classes
                if is_meant and not cancels and letter not in node.indices:
                    yield _stray(link, node, stray, letter)


def _unindexed(link: Link, loose: list[Node], knowledge: Knowledge) -> Finding | None:
    """δ(x) is defined for a class k, and is δₖ(x) elsewhere."""
    head = link.left.children[0] if link.left.kind == "call" else link.left
    if link.earlier or link.relation != "=" or head.kind not in ("symbol", "callee"):
        return None
    if head.indices or not head.tokens or len(loose) != 1 or is_simple(link.right):
        return None
    member = indexed(head, loose[0])
    is_a_class = loose[0] in knowledge.layouts.classes_in(link.right)
    terms = knowledge.lexicon.definable(key(member))
    is_a_class &= (link.left.kind == "call" and POINT in keys(link.left)) or any(
        "classes" in term.axes for term in terms
    )
    if not is_a_class or key(member) not in knowledge.lexicon.counts.keys() - keys(link.right):
        return None
    repair = Repair.of(link.node, head, member, member.tex)
    return Finding.of_a_slip("one side", {"symbol": loose[0].text}, None, repair)


def _stray(link: Link, member: Node, old: Node, new: Node) -> Finding:
    details = {"symbol": old.text, "other": new.text}
    return Finding.of_a_slip("loose index", details, None, renumbering(link.node, old, new, member))
