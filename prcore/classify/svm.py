"""The support vector machine: the boundary with the widest margin, in the space of a kernel."""

import math
from dataclasses import dataclass
from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple, Self

import numpy as np

from prcore.classify.dual import Dual
from prcore.classify.kernels import KERNELS, OTHER_NAMES, Kernel
from prcore.classify.separability import separability
from prcore.classify.smo import bias
from prcore.classify.two_class import TwoClassMethod, duel, pairs_of
from prcore.errors import InputError
from prcore.primitives.kernel_matrix import KernelMatrix, kernel_rows
from prcore.progress import track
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

    def _fit_signs(self, X: Array, signs: Array) -> None:
        self._fit_pairs(X, (signs > 0).astype(int))  # two classes are one pair
        self._hand_over(0, self)

    def _fit_pairs(self, X: Array, codes: Array) -> None:
        """Solve the dual for each pair of classes (i, j), on their samples alone. All share one kernel matrix."""
        training = self._prepare(X, codes)
        duals = []
        for i, j in track(pairs_of(len(self.classes_))):
            if math.isinf(self.C):
                _require_separable(training, i, j, self.classes_)
            dual = training.dual(i, j, float(self.C), self.record)
            dual.solve(float(self.tol), int(self.max_iter))
            duals.append(dual)
        self.converged_ = all(dual.converged for dual in duals)
        self.n_iter_ = max(dual.steps for dual in duals)
        self._keep(training, duals)

    def _prepare(self, X: Array, codes: Array) -> "_Training":
        check_choice("kernel", self.kernel, (*KERNELS, *OTHER_NAMES))
        check_positive("C", self.C, or_infinite=True)
        check_positive("tol", self.tol)
        check_count("degree", self.degree)
        check_count("max_iter", self.max_iter)
        name = OTHER_NAMES.get(self.kernel, self.kernel)
        self.kernel_ = Kernel(name, self._gamma_for(X), int(self.degree), float(as_numbers(self.coef0, "coef0")))
        return _Training(self.kernel_, X, codes)

    def _gamma_for(self, X: Array) -> float:
        if not isinstance(self.gamma, str):
            check_positive("gamma", self.gamma)
            return float(self.gamma)
        check_choice("gamma", self.gamma, ("scale", "auto"))
        if self.gamma == "auto":
            return 1 / X.shape[1]
        return 1 / (X.shape[1] * float(X.var() or 1.0))

    def _keep(self, training: "_Training", duals: list[Dual]) -> None:
        """Keep the support vectors, class by class. `_betas[j, s]` is the αy of vector s against class j."""
        c = len(self.classes_)
        self._pairs = first, second = np.array(pairs_of(c)).T
        flips = np.where(training.leads[second] < training.leads[first], 1.0, -1.0)  # from SMO's signs to the pair's
        self._biases = flips * [bias(dual.beta, dual.G, dual.low, dual.high) for dual in duals]
        self._outcomes = [_Outcome.of(dual) for dual in duals]

        rows = np.concatenate([dual.samples for dual in duals])
        pair = np.arange(len(duals)).repeat([len(dual.samples) for dual in duals])
        opponents = (first + second)[pair] - training.codes[rows]
        betas = np.zeros((c, len(training.X)))
        betas[opponents, rows] = flips[pair] * np.concatenate([dual.beta for dual in duals])
        support = np.flatnonzero(betas.any(axis=0))
        codes = training.codes[support]
        self.support_ = support[codes.argsort(kind="stable")]
        self._of_class = [slice(*ends) for ends in pairwise([0, *np.bincount(codes, minlength=c).cumsum()])]
        self._betas = betas[:, self.support_]
        self._vectors = training.X[self.support_]
        self._among: Array | slice = slice(None)
        self._centre = training.centre

    def _hand_over(self, pair: int, machine: Self) -> None:
        machine._take(self, pair)

    def _take(self, whole: "SVM", pair: int) -> None:
        """Become the two-class machine for one of the pairs that `whole` has learned."""
        i, j = whole._pairs[:, pair]
        beta = np.zeros(len(whole._vectors))
        beta[whole._of_class[i]] = whole._betas[j, whole._of_class[i]]
        beta[whole._of_class[j]] = whole._betas[i, whole._of_class[j]]
        used = beta.nonzero()[0]
        self._among = used[whole.support_[used].argsort()]
        self._vectors = whole._vectors  # the machines share one copy
        self._centre = whole._centre
        self.kernel_ = whole.kernel_
        self.support_ = whole.support_[self._among]
        self.dual_coef_ = beta[self._among]
        self.converged_, self.n_iter_, self.objective_, self.margin_, history = whole._outcomes[pair]
        self._b = self.intercept_ = float(whole._biases[pair])  # `_b` is for samples less the centre
        if whole.kernel_.name == "linear":
            vectors = self.support_vectors_ - whole._centre
            self.coef_ = weights(vectors, np.abs(self.dual_coef_), np.sign(self.dual_coef_))
            self.intercept_ -= float(self.coef_ @ whole._centre)
        if history is not None:
            self.history_ = history
        if self is not whole:
            self.gamma = whole.kernel_.gamma

    @property
    def support_vectors_(self) -> Array:
        return self._vectors[self._among]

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

    def pair_values(self, X: Array) -> Array:
        """Each kernel value is worked out once, for all the pairs that use its support vector."""
        X = X - self._centre
        vectors = self._vectors - self._centre
        c = len(self.classes_)
        sums = np.zeros((c, c, len(X)))  # sums[i, j] is what the vectors of class i add to g against class j
        for i, own in enumerate(self._of_class):
            if self.kernel_.name == "linear":
                sums[i] = self._betas[:, own] @ vectors[own] @ X.T
                continue
            for rows, K in kernel_rows(self.kernel_, X, vectors[own]):
                sums[i, :, rows] = self._betas[:, own] @ K.T
        first, second = self._pairs
        g = sums[first, second]
        g += sums[second, first]
        g += self._biases[:, None]
        return g


