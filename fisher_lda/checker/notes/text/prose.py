"""The words round a formula, in English and in Chinese: what they suppose and what they claim."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto

from fisher_lda.checker.notes.declarations.settings import SETTINGS
from fisher_lda.checker.notes.declarations.statements import statements
from fisher_lda.checker.notes.formats.document import Document, Piece

MATHS = "§"  # stands for a stretch of maths among the words

_REACH = 1500
_FORMULA = 300  # characters, in which it may itself show what it is about
_TOPIC_LASTS = 600  # characters, past the end of its section
_WORDS_IN_MATHS = re.compile(
    r"\\(?:text\w*|mbox)\s*\{(?P<words>[^{}]{2,})\}|[\u3400-\u9fff]+|s\.\s?t\.?"
    r"|(?P<arrow>\\(?:(?:[lL]ong)?(?:[lL]eft)?[rR]ightarrow|implies|iff|to|therefore)\b|[⇒⟹→∴])"
    r"|(?P<since>\\because|∵)"
)
_SENTENCE_END = re.compile(r"(?<!\bs\.t)(?<!i\.e)(?<!e\.g)(?<![\d.])[.!?](?=\s)|[。！？]")
# A displayed formula often ends its sentence without a full stop.
_NEW_PREMISE = re.compile(r"(?:Suppose|Assume|Now|Next|Consider)\b|假[设定]|现在|下面|接下来|特别")
_MARKUP = re.compile(r"[*_`\u200b]|</?\w+ ?/?>|\\(?:emph|text\w\w|item|begin|end)\b|[{}]")


class Cue(Enum):
    """What the last telling word before a relation makes of it."""

    NONE = auto()
    SUPPOSE = auto()  # let, subject to
    GRANT = SUPPOSE  # suppose that we have, where "have" infers nothing
    MAY_SUPPOSE = auto()  # take, given, for all: claims follow these too
    CONDITION = auto()  # if, when: it lasts for its paragraph
    GIVEN = CONDITION  # if we have
    NAME = auto()  # define, where
    INFER = auto()  # gives, so

    @property
    def introduces(self) -> bool:
        return self not in (Cue.NONE, Cue.INFER)


_CUES = re.compile(
    r"""
      (?P<GIVEN> \bif\ we\ (?:have|get|find)\b | (?:如果|若)(?:我们)?有 )
    | (?P<GRANT> \b(?:suppos|assum)\w+\ (?:that\ )?(?:we\ )?(?:have|know|get)(?:\ found)?\b
        | (?:假设|假定|设|已知)(?:我们)?(?:现在)?(?:有|得到) )
    | (?P<INFER> ⇒ | \b(?:gives?|giving|yields?|gets?|getting|obtain\w*|have|has|then|thus|hence
          |therefore|so(?!\ that)|follows?|implies|leads?|becomes?|find|see|shows?|clearly|notice
          |note|since|because|satisfies|solution|results?|equivalent\w*|simplif\w+|holds
          |solv\w+\ for|rewrit\w+|reduces?|recall|arrive|derive|prove|verify|know)\b
        | (?<!使)得 | 则(?!为)
        | 于是|所以|因此|从而|那么|可知|可见|显然|故|推出|由于|因为|等价|化简|解为
        | (?<![所具含共带只没])有 )
    | (?P<SUPPOSE> s\.\s?t\b | \b(?:let(?!'s|\ us)|suppos\w+|assum\w+|subject(?:ed)?\ to|put
          |set(?:ting)?(?!\ of)|constrain\w*|restrict\w*|requir\w+|impos\w+|fix(?:ing)?)\b
        | 不妨|约束|限制|限定|固定|假定|规定|要求 | [令设让] )
    | (?P<MAY_SUPPOSE> \b(?:s(?:o|uch)\ that|tak(?:e|ing)|putting|choos\w+|normali[sz]\w+
          |equat(?:e|ing)
          |given(?!\ (?:by|as))|substituting|for|unit\ (?:length|norm|vector)|w\.?l\.?o\.?g)\b
        | 使得|满足|给定|已知|归一化|对于|单位(?:长|向量) | (?<![求获提读])取 )
    | (?P<CONDITION> \b(?:if|when(?:ever)?|unless|provided|case|otherwise|else|whether)\b
        | 如果|假如|否则|除非|[若当] )
    | (?P<NAME> \b(?:(?:re)?defin\w+|denot\w+|where|with|here|write|call\w*|introduc\w+|consider)\b
        | 定义|其中|这里|式中|引入|构造|考虑|[记称] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# What may stand between two relations that one cue governs.
_LISTING = re.compile(
    r"(?:[-+>\s,，、;；§()（）]|\b(?:and|or|with|for|where)\b|[且和及与或]|以及|并且|其中)*"
)
_GOVERNED = 70  # characters from a cue that supposes to its formula


class Prose:
    """The document's words at their own offsets, with the maths between them blotted out."""

    def __init__(self, document: Document) -> None:
        parts: list[str] = []
        length = 0
        for piece in document.pieces:
            if piece.start >= length and piece.kind != "stray":
                parts += [" " * (piece.start - length), _as_words(piece)]
                length = piece.end
        self.text = "".join(parts)
        self.source = document.text
        self.statements = statements(document)
        self._matches: dict[str, list[int]] = {}
        self._headings = [piece.start for piece in document.pieces if piece.kind == "heading"]

    def section(self, offset: int) -> int:
        return bisect_right(self._headings, offset)

    def ahead(self, offset: int, characters: int) -> int:
        """The offset that far on, or the end of the section if that comes first."""
        at = self.section(offset)
        return min([offset + characters, *self._headings[at : at + 1]])

    def declared(self, offset: int) -> str:
        """The words of the declarations that hold here."""
        return ". ".join(each.words for each in self.statements if each.holds_at(offset))

    def is_set(self, setting: str, offset: int) -> bool:
        holding = (each for each in self.statements if each.holds_at(offset))
        # Only one formula at a time can be excused.
        said = (each.words for each in holding if each.is_of_one_formula or setting != "assumed")
        return any(map(SETTINGS[setting].search, said))

    def has_lapsed(self, start: int, offset: int) -> bool:
        """Whether a declaration at `start` no longer holds at `offset`."""
        return any(s.start <= start < s.end and s.until <= offset for s in self.statements)

    def passage_before(self, offset: int) -> str:
        """The last few sentences of the section."""
        heading = self._headings[at - 1] if (at := self.section(offset)) else 0
        return _tidy(self.text[max(heading, offset - _REACH) : offset])[-300:]

    def speaks_of(self, pattern: str, offset: int) -> bool:
        """Whether the words or the maths have matched in this section or in a declaration."""
        if pattern not in self._matches:
            self._matches[pattern] = [m.start() for m in re.finditer(pattern, self.source, re.I)]
        starts = self._matches[pattern]
        at = bisect_right(starts, self.ahead(offset, _FORMULA))
        last = starts[at - 1] if at else None
        if last is None or re.search(pattern, self.declared(offset), re.IGNORECASE):
            return last is not None
        return self.section(last) >= self.section(offset) or offset - last < _TOPIC_LASTS

    def before(self, offset: int) -> str:
        """The sentence so far. One that ends just ahead of the maths still introduces it."""
        return _SENTENCE_END.split(self.passage_before(offset).rstrip(" .。"))[-1]

    def after(self, offset: int) -> str:
        """The rest of the sentence, after the rest of this maths."""
        rest = _tidy(self.text[offset : self.ahead(offset, 400)].lstrip(MATHS))
        return "" if _NEW_PREMISE.match(rest) else _SENTENCE_END.split(rest)[0]


def cue(before: str) -> Cue:
    """A cue governs its own clause: the next relation, and those listed with it."""
    matches = list(_CUES.finditer(before))
    for match in reversed(matches):
        found, rest = Cue[str(match.lastgroup)], before[match.end() :]
        if found is Cue.INFER:
            return found
        # "Take A, and then some other matter, B" does not suppose B.
        tail = rest.rpartition(MATHS)[2] if MATHS in rest else ""
        if found is Cue.NAME:
            return found
        if len(rest) < _GOVERNED and _is_one_clause(rest, tail):
            direct = not re.search(rf"[,，;；:：].*\w|{MATHS}\W*[,，]\W*$|[,，]\W*$", rest)
            return found if direct else Cue.MAY_SUPPOSE
    return Cue.NONE


def _is_one_clause(rest: str, tail: str) -> bool:
    return bool(_LISTING.fullmatch(tail)) or not re.search(r"[,，;；]", rest)


def _as_words(piece: Piece) -> str:
    if piece.kind == "comment" or piece.declared:
        return " " * len(piece.text)
    if piece.kind == "words":
        return piece.text.replace(MATHS, " ")
    return "".join(_blotted(piece.text))


def _blotted(tex: str) -> Iterator[str]:
    position = 0
    for match in _WORDS_IN_MATHS.finditer(tex):
        words = "⇒" if match["arrow"] else "故" if match["since"] else match["words"] or match[0]
        yield MATHS * (match.start() - position) + words.center(len(match[0]))
        position = match.end()
    yield MATHS * (len(tex) - position)


def _tidy(text: str) -> str:
    return re.sub(rf"{MATHS}[\s{MATHS}]*", f"{MATHS} ", " ".join(_MARKUP.sub(" ", text).split()))
