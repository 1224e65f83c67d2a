"""Hierarchical clustering: start with every point alone, and keep joining the two nearest clusters."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Clusterer
from prcore.cluster import linkages
from prcore.cluster.checks import check_cluster_count, check_spread
from prcore.cluster.similarity import as_points, squared_distances
from prcore.cluster.tree import cut, tree_of
from prcore.errors import InputError
from prcore.validation import Array, check_choice

LINKAGES = ("single", "complete", "average", "ward")
MAX_TABLE = 25_000  # points; their table of distances takes 5 GB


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
        angles = self.metric != "euclidean" and self.linkage != "ward"
        pairs, levels = _joins(points, self.linkage, root=self.linkage == "average" and not angles)
        if angles:
            levels = levels / 2  # 1 − r = ½ ‖u − v‖²
        elif self.linkage != "average":
            levels = np.sqrt(levels.clip(0))
        self.tree_ = tree_of(pairs, levels)
        self.labels_ = cut(self.tree_, self.n_clusters)
        return self


def _joins(points: Array, linkage: str, root: bool) -> tuple[Array, Array]:
    """A point from each side of every join (n − 1, 2), and its level in squared distances, unless `root`.

    Single and Ward linkage need no table of distances. They use one only for a few long rows, where
    a matrix product fills it sooner than the distances could be taken one by one.
    """
    n, d = points.shape
    points = points - points[0]
    check_spread(float(np.vdot(points, points)))
    if linkage in ("single", "ward") and (d <= 32 or n > 4000):
        columns = np.ascontiguousarray(points.T)
        return linkages.single(columns) if linkage == "single" else linkages.ward(columns)
    if n > MAX_TABLE:
        raise InputError(
            f"{linkage.capitalize()} linkage keeps a distance for every pair, too many for {n:,} points: "
            f"use ward or single linkage, or at most {MAX_TABLE:,} points."
        )
    table = squared_distances(points)
    return linkages.by_table(np.sqrt(table, out=table) if root else table, LINKAGES.index(linkage))
