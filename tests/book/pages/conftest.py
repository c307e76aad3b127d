import textwrap

import pytest

from fisher_lda.book.pages import read_page


@pytest.fixture
def write(tmp_path):
    def write(text, name="page.en.md"):
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def read(write):
    return lambda text, name="page.en.md", **options: read_page(write(text, name), **options)
