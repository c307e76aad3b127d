"""What the text supposes, for how long, and the circumstances in which a step is tried."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fisher_lda.checker.evaluation.relations import ORDERS
from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings import provisos
from fisher_lda.checker.notes.readings.knowledge import Knowledge
from fisher_lda.checker.notes.spelling import POINT
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.text.prose import Cue, Prose
from fisher_lda.checker.notes.trees import (
    ZERO,
    bare,
    has,
    is_numeric,
    is_zero,
    key,
    keys,
    symbols,
)
from fisher_lda.checker.notes.trials.attempts import Circumstance
from fisher_lda.checker.notes.trials.search import Search
from fisher_lda.checker.notes.verdicts.premises import is_put_forward

_CONDITION_LASTS = 600  # characters
_CONSTRAINED = re.compile("lagrang|unit (?:length|norm)|拉格朗日|单位长", re.IGNORECASE)
_LOCAL = re.compile(r"\bthis (?:sub)?section|本小?节|这一小?节", re.IGNORECASE)
_FOR_ANY = re.compile(r"for (?:any|all|every)\b|任[意何一]|所有", re.IGNORECASE)
_MINIMISED = re.compile(r"(?:minimi[sz]\w+|[最极]小化)\W*$", re.IGNORECASE)
_COEFFICIENTS = ("w", r"\beta", r"\theta")
_MOST = 3  # equations at once


@dataclass(frozen=True)
class _Supposed:
    node: Node
    link: Link | None
    start: int


def _constraints_in(tree: Node) -> Iterator[Node]:
    """What a multiplier multiplies, as in λ(wᵀw − 1)."""
    for node in tree.walk() if r"\lambda" in tree.letters else ():
        if (
            node.kind == "product"
            and len(node.children) == 2
            and node.children[0].text == r"\lambda"
        ):
            inside = bare(node.children[1])
            if inside.kind == "add" and any(map(is_numeric, inside.children)):
                yield inside


class Suppositions:
    def __init__(self, knowledge: Knowledge, prose: Prose) -> None:
        self.knowledge, self.prose = knowledge, prose
        self._equations: list[_Supposed] = []
        self._provisos: dict[str, Link] = {}  # the last formula that amounts to each
        self._cases: list[tuple[str, Link]] = []  # each ends where that proviso is revoked
        self._constraint: list[_Supposed] = []  # that of the last Lagrangian
        self._said: set[Node] = set()
        self._stationary: dict[str, _Supposed] = {}  # by the variable
        self._read_to = 0

    def enter(self, link: Link) -> None:
        """Forget what the words since the last step have given up."""
        passage, self._read_to = self.prose.text[self._read_to : link.start], link.start
        ended = [at for name, at in self._cases if provisos.is_revoked(name, passage)]
        ended += [at for _, at in self._cases if not self._is_within_its_section(at, link)]
        if provisos.GIVEN_UP.search(passage):
            ended += [each.link for each in self._equations[-1:] if each.link]
        for at in (each for each in ended if not each.declared):
            self._cases = [each for each in self._cases if each[1] is not at]
            self._provisos = {name: each for name, each in self._provisos.items() if each is not at}
            self._equations = [each for each in self._equations if each.link is not at]
            self._said.discard(at.node)
            self.knowledge.definitions.withdraw(at)

    def is_supposed(self, link: Link) -> bool:
        """Whether the text puts this forward as a supposition. A claim that fails is not one."""
        return link.node in self._said or is_put_forward(link, self.knowledge)

    def suppose(self, link: Link) -> None:
        self._said.add(link.node)
        if link.relation != "=":
            self.knowledge.bounds[:] = [*self.knowledge.bounds[-_MOST:], link.node]
        elif link.head.left.kind == "derivative":
            self._stationary_at(link.head.left.children[1], link.left, link.start)
        else:
            older, recent = self._equations[: -2 * _MOST], self._equations[-2 * _MOST :]
            declared = (each for each in older if each.link and each.link.declared)
            self._equations = [*declared, *recent, _Supposed(link.node, link, link.start)]

    def provide(self, name: str, link: Link) -> None:
        """Take note that a supposition amounts to one of the provisos."""
        self._provisos[name] = link
        self.narrow(name, link)

    def narrow(self, name: str, link: Link) -> None:
        """Take note of a special case that ends where the proviso does."""
        self._cases = [*self._cases[-4 * _MOST :], (name, link)]

    def notice(self, tree: Node, start: int) -> None:
        """Take note of an objective, which later steps may take to be at its optimum."""
        for constraint in _constraints_in(tree):
            self._constraint = [_Supposed(Node("link", "=", (constraint, ZERO)), None, start)]
        for node in map(bare, tree.children if tree.kind == "link" else (tree,)):
            if node.kind in ("derivative", "extremum") and not node.children[1].is_index_letter:
                objective, variable = node.children[:2]
                if not has(objective, "unreadable", "derivative"):
                    self._stationary_at(
                        variable, Node("derivative", "", (objective, variable)), start
                    )

    def notice_words(self, formula: Node, start: int) -> None:
        """Take note of a sum of squares that the words before it ask to be made small."""
        variables = {each for each in symbols(formula) if key(each) in _COEFFICIENTS}
        is_a_loss = len(variables) == 1 and has(formula, "add") and has(formula, "power")
        if is_a_loss and _MINIMISED.search(self.prose.before(start)):
            (variable,) = variables
            self._stationary_at(variable, Node("derivative", "", (formula, variable)), start)

    def notice_function(self, call: Node, start: int) -> None:
        variable = call.children[1]
        if variable.kind == "symbol" and not variable.indices and key(variable) not in (POINT, "X"):
            self._stationary_at(variable, Node("derivative", "", (call, variable)), start)

    def notice_gradient(self, link: Link) -> None:
        """A gradient that was worked out is quicker to solve than one by differences."""
        head = bare(link.head.left)
        if (
            head.kind == "derivative"
            and not is_zero(link.right)
            and not has(link.right, "derivative")
        ):
            self._stationary_at(head.children[1], link.right, link.start)

    def _stationary_at(self, variable: Node, gradient: Node, start: int) -> None:
        self.knowledge.variables.add(name := key(variable))
        self._stationary.pop(name, None)
        terms = self.knowledge.lexicon.terms(name)[:1]
        if not (variable.indices and any("classes" in term.axes for term in terms)):
            self._stationary[name] = _Supposed(Node("link", "=", (gradient, ZERO)), None, start)

    def has_an_objective_in(self, link: Link) -> bool:
        """Whether the text has given a function of one of its symbols to be made stationary."""
        given = (self._stationary[name] for name in keys(link.node) & self._stationary.keys())
        return any(link.section - self.prose.section(each.start) <= 1 for each in given)

    def stationary_in(self, name: str, link: Link) -> tuple[Node, int] | None:
        """The gradient in this symbol that its section sets to zero, and where."""
        found = self._stationary.get(name)
        is_near = found and self.prose.section(found.start) == link.section
        return (found.node, found.start) if found and is_near else None

    def binds(self, name: str, link: Link) -> bool:
        """Whether a supposition in force says something of this symbol."""
        return any(name in keys(each.node) for each in self._in_force(link))

    def _in_force(self, link: Link) -> list[_Supposed]:
        return [each for each in self._equations if each.link and self._reaches(each.link, link)]

    def provided(self, link: Link) -> tuple[str, ...]:
        """The provisos that hold here, by a declaration, the words nearby or a formula."""
        passage = self.prose.passage_before(link.head.start)
        words = f"{self.prose.declared(link.start)}. {passage}{link.after}"
        supposed = {name for name, at in self._provisos.items() if self._reaches(at, link)}
        said = supposed.union(provisos.stated(words), provisos.granted(link.head.before))
        return tuple(name for name in provisos.PROVISOS if name in said)

    def circumstances(self, link: Link, search: Search) -> Iterator[Circumstance]:
        """Those beyond "any values" that bear on what its readings met, the weakest first."""
        met = {slot for attempt in search.failures for slot in attempt.chosen}
        is_general = link.relation in ORDERS and _FOR_ANY.search(link.head.before)
        if search.has_variable and not (link.gives_a_gradient or is_general):
            yield Circumstance(at_optimum=True)
        if said := self.provided(link):
            yield Circumstance(provisos=said)
            yield from [Circumstance(at_optimum=True, provisos=said)] * search.has_variable
        if search.has_variable and self._weighs_no_spread(link):
            yield Circumstance(at_optimum=True, provisos=(provisos.MEANS_ALONE,))
        # The optimum, where it has a value, is also the best place to start solving from.
        best = any(attempt.circumstance.at_optimum for attempt in search.failures)
        local = [
            _Supposed(c, None, link.start)
            for c in link.conditions
            if c.text == "=" and c.kind == "link"
        ]
        bearing = [s for s in (*self._in_force(link), *local) if keys(s.node) & met]
        supposed = bearing[-_MOST:]
        declared = [s for s in bearing if s.link and s.link.declared][-_MOST:]
        stationary = [each for name, each in self._stationary.items() if name in met][-2:]
        # A gradient that is being worked out is not thereby zero.
        stationary = [] if link.head.left.kind == "derivative" or is_general else stationary
        latest = supposed[-1:]
        systems: tuple[list[_Supposed], ...] = (
            latest,
            stationary[-1:],
            stationary + latest,
            stationary + supposed,
            supposed,
        )
        bound = [
            each for each in self._constraint if stationary and not latest and keys(each.node) & met
        ]
        systems = (
            *([each] for each in declared),
            declared,
            *systems,
            stationary[-1:] * len(bound) + bound,
        )
        variables = frozenset(self.knowledge.variables & met)
        for system in filter(None, dict.fromkeys(map(tuple, systems))):
            nodes, places = tuple(s.node for s in system), tuple(s.start for s in system)
            yield Circumstance(best, nodes, variables, places)

    def _weighs_no_spread(self, link: Link) -> bool:
        """Whether the text has fixed a length, and has yet to bring in any spread."""
        lexicon, used = self.knowledge.lexicon, self.knowledge.used | keys(link.node)
        has_spread = any(term.unit == 2 for name in used for term in lexicon.terms(name))
        is_a_direction = any(
            term.scale_free for name in keys(link.left) for term in lexicon.terms(name)
        )
        return (
            is_a_direction
            and not has_spread
            and bool(_CONSTRAINED.search(self.prose.passage_before(link.start)))
        )

    def _reaches(self, supposition: Link, link: Link) -> bool:
        """A condition lasts for its paragraph, and any other supposition into the next section."""
        if supposition.declared:
            return not self.prose.has_lapsed(supposition.start, link.start)
        if supposition.cue is Cue.CONDITION and link.start - supposition.start >= _CONDITION_LASTS:
            return False
        is_near = link.section - supposition.section <= 1
        return is_near and self._is_within_its_section(supposition, link)

    def _is_within_its_section(self, supposition: Link, link: Link) -> bool:
        """If it says that it is for that section alone."""
        return link.section == supposition.section or not _LOCAL.search(supposition.head.before)
