"""Describing a picture by counts: of the directions of its edges, and of its colours."""

import numpy as np

from prcore.validation import Array


def gradient_histogram(grey: Array, cell: int = 8, bins: int = 9) -> Array:
    """For each square cell of a grey picture, how much edge runs in each direction: (rows, columns, bins).

    Each cell is measured against those round it, so brightness and contrast hardly matter.
    """
    rows, columns = grey.shape[0] // cell, grey.shape[1] // cell
    down, across = np.gradient(grey[: rows * cell, : columns * cell].astype(np.float32))
    strength = np.sqrt(across**2 + down**2)  # ‖∇f‖
    direction = np.arctan2(down, across) * (bins / np.pi)  # θ in bins; half a turn brings it round again
    lower = np.floor(direction)
    share = direction - lower  # a pixel's vote is split between the two nearest bins
    first_bin = bins * np.add.outer(np.arange(rows).repeat(cell) * columns, np.arange(columns).repeat(cell))
    votes = np.zeros(rows * columns * bins)
    for step, weight in ((0, 1 - share), (1, share)):
        votes += np.bincount(
            (first_bin + (lower.astype(int) + step) % bins).ravel(), (weight * strength).ravel(), len(votes)
        )
    votes = votes.reshape(rows, columns, bins)
    totals = np.pad(votes.sum(axis=2), 1, mode="edge")
    nearby = sum(totals[i : i + rows, j : j + columns] for i in range(3) for j in range(3)) / 9
    return np.sqrt(votes / (nearby + 0.1 * totals.mean() + 1e-12)[..., None])  # a blank area stays near 0


def colour_histogram(rgb: Array) -> Array:
    """The shares of the pixels in 64 boxes of colour, then in 16 levels of brightness: (80,).

    Square roots stop one large area from ruling the distance between two histograms.
    """
    pixels = rgb.reshape(-1, 3).astype(int)
    red, green, blue = pixels.T // 64
    colours = np.bincount(16 * red + 4 * green + blue, minlength=64)
    brightness = np.bincount(pixels @ [1, 1, 1] // 48, minlength=16)
    return np.sqrt(np.concatenate([colours, brightness]) / len(pixels))
