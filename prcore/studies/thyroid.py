"""One class against others, such as normal people against thyroid patients, by error correction."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.error_correction import ErrorCorrection
from prcore.classify.learning_machine import LinearLearningMachine
from prcore.classify.perceptron import Perceptron
from prcore.classify.separability import Separability, separability
from prcore.evaluate.cross_validation import leave_one_out
from prcore.features.scaler import Scaler
from prcore.io.csv_out import with_columns
from prcore.progress import track
from prcore.studies.corrections import Run, Step, in_order, step_of, train
from prcore.studies.measurements import Measurements
from prcore.studies.result import Result
from prcore.studies.subsets import check_classes
from prcore.validation import Array

TEST_SIZE = 2  # samples of each group


@dataclass(frozen=True)
class Groups:
    """The classes whose score should be positive, and the class whose score should be negative."""

    positive: tuple[str, ...] = ("hyper",)
    negative: str = "normal"

    def signs(self, y: Array) -> Array:
        return np.where(y == self.negative, -1.0, 1.0)

    def rows(self, y: Array) -> tuple[Array, Array]:
        """The positions of each group's samples. The positive classes take turns."""
        by_class = [np.flatnonzero(y == name) for name in self.positive]
        turns = np.concatenate([np.arange(len(rows)) for rows in by_class])
        positives = np.concatenate(by_class)[np.argsort(turns, kind="stable")]
        return positives, np.flatnonzero(y == self.negative)

    def split(self, y: Array, size: int | None, seed: int | None = None) -> tuple[Array, Array, Array]:
        """Rows to train on, the next two of each group to test on, and all that are not trained on.

        `size` samples of each group train, or all. With no `seed`, they are the first in the table.
        """
        positives, negatives = self.rows(y)
        if seed is not None:
            rng = np.random.default_rng(seed)
            positives = rng.permutation(positives)
            negatives = rng.permutation(negatives)
        size = size or len(y)
        training = np.append(positives[:size], negatives[:size])
        test = np.append(positives[size : size + TEST_SIZE], negatives[size : size + TEST_SIZE])
        rest = np.append(positives[size:], negatives[size:])
        return training, test, rest


def frame_of(data: Measurements, rows: Array, **more: Array) -> pd.DataFrame:
    measured = pd.DataFrame(data.X[rows], columns=list(data.titles))
    return with_columns(measured, {"Row": data.rows[rows], "Class": data.y[rows], **more})


def methods(passes: int) -> tuple[ErrorCorrection, ErrorCorrection]:
    """Both start from weights of 1, and visit the rows in order."""
    return (
        LinearLearningMachine(start=1.0, max_passes=passes, shuffle=False),
        Perceptron(start=1.0, max_passes=passes, shuffle=False),
    )


@dataclass(frozen=True)
class Training(Result):
    groups: Groups
    n: int
    means: Array  # of each feature over the training rows, as are the standard deviations
    deviations: Array
    runs: tuple[Run, ...]  # the learning machine's, and the perceptron's
    data: Measurements = field(repr=False)
    rows: Array = field(repr=False)
    test_rows: Array = field(repr=False)
    other_rows: Array = field(repr=False)
    passes: int = field(repr=False)
    order: str = field(repr=False)

    @property
    def X(self) -> Array:
        return self.data.X[self.rows]

    @property
    def y(self) -> Array:
        return self.data.y[self.rows]

    def signs(self, rows: Array) -> Array:
        return self.groups.signs(self.data.y[rows])

    def standardised(self, X: Array) -> Array:
        return (X - self.means) / self.deviations

    def scores(self, rows: Array, a: Array) -> Array:
        """g(x) = w·z + b, which is above 0 for the samples that are put in the positive group."""
        return self.standardised(self.data.X[rows]) @ a[:-1] + a[-1]

    def frame(self) -> pd.DataFrame:
        use = np.repeat(["Train", "Test"], [len(self.rows), len(self.test_rows)])
        return frame_of(self.data, np.append(self.rows, self.test_rows), Use=use)


def train_both(
    data: Measurements,
    groups: Groups,
    size: int | None = 8,
    seed: int | None = None,
    passes: int = 100,
    order: str = "grouped",
) -> Training:
    """Train on `size` samples of each group, or on all. With no `seed`, they are the first in the table."""
    rows, test_rows, other_rows = groups.split(data.y, size, seed)
    rows = in_order(rows, groups.signs(data.y[rows]), order)
    scaler = Scaler().fit(data.X[rows])
    Z = scaler.transform(data.X[rows])
    signs = groups.signs(data.y[rows])
    runs = tuple(train(method, Z, signs) for method in methods(passes))
    return Training(
        groups, len(rows), scaler.centre_, scaler.scale_, runs, data, rows, test_rows, other_rows, passes, order
    )


@dataclass(frozen=True)
class Steps(Result):
    steps: tuple[Step, ...]  # one for each method


def step_both(training: Training, number: int) -> Steps:
    """A method that has already finished stays at its end."""
    return Steps(tuple(step_of(run, number) for run in training.runs))


