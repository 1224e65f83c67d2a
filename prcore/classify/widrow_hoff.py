"""The Widrow-Hoff rule: approach the least-squares weights one sample at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from prcore.classify.least_squares import margin_vector
from prcore.classify.linear import OnlineMethod, normalised
from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array, check_positive

BLOWN_UP = 1e100  # weights beyond this will soon overflow
SNAPSHOTS = 150  # about as many as a history holds


@dataclass(frozen=True, eq=False)
class Snapshots:
    """The weights after each of the first updates, and then ever more rarely."""

    updates: Array  # (m,) from 0
    weights: Array  # (m, d + 1)


@dataclass(eq=False)
class WidrowHoff(OnlineMethod):
    """Nudge the weights a towards a·y = t for each sample y = ±(x, 1) in turn, with ever smaller steps.

    step: ρ, where the k-th update has step size ρ/k. That suits a few standardised features; on others it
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
        order, a, n = self._order(X), self._first_weights(), len(X)
        Y, t = normalised(X.take(order, axis=0), signs[order]), margin_vector(self.margins, signs)[order]
        cap = self._cap(n)
        rho, delay = self._schedule(Y, cap * n)
        small_slope = self.tol * np.sqrt(np.einsum("ij,ij->j", Y, Y) * (t @ t))
        checks = {n * min(2**power, cap) for power in range(cap.bit_length() + 1)}  # after 1, 2, 4, ... passes
        stops = checks | set(np.geomspace(1, cap * n, SNAPSHOTS).round().astype(int).tolist() if self.record else ())
        trail, done = {0: a.copy()}, 0
        self.converged_ = self.diverged_ = False
        for stop in sorted(stops):
            update(Y, t, a, rho, delay, done, stop)
            if not np.abs(a).max() < BLOWN_UP:
                self.diverged_ = True
                break
            trail[done := stop] = a.copy()
            if stop in checks and (np.abs((t - Y @ a) @ Y) <= small_slope).all():  # ∇J ∝ Yᵀ(t − Ya)
                self.converged_ = True
                break
        self.weights_, self.n_updates_ = trail[done], done
        if self.record:
            self.history_ = Snapshots(np.array(list(trail)), np.array(list(trail.values())))

    def _schedule(self, Y: Array, updates: int) -> tuple[float, float]:
        """ρ and k₀, for the step sizes ρ / (k₀ + k)."""
        if self.step is None:
            delay = updates / 100
            return float((delay + 1) / np.einsum("ij,ij->i", Y, Y).max()), delay
        check_positive("step", self.step)
        return float(self.step), 0.0


@compiled_any_order
def update(Y: Array, t: Array, a: Array, rho: float, delay: float, done: int, stop: int) -> None:
    """Make the updates after the first `done` up to number `stop`, changing the weights a in place."""
    n, size = Y.shape
    i = done % n
    for k in range(done + 1, stop + 1):
        error = t[i]
        for j in range(size):
            error -= a[j] * Y[i, j]  # t − a·y
        pull = rho / (delay + k) * error
        for j in range(size):
            a[j] += pull * Y[i, j]  # a ← a + (ρ/k)(t − a·y) y
        i = i + 1 if i + 1 < n else 0
