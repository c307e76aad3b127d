"""The numbers of equations and figures, and the citations that lead to them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape

from fisher_lda.book.pages.pieces import Citation, Figure, Formula, Page
from fisher_lda.book.site.words import WORDS

CITATION = re.compile(r"\\(eq|fig)ref\{([^{}]*)\}")


@dataclass(frozen=True)
class Label:
    """What an equation or a figure is called, and where it stands."""

    text: str
    page: str
    anchor: str

    @property
    def url(self) -> str:
        return f"{self.page}.html#{self.anchor}"

    @property
    def link(self) -> str:
        return f'<a class="citation" href="{escape(self.url)}">{self.text}</a>'


Labels = dict[tuple[str, str], Label]

# A citation of nothing is a fault, but `mkdocs serve` shows the page all the same.
MISSING = Label("(?)", "index", "")


def chapter(name: str) -> str:
    """`4` for `04-direction`, `A` for `a-mistakes`, and nothing for `guide`."""
    match = re.match(r"0*(\d+|[a-z])-", name)
    return match[1].upper() if match else ""


def numbered(page: Page) -> Iterator[tuple[Formula | Figure, Label]]:
    """The display formulas and figures of a page, in order, each with its label."""
    prefix = chapter(page.name) and f"{chapter(page.name)}."
    equations = figures = 0
    for piece in page.walk():
        if isinstance(piece, Figure):
            figures += 1
            text = WORDS[page.lang].figure.format(f"{prefix}{figures}")
            yield piece, Label(text, page.name, f"fig-{piece.name}")
        elif isinstance(piece, Formula) and piece.display:
            equations += 1
            anchor = f"eq-{piece.name}" if piece.name else f"equation-{equations}"
            yield piece, Label(f"({prefix}{equations})", page.name, anchor)


def labels(pages: Iterable[Page]) -> Labels:
    """Everything that can be cited in the pages of one language, by kind and name."""
    return {
        ("fig" if isinstance(piece, Figure) else "eq", piece.name): label
        for page in pages
        for piece, label in numbered(page)
        if piece.name
    }


def cited(page: Page, known: Labels) -> Labels:
    """The labels that a page cites, in prose or inside a formula."""
    keys = [(piece.kind, piece.name) for piece in page.walk() if isinstance(piece, Citation)]
    keys += [key for formula in page.formulas for key in CITATION.findall(formula.tex)]
    return {key: known.get(key, MISSING) for key in keys}
