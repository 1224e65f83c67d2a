"""Learning from mistakes: the perceptron's and the learning machine's corrections, and the loop that they share.

The weights a = (w, b) get an augmented, sign-normalised sample y = ±(x, 1) right if a·y > 0.
"""

from dataclasses import dataclass

import numpy as np

from prcore.classify.linear import SMALL, Course, Learned, OnlineMethod
from prcore.primitives.compiled import compiled, compiled_within
from prcore.primitives.margins import NO_BOUNDS, errors_at_least, margin_bounds, places_of_nonzero
from prcore.primitives.products import add_multiple, dot
from prcore.validation import Array

MAX_HISTORY = 500  # corrections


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
    Y: Array, a: Array, eta: float, reflects: bool, max_passes: int, bounds: Array, log: Array
) -> tuple[Array, int, Array, int, int]:
    """Make passes until one finds no mistake. `reflects` chooses the learning machine's rule, not the perceptron's.

    The pocket keeps the best weights, judged after each pass or, for a small table, after each correction.
    Returns those and their errors, the last weights, and the numbers of corrections and of passes.
    """
    pocket = a.copy()
    fewest = keep_best(Y, a, pocket, len(Y))
    corrections = 0
    for passes in range(1, max_passes + 1):
        before = a
        a, rates = learning_machine_pass(Y, a) if reflects else perceptron_pass(Y, a, eta)
        corrected = places_of_nonzero(rates)
        if len(corrected) == 0:  # every sample is right
            return a, 0, a, corrections, passes
        add_to_log(log, corrections, passes, corrected, rates)
        corrections += len(corrected)
        if len(bounds):  # only a small table has these, which make judging quick
            fewest = keep_best_on_the_way(Y, before, corrected, rates, bounds, pocket, fewest)
        else:
            fewest = keep_best(Y, a, pocket, fewest)
    return pocket, fewest, a, corrections, max_passes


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
    Y: Array, a: Array, corrected: Array, rates: Array, bounds: Array, pocket: Array, fewest: int
) -> int:
    """`keep_best` for the weights after each correction of a pass that began at a, unless `bounds` rule them out."""
    a = a.copy()
    for k in range(len(corrected)):
        i = corrected[k]
        add_multiple(a, rates[i], Y[i])
        if errors_at_least(bounds, i, rates[i]) < fewest:
            fewest = keep_best(Y, a, pocket, fewest)
    return fewest


@compiled_within
def add_to_log(log: Array, written: int, passes: int, corrected: Array, rates: Array) -> None:
    """While there is room, give each correction a row: its pass, its sample and its learning rate."""
    for k in range(min(len(corrected), len(log) - written)):
        log[written + k, 0] = passes
        log[written + k, 1] = corrected[k]
        log[written + k, 2] = rates[corrected[k]]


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
        bounds = margin_bounds(Y, course.start) if len(Y) * self.n_features_in_ <= SMALL else NO_BOUNDS
        log = np.empty((MAX_HISTORY if self.record else 0, 3))
        pocket, errors, last, corrections, passes = learn(
            Y, course.start, float(eta), reflects, course.cap, bounds, log
        )
        learned = as_learned(pocket, errors, last, corrections, passes)
        if self.record:
            in_pass, rows = log[:corrections, :2].T.astype(int)
            moves = log[:corrections, 2:] * Y[rows]  # ηy
            learned["history_"] = Corrections(np.vstack([course.start, moves]).cumsum(axis=0), in_pass, order[rows])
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
