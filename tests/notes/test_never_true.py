"""Wrong steps that would hold under a reading in which their slip has no effect."""

import pytest

TOPIC = "# Linear discriminant analysis\n\n"
LIKELIHOOD = (
    r"$$\ln\prod_{i=1}^N \mathcal{N}(x_i|\mu,\Sigma) = -\frac{N}{2}\ln|\Sigma|"
    r" - \frac{1}{2}\sum_{i=1}^N (x_i SLIP \mu)^T\Sigma^{-1}(x_i-\mu) - \frac{Nd}{2}\ln 2\pi$$"
)
LABELLED = TOPIC + (
    r"$$\sum_{i=1}^m \ln p(x_i|y_i)p(y_i) = \sum_{i=1}^m y_i\ln\phi + (1-y_i)\ln(1-\phi)"
    r" SLIP \frac{1}{2}\sum_{i=1}^m (x_i-\mu_{y_i})^T\Sigma^{-1}(x_i-\mu_{y_i})"
    r" - \frac{m}{2}\ln|\Sigma| + C$$"
)
SPLIT = r"$$\sum_{j=1}^d a_j = \sum_{j=1}^p a_j SLIP \sum_{j=p+1}^d a_j$$"
FILTERED = TOPIC + (
    r"$$\sum_{i:y_i=1} w^Tx_i + \sum_{i:y_i=2} w^Tx_i"
    r" = \sum_{i:y_i=1} x_i^Tw SLIP \sum_{i:y_i=2} x_i^Tw$$"
)
OUTER = TOPIC + (r"So $$\Sigma_k = \frac{\sum_{i:y_i=k}(x_i-\mu_k)(x_i-\mu_k)SLIP}{n_k}$$")
DETERMINANT = TOPIC + (
    r"$$J(F) = \frac{F^TS_bF}{F^TS_wF}$$ Hence"
    r" $$\det(F^TS_bF) = SLIP(S_bFF^T)$$"
)
SCORE = TOPIC + (
    r"$$\ln P(x|y=k) + \ln P(y=k) = -\frac{1}{SLIP}\ln|\Sigma_k|"
    r" - \frac12(x-\mu_k)^T\Sigma_k^{-1}(x-\mu_k) + \ln P(y=k) + \text{const}$$"
)
ENTRY = (
    r"$$J(\theta)=\frac12\sum_{i=1}^m(\theta^Tx^{(i)}-y^{(i)})^2$$ So $$\frac{\partial J}"
    r"{\partial\theta_j}=\sum_{i=1}^m(\theta^Tx^{(i)} SLIP y^{(i)})x_j^{(i)}$$"
)
NORMAL = TOPIC + (
    r"With $S_B=(m_2-m_1)(m_2-m_1)^T$, least squares gives"
    r" $$(S_W+\frac SLIP S_B)w=N(m_1-m_2)$$"
)
OFFSET = TOPIC + (
    r"Fisher's direction solves a least squares problem, whose targets are $N/N_1$ and $-N/N_2$."
    r" $$E = \frac{1}{2}\sum_{n=1}^N (w^Tx_n + w_0 - t_n)^2$$ So $$w_0 = SLIP w^T\mu$$"
)


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (LIKELIHOOD, "-", "+"),
        (LABELLED, "-", "+"),
        (FILTERED, "+", "-"),
        (OUTER, "^T", ""),
        (OFFSET, "-", ""),
        (ENTRY, "-", "+"),
        (NORMAL, "{N1 N2}{N}", "{N}{N1 N2}"),
        (SCORE, "2", "3"),
    ],
)
def test_only_the_right_step_is_true(check, text, right, wrong):
    assert check(text.replace("SLIP", right))[-1].verdict == "true"
    assert not check(text.replace("SLIP", wrong))[-1].passed


def test_an_empty_sum_confirms_nothing(verdicts):
    assert verdicts(SPLIT.replace("SLIP", "-")) != "true"


def test_a_capital_in_a_determinant_is_no_vector(check):
    assert not check(DETERMINANT.replace("SLIP", r"\operatorname{tr}"))[-1].passed


def test_nothing_says_which_sum_is_longer(verdicts):
    text = r"$$\frac{\lambda_1+\dots+\lambda_N}{\lambda_1+\dots+\lambda_d} > 0.8$$"
    assert verdicts(text) != "true"


def test_a_condition_ends_with_its_section(verdicts):
    claim = "$$x^TAy = y^TAx$$\n\n"
    text = f"# One\n\nIf $A$ is symmetric, then {claim}# Two\n\n{'More words. ' * 40}{claim}"
    first, second = verdicts(text).split()
    assert first == "true" and second != "true"


