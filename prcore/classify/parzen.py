"""Bayes' classifier with a Parzen-window density for each class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.classify.bayes_rule import cost_table, decide, posteriors
from prcore.density.parzen import chosen_width, log_parzen_density
from prcore.primitives.log_sums import log_of
from prcore.primitives.moments import class_rows
from prcore.validation import Array, class_priors


def parzen_discriminants(X: Array, classes: Sequence[Array], priors: Array, h: float, window: str) -> Array:
    """gᵢ(x) (m, c) for new samples X (m, d), from each class's own samples (nᵢ, d). The largest wins."""
    log_densities = [log_parzen_density(X, samples, h, window) for samples in classes]
    return np.transpose(log_densities) + log_of(priors)  # gᵢ(x) = ln p(x|ωᵢ) + ln P(ωᵢ)


@dataclass(eq=False)
class ParzenClassifier(Classifier):
    """Decide for the largest p(x|ωᵢ) P(ωᵢ) or, given costs, for the least risk.

    Where no window reaches, as can happen with "box" and "epanechnikov", the priors alone decide.

    bandwidth: the width h, for every class and feature. By default, Scott's rule on the spread within classes.
    window: "gaussian", "box", "epanechnikov" or "exponential", as in ParzenDensity.
    priors: a weight per class, in sorted order or as a dict. By default, the classes' shares.
    costs: (c, c), where costs[i][j] is the cost of deciding class j when the truth is class i.

    Fitted: `bandwidth_`, the width in use, and `priors_` (c,).
    """

    bandwidth: float | None = None
    window: str = "gaussian"
    priors: ArrayLike | Mapping[Any, float] | None = None
    costs: ArrayLike | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._fit_labelled(X, y)
        self.priors_ = class_priors(self.priors, self.classes_, codes)
        self.costs_ = cost_table(self.costs, self.classes_)
        self.samples_ = class_rows(X, codes, len(self.classes_))
        self.bandwidth_ = chosen_width(self.bandwidth, self.window, self.samples_)
        return self

    def log_joint(self, X: ArrayLike) -> Array:
        """ln p(x|ωᵢ) + ln P(ωᵢ), with shape (m, c). It is −∞ where no window of the class reaches."""
        return parzen_discriminants(self._new_input(X), self.samples_, self.priors_, self.bandwidth_, self.window)

    def discriminants(self, X: ArrayLike) -> Array:
        """The same, but ln P(ωᵢ) alone where no window of any class reaches."""
        g = self.log_joint(X)
        unreached = np.isneginf(g).all(axis=1)
        g[unreached] = log_of(self.priors_)
        return g

    def predict_proba(self, X: ArrayLike) -> Array:
        return posteriors(self.discriminants(X))

    def predict(self, X: ArrayLike) -> Array:
        decisions = decide(self.discriminants(X), self.costs_)
        return self.classes_[decisions]
