import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from prcore import GaussianBayes, InputError
from prcore.datasets import labelled

iris = labelled("iris")


@pytest.mark.parametrize("covariance", ["full", "pooled"])
def test_reference_mistakes_on_iris(covariance):
    wrong = GaussianBayes(covariance).fit(iris.X, iris.y).predict(iris.X) != iris.y
    assert (np.flatnonzero(wrong) + 1).tolist() == [71, 84, 134]


@pytest.mark.parametrize("covariance", ["full", "diagonal"])
def test_discriminants_match_scipy(covariance):
    found = GaussianBayes(covariance, priors=[2, 1, 1]).fit(iris.X, iris.y).discriminants(iris.X)
    for i, prior in enumerate([0.5, 0.25, 0.25]):
        rows = iris.X[iris.y == iris.classes[i]]
        spread = np.cov(rows.T) if covariance == "full" else rows.var(axis=0, ddof=1)
        assert found[:, i] == pytest.approx(
            stats.multivariate_normal(rows.mean(0), spread).logpdf(iris.X) + np.log(prior)
        )


def test_pooled_matches_scikit_learn():
    wine = labelled("wine")
    ours, theirs = (m.fit(wine.X[::2], wine.y[::2]) for m in (GaussianBayes("pooled"), LinearDiscriminantAnalysis()))
    assert (ours.predict(wine.X) == theirs.predict(wine.X)).all()


@pytest.mark.parametrize("rows", [3, 50])
def test_units_do_not_matter_even_when_singular(rows):
    train, units = np.arange(150) % 50 < rows, np.array([1e-6, 0.1, 1, 1e6])
    plain, scaled = (GaussianBayes().fit(X[train], iris.y[train]) for X in (iris.X, iris.X * units))
    assert plain.regularised_.tolist() == scaled.regularised_.tolist() == [rows == 3] * 3
    assert plain.predict_proba(iris.X) == pytest.approx(scaled.predict_proba(iris.X * units), abs=1e-8)


def test_priors_and_costs_move_the_decision():
    assert "setosa" not in GaussianBayes(priors=[0, 1, 1]).fit(iris.X, iris.y).predict(iris.X)
    dear_to_miss_versicolor = [[0, 1, 1], [1, 0, 1000], [1, 1, 0]]
    decided = GaussianBayes(costs=dear_to_miss_versicolor).fit(iris.X, iris.y).predict(iris.X)
    assert (decided[50:100] == "versicolor").all() and (decided[100:] == "versicolor").sum() > 1


@pytest.mark.parametrize("settings", [{"priors": [1, 1]}, {"priors": [0, 0, 0]}, {"costs": [[0]]}, {"covariance": "x"}])
def test_a_bad_setting_is_named(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        GaussianBayes(**settings).fit(iris.X, iris.y)


@pytest.mark.parametrize("covariance", ["full", "pooled", "diagonal"])
def test_a_wide_table_gives_the_same_answers_from_little_memory(covariance):
    X, y = np.random.default_rng(0).normal(size=(12, 200)) * np.arange(1, 201), np.arange(12) % 2
    model = GaussianBayes(covariance).fit(X[:8], y[:8])
    normals = map(stats.multivariate_normal, model.means_, model.covariances_)
    expected = np.transpose([normal.logpdf(X) for normal in normals]) + np.log(0.5)
    assert model.discriminants(X) == pytest.approx(expected)
    assert model.predict_proba(X) == pytest.approx(special.softmax(expected, axis=1))
    assert len(pickle.dumps(model)) < 2 * X.nbytes
    if covariance == "full":
        assert model.covariances_[0] == pytest.approx(np.cov(X[:8:2].T) + 0.01 * np.diag(X[:8].var(axis=0, ddof=1)))


@pytest.mark.parametrize("covariance", ["pooled", "diagonal"])
def test_the_quick_scores_agree_with_the_discriminants_far_from_the_origin(covariance):
    X = iris.X + 1e7
    model = GaussianBayes(covariance, priors=[1, 2, 3]).fit(X, iris.y)
    assert model.predict_proba(X) == pytest.approx(special.softmax(model.discriminants(X), axis=1), abs=1e-6)


def test_costs_are_matched_by_name_and_kept_apart_from_the_callers():
    costs = np.array([[0.0, 1, 2], [3, 0, 50], [4, 5, 0]])
    named = pd.DataFrame(costs, index=iris.classes, columns=iris.classes).iloc[[2, 0, 1], ::-1]
    models = [GaussianBayes(costs=given).fit(iris.X, iris.y) for given in (costs, named)]
    expected, costs[:] = costs.tolist(), 0
    assert [model.costs_.tolist() for model in models] == [expected, expected]
