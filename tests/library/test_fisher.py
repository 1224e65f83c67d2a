import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from prcore import FisherDiscriminant, GaussianBayes, InputError
from prcore.datasets import labelled

IRIS, WINE = labelled("iris"), labelled("wine")


def test_fishers_published_direction():
    w = FisherDiscriminant().fit(IRIS.X[:100], IRIS.y[:100]).direction_
    assert w / w[0] == pytest.approx([1, 5.904, -7.130, -10.104], abs=1e-3)


def test_iris_misses_the_three_known_flowers():
    assert (np.flatnonzero(FisherDiscriminant().fit(IRIS.X, IRIS.y).predict(IRIS.X) != IRIS.y) + 1).tolist() == [
        71,
        84,
        134,
    ]


def test_the_three_thresholds():
    X, y = IRIS.X[50:130], IRIS.y[50:130]  # 50 and 30 rows
    midpoint, weighted, prior = (FisherDiscriminant(t, [0.8, 0.2]).fit(X, y) for t in ("midpoint", "weighted", "prior"))
    m1, m2 = midpoint.means_ @ midpoint.direction_
    assert midpoint.threshold_ == pytest.approx((m1 + m2) / 2)
    assert weighted.threshold_ == pytest.approx((50 * m1 + 30 * m2) / 80)
    assert prior.threshold_ == pytest.approx((m1 + m2) / 2 - np.log(4) / 78)
    assert prior.predict_proba(X) == pytest.approx(GaussianBayes("pooled", [0.8, 0.2]).fit(X, y).predict_proba(X))


@pytest.mark.parametrize("data", [IRIS, WINE], ids=["iris", "wine"])
def test_several_classes_agree_with_scikit_learn(data):
    ours, theirs = FisherDiscriminant().fit(data.X, data.y), LinearDiscriminantAnalysis().fit(data.X, data.y)
    assert (ours.predict(data.X) == theirs.predict(data.X)).all()
    assert ours.explained_variance_ratio_ == pytest.approx(theirs.explained_variance_ratio_)
    scores, expected = ours.transform(data.X), theirs.transform(data.X)
    assert scores / scores[0] == pytest.approx(expected / expected[0])
    within = sum(np.cov(scores[data.y == c].T) * ((data.y == c).sum() - 1) for c in data.classes) / (len(scores) - 3)
    assert within == pytest.approx(np.eye(2), abs=1e-9)


@given(st.integers(0, 9999), st.integers(3, 12), st.integers(1, 20))
def test_singular_and_wide_tables_equal_pooled_bayes(seed, n, d):
    X, y = np.random.default_rng(seed).normal(size=(n, d + 1)), np.arange(n) % 3
    X[:, 0] = 0.1
    model = FisherDiscriminant().fit(X, y)
    assert model.regularised_
    assert model.predict_proba(X) == pytest.approx(GaussianBayes("pooled").fit(X, y).predict_proba(X), abs=1e-7)


def test_units_and_origin_change_nothing():
    moved = IRIS.X * [1e-6, 1, 1e6, 1] + [0, 1e7, 0, 0]
    plain, other = (FisherDiscriminant().fit(X, IRIS.y).predict_proba(X) for X in (IRIS.X, moved))
    assert other == pytest.approx(plain, abs=1e-6)


def test_equal_means_leave_the_prior_to_decide():
    X, y = [[-1], [1], [-2], [0], [2]], list("aabbb")
    model = FisherDiscriminant().fit(X, y)
    assert set(model.predict(X)) == {"b"} and not model.transform(X).any()


def test_a_class_of_prior_zero_is_never_chosen():
    assert set(FisherDiscriminant(priors=[0, 1]).fit(IRIS.X[:100], IRIS.y[:100]).predict(IRIS.X)) == {"versicolor"}


@pytest.mark.parametrize("bad", [{"threshold": "weighted"}, {"threshold": "mean"}, {"n_components": 3}])
def test_a_bad_setting_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        FisherDiscriminant(**bad).fit(IRIS.X, IRIS.y)
