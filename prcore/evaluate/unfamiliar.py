"""Telling when a sample is unlike every class that a classifier was trained on."""

from dataclasses import dataclass

import numpy as np

from prcore.features.pca import PCA
from prcore.primitives.distances import squared_distances
from prcore.primitives.moments import class_means
from prcore.validation import Array

FALSE_ALARMS = 0.05
_RIDGE = 0.1  # of the mean variance within classes, added in every direction
_MOST_AXES = 50


@dataclass(frozen=True, eq=False)
class KnownClasses:
    """Where the training classes lie, and the directions in which their samples usually stray from there."""

    means: Array  # (c, d)
    axes: Array  # (r, d)
    discounts: Array  # (r,), the part of a step along each axis that does not count

    def distances(self, X: Array) -> Array:
        """Each row's Mahalanobis distance (n,) to the nearest class mean, up to a constant factor."""
        squared = squared_distances(self._whitened(X), self._whitened(self.means))
        return np.sqrt(squared.min(axis=1))

    def _whitened(self, X: Array) -> Array:
        return X - (X @ self.axes.T * self.discounts) @ self.axes


def known_classes(X: Array, truth: Array) -> KnownClasses:
    """From training samples (n, d), at least two, and their class codes (n,)."""
    classes, codes = np.unique(truth, return_inverse=True)
    means = class_means(X, codes, len(classes))
    within = means[codes]
    np.subtract(X, within, out=within)
    ridge = _RIDGE * np.vdot(within, within) / within.size or 1.0
    pca = PCA(min(_MOST_AXES, *X.shape)).fit(within)
    return KnownClasses(means, pca.components_, 1 - np.sqrt(ridge / (pca.explained_variance_ + ridge)))


def unfamiliar_threshold(held_out: Array, false_alarms: float = FALSE_ALARMS) -> float:
    """The distance that a new sample of a known class exceeds with this chance, from those of held-out samples (n,).

    A new distance is as likely to take any of the n + 1 places among them.
    """
    if not len(held_out):
        return np.inf
    place = min(round((1 - false_alarms) * (len(held_out) + 1)), len(held_out))
    return float(np.sort(held_out)[place - 1]) * (1 + 1e-6) + 1e-6  # a tie, but for rounding, is no alarm
