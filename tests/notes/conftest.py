import pytest

from fisher_lda.book.conventions import LDA
from fisher_lda.checker.notes import check_notes


@pytest.fixture
def check():
    def check(text, name="notes.md", lang="en"):
        steps = check_notes(name, text.encode() if isinstance(text, str) else text, LDA, lang)
        assert not [s for s in steps if "itself failed" in s.message or "自身出了错" in s.message]
        return steps

    return check


@pytest.fixture
def verdicts(check):
    return lambda *given: " ".join(step.verdict for step in check(*given))
