"""Least squares: ask every sample for a set margin, and come as close as a hyperplane can."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.linear import LinearMethod, normalised
from prcore.errors import InputError
from prcore.primitives.moments import centre
from prcore.primitives.symmetric import least_norm_solution
from prcore.validation import Array, as_numbers, check_choice


def pseudo_inverse_weights(Y: Array, t: Array) -> Array:
    """The weights a = Y⁺t (d + 1,) that minimise ‖Ya − t‖², for samples Y (n, d + 1) and margins t (n,)."""
    n, size = Y.shape
    if n >= size:
        return shortest_solution(Y.T @ Y, Y.T @ t)  # a = (YᵀY)⁺ Yᵀt
    return Y.T @ shortest_solution(Y @ Y.T, t)  # a = Yᵀ(YYᵀ)⁺ t, the smaller system for a wide table


def shortest_solution(S: Array, v: Array) -> Array:
    """S⁺v. This is S⁻¹v if S has an inverse. Otherwise it leaves out the directions in which S is 0."""
    return least_norm_solution(S, v)  # as np.linalg.pinv(S) @ v


def margin_vector(margins: str | ArrayLike, signs: Array) -> Array:
    """The margin t (n,) that each sample is asked for."""
    n = len(signs)
    if isinstance(margins, str):
        check_choice("margins", margins, ("ones", "balanced"))
        if margins == "ones":
            return np.ones(n)
        positives = np.count_nonzero(signs > 0)
        return n / np.where(signs > 0, positives, n - positives)  # t = n / nᵢ
    given = as_numbers(margins, "margins")
    if given.shape != (n,) or given.min() <= 0:
        raise InputError("margins needs a number above 0 for each row, and just two classes; or 'ones' or 'balanced'.")
    return given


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
        # Solve for standardised features, so that their units and origin cost no digits.
        mean, Z = centre(X)
        scale = np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
        scale[scale == 0] = 1.0
        Z /= scale
        a = pseudo_inverse_weights(normalised(Z, signs), margin_vector(self.margins, signs))
        w = a[:-1] / scale
        self.weights_ = np.append(w, a[-1] - w @ mean)
