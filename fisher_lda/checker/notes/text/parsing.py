"""A document's formulas as steps, read in the dialect of the document as a whole."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from fisher_lda.checker.errors import UnreadableError
from fisher_lda.checker.evaluation.relations import ORDERS
from fisher_lda.checker.latex.brackets import STRAY, depths, split
from fisher_lda.checker.latex.dialect import Dialect
from fisher_lda.checker.latex.macros import Macros
from fisher_lda.checker.latex.mentions import claims_something
from fisher_lda.checker.latex.parse import parse, parse_symbol
from fisher_lda.checker.latex.tokens import Token, spell, tokenize
from fisher_lda.checker.latex.tree import Node, symbol
from fisher_lda.checker.latex.vocabulary import RELATIONS
from fisher_lda.checker.notes.formats.document import Document, Piece
from fisher_lda.checker.notes.text.callees import Callees, callees_in
from fisher_lda.checker.notes.text.commands import guessed, is_unknown
from fisher_lda.checker.notes.text.links import Link, Mention
from fisher_lda.checker.notes.text.prose import MATHS, Prose
from fisher_lda.checker.notes.text.shorthand import tidied
from fisher_lda.checker.notes.trees import is_numeric, is_simple

_DISTINCT = re.compile(
    r"[\s,，(（]*(?:for(?: all| any)?|when(?:ever)?|if|where|当|其中|对于?)?\s*(?:\$|\\\()\s*"
    r"(?:\\forall\s*)?([ijkl])\s*(?:\\neq?|≠)\s*([ijkl]|\\ell)"
)
_EQUALS = ("=", r"\approx")
_A_LETTER = r"(?:[a-z]|\\(?!tag|label|cdot|times|right|end|q?quad|[lgn]e)[a-z])"
# A derivative, or a changed value as in x' = x − μ
_PRIME_OF_ANOTHER_KIND = re.compile(r"(?:\b[fg]|\\l(?:n|og))\s*'\s*\(|\b(\w)'\s*=\s*\1\s*[-+]")
_PRIME_OF_A_MATRIX = re.compile(r"'\}?\s*(?:\\\w+\{)?\\?[A-Z]|\)\([^()]*\)'|\)'\(")
_OTHER_MATTER = re.compile(rf"[.。]\W*\w|{MATHS}")
_SUBJECT_TO = re.compile(r"(?:\{?\\\w+\s*\{\s*)?(?:\bs\.\s?t\b|subject)")
_LAYOUT = re.compile(r"\\begin\{\w+\*?\}(?:\{[lcr]+\})?|&|\\\\|,(?!\s*[\w\\])")
_UNKNOWN_RELATION = re.compile(
    r"\\(?:[a-z]*eq|[a-z]*(?:approx|sim|less|gtr)|cong|asymp|bowtie|prop)|[≃≅≶≷]"
)


class Reader:
    """Parses each formula in the dialect that the document as a whole is written in."""

    def __init__(self, document: Document, prose: Prose, preamble: str = "") -> None:
        self.prose = prose
        formulas = [piece for piece in document.pieces if piece.kind in ("inline", "display")]
        every = " ".join(piece.text for piece in formulas)
        self._macros = {each: macro for each in formulas if (macro := _declared_macro(each))}
        macros = Macros(guessed(every) | dict(self._macros.values()))
        for text in (preamble, *(piece.text for piece in document.pieces)):
            macros.learn(text)
        words = set(_words_in([piece.text for piece in formulas]))
        transposes = (
            _transposes(every) | {"'"}
            if prose.is_set("prime", len(prose.source))
            else _transposes(every)
        )
        self.dialect = Dialect(True, transposes, run_together=frozenset(words), macros=macros)
        self._functions = {
            name for piece in formulas for name in callees_in(self._tokens(piece.text), sure=True)
        }
        self._functions |= {
            token.text + "_{" * ("_" in each.formulas[0].text)
            for each in prose.statements
            if each.formulas and re.search("function|函数", each.words)
            for token in self._tokens(each.formulas[0].text)[:1]
        }
        self._last: Link | None = None

    def links(self, formula: Piece) -> list[Link]:
        """Raises UnreadableError if not even the relations can be told apart."""
        tex, bound = self._prepared(formula)
        if formula in self._macros or not claims_something(tex, bound, self.dialect):
            return []
        try:
            claims = parse(tex, bound, self.dialect)
        except UnreadableError:
            signs = [token.text for depth, token in depths(self._tokens(tex)) if not depth]
            if signs and not any(
                sign in RELATIONS or _UNKNOWN_RELATION.match(sign) for sign in signs
            ):
                return []
            raise
        if len(claims.links) == 1 and self._bounds_the_words(formula, claims.links[0]):
            return []
        found: list[Link] = []
        afterwards = self._conditions_after(formula)
        for node, conditions in zip(claims.links, claims.conditions, strict=True):
            for part, premise_ends in _flattened(node):
                is_new = not any(part is link.node for link in found[-20:])
                if part.kind == "link" and is_new and not _is_a_range(part):
                    found.append(self._link(formula, part, conditions + afterwards, premise_ends))
        return _with_numbers_first(found)

    def mention(self, formula: Piece) -> Mention | None:
        tex, bound = self._prepared(formula)
        try:
            links = parse(f"{tex}=0", bound, self.dialect).links
        except UnreadableError:
            return None
        if not (links and links[0].children):
            return None
        return Mention(links[0].children[0], formula.start, formula.end, formula.declared)

    def objective(self, formula: Piece) -> Mention | None:
        """What a formula asks to be made large or small, ahead of its constraints."""
        head, *constraints = _SUBJECT_TO.split(formula.text, 1)
        if not constraints or "=" in head or not re.search("max|min", head):
            return None
        return self.mention(replace(formula, text=_LAYOUT.sub(lambda m: " " * len(m[0]), head)))

    def _conditions_after(self, formula: Piece) -> tuple[Node, ...]:
        """The i ≠ j of a "for i ≠ j" that follows the formula."""
        match = _DISTINCT.match(self.prose.source, formula.end)
        return (Node("link", r"\ne", (symbol(match[1]), symbol(match[2]))),) if match else ()

    def _prepared(self, formula: Piece) -> tuple[str, Callees]:
        tex = tidied(formula.text)
        return tex, Callees(self._functions | set(callees_in(self._tokens(tex), sure=False)))

    def _tokens(self, tex: str) -> list[Token]:
        try:
            return tokenize(tex, self.dialect)
        except UnreadableError:
            return []

    def _braces(self, link: Node) -> Iterator[Node]:
        """Each symbol under a brace, with what the brace spans."""
        for node in link.walk():
            if node.kind == "group" and node.tokens and node.tokens[0].text.endswith("erbrace"):
                _, *labels = split(list(node.tokens), lambda token: token.text in ("_", "^"))
                label = re.sub(r"^\{\s*=?(.*)\}$", r"\1", spell(labels[0]) if labels else "")
                with suppress(UnreadableError):
                    yield Node("named", "", (parse_symbol(label, self.dialect), node.children[0]))

    def _link(self, formula: Piece, node: Node, conditions: tuple[Node, ...], led: bool) -> Link:
        left, right = node.children
        last = self._last
        tokens = (*left.tokens, *node.tokens)
        start, end = formula.start + tokens[0].start, formula.start + max(t.end for t in tokens)
        conditions += tuple(self._braces(node))
        link = Link(formula, node, start, end, conditions, section=self.prose.section(start))
        # In y ∈ C = {a, b} the list is said of C alone.
        lists = last and last.relation == r"\in" and right.kind in ("set", "tuple")
        goes_on = last and left.kind == "previous" and self._continues(last, formula)
        starts_afresh = lists or (last and _compares_a_result(last) and node.text in _EQUALS)
        if last and ((left is last.right and not starts_afresh) or goes_on):
            link.node = Node("link", node.text, (last.right, right), node.tokens)
            link.earlier, last.later = last, link
            _ = link.head  # Asked in order, this never recurses far.
        link.tex = f"{link.left.tex} {link.relation} {link.right.tex}"
        kinds = (token.kind for side, _ in link.new_sides for token in side.tokens)
        link.stray = next((STRAY[kind] for kind in kinds if kind in STRAY), "")
        link.assumed = "@assume" in formula.text or self.prose.is_set("assumed", start)
        link.premise = last if led else None
        link.before, link.after = self.prose.before(start), self.prose.after(end)
        self._last = link
        return link

    def _bounds_the_words(self, formula: Piece, node: Node) -> bool:
        """In "of dimension $≤ K$" the words are the left side, and no formula before them."""
        is_open = node.kind == "link" and node.children[0].kind == "previous"
        if not is_open or node.text not in ORDERS or formula.kind != "inline":
            return False
        return not (self._last and self._continues(self._last, formula))

    def _continues(self, last: Link, formula: Piece) -> bool:
        between = self.prose.text[last.formula.end : formula.start]
        return formula.kind == "display" or not _OTHER_MATTER.search(between)


def _compares_a_result(link: Link) -> bool:
    """The middle of a = 2 > b = 1, after which b has a chain of its own."""
    is_a_result = link.earlier and link.earlier.relation in _EQUALS and is_numeric(link.left)
    return bool(is_a_result) and link.relation in ORDERS and not is_numeric(link.right)


def _with_numbers_first(links: list[Link]) -> list[Link]:
    """Such a comparison can be judged only once b has its numbers."""
    for at in range(len(links) - 1):
        first, second = links[at : at + 2]
        is_apart = not first.later and second.head.left is first.right
        if is_apart and _compares_a_result(first) and second.relation in _EQUALS:
            links[at : at + 2], first.end = (second, first), second.end
    return links


def _declared_macro(formula: Piece) -> tuple[str, str] | None:
    """In a declaration, an unknown command is what it equals, or else a symbol of its own."""
    match = re.fullmatch(r"\s*(\\[a-zA-Z]+)\s*(?:=(.*))?", formula.text, re.DOTALL)
    if not (formula.declared and match and is_unknown(match[1])):
        return None
    return match[1], (
        match[2] or guessed(match[1]).get(match[1], rf"\operatorname{{{match[1][1:]}}}")
    ).strip()


def _flattened(node: Node) -> Iterator[tuple[Node, bool]]:
    """Each link, and whether an arrow leads to it."""
    if node.kind != "logic":
        yield node, False
    else:
        for side, chain in enumerate(node.children):
            for at, link in enumerate(chain.children):
                yield link, bool(side and not at)


def _is_a_range(link: Node) -> bool:
    """`c = 1, 2` and `j ≠ k` say what an index runs over."""
    left, right = link.children
    if not re.fullmatch(r"(?:\(|.*,)?(?:[a-z]|\\ell)", left.tex.replace(" ", "")):
        return False
    listed = re.fullmatch(r"\d(?:,.*|\\dots.*|\)?)", right.tex.replace(" ", ""))
    return (left.is_index_letter and is_simple(right)) or bool(
        listed and re.search(",|dots", right.tex)
    )


def _words_in(formulas: list[str]) -> Iterator[str]:
    """Letters that are typed together as one name, and are no product."""
    # No one multiplies S by a b, so such an author's Sw is a name too.
    if any(re.search(r"(?<![\w\\])S[bB]\b|^\s*S[wW]\s*=(?!.*[wW])", tex) for tex in formulas):
        yield from ("Sw", "Sb", "St", "SW", "SB", "ST")
    for tex in formulas:
        if match := re.match(r"\s*([a-zA-Z]{3,4})(?:_\{?\w+\}?|\(\w\))?\s*=(.*)", tex, re.DOTALL):
            others = set(re.sub(r"\\[a-zA-Z]+", "", match[2]))
            yield from [match[1]] * (len(set(match[1]) - others) > 1)


def _transposes(tex: str) -> frozenset[str]:
    """A prime, a t or an H is a transpose unless the author has a better sign for that."""
    usual = len(re.findall(r"\^\s*\{?\s*(?:\\\w+\s*\{?\s*)?(?:T|\\top|\\intercal)", tex))
    primes = len(re.findall(r"'|\\prime", tex))
    sandwiched = re.search(rf"([a-z])\}}?'\s*\\?[A-Z][^=]{{0,20}}\1|[a-z]'{_A_LETTER}", tex)
    sandwiched = sandwiched or re.search(r"\)'(?!\s*=)" if usual else r"\)'", tex)
    turns = primes > 2 * usual or (sandwiched and not re.search(r"(?:'|\\prime\}?)\(", tex))
    is_taken = _PRIME_OF_ANOTHER_KIND.search(tex) and not _PRIME_OF_A_MATRIX.search(tex)
    found = {"'"} if turns and not is_taken else set()
    found |= set() if re.search(r"(?<![\^{a-zA-Z\\])(?<!prime )(?<!')H", tex) else {"H"}
    return frozenset(
        found | ({"t"} if not re.search(r"t\s*[-+]\s*1|\\sum_(?:t|\{t\b)", tex) else set())
    )
