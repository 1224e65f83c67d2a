"""The k-nearest-neighbour rule."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.by_distance import DistanceClassifier
from prcore.primitives.neighbours import TIE, Search, check_neighbours, merge_repeats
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
        X, codes = self._fit_metric(X, y)
        check_neighbours(self.n_neighbors, len(X))
        self.samples_ = self.placed(X)
        distinct, self.copies_ = merge_repeats(self.samples_, codes)
        self.search_, self.codes_ = Search(self.samples_[distinct], self.power), codes[distinct]
        return self

    def kneighbors(self, X: ArrayLike, n_neighbors: int | None = None) -> tuple[Array, Array]:
        """The distances (m, k) and training rows (m, k) of exactly k neighbours each, nearest first."""
        queries = self.placed(self._new_input(X))
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        check_neighbours(k, len(self.samples_))
        return (self.search_ if self.copies_ is None else Search(self.samples_, self.power)).nearest(queries, k)

    def votes(self, X: ArrayLike) -> tuple[Array, Array]:
        """Each class's votes (m, classes), and the winner's position in `classes_` (m,)."""
        queries, k = self.placed(self._new_input(X)), self.n_neighbors
        votes, winners = np.empty((len(queries), len(self.classes_)), dtype=int), np.empty(len(queries), dtype=int)
        for found in self.search_.blocks(queries, min(k, len(self.codes_))):
            copies = None if self.copies_ is None else self.copies_[found.indices]
            counted = vote(found.distances, self.codes_[found.indices], k, len(self.classes_), copies)
            votes[found.queries], winners[found.queries] = counted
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


def vote(distances: Array, codes: Array, k: int, n_classes: int, copies: Array | None = None) -> tuple[Array, Array]:
    """The votes (m, classes) and the winners (m,), given each sample's neighbours (m, w), nearest first.

    A neighbour has a distance and a class code, and may stand for several `copies` of one training row.
    """
    samples = np.arange(len(distances))
    kth = distances[samples, k - 1 if copies is None else (copies.cumsum(axis=1) >= k).argmax(axis=1)]
    voting = distances <= kth[:, None] * (1 + TIE)  # the k nearest, and any tied with the k-th
    boxes, weights = (n_classes * samples[:, None] + codes)[voting], None if copies is None else copies[voting]
    votes = np.bincount(boxes, weights, len(samples) * n_classes).reshape(-1, n_classes)
    summed_distance = np.bincount(boxes, distances[voting] * (1 if weights is None else weights), votes.size)
    leading = votes == votes[samples, votes.argmax(axis=1), None]
    return votes, np.where(leading, summed_distance.reshape(votes.shape), np.inf).argmin(axis=1)
