"""Everyday steps on a long table, arranged for speed: NumPy is slow along short rows."""

import numpy as np

from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array

LONG = 1000  # rows, from which the arrangement pays
RUN = 2048  # cells, which is long enough for one of NumPy's inner loops


def affine(X: Array, W: Array, b: Array) -> Array:
    """wᵢ·x + bᵢ for each row x of X (n, d) and each row wᵢ of W (k, d), with shape (n, k)."""
    values = np.matmul(X, W[:, :, None])[..., 0] if len(W) <= 3 and X.size < 500_000 else W @ X.T
    values += b[:, None]
    return values.T


def largest(scores: Array) -> Array:
    """The first column with the largest score in each row of (n, k), as `scores.argmax(axis=1)`."""
    n, k = scores.shape
    if n < LONG or k > 100 or scores.flags.c_contiguous:
        return scores.argmax(axis=1)
    marks = (scores.max(axis=1) == scores.T).view(np.uint8)
    marks *= np.arange(k - 1, -1, -1, dtype=np.uint8)[:, None]  # the first of equals gets the highest mark
    return (k - 1 - marks.max(axis=0)).astype(np.intp)


def each_row(operation: np.ufunc, X: Array, row: Array, out: Array | None = None) -> Array:
    """`operation(X, row)`, such as X − row, with many short rows joined into one long one. `out` may be X."""
    n, d = X.shape
    if n < LONG or d > 100 or not X.flags.c_contiguous:
        return operation(X, row, out=out)
    out, joined = np.empty((n, d)) if out is None else out, RUN // d
    end = n - n % joined
    operation(X[:end].reshape(-1, joined * d), np.tile(row, joined), out=out[:end].reshape(-1, joined * d))
    operation(X[end:], row, out=out[end:])
    return out


@compiled_any_order
def quick_exp(s: Array, most: float) -> Array:
    """eˢ in place, with s held between −100 and `most`, as (e^(s/64))⁶⁴ with a Taylor series inside.

    Both eˢ for s ≤ 0 and 1 / (1 + eˢ) are within 1e-14. NumPy's exp takes one value at a time on most processors.
    """
    flat = s.reshape(-1)
    for i in range(len(flat)):
        t = min(max(flat[i], -100.0), most) / 64
        tail = 1 / 120 + t * (1 / 720 + t * (1 / 5040 + t * (1 / 40320)))
        e = 1 + t * (1 + t * (1 / 2 + t * (1 / 6 + t * (1 / 24 + t * tail))))
        for _ in range(6):
            e *= e
        flat[i] = e
    return s
