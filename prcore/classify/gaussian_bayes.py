"""Bayes' classifier with a normal density for each class."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore import gaussian
from prcore.base import Classifier
from prcore.classify.bayes_rule import cost_table, decide, log_of, posteriors
from prcore.moments import scatter, spread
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
        groups = [X[codes == i] for i in range(len(self.classes_))]
        self.means_, self.covariances_, self.regularised_ = estimate(groups, self.covariance)
        self.whitening_ = gaussian.whitening(self.covariances_)
        return self

    def discriminants(self, X: ArrayLike) -> Array:
        """gᵢ(x) = ln p(x|ωᵢ) + ln P(ωᵢ), with shape (n, k)."""
        X = self._new_input(X)
        log_densities = [gaussian.log_density(X, m, W) for m, W in zip(self.means_, self.whitening_, strict=True)]
        return np.transpose(log_densities) + log_of(self.priors_)

    def predict_proba(self, X: ArrayLike) -> Array:
        return posteriors(self.discriminants(X))

    def predict(self, X: ArrayLike) -> Array:
        decisions = decide(self.discriminants(X), self.costs_)
        return self.classes_[decisions]


def estimate(groups: list[Array], kind: str) -> tuple[Array, Array, Array]:
    """Means (k, ..., d), covariances (k, ..., d, d) and which were singular, from each class's rows."""
    means = np.array([rows.mean(axis=-2) for rows in groups])
    scatters = [scatter(rows) for rows in groups]
    freedom = [rows.shape[-2] - 1 for rows in groups]
    if kind == "pooled":  # Σ = Σᵢ Sᵢ / (n − k)
        covariances = np.array([sum(scatters) / max(1, sum(freedom))] * len(groups))
    else:  # Σᵢ = Sᵢ / (nᵢ − 1)
        covariances = np.array([S / max(1, n) for S, n in zip(scatters, freedom, strict=True)])
    if kind == "diagonal":
        covariances *= np.eye(means.shape[-1])
    return means, *gaussian.regularise(covariances, spread(np.concatenate(groups, axis=-2)))