def test_a_supposition_can_be_withdrawn(check):
    claim = r"$$x^T\Sigma_k^{-1}\mu_k - x^T\Sigma^{-1}\mu_k = 0$$"
    start = TOPIC + r"Assume $\Sigma_k = \Sigma$. "
    assert check(f"{start}Then {claim}")[-1].verdict == "true"
    assert not check(f"{start}We no longer assume them equal. Then {claim}")[-1].passed


def test_a_bound_on_words_goes_on_from_no_formula(verdicts):
    assert verdicts(r"$$a + b = b + a$$ Now a new matter. Its rank is $\le K - 1$.") == "true"


def test_a_density_with_a_wrong_power_is_no_definition(verdicts):
    text = (
        r"$$g(x) = \frac{1}{(2\pi)^{d/2}|\Sigma|^{\frac{1}{3}}}"
        r"\exp(-\frac{1}{2}(x-\mu)^T\Sigma^{-1}(x-\mu))$$"
    )
    assert verdicts(text) == "false"


@pytest.mark.parametrize(
    ("gradient", "verdict"),
    [
        (r"X^T(X\theta - y)", "true"),
        (r"X^T(X\theta + y)", "false"),
        (r"X^TX\theta + X^Ty", "false"),
        (r"X^TX\theta - X^Ty + \alpha\theta", "assumed"),
        (r"X^TW(X\theta - y)", "assumed"),
    ],
)
def test_a_gradient_that_is_set_to_zero_is_a_claim(verdicts, gradient, verdict):
    text = rf"$$J(\theta) = (y-X\theta)^T(y-X\theta)$$ Set the gradient to zero: $${gradient} = 0$$"
    assert verdicts(text) == f"defined {verdict}"


def test_a_boundary_without_its_inverse_is_not_assumed(verdicts):
    text = TOPIC + (
        r"The boundary is $$0 = \ln\pi_k - \ln\pi_l + x^T\Sigma^{-1}\mu_k - x^T\Sigma^{-1}\mu_l"
        r" - \frac12\mu_k^T\Sigma\mu_k + \frac12\mu_l^T\Sigma^{-1}\mu_l$$"
    )
    assert verdicts(text) == "false"


def test_no_class_has_a_round_share_by_chance(verdicts):
    assert "true" not in verdicts(TOPIC + r"So $3N_2=N$, and $N_1+N_3=2N_2$")


def test_a_boundary_does_not_lose_its_priors_without_a_word(verdicts):
    text = TOPIC + (
        r"The boundary is $P(C_1|x)=P(C_2|x)$. This gives"
        r" $(x-\mu_1)^T\Sigma^{-1}(x-\mu_1)=(x-\mu_2)^T\Sigma^{-1}(x-\mu_2)$"
    )
    assert verdicts(text).endswith("unconfirmed")
    assert verdicts(text.replace("This gives", "Equal priors give")).endswith("true")


def test_directions_are_not_taken_for_a_scatter_to_excuse_a_lost_transpose(verdicts):
    assert verdicts(TOPIC + r"$(W^Tx)(W^Tx)^T=Wxx^TW$") != "true"


def test_a_gradient_with_its_matrices_exchanged_is_no_multiple_of_the_right_one(verdicts):
    text = TOPIC + r"Set $\nabla_w\frac{w^TS_ww}{w^TS_bw}=2@w/(w^T#w)-2w^T@w#w/(w^T#w)^2=0$"
    assert verdicts(text.replace("@", "S_w").replace("#", "S_b")) == "true assumed"
    assert verdicts(text.replace("@", "S_b").replace("#", "S_w")) == "false assumed"


def test_a_bound_on_a_count_is_supposed_though_it_had_a_value(verdicts):
    text = TOPIC + r"$\mu=\sum_{k=1}^g\pi_k\mu_k$, with $g=2$. Now the $g\ge3$ case."
    assert verdicts(text).endswith("assumed")


def test_a_boundary_with_two_slips_is_not_assumed(check):
    rest = r"(\mu_1-\mu_2)^T\Sigma^{-1}((\mu_1-\mu_2)/2-x)"
    assert not check(TOPIC + rf"The boundary is $\ln\frac{{\pi_1}}{{\pi_2}}+{rest}=0$")[0].passed


def test_classes_that_go_by_any_letters_are_not_one_class(verdicts):
    assert verdicts(TOPIC + r"So $\mu_{C_p}-\mu_{C_u}=0$") != "true"


