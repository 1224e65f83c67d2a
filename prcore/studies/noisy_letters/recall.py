"""Hopfield's network recalls a letter, and a network of two neurons shows how."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.neural.hopfield import SAME, SPURIOUS, Hopfield
from prcore.studies import plane
from prcore.studies.noisy_letters.alphabet import Noise, pixel_frame, pixels_of
from prcore.studies.result import Result
from prcore.validation import Array

STARTS = 15
SQUARE: plane.Window = ((-1.0, 1.0), (-1.0, 1.0))


@dataclass(frozen=True)
class Ending:
    """Where a recall ends, beside the stored letter that is most like it."""

    nearest: str
    pixels_off: int
    spurious: bool  # it is no stored letter
    negative_of: str | None  # a stored letter, if the state is that with ink and paper exchanged
    at_rest: bool  # false if the cap on steps came first


def ending_of(memory: Hopfield, stored: tuple[str, ...], path: Array) -> Ending:
    state = path[-1]
    nearest = int((memory.patterns_ @ state).argmax())
    itself, negative = memory.identify(np.array([state, -state]))
    return Ending(
        stored[nearest],
        pixels_off=int((np.abs(state - memory.patterns_[nearest]) >= SAME).sum()),
        spurious=bool(itself == SPURIOUS),
        negative_of=None if negative == SPURIOUS else stored[negative],
        at_rest=len(path) <= memory.max_steps,
    )


@dataclass(frozen=True)
class Recall(Result):
    ending: Ending
    energies: Array
    unstable: tuple[str, ...]  # stored letters that the network does not even hold still
    states: Array = field(repr=False)  # (steps + 1, 35), from −1 to 1
    memory: Hopfield = field(repr=False)

    @property
    def pixels(self) -> Array:
        return (self.states + 1) / 2

    def busiest(self, step: int) -> tuple[int, float]:
        """The neuron that moved most in a step, and the sum Σⱼ wᵢⱼ aⱼ that moved it."""
        before, after = self.states[max(step - 1, 0)], self.states[step]
        i = int(np.abs(after - before).argmax())
        seen = np.concatenate([after[:i], before[i:]]) if self.memory.rule == "hebb" else before
        return i, float(self.memory.weights_[i] @ seen)

    def frame(self) -> pd.DataFrame:
        return pixel_frame(self.states, Step=range(len(self.states)), Energy=self.energies)


def recall(stored: tuple[str, ...], rule: str, letter: str, noise: Noise) -> Recall:
    memory = Hopfield(rule).fit(pixels_of(stored))
    states = memory.trajectories(noise.damage(pixels_of([letter])))[:, 0]
    unstable = tuple(name for name, stable in zip(stored, memory.stable_, strict=True) if not stable)
    return Recall(ending_of(memory, stored, states), memory.energy(states), unstable, states, memory)


@dataclass(frozen=True)
class StateSpace(Result):
    weights: Array
    bias: Array
    ends: Array  # (16, 2): the reader's own start comes last
    spurious: Array
    paths: Array = field(repr=False)  # (steps + 1, 16, 2)
    energy: plane.Grid = field(repr=False)  # above its lowest value

    def frame(self) -> pd.DataFrame:
        step, path = np.indices(self.paths.shape[:2]).reshape(2, -1)
        a1, a2 = self.paths.reshape(-1, 2).T
        return pd.DataFrame({"Start": path + 1, "Step": step, "a1": a1, "a2": a2})


def two_neurons(patterns: tuple[tuple[int, int], ...], start: tuple[float, float], seed: int = 0) -> StateSpace:
    """Run a two-neuron network from some random starts, and from one chosen start."""
    memory = Hopfield("li-michel-porod").fit(patterns)
    paths = memory.trajectories(np.vstack([np.random.default_rng(seed).uniform(-1, 1, (STARTS, 2)), start]))
    grid = plane.evaluate(memory.energy, SQUARE, equal=False)
    energy = plane.Grid(grid.values - grid.values.min(), grid.extent, ((-1.1, 1.1), (-1.1, 1.1)))
    spurious = memory.identify(paths[-1]) == SPURIOUS
    return StateSpace(memory.weights_.round(12), memory.bias_.round(12), paths[-1].round(4), spurious, paths, energy)
