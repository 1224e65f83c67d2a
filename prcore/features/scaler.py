"""Putting features on a common scale, so that none rules a distance by its units alone."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Transformer
from prcore.primitives.moments import centre
from prcore.validation import Array, check_choice

SCALINGS = ("standard", "range", "unit_length", "centre", "none")


def centre_and_scale(X: Array, method: str) -> tuple[Array, Array]:
    """The c (d,) and s (d,) of z = (x − c) / s, for each column of X (n, d)."""
    n, d = X.shape
    if method == "none":
        return np.zeros(d), np.ones(d)
    if method == "range":
        least = X.min(axis=0)
        return least, X.max(axis=0) - least
    mean, deviations = centre(X)
    if method == "centre":
        return mean, np.ones(d)
    squares = np.einsum("ij,ij->j", deviations, deviations)  # Σ (x − μ)²
    if method == "unit_length":
        return mean, np.sqrt(squares)
    return mean, np.sqrt(squares / max(1, n - 1))


@dataclass(eq=False)
class Scaler(Transformer):
    """Replace each feature x by z = (x − c) / s, with c and s learned from the training rows.

    method:
        "standard"     c is the mean and s the standard deviation, divided by n − 1
        "range"        c is the least value and s the range, so the training rows span [0, 1]
        "unit_length"  c is the mean and s the length of the centred column
        "centre"       c is the mean and s is 1
        "none"         c is 0 and s is 1

    Fitted: `centre_` (d,) and `scale_` (d,). A constant feature has s = 1.
    """

    method: str = "standard"

    _keeps_columns = True

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        check_choice("method", self.method, SCALINGS)
        X = self._fit_input(X)
        self.centre_, scale = centre_and_scale(X, self.method)
        self.scale_ = np.where(scale > 0, scale, 1.0)
        return self

    def transform(self, X: ArrayLike) -> Array:
        Z = self._new_input(X) - self.centre_
        Z /= self.scale_  # z = (x − c) / s
        return Z

    def inverse_transform(self, Z: ArrayLike) -> Array:
        return self._new_input(Z) * self.scale_ + self.centre_  # x = z s + c
