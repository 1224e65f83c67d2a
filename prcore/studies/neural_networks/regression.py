"""A network learns to predict a number, and networks of several shapes are compared."""

import time
from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pandas as pd

from prcore.datasets import labelled
from prcore.neural.backprop import BackpropRegressor
from prcore.progress import track
from prcore.studies.result import Result
from prcore.validation import Array, check_choice

PROBLEMS = {"wave": "Known function", "diabetes": "Diabetes"}
NOISE = 0.1  # the standard deviation added to the known function
WIDTHS, DEPTHS = (5, 6, 7, 8, 9, 10), (1, 2)
REPEATS = 5


def wave(x: Array) -> Array:
    return np.sin(2 * x) + 0.3 * x


@dataclass(frozen=True, eq=False)
class Problem:
    X: Array
    y: Array
    features: tuple[str, ...]
    training: Array  # true for the rows to train on

    def rms_error(self, predicted: Array, rows: Array) -> float:
        return float(np.sqrt(np.mean((self.y - predicted)[rows] ** 2)))

    @property
    def linear_error(self) -> float:
        """The test error of the least-squares line or plane."""
        A = np.column_stack([self.X, np.ones(len(self.X))])
        return self.rms_error(A @ np.linalg.lstsq(A[self.training], self.y[self.training])[0], ~self.training)

    def frame(self) -> pd.DataFrame:
        use = np.where(self.training, "Training", "Test")
        return pd.DataFrame(self.X, columns=self.features).assign(Target=self.y, Use=use)


def load_problem(name: str, seed: int) -> Problem:
    """The data, with a random half of the rows set aside for testing."""
    check_choice("problem", name, PROBLEMS)
    rng = np.random.default_rng(seed)
    if name == "wave":
        x = rng.uniform(-3, 3, 200)
        return Problem(x[:, None], wave(x) + rng.normal(0, NOISE, len(x)), ("x",), np.arange(len(x)) % 2 == 0)
    data = labelled(name)
    return Problem(data.X, data.y.astype(float), data.features, rng.permutation(len(data.y)) % 2 == 0)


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
    linear_error: float
    problem: Problem = field(repr=False)

    @property
    def best_stage(self) -> int:
        return int(self.test_error.argmin())


def regress(problem: str, hidden: tuple[int, ...], epochs: int, seed: int = 0) -> Regression:
    data = load_problem(problem, seed)
    model = fitted(data, hidden, epochs, seed, record=True)
    predictions = np.array([model.at(snapshot).predict(data.X) for snapshot in model.history_])
    training, test = ([data.rms_error(p, rows) for p in predictions] for rows in (data.training, ~data.training))
    stages = np.array([snapshot.epoch for snapshot in model.history_])
    return Regression(stages, np.array(training), np.array(test), predictions, data.linear_error, data)


@dataclass(frozen=True)
class Shapes(Result):
    error: Array  # this and the next three have shape (depths, widths)
    standard_error: Array
    n_weights: Array
    milliseconds: Array = field(repr=False)
    errors: Array = field(repr=False)  # (depths, widths, repeats)
    linear_error: float
    problem: Problem = field(repr=False)

    @property
    def best(self) -> tuple[int, int]:
        depth, width = divmod(int(self.error.argmin()), len(WIDTHS))
        return depth, width

    @property
    def depth_matters(self) -> bool:
        """Whether [5] and [5, 5] differ by more than twice the standard error of their difference."""
        return bool(np.ptp(self.error[:, 0]) > 2 * np.hypot(*self.standard_error[:, 0]))


def compare_shapes(problem: str, epochs: int, seed: int = 0) -> Shapes:
    """Train every shape from several starts, on the same rows."""
    data = load_problem(problem, seed)
    fitted(data, (1,), 1, seed, record=False)  # so that compiling the loop is not timed
    runs = []
    for depth, width, repeat in track(list(product(DEPTHS, WIDTHS, range(REPEATS)))):
        began = time.thread_time()
        model = fitted(data, (width,) * depth, epochs, seed + repeat, record=False)
        seconds = time.thread_time() - began
        runs.append((data.rms_error(model.predict(data.X), ~data.training), len(model.network_.weights), seconds))
    errors, sizes, times = np.transpose(runs).reshape(3, len(DEPTHS), len(WIDTHS), REPEATS)
    standard_error = errors.std(axis=2, ddof=1) / np.sqrt(REPEATS)
    n_weights, milliseconds = sizes[:, :, 0].astype(int), 1000 * times.mean(axis=2)
    return Shapes(errors.mean(axis=2), standard_error, n_weights, milliseconds, errors, data.linear_error, data)
