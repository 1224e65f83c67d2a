"""The perceptron, least squares and the Widrow-Hoff rule, on two features."""

import math
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from prcore.classify.least_squares import LeastSquaresClassifier, margin_vector
from prcore.classify.linear import normalised
from prcore.classify.perceptron import Perceptron, perceptron_criterion
from prcore.classify.separability import Separability, separability
from prcore.classify.widrow_hoff import Snapshots, WidrowHoff, update
from prcore.primitives.moments import spread
from prcore.primitives.products import dots
from prcore.studies.corrections import Run, Step, in_order, step_of, train
from prcore.studies.plane import Grid, evaluate, window_around
from prcore.studies.result import Result
from prcore.studies.two_classes import load_two, sides
from prcore.studies.two_features import Points, Sample, TwoFeatures
from prcore.text.messages import msg
from prcore.validation import Array


def _made_up(first: list[tuple[float, float]], second: list[tuple[float, float]]) -> Points:
    """Two classes of equal size, taking turns."""
    points = []
    for a, b in zip(first, second, strict=True):
        points += [(*a, "A"), (*b, "B")]
    return Points(tuple(points), msg("Made-up points."))


BY_HAND = _made_up([(1, 2), (2, 3), (-1, 2), (3, 2), (0, 3)], [(2, -1), (-1, 0), (1, 0), (-2, -1), (3, 0)])
FAR_GROUP = _made_up(
    [(-1, 1), (-1, -1), (-2, 2), (-2, 0), (-2, -2), (-3, 1), (-3, -1), (-1, 0)],
    [(0.5, 0.5), (0.5, -1), (1.5, 1.5), (8, 1), (8, -1), (9, 0), (9, 2), (10, -1)],
)


@dataclass(frozen=True)
class Problem(Result):
    n: int
    Y: Array  # the augmented, sign-normalised samples
    sample: Sample = field(repr=False)

    @property
    def signs(self) -> Array:
        return self.Y[:, -1]

    def frame(self) -> pd.DataFrame:
        return self.sample.frame()


def prepare(data: TwoFeatures, standardise: bool = False, order: str = "table") -> Problem:
    sample, signs = load_two(data, standardise)
    rows = in_order(np.arange(len(signs)), signs, order)
    sample = replace(sample, X=sample.X[rows], y=sample.y[rows])
    signs = signs[rows]
    return Problem(len(signs), normalised(sample.X, signs), sample)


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
    margins = dots(a, problem.Y)
    errors = int(np.sum(margins <= 0))
    return Verdict(a, margins, errors, perceptron_criterion(problem.Y, a), sides(problem.sample, a))


def first_guess(problem: Problem) -> tuple[float, float, float]:
    """Round weights in the samples' own units, whose line passes near their mean."""
    X = problem.sample.X
    w1, w2 = (10.0 ** -np.round(np.log10(spread(X)))).tolist()
    return w1, w2, -round(float(X.mean(axis=0) @ [w1, w2]), 1)


def train_perceptron(
    problem: Problem, rule: str = "single", eta: float = 1.0, passes: int = 50, start: tuple[float, ...] = (0, 0, 0)
) -> Run:
    return train(Perceptron(rule, eta, start=start, max_passes=passes), problem.sample.X, problem.signs)


@dataclass(frozen=True)
class Scene(Result):
    step: Step
    regions: Grid = field(repr=False)
    path: Array = field(repr=False)  # the weights so far
    weight_space: Grid = field(repr=False)  # at this step's bias: 1 for no errors, down to −1 for all wrong


