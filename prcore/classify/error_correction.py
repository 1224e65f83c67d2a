"""Learning from mistakes: the perceptron's and the learning machine's corrections, and the loop that they share.

The weights a = (w, b) get an augmented, sign-normalised sample y = ±(x, 1) right if a·y > 0.
"""

from dataclasses import dataclass

import numpy as np

from prcore.classify.linear import SMALL, OnlineMethod, normalised
from prcore.primitives.compiled import compiled, compiled_within
from prcore.primitives.products import dot
from prcore.validation import Array

MAX_HISTORY = 500  # corrections
Log = list[tuple[int, int, Array]]  # of corrections: the pass, the sample, and the weights afterwards


@compiled_within
def perceptron_step(a: Array, y: Array, eta: float) -> Array:
    """The weights a (d + 1,) after the perceptron has corrected them for a wrong sample y (d + 1,)."""
    return a + eta * y  # a ← a + ηy


@compiled_within
def reflect(a: Array, y: Array) -> Array:
    """The learning machine's correction for a wrong sample y: a·y keeps its size and changes its sign."""
    eta = -2 * dot(a, y) / dot(y, y)  # η = −2 a·y / y·y
    if eta == 0:  # on the boundary, a reflection would move nothing
        eta = 1.0
    return perceptron_step(a, y, eta)


@compiled
def learn(
    Y: Array, a: Array, eta: float, reflects: bool, max_passes: int, judge_each: bool, log_size: int
) -> tuple[Array, Array, int, int, Log]:
    """Visit the samples Y (n, d + 1) in turn and correct the weights a, until a whole pass finds no mistake."""
    pocket, fewest = keep_best(Y, a, a, len(Y))
    log = [(0, 0, a)]
    corrections = 0
    for passes in range(1, max_passes + 1):
        before = corrections
        for i in range(len(Y)):
            if dot(a, Y[i]) <= 0:  # a mistake
                a = reflect(a, Y[i]) if reflects else perceptron_step(a, Y[i], eta)
                corrections += 1
                if corrections <= log_size:
                    log.append((passes, i, a))
                if judge_each:  # a large table is judged only after each pass
                    pocket, fewest = keep_best(Y, a, pocket, fewest)
        pocket, fewest = keep_best(Y, a, pocket, fewest)
        if corrections == before:
            return a, a, corrections, passes, log
    return pocket, a, corrections, max_passes, log


@compiled
def keep_best(Y: Array, a: Array, pocket: Array, fewest: int) -> tuple[Array, int]:
    """The weights a and their errors, if those are fewer than the pocket's. Otherwise the pocket and its errors."""
    errors = 0
    for i in range(len(Y)):
        errors += dot(a, Y[i]) <= 0
        if errors >= fewest:
            return pocket, fewest
    return a, errors


@dataclass(frozen=True, eq=False)
class Corrections:
    """The first m corrections, at most MAX_HISTORY."""

    weights: Array  # (m + 1, d + 1): at the start, and after each
    passes: Array  # (m,) the pass in which each was made, from 1
    rows: Array  # (m,) the sample that caused each; empty for the batch rule, which uses all the wrong ones


class ErrorCorrection(OnlineMethod):
    """Correct the weights at each mistake, until a whole pass finds none.

    If the cap comes first, `weights_` are the best that were met on the way, kept "in the pocket".
    Fitted: `converged_`; `n_corrections_`; `n_passes_`, with the clean one; `last_weights_`;
    `n_errors_`, the training samples that `weights_` get wrong; and, if recorded, `history_`.
    """

    def _learn(self, X: Array, signs: Array, eta: float = 1.0, reflects: bool = False) -> None:
        order = self._order(X)
        Y = normalised(X.take(order, axis=0), signs[order])
        log_size = MAX_HISTORY if self.record else 0
        self.weights_, self.last_weights_, self.n_corrections_, self.n_passes_, log = learn(
            Y, self._first_weights(), float(eta), reflects, self._cap(len(Y)), X.size <= SMALL, log_size
        )
        _, self.n_errors_ = keep_best(Y, self.weights_, self.weights_, len(Y))
        self.converged_ = self.n_errors_ == 0
        if self.record:
            passes, rows, weights = map(np.array, zip(*log, strict=True))
            self.history_ = Corrections(weights, passes[1:], order[rows[1:]])
