import numpy as np
import pytest
from sklearn.linear_model import SGDRegressor

from prcore import FisherDiscriminant, InputError, LeastSquaresClassifier, Scaler, WidrowHoff
from prcore.classify.linear import normalised
from prcore.datasets import labelled
from prcore.studies.two_features import Preset

CANCER = labelled("breast_cancer")
SIGNS = np.where(CANCER.y == CANCER.classes[1], 1.0, -1.0)


def test_weights_are_the_pseudo_inverse_times_the_margins():
    t = np.random.default_rng(0).uniform(0.5, 2, len(SIGNS))
    model = LeastSquaresClassifier(t).fit(CANCER.X, CANCER.y)
    assert model.weights_ == pytest.approx(np.linalg.pinv(normalised(CANCER.X, SIGNS)) @ t, rel=1e-6)


def test_balanced_margins_give_fishers_weighted_rule():
    a = LeastSquaresClassifier("balanced").fit(CANCER.X, CANCER.y).weights_
    fisher = FisherDiscriminant("weighted").fit(CANCER.X, CANCER.y)
    assert a / a[0] == pytest.approx(np.append(fisher.direction_, -fisher.threshold_) / fisher.direction_[0], rel=1e-6)


def test_units_origin_and_useless_columns_change_nothing():
    X = CANCER.X[:, :4]
    odd = np.column_stack([X * [1e-6, 1, 1e6, 1] + [0, 1e7, 0, 0], X[:, 0], np.full(len(X), 0.1)])
    plain, other = (LeastSquaresClassifier().fit(table, SIGNS).decision_function(table) for table in (X, odd))
    assert other == pytest.approx(plain, abs=1e-6)


def test_a_wide_table_meets_every_margin():
    X, y = np.random.default_rng(0).normal(size=(10, 50)), (-1) ** np.arange(10)
    assert LeastSquaresClassifier().fit(X, y).decision_function(X) == pytest.approx(y)


@pytest.mark.parametrize("margins", ["twos", [1, 1], [1, 0, 1]])
def test_bad_margins_are_refused(margins):
    with pytest.raises(InputError, match="margins"):
        LeastSquaresClassifier(margins).fit([[0], [1], [2]], [0, 1, 1])


def test_widrow_hoff_matches_scikit_learn():
    sample = Preset("overlapping").load()
    signs = np.where(sample.y == "B", 1.0, -1.0)
    ours = WidrowHoff(0.3, tol=0, max_passes=5).fit(sample.X, signs)
    theirs = SGDRegressor(penalty=None, eta0=0.3, power_t=1, max_iter=5, tol=None, shuffle=False).fit(sample.X, signs)
    assert ours.weights_ == pytest.approx(np.append(theirs.coef_, theirs.intercept_))


@pytest.mark.parametrize("step", [1.0, None])
def test_widrow_hoff_approaches_least_squares(step):
    sample = Preset("overlapping").load()
    Z = Scaler().fit_transform(sample.X)
    model = WidrowHoff(step, tol=0.005, max_passes=1000, record=True).fit(Z, sample.y)
    assert model.converged_ and model.history_.updates[-1] == model.n_updates_ and len(model.history_.updates) < 170
    assert model.weights_ == pytest.approx(LeastSquaresClassifier().fit(Z, sample.y).weights_, abs=0.02)


def test_by_default_widrow_hoff_stops_once_its_error_is_level():
    Z = Scaler().fit_transform(CANCER.X)
    early, full = WidrowHoff().fit(Z, SIGNS), WidrowHoff(tol=0).fit(Z, SIGNS)
    assert early.n_updates_ < full.n_updates_ / 2 and not early.converged_
    assert np.mean(early.predict(Z) == full.predict(Z)) > 0.99


def test_widrow_hoffs_margins_follow_their_rows_when_shuffled():
    X, t = np.random.default_rng(0).normal(size=(5, 20)), np.arange(1.0, 6)
    signs = np.array([1, -1, 1, 1, -1])
    model = WidrowHoff(margins=t, shuffle=True, tol=0).fit(X, signs)
    assert model.decision_function(X) == pytest.approx(signs * t, 0.01)


def test_widrow_hoff_says_when_it_blows_up_and_by_default_never_does():
    wild, calm = WidrowHoff(1.0).fit(CANCER.X, CANCER.y), WidrowHoff().fit(CANCER.X, CANCER.y)
    assert wild.diverged_ and not wild.converged_ and np.isfinite(wild.weights_).all()
    assert not calm.diverged_ and calm.score(CANCER.X, CANCER.y) > 0.8
