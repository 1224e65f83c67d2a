"""The sums over all points that EM needs for each normal component, arranged to run quickly."""

from functools import cached_property

import numpy as np

from prcore.density import gaussian
from prcore.errors import InputError
from prcore.primitives.compiled import compiled_any_order
from prcore.primitives.distances import row_blocks
from prcore.primitives.moments import centre
from prcore.validation import Array

NEGLIGIBLE = 1e-18  # a point's share of a component, too small to reach the last digit of a covariance


class Shapes:
    """Covariances (k, d, d), or their diagonals (k, d), factored once for all the points."""

    def __init__(self, covariances: Array) -> None:
        self.full = covariances.ndim == 3
        if self.full:
            try:
                self.whitening = gaussian.whitening(covariances)
            except np.linalg.LinAlgError:
                raise InputError("A component has collapsed on to too few points: raise floor.") from None
            self.log_determinants = gaussian.log_determinant(self.whitening)
        else:
            self.precisions, self.log_determinants = 1 / covariances, np.log(covariances).sum(axis=1)

    def share_of_width(self, floor: Array) -> Array:
        """tr(Σ⁻¹ diag(floor)) for each component: 1 for each direction in which the floor is all its variance."""
        return (np.einsum("kij,kij->ki", self.whitening, self.whitening) if self.full else self.precisions) @ floor


class Columns:
    """The points as columns, measured from an origin among them, over a row of ones: (d + 1, n).

    Every loop then runs along the points, and W(x − μ) is the single product [W, −Wμ] [x; 1].
    """

    def __init__(self, X: Array, origin: Array | None = None) -> None:
        self.origin = centre(X)[0] if origin is None else origin
        self.augmented = gaussian.as_columns(X, self.origin)
        self.x = self.augmented[:-1]

    @cached_property
    def squares(self) -> Array:
        return self.x**2

    def variances(self, shared: bool) -> Array:
        """Each feature's variance or, if `shared`, their mean; 1 where that is 0."""
        variances = np.einsum("ij,ij->i", self.x, self.x) / self.x.shape[1]
        if shared:
            variances[:] = variances.mean()
        return np.where(variances > 0, variances, 1.0)

    def mahalanobis_squared(self, means: Array, shapes: Shapes) -> Array:
        """(x − μⱼ)ᵀ Σⱼ⁻¹ (x − μⱼ), with shape (k, n)."""
        means = np.ascontiguousarray(means - self.origin)
        if shapes.full:
            return gaussian.mahalanobis_to_each(self.augmented, means, shapes.whitening)
        return _scaled_distances(self.x, means, np.ascontiguousarray(shapes.precisions))

    def means(self, shares: Array) -> Array:
        """The mean (k, d) under each row of `shares` (k, n), which adds up to 1."""
        return shares @ self.x.T + self.origin

    def diagonals(self, shares: Array, means: Array) -> Array:
        return np.maximum(shares @ self.squares.T - (means - self.origin) ** 2, 0)

    def covariances(self, shares: Array, means: Array) -> Array:
        """The covariance (k, d, d) under each row of `shares`, skipping the points that count for nothing."""
        d, n = self.x.shape
        covariances = np.zeros((len(means), d, d))
        for covariance, share, mean in zip(covariances, shares, means - self.origin, strict=True):
            members = np.flatnonzero(share > NEGLIGIBLE)
            x, share = (self.x.take(members, axis=1), share[members]) if len(members) < n / 2 else (self.x, share)
            for points in row_blocks(len(share), min(d, 64)):
                deviations = x[:, points] - mean[:, None]
                deviations *= np.sqrt(share[points])
                covariance += deviations @ deviations.T
        return covariances


@compiled_any_order
def _scaled_distances(x: Array, means: Array, precisions: Array) -> Array:
    """Σ (x − μ)² / σ² over the features, for each component and each column of x, 256 columns at a time."""
    squared = np.empty((len(means), x.shape[1]))
    for start in range(0, x.shape[1], 256):
        for j in range(len(means)):
            totals = squared[j, start : start + 256]
            for i in range(len(totals)):
                totals[i] = 0.0
            for feature in range(len(x)):
                values, mean, precision = x[feature, start:], means[j, feature], precisions[j, feature]
                for i in range(len(totals)):
                    totals[i] += precision * (values[i] - mean) ** 2
    return squared
