import numpy as np
import pytest

from fisher_lda import criterion, datasets, direction, mean, within_scatter
from fisher_lda.book.figures import live

X0, X1 = np.split(datasets.running_example().X, [4])


def test_numbers_follow_the_slider(read, by):
    reader = read(lambda: live.whitening(X0, X1), by)
    reader.slide_down("t", by)
    variances, axes = np.linalg.eigh(within_scatter(X0, X1))
    A = axes * variances ** (-reader.stage("state.t") / 2) @ axes.T
    Z0, Z1 = X0 @ A, X1 @ A
    gap, best = mean(Z0) - mean(Z1), direction(Z0, Z1)
    angle = np.degrees(np.arccos(gap @ best / np.linalg.norm(gap) / np.linalg.norm(best)))
    assert angle > 1
    expected = {"angle": angle, "J": criterion(Z0, Z1, gap), "most": criterion(Z0, Z1, best)}
    assert reader.readouts() == pytest.approx(expected, rel=1e-9)
    same_area = (Z0 - (mean(Z0) + mean(Z1)) / 2) / np.sqrt(np.linalg.det(A))
    assert reader.drawn(1, "points-0") == pytest.approx(same_area, abs=0.01)

    reader.press("play", by)
    assert reader.readouts() == pytest.approx({"angle": 0, "J": 7, "most": 7}, abs=1e-9)
