import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from prcore import InputError
from prcore.datasets import labelled
from prcore.features.karhunen_loeve import MATRICES, KarhunenLoeve

IRIS = labelled("iris")


@pytest.mark.parametrize(("matrix", "oracle"), [("covariance", PCA(3)), ("autocorrelation", TruncatedSVD(3))])
def test_agrees_with_scikit_learn(matrix, oracle):
    np.testing.assert_allclose(KarhunenLoeve(3, matrix).fit_transform(IRIS.X), oracle.fit_transform(IRIS.X), atol=1e-8)


def test_the_within_class_matrix_is_the_pooled_covariance():
    pooled = LinearDiscriminantAnalysis(store_covariance=True).fit(IRIS.X, IRIS.y).covariance_ * 150 / 147
    np.testing.assert_allclose(KarhunenLoeve(matrix="within").fit(IRIS.X, IRIS.y).matrix_, pooled)


@pytest.mark.parametrize("thickness", [0.1, 0])
def test_labels_choose_the_thin_direction_that_separates_the_classes(thickness):
    y = np.arange(200) % 2
    X = np.random.default_rng(0).normal(size=(200, 2)) * [10, thickness] + np.outer(y, [0, 1])
    assert KarhunenLoeve(1, "covariance").fit(X).components_[0, 0] > 0.99
    assert KarhunenLoeve(1, "within").fit(X, y).components_[0, 1] > 0.99


@given(matrix=st.sampled_from(MATRICES), n=st.integers(1, 20), k=st.integers(1, 5))
def test_features_are_unrelated_and_the_error_is_the_dropped_eigenvalues(matrix, n, k):
    X, y = np.random.default_rng(n).normal(3, 1, (n, 5)), np.arange(n) % 3
    model = KarhunenLoeve(k, matrix).fit(X, y)
    Z, U = model.deviations(X, y)[0], model.components_
    np.testing.assert_allclose(U @ model.matrix_ @ U.T, np.diag(model.eigenvalues_[:k]), atol=1e-9)
    assert ((Z - Z @ U.T @ U) ** 2).sum() / model.divisor_ == pytest.approx(model.eigenvalues_[k:].sum(), abs=1e-9)


@pytest.mark.parametrize(
    "settings", [{"matrix": "within"}, {"matrix": "other"}, {"n_components": 5}, {"n_components": 0}]
)
def test_missing_labels_and_impossible_settings_are_refused(settings):
    with pytest.raises(InputError):
        KarhunenLoeve(**settings).fit(IRIS.X)
