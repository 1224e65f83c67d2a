"""What a two-feature picture needs: a window round the data, and a model's values all over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from prcore.validation import Array

Window = tuple[tuple[float, float], tuple[float, float]]  # (left, right), (bottom, top)


@dataclass(frozen=True, eq=False)
class Grid:
    values: Array  # (rows, columns), bottom row first
    extent: Window  # what the grid covers
    window: Window  # what a chart must show


def window_around(X: Array, margin: float = 0.08) -> Window:
    low = X.min(axis=0)
    high = X.max(axis=0)
    pad = np.where(high > low, margin * (high - low), _about_a_constant(X))
    return _between(low - pad, high + pad)


def _about_a_constant(X: Array) -> Array:
    """How far to look on each side of a feature that never changes: 1, unless that is out of all proportion."""
    usual = np.ptp(X, axis=0).max() or np.abs(X).max() or 1.0
    reach = 1.0 if 0.01 <= usual <= 100 else usual / 10
    return np.maximum(reach, 1e-6 * np.abs(X).max(axis=0))


def round_steps(X: Array) -> Array:
    """For each feature, a power of ten that suits its range as a step: 0.1 for a range from 1.5 to 15."""
    ranges = np.ptp(window_around(X, margin=0), axis=1)
    return 10 ** np.floor(np.log10(ranges / 15))


def rounded(values: Array, steps: Array) -> Array:
    """Each value at its nearest multiple of the step, as a person would type it."""
    multiples = np.round(values / steps) * steps
    return np.char.mod("%.12g", multiples).astype(float) + 0.0


def _between(low: Array, high: Array) -> Window:
    return (float(low[0]), float(high[0])), (float(low[1]), float(high[1]))


def _cell_centres(centre: float, half: float, n: int) -> Array:
    return centre + half * ((2 * np.arange(n) + 1) / n - 1)


def evaluate(function: Callable[[Array], Array], window: Window, equal: bool = True, cells: int = 20_000) -> Grid:
    """A function's value at about `cells` points.

    For a chart at `equal` scale the grid reaches past the window, to fill a wide or a square screen.
    """
    centre = np.mean(window, axis=1)
    half = np.ptp(window, axis=1) / 2
    if equal:
        half = np.maximum(half, [2.9 * half[1], half[0]])
    aspect = half[0] / half[1] if equal else 2.0
    xs = _cell_centres(centre[0], half[0], round((cells * aspect) ** 0.5))
    ys = _cell_centres(centre[1], half[1], round((cells / aspect) ** 0.5))
    points = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
    return Grid(function(points).reshape(len(ys), len(xs)), _between(centre - half, centre + half), window)


def regions(
    predict: Callable[[Array], Array], classes: Sequence[Any], window: Window, equal: bool = True, cells: int = 20_000
) -> Grid:
    """The decision all over the window, as a position in `classes`."""

    def position(points: Array) -> Array:
        decided = predict(points)
        codes = np.zeros(len(points), dtype=np.uint8)
        for code, label in enumerate(classes):
            codes[decided == label] = code
        return codes

    return evaluate(position, window, equal, cells)
