"""Describing a picture by counts: of the directions of its edges, and of its colours."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from prcore.validation import Array


def edges(grey: Array) -> tuple[Array, Array]:
    """The strength and the direction of the gradient ∇f at each pixel of a grey picture (height, width)."""
    down, across = np.gradient(grey.astype(np.float32))
    strength = np.sqrt(across**2 + down**2)  # ‖∇f‖
    return strength, np.arctan2(down, across)  # θ


def direction_votes(strength: Array, direction: Array, cell: int, bins: int) -> Array:
    """Each pixel votes for its direction, with its strength, in its square cell: (rows, columns, bins)."""
    height, width = strength.shape
    rows, columns = height // cell, width // cell
    cell_of_pixel = np.arange(height)[:, None] // cell * columns + np.arange(width) // cell
    position = direction * (bins / np.pi)  # θ in bins: half a turn brings it round again
    lower = np.floor(position)
    share = position - lower  # a vote is split between the two nearest bins
    votes = np.zeros(rows * columns * bins)
    for nearby_bin, weight in ((lower, 1 - share), (lower + 1, share)):
        box = cell_of_pixel * bins + nearby_bin.astype(int) % bins
        votes += np.bincount(box.ravel(), (weight * strength).ravel(), len(votes))
    return votes.reshape(rows, columns, bins)


def gradient_histogram(grey: Array, cell: int = 8, bins: int = 9) -> Array:
    """For each square cell of a grey picture, how much edge runs in each direction: (rows, columns, bins).

    Each cell is measured against those round it, so brightness and contrast hardly matter.
    """
    rows, columns = grey.shape[0] // cell, grey.shape[1] // cell
    strength, direction = edges(grey[: rows * cell, : columns * cell])
    votes = direction_votes(strength, direction, cell, bins)
    totals = np.pad(votes.sum(axis=2), 1, mode="edge")
    nearby = sliding_window_view(totals, (3, 3)).mean(axis=(2, 3))  # over each cell and its eight neighbours
    scale = nearby + 0.1 * totals.mean() + 1e-12  # a blank area stays near 0
    return np.sqrt(votes / scale[..., None])


def colour_histogram(rgb: Array) -> Array:
    """The shares of the pixels in 64 boxes of colour, then in 16 levels of brightness: (80,).

    Square roots stop one large area from deciding the distance between two histograms.
    """
    red, green, blue = rgb.reshape(-1, 3).astype(int).T
    box = 16 * (red // 64) + 4 * (green // 64) + blue // 64  # four levels of each
    level = (red + green + blue) // 48
    counts = np.concatenate([np.bincount(box, minlength=64), np.bincount(level, minlength=16)])
    return np.sqrt(counts / len(red))
