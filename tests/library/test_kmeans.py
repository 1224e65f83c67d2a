import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn import cluster, metrics

from prcore import FuzzyCMeans, InputError, KMeans, silhouette
from prcore.cluster.fuzzy_cmeans import fuzzy_centres, fuzzy_memberships
from prcore.cluster.kmeans import assign, k_means, move
from prcore.cluster.seeding import plus_plus_centres
from prcore.cluster.silhouette import silhouettes
from prcore.datasets import labelled

IRIS = labelled("iris").X


def test_iris_reference():
    model = KMeans(3, random_state=0).fit(IRIS)
    assert model.inertia_ == pytest.approx(78.8514, abs=1e-4)
    assert sorted(np.bincount(model.labels_)) == [38, 50, 62]
    assert silhouette(IRIS, model.labels_) == pytest.approx(0.5528, abs=1e-4)
    assert model.score(IRIS) == pytest.approx(-model.inertia_)


@pytest.mark.parametrize(("n", "d", "k"), [(3000, 2, 12), (4000, 20, 7), (60, 400, 4), (500, 1, 3), (40, 3, 1)])
def test_each_round_is_scikit_learns(n, d, k):
    X = np.random.default_rng(n).normal(size=(n, d))
    ours, theirs = KMeans(k, init=X[:k], tol=0).fit(X), cluster.KMeans(k, init=X[:k], tol=0).fit(X)
    assert (ours.labels_ == theirs.labels_).all() and (ours.predict(X) == ours.labels_).all()
    assert ours.cluster_centers_ == pytest.approx(theirs.cluster_centers_)
    assert ours.inertia_ == pytest.approx(theirs.inertia_)


@settings(deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=30), st.integers(1, 6))
def test_on_tied_points_the_sse_never_rises_and_no_cluster_ends_empty(points, k):
    X = np.array(points, float)
    k = min(k, len(set(points)))
    model = KMeans(k, 1, "random", tol=0, record=True, random_state=0).fit(X)
    sse = [cdist(X, centres, "sqeuclidean").min(axis=1).sum() for centres in model.history_]
    assert (np.diff(sse) < 1e-9).all() and model.inertia_ == pytest.approx(sse[-1], abs=1e-9)
    assert model.converged_ and len(set(model.labels_)) == k


def test_a_centre_that_wins_no_point_starts_again():
    model = KMeans(3, init=[[0], [10], [99]], record=True).fit([[0], [1], [9], [10], [14]])
    assert model.history_[1, 2] == pytest.approx(14) and model.labels_.tolist() == [0, 0, 1, 1, 2]


@pytest.mark.parametrize("kind", [KMeans, FuzzyCMeans])
def test_far_from_the_origin(kind):
    near, far = kind(3, random_state=0).fit(IRIS), kind(3, random_state=0).fit(IRIS + 1e9)
    assert metrics.adjusted_rand_score(near.labels_, far.predict(IRIS + 1e9)) == 1


@pytest.mark.parametrize(
    ("model", "X", "words"),
    [
        (KMeans(3), [[0.0], [-0.0], [1], [1]], "2 distinct points cannot make 3"),
        (KMeans(2, init=[[1, 2]]), IRIS, "2 centres of 4"),
        (KMeans(2), [[0], [1e145], [1]], "overflow"),
        (FuzzyCMeans(fuzziness=1), IRIS, "above 1"),
        (FuzzyCMeans(fuzziness=1000), IRIS, "rounds to 0"),
    ],
)
def test_refusals_name_the_cause(model, X, words):
    with pytest.raises(InputError, match=words):
        model.fit(X)


@pytest.mark.parametrize("m", [1.01, 2, 5])
def test_fuzzy_solution_satisfies_both_of_its_equations(m):
    model = FuzzyCMeans(3, m, tol=1e-10, random_state=0).fit(IRIS)
    d, u = cdist(IRIS, model.cluster_centers_), model.memberships_
    with np.errstate(over="ignore"):
        assert u == pytest.approx(1 / ((d[:, :, None] / d[:, None]) ** (2 / (m - 1))).sum(axis=2), abs=1e-8)
    assert model.cluster_centers_ == pytest.approx((u**m).T @ IRIS / (u**m).sum(axis=0)[:, None])
    assert model.converged_ and (np.diff(model.history_) < 1e-9).all()
    assert model.predict_proba(IRIS) == pytest.approx(u, abs=1e-9)


def test_a_point_on_a_fuzzy_centre_is_wholly_its():
    assert np.sort(FuzzyCMeans(2).fit([[0], [0], [4]]).memberships_) == pytest.approx(np.array([[0, 1]] * 3))


@pytest.mark.parametrize(("n", "k"), [(30, 12), (513, 2), (1700, 40)])
def test_silhouettes_agree_with_scikit_learn(n, k):
    rng = np.random.default_rng(k)
    X, labels = rng.normal(size=(n, 3)), rng.integers(k, size=n).astype(str)
    assert silhouettes(X + 1e6, labels) == pytest.approx(metrics.silhouette_samples(X, labels), abs=1e-8)


def test_silhouette_needs_two_clusters():
    with pytest.raises(InputError, match="only one"):
        silhouette(IRIS, np.zeros(150))


def test_the_steps_by_hand():
    X, start = np.array([[0.0], [2], [3], [10], [11]]), np.array([[0.0], [3]])
    assert assign(X, start).tolist() == [0, 1, 1, 1, 1]
    assert move(X, assign(X, start), 2).tolist() == [[0], [6.5]]
    labels, path, settled = k_means(X, start)
    assert labels.tolist() == [0, 0, 0, 1, 1] and path[-1] == pytest.approx(np.array([[5 / 3], [10.5]])) and settled
    assert not k_means(X, start, max_iter=1)[2] and start.tolist() == [[0], [3]]


def test_the_fuzzy_steps_by_hand():
    assert fuzzy_memberships(np.array([[1.0, 4]]), 2) == pytest.approx(np.array([[0.8, 0.2]]))
    assert fuzzy_centres(np.array([[0.0], [17]]), np.array([[0.8, 0.2], [0.2, 0.8]]), 2)[:, 0] == pytest.approx([1, 16])


@pytest.mark.parametrize("seed", range(5))
def test_plus_plus_never_draws_a_point_twice(seed):
    X = np.repeat([[0.0], [1], [100]], 50, axis=0)
    assert sorted(plus_plus_centres(X, 3, np.random.default_rng(seed))[:, 0]) == [0, 1, 100]
