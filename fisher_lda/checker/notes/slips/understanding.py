"""What is read only roughly, so that a failure says little."""

import re
from collections.abc import Mapping, Sequence

from fisher_lda.checker.evaluation.relations import ORDERS
from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.notes.readings.candidates import is_never_random
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.meanings import (
    Arbitrary,
    Defined,
    Meaning,
    Moment,
    Size,
    Usual,
)
from fisher_lda.checker.notes.slips.evidence import may_be_its_twin, unknowns
from fisher_lda.checker.notes.spelling.probabilities import is_of_probabilities
from fisher_lda.checker.notes.symbols.definitions import MOMENTS
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import (
    ONE,
    ZERO,
    bare,
    has,
    has_a_raised_letter,
    is_bold,
    is_capital,
    is_numeric,
    is_zero,
    key,
    keys,
    symbols,
)
from fisher_lda.checker.notes.trials.attempts import Attempt
from fisher_lda.checker.notes.trials.search import Search

_INDEPENDENT = re.compile("independen|uncorrelated|独立|不相关", re.IGNORECASE)
_RELATED = re.compile(
    r"commut|parallel|collinear|perpendicular|are (?:mutually )?orthogonal(?! matri)|orthogonal to"
    r"|skew|anti-?symm|triangular|可交换|平行|共线|垂直|正交(?!矩?阵)|反对称|三角",
    re.IGNORECASE,
)
_MISREAD = re.compile("(?:index|item) must be a number|has no such part")
_BAFFLING = 3  # steps


def is_understood(link: Link, search: Search) -> bool:
    """Some things are read only roughly, so that a step with one of them is never false."""
    own, attempts = keys(link.node), (*search.failures[:3], *search.errors[:1])
    met = {name: m for each in attempts for name, m in each.chosen.items() if name in own}
    by_a_member = any(n.kind == "derivative" and n.children[1].indices for n in link.node.walk())
    # An "arg max" without its variable is passed over, and leaves a formula of another shape.
    lost_a_problem = not search.failures and "arg" in link.typed(link.start - 12, link.end)
    return not (
        by_a_member
        or lost_a_problem
        or link.relation == r"\approx"  # Nothing says how near is near enough.
        or _has_an_opaque_call(link, met)
        or _is_over_data_sets(met)
        or _may_be_independent(link)
        or _states_a_property(link, attempts)
        or is_misread(search)
        or _relates_its_unknowns(link, met, search.options.knowledge.bounds)
        or any(map(_is_unclear, link.node.walk()))
        or (not search.failures and has_a_raised_letter(link.node))
        or _has_twins(link, search.options.lexicon)
        or _has_a_baffling_symbol(link, search.options.knowledge)
    )


def is_misread(search: Search) -> bool:
    """No author puts a vector for an index, so it is the reading that has."""
    return not search.failures and any(_MISREAD.search(str(a.error)) for a in search.errors[:1])


def _may_be_independent(link: Link) -> bool:
    is_random = any(map(MOMENTS.fullmatch, keys(link.node))) or (
        link.right.kind == "product" and all(map(is_of_probabilities, link.node.children))
    )
    return is_random and bool(_INDEPENDENT.search(link.before + link.after))


def _states_a_property(link: Link, attempts: Sequence[Attempt]) -> bool:
    """HH = H and A = Aᵀ say what kind of matrix an unknown one is."""
    left, right = map(bare, link.node.children)
    is_stated = any(
        (one.kind == "transpose" and bare(one.children[0]) == other)
        or (one.kind == "product" and [*map(bare, one.children)] == [other] * 2)
        for one, other in ((left, right), (right, left))
    )
    return is_stated and any(is_capital(name) for each in attempts for name in unknowns(each))


def is_of_differentials(link: Link) -> bool:
    """The d of d(XY) = (dX)Y + X(dY) is no number."""
    head, d = link.head.left, symbol("d")
    opens = head.kind in ("product", "call") and head.children[0].text == "d"
    is_of_matrices = has(head, "transpose") or any(map(is_capital, keys(head)))
    products = (node.children for node in link.right.walk() if node.kind == "product")
    return opens and is_of_matrices and any(d in factors[:-1] for factors in products)


def has_rough_definitions(search: Search) -> bool:
    """They leave a failure in doubt, unless an edit mends it, which shows that they were sound."""
    attempts = search.failures[:3] or search.errors[:1]
    met = {name: meaning for each in attempts for name, meaning in each.chosen.items()}
    return bool(_unknown_functions(met) - keys(search.node)) or _is_over_data_sets(met)


