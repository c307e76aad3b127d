"""Objectives, and other formulas that claim nothing. Only a slip in one makes it a step."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.notes.proofreading import proofread
from fisher_lda.checker.notes.proofreading.choices import upside_down
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.meanings import Usual
from fisher_lda.checker.notes.readings.options import StepOptions
from fisher_lda.checker.notes.slips import failures
from fisher_lda.checker.notes.slips.edits import OPPOSITES, Rank
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.retyping import Repair, sign_of, written
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import ONE, bare, collapsed, has, is_counted, key, keys
from fisher_lda.checker.notes.trials.forms import alone
from fisher_lda.checker.notes.trials.search import Search
from fisher_lda.checker.notes.verdicts import terms

_CRITERION = symbol("@criterion")
_READINGS = 6
_RISING = ("product", "group", "transpose", "absolute", "negate", "inverse", "fraction")
_MEASURES = (r"\operatorname{tr}", r"\det", r"\ln")
_MOST = re.compile(r"maximi[sz]|最大化|极大化", re.IGNORECASE)
_RAYLEIGH = re.compile("rayleigh|瑞利", re.IGNORECASE)  # Both its ends are of interest.
_WORST = re.compile("worst|最[差坏]", re.IGNORECASE)
_LEAST = re.compile(r"minim|small|reduc|小", re.IGNORECASE)


def slip_in_a_problem(link: Link, typed: Node, knowledge: Knowledge) -> Finding | None:
    """The criterion is to be made large. `typed` is the step with any "max" still in it."""
    if _WORST.search(link.head.before):
        return None
    if slip := upside_down(replace(link, node=typed), knowledge):
        return slip
    problems = [side for side in map(bare, typed.children) if side.kind == "extremum"]
    if not knowledge.lexicon.subject.criterion or len(problems) > 1:
        return None
    if not problems:
        is_asked = _MOST.search(link.before) and not _LEAST.search(link.before + link.after)
        is_a_ratio = is_asked and link.right.kind == "fraction"
        is_worst = bool(is_a_ratio) and _is_the_criterion(link, _upturned(link.right), knowledge)
        is_worst |= bool(is_asked) and [*_leanings(link.right, knowledge)] == [-1, -1]
        return Finding("false", "worst") if is_worst else None
    (problem,) = problems
    objective, is_most = problem.children[0], "max" in problem.text
    is_a_value = "arg" not in problem.text and problem is bare(typed.children[1])
    is_worst = set(_leanings(objective, knowledge)) == {-1 if is_most else 1}
    is_general = _RAYLEIGH.search(knowledge.lexicon.source, max(0, link.start - 600), link.end)
    if is_a_value or (is_general and not is_worst):
        return None
    # An undefined J may as well be a cost.
    if knowledge.is_undefined(objective) or is_counted(problem):
        return None
    if not is_worst and _is_defined_as_another(objective, knowledge):
        return None
    if is_worst or _is_the_criterion(
        link, _upturned(objective) if is_most else objective, knowledge
    ):
        sign = sign_of(problem)
        repair = Repair(typed, sign, written(typed, (sign, OPPOSITES[problem.text])))
        return Finding.of_a_slip("worst", {}, None, repair if sign.tokens else None)
    if objective in collapsed(objective):
        return Finding("false", "doubled", place=objective)
    search = _beside_the_criterion(link, objective, knowledge)
    if not is_most or objective.kind != "fraction" or search.run():
        return None
    changes = failures.changes(search, Rank.CAUTIOUS) if search.failures or search.errors else []
    slips = (each for each in changes if terms.is_a_slip(each, is_strict=False))
    mended = failures.repair_of(search, slips, typed)
    return Finding.of_a_slip("not the criterion", {}, None, mended) if mended else None


def slip_in_a_mention(link: Link, knowledge: Knowledge) -> Finding | None:
    """`link` has a formula without a relation for its left side."""
    if slip := slip_in_a_problem(link, link.node, knowledge):
        return slip
    if slip := proofread(link, knowledge, Finding("assumed")):
        return slip
    formula = bare(link.left)
    formula = formula.children[0] if formula.kind == "extremum" else formula
    if not has(formula, "transpose") or has(formula, "unreadable", "matrix", "call"):
        return None
    search = Search(alone(formula), StepOptions(link, knowledge))
    search.failures += filter(None, [search.run()])
    return failures.of_a_shape(search)


def _leanings(node: Node, knowledge: Knowledge, sign: int = 1) -> Iterator[int]:
    """For each matrix in it, 1 if it grows as the classes part, −1 if it shrinks, or else 0."""
    lexicon = knowledge.lexicon
    if node.kind == "symbol":
        terms = (lexicon.subject.by_name[name] for name in lexicon.subject.quotient)
        made = (each.body for each in knowledge.definitions.before(key(node))[:1] if each.term)
        projects = any(term.projected for term in lexicon.terms(key(node))[:1])
        names = keys(*made) if projects else {key(node)}  # as the WᵀSW of S̃ = WᵀSW does
        ways = [
            way
            for way, term in zip((1, -1), terms, strict=False)
            if any(lexicon.is_spelled(name, term) for name in names)
        ]
        is_solution = any(term.variable for term in lexicon.terms(key(node))[:1])
        yield from [sign * way for way in ways] or [0] * (
            not is_solution or key(node) == r"\lambda"
        )
    elif node.kind in _RISING or node.text in _MEASURES or node.kind == "number":
        for at, child in enumerate(node.children):
            falls = node.kind in ("negate", "inverse") or (node.kind == "fraction" and at == 1)
            yield from _leanings(child, knowledge, -sign if falls else sign)
    else:
        yield 0


def _is_defined_as_another(objective: Node, knowledge: Knowledge) -> bool:
    """The J of least squares is a cost."""
    head = objective.children[0] if objective.kind == "call" else objective
    name = key(head).removesuffix("()") if head.kind in ("symbol", "callee") else ""
    latest = knowledge.definitions.before(name)[:1]
    return any(not each.term and 0 in _leanings(each.body, knowledge) for each in latest)


def _upturned(ratio: Node) -> Node:
    return Node("fraction", "", (ONE, ratio))


def _is_the_criterion(link: Link, objective: Node, knowledge: Knowledge) -> bool:
    return bool(_beside_the_criterion(link, objective, knowledge).run(most=_READINGS))


def _beside_the_criterion(link: Link, objective: Node, knowledge: Knowledge) -> Search:
    subject = knowledge.lexicon.subject
    meaning = Usual(subject.by_name[subject.criterion])
    options = StepOptions(link, knowledge, (key(_CRITERION), [meaning]))
    return Search(Node("link", "=", (_CRITERION, objective)), options)
