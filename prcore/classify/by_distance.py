"""What the classifiers that go by distance share: the choice of how to measure it."""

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
        """The p of (Σ |aⱼ − bⱼ|ᵖ)^(1/p)."""
        return 1 if self.metric == "manhattan" else 2

    def _fit_metric(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Check the samples and labels, and learn the whitening if the metric needs it."""
        check_choice("metric", self.metric, METRICS)
        X, codes = self._fit_labelled(X, y)
        self.regularised_ = False
        if self.metric == "mahalanobis":
            k = len(self.classes_)
            within = X - class_means(X, codes, k)[codes]
            self.pooled_ = covariance_of(within, len(X) - k, spread(X))  # Σ = S_w / (n − k)
            self.origin_, self.regularised_ = X.mean(axis=0), bool(self.pooled_.regularised)
        return X, codes

    def placed(self, X: Array) -> Array:
        """The rows, in the coordinates where distances are measured."""
        return self.pooled_.whiten(X - self.origin_) if self.metric == "mahalanobis" else X
