"""The Karhunen-Loève (K-L) transform: new features along the eigenvectors of a matrix of second moments."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Transformer
from prcore.errors import InputError
from prcore.features.eigenaxes import leading_eigenpairs
from prcore.primitives.moments import centre, class_means
from prcore.text.messages import msg
from prcore.validation import Array, check_choice, check_count, encode_labels

MATRICES = ("covariance", "autocorrelation", "within")


def deviations(X: Array, matrix: str, codes: Array) -> tuple[Array, int]:
    """Each sample's z (n, d), and how many means were estimated. `codes` (n,) numbers the classes from 0."""
    if matrix == "autocorrelation":
        return X, 0  # z = x
    _, Z = centre(X)  # z = x − μ
    if matrix == "covariance":
        return Z, 1
    c = int(codes.max()) + 1
    return Z - class_means(Z, codes, c)[codes], c  # z = x − μᵢ, for x in class ωᵢ


def karhunen_loeve(Z: Array, divisor: int) -> tuple[Array, Array, Array]:
    """The matrix M (d, d) of the rows z (n, d), its eigenvalues λ (d,) from the largest, and each axis u as a row."""
    M = Z.T @ Z / divisor  # M = Σ zzᵀ / divisor
    eigenvalues, axes = leading_eigenpairs(M, len(M))  # Mu = λu
    return M, eigenvalues, axes


def separations(offsets: Array, eigenvalues: Array, axes: Array) -> Array:
    """How far apart each axis holds the classes, J (d,). `offsets` (n, d) has μᵢ − μ for each sample's class."""
    between = ((offsets @ axes.T) ** 2).mean(axis=0)  # uᵀS_b u = Σ P(ωᵢ) (uᵀ(μᵢ − μ))²
    least = 1e-12 * eigenvalues[0] or 1.0  # so that λ = 0 gives a large J, and no error
    return between / np.maximum(eigenvalues, least)  # J = uᵀS_b u / λ


@dataclass(eq=False)
class KarhunenLoeve(Transformer):
    """Keep `n_components` eigenvectors u of a matrix M = Σ zzᵀ / divisor, or all d.

    matrix: "covariance" takes z = x − μ and n − 1, which is PCA. "autocorrelation" takes z = x and n.
        "within" needs labels, and takes z = x − μᵢ, the mean of x's own class, and n less the number of
        classes. Its axes are ranked by J = uᵀS_b u / λ, how far apart they hold the classes, not by λ.

    Fitted: `components_` (k, d); `eigenvalues_` (d,), kept then dropped; `matrix_` (d, d); `divisor_`;
    `origin_` (d,), which `transform` subtracts; and for "within", `separations_` (d,), the values of J.
    """

    n_components: int | None = None
    matrix: str = "covariance"

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        check_choice("matrix", self.matrix, MATRICES)
        X = self._fit_input(X)
        n, d = X.shape
        k = d if self.n_components is None else self.n_components
        check_count("n_components", k)
        if k > d:
            raise InputError(msg("The number of features is {d}, so n_components cannot be {k}: lower it.", d=d, k=k))
        Z, means = self.deviations(X, y)
        self.origin_ = np.zeros(d) if self.matrix == "autocorrelation" else X.mean(axis=0)
        self.divisor_ = max(1, n - means)
        self.matrix_, eigenvalues, axes = karhunen_loeve(Z, self.divisor_)
        if self.matrix == "within":
            J = separations(X - Z - self.origin_, eigenvalues, axes)
            order = np.argsort(-J, kind="stable")
            self.separations_ = J[order]
            eigenvalues = eigenvalues[order]
            axes = axes[order]
        self.eigenvalues_ = eigenvalues
        self.components_ = axes[:k]
        return self

    def deviations(self, X: Array, y: Any = None) -> tuple[Array, int]:
        """Each sample's z (n, d), and how many means were estimated to get them."""
        codes = encode_labels(y, len(X))[1] if self.matrix == "within" else np.zeros(len(X), dtype=int)
        return deviations(X, self.matrix, codes)

    def transform(self, X: ArrayLike) -> Array:
        """The new features (n, k)."""
        return (self._new_input(X) - self.origin_) @ self.components_.T
