from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from prcore import PLSDA, InputError, NearestCentroid, TableClassifier, compare, cross_validate, leave_one_out
from prcore.classify import pls
from prcore.datasets import labelled
from prcore.studies.spectra.collection import mayonnaise

OILS = mayonnaise()
WINE = labelled("wine")


def theirs(k):
    return PLSRegression(k, scale=False, tol=1e-20, max_iter=5000)


def indicators(y):
    return pd.get_dummies(y).to_numpy(float)


def replicated_noise(samples=40, seed=0):
    """Three near copies of each sample, whose labels mean nothing."""
    rng = np.random.default_rng(seed)
    groups = np.arange(samples).repeat(3)
    X = rng.normal(size=(samples, 60))[groups] + rng.normal(size=(len(groups), 60)) / 100
    return X, groups % 2, groups


@pytest.mark.parametrize(
    ("X", "y", "k"),
    [(OILS.X, OILS.codes, 2), (OILS.X, OILS.codes, 25), (WINE.X, WINE.y, 5), (OILS.X, OILS.codes == 0, 8)],
)
def test_it_is_scikit_learns_pls_on_the_class_indicators(X, y, k):
    ours = PLSDA(k).fit(X, y)
    other = theirs(k).fit(X, indicators(y))
    assert np.allclose(ours.indicators(X), other.predict(X), atol=1e-7)
    assert np.allclose(ours.transform(X), other.transform(X), atol=1e-6)
    assert np.allclose(ours.weights_, other.x_weights_.T, atol=1e-7)
    assert np.allclose(ours.loadings_, other.x_loadings_.T, atol=1e-6)
    explained = np.sum(other.x_scores_**2, axis=0) * np.sum(other.y_loadings_**2, axis=0)
    assert np.allclose(ours.vip_, np.sqrt(X.shape[1] * other.x_weights_**2 @ explained / explained.sum()))
    assert np.mean(ours.vip_**2) == pytest.approx(1)


def test_the_errors_that_choose_the_components_are_cross_validated():
    model = PLSDA(max_components=8).fit(OILS.X, OILS.codes, OILS.samples)
    fold = pls.dealt_folds(OILS.X - OILS.X.mean(axis=0), OILS.codes, OILS.samples - 1)
    assert (fold.reshape(-1, 3) == fold[::3, None]).all() and set(fold) == {0, 1, 2, 3, 4}
    Y = indicators(OILS.codes)
    predicted = cross_val_predict(theirs(3), OILS.X, Y, cv=PredefinedSplit(fold))
    assert model.errors_[2] == pytest.approx(np.sum((Y - predicted) ** 2) / len(Y))
    assert model.n_components_ == 5 + model.errors_[4:].argmin()


def test_replicates_in_different_inner_folds_would_choose_too_many_components():
    X, y, groups = replicated_noise()
    assert PLSDA().fit(X, y).errors_.min() < 0.05
    assert PLSDA().fit(X, y, groups).errors_.min() > 0.4


def by_table(X, y, groups):
    return pd.DataFrame(X).assign(label=y, specimen=groups)


@pytest.mark.parametrize(
    "run",
    [
        lambda X, y, groups: cross_validate(PLSDA(), X, y, groups=groups),
        lambda X, y, groups: cross_validate(NearestCentroid(), X, y, transformer=PLSDA(), groups=groups),
        lambda X, y, groups: leave_one_out(PLSDA(), X, y, groups=groups),
        lambda *data: compare(by_table(*data), "label", models=["plsda"]),
        lambda *data: TableClassifier(PLSDA()).fit(by_table(*data), "label"),
    ],
)
def test_every_way_of_testing_keeps_replicates_together_in_the_inner_folds(run):
    with patch.object(pls, "held_out_errors", wraps=pls.held_out_errors) as spy:
        run(*replicated_noise(12))
    assert spy.call_count >= 5
    for call in spy.call_args_list:
        fold = call.args[2]
        assert (fold.reshape(-1, 3) == fold[::3, None]).all()


def test_neither_row_order_nor_class_names_matter():
    order = np.random.default_rng(0).permutation(len(OILS.X))
    first = PLSDA().fit(OILS.X, OILS.codes, OILS.samples)
    second = PLSDA().fit(OILS.X[order], 9 - OILS.codes[order], OILS.samples[order])
    assert np.allclose(first.errors_, second.errors_) and np.allclose(first.vip_, second.vip_)
    assert (first.predict(OILS.X) == 9 - second.predict(OILS.X)).all()


def test_it_stops_where_the_data_have_no_more_components():
    X = WINE.X[:, :2] @ np.random.default_rng(0).normal(size=(2, 9))
    assert PLSDA(9).fit(X, WINE.y).n_components_ == 2
    flat = PLSDA().fit(np.ones((7, 3)), [0, 0, 1, 1, 1, 1, 1])
    assert flat.n_components_ == 0 and flat.predict([[1, 2, 3]]) == [1] and not flat.vip_.any()
    assert PLSDA().fit([[0, 1], [1, 0]], ["a", "b"]).predict([[0, 2]]) == ["a"]
    with pytest.raises(InputError, match="n_components"):
        PLSDA(0).fit(X, WINE.y)
