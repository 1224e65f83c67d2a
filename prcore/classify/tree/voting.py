"""A committee of classifiers that decides by a weighted vote."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.primitives.distances import row_blocks
from prcore.validation import Array

VOTE_CELLS = 1 << 21  # 16 MB of votes at a time, however many rows, members and classes there are


def vote(answers: Sequence[Array], weights: Array, c: int) -> Array:
    """The votes (n, c) for each class: the total weight of the T voters that choose it.

    `answers` (T, n) holds the class, from 0, that each voter gives each sample. `weights` (T,) is all 1 in a forest.
    """
    samples = np.arange(len(answers[0]))
    votes = np.zeros((len(samples), c))
    for h, alpha in zip(answers, weights, strict=True):
        votes[samples, h] += alpha  # gᵢ(x) = Σₜ αₜ [hₜ(x) = ωᵢ]
    return votes


class Committee(Classifier):
    """A subclass writes `_members`."""

    def _members(self) -> tuple[Sequence[Any], Array]:
        """The fitted members, which predict class codes, and the weight (T,) of each one's vote."""
        raise NotImplementedError

    def staged_votes(self, X: ArrayLike) -> Iterator[Array]:
        """Each class's votes (n, c) after one member, after two, and so on."""
        X = self._new_input(X)
        members, weights = self._members()
        votes = np.zeros((len(X), len(self.classes_)))
        for t, member in enumerate(members):
            votes = votes + vote([member.predict(X)], weights[[t]], len(self.classes_))
            yield votes

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share (n, c) of the vote."""
        votes = np.concatenate(list(self._votes_in_blocks(X)))
        votes[~votes.any(axis=1)] = 1  # where no vote has any weight, the classes are equal
        votes /= votes.sum(axis=1, keepdims=True)
        return votes

    def predict(self, X: ArrayLike) -> Array:
        winners = [votes.argmax(axis=1) for votes in self._votes_in_blocks(X)]
        return self.classes_[np.concatenate(winners)]

    def _votes_in_blocks(self, X: ArrayLike) -> Iterator[Array]:
        X = self._new_input(X)
        members, weights = self._members()
        c = len(self.classes_)
        for rows in row_blocks(len(X), max(c, len(members)), VOTE_CELLS):
            answers = [member.predict(X[rows]) for member in members]
            yield vote(answers, weights, c)