def is_a_gradient(link: Link, search: Search) -> bool:
    """That of a defined function. If an edit mends it, no unknown in the definitions mattered."""
    if link.left.kind != "derivative" or not search.failures:
        return False
    chosen = search.failures[0].chosen
    counters = keys(*(each.children[1] for each in link.node.walk() if each.kind == "series"))
    names = keys(link.node) - counters
    is_known = all(isinstance(chosen.get(name), Defined | Usual | Size) for name in names)
    return is_known and not _is_over_data_sets(chosen)


def _has_an_opaque_call(link: Link, met: Mapping[str, object]) -> bool:
    """An unknown function that is not the same on both sides, or one that lacks an argument."""
    unknown = _unknown_functions(met)
    left, right = ([n for n in side.walk() if n.kind == "call"] for side in link.node.children)
    for call in (*left, *right):
        meaning = met.get(name := key(call.children[0]))
        taken = meaning.definitions[0].parameters if isinstance(meaning, Defined) else ()
        is_one_sided = name in unknown and not (call in left and call in right)
        if is_one_sided or len(taken) > len(call.children[1:]) > 1:
            return True
    return False


def _relates_its_unknowns(link: Link, met: Mapping[str, object], bounds: Sequence[Node]) -> bool:
    """The text says something of them that their random values do not meet."""
    unknown = {name for name, meaning in met.items() if isinstance(meaning, Arbitrary)}
    angles = (each for each in bounds if each.text in (r"\perp", r"\parallel"))
    limits = (each for each in bounds if link.relation in ORDERS and not is_zero(each.children[1]))
    drawn = {name for name, meaning in met.items() if isinstance(meaning, Arbitrary | Size)}
    is_said = unknown and _RELATED.search(link.head.before)
    return bool(unknown & keys(*angles) or drawn & keys(*limits) or is_said)


def _unknown_functions(met: Mapping[str, object]) -> set[str]:
    return {name for name, m in met.items() if isinstance(m, Arbitrary) and name.endswith(")")}


def _is_over_data_sets(met: Mapping[str, object]) -> bool:
    """Expectations are taken over the samples, which is wrong for a sample or an estimate."""
    is_random = any(
        name.startswith(r"\hat")
        or not (isinstance(meaning, Usual | Moment) or is_never_random(name))
        or (isinstance(meaning, Usual) and "samples" in meaning.term.axes)
        for name, meaning in met.items()
        if isinstance(meaning, Meaning) and name[0] != "@"
    )
    return is_random and any(isinstance(meaning, Moment) for meaning in met.values())


def _is_unclear(node: Node) -> bool:
    """Many mean a / 2σ² as a / (2σ²), ln(a)² as ln(a²), and {AB}ᵀ as it shows.

    The 0 of β⁰ and the 1 of θ¹ are no powers.
    """
    if node.kind == "power" and node.children[1] in (ZERO, ONE):
        return True
    if node.kind == "product":
        return any(each.kind == "divide" and not is_numeric(each) for each in node.children[:-1])
    base = node.children[0] if node.kind in ("transpose", "inverse", "power") else node
    is_braced = base.kind == "group" and base.tex.startswith("{")
    return base is not node and (base.text == r"\ln" or (is_braced and has(base, "product")))


def _has_twins(link: Link, lexicon: Lexicon) -> bool:
    """A letter stands for a vector and for its projection, in plain type on one side at least."""
    sides = [list(symbols(side)) for side in link.node.children]
    left, right = ({key(each) for each in side if is_bold(each)} for side in sides)
    plain = [{key(each) for each in side if may_be_its_twin(each, lexicon)} for side in sides]
    is_double = all(keys(side) & lexicon.self_projected for side in link.node.children)
    return is_double or bool(plain[0] & (right - left) or plain[1] & (left - right))


def _has_a_baffling_symbol(link: Link, knowledge: Knowledge) -> bool:
    """One step after another has failed with it, and its meaning was only guessed."""
    lexicon, unproven = knowledge.lexicon, keys(link.node) - knowledge.proven
    return any(
        not any(
            t.strict or t.scale_free or lexicon.is_spelled(name, t) for t in lexicon.terms(name)
        )
        for name in unproven
        if knowledge.doubted[name] >= _BAFFLING
    )
