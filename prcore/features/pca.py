"""Principal component analysis: the directions along which the samples vary most."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Transformer
from prcore.errors import InputError
from prcore.features.eigenaxes import eigenaxes
from prcore.validation import Array, as_matrix


@dataclass(eq=False)
class PCA(Transformer):
    """Describe each sample by its scores on the leading eigenvectors u of the covariance matrix Σ.

    n_components: how many to keep; or the share of the variance to keep, between 0 and 1; or None for
        all min(n, d).

    Fitted: `mean_` (d,); `components_` (k, d), each with its largest entry positive; the eigenvalues
    `explained_variance_` (k,) and their shares `explained_variance_ratio_`; `singular_values_`;
    `n_components_`; and `rank_`, how many of the components have an eigenvalue above 0.
    """

    n_components: int | float | None = None

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        X = self._fit_input(X)
        n = len(X)
        if n < 2:
            raise InputError("PCA cannot measure any spread in 1 sample: give it two or more.")
        self.mean_, A = centre(X)  # the rows of A are x − μ, so Σ = AᵀA / (n − 1)
        scatter, axes = eigenaxes(A, self._most_components(*X.shape))  # Σu = λu
        shares = scatter / (np.vdot(A, A) or 1.0)  # λ / trace Σ
        k = self._components_to_keep(shares)
        self.components_ = axes if k == len(axes) else axes[:k].copy()
        self.explained_variance_, self.explained_variance_ratio_ = scatter[:k] / (n - 1), shares[:k]
        self.singular_values_ = np.sqrt(scatter[:k])
        self.n_components_, self.n_samples_, self.rank_ = k, n, int(np.count_nonzero(scatter[:k]))
        return self

    def transform(self, X: ArrayLike) -> Array:
        """The scores (n, k)."""
        scores = self._new_input(X) @ self.components_.T
        scores -= self.components_ @ self.mean_  # yⱼ = uⱼᵀ(x − μ)
        return scores

    def inverse_transform(self, X: ArrayLike) -> Array:
        """Samples (n, d) rebuilt from their scores, or from the first few columns of their scores."""
        self._require_fit()
        scores = as_matrix(X)
        if scores.shape[1] > self.n_components_:
            raise InputError(f"There are {self.n_components_} components: pass at most that many scores a row.")
        return self.mean_ + scores @ self.components_[: scores.shape[1]]  # x̂ = μ + Σⱼ yⱼuⱼ

    def _most_components(self, n: int, d: int) -> int:
        wanted, most = self.n_components, min(n, d)
        if isinstance(wanted, Integral) and 1 <= int(wanted) <= most:
            return int(wanted)
        if wanted is None or (isinstance(wanted, Real) and 0 < float(wanted) < 1):
            return most
        raise InputError(
            f"With {n} sample(s) of {d} feature(s), n_components must be a whole number from 1 to {most}, "
            f"a share between 0 and 1, or None, not {wanted!r}."
        )

    def _components_to_keep(self, shares: Array) -> int:
        if self.n_components is None or self.n_components >= 1:
            return len(shares)
        return components_for_share(shares, self.n_components)


def centre(X: Array) -> tuple[Array, Array]:
    """The mean (d,), and the rows less the mean (n, d). A constant column becomes exactly zero."""
    A = X - X[0]
    offset = np.ones(len(A)) @ A / len(A)
    A -= offset
    return X[0] + offset, A


def components_for_share(shares: Array, wanted: float) -> int:
    """The fewest leading components whose shares of the variance add up to `wanted`."""
    return int(np.clip(np.searchsorted(np.cumsum(shares), wanted - 1e-12) + 1, 1, max(1, np.count_nonzero(shares))))
