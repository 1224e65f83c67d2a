"""Means, spreads and covariances. Leading axes, written "...", hold a batch of separate problems."""

import numpy as np

from prcore.validation import Array


def class_means(X: Array, codes: Array, k: int) -> Array:
    """The mean (k, d) of each class's rows, for codes 0 to k − 1. An empty class gets zeros."""
    from scipy.sparse import csc_array

    n = len(X)
    sums = (
        (codes == np.arange(k)[:, None]) @ X
        if k * n < 50_000
        else csc_array((np.ones(n), codes, np.arange(n + 1)), shape=(k, n)) @ X
    )
    return sums / np.maximum(np.bincount(codes, minlength=k), 1)[:, None]


def scatter(X: Array) -> Array:
    """S = Σ (x − m)(x − m)ᵀ over the rows: (..., n, d) gives (..., d, d)."""
    centred = X - X.mean(axis=-2, keepdims=True)
    return centred.mT @ centred


def spread(X: Array) -> Array:
    """Each column's standard deviation (divided by n − 1), or 1 for a constant column: (..., d)."""
    shifted = X - X[..., :1, :]  # makes a constant column exactly zero
    shifted -= shifted.mean(axis=-2, keepdims=True)
    deviation = np.sqrt(np.einsum("...ij,...ij->...j", shifted, shifted) / max(1, X.shape[-2] - 1))
    return np.where(deviation > 0, deviation, 1.0)
