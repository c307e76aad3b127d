"""Slips that show in the writing. `\\kappa` and `\\zeta` stand for what is not understood."""

import pytest

SPREAD = r"(x-\mu_k)(x-\mu_k)^T"
SCATTER = rf"\sum_{{x\in C_k}}{SPREAD}"
CRITERION = r"$J=\frac{w^TS_Bw}{w^TS_Ww}$."
OUTER = r"\Sigma^{-1}(x_i-\mu)(x_i-\mu)^T"
FORM_OF = r"\frac{1}{2}(x-\mu_#)^T\Sigma^{-1}(x-\mu_#)".replace

# The text, what is wrong in the place of its @, and what is right there.
TWINS = [
    (CRITERION + r" So $S_Bw=\lambda @w$", "", "S_W "),
    (r"We minimise $\|y-X\beta\|^2$. So $\hat\beta=@$", "X^Ty(X^TX)^{-1}", "(X^TX)^{-1}X^Ty"),
    (r"$S_b=(\mu_1-\mu_2)(\mu_1-\mu_2)^T$, so $\operatorname{rank}(S_b)=@$", "2", "1"),
    (r"$S_B=\sum_kn_k(\mu_k-\mu)(\mu_k-\mu)^T$, so $\operatorname{rank}(S_B)\le K-@$", "2", "1"),
    (rf"$\hat\Sigma=\frac{{1}}{{N-@}}\sum_{{k=1}}^K{SCATTER}$", "1", "K"),
    (r"Let $v=S_W^{1/2}w$. We map back with $w=S_W^{@}v$", "-1", "-1/2"),
    (
        r"$a=S^{-1}(\bar x_1-\bar x_2)$. Allocate $x_0$ to population 1 if"
        r" $a^Tx_0\ge @a^T(\bar x_1+\bar x_2)$",
        "",
        r"\frac{1}{2}",
    ),
    (
        r"$\delta_k(x)=x\frac{\mu_k}{\sigma^2}-\frac{\mu_k^2}{2\sigma^2}+\ln\pi_k$ and"
        r" $\delta_1(x)=\delta_2(x)$. Solving for $x$,"
        r" $x=\frac{\mu_1+\mu_2}{2}+\frac{@}{\mu_1-\mu_2}\ln\frac{\pi_2}{\pi_1}$",
        r"\sigma",
        r"\sigma^2",
    ),
    (
        r"若 $P(\omega_1|x)>P(\omega_2|x)$，则判为第一类。这等价于，若"
        r" $\frac{p(x|\omega_1)}{p(x|\omega_2)}>\frac@$",
        r"{P(\omega_1)}{P(\omega_2)}",
        r"{P(\omega_2)}{P(\omega_1)}",
    ),
    (
        r"$W(x)=(x-\frac{\mu_1+\mu_2}{2})^T\Sigma^{-1}(\mu_1-\mu_2)$. Choose class 1 if"
        r" $W(x)\ge\ln\frac@$",
        "{q_1}{q_2}",
        "{q_2}{q_1}",
    ),
    (r"$S_W=S_1+S_2$. So $S_W^{-1}=@$", "S_1^{-1}+S_2^{-1}", "(S_1+S_2)^{-1}"),
    (r"$S_p=\frac{(n_1-1)S_1+(n_2-1)S_2}{n_1+n_2-@}$", "1", "2"),
    (r"$\mu=\frac1N\sum_{n=1}^Nx_n=\frac{@}{N}$", r"N_2\mu_1+N_1\mu_2", r"N_1\mu_1+N_2\mu_2"),
    (
        r"$l=-\frac{a}{2\sigma^2}$. So $\frac{\partial l}{\partial\sigma^2}=\frac{a}{2\sigma^@}$",
        "2",
        "4",
    ),
    (
        r"$a=S_W^{-1}(\mu_1-\mu_2)$. Allocate $x_0$ to group 1 if $a^Tx_0@\frac12a^T(\mu_1+\mu_2)$",
        r"\le",
        r"\ge",
    ),
    (r"$w=(3,4)^T$. 单位化得 $w_0=\begin{bmatrix}@\end{bmatrix}$", r"0.42\\0.56", r"0.60\\0.80"),
    (r"So $w\propto S_W^{-1}@$", r"\mu_2-\mu_1", r"(\mu_2-\mu_1)"),
    (r"$A=\sum_{k=1}^K\sum_{g_i=k}B^T(x_i-\mu_@)(x_i-\mu_@)^TB$", "i", "k"),
    (
        r"Let $A=\hat\mu_1\hat\mu_1^T$. It is in class 2 if"
        r" $x^T\Sigma^{-1}(\hat\mu_2-\hat\mu_1)>\frac12(\hat\mu_2+\hat\mu_1)@\Sigma^{-1}"
        r"(\hat\mu_2-\hat\mu_1)-\ln(N_2/N_1)$",
        "",
        "^T",
    ),
    (CRITERION + r" So $(S_W@S_B-\lambda I)w=0$", "", "^{-1}"),
    (r"So $\hat\mu_0=@\sum_{y_i=0}x_i$", "", r"\frac{1}{N_0}"),
    (r"$q=\frac{1}{(2\pi)^{d/2}@^{1/2}}\exp(-\frac12(x-\mu)^TA^{-1}(x-\mu))$", "A", "|A|"),
    (
        r"The log-likelihood has $\nabla_\Sigma l=\frac12@-\frac{N}{2}\Sigma^{-1}$",
        r"\Sigma^{-2}S_W",
        r"\Sigma^{-1}S_W\Sigma^{-1}",
    ),
    (r"$S_k=\sum_{x\in C_k}(x-\mu_k)(x-\mu_k)^@$", "2", "T"),
    (
        r"$(\mu_1-\mu_2)(\mu_1-\mu_2)^T=\mu_1\mu_1^T-@+\mu_2\mu_2^T$",
        r"2\mu_1\mu_2^T",
        r"(\mu_1\mu_2^T+\mu_2\mu_1^T)",
    ),
    (r"So $w=(\Sigma_0+\Sigma_1)@(\mu_0-\mu_1)$", "", "^{-1}"),
    (r"$\Sigma=\frac1{N-K}\sum_k\sum_{x\in C_k}(x-\mu@)(x-\mu@)^T$", "", "_k"),
    (r"$\operatorname{Cov}(A^Tx)=A@\operatorname{Cov}(x)A$", "", "^T"),
    (r"$S_W$: $(W^Tx-W^T\mu)(W^Tx-W^T\mu)^T=W@(x-\mu)(x-\mu)^TW$", "", "^T"),
    (r"$s_k^2=\sum_i(a_i-m_k)^2$. $J=\frac{(m_1-m_2)^2}{s_1@+s_2@}$", "", "^2"),
    (r"$J(v)=\frac{|\hat\mu_1-\hat\mu_2|@}{\hat S_1^2+\hat S_2^2}$", "", "^2"),
    (r"$\kappa=\zeta+x^T\Sigma@ x-2\mu_k^T\Sigma^{-1}x$", "", "^{-1}"),
    (r"$\kappa(x)=\zeta\exp(-\frac12(x-\mu_k)^T\Sigma_k@(x-\mu_k)+\zeta)$", "", "^{-1}"),
    (r"$\kappa(x)=\zeta+\ln\pi_k+x^T\Sigma@\mu_k$", "", "^{-1}"),
    (r"$\sigma^2$. $\kappa(x)=\zeta e^{-\frac{(x-\mu)^2}{2\sigma@}}$", "", "^2"),
    (r"$S_B=(M_2-M_@)(M_2-M_@)^T$", "2", "1"),
    (rf"$S_k=\frac1{{n_k-1}}{SCATTER}$, so ${SCATTER}=@S_k$", "n_k", "(n_k-1)"),
    (
        r"$u=\mathrm{mean}(x)$, $S_b=\sum_k(\mu_k-u)(\mu_k-u)^T$. So $S_w@S_bw=\lambda w$",
        "",
        "^{-1}",
    ),
    (r"$\kappa=\sum_{j=1}^{@}\zeta_j$, of $J$", "j", "J"),
    (r"$\kappa_k+1=\sum_{@}\zeta(y_i,k)$", "k", "i"),
    (r"$\kappa+1=\sum_{x\in C_@}\zeta\|x-\mu_1\|$", "k", "1"),
    (r"$G_k=\sum_{x\in C_k}\zeta(x-\mu_k)^T\Sigma_@^{-1}(x-\mu_k)$", "j", "k"),
    (r"$\kappa+1=\frac{1}{N_1}\sum_{x\in C_@}\zeta\|x-\mu_1\|$", "2", "1"),
    (r"$\kappa+1=\frac{1}{N_1}\sum_{i=1}^{@}\|x_i\|$", "N", "N_1"),
    (r"$\kappa+1=\frac{1}{@}\sum_{i=1}^{n}\|x_i\|$", "m", "n"),
    (rf"$N_k$: $G=\sum_k\pi_k\frac{{1}}{{@}}\sum_{{x\in C_k}}\zeta{SPREAD}$", "N", "N_k"),
    (r"$\kappa+1=\frac{\zeta}{\pi_1\mu_1^T\mu_1+\pi_@\mu_@^T\mu_@}$", "1", "2"),
    (r"$\kappa(x)=\zeta\exp(\mu_k@\Sigma^{-1}x-\mu_k^T\mu_k)$", "", "^T"),
    (r"$x^TAx$ is a form. $\kappa(A,x)=\zeta+\ln(x^TAx@)$", "^T", ""),
    (r"$q_k=\sum_{x\in C_k}\zeta\|x-\mu_@\|+\pi_k$", "1", "k"),
    (r"$q=\sum_i\zeta(x_@-\mu)^T(x_i-\mu)$", "j", "i"),
    (r"$q_k$: $q@=\zeta\mu_k^T\mu_k$", "", "_k"),
    (CRITERION + r" Set the derivative to zero: $(w^TS_Ww)S_Bw@(w^TS_Bw)S_Ww=0$", "+", "-"),
    (r"$(x_i-\mu)^T(x_i-\mu)$. $\Sigma=\frac1N\sum_i(x_i-\mu)(x_i-\mu)@$", "", "^T"),
    (CRITERION + r" Subject to $w^TS_W@=1$", "", "w"),
    (CRITERION + r" $L=w^TS_Bw-\lambda(w@S_Ww-1)$", "", "^T"),
    (CRITERION + r" $\frac{\partial\zeta}{\partial w}=2S_B@-2\lambda S_Ww$", "", "w"),
    (CRITERION + r" Let $S_Bw=\gamma(\mu_1@\mu_2)$", "+", "-"),
    (r"$\kappa=\sum_{j@1}^{r}\zeta_j$", "-", "="),
    (r"$\kappa=\sum_{@\in C_k}\zeta\|x_p-\mu_k\|$", "i", "p"),
    (
        r"$q(Z)=\frac{1}{(2\pi)^{@}|A|^{1/2}}\exp(-\frac{1}{2}(Z-b)^TA^{-1}(Z-b))$",
        "r",
        "r/2",
    ),
    (r"$q(Z)=\frac{1}{\sqrt{@|A|}}\exp(-\frac{1}{2}(Z-b)^TA^{-1}(Z-b))$", r"2\pi", r"(2\pi)^d"),
    (r"$\zeta=\mu_1^T\Sigma^{-1}\mu_1+(\mu_1-\mu_2)@\Sigma^{-1}Z$", "", "^T"),
    (r"$u_k=\zeta p_k$. $a^T(\kappa(x)+u_1u_1^T)a=a^T(GG^T-u_2u_2@)a$", "", "^T"),
    (
        r"$(x_i-\mu)^T\Sigma^{-1}(x_i-\mu)$. $q=\zeta-n\ln|\Sigma|-\sum_i@$",
        OUTER,
        rf"\operatorname{{tr}}({OUTER})",
    ),
    (r"$\hat{y}=\arg\@_k(\ln\pi_k-\zeta\|x-c_k\|^2)$", "min", "max"),
    (r"$\arg\@_k h_k(x)=\zeta\|x-c_k\|^2-2\ln\pi_k$", "max", "min"),
    (
        rf"${FORM_OF('#', '1')}-{FORM_OF('#', '2')}"
        r"=(\mu_2-\mu_1)^T\Sigma^{-1}x+@\mu_1^T\Sigma^{-1}\mu_1-@\mu_2^T\Sigma^{-1}\mu_2$",
        "",
        r"\frac{1}{2}",
    ),
]


