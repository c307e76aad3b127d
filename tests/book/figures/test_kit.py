import numpy as np
import pytest

from fisher_lda.book.figures import kit


@pytest.mark.parametrize("corner", [(10, 1), (1, 10), (3, 3)])
@pytest.mark.parametrize("ticks", [True, False])
def test_a_plane_has_equal_scales_and_holds_its_points(corner, ticks):
    ax = kit.plane((0, 0), [corner], ticks=ticks)
    (across, _, _), (_, up, _), _ = ax.transData.get_matrix()
    assert across == pytest.approx(up)
    assert all(ax.bbox.contains(*ax.transData.transform(point)) for point in [(0, 0), corner])


def test_drops_land_on_the_line_at_right_angles():
    X, w, through = np.array([(5.0, 1), (7, 3)]), np.array([2, -1]), np.array([1, 1])
    feet = kit.drops(kit.plane(X), X, w, 0, through)
    np.testing.assert_allclose((X - feet) @ w, 0, atol=1e-12)
    np.testing.assert_allclose((feet - through) @ (1, 2), 0, atol=1e-12)


def test_an_ellipse_lies_at_its_mahalanobis_radius():
    covariance = np.array([[4.0, 4], [4, 7]])
    offsets = kit.ellipse(kit.canvas(), (7, 4), covariance, kit.INK, radius=2).get_xy() - (7, 4)
    np.testing.assert_allclose((offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1), 4)


def test_a_singular_ellipse_is_a_segment():
    x, y = kit.ellipse(kit.canvas(), (0, 0), np.full((2, 2), 8 / 3), kit.INK).get_xy().T
    np.testing.assert_allclose(x, y, atol=1e-7)


def test_equal_values_pile_up_on_a_number_line():
    first, second = (line.get_xydata() for line in kit.number_line([9, 11, 9], [0]).lines)
    assert first.tolist() == [[9, 0], [9, 0.24], [11, 0]]
    assert second.tolist() == [[0, -1]]


def test_a_style_overrules_the_default_under_its_short_name():
    assert kit.line(kit.canvas(), (0, 0), (1, 1), lw=3).get_linewidth() == 3


def test_the_zero_vector_is_refused():
    with pytest.raises(ValueError, match="no direction"):
        kit.line(kit.canvas(), (0, 0), (0, 0))
