"""Fisher's linear discriminant: the directions along which the classes lie furthest apart for their spread."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier, Transformer
from prcore.classify.bayes_rule import log_of, posteriors
from prcore.density import gaussian
from prcore.errors import InputError
from prcore.features.eigenaxes import fix_signs, leading_eigenpairs
from prcore.primitives.arrays import affine, largest
from prcore.primitives.moments import class_means
from prcore.validation import Array, check_choice, check_count, class_priors

THRESHOLDS = ("midpoint", "weighted", "prior")


@dataclass(eq=False)
class FisherDiscriminant(Classifier, Transformer):
    """Project on the w that maximises J(w) = wᵀS_b w / wᵀS_w w, and cut the projections at a threshold.

    threshold: "midpoint" of the projected means; their mean "weighted" by class size (two classes only);
        or the midpoint corrected for the "prior", which gives Bayes' rule for a pooled covariance.
    priors: a weight per class, in sorted order or as a dict. By default, the classes' shares.
    n_components: the axes that `transform` keeps. By default all, which is k − 1 or d if that is less.

    Several classes share one S_w, so the thresholds between all pairs agree and no vote is needed.

    Fitted: `means_` (k, d); `priors_`; `components_` (n_components, d), scaled so that the pooled variance
    along each is 1; `eigenvalues_`, the J of each; `explained_variance_ratio_`; and `regularised_`, true if
    S_w was singular. For two classes, `direction_` is w = S_w⁻¹(m₁ − m₂), and the first class is chosen
    where w·x is above `threshold_`.
    """

    threshold: str = "prior"
    priors: ArrayLike | Mapping[Any, float] | None = None
    n_components: int | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_choice("threshold", self.threshold, THRESHOLDS)
        X, codes = self._fit_labelled(X, y)
        k, sizes = len(self.classes_), np.bincount(codes)
        self.priors_, self._freedom = class_priors(self.priors, self.classes_, codes), max(1, len(X) - k)
        self.mean_, offsets, residuals = _split(X, codes, sizes)  # m, each mᵢ − m, and each x − mᵢ
        self.means_ = self.mean_ + offsets
        B = np.sqrt(sizes)[:, None] * offsets  # S_b = Σ nᵢ (mᵢ − m)(mᵢ − m)ᵀ = BᵀB
        W, self.regularised_ = solve_within(residuals, offsets, B, self._freedom)  # wᵢ = S_w⁻¹(mᵢ − m)

        # The largest gᵢ(x) = wᵢ·x + bᵢ wins. Two of them are equal at the threshold between their classes.
        self._W, self._b = W, -W @ self.mean_ + self._shifts(W, offsets)
        if k == 2:
            self.direction_, self.threshold_ = W[0] - W[1], float(self._b[1] - self._b[0])
        self._find_axes(B, np.sqrt(sizes)[:, None] * W)
        return self

    def _shifts(self, W: Array, offsets: Array) -> Array:
        """Each gᵢ at the mean m of all samples."""
        if self.threshold == "weighted":
            if len(W) > 2:
                raise InputError("The weighted threshold is for two classes: choose 'midpoint' or 'prior'.")
            return np.zeros(2)  # y₀ = (n₁m̃₁ + n₂m̃₂) / n = w·m
        halfway = -np.einsum("ij,ij->i", W, offsets) / 2  # y₀ = (m̃₁ + m̃₂) / 2
        if self.threshold == "midpoint":
            return halfway
        return halfway + log_of(self.priors_) / self._freedom  # y₀ = (m̃₁ + m̃₂) / 2 − ln(P₁/P₂) / (n − 2)

    def _find_axes(self, B: Array, solved: Array) -> None:
        """Solve S_b u = λ S_w u through a k-by-k problem: if B S_w⁻¹Bᵀ v = λv, then u = S_w⁻¹Bᵀv."""
        most = min(len(B) - 1, B.shape[1])
        kept = most if self.n_components is None else self.n_components
        check_count("n_components", kept)
        if kept > most:
            raise InputError(f"These classes and features have only {most} discriminant axes: lower n_components.")
        eigenvalues, V = leading_eigenpairs(solved @ B.T, most)
        lengths = np.sqrt(np.where(eigenvalues > 0, eigenvalues, np.inf) / self._freedom)  # uᵀS_w u = λ
        self.components_ = fix_signs((V @ solved / lengths[:, None])[:kept])
        self.eigenvalues_ = eigenvalues[:kept]
        self.explained_variance_ratio_ = self.eigenvalues_ / (eigenvalues.sum() or 1.0)

    def transform(self, X: ArrayLike) -> Array:
        """The projections (n, n_components), measured from the mean of the training samples."""
        return affine(self._new_input(X), self.components_, -self.components_ @ self.mean_)

    def decision_function(self, X: ArrayLike) -> Array:
        """For two classes (n,), the log odds of `classes_[1]`. For more (n, k), each class's gᵢ(x)."""
        X = self._new_input(X)
        if len(self.classes_) == 2:
            return self._freedom * (self.threshold_ - X @ self.direction_)
        return self._scores(X)

    def predict(self, X: ArrayLike) -> Array:
        g = self.decision_function(X)
        return self.classes_[largest(g) if g.ndim == 2 else (g > 0).astype(int)]

    def predict_proba(self, X: ArrayLike) -> Array:
        """Posteriors (n, k) for normal classes of one covariance, with the priors that the threshold implies."""
        return posteriors(self._scores(self._new_input(X)))

    def _scores(self, X: Array) -> Array:
        return affine(X, self._freedom * self._W, self._freedom * self._b)


def solve_within(R: Array, offsets: Array, B: Array, freedom: int) -> tuple[Array, bool]:
    """S_w⁻¹ times each row of `offsets`, where S_w = RᵀR, and whether S_w had to be regularised."""
    n, d = R.shape
    S_w = R.T @ R if d <= n else None
    within = np.einsum("ij,ij->j", R, R) if S_w is None else np.diag(S_w)
    variances = (within + np.einsum("ij,ij->j", B, B)) / (n - 1)  # S_w + S_b is the whole scatter
    scale = np.sqrt(np.where(variances > 0, variances, 1.0))
    if S_w is not None:
        covariance, singular = gaussian.regularise(S_w / freedom, scale)
        solved = np.linalg.solve(covariance / np.outer(scale, scale), (offsets / scale).T).T
        return solved / (scale * freedom), bool(singular)
    # With more features than samples, the same ridge r needs only an n-by-n system:
    # (ZᵀZ + rI)⁻¹ = (I − Zᵀ(ZZᵀ + rI)⁻¹Z) / r.
    Z, M, ridge = R / scale, offsets / scale, gaussian.RIDGE * freedom
    return (M - np.linalg.solve(Z @ Z.T + ridge * np.eye(n), Z @ M.T).T @ Z) / (ridge * scale), True


def _split(X: Array, codes: Array, sizes: Array) -> tuple[Array, Array, Array]:
    """The mean (d,), each class's mean less that (k, d), and each sample less its class's mean (n, d)."""
    residuals = X - X[0]  # makes a constant column exactly zero
    means = class_means(residuals, codes, len(sizes))
    residuals -= means.take(codes, axis=0)
    mean = sizes @ means / len(X)
    return X[0] + mean, means - mean, residuals
