"""LaTeX to tokens. Different spellings of one thing become one token, and spacing goes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fisher_lda.book.formulas.errors import UnreadableError

MAX_LENGTH = 20_000

GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|chi|"
    "psi|omega|varepsilon|varphi|ell|Gamma|Delta|Theta|Lambda|Pi|Sigma|Phi|Psi|Omega"
)
RELATIONS = frozenset(
    {"=", "<", ">", r"\le", r"\ge", r"\ne", r"\approx", r"\propto", r"\parallel", r"\perp", r"\in"}
)
CONNECTIVES = frozenset({r"\iff", r"\implies"})
SUBJECT_TO = r"\text{ s.t. }"
DOTS = r"\dots"

# Signs that make a claim which the checker cannot judge. They must not pass as a mere mention.
_OTHER_CLAIMS = r"""
    \sim \simeq \cong \asymp \doteq \ll \gg \prec \succ \preceq \succeq \subset \subseteq
    \supset \supseteq \notin \ni \not \to \rightarrow \longrightarrow \leftarrow \gets \mapsto
    \Leftarrow \impliedby \leftrightarrow \nless \ngtr \nleq \ngeq \nparallel \lesssim \gtrsim
    \leqq \geqq \eqqcolon \approxeq \varpropto \lessgtr \gtrless ≡ ≪ ≫ ∼ ≃ → ＝ ＜ ＞
