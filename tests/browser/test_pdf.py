import io

import pytest
from pypdf import PdfReader

from fisher_lda.book.site.pdf import print_book

FIRST = r"""# First {#top}

See \eqref{within} and [the second](02-second.md).

??? success "Answer"

    Unfolded.
"""
SECOND = "# Second {#top}\n\n$$\n% within\nS_W = \\Sigma_0 + \\Sigma_1\n$$\n"


@pytest.fixture(scope="module")
def small_site(new_book):
    book = new_book()
    book.write("index", "# Home {#top}\n\n## Section {#section}\n")
    book.write("01-first", FIRST)
    book.write("02-second", SECOND)
    assert book.build().returncode == 0
    return book.site


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_pdf_has_contents_answers_and_links(browser, small_site, lang):
    pdf = PdfReader(io.BytesIO(print_book(browser, small_site, lang)))
    _, contents, first, second, _ = pdf.pages
    assert "".join(contents.extract_text().split()).endswith("First3Second4Home5")
    assert "Unfolded." in first.extract_text()
    assert "LaTeX" not in second.extract_text()
    targets = [pdf.named_destinations[link.get_object()["/Dest"]] for link in first["/Annots"]]
    assert [pdf.get_destination_page_number(target) for target in targets] == [3, 3]
