"""A page after its code has run: the one stream that is both checked and typeset."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from fisher_lda.book.formulas.verdict import Verdict

LANGUAGES = ("en", "zh")


@dataclass(frozen=True)
class Fault:
    """Something that fails the build."""

    path: Path
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


@dataclass(frozen=True)
class Text:
    """Markdown with no maths in it. `printed` tells a block's output from what the author typed."""

    line: int
    markdown: str
    printed: bool = False


@dataclass(frozen=True)
class Code:
    """A code span or a fenced block, as Markdown to show. It is never run again."""

    line: int
    markdown: str


@dataclass(frozen=True)
class Formula:
    """LaTeX with its computed values filled in and its marks taken out.

    It replaces the text from its opening to its closing dollar signs. `verdict` is None for an
    inline formula that claims nothing. A display formula's LaTeX may hold `\\eqref{name}`.
    """

    line: int
    tex: str
    display: bool
    name: str | None = None
    scene: str = ""
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Citation:
    """`\\eqref{name}` or `\\figref{name}` in prose."""

    line: int
    kind: Literal["eq", "fig"]
    name: str


@dataclass(frozen=True)
class Figure:
    """A figure block and the paragraph under it. `html` is empty when figures are not drawn."""

    line: int
    name: str
    html: str
    caption: tuple["Piece", ...]


Piece = Text | Code | Formula | Citation | Figure


@dataclass
class Page:
    """One Markdown file. Its pieces, joined in order, give its whole text."""

    path: Path
    pieces: list[Piece] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def name(self) -> str:
        """`04-direction` for `04-direction.zh.md`."""
        return self.path.name.split(".")[0]

    @property
    def lang(self) -> str:
        return Path(self.path.stem).suffix.lstrip(".")

    def walk(self) -> Iterator[Piece]:
        """Every piece in reading order, those of captions included."""
        for piece in self.pieces:
            yield piece
            if isinstance(piece, Figure):
                yield from piece.caption

    @property
    def formulas(self) -> list[Formula]:
        return [piece for piece in self.walk() if isinstance(piece, Formula)]