@pytest.mark.parametrize(
    ("claim", "case"),
    [
        (r"\Sigma_1\mu_1=\Sigma_2\mu_1", r"\Sigma_k=\Sigma"),
        (r"N\mu=N_2\mu_1+N_2\mu_2", "N_1=N_2"),
        (r"\ln\pi_1-\ln\pi_2+a=a", r"\pi_k=1/K"),
        (r"(\mu_1-\mu_2)^Tw=2\mu_1^Tw", r"\mu_2=-\mu_1"),
    ],
)
def test_a_special_case_confirms_no_earlier_sentence(check, claim, case):
    assert check(f"{TOPIC}So ${claim}$, where ${case}$.")[0].verdict == "true"
    assert not check(f"{TOPIC}So ${claim}$. Now let ${case}$.")[0].passed


def test_a_posterior_is_no_joint_density(check):
    (step,) = check(TOPIC + r"$\Pr(G=k,X=x)=\frac{f_k(x)\pi_k}{\sum_{l=1}^Kf_l(x)\pi_l}$")
    assert not step.passed


@pytest.mark.parametrize(
    ("case", "ending", "claim"),
    [
        ("Assume $N_1=N_2$.", "Now let the sizes be unequal.", r"N\mu=N_1\mu_1+N_1\mu_2"),
        ("假设 $N_1=N_2$。", "下面讨论一般情形。", r"N\mu=N_1\mu_1+N_1\mu_2"),
        ("Let $w^Tw=1$.", "Now drop the constraint.", r"w^Tx/\|w\|=w^Tx"),
        (r"Assume $\Sigma_i=\Sigma$.", r"Next, $\Sigma_i$ is arbitrary.", r"\Sigma_1x=\Sigma_2x"),
        ("The data are centred.", "Now take uncentred data.", r"S_Tw=\sum_ix_ix_i^Tw"),
    ],
)
def test_a_special_case_ends_where_the_text_gives_it_up(check, case, ending, claim):
    assert check(f"{TOPIC}{case} So ${claim}$.")[-1].verdict == "true"
    assert not check(f"{TOPIC}{case} {ending} So ${claim}$.")[-1].passed


@pytest.mark.parametrize(
    "text",
    [
        "$$w^*=S_W(\\mu_1-\\mu_2)$$\n## Isotropic case\nIt is spherical.",
        "$$w^*=S_W(\\mu_1-\\mu_2)$$\n\nSuppose that the classes are spherical.",
        "$$J(W)=\\frac{\\det(W^TS_bW)}{\\det(W^TS_wW)}$$\n$$J(W^*)=\\sum_{i=1}^k\\lambda_i$$"
        "\n## Two classes",
        "In this section, suppose $N_1=N_2$.\n## More\nSo $N\\mu=N_1\\mu_1+N_1\\mu_2$",
        "Suppose $S_W=\\sigma^2I$.\n## General case\nSo $w\\propto\\mu_1-\\mu_2$",
    ],
)
def test_a_special_case_keeps_to_its_own_part_of_the_text(check, text):
    assert not check(TOPIC + text)[-1].passed


@pytest.mark.parametrize(
    "text",
    [
        "$S_W^{-1}S_B=S_BS_W^{-1}$",
        r"$\operatorname{tr}(S_W^{-1}S_B)=\operatorname{tr}(S_B)/\operatorname{tr}(S_W)$",
        r"Let $\mu_1,\mu_2\in\mathbb{R}^p$ and $d=\mu_1-\mu_2$. So $dd^T=d^Td$",
    ],
)
def test_a_matrix_is_not_read_as_its_projection(check, text):
    assert not check(text)[-1].passed


@pytest.mark.parametrize(
    "text",
    [
        r"So $g(x)+1\ge0$",
        r"So $A\ge0$",
        r"For any $w$, $(w^T(\mu_1-\mu_2))^2\ge(w^TS_ww)(\mu_1-\mu_2)^TS_w^{-1}(\mu_1-\mu_2)$",
        r"$S_b=(\mu_1-\mu_2)(\mu_1-\mu_2)^T$. So $S_w^{-1}S_b=S_bS_w^{-1}$",
        r"$A=\begin{pmatrix}2&1\\1&2\end{pmatrix}$，最大特征值为 $\lambda_1=1$",
        r"$H=X(X^TX)^{-1}X^T$ 满足 $\operatorname{tr}(H)=n$",
        r"$H=X(X^TX)^{-1}X^T$. So $H=I$",
        r"$S=\frac1n\sum_{i=1}^n(x_i-\bar x)(x_i-\bar x)^T$. Then $E[S]=\Sigma$",
        r"$\delta_k(x)=x^T\Sigma^{-1}\mu_k-\frac12\mu_k^T\Sigma^{-1}\mu_k+\pi_k$",
    ],
)
def test_the_checkers_own_choices_confirm_nothing(check, text):
    assert not check(TOPIC + text)[-1].passed
