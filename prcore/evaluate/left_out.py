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
from prcore.features.distance import distance
from prcore.primitives.distances import row_blocks
from prcore.primitives.moments import class_means, spread
from prcore.primitives.neighbours import Search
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

    def distances(self, rows: Array, others: Array) -> Array:
        """From each of m left-out samples to other points (m, w, d), as its own fold measures them: (m, w)."""
        x = self.points[rows, None]
        if self.stretch is not None:  # the scaling that the other n − 1 samples would set
            stretch = self.stretch[rows, None]
            return distance(x * stretch, others * stretch, self.power)
        plain = distance(x, others, self.power)
        if self.lean is not None:  # the covariance that they would give
            return np.hypot(plain, np.vecdot(x - others, self.lean[rows, None]))
        return plain


def ruler_for(X: Array, codes: Array, metric: str, scaling: str) -> Ruler:
    """Every class must have at least two rows."""
    if metric == "mahalanobis":  # no scaling changes it
        return _pooled_ruler(X, codes)
    n = len(X)
    power = 1 if metric == "manhattan" else 2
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
    sizes = np.bincount(codes)
    scale = spread(X)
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


def by_centroid(ruler: Ruler, labels: Array) -> Array:
    """Each sample's class (n,) by the nearest centroid, when it is left out."""
    n = len(labels)
    sizes = np.bincount(labels)
    centroids = class_means(ruler.points, labels, len(sizes))
    decided = np.empty(n, dtype=int)
    for block in row_blocks(n, centroids.size):
        distances = ruler.distances(np.arange(n)[block], centroids)
        # Without x, the centroid of its own class is nᵢ / (nᵢ − 1) times as far from it.
        is_own = labels[block, None] == np.arange(len(sizes))
        distances *= np.where(is_own, sizes / (sizes - 1), 1)
        decided[block] = distances.argmin(axis=1)
    return decided


def by_neighbours(ruler: Ruler, labels: Array, ks: Sequence[int]) -> Array:
    """Each sample's class (len(ks), n) by the vote of the others, for every k."""
    points = ruler.points
    c = labels.max() + 1
    decided = np.empty((len(ks), len(points)), dtype=int)
    for rows, near in Search(points, ruler.power).shortlists(points, max(ks) + 1, ruler.reach):
        distances = ruler.distances(rows, points[near])  # to save time, only to those that could be near enough
        distances[near == rows[:, None]] = np.inf  # a sample does not vote for itself
        voters = labels[near]
        for i, k in enumerate(ks):
            _, decided[i, rows] = vote(distances, voters, k, c)
    return decided
