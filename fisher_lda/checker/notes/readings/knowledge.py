"""What a document has established so far."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fisher_lda.checker.latex.tree import Node
from fisher_lda.checker.notes.readings.layouts import Layouts
from fisher_lda.checker.notes.readings.meanings import Arbitrary, Defined, Meaning, Size, Usual
from fisher_lda.checker.notes.readings.memory import Memory
from fisher_lda.checker.notes.readings.reading import LAYOUT
from fisher_lda.checker.notes.subject import Term
from fisher_lda.checker.notes.symbols.definitions import Definitions
from fisher_lda.checker.notes.symbols.lexicon import Lexicon
from fisher_lda.checker.notes.text.links import Link
from fisher_lda.checker.notes.trees import key, keys

_SOLUTION = re.compile(r"\\hat\{(.+)\}|(.+?)(?:\^\*|_(?:opt|mle?|map|ls|ols|ridge|\*))")


@dataclass
class Knowledge:
    lexicon: Lexicon
    definitions: Definitions
    layouts: Layouts
    variables: set[str] = field(default_factory=set)  # what it differentiates by, or optimises
    settled: dict[str, Meaning] = field(default_factory=dict)  # shapes under which a step held
    variants: dict[str, str] = field(default_factory=dict)  # of each term, as it last held
    needed: dict[str, tuple[str, Link]] = field(default_factory=dict)  # a variant, by a step
    roles: dict[Term, list[str]] = field(default_factory=dict)  # the symbols defined as each term
    bounds: list[Node] = field(default_factory=list)  # the inequalities that it supposes
    used: set[str] = field(default_factory=set)  # the symbols of its steps
    proven: set[str] = field(default_factory=set)  # those of the steps that held
    unprojected: set[str] = field(default_factory=set)  # what a step multiplied by the solution
    doubted: Counter[str] = field(default_factory=Counter)  # unconfirmed steps since a true one
    factors: dict[str, Meaning] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)
    section: int = 0

    def enter(self, link: Link) -> None:
        """A letter may stand for another term, or another scaling, in the next section."""
        for name in self.lexicon.enter(link.start):
            self.settled.pop(name, None)
            self.factors.pop(name, None)
        if link.section != self.section:
            self.section, self.variants, self.needed = link.section, {}, {}
            self.factors = {n: m for n, m in self.factors.items() if n != r"\Sigma"}
            self.settled = {n: m for n, m in self.settled.items() if not isinstance(m, Usual)}

    def learn(self, chosen: Mapping[str, Any], *, is_true: bool) -> None:
        """A step held under these choices, so later steps try them first."""
        self.proven.update(chosen)
        for name, meaning in chosen.items():
            if name == LAYOUT:
                self.layouts.one_variable_in = self.section if meaning.features == 1 else None
            elif type(meaning) in (Arbitrary, Usual, Size):
                self.settled[name] = meaning
            elif name in self.lexicon.subject.by_name:
                self.variants[name] = meaning
            elif isinstance(meaning, Defined) and is_true:
                meaning.definitions[0].has_served = True

    def count(self, link: Link) -> None:
        """A step has had its verdict."""
        self.used |= keys(link.left if link.declared else link.node)
        if link.verdict == "unconfirmed":
            self.doubted.update(keys(link.node))
        elif link.verdict == "true":
            for name in keys(link.node):
                del self.doubted[name]

    @property
    def derived(self) -> Mapping[str, Meaning]:
        """The meanings that are worked out from another symbol."""
        return self.factors | self.lexicon.pieces | self.lexicon.fixed

    def solved_for(self, name: str) -> str | None:
        """The w of ŵ or w^*, if w is a variable."""
        match = _SOLUTION.fullmatch(name.rstrip("#"))
        base = (match[1] or match[2]) + "#" * name.count("#") if match else None
        return base if base in self.variables else None

    def has_own_symbols(self, link: Link) -> bool:
        """Whether an earlier step gave one of its symbols a meaning."""
        names = (name.removesuffix("()") for name in keys(link.node))
        earlier = (each for name in names for each in self.definitions.before(name))
        return any(
            each.link.formula is not link.formula and not each.is_numeric for each in earlier
        )

    def is_undefined(self, node: Node) -> bool:
        """Whether this is a symbol or a call that has no definition yet."""
        head = node.children[0] if node.kind == "call" else node
        if head.kind not in ("symbol", "callee") or head.text.startswith("P("):
            return False
        return not self.definitions.before(key(head).removesuffix("()"))

    def is_variable(self, name: str) -> bool:
        by_convention = any(term.variable for term in self.lexicon.terms(name)[:1])
        return by_convention or name in self.variables or bool(self.solved_for(name))
