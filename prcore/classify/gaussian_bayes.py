"""Bayes' classifier with a normal density for each class."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.classify.bayes_rule import cost_table, decide, log_of, posteriors
from prcore.density.covariance import Covariance, covariance_of, squared_distances
from prcore.primitives.arrays import affine, each_row
from prcore.primitives.distances import CACHED_CELLS, row_blocks
from prcore.primitives.moments import class_rows, spread
from prcore.validation import Array, check_choice, class_priors

COVARIANCES = ("full", "pooled", "diagonal")


@dataclass(eq=False)
class GaussianBayes(Classifier):
    """Decide for the largest gᵢ(x) = ln p(x|ωᵢ) + ln P(ωᵢ) or, given costs, for the least risk.

    covariance: "full" (one per class), "pooled" (one for all) or "diagonal" (independent features).
    priors: a weight per class, in sorted order or as a dict. By default, the classes' shares.
    costs: (k, k), where costs[i][j] is the cost of deciding class j when the truth is class i.

    Fitted: `means_` (k, d), `covariances_` (k, d, d), `priors_` (k,), and `regularised_` (k,),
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
        self._log_determinants = np.array([form.log_determinant for form in self.forms_])
        if self.covariance != "full":
            self._multiply_out()
        return self

    @property
    def covariances_(self) -> Array:
        return np.array([form.matrix for form in self.forms_])

    def squared_distances(self, X: ArrayLike) -> Array:
        """Dᵢ² = (x − μᵢ)ᵀ Σᵢ⁻¹ (x − μᵢ), the squared Mahalanobis distance to each mean, with shape (n, k)."""
        return squared_distances(self._new_input(X), self.means_, self.forms_)

    def discriminants(self, X: ArrayLike) -> Array:
        """gᵢ(x) = −½ Dᵢ² − ½ ln |Σᵢ| − (d/2) ln 2π + ln P(ωᵢ), with shape (n, k)."""
        g = self.squared_distances(X)
        g *= -0.5
        g += log_of(self.priors_) - 0.5 * (self._log_determinants + self.n_features_in_ * np.log(2 * np.pi))
        return g

    def predict_proba(self, X: ArrayLike) -> Array:
        return posteriors(self._scores(X))

    def predict(self, X: ArrayLike) -> Array:
        decisions = decide(self._scores(X), self.costs_)
        return self.classes_[decisions]

    def _multiply_out(self) -> None:
        """With z = x − m, gᵢ(x) = −½ zᵀΣᵢ⁻¹z + wᵢ·z + bᵢ + a constant. Any m will do; a central one keeps digits."""
        self.middle_ = self.means_.mean(axis=0)
        means = self.means_ - self.middle_
        self.w_ = np.vstack([form.solve(mean[None]) for form, mean in zip(self.forms_, means, strict=True)])  # Σᵢ⁻¹μᵢ
        self.b_ = log_of(self.priors_) - (np.vecdot(self.w_, means) + self._log_determinants) / 2
        if self.covariance == "diagonal":
            self._curvatures = -0.5 * np.vstack([form.solve(np.ones_like(means[:1])) for form in self.forms_])

    def _scores(self, X: ArrayLike) -> Array:
        """The discriminants, less what all classes share, by the quickest way that the covariances allow."""
        if self.covariance == "full":
            return self.discriminants(X)
        X = self._new_input(X)
        if self.covariance == "pooled":  # the quadratic term is shared, so the boundaries are flat
            return affine(X, self.w_, self.b_ - self.w_ @ self.middle_)
        scores = np.empty((len(self.classes_), len(X))).T
        for rows in row_blocks(len(X), X.shape[1], CACHED_CELLS):
            Z = each_row(np.subtract, X[rows], self.middle_)
            scores[rows] = affine(Z, self.w_, self.b_)
            scores[rows] += affine(np.square(Z, out=Z), self._curvatures, np.zeros(1))
        return scores


def fit_normals(groups: list[Array], kind: str, scale: Array) -> tuple[Array, list[Covariance]]:
    """Each class's mean and covariance, from its rows (..., nᵢ, d). Leading axes hold separate problems."""
    means = np.array([np.einsum("...ij->...j", rows) / rows.shape[-2] for rows in groups])
    deviations = [rows - mean[..., None, :] for rows, mean in zip(groups, means, strict=True)]
    if kind == "pooled":  # Σ = Σᵢ Sᵢ / (n − k)
        together = np.concatenate(deviations, axis=-2)
        return means, [covariance_of(together, together.shape[-2] - len(groups), scale)] * len(groups)
    return means, [covariance_of(D, D.shape[-2] - 1, scale, kind == "diagonal") for D in deviations]  # Sᵢ / (nᵢ − 1)


def estimate(groups: list[Array], kind: str) -> tuple[Array, Array, Array]:
    """Means (k, ..., d), covariances (k, ..., d, d) and which were singular, from each class's rows."""
    means, forms = fit_normals(groups, kind, spread(np.concatenate(groups, axis=-2)))
    return means, np.array([form.matrix for form in forms]), np.array([form.regularised for form in forms])
