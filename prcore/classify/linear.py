"""What the methods that learn a hyperplane g(x) = w·x + b share."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.classify.two_class import TwoClassMethod
from prcore.errors import InputError
from prcore.validation import Array, as_numbers, check_choice, check_count

SMALL = 2_000  # cells of a table that is treated exactly as it would be by hand
VISITS = 200_000  # to samples, by default, before an online method gives up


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

    def _g(self, X: Array) -> Array:
        return X @ self.weights_[:-1] + self.weights_[-1]  # g(x) = w·x + b

    def pair_values(self, X: Array) -> Array:
        A = np.array([machine.weights_ for machine in self.pairs_.values()])
        g = A[:, :-1] @ X.T  # every machine in one product
        g += A[:, -1:]
        return g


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

    def _pair_machine(self, X: Array, codes: Array) -> Self:
        return self.fresh(max_passes=self._cap(len(X) * (len(self.classes_) - 1)))  # a sample is in c − 1 pairs

    def _order(self, X: Array) -> Array:
        """The rows, in the order in which they are visited."""
        check_choice("shuffle", self.shuffle, ("auto", True, False))
        shuffles = X.size > SMALL if self.shuffle == "auto" else self.shuffle
        if shuffles:
            return np.random.default_rng(self.random_state).permutation(len(X))
        return np.arange(len(X))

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
