"""The k-nearest-neighbour rule."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.by_distance import DistanceClassifier
from prcore.neighbours import TIE, Neighbours, Search, check_neighbours
from prcore.validation import Array


@dataclass(eq=False)
class KNN(DistanceClassifier):
    """Give a sample the class that is commonest among its k nearest training samples.

    Every sample tied at the k-th distance votes, and a split vote goes to the class whose voters
    are nearer, so the order of the rows and the names of the classes do not matter.

    n_neighbors: k.
    metric: "euclidean", "manhattan", or "mahalanobis" (by the covariance pooled within classes).
    """

    n_neighbors: int = 5
    metric: str = "euclidean"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, self.codes_ = self._fit_metric(X, y)
        check_neighbours(self.n_neighbors, len(X))
        self.search_ = Search(self.placed(X), self.power)
        return self

    def kneighbors(self, X: ArrayLike, n_neighbors: int | None = None) -> tuple[Array, Array]:
        """The distances (m, k) and training rows (m, k) of exactly k neighbours each, nearest first."""
        queries = self.placed(self._new_input(X))
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        check_neighbours(k, len(self.codes_))
        return self.search_.nearest(queries, k)

    def votes(self, X: ArrayLike) -> tuple[Array, Array]:
        """Each class's votes (m, classes), and the winner's position in `classes_` (m,)."""
        queries = self.placed(self._new_input(X))
        votes, winners = np.empty((len(queries), len(self.classes_))), np.empty(len(queries), dtype=int)
        for found in self.search_.blocks(queries, self.n_neighbors):
            votes[found.queries], winners[found.queries] = vote(found, self.codes_, self.n_neighbors, votes.shape[1])
        return votes, winners

    def predict(self, X: ArrayLike) -> Array:
        _, winners = self.votes(X)
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> Array:
        votes, winners = self.votes(X)
        shares = votes / votes.sum(axis=1, keepdims=True)  # P(ωᵢ|x) ≈ kᵢ / k
        won = np.arange(len(shares)), winners
        shares[won] = np.nextafter(shares[won], 1)  # so that the winner of a split vote is still the largest
        return shares


def vote(found: Neighbours, codes: Array, k: int, n_classes: int) -> tuple[Array, Array]:
    """The votes (m, classes) of the k nearest and of any tied with the k-th, and the winners (m,)."""
    m = len(found.queries)
    voting = found.distances <= found.distances[:, k - 1, None] * (1 + TIE)
    ballots = (n_classes * np.arange(m)[:, None] + codes[found.indices])[voting]
    votes = np.bincount(ballots, minlength=m * n_classes).reshape(m, n_classes)
    summed_distance = np.bincount(ballots, found.distances[voting], m * n_classes).reshape(m, n_classes)
    leading = votes == votes.max(axis=1, keepdims=True)
    return votes, np.where(leading, summed_distance, np.inf).argmin(axis=1)
