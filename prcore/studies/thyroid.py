"""Thyroid patients against normal people, by the linear learning machine and the perceptron."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.error_correction import ErrorCorrection
from prcore.classify.learning_machine import LinearLearningMachine
from prcore.classify.perceptron import Perceptron
from prcore.classify.separability import Separability, separability
from prcore.datasets import labelled
from prcore.evaluate.cross_validation import leave_one_out
from prcore.features.scaler import Scaler
from prcore.progress import track
from prcore.studies.corrections import Run, Step, step_of, train
from prcore.studies.result import Result
from prcore.validation import Array

CLASSES = ("hyper", "hypo", "normal")
TESTS = ("RT3U", "T4", "T3", "TSH", "DTSH")
TEST_SIZE = 2  # people of each group


@dataclass(frozen=True)
class Cohort:
    patients: str = "hyper"  # or "hypo", or "both"
    size: int | None = 8  # of each group, to train on; None for everyone
    seed: int | None = None  # None takes the first in the file

    def split(self) -> tuple[Array, Array, Array]:
        """Rows to train on, the next two of each group to test on, and all that are not trained on."""
        diagnoses = labelled("thyroid").y
        hyper, hypo, normal = (np.flatnonzero(diagnoses == name) for name in CLASSES)
        if self.patients == "both":  # a patient of each kind in turn
            turns = np.concatenate([np.arange(len(hyper)), np.arange(len(hypo))])
            patients = np.append(hyper, hypo)[np.argsort(turns, kind="stable")]
        else:
            patients = np.flatnonzero(diagnoses == self.patients)
        if self.seed is not None:
            rng = np.random.default_rng(self.seed)
            patients = rng.permutation(patients)
            normal = rng.permutation(normal)
        size = self.size or len(diagnoses)
        training = np.append(patients[:size], normal[:size])
        test = np.append(patients[size : size + TEST_SIZE], normal[size : size + TEST_SIZE])
        rest = np.append(patients[size:], normal[size:])
        return training, test, rest


def signs_of(rows: Array) -> Array:
    """+1 for a patient, and −1 for a normal person."""
    return np.where(labelled("thyroid").y[rows] == "normal", -1.0, 1.0)


def people(rows: Array) -> pd.DataFrame:
    data = labelled("thyroid")
    return pd.DataFrame({"Row": rows + 1, "Diagnosis": data.y[rows], **dict(zip(TESTS, data.X[rows].T, strict=True))})


def methods(passes: int) -> tuple[ErrorCorrection, ErrorCorrection]:
    """Both start from weights of 1, and visit the rows in order."""
    return (
        LinearLearningMachine(start=1.0, max_passes=passes, shuffle=False),
        Perceptron(start=1.0, max_passes=passes, shuffle=False),
    )


@dataclass(frozen=True)
class Training(Result):
    n: int
    means: Array  # of each test over the training rows, as are the standard deviations
    deviations: Array
    runs: tuple[Run, ...]  # the learning machine's, and the perceptron's
    rows: Array = field(repr=False)
    test_rows: Array = field(repr=False)
    other_rows: Array = field(repr=False)
    passes: int = field(repr=False)

    @property
    def X(self) -> Array:
        return labelled("thyroid").X[self.rows]

    @property
    def diagnoses(self) -> Array:
        return labelled("thyroid").y[self.rows]

    def standardised(self, X: Array) -> Array:
        return (X - self.means) / self.deviations

    def scores(self, rows: Array, a: Array) -> Array:
        """g(x) = w·z + b, which is above 0 for those called patients."""
        return self.standardised(labelled("thyroid").X[rows]) @ a[:-1] + a[-1]

    def frame(self) -> pd.DataFrame:
        use = np.repeat(["Train", "Test"], [len(self.rows), len(self.test_rows)])
        return people(np.append(self.rows, self.test_rows)).assign(Use=use)


def train_both(cohort: Cohort, passes: int = 100) -> Training:
    rows, test_rows, other_rows = cohort.split()
    X = labelled("thyroid").X[rows]
    scaler = Scaler().fit(X)
    runs = tuple(train(method, scaler.transform(X), signs_of(rows)) for method in methods(passes))
    return Training(len(rows), scaler.centre_, scaler.scale_, runs, rows, test_rows, other_rows, passes)


@dataclass(frozen=True)
class Steps(Result):
    steps: tuple[Step, ...]  # one for each method


def step_both(training: Training, number: int) -> Steps:
    """A method that has already finished stays at its end."""
    return Steps(tuple(step_of(run, number) for run in training.runs))


@dataclass(frozen=True)
class Measure:
    name: str  # "training", "test", "unseen" or "left_out"
    people: int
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

    measures = []
    for name, rows in (("training", training.rows), ("test", training.test_rows), ("unseen", training.other_rows)):
        if len(training.test_rows) or name == "training":
            margins = [signs_of(rows) * training.scores(rows, run.weights) for run in training.runs]
            measures.append(measure(name, rows, [int(np.sum(each > 0)) for each in margins]))
    rows = np.append(training.rows, training.test_rows)
    rows = rows[np.argsort(-signs_of(rows), kind="stable")]  # patients first, as in training
    X = labelled("thyroid").X[rows]
    right = []
    for method in track(methods(training.passes)):
        right.append(leave_one_out(method, X, signs_of(rows), transformer=Scaler()).correct)
    return Assessment((*measures, measure("left_out", rows, right)))


@dataclass(frozen=True)
class Blend:
    """A weighted average of people."""

    size: int
    file_rows: Array  # counted from 1
    shares: Array
    average: Array


@dataclass(frozen=True)
class Overlap(Result):
    separable: bool
    w: Array  # of a hyperplane that separates them, if one does
    b: float
    patients: Blend  # two weighted averages that are equal, if none does
    normals: Blend
    rows: Array = field(repr=False)
    X: Array = field(repr=False)
    diagnoses: Array = field(repr=False)
    proof: Separability = field(repr=False)  # its rows count within `rows`

    def frame(self) -> pd.DataFrame:
        return people(self.rows)


def find_overlap(patients: str) -> Overlap:
    data = labelled("thyroid")
    rows, _, _ = Cohort(patients, None).split()
    proof = separability(data.X[rows], signs_of(rows))

    def blend(sign: int) -> Blend:
        own = signs_of(rows[proof.rows]) == sign
        members = rows[proof.rows[own]]
        return Blend(len(members), members + 1, proof.shares[own], proof.shares[own] @ data.X[members])

    return Overlap(proof.separable, proof.w, proof.b, blend(1), blend(-1), rows, data.X[rows], data.y[rows], proof)


@dataclass(frozen=True)
class Machines(Result):
    trainings: tuple[Training, ...]  # hyper against normal, and hypo against normal
    people: int
    right: int  # of all those, when "patient" means that either machine says so

    def frame(self) -> pd.DataFrame:
        return people(np.arange(len(labelled("thyroid").y)))


def two_machines(size: int | None = None) -> Machines:
    trainings = tuple(train_both(Cohort(patients, size)) for patients in CLASSES[:2])
    everyone = np.arange(len(labelled("thyroid").y))
    hyper, hypo = (each.scores(everyone, each.runs[0].weights) for each in trainings)
    ill = (hyper > 0) | (hypo > 0)
    return Machines(trainings, len(everyone), int(np.sum(ill == (signs_of(everyone) > 0))))


@dataclass(frozen=True)
class Diagnosis(Result):
    verdicts: tuple[str, ...]  # the machines that say "patient"
    scores: Array  # (2,)
    standardised: Array  # (2, 5)
    terms: Array  # (2, 6): each wⱼzⱼ, and then b
    unusual: tuple[str, ...]  # tests whose value lies outside all that were trained on


def diagnose(machines: Machines, values: tuple[float, ...]) -> Diagnosis:
    """Score a person's five tests with both machines. Each says "patient" if its score is above 0."""
    x = np.array(values)
    Z = np.array([each.standardised(x) for each in machines.trainings])  # a row z for each machine
    a = np.array([each.runs[0].weights for each in machines.trainings])  # and a row (w, b)
    terms = np.column_stack([Z, np.ones(2)]) * a
    scores = terms.sum(axis=1)  # g = w·z + b
    seen = labelled("thyroid").X[np.concatenate([each.rows for each in machines.trainings])]
    outside = (x < seen.min(axis=0)) | (x > seen.max(axis=0))
    verdicts = tuple(name for name, g in zip(CLASSES[:2], scores, strict=True) if g > 0)
    return Diagnosis(verdicts, scores, Z, terms, tuple(np.array(TESTS)[outside].tolist()))
