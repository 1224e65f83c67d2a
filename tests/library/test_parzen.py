import numpy as np
import pytest
from scipy import special, stats
from scipy.spatial.distance import cdist
from sklearn.neighbors import KernelDensity

from prcore import KNN, InputError, ParzenClassifier, ParzenDensity
from prcore.datasets import labelled
from prcore.density.parzen import WINDOWS, left_out_log_likelihood, neighbour_density

iris = labelled("iris")
cloud = np.random.default_rng(0).normal(size=(60, 3))


@pytest.mark.parametrize("window", ["gaussian", "epanechnikov", "exponential"])
@pytest.mark.parametrize("offset", [0, 1e7])
def test_matches_scikit_learn(window, offset):
    expected = np.exp(KernelDensity(kernel=window, bandwidth=1.3).fit(cloud[:40]).score_samples(cloud))
    assert ParzenDensity(1.3, window).fit(cloud[:40] + offset).density(cloud + offset) == pytest.approx(expected, 1e-6)


def test_the_box_counts_samples_in_a_cube_edges_included():
    model = ParzenDensity(0.4, "box").fit([[0.1, 0.1], [0.3, 0.3], [0.31, 0.1], [2, 2]])
    assert model.density([[0.1, 0.1], [1, 1]]) == pytest.approx([2 / (4 * 0.4**2), 0])


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("d", [1, 2])
def test_the_density_encloses_one(window, d):
    axis = np.linspace(-9, 9, 301)
    grid = np.stack(np.meshgrid(*[axis] * d), axis=-1).reshape(-1, d)
    assert ParzenDensity(window=window).fit(cloud[:20, :d]).density(grid).sum() * 0.06**d == pytest.approx(1, 0.01)


def test_the_default_width_is_scotts():
    found = ParzenDensity().fit(cloud[:, :1]).density(cloud[:, 1:2])
    assert found == pytest.approx(stats.gaussian_kde(cloud[:, 0])(cloud[:, 1]))


def test_far_points_keep_a_finite_logarithm():
    far = cloud[:3] + 500
    expected = special.logsumexp(-cdist(far, cloud, "sqeuclidean") / 2, axis=1) - np.log(60 * (2 * np.pi) ** 1.5)
    assert ParzenDensity(1).fit(cloud).score_samples(far) == pytest.approx(expected)


@pytest.mark.parametrize("window", WINDOWS)
def test_left_out_likelihood_equals_fitting_every_fold(window):
    X, widths = cloud[:15], [0.4, 5]
    expected = [
        np.mean([ParzenDensity(h, window).fit(np.delete(X, i, 0)).score(X[[i]]) for i in range(15)]) for h in widths
    ]
    assert [left_out_log_likelihood(X, h, window) for h in widths] == pytest.approx(expected)


def test_neighbour_density_by_hand():
    density, radius = neighbour_density(np.zeros((1, 2)), np.array([[1.0, 0], [0, 2], [5, 5]]), 2)
    assert (density[0], radius[0]) == pytest.approx((2 / (3 * np.pi * 4), 2))


def test_a_narrow_gaussian_window_is_the_nearest_neighbour_rule():
    y = np.arange(40) % 3
    narrow, nearest = (model.fit(cloud[:40], y).predict(cloud[40:]) for model in (ParzenClassifier(1e-3), KNN(1)))
    assert (narrow == nearest).all()


def test_priors_decide_where_no_window_reaches():
    model = ParzenClassifier(0.5, "box", priors=[1, 2, 1]).fit(iris.X, iris.y)
    assert model.predict_proba([[50, 50, 50, 50]])[0] == pytest.approx([0.25, 0.5, 0.25])


def test_costs_move_the_decision():
    decided = ParzenClassifier(costs=[[0, 1, 1], [1, 0, 1000], [1, 1, 0]]).fit(iris.X, iris.y).predict(iris.X)
    assert (decided[50:100] == "versicolor").all() and (decided[100:] == "versicolor").sum() > 5


@pytest.mark.parametrize("settings", [{"bandwidth": 0}, {"bandwidth": "wide"}, {"window": "round"}])
def test_a_bad_setting_is_named(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        ParzenDensity(**settings).fit(cloud)
