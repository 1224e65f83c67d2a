"""Putting features on a common scale, so that none rules a distance by its units alone."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Transformer
from prcore.primitives.arrays import each_row
from prcore.primitives.moments import centre
from prcore.validation import Array, check_choice

SCALINGS = ("standard", "range", "unit_length", "centre", "none")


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

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        check_choice("method", self.method, SCALINGS)
        X = self._fit_input(X)
        n, d = X.shape
        origin, scale = np.zeros(d), np.ones(d)
        if self.method == "range":
            origin = X.min(axis=0)
            scale = X.max(axis=0) - origin
        elif self.method != "none":
            origin, deviations = centre(X)
            if self.method != "centre":
                squares = np.einsum("ij,ij->j", deviations, deviations)  # Σ (x − m)²
                scale = np.sqrt(squares / max(1, n - 1) if self.method == "standard" else squares)
        self.centre_, self.scale_ = origin, np.where(scale > 0, scale, 1.0)
        return self

    def transform(self, X: ArrayLike) -> Array:
        Z = each_row(np.subtract, self._new_input(X), self.centre_)
        return each_row(np.divide, Z, self.scale_, out=Z)  # z = (x − c) / s

    def inverse_transform(self, Z: ArrayLike) -> Array:
        return self._new_input(Z) * self.scale_ + self.centre_  # x = z s + c