def compact(tex):
    return "".join(c for c in tex if c not in " {}")


@pytest.mark.parametrize(("text", "wrong", "right"), TWINS)
def test_a_slip_is_mended_into_its_twin(check, text, wrong, right):
    step = check(f"# LDA\n{text}".replace("@", wrong))[-1]
    twin = check(f"# LDA\n{text}".replace("@", right))
    assert step.verdict == "false"
    assert "false" not in [each.verdict for each in twin]
    assert compact(step.repair) == compact(twin[-1].tex)


@pytest.mark.parametrize(
    "text",
    [
        rf"$N_k$: $G=\sum_k\frac1N\sum_{{x\in C_k}}\zeta{SPREAD}$",
        r"$g_k=\frac1{N_k}\sum_{i=1}^N r_{ik}x_i$, $h=\frac1{N_1}\sum_{i=1}^Ny_ix_i$",
        r"$g_k=\frac1{N_k}\sum_{i=1}^N\mathbb{1}(y_i=k)x_i$",
        r"$g=\frac1N\sum_{k=1}^mN_k\mu_k$",
        r"$g_k=\sum_{x\in C_k}\|x-\mu_k\|/\|\mu_k-\mu_j\|$",
        r"$g=\frac1{N_1}\frac1{N_2}\sum_{i=1}^{N_1}\sum_{j=1}^{N_2}\|x_i-x_j\|$",
        r"$G=(X-\mu)^T(X-\mu)$, $z=Wx$, $H=\frac{W^TS_BW}{W^TS_WW}$",
        r"$\mathbf m_k=\frac1{N_k}\sum_{x\in C_k}x$, $m_1-m_2=w^T(\mathbf m_1-\mathbf m_2)$",
        r"$\nabla_v(v^TA)=A$, $\nabla_v(v^TAv)=(A+A^T)v$",
        CRITERION + r" Set the derivative to zero: $2S_Bw+2\lambda S_Ww=0$",
        r"$\mu'_1=\frac12\mu_1^T\Sigma^{-1}(\mu_1-\mu_2)$",
        r"$p(X|Y)=\prod_{j=1}^mp(x_j|y)$",
        r"$a^*=W^{1/2}a$",
        r"$W(x)=(x-\frac{\mu_1+\mu_2}{2})^T\Sigma^{-1}(\mu_1-\mu_2)$。"
        r"若 $W(x)<0$ 而实际上 $x\in G_1$",
        r"$S_1=\frac1{N_1}\sum_{i=1}^{N_1}(w^Tx_i-\bar z_1)^2=w^TS_{c_1}w$. Now"
        r" $\frac{\partial\log|\Sigma|}{\partial\Sigma}=\Sigma^{-1}$,"
        r" $\hat\Sigma=\frac1N(N_1S_1+N_2S_2)$",
        "$N=N_1+N_2$\n$$S_W=S_1+S_2$$\n## A case\nSuppose $S_W=\\sigma^2I$",
        r"$u=(a^Td)^2$",
        r"With shrinkage, the within-class scatter is $S_W=(1-\alpha)(S_1+S_2)+\alpha I$",
        r"The worst direction is $v=\arg\min_w\frac{w^TS_Bw}{w^TS_Ww}$",
        r"It is not true that $(AB)^T=A^TB^T$. 注意 $AB=BA$ 不成立。",
        r"$t=\frac{N_2\tilde\mu_1+N_1\tilde\mu_2}{N_1+N_2}$",
        r"So $X^T(I-A)^2X=X^T(I-A)X$",
        r"有$\mathrm{Cov}=\Sigma$。左图为$\Sigma=I$（单位矩阵）。中图的$\Sigma=0.6I$",
        r"$W=S_1+S_2$. Since $\Sigma_k^{-1}=W_k^TW_k$",
        r"Let $\Sigma=\mu\mu^T+I$. So $S_k=N_k\Sigma$",
        r"This is the same as $\pi_1>\pi_2$",
        r"$g(t)=\exp(\mu^Tt+\frac12t^T\Sigma t)$, $h=\tr(\Sigma)+\mu^T\mu-\ln|\Sigma|$",
        r"$f(x)=\frac{1}{\sqrt{2\pi\sigma}}e^{-\frac{(x-\mu)^2}{2\sigma}}$",
        r"$\frac{\partial\ln|A|}{\partial A}=A^{-1}$, $\frac{\partial X^TAX}{\partial X}=2AX$, $x$",
        r"$m_1-m_2=w^T(m_1-m_2)$, where $m_k=w^Tm_k$",
        r"$n=\sum_{k=1}^gn_k$, $g=2$. Then $n=50$ in each",
        r"$p(C_k|x)\approx1$, and so $p(C_j|x)\approx0$",
        r"If we have $\ln\frac{P(C_1|x)}{P(C_2|x)}>0$, then $P(C_1|x)>P(C_2|x)$."
        r" If we have $\ln\frac{P(C_1|x)}{P(C_2|x)}<0$",
        r"$L=\sum_kN_k\ln a_k-\lambda(\sum_ka_k-1)$. Set $\nabla_\lambda L=\sum_ka_k-1=0$",
        r"$2\operatorname{tr}(C_i)=2\sum_{k=1}^n\sigma_k^2$",
        r"Hotelling's $T^2=n(\bar x-\mu)^TS^{-1}(\bar x-\mu)$",
        r"$D^2=(\mu_1-\mu_2)^TS^{-1}(\mu_1-\mu_2)$. One minus the error rate is $A=\Phi(D/2)$",
        "Hence $d(XY)=(dX)Y+X(dY)$",
        "常见错误：$(AB)^T=A^TB^T$",
    ],
)
def test_what_only_resembles_a_slip_is_not_false(verdicts, text):
    assert "false" not in verdicts(f"# LDA\n{text}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The between-class scatter is $$S_W=S_1+S_2$$", "false"),
        (r"类内散度矩阵：$$S_b=(\mu_1-\mu_2)(\mu_1-\mu_2)^T$$", "false"),
        (r"The between-class scatter is $$S_W=(\mu_1-\mu_2)(\mu_1-\mu_2)^T$$", "false"),
        ("The within-class scatter and the between-class scatter: $$S_W=S_1+S_2$$", "defined"),
    ],
)
def test_a_scatter_must_not_have_the_name_of_the_other(verdicts, text, expected):
    assert verdicts(f"# LDA\n{text}") == expected


