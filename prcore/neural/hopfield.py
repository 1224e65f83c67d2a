"""Hopfield's network: a memory that is given a damaged pattern, and runs downhill to a stored one."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Transformer
from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array, check_choice, check_count

RULES = ("li-michel-porod", "hebb")
TAU = 10.0  # of the Li-Michel-Porod design: the pull towards the patterns' plane
H = 0.15  # and its time step
AT_REST = 1e-6  # a state that moves less than this has settled
SAME = 1e-3  # a state this near to a pattern, in every neuron, is that pattern
SPURIOUS = -1


def hebb_weights(patterns: Array) -> Array:
    """The weights W (d, d), which join the neurons that agree in the patterns (p, d) of ±1."""
    d = patterns.shape[1]
    W = patterns.T @ patterns / d  # wᵢⱼ = Σ tᵢ tⱼ / d, over the patterns t
    np.fill_diagonal(W, 0)
    return W


@compiled_any_order
def update_in_turn(W: Array, states: Array) -> Array:
    """The states (n, d) after each neuron has been updated once by the weights W (d, d), from first to last."""
    states = states.copy()
    for i in range(len(W)):  # all at once, the neurons could oscillate for ever
        for a in states:
            net = 0.0
            for j in range(len(a)):
                net += W[i, j] * a[j]
            if abs(net) <= 1e-9:  # a neuron whose sum is 0 keeps its sign
                net = a[i]
            a[i] = np.copysign(1.0, net)  # aᵢ ← sign(Σⱼ wᵢⱼ aⱼ)
    return states


def li_michel_porod(patterns: Array) -> tuple[Array, Array]:
    """Weights W (d, d) and biases b (d,) that pull a state to the plane through the patterns, and out along it."""
    t = patterns[-1]
    _, lengths, directions = np.linalg.svd(patterns - t, full_matrices=False)
    U = directions[lengths > 1e-9 * lengths[0]]  # perpendicular unit vectors that span the differences
    P = U.T @ U  # projects onto the span of the other patterns minus t
    M = np.eye(len(t)) - P  # projects onto the remaining directions
    W = np.exp(H) * P + np.exp(-TAU * H) * M  # stretch along the span and shrink across it, by the constants h and τ
    b = ((np.exp(H) - 1) * P + (1 - np.exp(-TAU * H)) * M / TAU) @ (t - (P - TAU * M) @ t)
    return W, b


def update_together(W: Array, b: Array, states: Array) -> Array:
    """The states (n, d) after all the neurons have been updated at once: a ← clip(Wa + b, −1, 1)."""
    return (states @ W + b).clip(-1, 1)


def recall(update: Callable[[Array], Array], start: Array, max_steps: int) -> Iterator[Array]:
    """Update the states (n, d) until none changes. Yields them at the start, and after each step."""
    states = start
    yield states
    moving = np.arange(len(states))  # the rows that are not yet at rest
    before = start  # and their states
    for _ in range(max_steps):
        after = update(before)
        moved = (np.abs(after - before) >= AT_REST).any(axis=1)
        moving = moving[moved]
        if len(moving) == 0:
            return
        before = after.compress(moved, axis=0)
        states = states.copy()
        states[moving] = before
        yield states


def energy(W: Array, b: Array, states: Array) -> Array:
    """E = −½ aᵀWa − bᵀa for each of the states (..., d). The Li-Michel-Porod design passes W − I as W."""
    return -0.5 * (states @ W * states).sum(axis=-1) - states @ b


@dataclass(eq=False)
class Hopfield(Transformer):
    """`fit` stores the rows of X as patterns, and `transform` recalls one from each damaged row.

    Patterns have two values, such as 0 and 1. A neuron's state runs from −1 for the lowest value in X
    to +1 for the highest, and a pattern's other values count as the nearer of those two.

    rule: "li-michel-porod" (graded neurons that move together) or "hebb" (neurons of ±1 that take turns).
    max_steps: the cap on steps. One step updates every neuron.

    Fitted: `patterns_` (p, d) as ±1, `weights_` (d, d), `bias_` (d,), `stable_` (p,), true for a pattern
    that the network holds still. Nothing is learned by iteration: it is recall that has steps and a cap.
    """

    rule: str = "li-michel-porod"
    max_steps: int = 1000

    _keeps_columns = True

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        check_choice("rule", self.rule, RULES)
        check_count("max_steps", self.max_steps)
        X = self._fit_input(X)
        self.levels_ = (X.min(), X.max()) if X.min() < X.max() else (-1.0, 1.0)
        self.patterns_ = np.where(self._states(X) > 0, 1.0, -1.0)
        if self.rule == "hebb":
            self.weights_ = hebb_weights(self.patterns_)
            self.bias_ = np.zeros(X.shape[1])
        else:
            self.weights_, self.bias_ = li_michel_porod(self.patterns_)
        self.stable_ = np.abs(self.step(self.patterns_) - self.patterns_).max(axis=1) < AT_REST
        return self

    def step(self, states: Array) -> Array:
        """The states (n, d) after every neuron has been updated once."""
        if self.rule == "hebb":
            return update_in_turn(self.weights_, np.require(states, float, ["C", "W"]))
        return update_together(self.weights_, self.bias_, states)

    def energy(self, states: Array) -> Array:
        """The quantity that no step can raise, for states (..., d)."""
        if self.rule == "hebb":
            return energy(self.weights_, self.bias_, states)
        return energy(self.weights_ - np.eye(len(self.bias_)), self.bias_, states)

    def trajectories(self, X: ArrayLike) -> Array:
        """The states (steps + 1, n, d) from the start until all are at rest, or until the cap."""
        return np.array(list(self._recall(X)))

    def settle(self, X: ArrayLike) -> Array:
        """The last of those states (n, d)."""
        return deque(self._recall(X), maxlen=1).pop()

    def identify(self, states: Array) -> Array:
        """The row of `patterns_` that each state (n, d) is, or SPURIOUS."""
        nearest = (states @ self.patterns_.T).argmax(axis=1)
        is_same = (np.abs(states - self.patterns_[nearest]) < SAME).all(axis=1)
        return np.where(is_same, nearest, SPURIOUS)

    def transform(self, X: ArrayLike) -> Array:
        """What the network recalls from each row, on the scale of the patterns."""
        states = self.settle(X)
        low, high = self.levels_
        return low + (high - low) * (states + 1) / 2

    def _states(self, X: Array) -> Array:
        low, high = self.levels_
        return (2 * (X - low) / (high - low) - 1).clip(-1, 1)

    def _recall(self, X: ArrayLike) -> Iterator[Array]:
        return recall(self.step, self._states(self._new_input(X)), self.max_steps)
