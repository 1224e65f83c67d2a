"""A committee of classifiers that decides by a weighted vote."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.primitives.compiled import compiled
from prcore.validation import Array

VOTE_CELLS = 1 << 21  # 16 MB of votes at a time, however many rows and classes there are


class Committee(Classifier):
    """A subclass writes `_ballots`."""

    def _ballots(self, X: Array) -> Iterable[tuple[Array, float]]:
        """For each member in turn: the class code (n,) that it gives each sample, and its say."""
        raise NotImplementedError

    def staged_votes(self, X: ArrayLike) -> Iterator[Array]:
        """Each class's votes (n, k) after one member, after two, and so on: the same array, added to."""
        return self._count(self._new_input(X))

    def _count(self, X: Array) -> Iterator[Array]:
        votes = np.zeros((len(X), len(self.classes_)))
        for choices, say in self._ballots(X):
            _add(votes, choices.astype(np.uint32), float(say))
            yield votes

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share (n, k) of the vote."""
        *_, votes = self.staged_votes(X)
        votes[~votes.any(axis=1)] = 1  # where nobody has any say, the classes are level
        votes /= votes.sum(axis=1, keepdims=True)
        return votes

    def predict(self, X: ArrayLike) -> Array:
        X, winners = self._new_input(X), []
        step = max(1, VOTE_CELLS // len(self.classes_))
        for first in range(0, len(X), step):
            *_, votes = self._count(X[first : first + step])
            winners.append(votes.argmax(axis=1))
        return self.classes_[np.concatenate(winners)]


@compiled
def _add(votes: Array, choices: Array, say: float) -> None:
    for i in range(len(votes)):
        votes[i, choices[i]] += say
