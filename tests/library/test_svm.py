import math
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from prcore import SVM, InputError
from prcore.classify import two_class
from prcore.classify.kernels import Kernel
from prcore.datasets import labelled

XOR = np.array([[0, 0], [1, 1], [0, 1], [1, 0]]), [0, 0, 1, 1]


def clouds(n, d=5, k=2, seed=0):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % k
    return rng.normal(size=(n, d)) + rng.normal(size=(k, d))[y], y


@pytest.mark.parametrize("scale", [1e-3, 1, 3, 100])
def test_kernels_match_their_formulas(scale):
    A, B = scale * clouds(40)[0], scale * clouds(30, seed=1)[0]
    expected = {
        "linear": A @ B.T,
        "poly": (0.3 * A @ B.T + 2) ** 4,
        "rbf": np.exp(-0.3 * cdist(A, B, "sqeuclidean")),
        "exponential": np.exp(-0.3 * cdist(A, B)),
        "sigmoid": np.tanh(0.3 * A @ B.T + 2),
    }
    for name, values in expected.items():
        np.testing.assert_allclose(Kernel(name, 0.3, 4, 2)(A, B), values, rtol=1e-10, atol=1e-12)


@pytest.mark.parametrize("n", [120, 900])
@pytest.mark.parametrize("C", [0.01, 1, 30])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_agrees_with_scikit_learn(kernel, C, n):
    X, y = clouds(n)
    ours, theirs = (kind(kernel=kernel, C=C, coef0=1, tol=1e-6).fit(X, y) for kind in (SVM, SVC))
    assert ours.converged_
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=2e-2)
    assert len(set(ours.support_) ^ set(theirs.support_)) <= 2


def test_exponential_and_sigmoid_agree_with_scikit_learn():
    X, y = clouds(200)
    exponential = SVC(kernel=lambda A, B: np.exp(-0.5 * cdist(A, B)))
    for ours, theirs in (
        (SVM("exponential", gamma=0.5), exponential),
        (SVM("sigmoid", gamma=0.01), SVC(kernel="sigmoid", gamma=0.01)),
    ):
        np.testing.assert_allclose(
            ours.fit(X, y).decision_function(X), theirs.fit(X, y).decision_function(X), atol=1e-2
        )


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_many_classes_vote_as_in_scikit_learn(kernel, monkeypatch):
    monkeypatch.setattr(two_class, "_VOTE_CELLS", 2000)
    X, y = clouds(360, k=6)
    ours, theirs = SVM(kernel, tol=1e-7).fit(X, y), SVC(kernel=kernel, tol=1e-7, break_ties=True).fit(X, y)
    assert (ours.predict(X) == theirs.predict(X)).all()
    assert ours.support_.tolist() == theirs.support_.tolist()
    duel = np.isin(y, (2, 4))
    alone = SVM(kernel, gamma=ours.kernel_.gamma, tol=1e-7).fit(X[duel], y[duel])
    np.testing.assert_allclose(ours.pairs_[2, 4].decision_function(X), alone.decision_function(X), atol=1e-4)


@settings(max_examples=25, deadline=None)
@given(
    st.integers(0, 999),
    st.sampled_from([4, 50, 700]),
    st.sampled_from(["linear", "rbf", "exponential", "poly"]),
    st.sampled_from([1e-3, 1, 20]),
)
def test_the_optimality_conditions_hold_on_tied_data(seed, n, kernel, C):
    X, y = clouds(n, d=3, seed=seed)
    X, signs, alpha = X.round(), 2 * y - 1, np.zeros(n)
    model = SVM(kernel, C).fit(X, y)
    alpha[model.support_] = model.dual_coef_ * signs[model.support_]
    margins = signs * model.decision_function(X)
    assert alpha.min() >= 0 and alpha.max() <= C and abs(alpha @ signs) < 1e-8
    assert (margins[alpha < C] > 1 - 2e-3).all() and (margins[alpha > 0] < 1 + 2e-3).all()


def test_unscaled_features_still_reach_the_optimum():
    data = labelled("breast_cancer")
    model = SVM("linear", max_iter=200_000).fit(data.X, data.y)
    slack = np.maximum(0, 1 - np.where(data.y == model.classes_[1], 1, -1) * model.decision_function(data.X))
    assert model.converged_
    assert model.coef_ @ model.coef_ / 2 + slack.sum() == pytest.approx(model.objective_, rel=1e-3)  # primal = dual


