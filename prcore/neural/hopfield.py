"""Hopfield's network: a memory that is given a damaged pattern, and runs downhill to a stored one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Transformer
from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array, check_choice, check_count

RULES = ("li-michel-porod", "hebb")
TAU, H = 10.0, 0.15  # of the Li-Michel-Porod design: the pull towards the patterns' plane, and the time step
AT_REST = 1e-6  # a state that moves less than this has settled
SAME = 1e-3  # a state this near to a pattern, in every neuron, is that pattern
SPURIOUS = -1


def hebb(patterns: Array) -> tuple[Array, Array]:
    """Weights (N, N) and biases (N,) that join neurons which agree in the patterns (p, N) of ±1."""
    N = patterns.shape[1]
    W = patterns.T @ patterns / N  # wᵢⱼ = Σ tᵢ tⱼ / N
    np.fill_diagonal(W, 0)
    return W, np.zeros(N)


@compiled_any_order
def take_turns(W: Array, states: Array) -> None:
    """Update the neurons one at a time, in place. All together, they could swing to and fro for ever."""
    for a in states:
        for i in range(len(a)):
            net = 0.0
            for j in range(len(a)):
                net += W[i, j] * a[j]
            a[i] = np.copysign(1.0, net if abs(net) > 1e-9 else a[i])  # aᵢ ← sign(Σⱼ wᵢⱼ aⱼ); a tie stays


def li_michel_porod(patterns: Array) -> tuple[Array, Array]:
    """Weights and biases that pull a state on to the plane through the patterns, and outwards along it."""
    t = patterns[-1]
    _, lengths, directions = np.linalg.svd(patterns - t, full_matrices=False)
    U = directions[lengths > 1e-9 * lengths[0]]
    P = U.T @ U  # projects on to the span of the other patterns minus t
    M = np.eye(len(t)) - P
    c = t - (P - TAU * M) @ t
    W = np.exp(H) * P + np.exp(-TAU * H) * M
    b = ((np.exp(H) - 1) * P + (1 - np.exp(-TAU * H)) * M / TAU) @ c
    return W, b


@dataclass(eq=False)
class Hopfield(Transformer):
    """`fit` stores the rows of X as patterns, and `transform` recalls one from each damaged row.

    Patterns have two values, such as 0 and 1. A neuron's state runs from −1 for the lowest value in X
    to +1 for the highest, and a pattern's other values count as the nearer of those two.

    rule: "li-michel-porod" (graded neurons that move together) or "hebb" (neurons of ±1 that take turns).
    max_steps: the cap on steps. One step updates every neuron.

    Fitted: `patterns_` (p, N) as ±1, `weights_` (N, N), `bias_` (N,), `stable_` (p,), true for a pattern
    that the network holds still. Nothing is learned by iteration: it is recall that has steps and a cap.
    """

    rule: str = "li-michel-porod"
    max_steps: int = 1000

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        check_choice("rule", self.rule, RULES)
        check_count("max_steps", self.max_steps)
        X = self._fit_input(X)
        self.levels_ = (X.min(), X.max()) if X.min() < X.max() else (-1.0, 1.0)
        self.patterns_ = np.where(self._states(X) > 0, 1.0, -1.0)
        self.weights_, self.bias_ = (hebb if self.rule == "hebb" else li_michel_porod)(self.patterns_)
        self.stable_ = np.abs(self.step(self.patterns_) - self.patterns_).max(axis=1) < AT_REST
        return self

    def step(self, states: Array) -> Array:
        """The states (n, N) after every neuron has been updated once."""
        if self.rule != "hebb":
            return (states @ self.weights_ + self.bias_).clip(-1, 1)  # a ← clip(W a + b, −1, 1)
        states = np.array(states, float, order="C")
        take_turns(self.weights_, states)
        return states

    def energy(self, states: Array) -> Array:
        """The quantity that no step can raise, for states (..., N).

        E = −½ aᵀW a for the Hebb rule, and E = −½ aᵀ(W − I) a − bᵀa for graded neurons.
        """
        pull = states @ self.weights_ - (0 if self.rule == "hebb" else states)
        return -0.5 * (pull * states).sum(axis=-1) - states @ self.bias_

    def trajectories(self, X: ArrayLike) -> Array:
        """The states (steps + 1, n, N) from the start until all are at rest, or until the cap."""
        return np.array([states.copy() for states in self._run(X)])

    def settle(self, X: ArrayLike) -> Array:
        """The last of those states (n, N)."""
        *_, states = self._run(X)
        return states

    def identify(self, states: Array) -> Array:
        """The row of `patterns_` that each state (n, N) is, or SPURIOUS."""
        nearest = (states @ self.patterns_.T).argmax(axis=1)
        return np.where(np.abs(states - self.patterns_[nearest]).max(axis=1) < SAME, nearest, SPURIOUS)

    def transform(self, X: ArrayLike) -> Array:
        """What the network recalls from each row, on the scale of the patterns."""
        states = self.settle(X)
        low, high = self.levels_
        return low + (high - low) * (states + 1) / 2

    def _states(self, X: Array) -> Array:
        low, high = self.levels_
        return (2 * (X - low) / (high - low) - 1).clip(-1, 1)

    def _run(self, X: ArrayLike) -> Iterator[Array]:
        """Yield one array of states again and again, moving only the rows that are not yet at rest."""
        states = self._states(self._new_input(X))
        moving = np.arange(len(states))
        yield states
        for _ in range(self.max_steps):
            before = states[moving]
            after = self.step(before)
            moved = np.abs(after - before).max(axis=1) >= AT_REST
            if not moved.any():
                return
            moving = moving[moved]
            states[moving] = after[moved]
            yield states
