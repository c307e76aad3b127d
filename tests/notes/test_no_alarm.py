"""Sound steps from the subjects round LDA, each of which is one small edit from another step."""

import pytest

SAMPLES = r"$x_i^Tw$. "


@pytest.mark.parametrize(
    "text",
    [
        r"$\mu_k=\frac{1}{N_k}\sum_{i=1}^N\gamma(i,k)x_i$",
        r"$\mu_j=\frac1n\sum_{i=1}^nx_j^{(i)}$",
        r"Fisher, least squares: $E=\frac12\sum_{n=1}^N(w^Tx_n+w_0-t_n)^2$. We find $w_0=-w^Tm$,"
        r" where $m=\frac{1}{N}\sum_{n=1}x_n=\frac{N_1m_1+N_2m_2}{N}$. So"
        r" $(S_W+\frac{N_1N_2}{N}S_B)w=N(m_1-m_2)$",
        r"$\phi_y=p(y=1)$",
        r"Take the planes $w^Tx+b=1$ and $w^Tx+b=-1$, at a distance of $0.5$.",
        r"Take $g(p)=1+\sin(\frac{\pi}{4}p)$. Now take $g(p)=1+\sin(\frac{2\pi}{4}p)$.",
        r"So $HH=H$ and $(I-H)=(I-H)^T$.",
        r"$A=QR$, so $A^{-1}=R^{-1}Q^T$.",
        r"$p(y=1)=\phi$. If they are independent, then $p(x,y|z)=p(x|z)p(y|z)$.",
        r"Let $u_j$ be the eigenvectors of $S$. So $u_j^Tu_k=1$ for one and the same vector.",
        r"For $p\le 1$ we have $n^p\le n$.",
        SAMPLES + r"So $(\sum_ix_iz_i)(\sum_jx_jz_j)=\sum_i\sum_jx_ix_jz_iz_j$",
        r"$x\in\mathbb{R}^n$ and $x^Tx$. So $\|x\|_2^2=\sum_{i=1}^Nx_i^2$",
        r"So $\ln r=\ln(p(Y\mid H_0))-\ln(p(Y\mid H_1))$",
        r"Let $\theta=(\theta_A,\theta_B)$. We get $\theta^1=(\theta_A^1,\theta_B^1)$",
        r"$\theta_i$ and $\mu_k$. So $\theta=\ln(\mu_i)$",
        r"$J(w)=E[(y-w^Tx)^2]$ and $\hat w=\arg\min_wJ(w)$",
        r"$y=w^Tx$. So $X^TX\beta=X^Ty$",
    ],
)
def test_it_is_not_false(verdicts, text):
    assert "false" not in verdicts(f"# Classification\n{text}")


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"So $(\mathbf{xx}^T)\mathbf{x}=@\|\mathbf{x}\|^2\mathbf{x}$", "", "2"),
        (r"So $\sum_{i=1}^n(u+v+z_i)=\sum_{i=1}^nu+v@z_i$", "+", "-"),
        (r"LDA: $P(y=k|x)=\frac{\pi_kf_k(x)}{\sum_{k'}\pi_{@}f_{k'}(x)}$", "k'", "k"),
        (r"$26^4\approx@$", "460000", "470000"),
    ],
)
def test_it_is_read_as_it_shows(check, text, right, wrong):
    last = [check(text.replace("@", each))[-1] for each in (right, wrong)]
    assert [step.verdict for step in last] == ["true", "false"]


def test_later_numbers_confirm_no_earlier_ones(verdicts):
    assert verdicts("If $x_j=1$ is never seen, a sample with $x_j=1$ fails.").split()[0] != "true"


def test_a_prime_may_mark_a_changed_value(verdicts):
    assert (
        verdicts(r"$\bar x=\frac1n\sum_ix_i$. Centring gives $x'=x-\bar x$.") == "defined defined"
    )