def test_a_mean_is_not_made_of_counts(verdicts):
    assert verdicts(r"LDA: $\hat\mu_k=\frac{N_k}{N}$") == "false"


def test_later_steps_use_a_definition_as_it_was_mended(verdicts):
    text = r"LDA: $G_k=\sum_{x\in C_k}x^T\mu_k\mu_j^Tx$, so $G_1=\sum_{x\in C_1}(x^T\mu_1)^2$"
    assert verdicts(text) == "false true"


def test_a_calculation_in_proven_terms_is_false_with_two_slips(verdicts):
    chain = r"$w^TS_Bw=(w^T\mu_1-w^T\mu_2)^2=(w^T\mu_1)^2+w^T\mu_2-w^TS_Bw$"
    assert verdicts(rf"LDA: $S_B=(\mu_1-\mu_2)(\mu_1-\mu_2)^T$, {chain}") == "defined true false"


def test_a_gradient_may_lose_its_factor_but_not_have_a_wrong_one(verdicts):
    text = r"LDA: $L=w^TS_Bw-\lambda w^TS_Ww$. Set $\nabla_wL=@(S_B-\lambda S_W)w=0$"
    assert verdicts(text.replace("@", "")) == "defined true assumed"
    assert verdicts(text.replace("@", "3")).startswith("defined false")


