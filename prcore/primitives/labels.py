"""Giving each row a label, and adding up by label: the two things that NumPy is slow at along short rows."""

import numpy as np

from prcore.primitives.compiled import compiled_any_order
from prcore.primitives.distances import frozen
from prcore.validation import Array


def argmin_of_rows(D: Array) -> Array:
    """D.argmin(axis=1)."""
    if D.flags.c_contiguous:
        return D.argmin(axis=1)
    return _argmin_of_columns(frozen(D.T))


def sums_by_label(X: Array, labels: Array, k: int) -> Array:
    """sums[j] = X[labels == j].sum(axis=0), for labels from 0 to k − 1."""
    sums = np.zeros((k, X.shape[1]))
    if len(labels) != len(X) or not _add_rows(frozen(X), np.array(labels, dtype=np.uintp), sums):
        raise ValueError(f"Each of the {len(X)} rows needs a label from 0 to {k - 1}.")
    return sums


def totals_by_label(values: Array, labels: Array, k: int) -> Array:
    """totals[i, j] = values[i, labels[i] == j].sum(), for values (m, w) and labels (m, w) from 0 to k − 1."""
    m = len(values)
    cells = k * np.arange(m)[:, None] + labels
    return np.bincount(cells.ravel(), values.ravel(), m * k).reshape(m, k)


@compiled_any_order
def _argmin_of_columns(D: Array) -> Array:
    least = np.empty(D.shape[1])
    found = np.empty(D.shape[1], np.intp)
    for i in range(len(least)):
        least[i] = np.inf
        found[i] = 0
    for j in range(len(D)):
        row = D[j]
        for i in range(len(row)):  # written with no branch, so that several columns go at once
            value = row[i]
            best = least[i]
            found[i] += (j - found[i]) & -np.intp(value < best)
            least[i] = value if value < best else best
    return found


@compiled_any_order
def _add_rows(X: Array, labels: Array, sums: Array) -> bool:
    """False if a label has no row in `sums`."""
    for i in range(len(X)):
        label = labels[i]
        if label >= np.uintp(len(sums)):
            return False
        for feature in range(X.shape[1]):
            sums[label, feature] += X[i, feature]
    return True
