"""Running SMO on the support vector machine's dual: in blocks if it is large, and with leaps if it is slow."""

from functools import lru_cache

import numpy as np

from prcore.classify.smo import smo
from prcore.primitives.kernel_matrix import KernelMatrix
from prcore.validation import Array

WHOLE = 600  # samples; a problem of this size is solved in one piece
BLOCK = 256  # the fewest samples that a larger problem works on at a time
LARGEST_BLOCK = 2896  # the most: their kernel matrix takes 64 MB
MOST_IN_LEAP = 100  # multipliers
HISTORY = 200  # snapshots
FINEST = 1e-11  # a gap that is little more than rounding
_FINER_STEPS = 20_000
_MOVE_COST = 50_000  # of one move of a leap, in SMO's steps × samples


class Dual:
    """The problem for some `samples` of a kernel matrix, of which the first `split` have the sign +1, from α = 0."""

    def __init__(self, K: KernelMatrix, samples: Array, split: int, C: float, record: bool = False) -> None:
        self.K = K
        self.samples = samples
        self.split = split
        state = _first_state(C).repeat((split, len(samples) - split), axis=1)
        self.y, self.low, self.high, self.beta, self.G = state[0], state[1], state[2], state[3], state[4]
        self.steps = 0
        self.history = [self.beta.copy()] if record else []  # β after each step, or each block of a large problem

    def solve(self, tol: float, most_steps: int) -> None:
        """Sets `converged`, which is whether the gap came under `tol` in time."""
        if len(self.beta) > WHOLE:
            self._solve_in_blocks(tol, most_steps)
            self.converged = self.steps < most_steps
        else:
            K = self.K.two_class_block(self.samples, self.split)
            self._solve_whole(K, tol, most_steps)
            self.converged = self.steps < most_steps
            if self._is_level(10 * tol):  # w may really be 0, and only a finer tolerance can tell
                self._solve_whole(K, FINEST, min(most_steps, self.steps + _FINER_STEPS))
        if self.history and (self.history[-1] != self.beta).any():
            self.history.append(self.beta.copy())

    def _is_level(self, within: float) -> bool:
        """Whether g(x) varies so little over the samples. Two of them can usually say that it does not."""
        return bool(abs(2 - self.G[0] + self.G[-1]) < within and np.ptp(self.y - self.G) < within)

    def _solve_whole(self, K: Array, tol: float, most_steps: int) -> None:
        problem = K, self.beta, self.G, self.low, self.high, tol
        while 0 < len(self.history) < min(HISTORY, most_steps) and smo(*problem, 1):
            self.steps += 1
            self.history.append(self.beta.copy())
        self.steps = optimise(*problem, most_steps, self.steps)

    def _solve_in_blocks(self, tol: float, most_steps: int) -> None:
        """Run SMO on the worst offenders, bring the other slopes up to date, and choose again.

        Samples that are in no offending pair are set aside, and checked once the rest have converged.
        """
        everyone = np.arange(len(self.beta))
        active = everyone
        block = np.empty(0, dtype=int)
        aside: list[tuple[Array, Array]] = []  # samples, with β as it was when they were set aside
        while True:  # each round takes a step, or takes back what was set aside
            up = np.where(self.beta < self.high, self.G, -np.inf)  # the slopes of those that can rise
            down = np.where(self.beta > self.low, self.G, np.inf)  # and of those that can fall
            top = up[active].max()
            bottom = down[active].min()
            if top - bottom <= tol or self.steps >= most_steps:
                if not aside:
                    return
                for rows, earlier in aside:
                    self._update_slopes(rows, earlier)
                aside.clear()
                active = everyone
                continue
            needed = ((up >= bottom) | (down <= top))[active]
            if needed.mean() < 0.85:
                aside.append((active[~needed], self.beta.copy()))
                active = active[needed]
            block = _next_block(active, block, up, down)
            self._improve(block, active, max(0.9 * tol, (top - bottom) / 10), most_steps)

    def _improve(self, block: Array, active: Array, tol: float, most_steps: int) -> None:
        earlier = self.beta.copy()
        K = self.K.block(self.samples[block])
        beta = self.beta[block]
        G = self.G[block]
        allowed = min(most_steps - self.steps, 100 * len(block))
        self.steps += max(1, optimise(K, beta, G, self.low[block], self.high[block], tol, allowed))
        self.beta[block] = beta
        self.G[block] = G
        self._update_slopes(_without(active, block, len(self.beta)), earlier)
        if 0 < len(self.history) < HISTORY:
            self.history.append(self.beta.copy())

    def _update_slopes(self, rows: Array, earlier: Array) -> None:
        moved = np.flatnonzero(self.beta != earlier)
        if len(moved) and len(rows):
            change = self.beta[moved] - earlier[moved]
            self.G[rows] -= self.K.times(self.samples[rows], self.samples[moved], change)


