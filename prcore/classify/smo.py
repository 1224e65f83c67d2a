"""Sequential minimal optimisation (SMO): the support vector machine's dual, two multipliers at a time.

With βᵢ = yᵢαᵢ the dual reads

    maximise W = Σ yᵢβᵢ − ½ ΣΣ βᵢβⱼ K(xᵢ, xⱼ)    subject to Σ βᵢ = 0 and lowᵢ ≤ βᵢ ≤ highᵢ,

where (low, high) is (0, C) for y = +1 and (−C, 0) for y = −1. Its slope along βᵢ is
Gᵢ = yᵢ − Σⱼ βⱼ K(xᵢ, xⱼ). Raising βᵢ and lowering βⱼ by the same amount keeps the sum at 0, and raises
W if Gᵢ > Gⱼ. The gap is the largest such Gᵢ − Gⱼ that the bounds allow: at the optimum there is none.
"""

import numpy as np

from prcore.classify.kernels import KernelMatrix
from prcore.primitives.compiled import compiled
from prcore.validation import Array

WHOLE = 600  # samples; a problem of this size is solved in one piece
BLOCK = 256  # the fewest samples that a larger problem works on at a time
LARGEST_BLOCK = 2896  # the most: their kernel matrix takes 64 MB
MOST_IN_LEAP = 100  # multipliers
HISTORY = 200  # snapshots
_MOVE_COST = 50_000  # of one move of a leap, in SMO's steps × samples
_NOBODY, _POSITION = -(2**63) + 1, 4095


@compiled
def smo(K: Array, beta: Array, G: Array, low: Array, high: Array, tol: float, most_steps: int) -> int:
    """Improve β and G in place until the gap is under `tol`, and return the number of steps."""
    n, diagonal, flat = len(beta), np.empty(len(beta)), 1e-100
    for t in range(n):
        diagonal[t] = K[t, t]
        flat = max(flat, 1e-14 * abs(K[t, t]))  # stands in for a curvature of 0 or less
    for steps in range(most_steps):
        best = _NOBODY
        for t in range(n):  # i: the steepest slope among the multipliers that can rise
            entry = _entry(G[t], t)
            best = max(best, entry if beta[t] < high[t] else _NOBODY)
        i = best & _POSITION
        G_i, K_i, K_ii, best, violators = G[i], K[i], diagonal[i], _NOBODY, 0
        for t in range(n):  # j: the partner that raises W most, which is by (Gᵢ − Gⱼ)² / 2η
            gap = G_i - G[t]
            gap = gap if (gap > 0) & (beta[t] > low[t]) else 0.0
            best = max(best, _entry(gap * gap / max(K_ii + diagonal[t] - 2 * K_i[t], flat), t))
            violators += gap > tol
        if violators == 0:
            return steps
        j = best & _POSITION
        K_j, room_i, room_j = K[j], high[i] - beta[i], beta[j] - low[j]
        eta = max(K_ii + diagonal[j] - 2 * K_i[j], flat)  # the curvature η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ
        step = min((G_i - G[j]) / eta, room_i, room_j)  # to the top of the parabola, or to a bound
        beta[i] = high[i] if step == room_i else beta[i] + step
        beta[j] = low[j] if step == room_j else beta[j] - step
        for t in range(n):
            G[t] -= step * (K_i[t] - K_j[t])
    return most_steps


@compiled
def _entry(score: float, position: int) -> int:
    """A score and its position as one whole number, because a processor compares several of those at once.

    A float's bits keep its order, once turned round if it is negative. The position takes the last 12.
    """
    bits = int(np.float64(score).view(np.int64))
    return ((bits ^ ((bits >> 63) & (2**63 - 1))) & ~_POSITION) | position


@compiled
def bias(beta: Array, G: Array, low: Array, high: Array) -> float:
    """A sample with 0 < α < C lies on the margin, where b = G. With none, b is the middle of its range."""
    total, free, least, most = 0.0, 0, -np.inf, np.inf
    for t in range(len(beta)):
        if low[t] < beta[t] < high[t]:
            total, free = total + G[t], free + 1
        elif beta[t] < high[t]:
            least = max(least, G[t])
        else:
            most = min(most, G[t])
    return total / free if free else (least + most) / 2


def optimise(
    K: Array, beta: Array, G: Array, low: Array, high: Array, tol: float, most_steps: int, steps: int = 0
) -> int:
    """SMO, with a leap now and then if it drags on. Returns the count of SMO's steps, starting from `steps`."""
    pause = HISTORY + 25 * len(beta)
    while True:
        pause = min(pause, most_steps)
        steps += smo(K, beta, G, low, high, tol, pause - steps)
        if steps < pause or steps >= most_steps:
            return steps
        moves = _leap(K, beta, G, low, high)
        pause += 2 * len(beta) + moves * _MOVE_COST // len(beta)  # so that leaps take at most half of the time


