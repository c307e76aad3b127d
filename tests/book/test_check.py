"""`fisher-lda check FILE`, on notes as people write and save them."""

from pathlib import Path

import pytest

from fisher_lda.book.check import main
from fisher_lda.book.pages.reader import MAX_BYTES

NOTES = r"""# 我的笔记

The mean is $ \boldsymbol\mu = \frac1n \sum_i \mathbf x^{(i)} $, it costs \$5, and \(n = N_0+N_1\).
$$S_W = \Sigma_0 + \Sigma_1 % my own comment
$$
\[ S_B = S_B^T. \]
> $$
> \mathbf{w}^T S_W \mathbf{w}
> \geq 0
> $$

```math
J(\mathbf{w}) \le J(\mathbf{w}^*)
```
\begin{align}
m_0 &= \mathbf{w} \cdot \boldsymbol{\mu}_0 \\
m_1 &= \mathbf{w} \cdot \boldsymbol{\mu}_1
\end{align}

<!-- @sample([[1, 2], [3, 4], [5, 6]]) -->
By hand, $\Sigma_{12} \approx 2.67$, but not `$1 = 2$`.
"""


@pytest.fixture
def check(tmp_path, capsys):
    def check(content, name="notes.md"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return main([path], docs=Path()), capsys.readouterr().out.replace(str(path), "FILE")

    return check


def test_true_notes_pass(check):
    status, report = check(NOTES)
    assert (status, report.split(",")[0]) == (0, "Formulas: 8 true")


def test_the_way_a_file_was_saved_changes_nothing(check):
    wrong = NOTES.replace("S_B^T", "2S_B")
    saved = b"\xef\xbb\xbf" + wrong.replace("\n", "\r\n").encode()
    assert check(saved, "第一章 笔记.md") == check(wrong)
    assert check(wrong)[1].startswith("FILE:6: false")


def test_false_is_told_from_unreadable_and_neither_passes(check):
    assert check("$n = N_0$")[0] == check(r"$n = \int N_0$")[0] == 1
    report = check("$n = N_0$\n\n$n = \\int N_0$")[1]
    assert "FILE:1: false: n = N_0" in report
    assert "FILE:3: cannot read: the checker does not know \\int" in report


def test_the_reversed_rule_is_false(check):
    rule = r"$$\hat k = \begin{cases} 1 & y \ge \theta \\ 0 & y < \theta \end{cases} % @best" "\n$$"
    assert check(rule)[1].startswith("FILE:1: false")


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        (r"$$S_B\mathbf{w} = \lambda S_W\mathbf{w}$$", "add % @optimum"),
        ("$$S_T = S_W + S_B$$", "add % @fit"),
        ("Take $d = 2$.", "add % @assume"),
        (r"$\mu_0 = \mu_0$", r"\boldsymbol{\mu}_k"),
        ("$N_0 > N_1$", "false"),
        (r"$J(\mathbf{w}) = J(\mathbf{w}^*) \implies \mathbf{w} = \mathbf{w}^*$", "false"),
        (r"\begin{multline} m_0 = m_1 \end{multline}", "false"),
        ("```ad-note\n$`m_0 = m_1`$\n```", "FILE:4: false"),
        (r"\begin{alignat}{2} m_0 = m_1 \end{alignat}", "cannot read"),
        (r"\\(m_0 = m_1\\)", "cannot read"),
        ("$n = n % @sample(d=100000)$", "from 1 to"),
        (r"$\sum_{i=1}^{10^6} 1 = 1$" + "\n\n$1 = 1$\n\n$1 = 1$", "a file may take at most"),
    ],
)
def test_no_claim_slips_by_and_each_fault_says_what_to_do(check, notes, words):
    status, report = check(f"$1 = 1$\n\n{notes}")
    assert status == 1
    assert words in report


def test_no_code_runs(check, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    status, report = check(
        f'```python exec="on"\n{code}\n```\n\\py{{{code}}} $1 = \\py{{{code}}}$\n'
        f"<!-- @sample({code}) -->"
    )
    assert status == 1
    assert "no code runs here" in report
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no formula"),
        ("Only words, and $S_W$.", "no formula"),
        ("$n = 1 % @assume$", "no formula"),
        ("ok\n均值 $1 = 1$".encode("gbk"), "FILE:2: this is not UTF-8"),
        ("x" * (MAX_BYTES + 1), "at most"),
        ("$1 = 1$ and $2 =", "never closed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_checked_says_why(check, content, words):
    status, report = check(content)
    assert status == 1
    assert words in report


def test_a_missing_file_says_so(tmp_path, capsys):
    assert main([tmp_path / "absent.md"], docs=Path()) == 1
    assert "absent.md:1: cannot open this" in capsys.readouterr().out
