import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import decomposition

from prcore import PCA, InputError
from prcore.datasets import labelled


def cloud(n, d, seed=0):
    return np.random.default_rng(seed).normal(size=(n, d)) * np.linspace(3, 1, d)


@pytest.mark.parametrize(
    ("n", "d", "k"), [(150, 4, None), (1500, 6, 3), (30, 200, 12), (300, 150, 5), (150, 400, 3), (80, 9, 0.8)]
)
def test_agrees_with_scikit_learn(n, d, k):
    X = cloud(n, d) + 2
    ours, theirs = PCA(k).fit(X), decomposition.PCA(k, svd_solver="full").fit(X)
    for name in ("components_", "explained_variance_", "explained_variance_ratio_", "singular_values_", "mean_"):
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-9)
    scores = ours.transform(X)
    np.testing.assert_allclose(scores, theirs.transform(X), atol=1e-8)
    np.testing.assert_allclose(ours.inverse_transform(scores), theirs.inverse_transform(scores), atol=1e-8)


@given(n=st.integers(2, 12), d=st.integers(1, 12), rank=st.integers(0, 12), seed=st.integers(0, 99))
def test_any_rank_gives_orthonormal_axes_that_rebuild_the_samples(n, d, rank, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d)) + 0.1
    model = PCA().fit(X)
    np.testing.assert_allclose(model.components_ @ model.components_.T, np.eye(min(n, d)), atol=1e-7)
    np.testing.assert_allclose(model.inverse_transform(model.transform(X)), X, atol=1e-7)
    assert model.rank_ == min(n - 1, d, rank)
    assert model.explained_variance_ratio_.sum() == pytest.approx(min(rank, 1))


def test_spectra_whose_eigenvalues_span_many_powers_of_ten():
    X = labelled("mayonnaise").X
    model = PCA().fit(X)
    np.testing.assert_allclose(model.components_ @ model.components_.T, np.eye(len(X)), atol=1e-7)
    np.testing.assert_allclose(model.singular_values_[:40], np.linalg.svd(X - X.mean(axis=0))[1][:40], rtol=1e-5)


@pytest.mark.parametrize("shape", [(200, 5), (2000, 5), (6, 40)])
def test_neither_a_distant_origin_nor_the_row_order_matters(shape):
    X = cloud(*shape)
    np.testing.assert_allclose(PCA(3).fit_transform(X[::-1] + 1e8)[::-1], PCA(3).fit_transform(X), atol=1e-5)


@pytest.mark.parametrize("seed", range(8))
def test_of_equal_and_opposite_entries_the_first_is_positive(seed):
    X = cloud(20, 2, seed)
    assert (PCA().fit(X / X.std(axis=0)).components_[:, 0] > 0).all()


def test_the_first_few_scores_rebuild_what_a_smaller_model_would():
    X = cloud(30, 6)
    full, small = PCA().fit(X), PCA(2).fit(X)
    rebuilt = full.inverse_transform(full.transform(X)[:, :2])
    np.testing.assert_allclose(rebuilt, small.inverse_transform(small.transform(X)))
    with pytest.raises(InputError, match="at most that many"):
        small.inverse_transform(X)


@pytest.mark.parametrize("k", [0, -1, 5, 1.0, 2.5, "two", float("nan")])
def test_an_impossible_number_of_components_is_explained(k):
    with pytest.raises(InputError, match="from 1 to 4"):
        PCA(k).fit(cloud(10, 4))
