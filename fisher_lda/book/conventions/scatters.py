"""Scatter and covariance matrices, in each of the ways that authors scale them."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

import fisher_lda as fl
from fisher_lda._input.arrays import Array
from fisher_lda.book.conventions.means import class_count, gap, over_classes, sample_count, scaled
from fisher_lda.checker.notes.subject import Known, Term

_SIGMA = r"(?:\\Sigma|\\hat\{\\Sigma\})"
MATRIX = rf"(?:S|\\hat\{{S\}}|\\mathcal\{{S\}}|C|{_SIGMA})"
WITHIN = r"within[- ]?(?:the[- ])?(?:class|group)|intra[- ]?class|类别?内|组内"
BETWEEN = r"between[- ]?(?:the[- ])?(?:class|group)|inter[- ]?class|类别?间|组间"
SPREAD = r"\w*[- ]?(?:scatter|co-?variance|variance|matri)|.{0,3}(?:散度|离散|散布|散列|离差|方差)"


def _freedom(known: Known) -> int:
    return sample_count(known) - known.data.size("classes")


def _scatter(known: Known, k: int) -> Array:
    return fl.scatter(known.data.classes[k])


def _square(vector: Array) -> Array:
    return np.outer(vector, vector)


def _about_the_mean(known: Known, k: int) -> Array:
    return _square(known("class mean", k) - known("mean"))


def _pairwise(known: Known) -> Array:
    means = [known("class mean", k) for k in known.data.classes]
    return np.asarray(sum(_square(a - b) for a, b in combinations(means, 2)))


_CLASS_SPREADS: dict[str, Callable[[Known, int], Array]] = {
    "Σ(x − μₖ)(x − μₖ)ᵀ": _scatter,
    "Σ(x − μₖ)(x − μₖ)ᵀ / Nₖ": lambda known, k: _scatter(known, k) / len(known.data.classes[k]),
    "Σ(x − μₖ)(x − μₖ)ᵀ / (Nₖ − 1)": (
        lambda known, k: _scatter(known, k) / (len(known.data.classes[k]) - 1)
    ),
}
_SCATTER, _COVARIANCE, _UNBIASED = _CLASS_SPREADS.values()
_WITHIN = over_classes(_SCATTER)
_POOLED = {
    "Σₖ Sₖ / (N − K)": scaled(_WITHIN, _freedom),
    "Σₖ Sₖ / N": scaled(_WITHIN, sample_count),
}
_BETWEEN = over_classes(lambda known, k: known("class size", k) * _about_the_mean(known, k))
_UNWEIGHTED = over_classes(_about_the_mean)
_TOTALS: dict[str, Callable[[Known], Array]] = {
    "Σ(x − μ)(x − μ)ᵀ": lambda known: fl.scatter(known.data.samples),
    "Σ(x − μ)(x − μ)ᵀ / N": lambda known: fl.covariance(known.data.samples),
    "Σ(x − μ)(x − μ)ᵀ / (N − 1)": lambda known: (
        fl.scatter(known.data.samples) / (sample_count(known) - 1)
    ),
}

UNBIASED = tuple(
    name for name in (*_POOLED, *_CLASS_SPREADS, *_TOTALS) if name.endswith(("− 1)", "− K)"))
)

TERMS = (
    Term(
        "class scatter",
        "类的散度矩阵",
        _CLASS_SPREADS,
        ("classes",),
        spelled=r"S(?:_w)?[#^]|[Ss]_c#",
        defined_as="s#",
        words=r"scatter matri|散度矩阵|离散度矩阵|散布矩阵",
        strict=True,
        unit=2,
    ),
    Term(
        "class covariance",
        "类的协方差矩阵",
        dict(sorted(_CLASS_SPREADS.items(), key=lambda item: "/" not in item[0])),
        ("classes",),
        spelled=_SIGMA + "[#^]",
        also="C#",
        words=r"covariance|协方差",
        strict=True,
        unit=2,
    ),
    Term(
        "within-class scatter",
        "类内散度矩阵",
        {
            "Σₖ Sₖ": _WITHIN,
            "Σₖ Sₖ / Nₖ": over_classes(_COVARIANCE),
            "Σₖ Sₖ / (Nₖ − 1)": over_classes(_UNBIASED),
            **_POOLED,
            "Σₖ Σₖ": over_classes(lambda known, k: known("class covariance", k)),
            "S₁ + … + Sₖ": over_classes(lambda known, k: known("class scatter", k)),
            "Σₖ πₖΣₖ": over_classes(
                lambda known, k: known("prior", k) * known("class covariance", k)
            ),
            "Σₖ πₖSₖ": over_classes(lambda known, k: known("prior", k) * _scatter(known, k)),
            "Σₖ NₖΣₖ": over_classes(
                lambda known, k: known("class size", k) * known("class covariance", k)
            ),
        },
        spelled=MATRIX + r"_(?:w|within|\\omega)",
        also="W|E|S",
        words=f"(?:{WITHIN})(?:{SPREAD})",
        strict=True,
        unit=2,
    ),
    Term(
        "between-class scatter",
        "类间散度矩阵",
        {
            "Σₖ Nₖ(μₖ − μ)(μₖ − μ)ᵀ": _BETWEEN,
            "(μ₀ − μ₁)(μ₀ − μ₁)ᵀ": lambda known: _square(gap(known)),
            "Σₖ Nₖ(μₖ − μ)(μₖ − μ)ᵀ / N": scaled(_BETWEEN, sample_count),
            "Σₖ (μₖ − μ)(μₖ − μ)ᵀ": _UNWEIGHTED,
            "Σₖ (μₖ − μ)(μₖ − μ)ᵀ / K": scaled(_UNWEIGHTED, class_count),
            "Σₖ πₖ(μₖ − μ)(μₖ − μ)ᵀ": over_classes(
                lambda known, k: known("prior", k) * _about_the_mean(known, k)
            ),
            "Σₖ<ₗ (μₖ − μₗ)(μₖ − μₗ)ᵀ": _pairwise,
        },
        spelled=MATRIX + "_(?:b|between)",
        also="B",
        defined_as="H",
        words=f"(?:{BETWEEN})(?:{SPREAD})",
        strict=True,
    ),
    Term(
        "total scatter",
        "总体散度矩阵",
        {
            **_TOTALS,
            "S_W + S_B": lambda known: (
                known("within-class scatter") + known("between-class scatter")
            ),
        },
        spelled=MATRIX + "_(?:t|total)",
        words=r"total[- ](?:scatter|covariance)|(?:全局|总体?)的?(?:散度|离散度|散布)",
        strict=True,
    ),
    Term(
        "covariance",
        "协方差矩阵",
        {**_POOLED, **dict(reversed(_TOTALS.items()))},
        spelled=rf"{_SIGMA}|S(?:_p|_pool|_pooled)?",
        words=r"covariance matrix|协方差矩阵",
        unit=2,
    ),
)
