"""Fisher's linear discriminant: the directions along which the classes lie furthest apart for their spread."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier, Transformer
from prcore.classify.bayes_rule import posteriors
from prcore.density import gaussian
from prcore.density.covariance import covariance_of, is_wide
from prcore.errors import InputError
from prcore.features.eigenaxes import fix_signs, leading_eigenpairs
from prcore.primitives.log_sums import log_of
from prcore.primitives.moments import class_means, spread
from prcore.validation import Array, check_choice, check_count, class_priors

THRESHOLDS = ("midpoint", "weighted", "prior")


def within_scatter(X: Array, codes: Array, means: Array) -> Array:
    """S_w (d, d), from the samples X (n, d), their class numbers (n,), counted from 0, and the class means (c, d)."""
    deviations = X - means[codes]
    return deviations.T @ deviations  # S_w = Σᵢ Σ (x − μᵢ)(x − μᵢ)ᵀ


def direction(S_w: Array, first_mean: Array, second_mean: Array) -> Array:
    """Fisher's direction w (d,), along which the first class lies higher, from S_w (d, d) and two means (d,)."""
    difference = first_mean - second_mean  # with more classes, a row for each
    return np.linalg.solve(S_w, difference.T).T  # w = S_w⁻¹(μ₁ − μ₂)


def criterion(W: Array, S_w: Array, first_mean: Array, second_mean: Array) -> Array:
    """Fisher's criterion J (m,) for each direction w in the rows of W (m, d), from S_w (d, d) and two means (d,)."""
    between = (W @ (first_mean - second_mean)) ** 2  # wᵀS_b w = (μ̃₁ − μ̃₂)²
    within = np.vecdot(W @ S_w, W)  # wᵀS_w w = s̃₁² + s̃₂²
    return between / within


def midpoint(w: Array, first_mean: Array, second_mean: Array) -> Array:
    """The threshold halfway between the projected means μ̃ = w·μ."""
    return np.vecdot(w, first_mean + second_mean) / 2  # y₀ = (μ̃₁ + μ̃₂) / 2


def weighted_mean(w: Array, means: Array, sizes: Array) -> Array:
    """The threshold at the mean of all projections, from the class means (2, d) and sizes (2,)."""
    return w @ (sizes @ means) / sizes.sum()  # y₀ = (n₁μ̃₁ + n₂μ̃₂) / (n₁ + n₂)


def prior_corrected(halfway: Array, odds: Array, freedom: int) -> Array:
    """Bayes' threshold, from the midpoint, the prior odds P(ω₁) / P(ω₂), and `freedom` = n − 2."""
    return halfway - log_of(odds) / freedom  # y₀ = (μ̃₁ + μ̃₂) / 2 − ln(P(ω₁) / P(ω₂)) / (n − 2)


def discriminant_axes(offsets: Array, sizes: Array, W: Array) -> tuple[Array, Array]:
    """Solve S_b u = λ S_w u: the eigenvalues λ, largest first, and each axis u as a row, with uᵀS_w u = 1.

    `offsets` (c, d) holds each μᵢ − μ, `sizes` (c,) each nᵢ, and W (c, d) each S_w⁻¹(μᵢ − μ).
    """
    c, d = offsets.shape
    B = np.sqrt(sizes)[:, None] * offsets  # S_b = Σ nᵢ (μᵢ − μ)(μᵢ − μ)ᵀ = BᵀB
    solved = np.sqrt(sizes)[:, None] * W  # B S_w⁻¹
    # A c-by-c problem is enough: if B S_w⁻¹Bᵀ v = λv, then u = S_w⁻¹Bᵀv.
    eigenvalues, V = leading_eigenpairs(solved @ B.T, min(c - 1, d))
    lengths = np.sqrt(np.where(eigenvalues > 0, eigenvalues, np.inf))  # an axis with λ = 0 becomes 0
    return eigenvalues, V @ solved / lengths[:, None]


