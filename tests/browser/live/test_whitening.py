import numpy as np
import pytest

from fisher_lda import criterion, datasets, direction, mean, within_scatter
from fisher_lda.book.figures import live

X0, X1 = np.split(datasets.running_example().X, [4])


def apart(Z0, Z1):
    gap, best = mean(Z0) - mean(Z1), direction(Z0, Z1, "size")
    return np.degrees(np.arccos(gap @ best / np.linalg.norm(gap) / np.linalg.norm(best)))


def test_numbers_follow_the_slider(read, by):
    reader = read(lambda: live.whitening(X0, X1), by)
    reader.slide_down("t", by)
    variances, axes = np.linalg.eigh(within_scatter(X0, X1, "size"))
    A = axes * variances ** (-reader.stage("state.t") / 2) @ axes.T
    Z0, Z1 = X0 @ A, X1 @ A
    assert apart(Z0, Z1) > 1
    expected = {
        "before": apart(X0, X1),
        "angle": apart(Z0, Z1),
        "J": criterion(Z0, Z1, mean(Z0) - mean(Z1), "size"),
        "most": criterion(Z0, Z1, direction(Z0, Z1, "size"), "size"),
    }
    assert reader.readouts() == pytest.approx(expected, rel=1e-9)
    same_area = (Z0 - (mean(Z0) + mean(Z1)) / 2) / np.sqrt(np.linalg.det(A))
    assert reader.drawn(1, "points-0") == pytest.approx(same_area, abs=0.01)

    reader.press("play", by)
    whitened = {"angle": 0, "J": 97 / 79, "most": 97 / 79}
    assert reader.readouts() == pytest.approx(expected | whitened, abs=1e-9)
