"""What the classifiers that go by distance share: how it is measured."""

from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.density.covariance import covariance_of
from prcore.primitives.moments import class_means, spread
from prcore.validation import Array, check_choice

METRICS = ("euclidean", "manhattan", "mahalanobis")


class DistanceClassifier(Classifier):
    """Mahalanobis distance is Euclidean distance after whitening by the covariance pooled within classes."""

    metric: str

    @property
    def power(self) -> int:
        """The p of (Σⱼ |xⱼ − vⱼ|ᵖ)^(1/p)."""
        return 1 if self.metric == "manhattan" else 2

    def _fit_metric(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Check the samples and labels, and learn the whitening if the metric needs it."""
        check_choice("metric", self.metric, METRICS)
        X, labels = self._fit_labelled(X, y)
        self.regularised_ = False
        if self.metric == "mahalanobis":
            c = len(self.classes_)
            within = X - class_means(X, labels, c)[labels]
            self.pooled_ = covariance_of(within, len(X) - c, spread(X))  # Σ = S_w / (n − c)
            self.origin_ = X.mean(axis=0)
            self.regularised_ = bool(self.pooled_.regularised)
        return X, labels

    def placed(self, X: Array) -> Array:
        """The rows, in the coordinates where distances are measured."""
        if self.metric == "mahalanobis":
            return self.pooled_.whiten(X - self.origin_)  # then ‖x − v‖² is (x − v)ᵀ Σ⁻¹ (x − v)
        return X
