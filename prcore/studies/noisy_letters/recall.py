"""Hopfield's network recalls a letter, and a network of two neurons shows how."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.neural.hopfield import SAME, SPURIOUS, Hopfield
from prcore.studies import plane
from prcore.studies.noisy_letters.alphabet import COLUMNS, Noise, pixel_frame, pixels_of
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
    steps: int
    energies: Array
    unstable: tuple[str, ...]  # stored letters that the network does not even hold still
    unstable_count: int
    states: Array = field(repr=False)  # (steps + 1, 35), from −1 to 1
    memory: Hopfield = field(repr=False)

    @property
    def pixels(self) -> Array:
        return (self.states + 1) / 2

    def frame(self) -> pd.DataFrame:
        return pixel_frame(self.states, Step=range(len(self.states)), Energy=self.energies)


def recall(stored: tuple[str, ...], rule: str, letter: str, noise: Noise) -> Recall:
    memory = Hopfield(rule).fit(pixels_of(stored))
    states = memory.trajectories(noise.damage(pixels_of([letter])))[:, 0]
    unstable = tuple(name for name, stable in zip(stored, memory.stable_, strict=True) if not stable)
    ending = ending_of(memory, stored, states)
    return Recall(ending, len(states) - 1, memory.energy(states), unstable, len(unstable), states, memory)


@dataclass(frozen=True)
class Step(Result):
    """One step of a recall, and the neuron that moved most in it. All places count from 1."""

    step: int
    energy_drop: float
    neuron: int
    row: int
    column: int
    before: float
    total: float  # Σⱼ wᵢⱼ aⱼ
    bias: float
    after: float


def look_at(result: Recall, step: int) -> Step:
    before = result.states[step - 1]
    after = result.states[step]
    i = int(np.abs(after - before).argmax())
    seen = before
    if result.memory.rule == "hebb":  # the neurons before this one have already had their turn
        seen = np.concatenate([after[:i], before[i:]])
    return Step(
        step=step,
        energy_drop=max(0.0, result.energies[step - 1] - result.energies[step]),
        neuron=i + 1,
        row=i // COLUMNS + 1,
        column=i % COLUMNS + 1,
        before=before[i],
        total=round(result.memory.weights_[i] @ seen, 9),
        bias=round(result.memory.bias_[i], 9),
        after=after[i],
    )


@dataclass(frozen=True)
class StateSpace(Result):
    weights: Array
    bias: Array
    steps: int  # until every start is at rest
    your_end: Array
    random_starts: int
    recalled: int  # of those, the starts that end at a stored pattern
    ends: Array  # (16, 2): the reader's own start comes last
    spurious: Array
    patterns: Array = field(repr=False)
    paths: Array = field(repr=False)  # (steps + 1, 16, 2)
    energy: plane.Grid = field(repr=False)  # above its lowest value

    def frame(self) -> pd.DataFrame:
        step, path = np.indices(self.paths.shape[:2]).reshape(2, -1)
        a1, a2 = self.paths.reshape(-1, 2).T
        return pd.DataFrame({"Start": path + 1, "Step": step, "a1": a1, "a2": a2})


def two_neurons(patterns: tuple[tuple[int, int], ...], start: tuple[float, float], seed: int = 0) -> StateSpace:
    """Run a two-neuron network from some random starts, and from one chosen start."""
    memory = Hopfield("li-michel-porod").fit(patterns)
    random_starts = np.random.default_rng(seed).uniform(-1, 1, (STARTS, 2))
    paths = memory.trajectories(np.vstack([random_starts, start]))
    ends = paths[-1].round(4)
    spurious = memory.identify(paths[-1]) == SPURIOUS
    grid = plane.evaluate(memory.energy, SQUARE, equal=False)
    return StateSpace(
        weights=memory.weights_.round(12),
        bias=memory.bias_.round(12),
        steps=len(paths) - 1,
        your_end=ends[-1],
        random_starts=STARTS,
        recalled=int(np.sum(~spurious[:-1])),
        ends=ends,
        spurious=spurious,
        patterns=memory.patterns_,
        paths=paths,
        energy=plane.Grid(grid.values - grid.values.min(), grid.extent, ((-1.1, 1.1), (-1.1, 1.1))),
    )
