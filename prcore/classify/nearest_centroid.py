"""The class-centroid rule, also called the minimum-distance classifier."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.by_distance import DistanceClassifier
from prcore.features.distance import distance
from prcore.primitives.distances import in_blocks, manhattan_distances, squared_distances
from prcore.primitives.labels import argmin_of_rows, sums_by_label
from prcore.validation import Array


def class_centroids(X: Array, labels: Array, c: int) -> Array:
    """The mean (c, d) of each class, from samples X (n, d) with labels (n,) from 0 to c − 1."""
    sizes = np.bincount(labels, minlength=c)  # nᵢ
    sums = sums_by_label(X, labels, c)  # row i is X[labels == i].sum(axis=0)
    return sums / sizes[:, None]  # μᵢ = (1/nᵢ) Σ x over class ωᵢ


@in_blocks  # only to save memory
def nearest_centroid(X: Array, centroids: Array, power: int = 2) -> Array:
    """The class (m,) whose centroid (c, d) is nearest to each new sample in X (m, d).

    Power 2 means Euclidean distance, and 1 Manhattan.
    """
    measure = manhattan_distances if power == 1 else squared_distances  # Σⱼ |xⱼ − μⱼ|, or Σⱼ (xⱼ − μⱼ)²
    table = measure(X, centroids)  # (m, c)
    return argmin_of_rows(table)  # as table.argmin(axis=1)


@dataclass(eq=False)
class NearestCentroid(DistanceClassifier):
    """Give a sample the class whose mean is nearest.

    metric: "euclidean", "manhattan", or "mahalanobis" (by the covariance pooled within classes).

    Fitted: `centroids_` (c, d), which are the means whatever the metric, and `regularised_`,
    true if the pooled covariance was singular.
    """

    metric: str = "euclidean"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, labels = self._fit_metric(X, y)
        self.centroids_ = class_centroids(X, labels, len(self.classes_))
        return self

    def distances(self, X: ArrayLike) -> Array:
        """Each sample's distance to each centroid, with shape (m, c)."""
        samples = self.placed(self._new_input(X))
        return np.column_stack([distance(samples, mean, self.power) for mean in self.placed(self.centroids_)])

    def predict(self, X: ArrayLike) -> Array:
        samples = self.placed(self._new_input(X))
        nearest = nearest_centroid(samples, self.placed(self.centroids_), self.power)
        return self.classes_[nearest]
