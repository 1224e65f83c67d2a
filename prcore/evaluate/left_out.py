"""Leave-one-out for the distance classifiers, exactly, without fitting anything n times.

Leaving a row out changes the scaling, the pooled covariance and its own class's centroid, but each by
an amount that has a closed form. The few rows for which that form would lose its digits, such as the
only one that keeps a feature from being constant, are marked as unsure and fitted in the usual way.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from prcore.classify.knn import vote
from prcore.density.covariance import covariance_of
from prcore.density.gaussian import SINGULAR
from prcore.primitives.distances import lengths, row_blocks
from prcore.primitives.moments import class_means, spread
from prcore.primitives.neighbours import TIE, Search
from prcore.validation import Array

SAFE = 1e-4  # the least share of a spread that may remain once a row is left out


@dataclass(frozen=True, eq=False)
class Ruler:
    """How each fold measures a difference δ between `points`: as the length of (δ × stretch, δ·lean).

    Up to a factor that does not change who is nearest, that is from 1 to `reach` times the length of δ.
    """

    points: Array  # (n, d)
    power: int
    stretch: Array | None  # (n, d)
    lean: Array | None  # (n, d)
    reach: Array  # (n,)
    unsure: Array  # (n,) folds that this cannot speak for

    def measure(self, folds: Array, differences: Array) -> Array:
        """Lengths (m, w) of the differences (m, w, d), each row by its own fold's measure."""
        if self.stretch is not None:
            differences = differences * self.stretch[folds, None]
        plain = lengths(differences, self.power)
        return plain if self.lean is None else np.hypot(plain, (differences @ self.lean[folds, :, None])[..., 0])


def ruler_for(X: Array, codes: Array, metric: str, scaling: str) -> Ruler:
    """Every class must have at least two rows."""
    if metric == "mahalanobis":  # no scaling changes it
        return _pooled_ruler(X, codes)
    n, power = len(X), 1 if metric == "manhattan" else 2
    if scaling in ("none", "centre"):
        return Ruler(X, power, None, None, np.ones(n), np.zeros(n, dtype=bool))
    Z = (X - X[0]) / spread(X)
    if scaling == "range":
        ends = np.sort(Z, axis=0)[[0, 1, -2, -1]]
        whole = ends[3] - ends[0]
        rest = np.where(ends[3] == Z, ends[2], ends[3]) - np.where(ends[0] == Z, ends[1], ends[0])
    else:  # Σ (x − m)² loses n / (n − 1) × (xᵢ − m)². Unit length differs from this only by a common factor
        squares = (Z - Z.mean(axis=0)) ** 2
        whole = np.sqrt(squares.sum(axis=0))
        rest = np.sqrt((whole**2 - n / (n - 1) * squares).clip(0))
    varies = whole > 0
    kept = np.divide(rest, whole, out=np.ones_like(rest), where=varies)
    unsure = (kept**2 < SAFE).any(axis=1)
    stretch = 1 / np.where(unsure[:, None], 1, kept)
    return Ruler(Z / np.where(varies, whole, 1), power, stretch, None, stretch.max(axis=1), unsure)


def _pooled_ruler(X: Array, codes: Array) -> Ruler:
    """S_w loses vvᵀ, where v = √(nᵢ / (nᵢ − 1)) (x − μᵢ). With S_w = I, the inverse gains vvᵀ / (1 − ‖v‖²)."""
    n, d = X.shape
    sizes, scale = np.bincount(codes), spread(X)
    if n - len(sizes) <= d:
        return Ruler(X, 2, None, None, np.ones(n), np.ones(n, dtype=bool))
    within = X - class_means(X, codes, len(sizes))[codes]
    scatter = covariance_of(within, 1, scale)
    v = scatter.whiten(within) * np.sqrt(sizes / (sizes - 1))[codes, None]
    kept = 1 - np.vecdot(v, v)
    thinnest = np.linalg.eigvalsh(scatter.matrix / np.outer(scale, scale))[0] / n
    unsure = (kept < SAFE) | (kept * thinnest < 2 * SINGULAR) | scatter.regularised
    reach = 1 / np.sqrt(np.where(unsure, 1, kept))
    return Ruler(np.ascontiguousarray(scatter.whiten(X - X[0])), 2, None, v * reach[:, None], reach, unsure)


def by_centroid(ruler: Ruler, codes: Array) -> Array:
    """The decisions (n,). Without x, its own class's centroid is nᵢ / (nᵢ − 1) times as far from it."""
    sizes, decided = np.bincount(codes), np.empty(len(codes), dtype=int)
    centroids = class_means(ruler.points, codes, len(sizes))
    for block in row_blocks(len(codes), centroids.size):
        rows, own = np.arange(block.start, block.stop), codes[block]
        distances = ruler.measure(rows, ruler.points[block, None] - centroids)
        distances[rows - block.start, own] *= (sizes / (sizes - 1))[own]
        decided[block] = distances.argmin(axis=1)
    return decided


def by_neighbours(ruler: Ruler, codes: Array, ks: Sequence[int]) -> Array:
    """The decisions (len(ks), n) for every k, from one search and one sort."""
    points, decided = ruler.points, np.empty((len(ks), len(codes)), dtype=int)
    for found in Search(points, ruler.power).blocks(points, max(ks) + 1, ruler.reach):
        for block in row_blocks(len(found.queries), found.indices.shape[1] * points.shape[1]):
            rows, distances, others = (part[block] for part in found)
            absent = np.isinf(distances) | (others == rows[:, None])
            if ruler.stretch is not None or ruler.lean is not None:
                distances = ruler.measure(rows, points.take(others, axis=0) - points[rows, None])
            distances = np.where(absent, np.inf, distances)
            order = distances.argsort(axis=1)
            farthest = np.take_along_axis(distances, order[:, max(ks) - 1, None], axis=1) * (1 + TIE)
            order = order[:, : (distances <= farthest).sum(axis=1).max()]  # nobody beyond these votes
            distances, voters = (np.take_along_axis(a, order, axis=1) for a in (distances, codes[others]))
            for i, k in enumerate(ks):
                decided[i, rows] = vote(distances, voters, k, codes.max() + 1)[1]
    return decided
