"""The Widrow-Hoff rule: approach the least-squares weights one sample at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.least_squares import margin_vector
from prcore.classify.linear import OnlineMethod, normalised
from prcore.primitives.compiled import compiled, compiled_within
from prcore.primitives.products import dot
from prcore.validation import Array, check_positive

BLOWN_UP = 1e100  # weights beyond this will soon overflow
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

    `OnlineMethod` has the other parameters. Fitted: `weights_`, `converged_`, `n_updates_`, `history_` if
    recorded, and `diverged_`, true if it stopped because the weights were about to overflow.
    """

    step: float | None = None
    margins: str | ArrayLike = "ones"
    tol: float = 1e-3

    def _fit_signs(self, X: Array, signs: Array) -> None:
        check_positive("tol", self.tol, or_zero=True)
        order = self._order(X)
        Y = normalised(X.take(order, axis=0), signs[order])
        t = margin_vector(self.margins, signs)[order]
        a = self._first_weights()
        n, cap = len(Y), self._cap(len(Y))
        eta, delay = self._schedule(Y, cap * n)
        small_slope = self.tol * np.sqrt(np.einsum("ij,ij->j", Y, Y) * (t @ t))
        checks = {n * min(2**power, cap) for power in range(cap.bit_length() + 1)}  # after 1, 2, 4, ... passes
        snapshots = np.geomspace(1, cap * n, SNAPSHOTS).round().astype(int).tolist() if self.record else []
        done = 0
        trail = {done: a.copy()}
        self.converged_ = self.diverged_ = False
        for stop in sorted(checks.union(snapshots)):
            update(Y, t, a, eta, delay, done, stop)
            if not np.abs(a).max() < BLOWN_UP:
                self.diverged_ = True
                break
            done = stop
            trail[done] = a.copy()
            if done in checks and (np.abs((t - Y @ a) @ Y) <= small_slope).all():  # ∇J ∝ Yᵀ(t − Ya)
                self.converged_ = True
                break
        self.weights_ = trail[done]
        self.n_updates_ = done
        if self.record:
            self.history_ = Snapshots(np.array(list(trail)), np.array(list(trail.values())))

    def _schedule(self, Y: Array, updates: int) -> tuple[float, float]:
        """η and m₀, for the learning rates η / (m₀ + m)."""
        if self.step is None:
            delay = updates / 100
            longest = np.einsum("ij,ij->i", Y, Y).max()  # max ‖y‖²
            return float((delay + 1) / longest), delay
        check_positive("step", self.step)
        return float(self.step), 0.0
