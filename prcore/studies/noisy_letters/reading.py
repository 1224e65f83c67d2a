"""A back-propagation network learns the alphabet, then reads damaged copies."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.neural.backprop import BackpropClassifier
from prcore.studies.noisy_letters.alphabet import LEVELS, Noise, names, pixel_frame, pixels_of
from prcore.studies.result import Result
from prcore.validation import Array

GOAL = 0.1  # Σ (t − y)² over all samples and outputs
TRAINING_NOISE = 0.1
MAX_EPOCHS = {"lm": 20, "batch": 3000}
COPIES = 40  # of each letter, behind each accuracy


@dataclass(frozen=True)
class Reader(Result):
    sizes: tuple[int, ...]
    goal: float
    n_weights: int
    n_epochs: int
    reached_goal: bool
    squared_error: float
    model: BackpropClassifier = field(repr=False)
    epochs: Array = field(repr=False)
    curve: Array = field(repr=False)  # the squared error after each of `epochs`
    answers: Array = field(repr=False)  # (stages, 26): how it then read each clean letter, from 0 for A
    X: Array = field(repr=False)

    def frame(self) -> pd.DataFrame:
        return pixel_frame(self.X, Letter=2 * names())


def train_reader(solver: str = "lm", hidden: int = 40, seed: int = 0) -> Reader:
    """Train on the clean alphabet and one noisy copy."""
    clean = pixels_of(names())
    noisy = clean + np.random.default_rng(seed).normal(0, TRAINING_NOISE, clean.shape)
    X = np.vstack([clean, noisy])
    model = BackpropClassifier(
        hidden=hidden,
        output="linear",
        solver=solver,
        goal=GOAL / 2,  # E is half the squared error
        max_epochs=MAX_EPOCHS[solver],
        tol=0,
        weight_decay=0,
        initial_weights=0.3,
        standardise=False,
        record=True,
        random_state=seed,
    ).fit(X, np.arange(len(X)) % len(clean))
    epochs = np.array([snapshot.epoch for snapshot in model.history_])
    curve = np.array([2 * snapshot.error for snapshot in model.history_])
    answers = np.array([model.at(snapshot).predict(clean) for snapshot in model.history_], np.uint8)
    return Reader(
        sizes=model.network_.sizes,
        goal=GOAL,
        n_weights=len(model.network_.weights),
        n_epochs=model.n_epochs_,
        reached_goal=bool(curve[-1] <= GOAL),
        squared_error=float(curve[-1]),
        model=model.at(model.history_[-1]),  # without its history
        epochs=epochs,
        curve=curve,
        answers=answers,
        X=X,
    )


@dataclass(frozen=True)
class Progress(Result):
    epoch: int
    squared_error: float
    letters: int
    correct: int
    read_as: Array


def progress_at(reader: Reader, stage: int) -> Progress:
    """How the network read the clean letters at a stage of its training. Stage 0 is before any."""
    letters = np.array(names())
    read_as = letters[reader.answers[stage]]
    correct = int(np.sum(read_as == letters))
    return Progress(int(reader.epochs[stage]), float(reader.curve[stage]), len(letters), correct, read_as)


@dataclass(frozen=True)
class Readings(Result):
    letters: int
    correct: int
    read_as: Array
    wrong: Array = field(repr=False)
    noisy: Array = field(repr=False)
    hidden: Array = field(repr=False)  # what the hidden units put out (26, units)
    outputs: Array = field(repr=False)

    def frame(self) -> pd.DataFrame:
        return pixel_frame(self.noisy, Letter=names(), Reading=self.read_as)


def read_alphabet(reader: Reader, noise: Noise) -> Readings:
    """Damage each letter once, and take the output unit that answers most strongly."""
    letters = np.array(names())
    noisy, hidden, outputs = reader.model.network_.forward(noise.damage(pixels_of(names())))
    read_as = letters[outputs.argmax(axis=1)]
    wrong = read_as != letters
    return Readings(len(letters), int(np.sum(~wrong)), read_as, wrong, noisy, hidden, outputs)


@dataclass(frozen=True)
class Accuracy(Result):
    trials: int
    accuracy: dict[float, float]  # at each level of noise


def accuracy_against_noise(reader: Reader, kind: str = "gaussian", seed: int = 0) -> Accuracy:
    truth = np.tile(np.arange(len(names())), COPIES)
    clean = pixels_of(names())[truth]
    accuracy = [reader.model.score(noisy, truth) for noisy in Noise(0, kind, seed).sweep(clean, LEVELS)]
    return Accuracy(len(truth), dict(zip(LEVELS, accuracy, strict=True)))
