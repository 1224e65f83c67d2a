import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn import neighbors

from prcore import KNN, InputError, NearestCentroid
from prcore.classify.knn import k_nearest_neighbours
from prcore.datasets import labelled

iris, wine = labelled("iris"), labelled("wine")
SCIPY_NAMES = {"euclidean": "euclidean", "manhattan": "cityblock"}


def textbook_votes(X, y, queries, k, metric):
    D = cdist(queries, X, SCIPY_NAMES[metric])
    voting = np.sort(D)[:, k - 1, None] * (1 + 1e-9) >= D
    return np.transpose([voting[:, y == label].sum(axis=1) for label in np.unique(y)])


def pooled_covariance(X, y):
    classes = np.unique(y)
    return sum((np.sum(y == c) - 1) * np.cov(X[y == c].T) for c in classes) / (len(X) - len(classes))


CHANGES = {
    "plain": lambda X: X,
    "tied": np.round,
    "far from the origin": lambda X: X + 1e9,
    "tiny": lambda X: X * 1e-60,
    "huge": lambda X: X * 1e60,
    "two distant clumps": lambda X: X + 1e7 * np.sign(X[:, :1]),
    "outliers": lambda X: X * np.where(np.arange(len(X)) % 97 == 0, 1e45, 1)[:, None],
    "one point": lambda X: 0 * X,
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("metric", SCIPY_NAMES)
@pytest.mark.parametrize(
    ("n", "d", "k"), [(9, 1, 9), (150, 4, 5), (1500, 2, 4), (1100, 3, 120), (900, 12, 3), (30, 400, 3), (400, 90, 2)]
)
def test_votes_are_exact_by_tree_and_by_scan(n, d, k, metric, change):
    rng = np.random.default_rng(0)
    points, y = CHANGES[change](rng.normal(size=(n + 40, d))), np.arange(n) % 3
    X, queries = points[:n], points[-45:]
    model = KNN(k, metric).fit(X, y)
    assert (model.votes(queries)[0] == textbook_votes(X, y, queries, k, metric)).all()
    distances, rows = model.kneighbors(queries)
    D = cdist(queries, X, SCIPY_NAMES[metric])
    np.testing.assert_allclose(distances, np.sort(D)[:, :k], rtol=1e-9)
    np.testing.assert_allclose(distances, np.take_along_axis(D, rows, axis=1), rtol=1e-9)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "mahalanobis"])
def test_matches_scikit_learn(metric):
    X, y = wine.X[::2], wine.y[::2]
    params = {"VI": np.linalg.inv(pooled_covariance(X, y))} if metric == "mahalanobis" else None
    theirs = neighbors.KNeighborsClassifier(7, metric=metric, metric_params=params, algorithm="brute").fit(X, y)
    ours = pickle.loads(pickle.dumps(KNN(7, metric).fit(X, y)))
    assert ours.predict_proba(wine.X[1::2]) == pytest.approx(theirs.predict_proba(wine.X[1::2]))


def test_a_tie_at_the_kth_distance_votes_and_a_split_goes_to_the_nearer():
    assert KNN(1).fit([[-1], [1], [1], [5]], list("abba")).votes([[0]])[0].tolist() == [[1, 2]]
    split = KNN(2).fit([[0], [3]], ["a", "b"])
    assert split.predict([[1], [2]]).tolist() == ["a", "b"]
    assert split.predict_proba([[1], [2]]).argmax(axis=1).tolist() == [0, 1]


@settings(max_examples=25, deadline=None)
@given(st.integers(0, 999), st.integers(1, 20), st.sampled_from([0.1, 1, 2.54]))
def test_row_order_and_units_do_not_matter(seed, k, unit):
    order = np.random.default_rng(seed).permutation(150)
    plain = KNN(k).fit(iris.X, iris.y).votes(iris.X)[0]
    assert (KNN(k).fit(unit * iris.X[order], iris.y[order]).votes(unit * iris.X)[0] == plain).all()


@pytest.mark.parametrize(
    ("model", "words"), [(KNN(151), "150 or fewer"), (KNN(0), "n_neighbors"), (KNN(1, "x"), "metric")]
)
def test_a_bad_setting_is_named(model, words):
    with pytest.raises(InputError, match=words):
        model.fit(iris.X, iris.y)


@pytest.mark.parametrize("offset", [0, 1e8])
def test_centroids_match_scikit_learn(offset):
    expected = neighbors.NearestCentroid().fit(wine.X, wine.y).predict(wine.X)
    assert (NearestCentroid().fit(wine.X + offset, wine.y).predict(wine.X + offset) == expected).all()


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "mahalanobis"])
def test_centroid_distances_match_scipy(metric):
    model = NearestCentroid(metric).fit(wine.X, wine.y)
    extra = {"VI": np.linalg.inv(pooled_covariance(wine.X, wine.y))} if metric == "mahalanobis" else {}
    means = [wine.X[wine.y == label].mean(axis=0) for label in wine.classes]
    expected = cdist(wine.X, means, SCIPY_NAMES.get(metric, metric), **extra)
    assert model.distances(wine.X) == pytest.approx(expected)
    assert (model.predict(wine.X) == model.classes_[expected.argmin(axis=1)]).all()


def test_mahalanobis_survives_a_singular_covariance():
    X = np.column_stack([iris.X, iris.X[:, 0], np.ones(150)])
    model = NearestCentroid("mahalanobis").fit(X, iris.y)
    assert model.regularised_ and model.score(X, iris.y) > 0.95


@pytest.mark.parametrize(("metric", "power"), [("euclidean", 2), ("manhattan", 1)])
def test_the_step_on_all_samples_gives_what_shortlists_give(metric, power):
    labels = np.unique(iris.y, return_inverse=True)[1]
    plain = k_nearest_neighbours(iris.X[::3], iris.X, labels, 6, 3, power)
    for ours, expected in zip(KNN(6, metric).fit(iris.X, iris.y).votes(iris.X[::3]), plain, strict=True):
        assert (ours == expected).all()


def test_thousands_of_equal_rows_all_vote():
    rng = np.random.default_rng(0)
    X, y = rng.integers(2, size=(30_000, 2)), rng.integers(3, size=30_000)
    cells = X @ [2, 1]
    counts = np.array([np.bincount(y[cells == cell]) for cell in range(4)])
    assert (KNN().fit(X, y).votes(X)[0] == counts[cells]).all()
