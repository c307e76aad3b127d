"""What the home page and chapters 1 to 3 say in words alone."""

import numpy as np
import pytest

from fisher_lda import (
    between_scatter,
    covariance,
    criterion,
    datasets,
    direction,
    mean,
    project,
    within_scatter,
)
from fisher_lda.book.figures import kit
from fisher_lda.book.figures.live._shapes import two_classes

X, LABELS = datasets.running_example()
X0, X1 = X[LABELS == 0], X[LABELS == 1]
GAP = mean(X0) - mean(X1)
ANGLES = np.radians(np.arange(0, 180, 0.5))
HALF_TURN = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def overlap(X0, X1, w):
    return project(X0, w).min() <= project(X1, w).max()


@pytest.mark.parametrize("classes", [two_classes(None, None), (X0, X1)], ids=["home", "example"])
def test_shadows_overlap_along_the_means_and_part_along_the_best_line(classes):
    first, second = classes
    assert overlap(first, second, mean(first) - mean(second))
    assert not overlap(first, second, direction(first, second))


def test_numpy_gives_the_same_covariance_only_when_told_to_divide_by_n():
    assert np.cov(X.T, bias=True) == pytest.approx(covariance(X))
    assert np.cov(X.T) == pytest.approx(covariance(X) * len(X) / (len(X) - 1))


def test_rounding_wipes_out_the_shortcut_far_from_the_origin():
    far = X0 + 1e10
    shortcut = far.T @ far / len(far) - np.outer(mean(far), mean(far))
    assert np.abs(shortcut - covariance(X0)).min() > 1
    assert covariance(far) == pytest.approx(covariance(X0))


def test_the_shadow_of_the_ellipse_reaches_one_standard_deviation():
    outline = kit.ellipse(kit.plane(X0), mean(X0), covariance(X0), kit.INK).get_xy()
    for w in HALF_TURN:
        reach = project(outline - mean(X0), w).max()
        assert reach == pytest.approx(np.sqrt(covariance(project(X0, w))), rel=2e-3)


def test_the_difference_of_the_features_is_steadier_than_either():
    assert covariance(project(X0, [1, -1])) < covariance(X0).diagonal().min()


def test_a_small_turn_from_the_means_loses_less_gap_than_spread():
    turned = np.arctan2(GAP[1], GAP[0]) - np.radians([0, 5])
    before, after = np.column_stack([np.cos(turned), np.sin(turned)])
    S_B, S_W = between_scatter(X0, X1), within_scatter(X0, X1)
    assert after @ S_B @ after > 0.99 * before @ S_B @ before
    assert after @ S_W @ after < 0.9 * before @ S_W @ before


def test_half_a_turn_holds_one_peak_and_one_zero():
    J = np.array([criterion(X0, X1, w) for w in HALF_TURN])
    before, after = np.roll(J, 1), np.roll(J, -1)
    (peak,) = HALF_TURN[np.maximum(before, after) < J]
    (trough,) = HALF_TURN[np.minimum(before, after) > J]
    assert abs(peak @ kit.unit(direction(X0, X1))) == pytest.approx(1, abs=1e-4)
    assert trough @ kit.unit(GAP) == pytest.approx(0, abs=1e-2)


def test_the_features_together_beat_their_sum_and_the_first_beats_the_means():
    first, second = (criterion(X0, X1, w) for w in np.eye(2))
    assert criterion(X0, X1, direction(X0, X1)) > 1.5 * (first + second)
    assert first > criterion(X0, X1, GAP)


def test_a_correlation_has_no_units_and_lies_between_minus_one_and_one():
    def correlation(X):
        (a, b), (_, d) = covariance(X)
        return b / np.sqrt(a * d)

    random = np.random.default_rng(0)
    for X in random.standard_normal((20, 3, 2)):
        assert abs(correlation(X)) < 1
        assert correlation(X * [10, 1]) == pytest.approx(correlation(X))
    assert correlation(np.array([[1, 6], [3, 4], [5, 2]])) == pytest.approx(-1)
