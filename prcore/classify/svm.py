"""The support vector machine: the boundary with the widest margin, in the space of a kernel."""

import math
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify import smo
from prcore.classify.kernels import KERNELS, OTHER_NAMES, Kernel, KernelMatrix
from prcore.classify.separability import separability
from prcore.classify.two_class import TwoClassMethod
from prcore.errors import InputError
from prcore.validation import Array, as_numbers, check_choice, check_count, check_positive

_VOTE_CELLS = 1 << 22  # values of g held at a time


@dataclass(eq=False)
class SVM(TwoClassMethod):
    """g(x) = Σ αᵢyᵢ K(xᵢ, x) + b, with 0 ≤ αᵢ ≤ C. `C=inf` asks for a hard margin.

    `kernel` is "linear", "poly" (or "polynomial"), "rbf" (or "gaussian"), "exponential" or "sigmoid".
    `gamma="scale"` is 1 / (d × the variance of all of X), and "auto" is 1 / d.

    Fitting sets `support_` (the rows with α > 0) and `support_vectors_`. With two classes it also sets
    `dual_coef_` (their αᵢyᵢ), `intercept_` (b), `objective_` (the dual's value), `margin_` (the width
    2 / ‖w‖) and, if linear, `coef_` (w). With more, each machine in `pairs_` has those.
    `record` keeps α for every sample after each early step, and at the end, in `history_`.
    """

    kernel: str = "rbf"
    C: float = 1.0
    gamma: float | str = "scale"
    degree: int = 3
    coef0: float = 0.0
    tol: float = 1e-3
    max_iter: int = 10_000_000
    record: bool = False

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        super().fit(X, y)
        training = vars(self).pop("_training")
        if self.pairs_:
            self._pool(training)
        else:
            self._vectors, self._among = training.X[self.support_], slice(None)
        return self

    def _fit_signs(self, X: Array, signs: Array) -> None:
        self._prepare(X)
        self._solve(self._training, np.arange(len(X)), signs)

    def _solve(self, training: "_Training", rows: Array, y: Array) -> None:
        self.kernel_, self._centre = training.kernel, training.centre
        if math.isinf(self.C):
            _require_separable(self.kernel_, training.centred[rows], y, self.classes_)
        # An order and a first sign that depend on the values alone, so that the answer does too.
        rank = training.rank[rows]
        flip = y[rank.argmin()]
        order = (rank - flip * len(training.X) * y).argsort()
        back = order.argsort()
        dual = smo.Dual(training.K, rows[order], flip * y[order], float(self.C), self.record)
        dual.solve(float(self.tol), int(self.max_iter))
        beta = flip * dual.beta[back]  # βᵢ = αᵢyᵢ
        self.support_, self.dual_coef_ = rows[beta != 0], beta[beta != 0]
        self._b = float(flip * smo.bias(dual.beta, dual.G, dual.low, dual.high))
        alpha_sum = float(beta @ y)
        w_squared = alpha_sum - float(dual.beta @ dual.G)  # ‖w‖² = ΣΣ βᵢβⱼKᵢⱼ, and ΣⱼβⱼKᵢⱼ = yᵢ − Gᵢ
        self.objective_ = alpha_sum - w_squared / 2  # W = Σα − ½‖w‖²
        self.margin_ = 2 / math.sqrt(w_squared) if w_squared > 1e-12 * alpha_sum else math.inf
        self.intercept_, self.n_iter_, self.converged_ = self._b, dual.steps, dual.steps < self.max_iter
        if self.kernel_.name == "linear":
            self.coef_ = self.dual_coef_ @ training.centred[self.support_]  # w = Σ αᵢyᵢxᵢ
            self.intercept_ -= float(self.coef_ @ self._centre)
        if self.record:
            self.history_ = np.abs(dual.history).take(back, axis=1)

    def _g(self, X: Array) -> Array:
        K = self.kernel_
        if K.name == "linear":
            return (X - self._centre) @ self.coef_ + self._b
        return (
            K.sums(K.left(X - self._centre), K.right(self.support_vectors_ - self._centre), self.dual_coef_) + self._b
        )

    @property
    def support_vectors_(self) -> Array:
        return self._vectors[self._among]

    def _prepare(self, X: Array) -> None:
        check_choice("kernel", self.kernel, (*KERNELS, *OTHER_NAMES))
        check_positive("C", self.C, or_infinite=True)
        check_positive("tol", self.tol)
        check_count("degree", self.degree)
        check_count("max_iter", self.max_iter)
        if isinstance(self.gamma, str):
            check_choice("gamma", self.gamma, ("scale", "auto"))
            gamma = 1 / (X.shape[1] * ((X.var() or 1.0) if self.gamma == "scale" else 1.0))
        else:
            check_positive("gamma", self.gamma)
            gamma = self.gamma
        name = OTHER_NAMES.get(self.kernel, self.kernel)
        self.kernel_ = Kernel(name, float(gamma), int(self.degree), float(as_numbers(self.coef0, "coef0")))
        self._training = _Training(self.kernel_, X)

    # With more than two classes, the pairs share one kernel matrix and one copy of the support vectors.

    def _pair_machine(self, X: Array, codes: Array) -> Self:
        self._prepare(X)
        self._training.codes = codes
        return self.fresh(gamma=self.kernel_.gamma)

    def _fit_pair(self, machine: Self, X: Array, rows: Array, signs: Array) -> None:
        machine._solve(self._training, rows, signs)

    def _pool(self, training: "_Training") -> None:
        """`_weights[s, c]` is the αy of support vector s in the duel between its own class and class c."""
        machines, k = self.pairs_.values(), len(self.classes_)
        weights = np.zeros((len(training.X), k))
        for (i, j), machine in self.pairs_.items():
            weights[machine.support_, np.where(machine.dual_coef_ > 0, i, j)] = machine.dual_coef_
        support = np.flatnonzero(weights.any(axis=1))
        self.support_ = support[training.codes[support].argsort(kind="stable")]  # class by class
        self._starts = training.codes[self.support_].searchsorted(np.arange(k + 1)).tolist()
        self._vectors, self._among, self._weights = training.X[self.support_], slice(None), weights[self.support_]
        self._centre, self.n_iter_ = training.centre, max(machine.n_iter_ for machine in machines)
        position = np.zeros(len(training.X), dtype=int)
        position[self.support_] = np.arange(len(self.support_))
        for machine in machines:
            machine._vectors, machine._among = self._vectors, position[machine.support_]

    def _pair_values(self, X: Array) -> Any:
        K = self.kernel_
        left, right = K.left(X - self._centre), K.right(self._vectors - self._centre)
        parts = [slice(start, end) for start, end in zip(self._starts, self._starts[1:], strict=False)]
        sums = [K.sums(left, right[part], self._weights[part]).T for part in parts]
        return (sums[i][j] + sums[j][i] + machine._b for (i, j), machine in self.pairs_.items())

    def votes(self, X: ArrayLike) -> tuple[Array, Array]:
        self._require_fit()
        step = max(1, _VOTE_CELLS // len(self.classes_) ** 2)
        if len(matrix := self._new_input(X)) <= step:
            return super().votes(matrix)
        parts = [self.votes(matrix[start : start + step]) for start in range(0, len(matrix), step)]
        return np.vstack([wins for wins, _ in parts]), np.vstack([margins for _, margins in parts])


class _Training:
    """What is worked out once from the training samples."""

    codes: Array

    def __init__(self, kernel: Kernel, X: Array) -> None:
        # Moving the origin changes neither distances nor a linear machine, and keeps digits that would cancel.
        movable = kernel.by_distance or kernel.name == "linear"
        self.centre = np.ones(len(X)) @ X / len(X) if movable else np.zeros(X.shape[1])
        self.kernel, self.X, self.centred = kernel, X, X - self.centre
        if kernel.name == "poly":
            largest = kernel.gamma * np.vecdot(X, X).max() + abs(kernel.coef0)
            if largest > 1e80 ** (1 / kernel.degree):
                raise InputError("The polynomial kernel overflows. Scale the features, or lower gamma or the degree.")
        self.K = KernelMatrix(kernel, self.centred)
        self.rank = _as_bytes(X).argsort().argsort()


def _as_bytes(X: Array) -> Array:
    """Each row as one value, which sorts in an order that has little to do with where the sample lies."""
    return X.view(f"V{X.itemsize * X.shape[1]}")[:, 0]


def _require_separable(kernel: Kernel, X: Array, y: Array, classes: Array) -> None:
    """A hard margin exists only if the classes are separable in the kernel's space: otherwise α grows for ever."""
    if kernel.name == "sigmoid" or (kernel.name == "poly" and kernel.coef0 < 0):
        raise InputError("This kernel is not a true inner product, so it has no hard margin. Choose a finite C.")
    if kernel.name == "linear":
        separable = separability(X, y).separable
    elif kernel.name == "poly" and math.comb(X.shape[1] + kernel.degree, kernel.degree) <= 500:
        Z = np.column_stack([X, np.ones(len(X))]) if kernel.coef0 else X
        terms = list(combinations_with_replacement(range(Z.shape[1]), kernel.degree))
        separable = separability(np.column_stack([Z[:, term].prod(axis=1) for term in terms]), y).separable
    else:  # distance kernels part any distinct points; a polynomial of very many terms is left to `max_iter`
        separable = not len(np.intersect1d(_as_bytes(X[y > 0] + 0.0), _as_bytes(X[y < 0] + 0.0)))
    if not separable:
        raise InputError(
            f"No boundary of this kernel separates {classes[0]} from {classes[1]}, so there is no hard margin. "
            "Choose a finite C, which lets samples cross the margin."
        )