class _Outcome(NamedTuple):
    """What is kept of a solved dual, beside its multipliers."""

    converged: bool
    steps: int
    objective: float
    width: float
    history: Array | None

    @classmethod
    def of(cls, dual: Dual) -> Self:
        history = np.abs(dual.history).take(dual.samples.argsort(), axis=1) if dual.history else None
        return cls(dual.converged, dual.steps, *objective_and_width(dual.beta, dual.y, dual.G), history)


class _Training:
    """What is worked out once from the training samples."""

    def __init__(self, kernel: Kernel, X: Array, codes: Array) -> None:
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
        self.codes = codes
        # SMO gets an order and a first sign that depend on the values alone, so that the answer does too.
        by_value = _as_bytes(X).argsort()
        places = [(codes[by_value] == i).nonzero()[0] for i in range(codes.max() + 1)]
        self.members = [by_value[own] for own in places]
        self.leads = np.array([own[0] for own in places])

    def dual(self, i: int, j: int, C: float, record: bool) -> Dual:
        """The problem for two classes. The one that leads in the order of the values has the sign +1."""
        if self.leads[j] < self.leads[i]:
            i, j = j, i
        return Dual(self.K, np.concatenate([self.members[i], self.members[j]]), len(self.members[i]), C, record)


def _as_bytes(X: Array) -> Array:
    """Each row as one value, which sorts in an order that has little to do with where the sample lies."""
    return X.view(f"V{X.itemsize * X.shape[1]}")[:, 0]


def _require_separable(training: _Training, i: int, j: int, classes: Array) -> None:
    """A hard margin exists only if the classes are separable in the kernel's space: otherwise α grows for ever."""
    kernel = training.kernel
    rows, y = duel(training.codes, i, j)
    X = training.centred[rows]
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
                first=classes[i],
                second=classes[j],
            )
        )


def _polynomial_features(X: Array, kernel: Kernel) -> Array:
    """The features of the polynomial kernel's space: every product of `degree` columns."""
    if kernel.coef0:
        X = np.column_stack([X, np.ones(len(X))])
    terms = combinations_with_replacement(range(X.shape[1]), kernel.degree)
    return np.column_stack([X[:, term].prod(axis=1) for term in terms])
