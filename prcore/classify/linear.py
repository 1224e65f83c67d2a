"""What the methods that learn a hyperplane g(x) = w·x + b share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.classify.two_class import TwoClassMethod, duel, pairs_of
from prcore.errors import InputError
from prcore.progress import track
from prcore.validation import Array, as_numbers, check_choice, check_count

SMALL = 2_000  # cells of a table that is treated exactly as it would be by hand
VISITS = 200_000  # to samples, by default, before an online method gives up

Learned = dict[str, Any]  # a machine's fitted attributes, by name


def normalised(X: Array, signs: Array) -> Array:
    """The augmented, sign-normalised samples Y (n, d + 1), from samples X (n, d) and their signs (n,), each ±1.

    Weights a = (w, b) get a sample y right if a·y > 0.
    """
    n, d = X.shape
    Y = np.ones((n, d + 1))
    Y[:, :d] = X  # (x, 1)
    Y *= signs[:, None]  # y = ±(x, 1)
    return Y


class LinearMethod(TwoClassMethod):
    """Fitted: `weights_` (d + 1,), which are w and then b. With more than two classes, see `pairs_`."""

    weights_: Array
    _pair_weights: Array  # (pairs, d + 1)

    def _g(self, X: Array) -> Array:
        return X @ self.weights_[:-1] + self.weights_[-1]  # g(x) = w·x + b

    def pair_values(self, X: Array) -> Array:
        return self._pair_weights @ normalised(X, np.ones(len(X))).T  # every machine in one product

    def _hand_over(self, pair: int, machine: Self) -> None:
        machine.weights_ = self._pair_weights[pair]


class Course(NamedTuple):
    """An online method's settings, checked and settled once for all its machines."""

    start: Array
    cap: int  # on passes
    order: Callable[[int], Array]  # in which a machine visits its samples, given their number


@dataclass(eq=False, kw_only=True)
class OnlineMethod(LinearMethod):
    """A method that passes over the samples again and again, and adjusts its weights as it goes.

    start: the first weights, w and then b; or one number for them all.
    positive_class: of two classes, the one that gets g(x) > 0. By default, the later in sorted order.
    max_passes: the cap. By default, as many as visit 200,000 samples in all, but from 20 to 1,000.
    shuffle: whether to put the rows in a random order first. "auto" does so above 2,000 cells, since a
        long table that is sorted by class would drag the weights to one side and then the other.
    record: whether to keep a `history_`.
    """

    start: ArrayLike = 0.0
    positive_class: Any = None
    max_passes: int | None = None
    shuffle: bool | str = "auto"
    random_state: Seed = 0
    record: bool = False

    def _learn(self, Y: Array, order: Array, course: Course) -> Learned:
        """Train one machine on the samples Y (n, d + 1), which are its rows in this order (n,)."""
        raise NotImplementedError

    def _fit_signs(self, X: Array, signs: Array) -> None:
        course = self._course(X)
        order = course.order(len(X))
        vars(self).update(self._learn(normalised(X.take(order, axis=0), signs[order]), order, course))

    def _fit_pairs(self, X: Array, codes: Array) -> None:
        course = self._course(X)
        c = len(self.classes_)
        augmented = normalised(X, np.ones(len(X)))
        self._learned = []
        for i, j in track(pairs_of(c)):
            rows, signs = duel(codes, i, j)
            order = course.order(len(rows))
            Y = augmented.take(rows[order], axis=0)
            Y *= signs[order, None]
            self._learned.append(self._learn(Y, order, course))
        self._pair_weights = np.array([learned["weights_"] for learned in self._learned])
        self.converged_ = all(learned["converged_"] for learned in self._learned)

    def _hand_over(self, pair: int, machine: Self) -> None:
        vars(machine).update(self._learned[pair])

    def _course(self, X: Array) -> Course:
        """A subclass also checks its own settings here."""
        check_choice("shuffle", self.shuffle, ("auto", True, False))
        cap = self._cap(len(X) * (len(self.classes_) - 1))  # a sample is in c − 1 pairs

        def order(n: int) -> Array:
            shuffles = n * X.shape[1] > SMALL if self.shuffle == "auto" else self.shuffle
            return np.random.default_rng(self.random_state).permutation(n) if shuffles else np.arange(n)

        kept = cache(order) if isinstance(self.random_state, int) else order  # many pairs are of one size
        return Course(self._first_weights(), cap, kept)

    def _first_weights(self) -> Array:
        start = as_numbers(self.start, "start")
        size = self.n_features_in_ + 1
        if start.shape not in ((), (size,)):
            raise InputError(f"start needs one number, or {size}: a weight for each feature and then the bias.")
        return np.full(size, start)

    def _cap(self, n: int) -> int:
        if self.max_passes is None:
            return min(max(VISITS // n, 20), 1_000)
        check_count("max_passes", self.max_passes)
        return int(self.max_passes)
