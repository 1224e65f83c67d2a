"""Least squares: ask every sample for a set margin, and come as close as a hyperplane can."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.linear import LinearMethod, normalised
from prcore.classify.two_class import duel, pairs_of
from prcore.errors import InputError
from prcore.primitives.moments import centre
from prcore.primitives.pair_fits import pair_fits
from prcore.primitives.symmetric import least_norm_solution
from prcore.progress import track
from prcore.validation import Array, as_numbers, check_choice

MARGINS = ("ones", "balanced")
BAD_MARGINS = "margins needs a number above 0 for each row, and just two classes; or 'ones' or 'balanced'."


def pseudo_inverse_weights(Y: Array, t: Array) -> Array:
    """The weights a = Y⁺t (d + 1,) that minimise ‖Ya − t‖², for samples Y (n, d + 1) and margins t (n,).

    S⁺ is S⁻¹ if S has an inverse. Otherwise it leaves out the directions in which S is 0.
    """
    n, size = Y.shape
    if n >= size:
        return least_norm_solution(Y.T @ Y, Y.T @ t)  # a = (YᵀY)⁺ Yᵀt, as np.linalg.pinv(Y.T @ Y) @ (Y.T @ t)
    return Y.T @ least_norm_solution(Y @ Y.T, t)  # a = Yᵀ(YYᵀ)⁺ t, the smaller system for a wide table


def margin_vector(margins: str | ArrayLike, signs: Array) -> Array:
    """The margin t (n,) that each sample is asked for."""
    n = len(signs)
    if isinstance(margins, str):
        check_choice("margins", margins, MARGINS)
        if margins == "ones":
            return np.ones(n)
        positives = np.count_nonzero(signs > 0)
        return n / np.where(signs > 0, positives, n - positives)  # t = n / nᵢ
    given = as_numbers(margins, "margins")
    if given.shape != (n,) or given.min() <= 0:
        raise InputError(BAD_MARGINS)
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
        self.weights_ = self._solve(X, signs)

    def _solve(self, X: Array, signs: Array) -> Array:
        # Solve for standardised features, so that their units and origin cost no digits.
        mean, Z = centre(X)
        scale = np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
        scale[scale == 0] = 1.0
        Z /= scale
        a = pseudo_inverse_weights(normalised(Z, signs), margin_vector(self.margins, signs))
        w = a[:-1] / scale
        return np.append(w, a[-1] - w @ mean)

    def _fit_pairs(self, X: Array, codes: Array) -> None:
        """Most pairs are solved together. Any that are left are solved as two classes are."""
        if not isinstance(self.margins, str):
            raise InputError(BAD_MARGINS)
        check_choice("margins", self.margins, MARGINS)
        pairs = pairs_of(len(self.classes_))
        self._pair_weights, solved = pair_fits(X, codes, len(self.classes_), balanced=self.margins == "balanced")
        for pair in track(np.flatnonzero(~solved)):
            rows, signs = duel(codes, *pairs[pair])
            self._pair_weights[pair] = self._solve(X[rows], signs)
