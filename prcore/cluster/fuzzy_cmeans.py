"""Fuzzy c-means: k-means in which every point belongs in part to every cluster."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Clusterer, Seed
from prcore.cluster.kmeans import MAX_HISTORY, KMeans
from prcore.cluster.seeding import Cloud
from prcore.errors import InputError
from prcore.primitives.distances import nearest_centre, squared_distance_blocks
from prcore.progress import track
from prcore.validation import Array, check_count, check_positive


@dataclass(eq=False)
class FuzzyCMeans(Clusterer):
    """Seek the least J = Σᵢ Σⱼ uᵢⱼᵐ ‖xᵢ − μⱼ‖², where each point's memberships uᵢⱼ add up to 1.

    fuzziness: the exponent m, above 1. Near 1 the method is k-means.
    n_init: it starts from the best of this many runs of k-means.
    tol: stop when no membership changes by more than this.

    Fitted: `cluster_centers_` (k, d), `memberships_` (n, k), `labels_` (n,), `objective_`, `n_iter_`,
    `converged_`, and `history_`, which is J after each iteration.
    """

    n_clusters: int = 3
    fuzziness: float = 2.0
    n_init: int = 3
    max_iter: int = 300
    tol: float = 1e-5
    random_state: Seed = None

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        check_count("max_iter", self.max_iter)
        check_positive("tol", self.tol, or_zero=True)
        check_positive("fuzziness", m := self.fuzziness)
        if m <= 1:
            raise InputError(f"fuzziness must be above 1, not {m}: for crisp clusters use KMeans.")
        X = self._fit_input(X)
        cloud, start = Cloud(X), KMeans(self.n_clusters, self.n_init, random_state=self.random_state).fit(X)
        if m * np.log(self.n_clusters) > 690:  # uᵐ, which is about k⁻ᵐ, would fall below 1e-300
            raise InputError(f"At a fuzziness of {m:g} every weight uᵐ rounds to 0: choose a lower one, such as 2.")
        u = memberships(cloud.squared_distances(start.cluster_centers_ - cloud.mean), m)
        weights, objectives = u**m, []
        for _ in track(range(self.max_iter)):
            centres = weights @ cloud.X / weights.sum(axis=1, keepdims=True)  # μⱼ = Σᵢ uᵢⱼᵐ xᵢ / Σᵢ uᵢⱼᵐ
            squared = cloud.squared_distances(centres)
            before, u = u, memberships(squared, m)
            weights = u**m
            objectives.append(float(np.vdot(weights, squared)))
            self.converged_ = bool(np.abs(u - before).max() <= self.tol)
            if self.converged_:
                break
        self.cluster_centers_, self.memberships_, self.labels_ = centres + cloud.mean, u.T, u.argmax(axis=0)
        self.objective_, self.n_iter_ = objectives[-1], len(objectives)
        self.history_ = np.array(objectives[:MAX_HISTORY])
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """The memberships (n, k)."""
        blocks = squared_distance_blocks(self._new_input(X), self.cluster_centers_)
        return np.concatenate([memberships(squared.T, self.fuzziness).T for _, squared in blocks])

    def predict(self, X: ArrayLike) -> Array:
        return nearest_centre(self._new_input(X), self.cluster_centers_)


def memberships(squared: Array, m: float) -> Array:
    """uᵢⱼ = 1 / Σₗ (dᵢⱼ / dᵢₗ)^(2/(m−1)), from squared distances (k, n). A point on a centre is wholly its."""
    squared = np.maximum(squared, np.finfo(float).tiny)
    closeness = (squared.min(axis=0) / squared) ** (1 / (m - 1))  # at most 1, so that no power overflows
    return closeness / closeness.sum(axis=0)
