"""Each quick arrangement gives what the plain NumPy does, on both sides of the sizes at which it starts."""

import numpy as np
import pytest

from prcore.neural.network import logistic
from prcore.primitives.arrays import affine, each_row, largest, quick_exp

SHAPES = [(5, 3), (1237, 1), (1237, 3), (1237, 100), (1237, 300)]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("order", "CF")
def test_largest_takes_the_first_of_equals(shape, order):
    scores = np.array(np.random.default_rng(0).choice([-np.inf, -1, 0, 2], size=shape), order=order)
    assert np.array_equal(largest(scores), scores.argmax(axis=1))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("order", "CF")
def test_each_row(shape, order):
    X = np.array(np.random.default_rng(0).normal(size=shape), order=order)
    row = X[1].copy()
    assert np.array_equal(each_row(np.subtract, X, row), X - row)
    expected = X / row
    each_row(np.divide, X, row, out=X)
    assert np.array_equal(X, expected)


@pytest.mark.parametrize("k", [1, 3, 4])
def test_affine(k):
    X = np.random.default_rng(0).normal(size=(50, 6))
    assert np.allclose(affine(X, X[:k], X[0, :k]), X @ X[:k].T + X[0, :k])


def test_the_compiled_exponential_is_as_exact_as_it_says():
    s = np.linspace(-700, 700, 200_001)
    assert np.abs(quick_exp(-np.abs(s), 0.0) - np.exp(-np.abs(s))).max() < 1e-14
    assert np.abs(logistic(s.copy()) - 1 / (1 + np.exp(-s))).max() < 1e-14
