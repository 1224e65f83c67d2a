"""Fuzzy c-means: k-means in which every point belongs in part to every cluster."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Clusterer, Seed
from prcore.cluster.kmeans import MAX_HISTORY, KMeans, assign
from prcore.errors import InputError
from prcore.primitives.distances import in_blocks, squared_distances
from prcore.primitives.moments import centre
from prcore.progress import track
from prcore.validation import Array, check_count, check_positive


def fuzzy_memberships(squared: Array, m: float) -> Array:
    """Each point's memberships u (n, k), from its squared distances D² (n, k) to the centres."""
    squared = np.maximum(squared, 1e-300)  # so that a point on a centre belongs wholly to it
    nearest = squared.min(axis=1, keepdims=True)  # it cancels, and keeps the power from overflowing
    closeness = (nearest / squared) ** (1 / (m - 1))
    return closeness / closeness.sum(axis=1, keepdims=True)  # uᵢⱼ ∝ Dᵢⱼ^(−2/(m−1))


def fuzzy_centres(X: Array, u: Array, m: float) -> Array:
    """The centres (k, d) of the points (n, d), given their memberships (n, k)."""
    weights = u**m
    return weights.T @ X / weights.sum(axis=0)[:, None]  # μⱼ = Σᵢ uᵢⱼᵐ xᵢ / Σᵢ uᵢⱼᵐ


def fuzzy_c_means(
    X: Array, centres: Array, m: float = 2.0, max_iter: int = 300, tol: float = 1e-5
) -> tuple[Array, Array, list[float], bool]:
    """Update the centres and the memberships in turn, for points X (n, d) and the fuzziness m.

    Returns the centres, the memberships, the objective J at each round, and whether it settled.
    """
    objectives = []
    u = fuzzy_memberships(squared_distances(X, centres), m)
    for _ in track(range(max_iter)):
        centres = fuzzy_centres(X, u, m)
        squared = squared_distances(X, centres)
        before = u
        u = fuzzy_memberships(squared, m)
        objectives.append(float((u**m * squared).sum()))  # J = Σᵢ Σⱼ uᵢⱼᵐ ‖xᵢ − μⱼ‖²
        if np.abs(u - before).max() <= tol:
            return centres, u, objectives, True
    return centres, u, objectives, False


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
        m = self.fuzziness
        check_count("max_iter", self.max_iter)
        check_positive("tol", self.tol, or_zero=True)
        check_positive("fuzziness", m)
        if m <= 1:
            raise InputError(f"fuzziness must be above 1, not {m}: for crisp clusters use KMeans.")
        mean, X = centre(self._fit_input(X))  # which changes no distance, and keeps digits
        start = KMeans(self.n_clusters, self.n_init, random_state=self.random_state).fit(X).cluster_centers_
        if m * np.log(self.n_clusters) > 690:  # uᵐ, which is about k⁻ᵐ, would fall below 1e-300
            raise InputError(f"At a fuzziness of {m:g} every weight uᵐ rounds to 0: choose a lower one, such as 2.")
        centres, self.memberships_, objectives, self.converged_ = fuzzy_c_means(X, start, m, self.max_iter, self.tol)
        self.cluster_centers_ = centres + mean
        self.labels_ = self.memberships_.argmax(axis=1)
        self.objective_ = objectives[-1]
        self.n_iter_ = len(objectives)
        self.history_ = np.array(objectives[:MAX_HISTORY])
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """The memberships (n, k)."""
        return _memberships_of(self._new_input(X), self.cluster_centers_, self.fuzziness)

    def predict(self, X: ArrayLike) -> Array:
        return assign(self._new_input(X), self.cluster_centers_)


@in_blocks
def _memberships_of(X: Array, centres: Array, m: float) -> Array:
    return fuzzy_memberships(squared_distances(X, centres), m)
