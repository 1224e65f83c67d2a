"""Kernels: inner products in a space of more features, worked out without going there."""

from dataclasses import dataclass

import numpy as np

from prcore.primitives.arrays import quick_exp
from prcore.validation import Array

KERNELS = ("linear", "poly", "rbf", "exponential", "sigmoid")
OTHER_NAMES = {"polynomial": "poly", "gaussian": "rbf"}
_CELLS = 1 << 16  # kernel values at a time: half a megabyte, which stays in the processor's cache
_KEPT_CELLS = 1 << 21


@dataclass(frozen=True)
class Kernel:
    """Every kernel here is f(s), where s is γ x·z or −γ‖x − z‖². Either s is one matrix product."""

    name: str = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    @property
    def by_distance(self) -> bool:
        return self.name in ("rbf", "exponential")

    def __call__(self, A: Array, B: Array) -> Array:
        """K(a, b) for every row a of A and b of B."""
        return self.of_products(self.left(A) @ self.right(B).T)

    def of_products(self, s: Array) -> Array:
        """f(s), written over s to save time and memory."""
        match self.name:
            case "poly":  # (γ x·z + c)ᵖ
                return _power(np.add(s, self.coef0, out=s), self.degree)
            case "rbf":  # exp(−γ‖x − z‖²)
                return quick_exp(s, 0.0)
            case "exponential":  # exp(−γ‖x − z‖)
                root = np.sqrt(np.abs(s, out=s), out=s)
                return quick_exp(np.multiply(root, -np.sqrt(self.gamma), out=s), 0.0)
            case "sigmoid":  # tanh(γ x·z + c)
                return np.tanh(np.add(s, self.coef0, out=s), out=s)
        return s  # linear: x·z

    def left(self, X: Array) -> Array:
        """Rows such that s = left(x)·right(z). For a distance, −‖x − z‖² = 2x·z − ‖x‖² − ‖z‖²."""
        if not self.by_distance:
            return X
        rows = np.empty((len(X), X.shape[1] + 2))
        rows[:, :-2], rows[:, -2], rows[:, -1] = X, np.vecdot(X, X), 1
        return rows

    def right(self, Z: Array) -> Array:
        if not self.by_distance:
            return Z if self.name == "linear" else self.gamma * Z
        rows = np.empty((len(Z), Z.shape[1] + 2))
        rows[:, :-2], rows[:, -2], rows[:, -1] = 2 * self.gamma * Z, -self.gamma, -self.gamma * np.vecdot(Z, Z)
        return rows

    def sums(self, left: Array, right: Array, weights: Array) -> Array:
        """Σⱼ K(x, zⱼ) weights[j] for each x, a few rows of the kernel matrix at a time."""
        if self.name == "linear":
            return left @ (right.T @ weights)
        result = np.empty((len(left), *weights.shape[1:]))
        step = max(32, left.shape[1] // 2, _CELLS // max(1, len(right)))
        columns = np.ascontiguousarray(right.T) if len(left) > step else right.T
        for start in range(0, len(left), step):
            result[start : start + step] = self.of_products(left[start : start + step] @ columns) @ weights
        return result


def _power(base: Array, exponent: int) -> Array:
    """In place, by repeated multiplication, which is many times quicker than the general power."""
    flat = base.reshape(-1)
    for start in range(0, len(flat), _CELLS):
        result = flat[start : start + _CELLS]
        factor = result.copy()
        for _ in range(exponent - 1):
            result *= factor
    return base


class KernelMatrix:
    """K(xᵢ, xⱼ) for the training samples. Parts are worked out when asked for, so memory stays bounded."""

    def __init__(self, kernel: Kernel, X: Array) -> None:
        self.kernel, self._left, self._right = kernel, kernel.left(X), kernel.right(X)
        # With few samples or many features, looking a value up is cheaper than working it out again.
        small = len(X) <= min(2000, 160 + 4 * X.shape[1])
        self._whole = kernel.of_products(self._left @ self._right.T) if small else None
        self._own: dict[bytes, Array] = {}  # the square part of each class
        self._room = _KEPT_CELLS

    def block(self, rows: Array) -> Array:
        """The square part for these samples."""
        if self._whole is not None:
            return self._whole.take(rows, axis=0).take(rows, axis=1)
        return self._part(rows, rows)

    def two_class_block(self, rows: Array, split: int) -> Array:
        """As `block`, where the second class starts at `split`. Each class's own part is kept for its next duel."""
        if self._whole is not None:
            return self.block(rows)
        K, first, second = np.empty((len(rows), len(rows))), rows[:split], rows[split:]
        between = self._part(first, second)
        K[:split, :split], K[:split, split:] = self._own_part(first), between
        K[split:, :split], K[split:, split:] = between.T, self._own_part(second)
        return K

    def _own_part(self, rows: Array) -> Array:
        if (part := self._own.get(key := rows.tobytes())) is None:
            part = self._part(rows, rows)
            if part.size <= self._room:
                self._own[key], self._room = part, self._room - part.size
        return part

    def _part(self, rows: Array, columns: Array) -> Array:
        return self.kernel.of_products(self._left.take(rows, axis=0) @ self._right.take(columns, axis=0).T)

    def times(self, rows: Array, columns: Array, weights: Array) -> Array:
        """K[rows, columns] @ weights."""
        if self._whole is not None:
            return (weights @ self._whole.take(columns, axis=0))[rows]
        return self.kernel.sums(self._left.take(rows, axis=0), self._right.take(columns, axis=0), weights)
