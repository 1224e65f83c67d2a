"""The mean of |estimate − truth| over a chart. An estimate can have peaks that fall between the points of any grid."""

from functools import cache
from math import ceil

import numpy as np

from prcore.density.parzen import log_parzen_density, neighbour_density
from prcore.studies.parzen.known_densities import Known
from prcore.validation import Array

SPAN = (-4.0, 4.0)  # of the chart, along each feature
LENGTH = SPAN[1] - SPAN[0]
U_EDGES = np.linspace(-12, 12, 193)  # of cells that cover a window of width 1


def grid(cells: int, d: int, span: tuple[float, float] = SPAN) -> Array:
    """The middles (cellsᵈ, d) of equal cells along a line, or over a square, row by row."""
    edges = np.linspace(*span, cells + 1)
    middles = (edges[1:] + edges[:-1]) / 2
    return np.column_stack([axis.ravel() for axis in np.meshgrid(*[middles] * d)])


def grid_for(h: float, d: int) -> Array:
    """A grid that follows windows of width h, as far as is quick."""
    if d == 1:
        return grid(max(320, ceil(4 * LENGTH / h)), 1)
    return grid(52 if h > 0.3 else 104, 2)


def parzen_gap(estimate: Array, truth: Array, samples: Array, h: float, window: str) -> float:
    """From the two densities on a grid, by |a − b| = a + b − 2 min(a, b).

    Only the estimate has tall, narrow peaks, and its own mean is known without a grid.
    """
    mean_estimate = _mass_on_chart(samples, h, window) / LENGTH ** samples.shape[1]
    return float(mean_estimate + truth.mean() - 2 * np.minimum(estimate, truth).mean())


def _mass_on_chart(samples: Array, h: float, window: str) -> float:
    """The share of the windows' volume that lies within the chart."""
    d = samples.shape[1]
    edges = np.clip(samples[:, :, None] + h * U_EDGES, *SPAN)
    inside = np.diff(edges) / (h * np.diff(U_EDGES))  # (n, d, cells): how much of each cell is on the chart
    shares = inside[:, 0] @ _window_shares(window, d)
    if d == 2:
        shares = np.vecdot(shares, inside[:, 1])
    return float(shares.mean())


@cache
def _window_shares(window: str, d: int) -> Array:
    """The share of a window's volume in each cell."""
    cells = len(U_EDGES) - 1
    u = grid(cells, d, (U_EDGES[0], U_EDGES[-1]))
    heights = np.exp(log_parzen_density(u, np.zeros((1, d)), 1.0, window))
    return np.reshape(heights / heights.sum(), [cells] * d)


def neighbour_gap(known: Known, samples: Array, k: int) -> float:
    """Cells are split until each is small beside its distance to the k-th neighbour, so that no peak is missed."""
    if k == 1:  # the estimate grows as 1/V near every sample, and encloses an infinite volume there
        return np.inf
    d = known.d
    cells = 320 if d == 1 else 26
    size = LENGTH / cells
    points = grid(cells, d)
    total = 0.0
    while len(points):
        estimate, radius = neighbour_density(points, samples, k)
        is_small = size <= np.maximum(radius / 2, 1e-9)
        gaps = np.abs(estimate[is_small] - known.density(points[is_small]))
        total += gaps.sum() * size**d
        points = (points[~is_small, None] + grid(2, d, (-size / 2, size / 2))).reshape(-1, d)
        size /= 2
    return total / LENGTH**d
