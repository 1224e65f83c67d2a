"""The support vector machine: the boundary with the widest margin, in the space of a kernel."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.dual import Dual
from prcore.classify.kernels import KERNELS, OTHER_NAMES, Kernel
from prcore.classify.separability import separability
from prcore.classify.smo import bias
from prcore.classify.two_class import TwoClassMethod
from prcore.errors import InputError
from prcore.primitives.kernel_matrix import KernelMatrix, kernel_rows
from prcore.text.messages import msg
from prcore.validation import Array, as_numbers, check_choice, check_count, check_positive


def decision_function(K: Array, alpha: Array, y: Array, b: float) -> Array:
    """g(x) (n,) for n samples, from their kernels K (n, m) with m support vectors.

    Those have the multipliers alpha (m,) and the signs y (m,), each ±1. The bias is b.
    """
    return K @ (alpha * y) + b  # g(x) = Σ αᵢyᵢ K(xᵢ, x) + b


def weights(support_vectors: Array, alpha: Array, y: Array) -> Array:
    """A linear machine's w (d,), from its support vectors (m, d), their multipliers (m,) and their signs (m,)."""
    return (alpha * y) @ support_vectors  # w = Σ αᵢyᵢxᵢ


def objective_and_width(beta: Array, y: Array, G: Array) -> tuple[float, float]:
    """The dual objective W and the width of the margin, from the multipliers β = αy, signs y and slopes G."""
    alpha_sum = float(beta @ y)
    w_squared = float(beta @ (y - G))  # ‖w‖² = ΣΣ βᵢβⱼKᵢⱼ, where ΣⱼβⱼKᵢⱼ = yᵢ − Gᵢ
    objective = alpha_sum - w_squared / 2  # W = Σα − ½‖w‖²
    if w_squared <= 1e-12 * alpha_sum:  # w is 0 but for rounding
        return objective, math.inf
    return objective, 2 / math.sqrt(w_squared)  # width = 2 / ‖w‖


