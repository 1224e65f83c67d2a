"""Scenes in which a student's function is worked out all over a plane."""

from dataclasses import dataclass

import numpy as np

from prcore.studies.plane import Grid, Window, evaluate
from prcore.validation import Array


@dataclass(frozen=True)
class Cells:
    """About `count` points that cover a window: few enough for a Python loop in a browser."""

    window: Window
    count: int = 1800
    equal: bool = True

    @property
    def points(self) -> Array:
        """With shape (n, 2)."""
        across = evaluate(lambda points: points[:, 0], self.window, self.equal, self.count)
        up = evaluate(lambda points: points[:, 1], self.window, self.equal, self.count)
        return np.column_stack([across.values.ravel(), up.values.ravel()])

    def grid(self, values: Array) -> Grid:
        """A value for each of the points (n,), ready to draw."""
        return evaluate(lambda _: values, self.window, self.equal, self.count)
