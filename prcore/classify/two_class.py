"""Two-class methods, and the one-against-one vote that takes them to more classes."""

from collections.abc import Collection, Iterable
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.errors import InputError
from prcore.primitives.arrays import largest
from prcore.progress import track
from prcore.validation import Array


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
        X, codes = self._fit_labelled(X, y)
        self.pairs_: dict[tuple[int, int], Self] = {}
        self._positive = self._positive_code()
        if len(self.classes_) == 2:
            self._fit_signs(X, np.where(codes == self._positive, 1.0, -1.0))
            return self
        template = self._pair_machine(X, codes)
        for i, j in track(list(combinations(range(len(self.classes_)), 2))):
            rows = np.flatnonzero((codes == i) | (codes == j))
            machine = self.pairs_[i, j] = template.fresh()
            machine.classes_, machine.n_features_in_ = self.classes_[[i, j]], self.n_features_in_
            machine.pairs_, machine._positive = {}, 1
            self._fit_pair(machine, X, rows, np.where(codes[rows] == j, 1.0, -1.0))
        if hasattr(machine, "converged_"):
            self.converged_: bool = all(pair.converged_ for pair in self.pairs_.values())
        return self

    def _positive_code(self) -> int:
        chosen: Any = getattr(self, "positive_class", None)
        if chosen is None:
            return 1
        if len(self.classes_) > 2 or chosen not in self.classes_.tolist():
            raise InputError(f"positive_class must name one of two classes; these are {self.classes_.tolist()}.")
        return self.classes_.tolist().index(chosen)

    def _pair_values(self, X: Array) -> Any:
        """g(x) of each machine in `pairs_`, in turn. A subclass may share work between them here."""
        return (machine._g(X) for machine in self.pairs_.values())

    def votes(self, X: ArrayLike) -> tuple[Array, Array]:
        """For more than two classes: the duels that each class wins (n, k), and its summed g (n, k)."""
        wins, margins = tally(self.pairs_, self._pair_values(self._new_input(X)))
        return wins.T, margins.T

    def decision_function(self, X: ArrayLike) -> Array:
        """For two classes (n,), above 0 for `classes_[1]`. For more (n, k), the votes."""
        self._require_fit()
        if self.pairs_:
            return ranking(*self.votes(X))
        g = self._g(self._new_input(X))
        return g if self._positive == 1 else -g

    def predict(self, X: ArrayLike) -> Array:
        scores = self.decision_function(X)
        return self.classes_[largest(scores) if self.pairs_ else (scores > 0).astype(int)]


def tally(pairs: Collection[tuple[int, int]], values: Iterable[Array]) -> tuple[Array, Array]:
    """From g in each duel (i, j), which is positive for j: each class's wins (k, ...) and summed g (k, ...)."""
    for duel, ((i, j), g) in enumerate(zip(pairs, values, strict=True)):
        if duel == 0:
            wins, margins = np.zeros((2, max(pairs)[1] + 1, *g.shape), dtype=np.result_type(g, np.float32))
        wins[j] += g > 0
        wins[i] += g <= 0
        margins[j] += g
        margins[i] -= g
    return wins, margins


def ranking(wins: Array, margins: Array) -> Array:
    return wins + margins / (3 * (np.abs(margins) + 1))  # under a third of a vote: it settles ties
