"""Decision rules: each is tried on the means of the classes, and compared with the usual rule."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from fisher_lda.checker.errors import FormulaError
from fisher_lda.checker.evaluation.arithmetic import Array, number
from fisher_lda.checker.evaluation.evaluate import evaluate
from fisher_lda.checker.evaluation.scope import FreeIndexError
from fisher_lda.checker.evaluation.series import holds
from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.readings.meanings import Arbitrary, Defined, Usual
from fisher_lda.checker.notes.readings.options import StepOptions
from fisher_lda.checker.notes.readings.scope import Held, NotesScope
from fisher_lda.checker.notes.slips import failures
from fisher_lda.checker.notes.slips.findings import Finding
from fisher_lda.checker.notes.slips.retyping import Repair, sign_of, written
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import bare, has, is_counted, keys
from fisher_lda.checker.notes.trials.attempts import ANYWHERE, Circumstance
from fisher_lda.checker.notes.trials.forms import observe
from fisher_lda.checker.notes.trials.search import Search

_TURNED = {
    "<": ">",
    ">": "<",
    r"\le": r"\ge",
    r"\ge": r"\le",
    r"\arg\max": r"\arg\min",
    r"\arg\min": r"\arg\max",
}
_CLASS = r"(?:(?:class|group|population|类别?|总体)\s*\$*\s*|(?:[CGD]\}?|omega)_\{?|第\s*\$*\s*)"
_CLASS += r"(?P<number>[012一二])(?![\d.]\d)"
_ASSIGNS = re.compile(
    r"class|assign|allocat|choose|predict|decide|belong|label|\\in|[判分归属]|预测", re.IGNORECASE
)
_OTHERWISE = re.compile(
    r"otherwise|else|[.。;；]\s|否则|反之|其余|\\\\|\n\s*[-*\n]|[若当]|如果|\bif\b|\bwhen\b"
)
_ERRS = re.compile(r"misclassif|wrongly|actually|in fact|[误错][判分]|[判分]错|实际", re.IGNORECASE)
_DRAWS = 4
_READINGS = 5
_SCORE = "@score"


def judge_rule(link: Link, knowledge: Knowledge) -> Finding | None:
    """None if this is no rule, or if the text leaves too much open to try it."""
    right = bare(link.right)
    if link.relation == "=" and right.kind == "cases" and (branch := _branch(right)):
        test, label = branch
    elif link.relation == "=" and right.kind == "extremum" and is_counted(right):
        test, label = right, None
        if right.text not in _TURNED or link.earlier or has(link.left, "extremum"):
            return None
    elif (
        link.relation in _TURNED
        and (label := _class_in_words(link, knowledge.lexicon.source)) is not None
    ):
        test = link.node
    else:
        return None
    rights = _tried(test, label, link, knowledge)
    if rights is None or (not rights and test is link.node):
        return None if test is link.node else Finding("defined")
    if not rights or any(rights):
        usual = as_the_usual_rule(link, test, knowledge)
        if usual or not all(rights):
            return usual or (None if test is link.node else Finding("defined"))
        if rights and _parts_midway(test, link, knowledge):
            return Finding("true", "rule")
        return Finding("assumed" if test is link.node else "defined")
    return _reversed(test, label, link, knowledge)


def _reversed(test: Node, label: int | None, link: Link, knowledge: Knowledge) -> Finding:
    sign, turned = sign_of(test), _TURNED[test.text]
    if label is None:
        # Among many classes, a rule may be wrong whichever way it is turned.
        rights = _tried(replace(test, text=turned), None, link, knowledge)
        if not (rights and all(rights)):
            return Finding("defined")
        tex = written(link.node, (sign, turned))
    elif test is link.node:
        tex = written(replace(test, text=turned))
    else:
        tex = _all_turned(link.node)
    return Finding.of_a_slip("reversed", {}, None, Repair(link.node, sign, tex))


def as_the_usual_rule(link: Link, test: Node, knowledge: Knowledge) -> Finding | None:
    """True if `test` picks the class with the best score, and false if it does after one edit."""
    subject, is_a_choice = knowledge.lexicon.subject, test.kind == "extremum"
    counts = Counter(knowledge.layouts.classes_in(test))
    classes = sorted(counts, key=lambda k: k.text)
    # A third one beside them may be a slip.
    numbered = [k for k in classes if k.kind == "number"]
    repeated = [k for k in classes if counts[k] > 1]
    classes = next((pair for pair in (numbered, repeated) if len(pair) == 2), classes)
    if not subject.score or not (is_a_choice or len(classes) == 2):
        return None
    meaning = Usual(subject.by_name[subject.score], is_function=True)
    options = StepOptions(link, knowledge, (f"{_SCORE}#()", [meaning]), solved=True)
    if is_a_choice:
        best = Node("extremum", r"\arg\max", (_score(test.children[1]), test.children[1]))
        search, rules = Search(Node("link", "=", (test, best)), options), [ANYWHERE]
    else:
        search, scores = Search(test, options, link.conditions), tuple(map(_score, classes))
        rules = [Circumstance(rearranges=Node("link", sign, scores)) for sign in "<>"]
    used = {term.name for name in keys(test) for term in knowledge.lexicon.terms(name)[:1]}
    if used.isdisjoint(subject.weights):
        rules += [replace(each, provisos=("balanced",)) for each in rules]
    if "covariance" in used:  # The scores may have been given with one for each class.
        rules += [replace(each, provisos=(*each.provisos, "shared")) for each in rules]
    for circumstance in rules:
        if held := search.run(circumstance, _READINGS * (6 if is_a_choice else 1)):
            return Finding("true", "usual rule", attempt=held)
    slip = failures.of_a_rearrangement(search, None if test is link.node else link.node)
    return slip and replace(slip, reason="not the usual rule")


def _score(k: Node) -> Node:
    return Node("call", "", (replace(symbol(_SCORE, (k,)), kind="callee"), symbol(POINT)))


def _parts_midway(test: Node, link: Link, knowledge: Knowledge) -> bool:
    """Whether its two sides are equal halfway between the means."""
    if test.kind == "extremum":
        return False
    search = Search(replace(test, text="="), StepOptions(link, knowledge, solved=True))
    scope = (search.run(most=8) or search.failures[0]).scope
    assert scope
    try:
        return observe(search.node, "", (), scope.bind(POINT, Held(_means(scope).mean(0)))).holds
    except (FormulaError, FreeIndexError):
        return False


def _all_turned(node: Node) -> str:
    return re.sub(r"[<>]|\\[lg]e(?![a-z])", lambda match: _TURNED[match[0]], written(node))


def _branch(cases: Node) -> tuple[Node, int] | None:
    """The first condition, and the class that it picks."""
    values = [bare(case.children[0]) for case in cases.children]
    names = [
        value.indices[0] if value.kind == "symbol" and value.indices else value for value in values
    ]
    _, *conditions = cases.children[0].children
    if len(names) != 2 or not all(name.text.isdecimal() for name in names) or len(conditions) != 1:
        return None
    return (conditions[0], int(names[0].text)) if conditions[0].text in _TURNED else None


def _class_in_words(link: Link, source: str) -> int | None:
    """As in "if …, choose class 1" and "choose class 1 if …"."""
    is_chained = link.later or (link.earlier and link.earlier.relation != "=")
    if is_chained or _ERRS.search(link.lead_in[-20:] + link.after[:40]):
        return None
    ahead = source[max(0, link.formula.start - 70) : link.formula.start]
    leading = re.search(rf"{_CLASS}\W*(?:if|when(?:ever)?|当且仅当)\W*$", ahead, re.IGNORECASE)
    clause = (
        leading[0] + ahead if leading else _OTHERWISE.split(source[link.end : link.end + 70])[0]
    )
    found = leading or re.search(_CLASS, clause, re.IGNORECASE)
    if not (found and _ASSIGNS.search(clause)):
        return None
    return {"一": 1, "二": 2}.get(found["number"]) or int(found["number"])


def _tried(test: Node, label: int | None, link: Link, knowledge: Knowledge) -> list[bool] | None:
    """For each draw on which the rule parts the two means, whether it parts them rightly.

    None if the text leaves too much open.
    """
    options = StepOptions(link, knowledge, solved=True)
    subject = options.subject
    sides = test.children if label is not None else (test.children[0],) * 2
    search = Search(Node("link", "=", sides), options)
    sensible = search.run(most=8) or next(iter(search.failures), None)
    if not (sensible and subject.typical and POINT in sensible.chosen):
        return None
    for meaning in sensible.chosen.values():
        if isinstance(meaning, Arbitrary) or (isinstance(meaning, Usual) and meaning.term.variable):
            return None
    picks = sensible.reading.picks
    attempts = (search.attempt(search.node, ANYWHERE, picks, draw) for draw in range(_DRAWS))
    scopes = [each.scope for each in attempts if each.scope]
    defined = (m.definitions[0] for m in sensible.chosen.values() if isinstance(m, Defined))
    try:
        # A rule with an example's numbers in it is not for means drawn at random.
        is_random = len({_means(scope).tobytes() for scope in scopes}) > 1
        if is_random and any(each.is_numeric for each in defined):
            return None
        rights = [right for scope in scopes for right in _on_the_means(test, label, scope)]
    except (FormulaError, FreeIndexError, ValueError):  # Given means and drawn ones may not match.
        return None
    return rights if len(rights) > 1 else []


def _means(scope: NotesScope) -> Array:
    typical = scope.reading.options.subject.typical
    return np.array([scope.term(typical, k) for k in scope.reading.data.classes])


def _on_the_means(test: Node, label: int | None, scope: NotesScope) -> list[bool]:
    classes, right = list(scope.reading.data.classes), []
    if label is not None and label not in classes:
        return []
    for k, mean in zip(classes, _means(scope), strict=True):
        at_mean = scope.bind(POINT, Held(mean))
        if label is None:
            right.append(_picked(test, classes, at_mean) == k)
        else:
            right.append(bool(holds(test, at_mean)) == (k == label))
    return right[:1] if len(set(right)) == 1 else []


def _picked(choice: Node, classes: list[int], scope: NotesScope) -> int:
    """Whatever letter it has for a class."""
    objective, letter = choice.children[:2]
    scores = {
        k: number(evaluate(objective, scope.bind(letter.text, k)), "an objective") for k in classes
    }
    return (max if "max" in choice.text else min)(classes, key=scores.__getitem__)