@lru_cache(maxsize=8)
def _first_state(C: float) -> Array:
    """Rows for y, low, high, β and G, with a column for each sign."""
    return np.array([[1.0, -1.0], [0.0, -C], [C, 0.0], [0.0, 0.0], [1.0, -1.0]])


def _without(rows: Array, unwanted: Array, n: int) -> Array:
    """The rows that are not among the unwanted ones. All are below n."""
    is_wanted = np.ones(n, bool)
    is_wanted[unwanted] = False
    return rows[is_wanted[rows]]


def _next_block(active: Array, last: Array, up: Array, down: Array) -> Array:
    """The last block's free multipliers (0 < α < C), which keep moving together, and the worst offenders."""
    free = up == down
    size = min(LARGEST_BLOCK, max(BLOCK, int(2.5 * np.count_nonzero(free))))
    if len(active) <= size:
        return active
    kept = last[free[last]][: size // 2]
    others = _without(active, kept, len(up))
    half = (size - len(kept)) // 2
    to_raise = others[np.argpartition(-up[others], half)[:half]]
    to_lower = others[np.argpartition(down[others], half)[:half]]
    return np.concatenate([np.union1d(to_raise, to_lower), kept])


def optimise(
    K: Array, beta: Array, G: Array, low: Array, high: Array, tol: float, most_steps: int, steps: int = 0
) -> int:
    """SMO, with a leap now and then if it drags on. Returns the count of SMO's steps, starting from `steps`."""
    pause = max(steps, HISTORY + 25 * len(beta))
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
    earlier = beta[rows]
    free = rows
    curvature = K[np.ix_(rows, rows)]
    slopes = G[rows]
    ridge = 1e-11 * np.abs(curvature).max() + 1e-100
    while len(free) > 2:
        move = _newton_move(curvature + ridge * np.eye(len(free)), slopes)
        if not (move.all() and slopes @ move > 0):
            break
        bounds = np.where(move > 0, high[free], low[free])
        room = (bounds - beta[free]) / move
        first = room.argmin()  # to meet its bound
        bend = curvature @ move
        peak = slopes @ move / (move @ bend) if move @ bend > 0 else np.inf
        step = min(room[first], peak)
        if step == np.inf:
            break
        beta[free] = np.clip(beta[free] + step * move, low[free], high[free])
        if step < room[first]:
            break
        beta[free[first]] = bounds[first]
        rest = np.arange(len(free)) != first
        free = free[rest]
        curvature = curvature[np.ix_(rest, rest)]
        slopes = (slopes - step * bend)[rest]
    G -= (beta[rows] - earlier) @ K[rows]
    return len(rows) - len(free) + 1


def _newton_move(K: Array, G: Array) -> Array:
    """The move v to the top of W on the plane Σβ = 0: Kv = G − b, with the b that makes Σv = 0."""
    towards, level = np.linalg.solve(K, np.column_stack([G, np.ones(len(G))])).T
    move = towards - level * (towards.sum() / level.sum())
    return move - move.mean()
