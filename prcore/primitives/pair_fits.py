"""Least-squares hyperplanes between every two classes, from work that the pairs share.

For classes i and j, the weights (w, b) bring w·x + b as close as they can to −tᵢ on the one and +tⱼ on the other.
With δ = μⱼ − μᵢ and k = nᵢnⱼ / (nᵢ + nⱼ), the pair's scatter about its own mean is Sᵢ + Sⱼ + kδδᵀ, and

    (Sᵢ + Sⱼ + kδδᵀ) w = k (tᵢ + tⱼ) δ.

Where many w would do, the one that is shortest for the pair's standardised features is taken.
"""

import numpy as np

from prcore.primitives.distances import row_blocks
from prcore.primitives.moments import centre, class_rows
from prcore.primitives.symmetric import least_norm_solutions
from prcore.validation import Array

MOST_CELLS = 1 << 22  # in the classes' scatters or padded rows. With more, the pairs gain little from sharing


def pair_fits(X: Array, codes: Array, c: int, balanced: bool) -> tuple[Array, Array]:
    """The weights (pairs, d + 1) for (0, 1), (0, 2), ..., (1, 2), ..., and whether each pair was solved (pairs,).

    The targets are tᵢ = 1 or, if `balanced`, (nᵢ + nⱼ) / nᵢ.
    """
    d = X.shape[1]
    classes = _Classes(X, codes, c)
    pairs = np.array((np.arange(c)[:, None] < np.arange(c)).nonzero())  # (2, pairs)
    sizes = classes.sizes[pairs]
    n = sizes[0] + sizes[1]
    k = sizes[0] * sizes[1] / n
    first, second = classes.means[pairs]
    delta = second - first
    squares = classes.squares[pairs[0]] + classes.squares[pairs[1]] + k[:, None] * delta**2
    gain = np.divide(1, np.sqrt(squares), out=np.zeros_like(squares), where=squares > 0)  # to standard units

    weights = np.zeros((len(n), d + 1))
    w = weights[:, :-1]  # for now, as if k (tᵢ + tⱼ) were 1
    solved = np.zeros(len(n), bool)
    for chosen, solve in ((n > d, _by_scatters), (n <= d, _by_rows)):
        if chosen.any() and (found := solve(classes, pairs[:, chosen], k[chosen], delta[chosen], gain[chosen])):
            w[chosen] = np.concatenate(found)
            solved |= chosen
    t = n / sizes if balanced else np.ones(sizes.shape)
    w *= (k * (t[0] + t[1]))[:, None]
    share = sizes / n
    middle = first + share[1, :, None] * delta
    weights[:, -1] = share[1] * t[1] - share[0] * t[0] - np.vecdot(w, middle)  # the mean target, less w·μ
    return weights, solved


class _Classes:
    """Each class's size (c,) and mean (c, d), its rows less that mean, and their sums of squares (c, d)."""

    def __init__(self, X: Array, codes: Array, c: int) -> None:
        means, self.deviations = zip(*map(centre, class_rows(X, codes, c)), strict=True)
        self.sizes = np.bincount(codes)
        self.means = np.array(means)
        self.squares = np.array([np.einsum("ij,ij->j", A, A) for A in self.deviations])


def _by_scatters(classes: _Classes, pairs: Array, k: Array, delta: Array, gain: Array) -> list[Array]:
    """Blocks of w, from a system with an unknown for each feature."""
    c, d = classes.means.shape
    if c * d * d > MOST_CELLS:
        return []
    scatters = np.array([A.T @ A for A in classes.deviations])
    found = []
    for part in row_blocks(len(k), d * d, 1 << 15):
        S = np.einsum("pi,pj->pij", k[part, None] * delta[part], delta[part])
        S += scatters[pairs[0, part]]
        S += scatters[pairs[1, part]]
        found.append(least_norm_solutions(S, delta[part], gain[part]))
    return found


def _by_rows(classes: _Classes, pairs: Array, k: Array, delta: Array, gain: Array) -> list[Array]:
    """Blocks of w, from a system with an unknown for each sample.

    The scatter is RᵀR, where R has the two classes' deviations and then √k δ. So Rw should be (0, ..., 0, 1/√k).
    """
    c, d = classes.means.shape
    m = classes.sizes[pairs].max() - 1
    if 32 * m * d > MOST_CELLS or c * m * d > MOST_CELLS:
        return []
    padded = np.zeros((c, m, d))  # rows of zeros change nothing
    for i, A in enumerate(classes.deviations):
        if 1 < len(A) <= m + 1:  # deviations add up to 0, so one row fewer has the same scatter
            padded[i, : len(A) - 1] = A[1:] - A[0] / (len(A) ** 0.5 + 1)
    found = []
    for part in row_blocks(len(k), 2 * m * d, 1 << 15):
        root = np.sqrt(k[part, None])
        R = np.concatenate([*padded[pairs[:, part]], (root * delta[part])[:, None]], axis=1)
        R *= gain[part, None]
        wanted = np.zeros(R.shape[:2])
        wanted[:, -1:] = 1 / root
        shares = least_norm_solutions(R @ R.mT, wanted, np.ones(wanted.shape))
        found.append((shares[:, None] @ R)[:, 0] * gain[part])
    return found
