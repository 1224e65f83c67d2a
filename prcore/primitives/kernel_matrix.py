"""Parts of the matrix of a kernel K(x, z), worked out so that time and memory stay small."""

from collections.abc import Callable, Iterator

import numpy as np

from prcore.primitives.compiled import compiled
from prcore.primitives.distances import CACHED_CELLS, row_blocks
from prcore.validation import Array

Pairwise = Callable[[Array, Array], Array]  # from samples (n, d) and (m, d) to a value for each pair (n, m)
_KEPT_CELLS = 1 << 21  # of the classes' own parts
_MOST_WHOLE = 2500  # samples, whose matrix takes 50 MB


def kernel_rows(kernel: Pairwise, X: Array, Z: Array) -> Iterator[tuple[slice, Array]]:
    """`kernel(X, Z)` a few rows at a time, each with the slice of X that it is for."""
    cells = max(CACHED_CELLS, 4 * Z.size)  # with many features, each block must repay preparing Z
    for rows in row_blocks(len(X), len(Z), cells):
        yield rows, kernel(X[rows], Z)


def square_matrix(kernel: Pairwise, X: Array) -> Array:
    """`kernel(X, X)`. It is symmetric, so half of a large one is copied from the other half."""
    n = len(X)
    K = np.empty((n, n))
    for rows in row_blocks(n, n, max(64 * n, 2 * X.size)):
        strip = kernel(X[rows.start :], X[rows])
        K[rows.start :, rows] = strip
        K[rows, rows.stop :] = strip[strip.shape[1] :].T
    return K


@compiled
def square_part(K: Array, rows: Array) -> Array:
    """`K[np.ix_(rows, rows)]`."""
    part = np.empty((len(rows), len(rows)))
    for i in range(len(rows)):
        source, target = K[rows[i]], part[i]
        for j in range(len(rows)):
            target[j] = source[np.uintp(rows[j])]  # unsigned, which saves a test for a negative position
    return part


class KernelMatrix:
    """K(xᵢ, xⱼ) for the training samples. Parts are worked out when asked for, until the whole is cheaper."""

    def __init__(self, kernel: Pairwise, X: Array) -> None:
        self.kernel = kernel
        self.X = X
        n, d = X.shape
        # With few samples or many features, looking a value up is cheaper than working it out again.
        self._whole = square_matrix(kernel, X) if n <= min(2000, 160 + 12 * d) else None
        self._own: dict[bytes, Array] = {}  # the square part of each class
        self._room = _KEPT_CELLS
        self._spent = 0  # values worked out so far

    def block(self, rows: Array) -> Array:
        """The square part for these samples."""
        if self._whole is None and len(self.X) <= _MOST_WHOLE and self._spent > len(self.X) ** 2:
            self._whole = square_matrix(self.kernel, self.X)
        if self._whole is not None:
            return square_part(self._whole, rows)
        return square_matrix(self.kernel, self.X[rows])

    def two_class_block(self, rows: Array, split: int) -> Array:
        """As `block`, where the second class starts at `split`. Each class's own part is kept for its next pair."""
        if self._whole is not None:
            return self.block(rows)
        first, second = rows[:split], rows[split:]
        K = np.empty((len(rows), len(rows)))
        K[:split, :split] = self._own_part(first)
        K[split:, split:] = self._own_part(second)
        K[:split, split:] = self.kernel(self.X[first], self.X[second])
        K[split:, :split] = K[:split, split:].T
        return K

    def times(self, rows: Array, columns: Array, weights: Array) -> Array:
        """K[rows, columns] @ weights."""
        if self._whole is not None:
            return (weights @ self._whole[columns])[rows]
        self._spent += len(rows) * len(columns)
        result = np.empty(len(rows))
        for part, K in kernel_rows(self.kernel, self.X[rows], self.X[columns]):
            result[part] = K @ weights
        return result

    def _own_part(self, rows: Array) -> Array:
        key = rows.tobytes()
        if key in self._own:
            return self._own[key]
        part = self.block(rows)
        if part.size <= self._room:
            self._own[key] = part
            self._room -= part.size
        return part
