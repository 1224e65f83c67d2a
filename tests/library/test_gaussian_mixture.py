import numpy as np
import pytest
from sklearn import mixture

from prcore import GaussianMixture
from prcore.cluster.gaussian_mixture import COVARIANCES, e_step, m_step
from prcore.datasets import labelled

IRIS = labelled("iris").X


def test_iris_reference():
    model = GaussianMixture(3, tol=1e-8, random_state=0).fit(IRIS)
    assert model.log_likelihood_ == pytest.approx(-180.185, abs=1e-3)
    assert model.converged_ and not model.regularised_.any()


@pytest.mark.filterwarnings("ignore:Best performing initialization")
@pytest.mark.parametrize("d", [3, 70])
@pytest.mark.parametrize(("kind", "theirs"), [("full", "full"), ("diagonal", "diag"), ("spherical", "spherical")])
def test_each_iteration_is_scikit_learns(kind, theirs, d):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2500, d)) + 2 * rng.normal(size=(3, d))[np.arange(2500) % 3]
    ours = GaussianMixture(3, kind, init=X[:3], max_iter=4, tol=0, floor=1e-12, record=True).fit(X)
    weights, means, start = ours.history_[0][0]
    precisions = np.linalg.inv(start) if kind == "full" else 1 / (start if kind == "diagonal" else start[:, 0])
    given = {"weights_init": weights, "means_init": means, "precisions_init": precisions, "reg_covar": 1e-12}
    other = mixture.GaussianMixture(3, covariance_type=theirs, max_iter=4, tol=0, **given).fit(X)
    assert ours.means_ == pytest.approx(other.means_)
    assert (np.diff([likelihood for _, likelihood in ours.history_]) > -1e-6).all()
    assert ours.predict_proba(X) == pytest.approx(other.predict_proba(X), abs=1e-7)
    assert ours.bic(X) == pytest.approx(other.bic(X))
    assert (ours.labels_ == other.predict(X)).all() and (ours.predict(X) == ours.labels_).all()


@pytest.mark.parametrize("kind", COVARIANCES)
@pytest.mark.parametrize(("unit", "shift"), [(1e-8, 0), (1, 1e7)])
def test_units_and_origin_do_not_matter(kind, unit, shift):
    plain, moved = (GaussianMixture(3, kind, init=X[::50]).fit(X) for X in (IRIS, IRIS * unit + shift))
    assert moved.predict_proba(IRIS * unit + shift) == pytest.approx(plain.predict_proba(IRIS), abs=1e-5)


@pytest.mark.parametrize("kind", COVARIANCES)
def test_a_collapsed_component_is_held_open_and_named(kind):
    X = np.vstack([np.random.default_rng(0).normal(size=(50, 2)), [[9, 9]] * 3])
    model = GaussianMixture(2, kind, random_state=0).fit(X)
    assert np.isfinite(model.log_likelihood_)
    assert model.regularised_.tolist() == (model.weights_ < 0.1).tolist()


def test_a_start_far_from_every_point_gives_no_nan():
    model = GaussianMixture(2, init=[[5, 3, 4, 1], [1e4] * 4]).fit(IRIS)
    assert np.isfinite(model.predict_proba(IRIS)).all() and np.isfinite(model.means_).all()


@pytest.mark.parametrize("seed", range(5))
def test_a_random_start_takes_distinct_points(seed):
    X = np.repeat([[0.0, 0], [5, 0], [0, 5]], 20, axis=0)
    model = GaussianMixture(3, init="random", random_state=seed).fit(X)
    assert sorted(model.means_.round(6).tolist()) == [[0, 0], [0, 5], [5, 0]]


def test_the_two_steps_by_hand():
    X = np.array([[0.0], [1], [2]])
    r, log_p = e_step(X, np.array([0.25, 0.75]), np.array([[0.0], [2]]), np.ones((2, 1, 1)))
    assert r[1] == pytest.approx([0.25, 0.75]) and np.exp(log_p[1]) == pytest.approx(0.2419707)
    weights, means, covariances = m_step(X, np.array([[1, 0], [0.5, 0.5], [0, 1]]), "full", np.zeros(1))
    assert weights == pytest.approx([0.5, 0.5]) and means[:, 0] == pytest.approx([1 / 3, 5 / 3])
    assert covariances.ravel() == pytest.approx([2 / 9, 2 / 9])
