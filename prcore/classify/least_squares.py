"""Least squares: ask every sample for a set margin, and come as close as a hyperplane can."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.linear import LinearMethod
from prcore.errors import InputError
from prcore.primitives.moments import centre
from prcore.validation import Array, as_numbers, check_choice


@dataclass(eq=False)
class LeastSquaresClassifier(LinearMethod):
    """Minimise ‖Ya − t‖² by the pseudo-inverse, a = Y⁺t. The rows of Y are y = ±(x, 1), and a = (w, b).

    margins: the margin vector t. "ones"; "balanced", n/nᵢ for a sample of a class of nᵢ, which gives
        Fisher's direction; or, for two classes, a positive number for each row.
    positive_class: of two classes, the one that gets g(x) > 0. By default, the later in sorted order.
    """

    margins: str | ArrayLike = "ones"
    positive_class: Any = None

    def _fit_signs(self, X: Array, signs: Array) -> None:
        targets = signs * margin_vector(self.margins, signs)  # a·y = t says that w·x + b = ±t
        mean, centred = centre(X)
        w = pseudo_solve(centred, targets - targets.mean())
        self.weights_ = np.append(w, targets.mean() - w @ mean)  # the best b leaves a mean error of 0


def margin_vector(margins: str | ArrayLike, signs: Array) -> Array:
    """The margin t (n,) that each sample is asked for."""
    n = len(signs)
    if isinstance(margins, str):
        check_choice("margins", margins, ("ones", "balanced"))
        positives = np.count_nonzero(signs > 0)
        return np.ones(n) if margins == "ones" else n / np.where(signs > 0, positives, n - positives)
    given = as_numbers(margins, "margins")
    if given.shape != (n,) or given.min() <= 0:
        raise InputError("margins needs a number above 0 for each row, and just two classes; or 'ones' or 'balanced'.")
    return given


def pseudo_solve(A: Array, t: Array) -> Array:
    """w = A⁺t, with A's columns scaled to length 1 so that their units do not matter."""
    if len(A) >= A.shape[1]:
        S = A.T @ A
        gains = _reciprocal_roots(S.diagonal())
        return gains * _solve_symmetric(S * np.outer(gains, gains), gains * (t @ A))  # A⁺ = (AᵀA)⁺Aᵀ
    gains = _reciprocal_roots(np.einsum("ij,ij->j", A, A))
    A = A * gains
    return gains * (_solve_symmetric(A @ A.T, t) @ A)  # A⁺ = Aᵀ(AAᵀ)⁺, the smaller system for a wide table


def _reciprocal_roots(squares: Array) -> Array:
    return 1 / np.sqrt(np.where(squares > 0, squares, 1))


def _solve_symmetric(S: Array, v: Array) -> Array:
    """S⁺v: the shortest solution of Sw = v, leaving out the directions in which S is 0 but for rounding."""
    from scipy.linalg import lstsq

    return lstsq(S, v, cond=1e-14 * len(S) ** 0.5, lapack_driver="gelsy", check_finite=False)[0]
