"""Can a hyperplane separate two classes? A linear program settles it, with a proof either way."""

from dataclasses import dataclass

import numpy as np

from prcore.classify.linear import normalised
from prcore.primitives.moments import spread
from prcore.validation import Array

TOUCHING = 1e-9  # a gap this small, in units of the data's spread, counts as none


@dataclass(frozen=True, eq=False)
class Separability:
    """If `separable`, w·x + b has every sample's own sign.

    If not, the classes' convex hulls meet at `point`. It is an average of samples of one class and
    also an average of samples of the other, so w·x + b would have to be both positive and negative there.
    """

    separable: bool
    w: Array  # (d,); this and b are zero if not separable
    b: float
    samples: Array  # those in the two averages, counted from 1; this and the rest are empty if separable
    shares: Array  # each one's weight in its own class's average
    point: Array  # (d,)

    @property
    def rows(self) -> Array:
        return self.samples - 1


def separability(X: Array, signs: Array) -> Separability:
    """Test samples (n, d) with signs (n,), each +1 or −1, of which both occur."""
    centre = X.mean(axis=0)
    scale = spread(X)
    Y = normalised((X - centre) / scale, signs)
    a, shares = _widest_gap_of_many(Y)
    if (Y @ a).min() > TOUCHING:
        w = a[:-1] / scale
        return Separability(True, w, float(a[-1] - w @ centre), np.empty(0, dtype=int), np.empty(0), np.empty(0))
    rows = np.flatnonzero(shares > TOUCHING)
    return Separability(False, np.zeros_like(centre), 0.0, rows + 1, shares[rows], shares[rows] @ X[rows] / 2)


def _widest_gap_of_many(Y: Array) -> tuple[Array, Array]:
    """Few samples decide the answer: solve for some, add those that it serves worst, and solve again."""
    batch = 200 + 2 * Y.shape[1]
    signs = Y[:, -1]
    shares = np.zeros(len(Y))
    rows = np.concatenate([np.flatnonzero(signs == sign)[:batch] for sign in (1, -1)])
    while True:  # each round adds rows, so it ends
        a, gap, shares[rows] = widest_gap(Y[rows])
        margins = Y @ a
        short = np.setdiff1d(np.flatnonzero(margins < gap / 2), rows)
        if gap <= TOUCHING or not len(short):
            return a, shares
        worst = short[np.argsort(margins[short])[:batch]]
        rows = np.concatenate([rows, worst])


def widest_gap(Y: Array) -> tuple[Array, float, Array]:
    """Maximise the gap δ, subject to a·y ≥ δ for every sample y of Y (n, d + 1). Returns a = (w, b), δ and α (n,).

    If δ > 0, the weights a separate the classes. If δ = 0, the shares α give Σ αᵢyᵢ = 0, so no weights can.
    """
    from scipy.optimize import linprog

    n, d = len(Y), Y.shape[1] - 1
    best = linprog(
        c=[0.0] * (d + 1) + [-1.0],  # the unknowns are (w, b, δ), and it minimises −δ
        A_ub=np.column_stack([-Y, np.ones(n)]),  # δ − a·y ≤ 0
        b_ub=np.zeros(n),
        bounds=[(-1, 1)] * d + [(None, None)] * 2,  # |wⱼ| ≤ 1, or δ could grow for ever
        method="highs-ds",
        options={"presolve": False, "primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10},
    )
    return best.x[:-1], best.x[-1], -2 * best.ineqlin.marginals  # each class's shares sum to 1
