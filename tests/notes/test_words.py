"""Formulas that are right or wrong by the words round them, or by what the text has settled."""

import pytest

from fisher_lda.book.conventions import LDA
from fisher_lda.checker.notes import check_notes
from fisher_lda.checker.notes.verdicts.judging import Judge

CRITERION = r"$J(w)=\frac{w^TS_Bw}{w^TS_Ww}$. "
RIGHT = "S_W^{-1}S_B"
SQUARES = r"\sum_{i=1}^N(x_i-\bar x)^2"
LIKELIHOOD = r"$L=-N\ln\sigma-\frac1{2\sigma^2}\sum_{i=1}^N(x_i-\mu)^2$。"
CLASS_1 = r"$S_1=\frac{1}{n_1-1}\sum_{x\in C_1}(x-\bar x_1)(x-\bar x_1)^T$, "


@pytest.mark.parametrize(
    "text",
    [
        "So $w$ is the eigenvector of $@$ with the largest eigenvalue.",
        "因此 $W$ 由 $@$ 的 $d$ 个最大非零特征值对应的特征向量组成。",
    ],
)
@pytest.mark.parametrize("wrong", ["S_B^{-1}S_W", "S_BS_W^{-1}", "S_WS_B", "S_W^{-1}S_B^{-1}"])
def test_the_directions_are_eigenvectors_of_one_matrix(check, verdicts, text, wrong):
    step = check(CRITERION + text.replace("@", wrong))[-1]
    assert (step.verdict, step.repair.replace(" ", "")) == ("false", RIGHT)
    assert verdicts(CRITERION + text.replace("@", RIGHT)) == "defined"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"We keep the eigenvectors of ${RIGHT}$ with the smallest eigenvalues.", "defined false"),
        (f"取 ${RIGHT}$ 的最小的 $d$ 个特征值对应的特征向量。", "defined false"),
        (f"We drop the eigenvectors of ${RIGHT}$ with the smallest eigenvalues.", "defined"),
        ("Take the eigenvector of $S_B^{-1}S_W$ with the smallest eigenvalue.", "defined"),
        ("These are the left eigenvectors of $S_BS_W^{-1}$.", "defined"),
        ("They are also the eigenvalues of $S_BS_W^{-1}$.", "defined"),
    ],
)
def test_only_a_conclusion_is_judged_as_one(verdicts, text, expected):
    assert verdicts(CRITERION + text) == expected


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (rf"方差的无偏估计为 $\hat\sigma^2=\frac{{1}}{{@}}{SQUARES}$", "N", "N-1"),
        (
            r"LDA. The unbiased estimate is $\hat\Sigma=\frac{1}{@}\sum_{k=1}^K\sum_{i\in C_k}"
            r"(x_i-\hat\mu_k)(x_i-\hat\mu_k)^T$",
            "N",
            "N-K",
        ),
        (
            LIKELIHOOD + r"令 $\frac{\partial L}{\partial\sigma}=0$，得"
            r" $\sigma^2=\frac{1}{@}\sum_{i=1}^N(x_i-\mu)^2$",
            "N-1",
            "N",
        ),
        (
            CLASS_1 + CLASS_1.replace("_1", "_2") + r"$S_p=\frac{@}{n_1+n_2-2}$",
            "n_1S_1+n_2S_2",
            "(n_1-1)S_1+(n_2-1)S_2",
        ),
    ],
)
def test_a_divisor_is_not_always_a_matter_of_choice(check, text, wrong, right):
    step, twin = (check(text.replace("@", each))[-1] for each in (wrong, right))
    assert (step.verdict, twin.passed) == ("false", True)
    assert step.repair.replace(" ", "") == twin.tex.replace(" ", "")


def test_about_the_true_mean_the_divisor_n_has_no_bias(verdicts):
    assert (
        verdicts(r"An unbiased one is $\hat\sigma^2=\frac1N\sum_{i=1}^N(x_i-\mu)^2$") == "defined"
    )


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (
            r"LDA: $N\Sigma^{-1}=N_1\Sigma^{-1}S_1\Sigma^{-1}+N_2\Sigma^{-1}S_2\Sigma^{-1}$, so"
            r" $\hat\Sigma=\frac{@}{N}$",
            "S_1+S_2",
            "N_1S_1+N_2S_2",
        ),
        (
            r"$S_T=\sum_{i=1}^N(x_i-\mu)(x_i-\mu)^T$, so"
            r" $S_T=S_W+\sum_{k=1}^K@(\mu_k-\mu)(\mu_k-\mu)^T$, where"
            r" $S_W=\sum_{k=1}^K\sum_{i\in C_k}(x_i-\mu_k)(x_i-\mu_k)^T$",
            r"\frac{N_k}{N}",
            " N_k",
        ),
    ],
)
def test_a_scaling_that_the_text_has_settled_stays(check, text, wrong, right):
    assert all(step.passed for step in check(text.replace("@", right)))
    assert not check(text.replace("@", wrong))[1].passed


def test_a_criterion_of_projected_scatters_may_be_upside_down(verdicts):
    text = r"$\tilde S_B=W^TS_BW$ and $\tilde S_W=W^TS_WW$. We maximise $J(W)=\operatorname{tr}(@)$"
    assert verdicts(text.replace("@", r"\tilde S_B^{-1}\tilde S_W")) == "defined defined false"
    assert verdicts(text.replace("@", r"\tilde S_W^{-1}\tilde S_B")) == "defined defined defined"


def test_a_bound_on_a_new_letter_is_supposed(verdicts):
    assert verdicts(r"因为 $S_w$ 奇异，所以加上 $\gamma>0$：$A=S_w+\gamma I$") == "assumed defined"


def test_a_reading_names_only_what_the_author_wrote(check):
    text = r"$\hat\sigma^2=\frac1N" + SQUARES + r"$, so $E[\hat\sigma^2]=\frac{N-1}{N}\sigma^2$"
    assert ";  is the" not in check(text)[-1].reading


@pytest.mark.parametrize(
    "text",
    [
        r"So $\prod_{i=1}^n 2a_i=a_1a_2\dots a_n$",
        r"Let $\operatorname{diag}(a_1,\dots,a_n)\succ\mathbf{0}$",
        r"So $t=\begin{cases}b_j-c&\text{if }b_j>c\\0&\text{if }|b_j|<c/2\end{cases}=b_j-c$",
    ],
)
def test_an_odd_tree_gets_a_verdict(check, text):
    assert check(text)


def test_a_fault_of_the_checker_costs_one_step(monkeypatch):
    judge = Judge.judge
    monkeypatch.setattr(
        Judge, "judge", lambda s, link: [][0] if "b" in link.tex else judge(s, link)
    )
    steps = check_notes("notes.md", b"$1+b=b+1$ and $1+1=2$", LDA)
    assert [step.verdict for step in steps] == ["unreadable", "true"]
    assert "IndexError" in steps[0].message