@dataclass(frozen=True)
class Measure:
    name: str  # "training", "test", "unseen" or "left_out"
    samples: int
    right: tuple[int, ...]  # how many of them each method gets right
    rates: tuple[float, ...]


@dataclass(frozen=True)
class Assessment(Result):
    measures: tuple[Measure, ...]

    def __getitem__(self, name: str) -> Measure:
        return next(measure for measure in self.measures if measure.name == name)


def assess(training: Training) -> Assessment:
    """Leave-one-out runs over the training and test rows together, and standardises afresh each time."""

    def measure(name: str, rows: Array, right: list[int]) -> Measure:
        return Measure(name, len(rows), tuple(right), tuple(each / len(rows) for each in right))

    groups = training.groups
    y = training.data.y[np.append(training.rows, training.other_rows)]
    check_classes(np.where(y == groups.negative, y, groups.positive[0]), least=2)  # or some fold would lack a group
    measures = []
    for name, rows in (("training", training.rows), ("test", training.test_rows), ("unseen", training.other_rows)):
        if len(training.test_rows) or name == "training":
            margins = [training.signs(rows) * training.scores(rows, run.weights) for run in training.runs]
            measures.append(measure(name, rows, [int(np.sum(each > 0)) for each in margins]))
    rows = np.append(training.rows, training.test_rows)
    rows = in_order(rows, training.signs(rows), training.order)
    X = training.data.X[rows]
    right = []
    for method in track(methods(training.passes)):
        right.append(leave_one_out(method, X, training.signs(rows), transformer=Scaler()).correct)
    return Assessment((*measures, measure("left_out", rows, right)))


@dataclass(frozen=True)
class Blend:
    """A weighted average of samples."""

    size: int
    file_rows: Array  # counted from 1
    shares: Array
    average: Array


@dataclass(frozen=True)
class Overlap(Result):
    separable: bool
    w: Array  # of a hyperplane that separates them, if one does
    b: float
    positives: Blend  # two weighted averages that are equal, if none does
    negatives: Blend
    groups: Groups = field(repr=False)
    data: Measurements = field(repr=False)
    rows: Array = field(repr=False)
    proof: Separability = field(repr=False)  # its rows count within `rows`

    def frame(self) -> pd.DataFrame:
        return frame_of(self.data, self.rows)


def find_overlap(data: Measurements, groups: Groups) -> Overlap:
    rows = np.concatenate(groups.rows(data.y))
    signs = groups.signs(data.y[rows])
    proof = separability(data.X[rows], signs)

    def blend(sign: int) -> Blend:
        own = signs[proof.rows] == sign
        members = rows[proof.rows[own]]
        return Blend(len(members), data.rows[members], proof.shares[own], proof.shares[own] @ data.X[members])

    return Overlap(proof.separable, proof.w, proof.b, blend(1), blend(-1), groups, data, rows, proof)


@dataclass(frozen=True)
class Machines(Result):
    classes: tuple[str, ...]  # each has a machine, which tells it from the negative class
    negative: str
    trainings: tuple[Training, ...]
    samples: int
    right: int  # of all those, when a sample is positive if any machine says so
    data: Measurements = field(repr=False)

    def frame(self) -> pd.DataFrame:
        return self.data.frame()


def machine_for_each(
    data: Measurements, negative: str = "normal", size: int | None = None, order: str = "grouped"
) -> Machines:
    """Train a learning machine for each other class against the negative one."""
    classes = tuple(name for name in data.classes if name != negative)
    trainings = tuple(train_both(data, Groups((name,), negative), size, order=order) for name in classes)
    every_row = np.arange(len(data.y))
    scores = np.array([each.scores(every_row, each.runs[0].weights) for each in trainings])
    says_positive = (scores > 0).any(axis=0)
    right = int(np.sum(says_positive == (data.y != negative)))
    return Machines(classes, negative, trainings, len(data.y), right, data)


@dataclass(frozen=True)
class Diagnosis(Result):
    verdicts: tuple[str, ...]  # the classes whose machines give a positive score
    scores: Array  # (machines,)
    standardised: Array  # (machines, d)
    terms: Array  # (machines, d + 1): each wⱼzⱼ, and then b
    unusual: tuple[str, ...]  # the titles of the features whose value lies outside all that were trained on


def diagnose(machines: Machines, values: tuple[float, ...]) -> Diagnosis:
    """Score a new sample with every machine. Each claims it for its own class if the score is above 0."""
    x = np.array(values)
    Z = np.array([each.standardised(x) for each in machines.trainings])  # a row z for each machine
    a = np.array([each.runs[0].weights for each in machines.trainings])  # and a row (w, b)
    terms = np.column_stack([Z, np.ones(len(Z))]) * a
    scores = terms.sum(axis=1)  # g = w·z + b
    seen = np.vstack([each.X for each in machines.trainings])
    outside = (x < seen.min(axis=0)) | (x > seen.max(axis=0))
    verdicts = tuple(name for name, g in zip(machines.classes, scores, strict=True) if g > 0)
    unusual = tuple(title for title, is_outside in zip(machines.data.titles, outside, strict=True) if is_outside)
    return Diagnosis(verdicts, scores, Z, terms, unusual)
