"""The Karhunen-Loève (K-L) transform: new features along the eigenvectors of a matrix of second moments."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Transformer
from prcore.errors import InputError
from prcore.features.eigenaxes import leading_eigenpairs
from prcore.primitives.moments import centre, class_means
from prcore.validation import Array, check_choice, check_count, encode_labels

MATRICES = ("covariance", "autocorrelation", "within")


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
            raise InputError(f"There are only {d} feature(s), so n_components cannot be {k}: lower it.")
        Z, means = self.deviations(X, y)
        self.origin_ = np.zeros(d) if self.matrix == "autocorrelation" else X.mean(axis=0)
        self.divisor_ = max(1, n - means)
        self.matrix_ = Z.T @ Z / self.divisor_
        eigenvalues, axes = leading_eigenpairs(self.matrix_, d)  # Mu = λu
        if self.matrix == "within":
            between = (((X - Z - self.origin_) @ axes.T) ** 2).mean(axis=0)  # uᵀS_b u = Σ P(ωᵢ) (uᵀ(μᵢ − μ))²
            separations = between / np.maximum(eigenvalues, 1e-12 * eigenvalues[0] or 1.0)  # J = uᵀS_b u / λ
            order = np.argsort(-separations, kind="stable")
            eigenvalues, axes, self.separations_ = eigenvalues[order], axes[order], separations[order]
        self.eigenvalues_, self.components_ = eigenvalues, axes[:k]
        return self

    def deviations(self, X: Array, y: Any = None) -> tuple[Array, int]:
        """Each sample's z (n, d), and how many means were estimated to get them."""
        if self.matrix == "autocorrelation":
            return X, 0
        Z = centre(X)[1]
        if self.matrix == "covariance":
            return Z, 1
        classes, codes = encode_labels(y, len(X))
        return Z - class_means(Z, codes, len(classes))[codes], len(classes)

    def transform(self, X: ArrayLike) -> Array:
        """The new features (n, k)."""
        return (self._new_input(X) - self.origin_) @ self.components_.T