def _leap(K: Array, beta: Array, G: Array, low: Array, high: Array) -> int:
    """Move all the free multipliers at once, by Newton's method, dropping each one that meets a bound.

    With a large C and few features, W is a long narrow ridge, up which pairs can only zigzag.
    Returns the number of moves.
    """
    rows = np.flatnonzero((low < beta) & (beta < high))
    if not 2 < len(rows) <= MOST_IN_LEAP:
        return 0
    free, earlier = rows, beta[rows]
    curvature, slopes = K[np.ix_(rows, rows)], G[rows]
    ridge = 1e-11 * np.abs(curvature).max() + 1e-100
    while len(free) > 2:
        # The top of W on the plane Σβ = 0: Kd = G − λ, with λ such that Σd = 0.
        towards, level = np.linalg.solve(curvature + ridge * np.eye(len(free)), np.c_[slopes, np.ones(len(free))]).T
        d = towards - level * (towards.sum() / level.sum())
        d -= d.mean()
        bend, bounds = curvature @ d, np.where(d > 0, high[free], low[free])
        if not (d.all() and slopes @ d > 0):
            break
        room = (bounds - beta[free]) / d
        first = room.argmin()
        step = min(room[first], slopes @ d / (d @ bend) if d @ bend > 0 else np.inf)
        if step == np.inf:
            break
        beta[free] = np.clip(beta[free] + step * d, low[free], high[free])
        if step < room[first]:
            break
        beta[free[first]], rest = bounds[first], np.arange(len(free)) != first
        free, curvature, slopes = free[rest], curvature[rest][:, rest], (slopes - step * bend)[rest]
    G -= (beta[rows] - earlier) @ K[rows]
    return len(rows) - len(free) + 1


class Dual:
    """The problem for some `samples` of a kernel matrix, with signs y, the +1s first. It starts at α = 0."""

    def __init__(self, K: KernelMatrix, samples: Array, y: Array, C: float, record: bool = False) -> None:
        self.K, self.samples, self.steps = K, samples, 0
        self.beta, self.G = np.zeros(len(y)), y.copy()
        self.low, self.high = np.minimum(C * y, 0), np.maximum(C * y, 0)
        self.history = [self.beta.copy()] if record else []  # β after each step, or each block of a large problem

    def solve(self, tol: float, most_steps: int) -> None:
        if len(self.beta) > WHOLE:
            self._solve_in_blocks(tol, most_steps)
        else:
            K = self.K.two_class_block(self.samples, int(np.count_nonzero(self.high)))
            problem = K, self.beta, self.G, self.low, self.high, tol
            while 0 < len(self.history) < min(HISTORY, most_steps) and smo(*problem, 1):
                self.steps += 1
                self.history.append(self.beta.copy())
            self.steps = optimise(*problem, most_steps, self.steps)
        if self.history and (self.history[-1] != self.beta).any():
            self.history.append(self.beta.copy())

    def _solve_in_blocks(self, tol: float, most_steps: int) -> None:
        """Run SMO on the worst offenders, bring the other slopes up to date, and choose again.

        Samples that are in no offending pair are set aside, and checked once the rest have converged.
        """
        active, block = np.arange(len(self.beta)), np.empty(0, dtype=int)
        aside: list[tuple[Array, Array]] = []  # samples, with β as it was when they were set aside
        while True:  # each round takes a step, or takes back what was set aside
            up, down = np.where(self.beta < self.high, self.G, -np.inf), np.where(self.beta > self.low, self.G, np.inf)
            top, bottom = up[active].max(), down[active].min()
            if top - bottom <= tol or self.steps >= most_steps:
                if not aside:
                    return
                for rows, earlier in aside:
                    self._update_slopes(rows, earlier)
                active, aside = np.arange(len(self.beta)), []
                continue
            needed = ((up >= bottom) | (down <= top))[active]
            if needed.mean() < 0.85:
                aside.append((active[~needed], self.beta.copy()))
                active = active[needed]
            block = _next_block(active, block, up, down)
            self._improve(block, active, max(0.9 * tol, (top - bottom) / 10), most_steps)

    def _improve(self, block: Array, active: Array, tol: float, most_steps: int) -> None:
        earlier, beta, G = self.beta.copy(), self.beta[block], self.G[block]
        K, allowed = self.K.block(self.samples[block]), min(most_steps - self.steps, 100 * len(block))
        self.steps += max(1, optimise(K, beta, G, self.low[block], self.high[block], tol, allowed))
        self.beta[block], self.G[block] = beta, G
        self._update_slopes(active[~np.isin(active, block, kind="table")], earlier)
        if 0 < len(self.history) < HISTORY:
            self.history.append(self.beta.copy())

    def _update_slopes(self, rows: Array, earlier: Array) -> None:
        moved = np.flatnonzero(self.beta != earlier)
        self.G[rows] -= self.K.times(self.samples[rows], self.samples[moved], self.beta[moved] - earlier[moved])


def _next_block(active: Array, last: Array, up: Array, down: Array) -> Array:
    """The last block's free multipliers (0 < α < C), which keep moving together, and the worst offenders."""
    free = up == down
    size = min(LARGEST_BLOCK, max(BLOCK, int(2.5 * np.count_nonzero(free))))
    if len(active) <= size:
        return active
    chosen = np.zeros(len(up), dtype=bool)
    kept = last[free[last]][: size // 2]
    chosen[kept] = True
    others, half = active[~chosen[active]], (size - len(kept)) // 2
    chosen[others[np.argpartition(-up[others], half)[:half]]] = True
    chosen[others[np.argpartition(down[others], half)[:half]]] = True
    chosen[kept] = False
    return np.concatenate([np.flatnonzero(chosen), kept])