@dataclass(eq=False)
class SVM(TwoClassMethod):
    """g(x) = Σ αᵢyᵢ K(xᵢ, x) + b, with 0 ≤ αᵢ ≤ C. `C=inf` asks for a hard margin.

    `kernel` is "linear", "poly" (or "polynomial"), "rbf" (or "gaussian"), "exponential" or "sigmoid".
    `gamma="scale"` is 1 / (d × the variance of all of X), and "auto" is 1 / d.

    Fitting sets `support_` (the rows with α > 0) and `support_vectors_`. With two classes it also sets
    `dual_coef_` (their αᵢyᵢ), `intercept_` (b), `objective_` (the dual's value), `margin_` (the width
    2 / ‖w‖, infinite where w is 0) and, if linear, `coef_` (w). With more, each machine in `pairs_` has those.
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
        training = vars(self).pop("_training")  # too large to keep
        if self.pairs_:
            self._pool(training)
        self._vectors = training.X[self.support_]
        self._among: Array | slice = slice(None)
        for machine in self.pairs_.values():  # they share one copy of the support vectors
            machine._vectors = self._vectors
        return self

    @property
    def support_vectors_(self) -> Array:
        return self._vectors[self._among]

    def _fit_signs(self, X: Array, signs: Array) -> None:
        self._prepare(X)
        self._solve(self._training, np.arange(len(X)), signs)

    def _prepare(self, X: Array) -> None:
        check_choice("kernel", self.kernel, (*KERNELS, *OTHER_NAMES))
        check_positive("C", self.C, or_infinite=True)
        check_positive("tol", self.tol)
        check_count("degree", self.degree)
        check_count("max_iter", self.max_iter)
        name = OTHER_NAMES.get(self.kernel, self.kernel)
        self.kernel_ = Kernel(name, self._gamma_for(X), int(self.degree), float(as_numbers(self.coef0, "coef0")))
        self._training = _Training(self.kernel_, X)

    def _gamma_for(self, X: Array) -> float:
        if not isinstance(self.gamma, str):
            check_positive("gamma", self.gamma)
            return float(self.gamma)
        check_choice("gamma", self.gamma, ("scale", "auto"))
        if self.gamma == "auto":
            return 1 / X.shape[1]
        return 1 / (X.shape[1] * float(X.var() or 1.0))

    def _solve(self, training: "_Training", rows: Array, y: Array) -> None:
        """Learn g from some rows of the training samples, and their signs y."""
        self.kernel_ = training.kernel
        self._centre = training.centre
        if math.isinf(self.C):
            _require_separable(self.kernel_, training.centred[rows], y, self.classes_)

        # SMO gets an order and a first sign that depend on the values alone, so that the answer does too.
        rank = training.rank[rows]
        flip = y[rank.argmin()]
        order = (rank - flip * len(training.X) * y).argsort()
        back = order.argsort()
        dual = Dual(training.K, rows[order], flip * y[order], float(self.C), self.record)
        self.converged_ = dual.solve(float(self.tol), int(self.max_iter))
        self.n_iter_ = dual.steps

        beta = flip * dual.beta[back]
        self.support_ = rows[beta != 0]
        self.dual_coef_ = beta[beta != 0]
        self.objective_, self.margin_ = objective_and_width(dual.beta, dual.y, dual.G)
        self._b = float(flip * bias(dual.beta, dual.G, dual.low, dual.high))  # for samples less the centre
        self.intercept_ = self._b
        if self.kernel_.name == "linear":
            self.coef_ = weights(training.centred[self.support_], np.abs(self.dual_coef_), y[beta != 0])
            self.intercept_ -= float(self.coef_ @ self._centre)
        if self.record:
            self.history_ = np.abs(dual.history).take(back, axis=1)

    def swap_signs(self) -> None:
        """Give the sign +1 to the other of two classes. The boundary stays where it is, and g becomes −g."""
        self.classes_ = self.classes_[::-1]
        self.dual_coef_ = -self.dual_coef_
        self.intercept_ = -self.intercept_
        self._b = -self._b
        if self.kernel_.name == "linear":
            self.coef_ = -self.coef_

    def _g(self, X: Array) -> Array:
        X = X - self._centre
        if self.kernel_.name == "linear":
            return X @ self.coef_ + self._b  # g(x) = w·x + b
        alpha = np.abs(self.dual_coef_)
        y = np.sign(self.dual_coef_)
        g = np.empty(len(X))
        for rows, K in kernel_rows(self.kernel_, X, self.support_vectors_ - self._centre):
            g[rows] = decision_function(K, alpha, y, self._b)
        return g

    # With more than two classes, the pairs share one kernel matrix, and work out each new kernel value once.

    def _pair_machine(self, X: Array, codes: Array) -> Self:
        self._prepare(X)
        self._training.codes = codes
        return self.fresh(gamma=self.kernel_.gamma)

    def _fit_pair(self, machine: Self, X: Array, rows: Array, signs: Array) -> None:
        machine._solve(self._training, rows, signs)

    def _pool(self, training: "_Training") -> None:
        """Gather the support vectors, class by class. `_betas[s, j]` is the αy of vector s against class j."""
        betas = np.zeros((len(training.X), len(self.classes_)))
        for (i, j), machine in self.pairs_.items():
            opponents = np.where(machine.dual_coef_ > 0, i, j)
            betas[machine.support_, opponents] = machine.dual_coef_
        support = np.flatnonzero(betas.any(axis=1))
        self.support_ = support[training.codes[support].argsort(kind="stable")]
        self._betas = betas[self.support_]
        self._codes = training.codes[self.support_]
        self._centre = training.centre
        self.n_iter_ = max(machine.n_iter_ for machine in self.pairs_.values())
        position = np.zeros(len(training.X), dtype=int)
        position[self.support_] = np.arange(len(self.support_))
        for machine in self.pairs_.values():
            machine._among = position[machine.support_]

    def pair_values(self, X: Array) -> Iterator[Array]:
        if self.kernel_.name == "linear":
            yield from super().pair_values(X)
            return
        X = X - self._centre
        c = len(self.classes_)
        sums = np.empty((c, len(X), c))  # sums[i, :, j] is what the vectors of class i add to g against class j
        for i in range(c):
            own = self._codes == i
            for rows, K in kernel_rows(self.kernel_, X, self._vectors[own] - self._centre):
                sums[i, rows] = K @ self._betas[own]
        for (i, j), machine in self.pairs_.items():
            yield sums[i, :, j] + sums[j, :, i] + machine._b


class _Training:
    """What is worked out once from the training samples."""

    codes: Array

    def __init__(self, kernel: Kernel, X: Array) -> None:
        if kernel.name == "poly":
            largest = kernel.gamma * np.vecdot(X, X).max() + abs(kernel.coef0)
            if largest > 1e80 ** (1 / kernel.degree):
                raise InputError(
                    msg("The polynomial kernel overflows. Scale the features, or lower gamma or the degree.")
                )
        # Moving the origin changes neither distances nor a linear machine, and keeps digits that would cancel.
        movable = kernel.name in ("linear", "rbf", "exponential")
        self.centre = X.mean(axis=0) if movable else np.zeros(X.shape[1])
        self.kernel = kernel
        self.X = X
        self.centred = X - self.centre
        self.K = KernelMatrix(kernel, self.centred)
        self.rank = _as_bytes(X).argsort().argsort()


def _as_bytes(X: Array) -> Array:
    """Each row as one value, which sorts in an order that has little to do with where the sample lies."""
    return X.view(f"V{X.itemsize * X.shape[1]}")[:, 0]


def _require_separable(kernel: Kernel, X: Array, y: Array, classes: Array) -> None:
    """A hard margin exists only if the classes are separable in the kernel's space: otherwise α grows for ever."""
    if kernel.name == "sigmoid" or (kernel.name == "poly" and kernel.coef0 < 0):
        raise InputError(msg("This kernel is not a true inner product, so it has no hard margin. Choose a finite C."))
    if kernel.name == "linear":
        separable = separability(X, y).separable
    elif kernel.name == "poly" and math.comb(X.shape[1] + kernel.degree, kernel.degree) <= 500:
        separable = separability(_polynomial_features(X, kernel), y).separable
    else:  # distance kernels separate any distinct points; a polynomial of very many terms is left to `max_iter`
        points = _as_bytes(X + 0.0)  # adding 0 turns −0 into 0
        separable = not len(np.intersect1d(points[y > 0], points[y < 0]))
    if not separable:
        raise InputError(
            msg(
                "No boundary of this kernel separates {first} from {second}, so there is no hard margin. "
                "Choose a finite C, which lets samples cross the margin.",
                first=classes[0],
                second=classes[1],
            )
        )


def _polynomial_features(X: Array, kernel: Kernel) -> Array:
    """The features of the polynomial kernel's space: every product of `degree` columns."""
    if kernel.coef0:
        X = np.column_stack([X, np.ones(len(X))])
    terms = combinations_with_replacement(range(X.shape[1]), kernel.degree)
    return np.column_stack([X[:, term].prod(axis=1) for term in terms])
