"""With many classes the pairs share work, and each must still get the machine that it would get alone."""

import pickle

import numpy as np
import pytest

import prcore as pr
from prcore.classify.two_class import pairs_of, tally

SIZES = [1, 2, 5, 30, 31, 200]
Y = np.random.default_rng(0).permutation(np.repeat(np.arange(len(SIZES)), SIZES))
MODELS = {
    "least squares": pr.LeastSquaresClassifier(),
    "balanced": pr.LeastSquaresClassifier("balanced"),
    "perceptron": pr.Perceptron(max_passes=9, record=True),
    "batch": pr.Perceptron("batch", max_passes=9),
    "machine": pr.LinearLearningMachine(max_passes=9),
    "widrow-hoff": pr.WidrowHoff(margins="balanced", max_passes=9),
    "svm": pr.SVM(gamma=0.1, tol=1e-9),
    "linear svm": pr.SVM("linear", tol=1e-9),
}


def table(kind, seed=1):
    X = np.random.default_rng(seed).normal(size=(len(Y), 12)) + Y[:, None] / 3
    if kind == "useless columns":
        return np.column_stack([X, X[:, 0] - 2 * X[:, 1], np.full(len(Y), 0.1), Y == 3, Y > 3])
    if kind == "equal rows":
        return (X[:, :7] > 2).astype(float)
    return X


@pytest.mark.parametrize("kind", ["plain", "useless columns", "equal rows"])
@pytest.mark.parametrize("name", MODELS)
def test_each_pair_gets_the_machine_that_it_would_get_alone(name, kind):
    X = table(kind)
    new = X + np.random.default_rng(2).normal(size=X.shape)
    model = pickle.loads(pickle.dumps(MODELS[name].fresh().fit(X, Y)))
    for ((i, j), machine), g in zip(model.pairs_.items(), model.pair_values(new), strict=True):
        rows = np.isin(Y, (i, j))
        alone = MODELS[name].fresh().fit(X[rows], Y[rows])
        assert g == pytest.approx(alone.decision_function(new), abs=1e-5)
        assert machine.decision_function(new) == pytest.approx(g)
        assert {key for key in vars(alone) if key.endswith("_")} <= set(vars(machine))


def test_least_squares_of_many_classes_ignores_units_and_origin():
    X = table("useless columns")
    odd = (X + 1e6) * np.geomspace(1e-6, 1e6, X.shape[1])
    plain, other = (pr.LeastSquaresClassifier().fit(T[:, :12], Y).pair_values(T[:, :12]) for T in (X, odd))
    assert other == pytest.approx(plain, abs=1e-5)


def test_a_new_fit_forgets_the_old_pairs():
    model = pr.SVM().fit(table("plain"), Y)
    assert len(model.pairs_) == 15
    assert len(model.fit(table("plain"), Y % 3).pairs_) == 3
    assert model.fit(table("plain"), Y % 2).pairs_ == {}


def test_votes_and_worst_duels():
    X = table("plain")
    model = pr.LeastSquaresClassifier().fit(X, Y)
    g = model.pair_values(X)
    for_first = np.full((6, 6, len(X)), np.nan)
    for (i, j), values in zip(pairs_of(6), g, strict=True):
        for_first[i, j], for_first[j, i] = -values, values
    votes, sums = tally(6, g)
    assert ((for_first > 0).sum(axis=1) == votes.T).all()
    assert pytest.approx(np.nansum(for_first, axis=1)) == sums.T
    assert pytest.approx(np.nanmin(for_first, axis=1)) == model.worst_duels(X).T
    assert tally(3, np.zeros((3, 1)))[0].tolist() == [[2, 1, 0]]  # on the boundary, the first class has the vote
