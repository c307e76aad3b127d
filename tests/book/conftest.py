"""The real book, read once. A test that takes `formula` runs for each formula that is checked."""

from functools import cache
from pathlib import Path

import pytest

from fisher_lda.book.pages import read_book

DOCS = Path(__file__).parents[2] / "docs"


@cache
def _pages():
    return read_book(DOCS)


def _checked(languages):
    for page in _pages():
        for number, formula in enumerate((f for f in page.formulas if f.verdict), 1):
            if page.lang in languages:
                name = formula.name or f"formula{number}-line{formula.line}"
                yield pytest.param(page, formula, id=f"{page.path.stem}-{name}")


def pytest_generate_tests(metafunc):
    if "formula" in metafunc.fixturenames:
        metafunc.parametrize(("source_page", "formula"), list(_checked(("en", "zh"))))


@pytest.fixture(scope="session")
def book_pages():
    return _pages()


@pytest.fixture(scope="session")
def english_formulas(book_pages):
    """With their pages. The twins have the same formulas, so one language stands for both."""
    pairs = (param.values for param in _checked(("en",)))
    return [(page, formula) for page, formula in pairs if formula.verdict.links]
