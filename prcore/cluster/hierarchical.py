"""Hierarchical clustering: start with every point alone, and keep joining the two nearest clusters."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Clusterer
from prcore.cluster.checks import check_cluster_count, check_spread
from prcore.cluster.dendrogram import cut
from prcore.cluster.similarity import as_points
from prcore.errors import InputError
from prcore.primitives.distances import pair_distances
from prcore.text.messages import msg
from prcore.validation import Array, check_choice

LINKAGES = ("single", "complete", "average", "ward")
FEW_POINTS = 25  # up to which the plain loop is as quick as SciPy's
MAX_POINTS = 25_000  # their distances take 5 GB


def distances_to_union(D: Array, sizes: Array, a: int, b: int, linkage: str) -> Array:
    """The distance (n,) from every cluster C to A ∪ B, from the distances D (n, n) before the join."""
    if linkage == "single":
        return np.minimum(D[a], D[b])  # the nearest pair
    if linkage == "complete":
        return np.maximum(D[a], D[b])  # the farthest pair
    if linkage == "average":
        return (sizes[a] * D[a] + sizes[b] * D[b]) / (sizes[a] + sizes[b])  # the mean over all pairs
    # Ward: √(2 × the rise in the sum of squared errors if C joined A ∪ B)
    squared = (sizes[a] + sizes) * D[a] ** 2 + (sizes[b] + sizes) * D[b] ** 2 - sizes * D[a, b] ** 2
    return np.sqrt(squared / (sizes[a] + sizes[b] + sizes))


def join_nearest(distances: Array, linkage: str) -> Array:
    """Join the two nearest clusters until one is left, given the points' distances (n, n).

    Returns a row for each join (n − 1, 4): its two clusters, the lower first; their distance; the new size.
    The points are clusters 0 to n − 1, and join i makes cluster n + i.
    """
    n = len(distances)
    D = distances + np.diag(np.full(n, np.inf))  # no cluster joins itself
    names = list(range(n))
    sizes = np.ones(n)
    joins = np.empty((n - 1, 4))
    for i in range(n - 1):
        a, b = divmod(int(D.argmin()), n)
        first, second = sorted([names[a], names[b]])
        joins[i] = first, second, D[a, b], sizes[a] + sizes[b]

        # A ∪ B takes the place of A, and B is gone.
        to_union = distances_to_union(D, sizes, a, b, linkage)
        to_union[a] = np.inf
        D[a] = D[:, a] = to_union
        D[b] = D[:, b] = np.inf
        names[a] = n + i
        sizes[a] += sizes[b]
    return joins


def all_joins(pairs: Array, n: int, linkage: str) -> Array:
    """The joins of n points, from the distance of each pair. The plain loop takes n³ steps, and SciPy's n²."""
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    if n <= FEW_POINTS:
        return join_nearest(squareform(pairs), linkage)
    return hierarchy.linkage(pairs, linkage)  # the same joins


def gap_between_means(level: float, n_a: int, n_b: int) -> float:
    """‖μ_A − μ_B‖ for two clusters that Ward's linkage joins at this level."""
    return float(level / np.sqrt(2 * n_a * n_b / (n_a + n_b)))


@dataclass(eq=False)
class Hierarchical(Clusterer):
    """Join clusters until `n_clusters` are left.

    linkage: the distance between two clusters is that of their nearest pair ("single"), of their farthest
        pair ("complete"), the mean over all pairs ("average"), or √(2 × the rise in SSE on joining) ("ward").
    metric: "euclidean", or one minus the "correlation" or the "cosine". Ward's linkage needs straight-line
        distances, so for these two it measures between the rows scaled to length 1.

    Fitted: `labels_` (n,), and `tree_` (n − 1, 4), the whole tree in the form of SciPy's `linkage`.
    """

    n_clusters: int = 3
    linkage: str = "ward"
    metric: str = "euclidean"

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        check_choice("linkage", self.linkage, LINKAGES)
        points = as_points(self._fit_input(X), self.metric)
        check_cluster_count("n_clusters", self.n_clusters, points)
        n = len(points)
        if n > MAX_POINTS:
            raise InputError(
                msg(
                    "Hierarchical clustering keeps a distance for every pair, and {n:,} points have too many. "
                    "Use at most {most:,} points, or use k-means.",
                    n=n,
                    most=MAX_POINTS,
                )
            )
        check_spread(points)
        pairs = pair_distances(points)
        if self.metric != "euclidean" and self.linkage != "ward":
            pairs = pairs**2 / 2  # 1 − r = ½ ‖u − v‖²
        self.tree_ = all_joins(pairs, n, self.linkage)
        self.labels_ = cut(self.tree_, self.n_clusters)
        return self