"""
_CLAIMS = RELATIONS | CONNECTIVES | set(_OTHER_CLAIMS.split())

_SPELLINGS = {
    "=": r":= \coloneqq \equiv \triangleq",
    r"\le": r"\leq \leqslant ≤",
    r"\ge": r"\geq \geqslant ≥",
    r"\ne": r"\neq ≠",
    "<": r"\lt",
    ">": r"\gt",
    r"\approx": "≈",
    r"\propto": "∝",
    r"\in": "∈",
    r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔",
    r"\implies": r"\Rightarrow \Longrightarrow ⇒",
    r"\frac": r"\dfrac \tfrac \cfrac",
    r"\top": r"\intercal",
    r"\cdot": "·",
    r"\times": "×",
    r"\quad": r"\qquad",
    "-": "−",
    "*": r"\ast \star",
    "'": r"\prime",
    "|": r"\vert \lvert \rvert",
    r"\|": r"\Vert \lVert \rVert",
    DOTS: r"\cdots \ldots \vdots \ddots \dotsb \dotsc",
    ",": "，",
    ".": "。",
    ";": "；",
    r"\bar": r"\overline",
    r"\hat": r"\widehat",
    r"\tilde": r"\widetilde",
    r"\mathbf": r"\boldsymbol \bm \vec \pmb",
    r"\ln": r"\log",
    r"\operatorname{tr}": r"\operatorname{Tr} \operatorname{trace}",
    r"\operatorname{Cov}": r"\operatorname{cov}",
    r"\operatorname{Var}": r"\operatorname{var}",
    r"\operatorname{sign}": r"\operatorname{sgn}",
    r"\mathbb{E}": r"\operatorname{E}",
    r"\partial": r"\operatorname{d}",
    r"\arg\max": r"\argmax \operatorname{argmax}",
    r"\arg\min": r"\argmin \operatorname{argmin}",
    **{f"\\{name}": rf"\operatorname{{{name}}}" for name in ("det", "exp", "max", "min")},
}
_CANONICAL = {other: one for one, others in _SPELLINGS.items() for other in others.split()}

_END = r"(?![a-zA-Z])"
_LETTER = rf"(?:[a-zA-Z]|\\(?:{GREEK}){_END})"
_FONT = rf"\\(?:mathbf|boldsymbol|bm|vec|pmb|mathbb|mathcal){_END}"
_STYLED = rf"(?:{_FONT}\s*(?:\{{\s*(?:{_LETTER}|[01])\s*\}}|{_LETTER}|[01])|{_LETTER})"
_ACCENT = rf"\\(?:hat|widehat|bar|overline|tilde|widetilde){_END}"
_GROUP = r"\{(?:[^{}\\]|\\.|\{(?:[^{}\\]|\\.|\{[^{}]*\})*\})*\}"
_TOKEN = re.compile(
    rf"""
    (?P<invisible>
        \s+ | ~ | %[^\n]* | \\[,;:!\s] | \{{\}}(?=\s*[-+=&]) | (?<==)\{{\}}
      | \\(?:left|right)\s*\.
      | \\(?:left|right|middle|[bB]igg?[lrm]?|(?:display|text)style|(?:no)?limits|nonumber|notag
            |thinspace|enspace|allowbreak){_END}
      | \\(?:tag\*?|label|color|textcolor|[hv]?phantom|hspace)\s*{_GROUP}
      | \\(?:overset|stackrel)\s*{_GROUP}\s*(?=\{{=\}}|=)
    )
    | (?P<equals> \{{=\}} )
    | (?P<row> \\\\(?:\[[\d.]+[a-z]{{2}}\])? )
    | (?P<environment> \\(?:begin|end)\s*\{{[a-zA-Z]+\*?\}}(?:(?<=array\}})\{{[lcr|]+\}})? )
    | (?P<transpose> \\(?:mathrm|mathsf|text)\s*(?:\{{T\}}|T) )
    | (?P<words> \\(?:text|textrm|textit|textbf|mbox)\s*{_GROUP} | \\mathrm\{{s\.t\.\}} )
    | (?P<operator> \\(?:operatorname\*?|mathrm)\s*\{{(?:[a-zA-Z\s]|\\,)+\}} )
    | (?P<extremum> \\arg(?:\s|\\[,!;])*\\m(?:ax|in){_END} )
    | (?P<name> {_ACCENT}\s*(?:\{{\s*{_STYLED}\s*\}}|{_STYLED}) | {_STYLED} )
    | (?P<styled_group> {_FONT}\s*\{{{_LETTER}(?=[_^]) )
    | (?P<other> \\[a-zA-Z]+ | \\. | := | . )
    """,
    re.VERBOSE | re.DOTALL,
)
_SUBJECT_TO = re.compile(r"\\\w+\s*\{\s*(?:s\.\s*t\.|subject to)\s*\}")


class Token(NamedTuple):
    """`kind` is "name", "words" or "sign". `start` and `end` index the LaTeX."""

    kind: str
    text: str
    start: int
    end: int


def tokenize(tex: str) -> list[Token]:
    """Split `tex`. Each digit is a token, because `\\frac12` takes them one at a time."""
    if len(tex) > MAX_LENGTH:
        raise UnreadableError(f"a formula may have at most {MAX_LENGTH} characters", 0)
    return list(_tokens(tex, 0, len(tex)))


def _tokens(tex: str, start: int, end: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(tex, start, end):
        text, span = match[0], match.span()
        match match.lastgroup:
            case "invisible":
                pass
            case "name":
                yield Token("name", _canonical_name(text), *span)
            case "styled_group":
                yield Token("sign", "{", span[0], span[0])
                yield Token("name", _canonical_name(text), *span)
            case "words" if _SUBJECT_TO.fullmatch(text):
                yield Token("sign", SUBJECT_TO, *span)
            case "words":
                yield from _words(tex, *span)
            case "operator":
                word = re.sub(r"\s|\\,", "", text[text.index("{") :])
                name = rf"\operatorname{word}"
                name = _CANONICAL.get(name, name)
                yield Token("name" if name.endswith("}") else "sign", name, *span)
            case group:
                yield Token("sign", _canonical_sign(group, text), *span)


def _words(tex: str, start: int, end: int) -> Iterator[Token]:
    """Maths between dollar signs inside `\\text` is maths like any other."""
    position = tex.index("{", start) + 1
    for match in re.compile(r"\$([^$]*)\$|\Z").finditer(tex, position, end - 1):
        words = tex[position : match.start()]
        if sign := re.search(r"[=<>≤≥≠≈∝]", words):
            raise UnreadableError("a claim cannot hide in \\text", position + sign.start())
        yield Token("words", rf"\text{{{words}}}", position, match.start())
        if match[1]:
            yield from _tokens(tex, *match.span(1))
        position = match.end()


def _canonical_sign(group: str | None, text: str) -> str:
    match group:
        case "equals":
            return "="
        case "row":
            return "\\\\"
        case "transpose":
            return r"\top"
        case "environment":
            return re.sub(r"array\}.*", "matrix}", re.sub(r"[\s*]", "", text))
        case "extremum":
            return r"\arg" + text[-4:]
    return _CANONICAL.get(text, text)


def _canonical_name(text: str) -> str:
    *styles, name = re.findall(r"\\[a-zA-Z]+|[a-zA-Z01]", text)
    for style in reversed(styles):
        style = _CANONICAL.get(style, style)
        # Some authors set matrices in bold and some do not.
        if not (style == r"\mathbf" and name.lstrip("\\")[0].isupper()):
            name = f"{style}{{{name}}}"
    return str(name)


def spell(tokens: Sequence[Token]) -> str:
    """LaTeX for a run of tokens."""
    parts, position = [], None
    for token in tokens:
        text = re.sub(rf"\\mathbf(?=\{{\\(?:{GREEK})\}})", r"\\boldsymbol", token.text)
        parts.append(text if position in (None, token.start) else f" {text}")
        position = token.end
    return "".join(parts)


def claims_something(tex: str) -> bool:
    """Whether `tex` has a relation outside its subscripts, where `i=1` claims nothing."""
    subscripts: list[bool] = []
    previous = ""
    for token in tokenize(tex):
        if token.text == "{":
            subscripts.append(previous == "_" or (bool(subscripts) and subscripts[-1]))
        elif token.text == "}" and subscripts:
            subscripts.pop()
        elif token.text in _CLAIMS and not (subscripts and subscripts[-1]):
            # A sign on its own, as in "write $\propto$", is being talked about.
            return len(tokenize(tex)) > 1
        previous = token.text
    return False


def fingerprint(tex: str) -> tuple[str, ...]:
    """What must be the same in two languages: all but the words and the punctuation beside them."""
    texts = [token.text for token in tokenize(tex) if token.kind != "words"]
    while texts and texts[-1] in ",.;":
        texts.pop()
    return tuple(texts)
