"""Both kinds of network on the same damaged letters."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.neural.hopfield import RULES, SPURIOUS, Hopfield
from prcore.progress import track
from prcore.studies.noisy_letters.alphabet import COLUMNS, LEVELS, ROWS, Noise, names, pixel_frame, pixels_of
from prcore.studies.noisy_letters.reading import Reader
from prcore.studies.noisy_letters.recall import Ending, ending_of
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array

NETWORKS = (*RULES, "back-propagation")
TRIALS = 260  # damaged letters behind each share, or a few fewer, so that each letter has as many
HEBB_CAPACITY = 0.138  # random patterns for each neuron


@dataclass(frozen=True)
class Drawing(Result):
    best: tuple[str, ...]  # the letters with the five largest outputs
    outputs: Array
    ending: Ending
    distances: tuple[int, int]  # in pixels, to the letter read and to the runner-up
    pixels: Array = field(repr=False)
    recalled: Array = field(repr=False)

    def frame(self) -> pd.DataFrame:
        return pixel_frame(np.array([self.pixels, self.recalled]), Picture=("Drawn", "Recalled"))


def read_drawing(reader: Reader, pixels: tuple[int, ...]) -> Drawing:
    if not any(pixels):
        raise InputError(msg("The pad is blank. Click or drag on it to draw a letter."))
    x = np.array(pixels, dtype=float)
    outputs = reader.model.outputs([x])[0]
    order = np.argsort(-outputs)[:5]
    best = tuple(names()[i] for i in order)
    first, second = (pixels_of(best[:2]) != x).sum(axis=1).tolist()
    memory = Hopfield().fit(pixels_of(names()))
    path = memory.trajectories([x])[:, 0]
    ending = ending_of(memory, names(), path)
    return Drawing(best, outputs[order], ending, (first, second), pixels=x, recalled=(path[-1] + 1) / 2)


@dataclass(frozen=True)
class Round:
    """One set of damaged letters, and what each of NETWORKS makes of them."""

    truth: Array  # (n,) positions in the alphabet
    noisy: Array  # (n, 35)
    answers: Array  # (3, n) positions, or SPURIOUS
    recalled: Array  # (2, n, 35), from 0 to 1

    @property
    def accuracy(self) -> Array:
        return (self.answers == self.truth).mean(axis=1)


def play(reader: Reader, k: int, noise: Noise) -> Round:
    """Each network knows that the letter is one of the first k."""
    patterns = pixels_of(names()[:k])
    truth = np.tile(np.arange(k), TRIALS // k)
    noisy = noise.damage(patterns[truth])
    memories = [Hopfield(rule).fit(patterns) for rule in RULES]
    states = np.array([memory.settle(noisy) for memory in memories])
    answers = [memory.identify(state) for memory, state in zip(memories, states, strict=True)]
    answers.append(reader.model.outputs(noisy)[:, :k].argmax(axis=1))
    return Round(truth, noisy, np.array(answers), (states + 1) / 2)


def hebb_on_random_patterns(k: int, noise: Noise, sets: int = 6) -> float:
    """The share recalled exactly, over several sets of k patterns whose pixels are tosses of a coin."""
    truth = np.tile(np.arange(k), TRIALS // sets // k + 1)
    shares = []
    patterns = np.random.default_rng(noise.seed).integers(0, 2, (sets, k, ROWS * COLUMNS)).astype(float)
    for clean, noisy in zip(patterns, noise.damage(patterns[:, truth]), strict=True):
        memory = Hopfield("hebb").fit(clean)
        shares.append(np.mean(memory.identify(memory.settle(noisy)) == truth))
    return float(np.mean(shares))


@dataclass(frozen=True)
class Contest(Result):
    trials: int
    networks: tuple[str, ...]
    accuracy: Array  # this and the next three have an entry for each network
    correct: Array
    wrong: Array
    spurious: Array
    by_noise: Array  # (levels, 3) accuracies
    capacity: float  # of the Hebb rule, for random patterns
    counts: Array = field(repr=False)
    by_count: Array = field(repr=False)  # (counts, 3)
    random_by_count: Array = field(repr=False)
    shown: Round = field(repr=False)

    def frame(self) -> pd.DataFrame:
        words = np.array([*names(), "spurious"])  # SPURIOUS, being −1, picks the last
        answers = dict(zip(NETWORKS, words[self.shown.answers], strict=True))
        return pixel_frame(self.shown.noisy, Letter=words[self.shown.truth], **answers)


def compare_networks(reader: Reader, k: int, noise: Noise) -> Contest:
    """Vary the number of letters at this noise, then the noise at this number of letters."""
    counts = np.arange(1, len(names()) + 1)
    by_count = []
    on_random = []
    for count in track(counts.tolist()):
        by_count.append(play(reader, count, noise).accuracy)
        on_random.append(hebb_on_random_patterns(count, noise))
    by_noise = [play(reader, k, Noise(level, noise.kind, noise.seed)).accuracy for level in LEVELS]
    shown = play(reader, k, noise)
    correct = (shown.answers == shown.truth).sum(axis=1)
    spurious = (shown.answers == SPURIOUS).sum(axis=1)
    return Contest(
        trials=len(shown.truth),
        networks=NETWORKS,
        accuracy=shown.accuracy,
        correct=correct,
        wrong=len(shown.truth) - correct - spurious,
        spurious=spurious,
        by_noise=np.array(by_noise),
        capacity=HEBB_CAPACITY * ROWS * COLUMNS,
        counts=counts,
        by_count=np.array(by_count),
        random_by_count=np.array(on_random),
        shown=shown,
    )
