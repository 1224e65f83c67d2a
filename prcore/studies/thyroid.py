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
METHODS = ("Learning machine", "Perceptron")
TESTS = {
    "RT3U": "T3-resin uptake (%)",
    "T4": "Total thyroxine",
    "T3": "Total triiodothyronine",
    "TSH": "Basal TSH",
    "DTSH": "Rise in TSH after TRH",
}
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
        in_turn = np.argsort(np.concatenate([np.arange(len(hyper)), np.arange(len(hypo))]), kind="stable")
        groups = [{"hyper": hyper, "hypo": hypo, "both": np.append(hyper, hypo)[in_turn]}[self.patients], normal]
        if self.seed is not None:
            groups = list(map(np.random.default_rng(self.seed).permutation, groups))
        size = self.size or len(diagnoses)
        training, test, rest = (
            np.concatenate([rows[part] for rows in groups])
            for part in (slice(size), slice(size, size + TEST_SIZE), slice(size, None))
        )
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
    means: Array  # of each test over the training rows, as are the standard deviations
    deviations: Array
    runs: tuple[Run, ...]  # one for each of METHODS
    rows: Array = field(repr=False)
    test_rows: Array = field(repr=False)
    other_rows: Array = field(repr=False)
    passes: int = field(repr=False)

    @property
    def diagnoses(self) -> Array:
        return labelled("thyroid").y[self.rows]

    def standardised(self, X: Array) -> Array:
        return (X - self.means) / self.deviations

    def scores(self, rows: Array, a: Array) -> Array:
        """g(x) = w·z + b, which is above 0 for those called patients."""
        return self.standardised(labelled("thyroid").X[rows]) @ a[:-1] + a[-1]

    def frame(self) -> pd.DataFrame:
        return people(np.append(self.rows, self.test_rows)).assign(
            Use=["Train"] * len(self.rows) + ["Test"] * len(self.test_rows)
        )


def train_both(cohort: Cohort, passes: int = 100) -> Training:
    rows, test_rows, other_rows = cohort.split()
    X = labelled("thyroid").X[rows]
    scaler = Scaler().fit(X)
    runs = tuple(train(method, scaler.transform(X), signs_of(rows)) for method in methods(passes))
    return Training(scaler.centre_, scaler.scale_, runs, rows, test_rows, other_rows, passes)


@dataclass(frozen=True)
class Steps(Result):
    steps: tuple[Step, ...]  # one for each of METHODS


def step_both(training: Training, number: int) -> Steps:
    """A method that has already finished stays at its end."""
    return Steps(tuple(step_of(run, number) for run in training.runs))


@dataclass(frozen=True)
class Assessment(Result):
    totals: dict[str, int]  # for each measure, the people judged
    right: dict[str, tuple[int, ...]]  # and how many of them each of METHODS gets right


def assess(training: Training) -> Assessment:
    """Leave-one-out runs over the training and test rows together, and standardises afresh each time."""
    X, measures = labelled("thyroid").X, {"Recognition rate": training.rows}
    if len(training.test_rows):
        measures |= {"Predictive ability": training.test_rows, "Everyone else": training.other_rows}
    right = {
        name: tuple(int(np.sum(signs_of(rows) * training.scores(rows, run.weights) > 0)) for run in training.runs)
        for name, rows in measures.items()
    }
    rows = np.append(training.rows, training.test_rows)
    rows = rows[np.argsort(-signs_of(rows), kind="stable")]  # patients first, as in training
    right["Leave-one-out"] = tuple(
        leave_one_out(method, X[rows], signs_of(rows), transformer=Scaler()).correct
        for method in track(methods(training.passes))
    )
    return Assessment({name: len(rows) for name, rows in (measures | {"Leave-one-out": rows}).items()}, right)


@dataclass(frozen=True)
class Overlap(Result):
    proof: Separability  # its rows count within `rows`
    rows: Array = field(repr=False)
    X: Array = field(repr=False)
    diagnoses: Array = field(repr=False)

    def blend(self, sign: int) -> tuple[Array, Array]:
        """The shares (m,) and test values (m, 5) of one group's members in the proof."""
        own = signs_of(self.rows[self.proof.rows]) == sign
        return self.proof.shares[own], self.X[self.proof.rows[own]]

    def frame(self) -> pd.DataFrame:
        return people(self.rows)


def find_overlap(patients: str) -> Overlap:
    data, (rows, _, _) = labelled("thyroid"), Cohort(patients, None).split()
    return Overlap(separability(data.X[rows], signs_of(rows)), rows, data.X[rows], data.y[rows])


@dataclass(frozen=True)
class Machines(Result):
    trainings: tuple[Training, ...]  # hyper against normal, and hypo against normal
    right: int  # of all 215, when "patient" means that either machine says so

    def frame(self) -> pd.DataFrame:
        return people(np.arange(len(labelled("thyroid").y)))


def two_machines(size: int | None = None) -> Machines:
    trainings = tuple(train_both(Cohort(patients, size)) for patients in CLASSES[:2])
    everyone = np.arange(len(labelled("thyroid").y))
    ill = np.any([each.scores(everyone, each.runs[0].weights) > 0 for each in trainings], axis=0)
    return Machines(trainings, int(np.sum(ill == (signs_of(everyone) > 0))))


@dataclass(frozen=True)
class Diagnosis(Result):
    verdicts: tuple[str, ...]  # the machines that say "patient"
    scores: Array  # (2,)
    standardised: Array  # (2, 5)
    terms: Array  # (2, 6): each wⱼzⱼ, and then b
    unusual: tuple[str, ...]  # tests whose value lies outside all that were trained on


def diagnose(machines: Machines, values: tuple[float, ...]) -> Diagnosis:
    x = np.array(values)
    Z = np.array([each.standardised(x) for each in machines.trainings])
    terms = np.column_stack([Z, np.ones(2)]) * [each.runs[0].weights for each in machines.trainings]
    seen = labelled("thyroid").X[np.concatenate([each.rows for each in machines.trainings])]
    outside = (x < seen.min(axis=0)) | (x > seen.max(axis=0))
    scores = terms.sum(axis=1)
    verdicts = tuple(name for name, g in zip(CLASSES[:2], scores, strict=True) if g > 0)
    return Diagnosis(verdicts, scores, Z, terms, tuple(np.array(list(TESTS))[outside].tolist()))
