"""What writers on linear discriminants take for granted, for the check of their notes."""

from fisher_lda.book.conventions import (
    criteria,
    directions,
    kernels,
    means,
    probabilities,
    projections,
    regression,
    samples,
    scatters,
    significance,
)
from fisher_lda.checker.notes import Subject
from fisher_lda.checker.scenes import Scenes

_PARTS = (
    samples,
    means,
    scatters,
    significance,
    directions,
    projections,
    criteria,
    probabilities,
    regression,
    kernels,
)
_TOPIC = (
    r"\b[LQFG]DA\b|discriminant|fisher|class|scatter|判别|[类散]"
    r"|S\W{0,3}_\W{0,2}(?:\w+\{)?[bw]|(?:mu|\bm|pi)\W{0,3}_\W?[012ik]"
    r"|y_\W?i\W?\s*=\s*[-+k]|x(?:_\W?i\W?)?\s*(?:\||\\mid)\s*y"
)


def _scenes() -> Scenes:
    from fisher_lda.book.scenes import SCENES  # Most notes need none, and they are slow to load.

    return SCENES


LDA = Subject(
    terms=tuple(term for part in _PARTS for term in part.TERMS),
    topic=_TOPIC,
    point="point",
    typical="class mean",
    score="discriminant function",
    criterion="criterion",
    label="label",
    quotient=("between-class scatter", "within-class scatter"),
    weights=("prior", "class size"),
    unbiased=scatters.UNBIASED,
    scenes=_scenes,
)
