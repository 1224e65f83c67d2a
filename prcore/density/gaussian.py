"""The multivariate normal density. Leading axes, written "...", hold a batch of separate problems."""

import numpy as np

from prcore.primitives.symmetric import has_eigenvalue_below
from prcore.primitives.triangular import triangular_inverse
from prcore.validation import Array

SINGULAR = 1e-10  # a variance this small, in units of the data's own, counts as none
RIDGE = 1e-2  # the share of each feature's variance that is added to a singular covariance


def regularise(covariance: Array, scale: Array) -> tuple[Array, Array]:
    """Make singular covariances (..., d, d) invertible, and say which they were (...).

    `scale` (..., d) is each feature's spread, so the outcome does not depend on units.
    """
    units = scale[..., :, None] * scale[..., None, :]
    singular = has_eigenvalue_below(covariance / units, SINGULAR)
    if not np.count_nonzero(singular):
        return covariance, singular
    ridge = RIDGE * units * np.eye(covariance.shape[-1])  # Σ + r diag(s²)
    return covariance + singular[..., None, None] * ridge, singular


def whitening(covariance: Array) -> Array:
    """A matrix W (d, d) with WWᵀ = Σ⁻¹. Multiplying by it gives a class a variance of 1 in every direction."""
    L = np.linalg.cholesky(covariance)  # Σ = LLᵀ
    return triangular_inverse(L.mT)  # W = L⁻ᵀ


def log_determinant(W: Array) -> Array:
    """ln |Σ| from its whitening matrix, which is triangular."""
    return -2 * np.log(np.diagonal(W, axis1=-2, axis2=-1)).sum(axis=-1)


def mahalanobis_squared(X: Array, mean: Array, W: Array) -> Array:
    """The squared Mahalanobis distance (n,) from each sample of X (n, d) to the mean. W is Σ's `whitening`."""
    Z = (X - mean[..., None, :]) @ W
    return np.einsum("...j,...j", Z, Z)  # D² = (x − μ)ᵀ Σ⁻¹ (x − μ) = z·z


def log_density(X: Array, mean: Array, W: Array) -> Array:
    """ln p(x) = −½ D² − ½ ln |Σ| − (d/2) ln 2π for each row: (..., n, d) gives (..., n)."""
    constant = log_determinant(W) + X.shape[-1] * np.log(2 * np.pi)
    return -0.5 * (mahalanobis_squared(X, mean, W) + constant[..., None])


def ellipse(mean: Array, covariance: Array, radius: float = 2.0) -> Array:
    """Points (65, 2) round the curve at Mahalanobis distance `radius` from a two-feature mean."""
    variances, axes = np.linalg.eigh(covariance)
    angle = np.linspace(0, 2 * np.pi, 65)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    return mean + radius * (circle * np.sqrt(variances.clip(0))) @ axes.T
