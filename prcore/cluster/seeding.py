"""Where the centres start."""

import numpy as np
from numpy.typing import ArrayLike

from prcore.cluster.checks import check_spread
from prcore.errors import InputError
from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array, as_matrix, check_choice


class Cloud:
    """Points about their mean, with their squared lengths.

    ‖x − μ‖² = ‖x‖² − 2x·μ + ‖μ‖² then costs one matrix product, and keeps its digits far from the origin.
    """

    def __init__(self, X: Array) -> None:
        self.mean = np.ones(len(X)) @ X / len(X)
        self.X = X - self.mean
        self.lengths = np.einsum("ij,ij->i", self.X, self.X)
        self.variance = float(self.lengths.sum()) / X.size  # of a feature, on average
        check_spread(self.variance)

    def squared_distances(self, centres: Array) -> Array:
        """From each of k centres to each point: (k, n)."""
        return self.shortened(np.full(len(self.X), np.inf), centres)[0]

    def shortened(self, limits: Array, centres: Array) -> tuple[Array, Array]:
        """The squared distances (k, n), each cut to its point's limit, and their sum (k,) for each centre."""
        centres = np.ascontiguousarray(centres)
        squared = centres @ self.X.T
        return squared, _from_products(squared, centres, self.lengths, limits)


def starting_centres(cloud: Cloud, k: int, init: str | ArrayLike, rng: np.random.Generator) -> Array:
    """k centres, measured like the cloud from its mean."""
    n, d = cloud.X.shape
    if isinstance(init, str):
        check_choice("init", init, ("k-means++", "random"))
        return cloud.X[rng.choice(n, k, replace=False) if init == "random" else plus_plus(cloud, k, rng)]
    centres = as_matrix(init, "init")
    if centres.shape != (k, d):
        raise InputError(f"init must hold {k} centres of {d} features each, but its shape is {centres.shape}.")
    return centres - cloud.mean


def plus_plus(cloud: Cloud, k: int, rng: np.random.Generator) -> list[int]:
    """k-means++: draw each centre with probability D(x)² / Σ D², D being the distance to the nearest so far.

    This is the greedy form: it draws a few candidates, and keeps the one that leaves the least Σ D².
    """
    chosen = [int(rng.integers(len(cloud.X)))]
    nearest = cloud.squared_distances(cloud.X[chosen])[0]  # D²
    for draws in np.sort(rng.random((k - 1, 2 + int(np.log(k))))):
        candidates = _weighted_draw(nearest, draws)
        after, totals = cloud.shortened(nearest, cloud.X[candidates])
        best = totals.argmin()
        chosen.append(int(candidates[best]))
        nearest = after[best]
    return chosen


@compiled_any_order
def _weighted_draw(weights: Array, shares: Array) -> Array:
    """Where the running total of the weights first passes each of some rising shares of the whole."""
    drawn, total, i, passed = np.empty(len(shares), np.intp), 0.0, 0, weights[0]
    for point in range(len(weights)):
        total += weights[point]
    for draw in range(len(shares)):
        while passed <= shares[draw] * total and i < len(weights) - 1:
            i += 1
            passed += weights[i]
        drawn[draw] = i
    return drawn


@compiled_any_order
def _from_products(products: Array, centres: Array, lengths: Array, limits: Array) -> Array:
    totals = np.empty(len(centres))
    for j in range(len(centres)):
        row, length, total = products[j], 0.0, 0.0
        for feature in range(centres.shape[1]):
            length += centres[j, feature] ** 2
        for i in range(len(lengths)):
            squared, limit = abs(lengths[i] - 2 * row[i] + length), limits[i]
            row[i] = squared if squared < limit else limit
            total += row[i]
        totals[j] = total
    return totals
