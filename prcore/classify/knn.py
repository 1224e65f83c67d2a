"""The k-nearest-neighbour rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.by_distance import DistanceClassifier
from prcore.features.distance import check_neighbours, distance, find_neighbours
from prcore.primitives.distances import euclidean_distances, row_blocks
from prcore.primitives.labels import totals_by_label
from prcore.primitives.neighbours import TIE, Search, distinct_rows
from prcore.validation import Array


def vote(distances: Array, labels: Array, k: int, c: int) -> tuple[Array, Array]:
    """The votes (m, c) and the winners (m,), from each sample's distances (m, n) to n others and their labels."""
    kth = np.sort(distances, axis=1)[:, k - 1 : k]  # the distance to the k-th nearest (m, 1)
    is_voter = distances <= kth * (1 + TIE)  # the k nearest, and any that tie with the k-th but for rounding
    votes = totals_by_label(is_voter, labels, c).astype(int)  # kᵢ, the voters of class ωᵢ

    # Among the classes with the most votes, the one with the nearest voters wins.
    has_most = votes == votes.max(axis=1, keepdims=True)
    total_distance = totals_by_label(np.where(is_voter, distances, 0), labels, c)
    winners = np.where(has_most, total_distance, np.inf).argmin(axis=1)
    return votes, winners


def k_nearest_neighbours(
    X: Array, samples: Array, labels: Array, k: int, c: int, power: int = 2
) -> tuple[Array, Array]:
    """Let the k nearest training samples (n, d) vote on each new sample in X (m, d).

    The labels (n,) run from 0 to c − 1. Power 2 means Euclidean distance, and 1 Manhattan.
    Returns each class's votes (m, c), and the winning classes (m,).
    To save time, each row of X may instead have its own shortlist of samples (m, n, d), with labels (m, n).
    """
    distances = distance(X[:, None], samples, power)  # (m, n)
    return vote(distances, labels, k, c)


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
        self.samples_ = self.placed(X).copy()  # the caller may go on to change its own array
        self.search_ = Search(self.samples_, self.power)
        return self

    def kneighbors(self, X: ArrayLike, n_neighbors: int | None = None) -> tuple[Array, Array]:
        """The distances (m, k) and training rows (m, k) of exactly k neighbours each, nearest first."""
        queries = self.placed(self._new_input(X))
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        return find_neighbours(queries, self.search_, k)

    def votes(self, X: ArrayLike) -> tuple[Array, Array]:
        """Each class's votes (m, c), and the winner's position in `classes_` (m,)."""
        queries, places = distinct_rows(self.placed(self._new_input(X)))
        votes = np.empty((len(queries), len(self.classes_)), dtype=int)
        winners = np.empty(len(queries), dtype=int)
        for rows, outcome in self._votes_in_blocks(queries):
            votes[rows], winners[rows] = outcome
        return votes[places], winners[places]

    def _votes_in_blocks(self, X: Array) -> Iterator[tuple[Array | slice, tuple[Array, Array]]]:
        n, d = self.samples_.shape
        k = self.n_neighbors
        c = len(self.classes_)
        if self.power == 2 and d > max(n / 2, 100):  # with so many features, a shortlist would save nothing
            for block in row_blocks(len(X), n):
                yield block, vote(euclidean_distances(X[block], self.samples_), self.codes_, k, c)
            return
        for rows, near in self.search_.shortlists(X, k):
            samples = self.samples_.take(near, axis=0)
            yield rows, k_nearest_neighbours(X[rows], samples, self.codes_[near], k, c, self.power)

    def predict(self, X: ArrayLike) -> Array:
        _, winners = self.votes(X)
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> Array:
        votes, winners = self.votes(X)
        shares = votes / votes.sum(axis=1, keepdims=True)  # P(ωᵢ|x) ≈ kᵢ / k
        won = np.arange(len(shares)), winners
        shares[won] = np.nextafter(shares[won], 1)  # so that the winner of a split vote is still the largest
        return shares
