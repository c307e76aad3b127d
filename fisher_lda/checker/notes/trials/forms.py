"""What a relation may mean in notes, and whether it then holds on one draw."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from fisher_lda.checker.comparison import Observation, compare
from fisher_lda.checker.errors import UndefinedError, UnreadableError, UntrueError
from fisher_lda.checker.evaluation import rounding
from fisher_lda.checker.evaluation.arithmetic import Array
from fisher_lda.checker.evaluation.evaluate import evaluate, evaluate_all
from fisher_lda.checker.evaluation.scope import FreeIndexError
from fisher_lda.checker.evaluation.series import holds
from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.notes.readings.meanings import Usual
from fisher_lda.checker.notes.readings.scope import Held, NotesScope
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.subject import Term
from fisher_lda.checker.notes.trees import (
    ZERO,
    bare,
    free_letters,
    is_letter,
    is_zero,
    key,
    keys,
    with_sides,
)
from fisher_lda.checker.notes.trials import hollows
from fisher_lda.checker.notes.trials.integrals import integral
from fisher_lda.checker.notes.trials.optima import same_optimum
from fisher_lda.checker.notes.trials.outcomes import over_data_sets
from fisher_lda.checker.notes.trials.probing import CLOSE, is_level, probed, probed_together

SENSE = "makes sense"  # a relation that asks only that its left side have a value

_PARAMETER = re.compile(r"\\(?:mu|[sS]igma|theta|beta|phi|Lambda)|w")
_CONSTANT = re.compile(r"[cC]'*|\\operatorname\{[cC](?:onst\w*|st|te)\}")


NotesScope.rules.update(expectation=over_data_sets, integral=integral)


def alone(expression: Node) -> Node:
    """A step that holds wherever the expression makes sense."""
    return Node("link", SENSE, (expression, ZERO))


def _as_written(link: Node) -> Node:
    """Beside a decimal, = holds to the digits shown. A multiple may have either sign."""
    relation = r"\approx" if link.text == "=" and link.has_decimals else link.text
    relation = r"\parallel" if relation == r"\propto" else relation
    left, right = link.children
    if relation == link.text and not (is_zero(left) or is_zero(right)):
        return link
    return with_sides(link, *(ZERO if is_zero(s) else s for s in link.children), relation=relation)


def _from_rounded(link: Node) -> Node:
    left, right = (Node("add", "", (s,)) if rounding.is_result(s) else s for s in link.children)
    return with_sides(link, left, right, relation=r"\approx")


def _as_a_row(link: Node) -> Node:
    left, right = _as_written(link).children
    return with_sides(
        _as_written(link), left, Node("transpose", "", (Node("group", "", (right,)),))
    )


# By the key of the words that tell each to the reader.
FORMS: dict[str, Callable[[Node], Node]] = {
    "": _as_written,
    "rounded operands": _from_rounded,
    "any length": lambda link: replace(link, text=r"\parallel"),
    "some factor": lambda link: replace(link, text=r"\parallel"),
    "row or column": _as_a_row,
}


def observe(link: Node, form: str, conditions: Sequence[Node], scope: NotesScope) -> Observation:
    """The first failure over the values of the free indices, or else the last success."""
    if link.text == SENSE:
        link = with_sides(link, link.children[0], link.children[0], relation="=")
    left, right = map(bare, link.children)
    if left.kind == right.kind == "extremum":
        if (left.text, left.children[2:]) == (right.text, right.children[2:]):
            # Equal objectives have one optimum, whatever they are called functions of.
            objectives = Node("link", "=", (left.children[0], right.children[0]))
            with suppress(UnreadableError):
                if (equal := observe(objectives, "", conditions, scope)).holds:
                    return equal
        return same_optimum(left, right, scope, loosely=bool(form))
    if form == "up to a factor":
        return observe(replace(link, text=r"\propto"), "", conditions, scope)
    if form == "plus a constant":
        shorter = with_sides(link, *map(without_constant, link.children), relation="=")
        seen = list(_for_all_indices(shorter, (), scope, thin=False))
        if len(seen) > 1 and _is_a_score(shorter):
            return replace(seen[0], holds=_move_alike(seen, _differ_by_a_constant))
        return replace(seen[0], holds=_varies_alike(shorter, seen, scope, _differ_by_a_constant))
    if form == "less a constant":
        seen = list(_for_all_indices(link, (), scope, thin=False))
        return replace(seen[0], holds=_move_alike(seen, _differ_by_a_constant))
    formed, seen = FORMS[form](link), []
    for each in _for_all_indices(formed, conditions, scope, thin=link.text != r"\propto"):
        seen.append(each)
        if not each.holds:
            return each
    if not seen:
        raise UnreadableError("no index meets the conditions of this formula")
    if formed.text == r"\parallel" and seen[0].left and seen[0].left.is_number:
        # Any number is a multiple of any other, so one factor must do as something varies.
        logarithmic = any(node.text == r"\ln" for node in link.walk())
        tests = [_have_one_ratio, *[_differ_by_a_constant] * (logarithmic and not form)]
        if link.text != r"\propto" and form != "some factor":
            return observe(link, "", conditions, scope)
        alike = any(_varies_alike(link, seen, scope, t) for t in tests)
        return replace(seen[0], holds=alike)
    if form == "some factor" and _needs_no_factor(link, scope):
        return replace(seen[-1], holds=False)
    # Beyond the rank, both sides of Svⱼ = λⱼvⱼ vanish, and show nothing.
    return next((each for each in seen[::-1] if not hollows.vanishes(link, each)), seen[-1])


def _is_a_score(link: Node) -> bool:
    """It keeps a term of the class alone, so its constant is the same for all classes."""
    right = bare(link.children[1])
    kept = (each for each in right.children if right.kind == "add" and POINT not in keys(each))
    return POINT in keys(right) and any(map(free_letters, kept))


def _needs_no_factor(link: Node, scope: NotesScope) -> bool:
    """Sw = λSw says nothing, if λ may be anything."""
    for side, other in (link.children, link.children[::-1]):
        for factor in filter(is_letter, side.children if side.kind == "product" else ()):
            unit = scope.bind(key(factor), Held(1.0))
            if key(factor) not in keys(other) and evaluate(factor, scope).is_number:
                return next(_for_all_indices(replace(link, text="="), (), unit, thin=True)).holds
    return False


def _for_all_indices(
    link: Node, conditions: Sequence[Node], scope: NotesScope, *, thin: bool
) -> Iterator[Observation]:
    try:
        if not conditions or all(_is_met(condition, scope) for condition in conditions):
            yield compare(link, scope)
    except UntrueError as error:
        yield Observation(holds=False, complaint=error.message)
    except FreeIndexError as free:
        if free.letter in scope.local:
            raise UnreadableError(f"nothing says what {free.letter} runs over") from None
        # Two letters with one value hide most slips, so each starts at another.
        turn = sum(isinstance(each, int) for each in scope.local.values()) % max(
            1, len(free.values)
        )
        values = free.values[turn:] + free.values[:turn]
        for value in (*values[:2], values[-1]) if thin and len(values) > 3 else values:
            yield from _for_all_indices(link, conditions, scope.bind(free.letter, value), thin=thin)


def _is_met(condition: Node, scope: NotesScope) -> bool:
    """Only a condition on indices that all have their values can rule a case out."""
    if condition.kind == "range" and condition.text in scope.local:
        return scope.local[condition.text] in (
            v.plain for v in evaluate_all(condition.children, scope)
        )
    ready = condition.kind == "link" and keys(condition) <= scope.local.keys()
    return not ready or holds(condition, scope)


def _varies_alike(
    link: Node, seen: list[Observation], scope: NotesScope, test: Callable[[Array, Array], bool]
) -> bool:
    """Whether the sides pass `test` as the class, the point or a variable changes."""
    formed = replace(link, text="=")
    subject = scope.reading.options.subject
    chosen = scope.reading.chosen
    terms = (term for term in subject.terms if term.variable or term.name == subject.point)
    names = [(scope.reading.choose(f"@{term.name}"), term) for term in terms]
    # The φ that is read as a prior is no direction, and to vary it alone shows too little.
    groups = [[n] for n, term in names if n in chosen and not _is_a_parameter(chosen[n], term)]
    # A likelihood's parameters move together, since a term in any one of them is no constant.
    groups += [[name for name in chosen if _PARAMETER.fullmatch(name)]]
    if _move_alike(seen, test):
        return True
    for group in filter(None, groups):
        scopes = probed_together([symbol(name) for name in group], scope)
        probes = (_for_all_indices(formed, (), inner, thin=True) for inner in scopes)
        if _move_alike([next(each) for each in probes], test):
            return True
    return False


def _is_a_parameter(meaning: object, variable: Term) -> bool:
    return isinstance(meaning, Usual) and meaning.term is not variable and not meaning.term.variable


def _numbers(profile: list[Observation]) -> Array:
    """A row for each observation whose sides are numbers."""
    sides = ((o.left, o.right) for o in profile if o.left and o.right)
    return np.reshape([(a.data, b.data) for a, b in sides if a.is_number and b.is_number], (-1, 2))


def _move_alike(profile: list[Observation], test: Callable[[Array, Array], bool]) -> bool:
    left, right = _numbers(profile).T
    return len(left) > 1 and not is_level(left) and test(left, right)


def _have_one_ratio(left: Array, right: Array) -> bool:
    return is_level(left / right) and left[0] * right[0] > 0


def _differ_by_a_constant(left: Array, right: Array) -> bool:
    return bool(np.ptp(left - right) <= CLOSE * np.ptp(left))


def without_constant(side: Node) -> Node:
    """`side` less a term such as "const"."""
    terms = [
        t
        for t in side.children
        if not (t.kind == "symbol" and _CONSTANT.fullmatch(t.text) and not t.indices)
    ]
    return (
        replace(side, children=tuple(terms))
        if side.kind == "add" and 0 < len(terms) < len(side.children)
        else side
    )


def same_condition(condition: Node, link: Node, scope: NotesScope) -> Observation:
    """Whether `link` is `condition` rearranged, or its logarithm: their margins keep one ratio."""

    def margin(node: Node, *, logarithmic: bool = False) -> Node:
        sides = node.children[:: 1 if node.text in (">", r"\ge") else -1]
        left, right = (Node("function", r"\ln", (s,)) if logarithmic else s for s in sides)
        return Node("add", "", (left, Node("negate", "", (right,))))

    for first, second in ((False, False), (True, False), (False, True), (True, True)):
        sides = margin(condition, logarithmic=first), margin(link, logarithmic=second)
        margins = Node("link", "=", sides)
        try:
            every = [
                list(_for_all_indices(margins, (), s, thin=True))
                for s in probed(symbol(POINT), scope)
            ]
        except UndefinedError:
            continue
        values = np.array([_numbers(seen) for seen in every])
        telling = [each.T for each in values.swapaxes(0, 1) if np.abs(each).max() > CLOSE]
        if telling and all(_have_one_ratio(*each) for each in telling):
            return Observation(holds=True)
    return Observation(holds=False)
