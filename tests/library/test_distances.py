"""Each primitive gives what its one-line definition does, on both sides of the sizes at which it changes method."""

import numpy as np
import pytest
from scipy import special, stats
from scipy.spatial.distance import cdist, pdist

from prcore.primitives import distances
from prcore.primitives.components import log_normals, weighted_scatters, weighted_squares
from prcore.primitives.labels import argmin_of_rows, sums_by_label, totals_by_label
from prcore.primitives.log_sums import log_sum_exp
from prcore.primitives.neighbours import Search, distinct_rows

SHAPES = [(5, 3, 2), (3000, 9, 2), (40, 1100, 5), (1200, 7, 12), (33, 700, 40), (900, 1, 50)]


def normal(*shape):
    return np.random.default_rng(sum(shape)).normal(size=shape)


@pytest.mark.parametrize(("m", "n", "d"), SHAPES)
@pytest.mark.parametrize("offset", [0, 30, 1e8])
def test_tables_of_distances(m, n, d, offset):
    A, B = normal(m, d) + offset, normal(n, d) + offset
    np.testing.assert_allclose(distances.squared_distances(A, B), cdist(A, B, "sqeuclidean"), atol=1e-11)
    np.testing.assert_allclose(distances.manhattan_distances(A, B), cdist(A, B, "cityblock"), rtol=1e-13)
    np.testing.assert_allclose(distances.largest_differences(A, B), np.abs(A[:, None] - B).max(axis=2))


@pytest.mark.parametrize(("n", "d"), [(2, 40), (30, 3), (700, 40)])
def test_near_and_equal_rows_keep_their_digits(n, d):
    X = normal(n, d)
    X = np.vstack([X, X[:1], X[:1] + 1e-9])
    np.testing.assert_allclose(distances.euclidean_distances(X, X), cdist(X, X), rtol=1e-10)
    np.testing.assert_allclose(distances.pair_distances(X), pdist(X), rtol=1e-10)


def test_a_step_in_blocks_never_holds_the_whole_table():
    sizes = []

    @distances.in_blocks
    def nearest(X, points, metric):
        sizes.append(len(X) * len(points))
        return cdist(X, points, metric).min(axis=1)

    A, B = normal(2000, 2), normal(500, 2)
    assert (nearest(A, B, metric="cityblock") == cdist(A, B, "cityblock").min(axis=1)).all()
    assert max(sizes) <= distances.BLOCK_CELLS


@pytest.mark.parametrize("order", "CF")
def test_argmin_takes_the_first_of_equals(order):
    D = np.array(np.random.default_rng(0).choice([0, 1, 2, np.inf], size=(999, 5)), order=order)
    assert (argmin_of_rows(D) == D.argmin(axis=1)).all()


def test_adding_up_by_label():
    X, labels = normal(50, 6), np.arange(50) % 3
    assert sums_by_label(X, labels, 4) == pytest.approx(np.array([X[labels == j].sum(axis=0) for j in range(4)]))
    assert totals_by_label(X.T, labels, 4) == pytest.approx(sums_by_label(X, labels, 4).T)
    for wrong in (labels - 1, labels + 2, labels[1:]):
        with pytest.raises(ValueError, match="needs a label"):
            sums_by_label(X, wrong, 4)


def test_log_sum_exp():
    logs = np.array([[0, 1, 2], [-2000, -2001, -np.inf], [900, 900, 0], [-np.inf] * 3])
    assert log_sum_exp(logs) == pytest.approx(special.logsumexp(logs, axis=1))


def test_the_sums_of_a_mixture():
    X = normal(5000, 20)
    r = special.softmax(40 * X[:, :3], axis=1)
    means = r.T @ X / r.sum(axis=0)[:, None]
    scatters = np.array([(share * (X - mean).T) @ (X - mean) for share, mean in zip(r.T, means, strict=True)])
    diagonals = np.diagonal(scatters, axis1=1, axis2=2)
    assert weighted_scatters(X, r, means) == pytest.approx(scatters)
    assert weighted_squares(X, r, means) == pytest.approx(diagonals)
    for covariances in (scatters / 1000, diagonals / 1000):
        expected = [stats.multivariate_normal(*each).logpdf(X) for each in zip(means, covariances, strict=True)]
        np.testing.assert_allclose(log_normals(X, means, covariances).T, expected)


@pytest.mark.parametrize(("n", "d"), [(143, 12), (271, 12), (655, 12), (271, 90), (700, 2)])
@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize(("k", "reach"), [(1, 1), (5, 1), (3, 1.3), (30, 1)])
def test_a_shortlist_holds_every_point_within_reach(n, d, power, k, reach):
    X = normal(n, d).round(1) + 1e4
    D = cdist(X, X, "minkowski", p=power)
    listed = np.zeros((n, n), dtype=int)
    for rows, near in Search(X, power).shortlists(X, k, reach):
        np.add.at(listed, (rows[:, None], near), 1)
    assert listed.max() == 1 and listed[reach * np.sort(D)[:, [k - 1]] >= D].all()
    assert listed.mean() < 0.5 or reach > 1


def test_repeated_rows_are_merged():
    X = np.random.default_rng(0).integers(3, size=(2000, 3)).astype(float)
    rows, places = distinct_rows(X)
    assert len(rows) == 27 and (rows[places] == X).all()
