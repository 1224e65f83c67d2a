"""A network learns to predict a number, and networks of several shapes are compared."""

import time
from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pandas as pd

from prcore.datasets import labelled
from prcore.features.scaler import Scaler
from prcore.io.csv_out import with_columns
from prcore.neural.backprop import BackpropRegressor
from prcore.progress import track
from prcore.studies.holdout import random_half
from prcore.studies.measurements import Measurements
from prcore.studies.result import Result
from prcore.validation import Array, check_choice

PROBLEMS = ("wave", "diabetes")
NOISE = 0.1  # the standard deviation added to the known function
WIDTHS = (5, 6, 7, 8, 9, 10)
DEPTHS = (1, 2)
REPEATS = 5


def wave(x: Array) -> Array:
    return np.sin(2 * x) + 0.3 * x


@dataclass(frozen=True, eq=False)
class Problem:
    name: str  # one of PROBLEMS, or "table"
    X: Array
    y: Array
    features: tuple[str, ...]
    training: Array  # true for the rows to train on
    target: str = "Target"

    def rms_error(self, predicted: Array, rows: Array) -> float:
        return float(np.sqrt(np.mean((self.y - predicted)[rows] ** 2)))

    @property
    def linear_error(self) -> float:
        """The test error of the least-squares line or plane."""
        A = np.column_stack([Scaler().fit_transform(self.X), np.ones(len(self.X))])
        weights = np.linalg.lstsq(A[self.training], self.y[self.training])[0]
        return self.rms_error(A @ weights, ~self.training)

    def frame(self) -> pd.DataFrame:
        use = np.where(self.training, "Training", "Test")
        return with_columns(pd.DataFrame(self.X, columns=self.features), {self.target: self.y, "Use": use})


def load_problem(source: str | Measurements, seed: int) -> Problem:
    """The data, with half of the rows set aside for testing."""
    rng = np.random.default_rng(seed)
    if isinstance(source, Measurements):
        return Problem("table", source.X, source.y, source.titles, random_half(len(source.y), rng), str(source.label))
    check_choice("problem", source, PROBLEMS)
    if source == "wave":
        x = rng.uniform(-3, 3, 200)
        y = wave(x) + rng.normal(0, NOISE, len(x))
        return Problem(source, x[:, None], y, ("x",), np.arange(len(x)) % 2 == 0)
    data = labelled(source)
    return Problem(source, data.X, data.y.astype(float), data.features, random_half(len(data.y), rng))


def example_rows(name: str = "wave") -> pd.DataFrame:
    return load_problem(name, 0).frame().drop(columns="Use").round(4)


def fitted(problem: Problem, hidden: tuple[int, ...], epochs: int, seed: int, record: bool) -> BackpropRegressor:
    """The plain online method, for a fixed number of epochs."""
    model = BackpropRegressor(
        hidden, learning_rate=0.1, max_epochs=epochs, tol=0, weight_decay=0, record=record, random_state=seed
    )
    return model.fit(problem.X[problem.training], problem.y[problem.training])


@dataclass(frozen=True)
class Regression(Result):
    epochs: Array  # this and the next three have an entry for each stage
    training_error: Array
    test_error: Array
    predictions: Array = field(repr=False)
    best_epoch: int
    least_test_error: float
    linear_error: float
    problem: Problem = field(repr=False)


def regress(problem: str | Measurements, hidden: tuple[int, ...], epochs: int, seed: int = 0) -> Regression:
    data = load_problem(problem, seed)
    model = fitted(data, hidden, epochs, seed, record=True)
    stages = np.array([snapshot.epoch for snapshot in model.history_])
    predictions = np.array([model.at(snapshot).predict(data.X) for snapshot in model.history_])
    test_error = np.array([data.rms_error(predicted, ~data.training) for predicted in predictions])
    return Regression(
        epochs=stages,
        training_error=np.array([data.rms_error(predicted, data.training) for predicted in predictions]),
        test_error=test_error,
        predictions=predictions,
        best_epoch=int(stages[test_error.argmin()]),
        least_test_error=test_error.min(),
        linear_error=data.linear_error,
        problem=data,
    )


@dataclass(frozen=True)
class Shape(Result):
    """Several trainings of networks with the same hidden layers."""

    hidden: tuple[int, ...]
    n_weights: int
    errors: Array  # on the test samples
    error: float  # their mean
    standard_error: float
    milliseconds: float = field(repr=False)  # for one training

    @property
    def name(self) -> str:
        return str(list(self.hidden))


@dataclass(frozen=True)
class Shapes(Result):
    shapes: tuple[Shape, ...]  # for each of DEPTHS, each of WIDTHS
    best_hidden: tuple[int, ...]
    depth_matters: bool  # whether [5] and [5, 5] differ by more than twice the standard error of their difference
    problem: Problem = field(repr=False)

    def of(self, hidden: tuple[int, ...]) -> Shape:
        return next(shape for shape in self.shapes if shape.hidden == hidden)


def try_shape(problem: Problem, hidden: tuple[int, ...], epochs: int, seed: int) -> Shape:
    errors = np.zeros(REPEATS)
    seconds = 0.0
    for repeat in track(range(REPEATS)):
        began = time.thread_time()
        model = fitted(problem, hidden, epochs, seed + repeat, record=False)
        seconds += time.thread_time() - began
        errors[repeat] = problem.rms_error(model.predict(problem.X), ~problem.training)
    standard_error = errors.std(ddof=1) / np.sqrt(REPEATS)
    return Shape(hidden, len(model.network_.weights), errors, errors.mean(), standard_error, 1000 * seconds / REPEATS)


def compare_shapes(problem: str | Measurements, epochs: int, seed: int = 0) -> Shapes:
    """Train every shape from several starts, on the same rows."""
    data = load_problem(problem, seed)
    fitted(data, (1,), 1, seed, record=False)  # so that compiling the loop is not timed
    layers = [(width,) * depth for depth, width in product(DEPTHS, WIDTHS)]
    shapes = {hidden: try_shape(data, hidden, epochs, seed) for hidden in track(layers)}
    one = shapes[(5,)]
    two = shapes[(5, 5)]
    return Shapes(
        shapes=tuple(shapes.values()),
        best_hidden=min(shapes, key=lambda hidden: shapes[hidden].error),
        depth_matters=bool(abs(one.error - two.error) > 2 * np.hypot(one.standard_error, two.standard_error)),
        problem=data,
    )
