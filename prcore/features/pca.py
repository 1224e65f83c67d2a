"""Principal component analysis: the directions along which the samples vary most."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Transformer
from prcore.errors import InputError
from prcore.features.eigenaxes import fix_signs, leading_eigenpairs, mend_faint_axes
from prcore.primitives.moments import centre
from prcore.text.messages import msg
from prcore.validation import Array, as_matrix


def principal_axes(A: Array, k: int) -> tuple[Array, Array]:
    """The k largest eigenvalues λ (k,) of the covariance matrix, and their eigenvectors u as rows (k, d).

    A (n, d) holds the centred samples x − μ.
    """
    covariance = A.T @ A / (len(A) - 1)  # Σ = Σ (x − μ)(x − μ)ᵀ / (n − 1)
    return leading_eigenpairs(covariance, k)  # Σu = λu


def principal_axes_by_gram(A: Array, k: int) -> tuple[Array, Array]:
    """The same as `principal_axes`, for fewer samples than features, without the d × d covariance matrix.

    The Gram matrix AAᵀ is only n × n. If AAᵀv = sv, then AᵀA(Aᵀv) = s(Aᵀv), and Aᵀv has the length √s.
    """
    s, V = leading_eigenpairs(A @ A.T, k)
    lengths = np.sqrt(np.where(s > 0, s, 1))
    axes = (V / lengths[:, None]) @ A  # u = Aᵀv / √s
    mend_faint_axes(axes, s)  # where s is nearly 0, rounding spoils that division
    return s / (len(A) - 1), fix_signs(axes)  # λ = s / (n − 1)


def project(X: Array, mean: Array, axes: Array) -> Array:
    """The scores (n, k) of the samples X (n, d) on the axes (k, d), which are the rows uⱼ. `mean` is μ (d,)."""
    return (axes @ X.T).T - axes @ mean  # yⱼ = uⱼᵀ(x − μ) = uⱼᵀx − uⱼᵀμ


def rebuild(scores: Array, mean: Array, axes: Array) -> Array:
    """The samples (n, d), rebuilt from their scores (n, k), the mean (d,) and the axes (k, d)."""
    return mean + scores @ axes  # x̂ = μ + Σⱼ yⱼuⱼ


def components_for_share(shares: Array, wanted: float) -> int:
    """The fewest leading components whose shares λ / Σλ of the variance add up to `wanted`."""
    falling_short = (np.cumsum(shares) < wanted - 1e-12) & (shares > 0)
    return min(int(falling_short.sum()) + 1, len(shares))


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
            raise InputError(msg("PCA cannot measure any spread in 1 sample: give it two or more."))
        k = self._most_components(n, d)
        self.mean_, A = centre(X)
        eigenvalues, axes = principal_axes(A, k) if n >= d else principal_axes_by_gram(A, k)
        total = np.vdot(A, A) / (n - 1)  # the sum of all d eigenvalues
        shares = eigenvalues / (total or 1.0)
        if self.n_components is not None and self.n_components < 1:
            k = components_for_share(shares, self.n_components)
            axes = axes[:k].copy()
        self.components_ = axes
        self.explained_variance_ = eigenvalues[:k]
        self.explained_variance_ratio_ = shares[:k]
        self.singular_values_ = np.sqrt(eigenvalues[:k] * (n - 1))
        self.n_components_ = k
        self.n_samples_ = n
        self.rank_ = int(np.count_nonzero(eigenvalues[:k]))
        return self

    def transform(self, X: ArrayLike) -> Array:
        """The scores (n, k)."""
        return project(self._new_input(X), self.mean_, self.components_)

    def inverse_transform(self, X: ArrayLike) -> Array:
        """Samples (n, d) rebuilt from their scores, or from the first few columns of their scores."""
        self._require_fit()
        scores = as_matrix(X)
        if scores.shape[1] > self.n_components_:
            raise InputError(f"There are {self.n_components_} components: pass at most that many scores a row.")
        return rebuild(scores, self.mean_, self.components_[: scores.shape[1]])

    def _most_components(self, n: int, d: int) -> int:
        wanted = self.n_components
        most = min(n, d)
        if isinstance(wanted, Integral) and 1 <= int(wanted) <= most:
            return int(wanted)
        if wanted is None or (isinstance(wanted, Real) and 0 < float(wanted) < 1):
            return most
        raise InputError(
            f"With {n} sample(s) of {d} feature(s), n_components must be a whole number from 1 to {most}, "
            f"a share between 0 and 1, or None, not {wanted!r}."
        )
