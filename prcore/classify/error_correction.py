"""Learning from mistakes: the perceptron's and the learning machine's corrections, and the loop that they share.

The weights a = (w, b) get an augmented, sign-normalised sample y = ±(x, 1) right if a·y > 0.
"""

from dataclasses import dataclass

import numpy as np

from prcore.classify.linear import SMALL, Course, Learned, OnlineMethod
from prcore.primitives.compiled import compiled, compiled_within
from prcore.primitives.margins import errors_at_least, no_products, places_of_nonzero
from prcore.primitives.products import add_multiple, dot
from prcore.validation import Array

MAX_HISTORY = 500  # corrections
Log = list[tuple[int, int, Array]]  # of corrections: the pass, the sample, and the weights afterwards


@compiled_within
def perceptron_pass(Y: Array, a: Array, eta: float) -> tuple[Array, Array]:
    """Visit the samples Y (n, d + 1) in turn, and correct the weights a (d + 1,) at each mistake.

    Returns the new weights (d + 1,), and the learning rate used on each sample (n,): 0 where it was right.
    """
    a = a.astype(np.float64)  # a copy, to correct in place
    rates = np.zeros(len(Y))
    for i in range(len(Y)):
        if dot(a, Y[i]) <= 0:  # a mistake
            add_multiple(a, eta, Y[i])  # a ← a + ηy
            rates[i] = eta
    return a, rates


@compiled_within
def learning_machine_pass(Y: Array, a: Array) -> tuple[Array, Array]:
    """Visit the samples Y (n, d + 1) in turn, and reflect the weights a (d + 1,) at each mistake.

    Returns the new weights (d + 1,), and the learning rate used on each sample (n,): 0 where it was right.
    """
    a = a.astype(np.float64)  # a copy, to correct in place
    rates = np.zeros(len(Y))
    for i in range(len(Y)):
        margin = dot(a, Y[i])
        if margin <= 0:  # a mistake
            eta = -2 * margin / dot(Y[i], Y[i])  # η = −2 a·y / y·y, which turns a·y into −a·y
            if margin == 0:  # on the boundary, a reflection would move nothing
                eta = 1.0
            add_multiple(a, eta, Y[i])  # a ← a + ηy
            rates[i] = eta
    return a, rates


@compiled
def learn(
    Y: Array, a: Array, eta: float, reflects: bool, max_passes: int, judge_each: bool, log_size: int
) -> tuple[Array, int, Array, int, int, Log]:
    """Make passes until one finds no mistake. `reflects` chooses the learning machine's rule, not the perceptron's.

    The pocket keeps the best weights, judged after each correction if `judge_each`, and otherwise after each pass.
    Returns those and their errors, the last weights, the numbers of corrections and passes, and the first corrections.
    """
    pocket = a.copy()
    fewest = keep_best(Y, a, pocket, len(Y))
    scratch = no_products(len(Y) * judge_each)
    log = [(0, 0, a)]
    corrections = 0
    for passes in range(1, max_passes + 1):
        before = a
        a, rates = learning_machine_pass(Y, a) if reflects else perceptron_pass(Y, a, eta)
        corrected = places_of_nonzero(rates)
        if len(corrected) == 0:  # every sample is right
            return a, 0, a, corrections, passes, log
        corrections += len(corrected)
        add_to_log(log, log_size, passes, Y, before, corrected, rates)
        if judge_each:
            fewest = keep_best_on_the_way(Y, before, corrected, rates, pocket, fewest, scratch)
        else:
            fewest = keep_best(Y, a, pocket, fewest)
    return pocket, fewest, a, corrections, max_passes, log


@compiled_within
def keep_best(Y: Array, a: Array, pocket: Array, fewest: int) -> int:
    """Put the weights a in the pocket if they make fewer errors than its `fewest`. Returns the pocket's errors."""
    errors = 0
    for i in range(len(Y)):
        errors += dot(a, Y[i]) <= 0
        if errors >= fewest:
            return fewest
    for j in range(len(a)):
        pocket[j] = a[j]
    return errors


@compiled_within
def keep_best_on_the_way(
    Y: Array, a: Array, corrected: Array, rates: Array, pocket: Array, fewest: int, scratch: Array
) -> int:
    """`keep_best` for the weights after each correction of a pass that began at a."""
    errors = errors_at_least(Y, a, corrected, rates, scratch)  # a quick bound, which rules out nearly all of them
    a = a.copy()
    for k, i in enumerate(corrected):
        add_multiple(a, rates[i], Y[i])
        if errors[k] < fewest:
            fewest = keep_best(Y, a, pocket, fewest)
    return fewest


@compiled_within
def add_to_log(log: Log, log_size: int, passes: int, Y: Array, a: Array, corrected: Array, rates: Array) -> None:
    """Note the corrections of a pass that began at a, while there is room."""
    for i in corrected[: log_size + 1 - len(log)]:
        a = a.copy()
        add_multiple(a, rates[i], Y[i])
        log.append((passes, int(i), a))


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

    n_errors_: int
    n_corrections_: int
    n_passes_: int
    last_weights_: Array
    history_: Corrections

    def _correct(self, Y: Array, order: Array, course: Course, eta: float = 1.0, reflects: bool = False) -> Learned:
        judge_each = len(Y) * self.n_features_in_ <= SMALL
        log_size = MAX_HISTORY if self.record else 0
        pocket, errors, last, corrections, passes_made, log = learn(
            Y, course.start, float(eta), reflects, course.cap, judge_each, log_size
        )
        learned = as_learned(pocket, errors, last, corrections, passes_made)
        if self.record:
            passes, rows, weights = map(np.array, zip(*log, strict=True))
            learned["history_"] = Corrections(weights, passes[1:], order[rows[1:]])
        return learned


def as_learned(weights: Array, errors: int, last_weights: Array, corrections: int, passes: int) -> Learned:
    return {
        "weights_": weights,
        "n_errors_": errors,
        "converged_": errors == 0,
        "last_weights_": last_weights,
        "n_corrections_": corrections,
        "n_passes_": passes,
    }
