"""Sequential minimal optimisation (SMO): the support vector machine's dual, two multipliers at a time.

With βᵢ = αᵢyᵢ the dual reads

    maximise W = Σ yᵢβᵢ − ½ ΣΣ βᵢβⱼ K(xᵢ, xⱼ)    subject to Σ βᵢ = 0 and lowᵢ ≤ βᵢ ≤ highᵢ,

where (low, high) is (0, C) for y = +1 and (−C, 0) for y = −1. Its slope along βᵢ is
Gᵢ = yᵢ − Σⱼ βⱼ K(xᵢ, xⱼ). Raising βᵢ and lowering βⱼ by the same amount keeps the sum at 0, and raises
W if Gᵢ > Gⱼ. The gap is the largest such Gᵢ − Gⱼ that the bounds allow: at the optimum there is none.
"""

import numpy as np

from prcore.primitives.compiled import compiled, compiled_within
from prcore.primitives.largest import largest
from prcore.validation import Array


@compiled_within
def choose_pair(
    K: Array, diagonal: Array, beta: Array, G: Array, low: Array, high: Array, tol: float, scores: Array
) -> tuple[int, int, bool]:
    """The multiplier i to raise, the multiplier j to lower, and whether every gap Gᵢ − Gⱼ is within `tol`.

    With β = αy, SMO maximises W = Σᵢ yᵢβᵢ − ½ ΣᵢΣⱼ βᵢβⱼKᵢⱼ. Its slope along βᵢ is Gᵢ = yᵢ − Σⱼ βⱼKᵢⱼ.
    Raising βᵢ and lowering βⱼ equally keeps Σβ at 0, and raises W if Gᵢ > Gⱼ. `scores` is only working space.
    """
    for s in range(len(beta)):
        slope = G[s]
        scores[s] = slope if beta[s] < high[s] else -np.inf
    i = largest(scores)  # the steepest slope, of those that can rise
    G_i = G[i]
    K_i = K[i]
    K_ii = diagonal[i]
    wide_gaps = 0
    for s in range(len(beta)):
        gap = G_i - G[s]
        gap = gap if (gap > 0) & (beta[s] > low[s]) else 0.0  # j must have a lower slope, and room to fall
        wide_gaps += gap > tol
        scores[s] = gap**2 / curvature(K_ii, diagonal[s], K_i[s])  # W would rise by (Gᵢ − Gⱼ)² / 2κ
    return i, largest(scores), wide_gaps == 0


@compiled
def smo(K: Array, beta: Array, G: Array, low: Array, high: Array, tol: float, most_steps: int) -> int:
    """Improve the multipliers β = αy (n,) and their slopes G (n,) in place, and return the number of steps.

    K (n, n) holds the kernel of every two samples. The bounds `low` and `high` keep each α from 0 to C.
    """
    diagonal = np.empty(len(beta))
    for s in range(len(beta)):
        diagonal[s] = K[s, s]
    scores = np.empty(len(beta))
    for steps in range(most_steps):
        i, j, finished = choose_pair(K, diagonal, beta, G, low, high, tol, scores)
        if finished:
            return steps
        room_i = high[i] - beta[i]
        room_j = beta[j] - low[j]
        peak = (G[i] - G[j]) / curvature(K[i, i], K[j, j], K[i, j])  # t = (Gᵢ − Gⱼ) / κ
        t = min(peak, room_i, room_j)  # to the top of the parabola, or to a bound
        beta[i] = high[i] if t == room_i else beta[i] + t
        beta[j] = low[j] if t == room_j else beta[j] - t
        K_i, K_j = K[i], K[j]
        for s in range(len(beta)):
            G[s] -= t * (K_i[s] - K_j[s])  # Gₛ = yₛ − Σ β K(xₛ, x) follows the change
    return most_steps


@compiled_within
def curvature(K_ii: float, K_jj: float, K_ij: float) -> float:
    """How sharply W bends along the move of a pair. A tiny value stands in for 0 or less."""
    tiny = 1e-14 * abs(K_ii) + 1e-100
    return max(K_ii + K_jj - 2 * K_ij, tiny)  # κ = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ


def bias(beta: Array, G: Array, low: Array, high: Array) -> float:
    """A sample with 0 < α < C lies on the margin, where b = G. With none, b is the middle of its range."""
    can_rise = beta < high
    can_fall = beta > low
    on_margin = G[can_rise & can_fall]
    if len(on_margin):
        return float(on_margin.sum() / len(on_margin))
    return float(G[can_rise].max() + G[can_fall].min()) / 2
