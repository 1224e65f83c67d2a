"""Where the centres start."""

import numpy as np
from numpy.typing import ArrayLike

from prcore.errors import InputError
from prcore.primitives.distances import squared_distances
from prcore.validation import Array, as_matrix, check_choice


def random_centres(X: Array, k: int, rng: np.random.Generator) -> Array:
    """k of the points (n, d), all equally likely: (k, d)."""
    return X[rng.choice(len(X), k, replace=False)]


def plus_plus_centres(X: Array, k: int, rng: np.random.Generator) -> Array:
    """k-means++: k of the points (n, d), each likely to be far from those before it: (k, d)."""
    chosen = [rng.integers(len(X))]
    squared = squared_distances(X[chosen], X)[0]  # D(x)², to the nearest centre so far
    tries = 2 + int(np.log(k))
    for _ in range(k - 1):
        # Draw a few candidates, each with probability P(x) = D(x)² / Σ D².
        running_total = np.cumsum(squared)
        draws = np.sort(rng.random(tries)) * running_total[-1]
        candidates = np.searchsorted(running_total, draws)

        # Keep the one that leaves the least Σ D².
        after = np.minimum(squared_distances(X[candidates], X), squared)
        best = after.sum(axis=1).argmin()
        chosen.append(candidates[best])
        squared = after[best]
    return X[chosen]


def starting_centres(X: Array, origin: Array, k: int, init: str | ArrayLike, rng: np.random.Generator) -> Array:
    """k centres by the rule that `init` names, or those that it holds. Like X, they are measured from `origin`."""
    if isinstance(init, str):
        check_choice("init", init, ("k-means++", "random"))
        choose = random_centres if init == "random" else plus_plus_centres
        return choose(X, k, rng)
    centres = as_matrix(init, "init")
    d = X.shape[1]
    if centres.shape != (k, d):
        raise InputError(f"init must hold {k} centres of {d} features each, but its shape is {centres.shape}.")
    return centres - origin
