"""Chapter 12 computes its numbers. Here they are held to the published ones, and to its words."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fisher_lda import classify, datasets, direction, fit, mean, threshold, within_scatter
from fisher_lda.book.figures import real_data

flowers, species = datasets.iris()
versicolor, setosa = flowers[species == "versicolor"], flowers[species == "setosa"]
FISHER = [-0.0311511, -0.1839075, 0.2221044, 0.3147370]


def test_fishers_tables_ii_and_iii():
    assert_allclose(mean(versicolor) - mean(setosa), [0.930, -0.658, 2.798, 1.080])
    table = [
        [19.1434, 9.0356, 9.7634, 3.2394],
        [9.0356, 11.8658, 4.6232, 2.4746],
        [9.7634, 4.6232, 12.2978, 3.8794],
        [3.2394, 2.4746, 3.8794, 2.4604],
    ]
    assert_allclose(within_scatter(versicolor, setosa, "size"), table)


def test_fishers_direction_and_compound_agree_to_the_digits_shown():
    w = direction(versicolor, setosa, "size")
    assert_allclose(w.round(5), np.round(FISHER, 5))
    compound = w / w[0]
    assert_allclose(compound.round(2), np.round([1, 5.9037, -7.1299, -10.1036], 2))
    centres = np.array([mean(versicolor), mean(setosa)]) @ compound
    assert_allclose(centres.round(2), np.round([-21.4815, 12.3345], 2))


def test_long_sepals_go_with_long_petals_within_a_species():
    assert all(np.corrcoef(X[:, 0], X[:, 2])[0, 1] > 0.2 for X in (versicolor, setosa))


def test_the_iris_eigenvalues_are_the_published_ones():
    assert_allclose(fit(flowers, species).eigenvalues, [32.1919292, 0.2853910], atol=1e-7)


def test_leave_one_out_on_wine_is_the_published_score():
    X, y = datasets.wine()
    right = [fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[i]) == y[i] for i in range(len(y))]
    assert f"{np.mean(right):.1%}" == "98.9%"


def test_training_error_hides_how_bad_a_small_sample_is():
    few, many = (real_data.error_rates(*datasets.wine(), real_data.SIZES[at]) for at in (0, -1))
    assert max(few[0], many[0]) < 0.01
    assert round(few[1], 1) == 0.2
    assert many[1] < 0.05


def test_the_watermelon_answer_is_the_published_one():
    X, y = datasets.watermelon()
    w = direction(X[y == 0], X[y == 1], "size")
    assert w == pytest.approx([-0.14650982, -0.73871557], abs=1e-8)
    assert (classify(X, w, threshold(X[y == 0], X[y == 1], w)) == y).sum() == 12


def test_no_line_parts_the_watermelons():
    """A segment between two good melons crosses one between two others."""
    X, y = datasets.watermelon()
    (a, b), (c, d) = X[y == 1][[6, 0]], X[y == 0][[6, 7]]
    shares = np.linalg.solve(np.column_stack([b - a, c - d]), c - a)
    assert ((shares > 0) & (shares < 1)).all()