def show_step(problem: Problem, run: Run, number: int) -> Scene:
    step = step_of(run, number)
    Y = problem.Y
    bias = step.after[2]

    def quality(W: Array) -> Array:
        wrong = (Y[:, :2] @ W.T <= -bias * Y[:, 2:]).sum(axis=0, dtype=np.int32)
        return np.where(wrong == 0, 1.0, -np.sqrt(wrong / len(Y))).astype(np.float32)

    visited = np.vstack([run.history.weights, run.weights, np.zeros(3)])[:, :2]
    cells = min(15_000, 800_000 // len(Y))  # every cell looks at every sample
    space = evaluate(quality, window_around(visited, 0.3), cells=cells)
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


def least_squares_weights(problem: Problem, t: Array) -> Array:
    """A weight that differs from 0 only by rounding becomes 0, or it would draw a line where there is none."""
    a = LeastSquaresClassifier(t).fit(problem.sample.X, problem.signs).weights_
    effects = np.abs(a) * np.abs(problem.Y).max(axis=0)
    return np.where(effects < 1e-10, 0.0, a)


def least_squares(problem: Problem, kind: str = "ones", ratio: float = 1.0) -> Squares:
    """`kind` is "ones", "balanced", or "own": 1 for the first class and `ratio` for the second."""
    Y = problem.Y
    signs = problem.signs
    t = np.where(signs > 0, 1.0, ratio) if kind == "own" else margin_vector(kind, signs)
    a = least_squares_weights(problem, t)
    squared_error = round(float(np.sum((Y @ a - t) ** 2)), 12)
    return Squares(judge(problem, a), t, Y.T @ Y, Y.T @ t, squared_error, separability(problem.sample.X, signs))


@dataclass(frozen=True)
class Descent(Result):
    eta: float
    weights: Array
    target: Array  # the least-squares weights
    outcome: str  # "arrives", "recovers", "crawls" or "blows up"
    updates: int
    gap: float  # after them all
    longest: float  # max ‖y‖²
    overshoots: float  # η max ‖y‖² / 2: until about this update, a step can enlarge the error
    least_eigenvalue: float  # λ, the least of YᵀY / n that is not 0
    rate: float  # ηλ: the slowest part of the gap shrinks as m^−rate
    history: Snapshots = field(repr=False)
    gaps: Array = field(repr=False)  # at each snapshot


CLOSE = 0.05  # this and the next are gaps, where the margins are 1
WILD = 10.0


def small_rates(problem: Problem, below: float) -> list[float]:
    """The powers of ten `below` some rate, down to one at which no update can overshoot."""
    longest = (problem.Y**2).sum(axis=1).max()
    lowest = math.floor(-math.log10(longest))
    return [10.0**power for power in range(lowest, round(math.log10(below)))]


def widrow_hoff(problem: Problem, eta: float = 1.0, passes: int = 100) -> Descent:
    """The gap is the root mean square, over the samples, of the difference from least squares' g(x)."""
    Y = problem.Y
    model = WidrowHoff(eta, tol=0, max_passes=passes, shuffle=False, record=True).fit(problem.sample.X, problem.signs)
    target = least_squares_weights(problem, np.ones(len(Y)))
    differences = (model.history_.weights - target) @ Y.T
    gaps = np.sqrt(np.mean(differences**2, axis=1)).round(12)
    if model.diverged_ or gaps[-1] > WILD:
        outcome = "blows up"
    elif gaps[-1] > CLOSE:
        outcome = "crawls"
    elif gaps.max() > WILD:
        outcome = "recovers"
    else:
        outcome = "arrives"
    longest = float((Y**2).sum(axis=1).max())
    eigenvalues = np.linalg.eigvalsh(Y.T @ Y / len(Y))
    least = float(eigenvalues[eigenvalues > 1e-14 * eigenvalues[-1]][0])  # where λ is 0, g(x) has no gap to close
    return Descent(
        eta,
        model.weights_,
        target,
        outcome,
        updates=model.n_updates_,
        gap=float(gaps[-1]),
        longest=longest,
        overshoots=eta * longest / 2,
        least_eigenvalue=least,
        rate=eta * least,
        history=model.history_,
        gaps=gaps,
    )


@dataclass(frozen=True)
class Update(Result):
    """The weights at a snapshot, and the update that comes next."""

    now: Verdict
    gap: float
    number: int  # m
    sample: int  # counted from 1
    error: float  # t − a·y
    after: Array


def next_update(problem: Problem, descent: Descent, snapshot: int) -> Update:
    a = descent.history.weights[snapshot]
    done = int(descent.history.updates[snapshot])
    row = done % len(problem.Y)
    after = a.copy()
    update(problem.Y, np.ones(problem.n), after, float(descent.eta), 0.0, done, done + 1)
    error = float(1 - a @ problem.Y[row])
    return Update(judge(problem, a), float(descent.gaps[snapshot]), done + 1, row + 1, error, after)
