"""The Widrow-Hoff rule: approach the least-squares weights one sample at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.least_squares import margin_vector
from prcore.classify.linear import Course, Learned, OnlineMethod
from prcore.primitives.compiled import compiled, compiled_within
from prcore.primitives.products import dot
from prcore.validation import Array, check_positive

BLOWN_UP = 1e100  # weights beyond this will soon overflow
LEVEL = 1e-4  # a fall of the squared error in one pass that is too small to go on for
SNAPSHOTS = 150  # about as many as a history holds


@compiled_within
def widrow_hoff_step(a: Array, y: Array, target: float, rate: float) -> None:
    """Move the weights a (d + 1,), in place, so that a·y comes closer to the target t for the sample y."""
    error = target - dot(a, y)  # t − a·y
    for j in range(len(a)):
        a[j] += rate * error * y[j]  # a ← a + rate (t − a·y) y


@compiled
def update(Y: Array, t: Array, a: Array, eta: float, delay: float, done: int, stop: int) -> None:
    """Go on from `done` updates until there have been `stop`, taking the samples Y (n, d + 1) in turn."""
    for m in range(done + 1, stop + 1):
        i = (m - 1) % len(Y)
        widrow_hoff_step(a, Y[i], t[i], eta / (delay + m))  # with no delay, the rate is η/m


@compiled
def misfit(Y: Array, t: Array, a: Array) -> tuple[float, float]:
    """The squared error ‖t − Ya‖² / ‖t‖², and the largest cosine between a column of Y and the errors t − Ya."""
    slopes = np.zeros(len(a))  # Yᵀ(t − Ya), which is 0 at the least-squares weights
    squares = np.zeros(len(a))  # of each column
    missed = asked = 0.0
    for i in range(len(Y)):
        error = t[i] - dot(a, Y[i])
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


@dataclass(eq=False)
class WidrowHoff(OnlineMethod):
    """Nudge the weights a towards a·y = t for each sample y = ±(x, 1) in turn, with ever smaller steps.

    step: η, where update m has the learning rate η/m. That suits a few standardised features; on others it
        crawls or blows up. By default the first step is the largest that cannot overshoot, 1 / max ‖y‖²,
        and the steps shrink to a hundredth of that by the cap.
    margins: the margin vector t, as for `LeastSquaresClassifier`.
    tol: it has converged once no column of Y has a cosine above this with the errors t − Ya. At the
        least-squares weights all are 0. Lengths are measured by t, so that an exact fit counts too.
        Unless `tol` is 0 or `max_passes` is given, it also stops once ‖t − Ya‖² / ‖t‖² falls by under 0.0001 a pass.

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
        checks = {n * min(2**power, course.cap) for power in range(course.cap.bit_length() + 1)}  # 1, 2, 4, ... passes
        snapshots = np.geomspace(1, course.cap * n, SNAPSHOTS).round().astype(int).tolist() if self.record else []
        least_fall = LEVEL / n if self.max_passes is None and self.tol > 0 else -np.inf  # for each update
        trail = {0: course.start}
        done = checked_at = 0
        error_then = np.inf
        converged = diverged = False
        for stop in sorted(checks.union(snapshots)):
            a = trail[done].copy()
            update(Y, t, a, eta, delay, done, stop)
            diverged = not np.vdot(a, a) < BLOWN_UP**2
            if diverged:
                break
            done = stop
            trail[done] = a
            if done in checks:
                error, cosine = misfit(Y, t, a)
                converged = cosine <= self.tol
                if converged or 0 <= error_then - error < least_fall * (done - checked_at):
                    break
                checked_at, error_then = done, error
        learned = {"weights_": trail[done], "n_updates_": done, "converged_": converged, "diverged_": diverged}
        if self.record:
            learned["history_"] = Snapshots(np.array(list(trail)), np.array(list(trail.values())))
        return learned

    def _schedule(self, Y: Array, updates: int) -> tuple[float, float]:
        """η and m₀, for the learning rates η / (m₀ + m)."""
        if self.step is not None:
            return float(self.step), 0.0
        delay = updates / 100
        longest = np.einsum("ij,ij->i", Y, Y).max()  # max ‖y‖²
        return float((delay + 1) / longest), delay