def test_a_gradient_that_lost_its_factor_is_still_checked(check):
    step = check(r"LDA: $L=w^TS_Bw-\lambda w^TS_Ww$. Set $\nabla_wL=S_Bw-S_Ww=0$")[1]
    assert (step.verdict, step.repair) == ("false", r"\nabla_wL = S_Bw-\lambda S_Ww")


def test_one_given_member_does_not_keep_a_claim_to_its_own_class(verdicts):
    claim = r"$\pi_k(\mu_k-\mu)^T\mu_k=\pi_k\mu_k^T\mu_@-\pi_k\mu^T\mu_k$ where $\pi_1=0.3$"
    assert verdicts("LDA: " + claim.replace("@", "k")).startswith("true")
    assert verdicts("LDA: " + claim.replace("@", "1")).startswith("false")


def test_what_holds_for_two_classes_alone_is_not_true_of_many(verdicts):
    text = r"LDA: $S_B=\sum_{k=1}^KN_k(\mu_k-\mu)(\mu_k-\mu)^T$. @ $\operatorname{rank}(S_B)\le1$"
    assert verdicts(text.replace("@", "So")) == "defined unconfirmed"
    assert verdicts(text.replace("@", "Two classes give")) == "defined true"


def test_one_feature_excuses_no_product_with_a_matrix(check):
    scale = r"\frac1{(2\pi)^{d/2}|\Sigma|^{1/2}}"
    far = r"\exp(-\frac12(x-\mu_@)!\Sigma^{-1}(x-\mu_@))"
    first, second = (rf"$p(x|y={k})={scale}{far}$".replace("@", k) for k in "01")
    steps = check(f"LDA: {first.replace('!', '^T')} and {second.replace('!', '')}")
    assert [step.verdict for step in steps] == ["defined", "false"]


