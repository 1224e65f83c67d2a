"""Principal component analysis: the directions along which the samples vary most."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Transformer
from prcore.errors import InputError
from prcore.features.eigenaxes import gram_eigenpairs, leading_eigenpairs
from prcore.primitives.arrays import affine
from prcore.primitives.moments import centre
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
        n, d = X.shape
        if n < 2:
            raise InputError("PCA cannot measure any spread in 1 sample: give it two or more.")
        most = self._most_components(n, d)
        if n >= d:
            self.mean_, S = mean_and_scatter(X)  # S = Σ (x − μ)(x − μ)ᵀ, which is (n − 1) times the covariance
            (scatter, axes), total = leading_eigenpairs(S, most), np.trace(S)
        else:
            self.mean_, A = centre(X)  # S = AᵀA would be larger than the data
            (scatter, axes), total = gram_eigenpairs(A, most), np.vdot(A, A)
        shares = scatter / (total or 1.0)  # λ / Σλ
        k = self._components_to_keep(shares)
        self.components_ = axes if k == len(axes) else axes[:k].copy()
        self.explained_variance_, self.explained_variance_ratio_ = scatter[:k] / (n - 1), shares[:k]
        self.singular_values_ = np.sqrt(scatter[:k])
        self.n_components_, self.n_samples_, self.rank_ = k, n, int(np.count_nonzero(scatter[:k]))
        return self

    def transform(self, X: ArrayLike) -> Array:
        """The scores (n, k)."""
        X, U = self._new_input(X), self.components_
        return affine(X, U, -U @ self.mean_)  # yⱼ = uⱼᵀ(x − μ)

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


def mean_and_scatter(X: Array) -> tuple[Array, Array]:
    """The mean μ (d,) and the scatter matrix (d, d).

    XᵀX − nμμᵀ saves a centred copy of a long table, but loses digits unless μ is small beside the spread.
    """
    n = len(X)
    if X.size >= 20_000:
        mean = np.ones(n) @ X / n
        if (mean**2 <= 9 * ((X[:: n // 50 + 1] - mean) ** 2).mean(axis=0)).all():
            return mean, X.T @ X - n * np.outer(mean, mean)
    mean, A = centre(X)
    return mean, A.T @ A


def components_for_share(shares: Array, wanted: float) -> int:
    """The fewest leading components whose shares of the variance add up to `wanted`."""
    falling_short = (np.cumsum(shares) < wanted - 1e-12) & (shares > 0)
    return min(int(falling_short.sum()) + 1, len(shares))
