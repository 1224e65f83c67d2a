"""The Widrow-Hoff rule: approach the least-squares weights one sample at a time."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.least_squares import margin_vector
from prcore.classify.linear import Course, Learned, OnlineMethod
from prcore.primitives.compiled import compiled_any_order, compiled_within
from prcore.primitives.products import inner
from prcore.validation import Array, check_positive

BLOWN_UP = 1e100  # weights beyond this will soon overflow
LEVEL = 0.005  # if doubling the passes changes the squared error by less, more are not worth their time
SNAPSHOTS = 150  # about as many as a history holds


@compiled_within
def widrow_hoff_step(a: Array, y: Array, target: float, rate: float) -> None:
    """Move the weights a (d + 1,), in place, so that a·y comes closer to the target t for the sample y."""
    error = target - inner(a, y)  # t − a·y
    for j in range(len(a)):
        a[j] += rate * error * y[j]  # a ← a + rate (t − a·y) y


@compiled_within
def update(Y: Array, t: Array, a: Array, eta: float, delay: float, done: int, stop: int) -> None:
    """Go on from `done` updates until there have been `stop`, taking the samples Y (n, d + 1) in turn."""
    for m in range(done + 1, stop + 1):
        i = (m - 1) % len(Y)
        widrow_hoff_step(a, Y[i], t[i], eta / (delay + m))  # with no delay, the rate is η/m


@compiled_any_order
def descend(
    Y: Array, t: Array, eta: float, delay: float, stops: Array, is_check: Array, tol: float, level: float, trail: Array
) -> tuple[int, bool, bool]:
    """From the weights trail[0], go on filling in trail[k], the weights after stops[k] updates.

    Returns the last k, whether a check found that it had converged, and whether the next weights blew up.
    """
    error_then = np.inf
    for k in range(1, len(stops)):
        a = trail[k]
        for j in range(len(a)):
            a[j] = trail[k - 1, j]
        update(Y, t, a, eta, delay, stops[k - 1], stops[k])
        if not inner(a, a) < BLOWN_UP**2:
            return k - 1, False, True
        if is_check[k]:
            error, cosine = misfit(Y, t, a)
            if cosine <= tol or abs(error_then - error) < level:
                return k, cosine <= tol, False
            error_then = error
    return len(stops) - 1, False, False


@lru_cache(maxsize=64)
def stopping_places(n: int, cap: int, record: bool) -> tuple[Array, Array]:
    """The numbers of updates at which to keep the weights, from 0, and which of them are checks."""
    checks = {n * min(2**power, cap) for power in range(cap.bit_length() + 1)}  # after 1, 2, 4, ... passes
    snapshots = np.geomspace(1, cap * n, SNAPSHOTS).round().astype(int).tolist() if record else []
    stops = sorted({0, *checks, *snapshots})
    return np.array(stops), np.array([stop in checks for stop in stops])


@compiled_within
def misfit(Y: Array, t: Array, a: Array) -> tuple[float, float]:
    """The squared error ‖t − Ya‖² / ‖t‖², and the largest cosine between a column of Y and the errors t − Ya."""
    slopes = np.zeros(len(a))  # Yᵀ(t − Ya), which is 0 at the least-squares weights
    squares = np.zeros(len(a))  # of each column
    missed = asked = 0.0
    for i in range(len(Y)):
        error = t[i] - inner(a, Y[i])
        missed += error * error
        asked += t[i] * t[i]
        for j in range(len(a)):
            slopes[j] += error * Y[i, j]
            squares[j] += Y[i, j] * Y[i, j]
    cosine = 0.0
    for j in range(len(a)):
        if squares[j] > 0:
            cosine = max(cosine, abs(slopes[j]) / np.sqrt(squares[j] * asked))
    return missed / asked, cosine


@dataclass(frozen=True, eq=False)
class Snapshots:
    """The weights after each of the first updates, and then ever more rarely."""

    updates: Array  # (m,) from 0
    weights: Array  # (m, d + 1)


class _Fitted(OnlineMethod):
    """Declared apart, since in a dataclass they would be parameters."""

    diverged_: bool
    n_updates_: int
    history_: Snapshots


@dataclass(eq=False)
class WidrowHoff(_Fitted):
    """Nudge the weights a towards a·y = t for each sample y = ±(x, 1) in turn, with ever smaller steps.

    step: η, where update m has the learning rate η/m. That suits a few standardised features; on others it
        crawls or blows up. By default the first step is the largest that cannot overshoot, 1 / max ‖y‖²,
        and the steps shrink to a hundredth of that by the cap.
    margins: the margin vector t, as for `LeastSquaresClassifier`.
    tol: it has converged once no column of Y has a cosine above this with the errors t − Ya. At the
        least-squares weights all are 0. Lengths are measured by t, so that an exact fit counts too.
        Unless `tol` is 0 or `max_passes` is given, it also stops once doubling the passes changes
        ‖t − Ya‖² / ‖t‖² by less than 0.005.

    `OnlineMethod` has the other parameters. Fitted: `weights_`, `converged_`, `n_updates_`, `history_` if
    recorded, and `diverged_`, true if it stopped because the weights were about to overflow.
    """

    step: float | None = None
    margins: str | ArrayLike = "ones"
    tol: float = 1e-3

    def _course(self, X: Array) -> Course:
        check_positive("tol", self.tol, or_zero=True)
        if self.step is not None:
            check_positive("step", self.step)
        return super()._course(X)

    def _learn(self, Y: Array, order: Array, course: Course) -> Learned:
        n = len(Y)
        t = margin_vector(self.margins, signs=Y[:, -1])
        if not isinstance(self.margins, str):  # they were given in the order of the rows
            t = t[order]
        eta, delay = self._schedule(Y, course.cap * n)
        stops, is_check = stopping_places(n, course.cap, bool(self.record))
        level = LEVEL if self.max_passes is None and self.tol > 0 else 0.0
        trail = np.empty((len(stops), len(course.start)))
        trail[0] = course.start
        last, converged, diverged = descend(Y, t, eta, delay, stops, is_check, float(self.tol), level, trail)
        learned = {
            "weights_": trail[last].copy(),
            "n_updates_": int(stops[last]),
            "converged_": converged,
            "diverged_": diverged,
        }
        if self.record:
            learned["history_"] = Snapshots(stops[: last + 1].copy(), trail[: last + 1])
        return learned

    def _schedule(self, Y: Array, updates: int) -> tuple[float, float]:
        """η and m₀, for the learning rates η / (m₀ + m)."""
        if self.step is not None:
            return float(self.step), 0.0
        delay = updates / 100
        longest = np.einsum("ij,ij->i", Y, Y).max()  # max ‖y‖²
        return float((delay + 1) / longest), delay