def test_a_spread_is_not_its_own_square(verdicts):
    text = r"LDA: $\sigma_1^2=w^T\Sigma_1w$, so $\sigma_1=w^T\Sigma_1w$"
    assert verdicts(text) in ("defined unconfirmed", "defined false")


@pytest.mark.parametrize(
    "text",
    [
        r"$P(y=k|x)=\frac{P(x|y=k)P(x)}{P(y=k)}$",
        r"Decide class 1 if $\frac{f_1(x)}{f_1(x)}>1$",
        r"$p(y)=p(x|y=1)p(y=1)+p(x|y=0)p(y=0)$",
        r"$E[(x-\mu)(x-\mu)^T]=E[x]E[x]^T-(E[x])(E[x])^T$",
        r"$J(W)=\frac{W^TS_BW}{W^TS_WW}$. So $J(w)=\operatorname{tr}((WS_WW^T)^{-1}(WS_WW^T))$",
        r"$(\mu_1-\mu_2)^Tw$. $S_B=(\mu_1-\mu_2)(\mu_1-\mu_2)$",
    ],
)
def test_no_reading_excuses_it(check, text):
    assert check(f"# LDA\n{text}")[-1].verdict == "false"


def test_an_objective_in_a_table_of_braces_is_read(verdicts):
    problem = r"Rayleigh: $$\begin{array}{cl}\min_w&{@w^TS_bw}\\{\text { s.t. }}"
    problem += r"&{w^TS_ww=1}\end{array}$$"
    assert "false" in verdicts(problem.replace("@", ""))
    assert "false" not in verdicts(problem.replace("@", "-"))


def test_a_derivative_by_an_entry_that_is_not_there_is_no_crash(verdicts):
    entries = r"\frac{\partial x^Tx}{\partial x_1}\\\vdots\\\frac{\partial x^Tx}{\partial x_n}"
    assert "false" not in verdicts(rf"$x_1$, $3x=\begin{{bmatrix}}{entries}\end{{bmatrix}}+x$")


@pytest.mark.parametrize("said", ["$u$ and $v$ are orthogonal, so", r"Let $u\perp v$. Then"])
def test_a_relation_that_the_random_values_do_not_meet_raises_no_alarm(verdicts, said):
    assert "false" not in verdicts(said + r" $\|u+v\|^2=\|u\|^2+\|v\|^2$")
