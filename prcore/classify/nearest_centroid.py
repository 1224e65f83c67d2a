"""The class-centroid rule, also called the minimum-distance classifier."""

from dataclasses import dataclass
from typing import Self

from numpy.typing import ArrayLike

from prcore.classify.by_distance import DistanceClassifier
from prcore.primitives.distances import distance_matrix, nearest_centre
from prcore.primitives.moments import class_means
from prcore.validation import Array


@dataclass(eq=False)
class NearestCentroid(DistanceClassifier):
    """Give a sample the class whose mean is nearest.

    metric: "euclidean", "manhattan", or "mahalanobis" (by the covariance pooled within classes).

    Fitted: `centroids_` (k, d), which are the means whatever the metric, and `regularised_`,
    true if the pooled covariance was singular.
    """

    metric: str = "euclidean"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._fit_metric(X, y)
        self.centroids_ = class_means(X, codes, len(self.classes_))  # μᵢ = Σ x / nᵢ over class i
        return self

    def distances(self, X: ArrayLike) -> Array:
        """Each sample's distance to each centroid, with shape (n, k)."""
        samples, centroids = self.placed(self._new_input(X)), self.placed(self.centroids_)
        return distance_matrix(samples, centroids, self.power)

    def predict(self, X: ArrayLike) -> Array:
        if self.metric == "manhattan":
            nearest = self.distances(X).argmin(axis=1)
        else:
            nearest = nearest_centre(self.placed(self._new_input(X)), self.placed(self.centroids_))
        return self.classes_[nearest]
