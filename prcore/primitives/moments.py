"""Means, spreads and covariances. Leading axes, written "...", hold a batch of separate problems."""

import numpy as np

from prcore.primitives.arrays import each_row
from prcore.validation import Array


def class_means(X: Array, codes: Array, k: int) -> Array:
    """The mean (k, d) of each class's rows, for codes 0 to k − 1. An empty class gets zeros."""
    n = len(X)
    if k * n < 50_000:
        sums = (codes == np.arange(k)[:, None]) @ X
    else:
        from scipy.sparse import csc_array

        sums = csc_array((np.ones(n), codes, np.arange(n + 1)), shape=(k, n)) @ X
    return sums / np.maximum(np.bincount(codes, minlength=k), 1)[:, None]


def class_rows(X: Array, codes: Array, k: int) -> list[Array]:
    """The rows of each class, for codes 0 to k − 1."""
    return [X.take(np.flatnonzero(codes == i), axis=0) for i in range(k)]


def centre(X: Array) -> tuple[Array, Array]:
    """The mean (d,), and the rows less the mean (n, d). A constant column becomes exactly zero."""
    A = each_row(np.subtract, X, X[0])
    offset = np.ones(len(A)) @ A / len(A)
    return X[0] + offset, each_row(np.subtract, A, offset, out=A)


def scatter(X: Array) -> Array:
    """S = Σ (x − m)(x − m)ᵀ over the rows: (..., n, d) gives (..., d, d)."""
    centred = X - X.mean(axis=-2, keepdims=True)
    return centred.mT @ centred


def spread(X: Array) -> Array:
    """Each column's standard deviation (divided by n − 1), or 1 for a constant column: (..., d)."""
    shifted = X - X[..., :1, :]  # makes a constant column exactly zero
    shifted -= np.einsum("...ij->...j", shifted)[..., None, :] / X.shape[-2]
    deviation = np.sqrt(np.einsum("...ij,...ij->...j", shifted, shifted) / max(1, X.shape[-2] - 1))
    return np.where(deviation > 0, deviation, 1.0)
