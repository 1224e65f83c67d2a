"""Learning from mistakes: the loop that the perceptron and the linear learning machine share."""

from dataclasses import dataclass

import numpy as np

from prcore.classify.linear import SMALL, OnlineMethod, normalised
from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array

MAX_HISTORY = 500  # corrections
ROUNDING = 1e-13  # a sum this small beside its terms is 0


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

    def _correct(self, X: Array, signs: Array, step: float = 1.0, reflect: bool = False) -> None:
        order, a = self._order(X), self._first_weights()
        Y = normalised(X.take(order, axis=0), signs[order])
        log = np.empty((MAX_HISTORY if self.record else 0, len(a) + 2))
        self.weights_ = a.copy()
        self.n_errors_, self.n_corrections_, self.n_passes_, self.converged_ = correct(
            Y, a, self.weights_, float(step), reflect, self._cap(len(Y)), X.size <= SMALL, log
        )
        self.last_weights_ = a
        if self.record:
            log = log[: self.n_corrections_]
            passes, rows = log[:, :2].T.astype(int)
            self.history_ = Corrections(np.vstack([self._first_weights(), log[:, 2:]]), passes, order[rows])


@compiled_any_order
def correct(
    Y: Array, a: Array, pocket: Array, step: float, reflect: bool, max_passes: int, judge_all: bool, log: Array
) -> tuple[int, int, int, bool]:
    """Visit the rows y of Y in turn, and change the weights a, in place, wherever a·y ≤ 0.

    The pocket judges the weights after every correction if `judge_all`, and otherwise after every pass.
    It ends with the best. Returns their errors, the corrections, the passes, and whether a pass was clean.
    """
    n, size = Y.shape
    fewest, corrections = keep_if_better(Y, a, pocket, n), 0
    for this_pass in range(1, max_passes + 1):
        before = corrections
        for i in range(n):
            s = margin(Y, i, a)  # a·y
            if s > 0:
                continue
            # The learning machine's ρ = −2(a·y)/(y·y) turns a·y into −a·y. At 0 that would move nothing.
            rho = -2 * s / margin(Y, i, Y[i]) if reflect and s < 0 else step
            for j in range(size):
                a[j] += rho * Y[i, j]  # a ← a + ρy
            if corrections < len(log):
                log[corrections, 0], log[corrections, 1] = this_pass, i
                for j in range(size):
                    log[corrections, 2 + j] = a[j]
            corrections += 1
            if judge_all:
                fewest = keep_if_better(Y, a, pocket, fewest)
        fewest = keep_if_better(Y, a, pocket, n if corrections == before else fewest)
        if corrections == before:
            return 0, corrections, this_pass, True
    return fewest, corrections, max_passes, fewest == 0


@compiled_any_order
def margin(Y: Array, i: int, a: Array) -> float:
    """a·y for row i. A sample that lies on the boundary gets exactly 0, as it would by hand."""
    total = terms = 0.0
    for j in range(len(a)):
        total += a[j] * Y[i, j]
        terms += abs(a[j] * Y[i, j])
    return total if abs(total) > ROUNDING * terms else 0.0


@compiled_any_order
def keep_if_better(Y: Array, a: Array, pocket: Array, fewest: int) -> int:
    """Put a in the pocket if it makes fewer than the `fewest` errors so far. Returns the pocket's errors."""
    errors = 0
    for i in range(len(Y)):
        errors += margin(Y, i, a) <= 0
        if errors >= fewest:
            return fewest
    for j in range(len(a)):
        pocket[j] = a[j]
    return errors


def margins(Y: Array, A: Array) -> Array:
    """As `margin`, for every row at once: (n,) for weights (d + 1,), or (m, n) for m sets of them."""
    totals = A @ Y.T
    return np.where(np.abs(totals) > ROUNDING * (np.abs(A) @ np.abs(Y).T), totals, 0.0)
