"""Two-class methods, and the one-against-one vote that takes them to more classes."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.errors import InputError
from prcore.primitives.distances import row_blocks
from prcore.validation import Array

_VOTE_CELLS = 1 << 22  # values held at a time


def pairs_of(c: int) -> list[tuple[int, int]]:
    """Every pair of c classes, in the order (0, 1), (0, 2), ..., (1, 2), ..."""
    return list(combinations(range(c), 2))


def duel(codes: Array, i: int, j: int) -> tuple[Array, Array]:
    """The rows of two classes alone, and their signs: −1 for class i and +1 for class j."""
    is_j = codes == j
    rows = (is_j | (codes == i)).nonzero()[0]
    return rows, np.where(is_j[rows], 1.0, -1.0)


def against_later(c: int, g: Array) -> Iterator[tuple[int, Array]]:
    """Each class i, with the rows of g (pairs, n) that set it against the classes i + 1, i + 2 and so on."""
    for i in range(c - 1):
        later = c - 1 - i
        yield i, g[:later]
        g = g[later:]


def tally(c: int, g: Array) -> tuple[Array, Array]:
    """Count the votes for c classes at n points. Each pair (i, j) has a row of g, and votes for j where g > 0.

    Returns each class's votes (n, c), and the sum of g in its favour (n, c).
    """
    votes = np.zeros((c, g.shape[1]), np.int16)
    sums = np.zeros(votes.shape)
    for i, duels in against_later(c, g):
        lost = (duels > 0).astype(np.int16)  # by class i, to each later class
        votes[i + 1 :] += lost
        votes[i] += len(duels) - lost.sum(axis=0, dtype=np.int16)
        sums[i + 1 :] += duels
        sums[i] -= duels.sum(axis=0)
    return votes.T, sums.T


def ranking(votes: Array, sums: Array) -> Array:
    """Scores (n, c), of which the largest wins: the votes, with the sums of g to settle a tie."""
    return votes + sums / (3 * (np.abs(sums) + 1))  # the second term is under a third of a vote


class TwoClassMethod(Classifier):
    """A method that learns a function g(x), positive for one class and negative for the other.

    The class with sign +1 is its `positive_class` if it has that parameter, and otherwise `classes_[1]`.
    With more than two classes it learns a g for each pair, all in one go, so that the pairs can share work.
    """

    def _fit_signs(self, X: Array, signs: Array) -> None:
        """Learn g from samples (n, d) and their signs (n,), each +1.0 or −1.0."""
        raise NotImplementedError

    def _g(self, X: Array) -> Array:
        raise NotImplementedError

    def _fit_pairs(self, X: Array, codes: Array) -> None:
        """Learn a g for each of `pairs_of` the classes."""
        raise NotImplementedError

    def pair_values(self, X: Array) -> Array:
        """Each pair's g(x) (pairs, n), for checked samples."""
        raise NotImplementedError

    def _hand_over(self, pair: int, machine: Self) -> None:
        """Give a two-class machine what was learned for the pair of this number."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train one machine for two classes. For more, train one for each pair of classes."""
        X, codes = self._fit_labelled(X, y)  # `codes` numbers the classes from 0
        self._positive = self._positive_code()
        if len(self.classes_) == 2:
            self._fit_signs(X, np.where(codes == self._positive, 1.0, -1.0))
        else:
            self._fit_pairs(X, codes)
        return self

    @cached_property
    def pairs_(self) -> dict[tuple[int, int], Self]:
        """With more than two classes, the machine for each pair (i, j) of positions in `classes_`. Class j has +1."""
        machines: dict[tuple[int, int], Self] = {}
        if len(self.classes_) == 2:
            return machines
        for pair, (i, j) in enumerate(pairs_of(len(self.classes_))):
            machine = machines[i, j] = self.fresh()
            machine.classes_ = self.classes_[[i, j]]
            machine.n_features_in_ = self.n_features_in_
            machine._positive = 1
            self._hand_over(pair, machine)
        return machines

    def _positive_code(self) -> int:
        chosen: Any = getattr(self, "positive_class", None)
        if chosen is None:
            return 1
        if len(self.classes_) > 2 or chosen not in self.classes_.tolist():
            raise InputError(f"positive_class must name one of two classes; these are {self.classes_.tolist()}.")
        return self.classes_.tolist().index(chosen)

    def _values_in_blocks(self, X: Array) -> Iterator[tuple[slice, Array]]:
        for rows in row_blocks(len(X), max(len(self.classes_) ** 2, X.shape[1]), _VOTE_CELLS):
            yield rows, self.pair_values(X[rows])

    def votes(self, X: ArrayLike) -> tuple[Array, Array]:
        """For more than two classes: each class's votes (n, c), and the sum of g in its favour (n, c)."""
        X = self._new_input(X)
        c = len(self.classes_)
        votes, sums = np.empty((2, c, len(X))).mT
        for rows, g in self._values_in_blocks(X):
            votes[rows], sums[rows] = tally(c, g)
        return votes, sums

    def worst_duels(self, X: ArrayLike) -> Array:
        """For more than two classes: each one's least g(x) against any other (n, c). Above 0, it wins them all."""
        X = self._new_input(X)
        c = len(self.classes_)
        worst = np.full((c, len(X)), np.inf)
        for rows, g in self._values_in_blocks(X):
            for i, duels in against_later(c, g):
                worst[i, rows] = np.minimum(worst[i, rows], -duels.max(axis=0))
                worst[i + 1 :, rows] = np.minimum(worst[i + 1 :, rows], duels)
        return worst.T

    def decision_function(self, X: ArrayLike) -> Array:
        """For two classes (n,), above 0 for `classes_[1]`. For more (n, c), the votes."""
        self._require_fit()
        if len(self.classes_) > 2:
            return ranking(*self.votes(X))
        g = self._g(self._new_input(X))
        return g if self._positive == 1 else -g

    def predict(self, X: ArrayLike) -> Array:
        scores = self.decision_function(X)
        if scores.ndim == 2:
            return self.classes_[scores.argmax(axis=1)]
        return self.classes_[(scores > 0).astype(int)]
