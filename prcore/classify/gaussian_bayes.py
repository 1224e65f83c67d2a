"""Bayes' classifier with a normal density for each class."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.classify.bayes_rule import cost_table, decide, posteriors
from prcore.density.covariance import Covariance, covariance_of, factorised
from prcore.primitives.distances import CACHED_CELLS, row_blocks
from prcore.primitives.log_sums import log_of
from prcore.primitives.moments import class_rows, mean_of_rows, spread
from prcore.validation import Array, check_choice, class_priors

COVARIANCES = ("full", "pooled", "diagonal")


def fit_normals(groups: list[Array], kind: str, scale: Array) -> tuple[Array, list[Covariance]]:
    """Each class's mean and covariance, from its samples (nᵢ, d). `scale` is for regularising a singular one."""
    # Axes count from the end, and `...` skips the first ones, so that many Monte Carlo runs can go through at once.
    means, deviations = [], []
    for X in groups:
        mean = mean_of_rows(X)  # μᵢ = Σ x / nᵢ
        means.append(mean)
        deviations.append(X - mean[..., None, :])
    if kind == "pooled":
        together = np.concatenate(deviations, axis=-2)
        n, c = together.shape[-2], len(groups)
        return np.array(means), [covariance_of(together, n - c, scale)] * c  # Σ = Σᵢ Sᵢ / (n − c)
    covariances = []
    for A in deviations:
        n = A.shape[-2]
        covariances.append(covariance_of(A, n - 1, scale, kind == "diagonal"))  # Σᵢ = Sᵢ / (nᵢ − 1)
    return np.array(means), covariances


def discriminant(X: Array, mean: Array, covariance: Covariance | Array, prior: float) -> Array:
    """g(x) = ln p(x|ω) + ln P(ω) (n,) at the samples X (n, d), for a class with mean (d,) and covariance (d, d)."""
    d = X.shape[-1]
    covariance = factorised(covariance)  # ready to give distances and ln |Σ|
    squared = covariance.squared_distances(X, mean)  # D² = (x − μ)ᵀ Σ⁻¹ (x − μ)
    constant = -covariance.log_determinant / 2 - d / 2 * np.log(2 * np.pi) + log_of(prior)
    return -squared / 2 + constant[..., None]  # g = −½ D² − ½ ln |Σ| − (d/2) ln 2π + ln P(ω)


def discriminants(X: Array, means: Array, covariances: list[Covariance] | Array, priors: Array) -> Array:
    """gᵢ(x) (n, c) at the samples X (n, d), for classes with means (c, d), covariances (c, d, d) and priors (c,)."""
    g = []
    for i in range(len(means)):
        g.append(discriminant(X, means[i], covariances[i], priors[i]))
    return np.stack(g, axis=-1)


def linear_discriminants(means: Array, covariance: Covariance, priors: Array) -> tuple[Array, Array]:
    """If all classes share Σ, the terms in x² cancel, which leaves gᵢ(x) = wᵢ·x + bᵢ: W (c, d) and b (c,)."""
    middle = means.mean(axis=0)  # any point m would do, and a central one reduces rounding error
    W = covariance.solve(means - middle)  # wᵢ = Σ⁻¹(μᵢ − m)
    b = log_of(priors) - np.vecdot(W, means + middle) / 2  # bᵢ = ln P(ωᵢ) − ½ wᵢ·(μᵢ + m)
    return W, b


@dataclass(eq=False)
class GaussianBayes(Classifier):
    """Decide for the largest gᵢ(x) = ln p(x|ωᵢ) + ln P(ωᵢ) or, given costs, for the least risk.

    covariance: "full" (one per class), "pooled" (one for all) or "diagonal" (independent features).
    priors: a weight per class, in sorted order or as a dict. By default, the classes' shares.
    costs: (c, c), where costs[i][j] is the cost of deciding class j when the truth is class i.

    Fitted: `means_` (c, d), `covariances_` (c, d, d), `priors_` (c,), and `regularised_` (c,),
    true for a class whose covariance was singular.
    """

    covariance: str = "full"
    priors: ArrayLike | Mapping[Any, float] | None = None
    costs: ArrayLike | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_choice("covariance", self.covariance, COVARIANCES)
        X, codes = self._fit_labelled(X, y)
        self.priors_ = class_priors(self.priors, self.classes_, codes)
        self.costs_ = cost_table(self.costs, self.classes_)
        groups = class_rows(X, codes, len(self.classes_))
        self.means_, self.forms_ = fit_normals(groups, self.covariance, spread(X))
        self.regularised_ = np.array([form.regularised for form in self.forms_])
        if self.covariance == "pooled":
            self._W, self._b = linear_discriminants(self.means_, self.forms_[0], self.priors_)
        return self

    @property
    def covariances_(self) -> Array:
        return np.array([form.matrix for form in self.forms_])

    def squared_distances(self, X: ArrayLike) -> Array:
        """Dᵢ² = (x − μᵢ)ᵀ Σᵢ⁻¹ (x − μᵢ), the squared Mahalanobis distance to each mean, with shape (n, c)."""
        X = self._new_input(X)
        normals = zip(self.means_, self.forms_, strict=True)
        return np.column_stack([form.squared_distances(X, mean) for mean, form in normals])

    def discriminants(self, X: ArrayLike) -> Array:
        """gᵢ(x) = −½ Dᵢ² − ½ ln |Σᵢ| − (d/2) ln 2π + ln P(ωᵢ), with shape (n, c)."""
        X = self._new_input(X)
        g = np.empty((len(X), len(self.classes_)))
        for rows in row_blocks(len(X), X.shape[1], CACHED_CELLS):
            g[rows] = discriminants(X[rows], self.means_, self.forms_, self.priors_)
        return g

    def predict_proba(self, X: ArrayLike) -> Array:
        return posteriors(self._scores(X))

    def predict(self, X: ArrayLike) -> Array:
        decisions = decide(self._scores(X), self.costs_)
        return self.classes_[decisions]

    def _scores(self, X: ArrayLike) -> Array:
        """The discriminants, less any terms that all classes share."""
        if self.covariance == "pooled":
            return self._new_input(X) @ self._W.T + self._b
        return self.discriminants(X)