@dataclass(eq=False)
class FisherDiscriminant(Classifier, Transformer):
    """Project on the w that maximises J(w) = wᵀS_b w / wᵀS_w w, and cut the projections at a threshold.

    threshold: "midpoint" of the projected means; their mean "weighted" by class size (two classes only);
        or the midpoint corrected for the "prior", which gives Bayes' rule for a pooled covariance.
    priors: a weight per class, in sorted order or as a dict. By default, the classes' shares.
    n_components: the axes that `transform` keeps. By default all, which is c − 1 or d if that is less.

    Several classes share one S_w, so the thresholds between all pairs agree and no vote is needed.

    Fitted: `means_` (c, d); `priors_`; `components_` (n_components, d), scaled so that the pooled variance
    along each is 1; `eigenvalues_`, the J of each; `explained_variance_ratio_`; and `regularised_`, true if
    S_w was singular. For two classes, `direction_` is w = S_w⁻¹(μ₁ − μ₂), and the first class is chosen
    where w·x is above `threshold_`.
    """

    threshold: str = "prior"
    priors: ArrayLike | Mapping[Any, float] | None = None
    n_components: int | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_choice("threshold", self.threshold, THRESHOLDS)
        X, codes = self._fit_labelled(X, y)
        sizes = np.bincount(codes)
        self.priors_ = class_priors(self.priors, self.classes_, codes)
        self._freedom = max(1, len(X) - len(sizes))

        # Measuring from the first sample keeps digits, and makes a constant column exactly 0.
        Z = X - X[0]
        means = class_means(Z, codes, len(sizes))
        mean = sizes @ means / len(Z)
        self.means_ = X[0] + means
        self.mean_ = X[0] + mean

        # Each class is set against the mean of all samples, and the largest wᵢ·x − y₀ᵢ wins.
        scale = spread(X)
        self._W = self._directions(Z / scale, codes, means / scale, mean / scale) / scale
        self._thresholds = self._find_thresholds(sizes)
        if len(sizes) == 2:
            self.direction_ = self._W[0] - self._W[1]
            self.threshold_ = float(self._thresholds[0] - self._thresholds[1])
        self._keep_axes(*discriminant_axes(means - mean, sizes, self._W))
        return self

    def _directions(self, Z: Array, codes: Array, means: Array, mean: Array) -> Array:
        """wᵢ = S_w⁻¹(μᵢ − μ) for each class (c, d), in standard units."""
        scale = np.ones(Z.shape[1])
        if is_wide(Z):  # S_w would be too large to write down
            self.regularised_ = True
            return covariance_of(Z - means[codes], self._freedom, scale).solve(means - mean) / self._freedom
        pooled, singular = gaussian.regularise(within_scatter(Z, codes, means) / self._freedom, scale)
        self.regularised_ = bool(singular)
        return direction(self._freedom * pooled, means, mean)

    def _find_thresholds(self, sizes: Array) -> Array:
        if self.threshold == "weighted":
            if len(sizes) > 2:
                raise InputError("The weighted threshold is for two classes: choose 'midpoint' or 'prior'.")
            return weighted_mean(self._W, self.means_, sizes)
        halfway = midpoint(self._W, self.means_, self.mean_)
        if self.threshold == "midpoint":
            return halfway
        return prior_corrected(halfway, self.priors_, self._freedom)

    def _keep_axes(self, eigenvalues: Array, axes: Array) -> None:
        most = len(axes)
        kept = most if self.n_components is None else self.n_components
        check_count("n_components", kept)
        if kept > most:
            raise InputError(f"These classes and features have only {most} discriminant axes: lower n_components.")
        self.components_ = fix_signs(np.sqrt(self._freedom) * axes[:kept])
        self.eigenvalues_ = eigenvalues[:kept]
        self.explained_variance_ratio_ = self.eigenvalues_ / (eigenvalues.sum() or 1.0)

    def transform(self, X: ArrayLike) -> Array:
        """The projections (n, n_components), measured from the mean of the training samples."""
        return self._new_input(X) @ self.components_.T - self.components_ @ self.mean_

    def decision_function(self, X: ArrayLike) -> Array:
        """For two classes (n,), the log odds of `classes_[1]`. For more (n, c), each class's gᵢ(x)."""
        X = self._new_input(X)
        if len(self.classes_) == 2:
            return self._freedom * (self.threshold_ - X @ self.direction_)
        return self._scores(X)

    def predict(self, X: ArrayLike) -> Array:
        g = self.decision_function(X)
        if len(self.classes_) == 2:
            return self.classes_[(g > 0).astype(int)]
        return self.classes_[g.argmax(axis=1)]

    def predict_proba(self, X: ArrayLike) -> Array:
        """Posteriors (n, c) for normal classes of one covariance, with the priors that the threshold implies."""
        return posteriors(self._scores(self._new_input(X)))

    def _scores(self, X: Array) -> Array:
        g = X @ (self._freedom * self._W).T
        g -= self._freedom * self._thresholds
        return g
