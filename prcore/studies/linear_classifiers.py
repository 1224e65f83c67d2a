"""The perceptron, least squares and the Widrow-Hoff rule, on two features."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.error_correction import margins
from prcore.classify.least_squares import LeastSquaresClassifier, margin_vector
from prcore.classify.linear import normalised
from prcore.classify.perceptron import Perceptron
from prcore.classify.separability import Separability, separability
from prcore.classify.widrow_hoff import Snapshots, WidrowHoff
from prcore.studies.corrections import Run, Step, step_of, train
from prcore.studies.plane import Grid, evaluate, window_around
from prcore.studies.result import Result
from prcore.studies.two_classes import load_two, sides
from prcore.studies.two_features import Points, Sample, TwoFeatures
from prcore.validation import Array


def _made_up(first: list[tuple[float, float]], second: list[tuple[float, float]]) -> Points:
    """Two classes of equal size, taking turns."""
    pairs = zip(first, second, strict=True)
    return Points(tuple(point for a, b in pairs for point in ((*a, "A"), (*b, "B"))), "Made-up points.")


BY_HAND = _made_up([(1, 2), (2, 3), (-1, 2), (3, 2), (0, 3)], [(2, -1), (-1, 0), (1, 0), (-2, -1), (3, 0)])
FAR_GROUP = _made_up(
    [(-1, 1), (-1, -1), (-2, 2), (-2, 0), (-2, -2), (-3, 1), (-3, -1), (-1, 0)],
    [(0.5, 0.5), (0.5, -1), (1.5, 1.5), (8, 1), (8, -1), (9, 0), (9, 2), (10, -1)],
)


@dataclass(frozen=True)
class Problem(Result):
    Y: Array  # the augmented, sign-normalised samples
    sample: Sample = field(repr=False)

    @property
    def signs(self) -> Array:
        return self.Y[:, -1]

    def frame(self) -> pd.DataFrame:
        return self.sample.frame()


def prepare(data: TwoFeatures, standardise: bool = False) -> Problem:
    sample, signs = load_two(data, standardise)
    return Problem(normalised(sample.X, signs), sample)


@dataclass(frozen=True)
class Verdict(Result):
    weights: Array
    margins: Array  # a·y of each sample
    errors: int
    criterion: float  # the perceptron's
    regions: Grid = field(repr=False)

    @property
    def wrong(self) -> Array:
        return self.margins <= 0


def judge(problem: Problem, weights: tuple[float, ...] | Array) -> Verdict:
    a = np.array(weights, dtype=float)
    each = margins(problem.Y, a)
    return Verdict(a, each, int(np.sum(each <= 0)), float(np.sum(-each[each <= 0])), sides(problem.sample, a))


def train_perceptron(
    problem: Problem, rule: str = "single", rho: float = 1.0, passes: int = 50, start: tuple[float, ...] = (0, 0, 0)
) -> Run:
    return train(Perceptron(rule, rho, start=start, max_passes=passes), problem.sample.X, problem.signs)


@dataclass(frozen=True)
class Scene(Result):
    step: Step
    regions: Grid = field(repr=False)
    path: Array = field(repr=False)  # the weights so far
    weight_space: Grid = field(repr=False)  # at this step's bias: 1 for no errors, down to −1 for all wrong


def show_step(problem: Problem, run: Run, number: int) -> Scene:
    step = step_of(run, number)
    Y, bias = problem.Y, step.after[2]

    def quality(W: Array) -> Array:
        wrong = (Y[:, :2] @ W.T <= -bias * Y[:, 2:]).sum(axis=0, dtype=np.int32)
        return np.where(wrong == 0, 1.0, -np.sqrt(wrong / len(Y))).astype(np.float32)

    everywhere = np.vstack([run.history.weights, run.weights, np.zeros(3)])[:, :2]
    space = evaluate(quality, window_around(everywhere, 0.3), cells=min(15_000, 800_000 // len(Y)))
    return Scene(step, sides(problem.sample, step.after), run.history.weights[: number + 1], space)


@dataclass(frozen=True)
class Outcome(Result):
    kept: Verdict
    proof: Separability


def explain(problem: Problem, run: Run) -> Outcome:
    return Outcome(judge(problem, run.weights), separability(problem.sample.X, problem.signs))


@dataclass(frozen=True)
class Squares(Result):
    fit: Verdict
    targets: Array  # the margin vector t
    gram: Array  # YᵀY
    moments: Array  # Yᵀt
    squared_error: float
    proof: Separability


def least_squares(problem: Problem, kind: str = "ones", ratio: float = 1.0) -> Squares:
    """`kind` is "ones", "balanced", or "own": 1 for the first class and `ratio` for the second."""
    X, Y, signs = problem.sample.X, problem.Y, problem.signs
    t = margin_vector(np.where(signs > 0, 1.0, ratio) if kind == "own" else kind, signs)
    a = LeastSquaresClassifier(t).fit(X, signs).weights_
    squared_error = round(float(np.sum((Y @ a - t) ** 2)), 12)
    return Squares(judge(problem, a), t, Y.T @ Y, Y.T @ t, squared_error, separability(X, signs))


@dataclass(frozen=True)
class Descent(Result):
    rho: float
    weights: Array
    target: Array  # the least-squares weights
    outcome: str  # "arrives", "recovers", "crawls" or "blows up"
    overshoots: float  # ρ max‖y‖² / 2: until about this update, a step can enlarge the error
    rate: float  # ρ λ for the least eigenvalue λ of YᵀY / n: the slowest part of the gap shrinks as k^−rate
    history: Snapshots = field(repr=False)
    gaps: Array = field(repr=False)  # at each snapshot


CLOSE, WILD = 0.05, 10.0  # gaps, where the margins are 1


def widrow_hoff(problem: Problem, rho: float = 1.0, passes: int = 100) -> Descent:
    """The gap is the root mean square, over the samples, of the difference from least squares' g(x)."""
    X, Y, signs = problem.sample.X, problem.Y, problem.signs
    model = WidrowHoff(rho, tol=0, max_passes=passes, shuffle=False, record=True).fit(X, signs)
    target = LeastSquaresClassifier().fit(X, signs).weights_
    gaps = np.sqrt(np.mean(((model.history_.weights - target) @ Y.T) ** 2, axis=1)).round(12)
    if model.diverged_ or gaps[-1] > WILD:
        outcome = "blows up"
    else:
        outcome = "crawls" if gaps[-1] > CLOSE else "recovers" if gaps.max() > WILD else "arrives"
    overshoots, least = rho * (Y**2).sum(axis=1).max() / 2, max(0.0, np.linalg.eigvalsh(Y.T @ Y / len(Y))[0])
    return Descent(rho, model.weights_, target, outcome, float(overshoots), float(rho * least), model.history_, gaps)


@dataclass(frozen=True)
class Update(Result):
    """The weights at a snapshot, and the update that comes next."""

    now: Verdict
    k: int
    row: int
    error: float  # t − a·y
    after: Array


def next_update(problem: Problem, descent: Descent, snapshot: int) -> Update:
    a, done = descent.history.weights[snapshot], int(descent.history.updates[snapshot])
    row = done % len(problem.Y)
    error = 1 - a @ problem.Y[row]
    return Update(judge(problem, a), done + 1, row, float(error), a + descent.rho / (done + 1) * error * problem.Y[row])