def test_row_order_and_class_names_do_not_matter():
    X, y = clouds(700)
    order = np.random.default_rng(0).permutation(700)
    swapped = SVM().fit(X[order], np.array(["z", "a"])[y[order]])
    np.testing.assert_allclose(swapped.decision_function(X), -SVM().fit(X, y).decision_function(X), atol=1e-8)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_data_far_from_the_origin(kernel):
    X, y = clouds(100)
    near, far = (SVM(kernel, tol=1e-6).fit(X + shift, y).decision_function(X + shift) for shift in (0, 1e8))
    np.testing.assert_allclose(far, near, atol=1e-4)


@pytest.mark.parametrize("unit", [1e-8, 1, 1e8])
def test_a_hard_margin_is_the_gap_between_the_classes(unit):
    model = SVM("linear", math.inf).fit(unit * np.array([[0], [1], [4], [9]]), ["a", "a", "b", "b"])
    assert model.margin_ == pytest.approx(3 * unit)
    assert -model.intercept_ / model.coef_[0] == pytest.approx(2.5 * unit)


def test_a_hard_margin_needs_separable_classes():
    for kernel in ("polynomial", "gaussian", "exponential"):
        assert SVM(kernel, math.inf, degree=2, coef0=1).fit(*XOR).score(*XOR) == 1
    for model, (X, y) in (
        (SVM("linear", math.inf), XOR),
        (SVM("sigmoid", math.inf), XOR),
        (SVM("poly", math.inf, degree=2), ([[1, 2], [-1, -2]], [0, 1])),
        (SVM("rbf", math.inf), ([[0.0], [-0.0], [1]], [0, 1, 1])),
    ):
        with pytest.raises(InputError, match="finite C"):
            model.fit(X, y)


@pytest.mark.parametrize("n", [100, 700])
def test_history_and_the_cap_on_steps(n):
    X, y = clouds(n)
    assert not SVM(max_iter=5).fit(X, y).converged_
    model = SVM(C=50, record=True).fit(X, y)
    assert not model.history_[0].any() and len(model.history_) <= 201
    np.testing.assert_array_equal(model.history_[-1][model.support_], np.abs(model.dual_coef_))
    np.testing.assert_array_equal(model.dual_coef_, SVM(C=50).fit(X, y).dual_coef_)


def test_identical_samples_give_the_commoner_class():
    assert SVM().fit(np.ones((5, 2)), list("aabbb")).predict([[1, 1]]).tolist() == ["b"]


@pytest.mark.parametrize(
    "bad",
    [{"kernel": "cubic"}, {"C": 0}, {"gamma": "big"}, {"gamma": -1}, {"degree": 0}, {"kernel": "poly", "gamma": 1e200}],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        SVM(**bad).fit(*XOR)


def test_memory_stays_small():
    X, y = clouds(6000)
    SVM().fit(*XOR)
    tracemalloc.start()
    SVM().fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6000**2 * 8 / 20
    digits = labelled("digits")
    assert len(pickle.dumps(SVM().fit(digits.X, digits.y))) < digits.X.nbytes


def best_w_is_zero(X, y):
    """It is if the smaller class's sum is also a sum over the larger class, with weights from 0 to 1."""
    fewer, more = sorted((X[y == 0], X[y == 1]), key=len)
    sums = np.append(fewer.sum(axis=0), len(fewer))
    found = linprog(np.zeros(len(more)), A_eq=np.vstack([more.T, np.ones(len(more))]), b_eq=sums, bounds=(0, 1))
    return found.status == 0


@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_the_margin_is_infinite_exactly_where_w_is_zero(C):
    zeros = 0
    for seed in range(40):
        X = np.random.default_rng(seed).normal(size=(30, 2)).round(1)
        y = (np.arange(30) < 9).astype(int)
        zeros += best_w_is_zero(X, y)
        assert math.isinf(SVM("linear", C).fit(X, y).margin_) == best_w_is_zero(X, y), seed
    assert 5 < zeros < 40


def test_a_short_w_is_not_taken_for_zero():
    assert SVM("linear", 1e-3).fit([[0], [0.1]], [0, 1]).margin_ == pytest.approx(2 / 1e-4)
