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
def perceptron_pass(Y: Array, a: Array, eta: float) -> tuple[Array, Array]:
    """Visit the samples Y (n, d + 1) in turn, and correct the weights a (d + 1,) at each mistake.

    Returns the new weights (d + 1,), and the learning rate used on each sample (n,): 0 where it was right.
    """
    rates = np.zeros(len(Y))
    for i in range(len(Y)):
        if dot(a, Y[i]) <= 0:  # a mistake
            a = a + eta * Y[i]  # a ← a + ηy
            rates[i] = eta
    return a, rates


@compiled_within
def learning_machine_pass(Y: Array, a: Array) -> tuple[Array, Array]:
    """Visit the samples Y (n, d + 1) in turn, and reflect the weights a (d + 1,) at each mistake.

    Returns the new weights (d + 1,), and the learning rate used on each sample (n,): 0 where it was right.
    """
    rates = np.zeros(len(Y))
    for i in range(len(Y)):
        margin = dot(a, Y[i])
        if margin <= 0:  # a mistake
            eta = -2 * margin / dot(Y[i], Y[i])  # η = −2 a·y / y·y, which turns a·y into −a·y
            if margin == 0:  # on the boundary, a reflection would move nothing
                eta = 1.0
            a = a + eta * Y[i]  # a ← a + ηy
            rates[i] = eta
    return a, rates


@compiled
def learn(
    Y: Array, a: Array, eta: float, reflects: bool, max_passes: int, judge_each: bool, log_size: int
) -> tuple[Array, Array, int, int, Log]:
    """Make passes until one finds no mistake. `reflects` chooses the learning machine's rule, not the perceptron's.

    The pocket keeps the best weights, judged after each correction if `judge_each`, and otherwise after each pass.
    Returns the best weights, the last, the numbers of corrections and of passes, and the first `log_size` corrections.
    """
    pocket, fewest = keep_best(Y, a, a, len(Y))
    log = [(0, 0, a)]
    corrections = 0
    for passes in range(1, max_passes + 1):
        after, rates = learning_machine_pass(Y, a) if reflects else perceptron_pass(Y, a, eta)
        corrected = np.nonzero(rates)[0]
        if len(corrected) == 0:
            return a, a, corrections, passes, log
        corrections += len(corrected)
        if judge_each or len(log) <= log_size:  # go through the weights that the pass met
            for i in corrected:
                a = a + rates[i] * Y[i]
                if len(log) <= log_size:
                    log.append((passes, int(i), a))
                if judge_each:
                    pocket, fewest = keep_best(Y, a, pocket, fewest)
        a = after
        pocket, fewest = keep_best(Y, a, pocket, fewest)  # a large table is judged only here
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
