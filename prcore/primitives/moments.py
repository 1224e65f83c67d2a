"""Means, spreads and covariances. Leading axes, written "...", hold a batch of separate problems."""

import numpy as np

from prcore.validation import Array


def class_means(X: Array, codes: Array, c: int) -> Array:
    """The mean (c, d) of each class's rows, for codes 0 to c − 1. An empty class gets zeros."""
    n = len(X)
    if c * n < 50_000:
        members = codes == np.arange(c)[:, None]
    else:
        from scipy.sparse import csc_array

        members = csc_array((np.ones(n), codes, np.arange(n + 1)), shape=(c, n))
    sizes = np.bincount(codes, minlength=c)
    return members @ X / np.maximum(sizes, 1)[:, None]


def class_rows(X: Array, codes: Array, c: int) -> list[Array]:
    """The rows of each class, for codes 0 to c − 1."""
    return [X.take((codes == i).nonzero()[0], axis=0) for i in range(c)]


def mean_of_rows(X: Array) -> Array:
    """X.mean(axis=-2), which NumPy is slow at for short rows."""
    n = X.shape[-2]
    return np.einsum("...ij->...j", X) / n


def centre(X: Array) -> tuple[Array, Array]:
    """The mean (d,), and the rows less the mean (n, d). A constant column becomes exactly zero."""
    shifted = X - X[0]
    offset = np.ones(len(X)) @ shifted / len(X)
    shifted -= offset
    return X[0] + offset, shifted


def scatter(X: Array) -> Array:
    """S = Σ (x − μ)(x − μ)ᵀ over the rows: (..., n, d) gives (..., d, d)."""
    centred = X - X.mean(axis=-2, keepdims=True)
    return centred.mT @ centred


def spread(X: Array) -> Array:
    """Each column's standard deviation (divided by n − 1), or 1 for a constant column: (..., d)."""
    n = X.shape[-2]
    shifted = X - X[..., :1, :]  # makes a constant column exactly zero
    shifted -= mean_of_rows(shifted)[..., None, :]
    squares = np.einsum("...ij,...ij->...j", shifted, shifted)
    deviation = np.sqrt(squares / max(1, n - 1))
    return np.where(deviation > 0, deviation, 1.0)
