"""Curves along which a function on the plane has a given value."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from prcore.studies.plane import Grid
from prcore.validation import Array

Curves = list[Array]  # the points (m, 2) along each


def contour(grid: Grid, level: float = 0.0) -> Curves:
    """The curves on which the function has this value."""
    from skimage.measure import find_contours

    low, high = np.transpose(grid.extent)
    across_then_up = grid.values.T
    cell = (high - low) / across_then_up.shape
    return [low + (places + 0.5) * cell for places in find_contours(across_then_up, level)]


def finer(grid: Grid, times: int = 4) -> Grid:
    """The same function on a finer grid, by straight-line interpolation."""
    rows, columns = grid.values.shape
    picture = Image.fromarray(grid.values.astype(np.float32))
    return replace(grid, values=np.asarray(picture.resize((times * columns, times * rows), Image.Resampling.BILINEAR)))


@dataclass(frozen=True, eq=False)
class Landscape:
    """What to draw of a support vector machine's g(x)."""

    zones: Grid  # ±1 inside the margin and ±2 beyond it, with the sign of g
    boundary: Curves  # g = 0
    margins: Curves  # g = ±1


def landscape(g: Grid) -> Landscape:
    fine = finer(g).values
    side = np.where(fine > 0, np.int8(1), np.int8(-1))
    zones = np.where(np.abs(fine) > 1, 2 * side, side)
    return Landscape(replace(g, values=zones), contour(g), contour(g, -1) + contour(g, 1))
