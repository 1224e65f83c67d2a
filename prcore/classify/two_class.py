"""Two-class methods, and the one-against-one vote that takes them to more classes."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.errors import InputError
from prcore.primitives.distances import row_blocks
from prcore.progress import track
from prcore.validation import Array

_VOTE_CELLS = 1 << 22  # values held at a time


class TwoClassMethod(Classifier):
    """A method that learns a function g(x), positive for one class and negative for the other.

    A subclass writes `_fit_signs` and `_g`. The class with sign +1 is its `positive_class` if it has
    that parameter, and otherwise `classes_[1]`. With more than two classes, `pairs_` maps each pair
    (i, j) of positions in `classes_` to a machine for those two alone, with +1 for class j.
    """

    def _fit_signs(self, X: Array, signs: Array) -> None:
        """Learn g from samples (n, d) and their signs (n,), each +1.0 or −1.0."""
        raise NotImplementedError

    def _g(self, X: Array) -> Array:
        raise NotImplementedError

    def _pair_machine(self, X: Array, codes: Array) -> Self:
        """The unfitted machine that each pair copies. A subclass may settle shared settings here."""
        return self.fresh()

    def _fit_pair(self, machine: Self, X: Array, rows: Array, signs: Array) -> None:
        """Fit one pair's machine to its rows of X. A subclass may share work between pairs here."""
        machine._fit_signs(X[rows], signs)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train one machine for two classes. For more, train one for each pair of classes (i, j)."""
        X, codes = self._fit_labelled(X, y)  # `codes` numbers the classes from 0
        self.pairs_: dict[tuple[int, int], Self] = {}
        self._positive = self._positive_code()
        if len(self.classes_) == 2:
            self._fit_signs(X, np.where(codes == self._positive, 1.0, -1.0))
            return self
        template = self._pair_machine(X, codes)
        for i, j in track(list(combinations(range(len(self.classes_)), 2))):
            rows = np.flatnonzero((codes == i) | (codes == j))  # the samples of these two classes alone
            signs = np.where(codes[rows] == j, 1.0, -1.0)
            machine = self._untrained(template, i, j)
            self.pairs_[i, j] = machine
            self._fit_pair(machine, X, rows, signs)
        if hasattr(machine, "converged_"):
            self.converged_: bool = all(pair.converged_ for pair in self.pairs_.values())
        return self

    def _untrained(self, template: Self, i: int, j: int) -> Self:
        """A copy of the template, ready to learn class i against class j."""
        machine = template.fresh()
        machine.classes_ = self.classes_[[i, j]]
        machine.n_features_in_ = self.n_features_in_
        machine.pairs_ = {}
        machine._positive = 1
        return machine

    def _positive_code(self) -> int:
        chosen: Any = getattr(self, "positive_class", None)
        if chosen is None:
            return 1
        if len(self.classes_) > 2 or chosen not in self.classes_.tolist():
            raise InputError(f"positive_class must name one of two classes; these are {self.classes_.tolist()}.")
        return self.classes_.tolist().index(chosen)

    def pair_values(self, X: Array) -> Iterable[Array]:
        """g(x) of each machine in `pairs_`, in turn, for checked samples. A subclass may share work here."""
        return (machine._g(X) for machine in self.pairs_.values())

    def votes(self, X: ArrayLike) -> tuple[Array, Array]:
        """For more than two classes: each class's votes (n, c), and the sum of g in its favour (n, c)."""
        X = self._new_input(X)
        c = len(self.classes_)
        votes, sums = np.empty((2, len(X), c))
        for rows in row_blocks(len(X), max(c**2, X.shape[1]), _VOTE_CELLS):
            block = X[rows]
            votes[rows], sums[rows] = tally(c, self.pairs_, self.pair_values(block), len(block))
        return votes, sums

    def decision_function(self, X: ArrayLike) -> Array:
        """For two classes (n,), above 0 for `classes_[1]`. For more (n, c), the votes."""
        self._require_fit()
        if self.pairs_:
            return ranking(*self.votes(X))
        g = self._g(self._new_input(X))
        return g if self._positive == 1 else -g

    def predict(self, X: ArrayLike) -> Array:
        scores = self.decision_function(X)
        if self.pairs_:
            return self.classes_[scores.argmax(axis=1)]
        return self.classes_[(scores > 0).astype(int)]


def tally(c: int, pairs: Iterable[tuple[int, int]], values: Iterable[Array], n: int) -> tuple[Array, Array]:
    """Count the votes for c classes at n points. Each pair (i, j) has values g (n,), and votes for j where g > 0.

    Returns each class's votes (n, c), and the sum of g in its favour (n, c).
    """
    votes = np.zeros((c, n))
    sums = np.zeros((c, n))
    for (i, j), g in zip(pairs, values, strict=True):
        votes[j] += g > 0
        votes[i] += g <= 0
        sums[j] += g
        sums[i] -= g
    return votes.T, sums.T


def ranking(votes: Array, sums: Array) -> Array:
    """Scores (n, c), of which the largest wins: the votes, with the sums of g to settle a tie."""
    return votes + sums / (3 * (np.abs(sums) + 1))  # the second term is under a third of a vote
