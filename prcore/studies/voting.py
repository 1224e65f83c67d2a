"""Several classes: a support vector machine for each pair, and their vote."""

from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from prcore.classify.svm import SVM
from prcore.classify.two_class import ranking, tally
from prcore.studies.contours import Curves, contour, finer
from prcore.studies.plane import Grid, Window, evaluate, round_steps, rounded, window_around
from prcore.studies.result import Result
from prcore.studies.svm import CELLS, fitted, load, scores
from prcore.studies.two_features import Sample, TwoFeatures
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class Tournament(Result):
    errors: int
    model: SVM = field(repr=False)
    sample: Sample = field(repr=False)
    reach: Window = field(repr=False)  # round numbers about the samples, within which a new point may lie
    regions: Grid = field(repr=False)
    boundaries: Curves = field(repr=False)  # of every pair's machine


def machines_of(model: SVM) -> dict[tuple[int, int], SVM]:
    return model.pairs_ or {(0, 1): model}


def count_votes(model: SVM, values: list[Array]) -> tuple[Array, Array]:
    """From each machine's g at n points: the votes for each class (n, c), and the winner's position (n,)."""
    votes, sums = tally(len(model.classes_), np.array(values))
    return votes, ranking(votes, sums).argmax(axis=1)


def reach_of(sample: Sample) -> Window:
    """The window, widened to round numbers."""
    units = 10 * round_steps(sample.X)
    low, high = np.transpose(sample.window)
    left, bottom = rounded(np.floor(low / units) * units, units).tolist()
    right, top = rounded(np.ceil(high / units) * units, units).tolist()
    return (left, right), (bottom, top)


def middle_of(sample: Sample) -> tuple[float, float]:
    across, up = rounded(sample.X.mean(axis=0), round_steps(sample.X)).tolist()
    return across, up


def tournament(data: TwoFeatures, machine: SVM) -> Tournament:
    """Train a machine for each pair of classes."""
    sample = load(data)
    model = fitted(machine, sample)
    machines = machines_of(model).values()
    _, winners = count_votes(model, [scores(each, sample.X) for each in machines])
    errors = int(np.sum(model.classes_[winners] != sample.y))

    across, up = reach_of(sample)
    sample = replace(sample, window=window_around(np.transpose([across, up]), 0.03))
    grids = [evaluate(partial(scores, each), sample.window, sample.equal, CELLS // 2) for each in machines]
    fine = [finer(grid).values for grid in grids]
    _, winners = count_votes(model, [values.ravel() for values in fine])
    colours = np.array([sample.classes.index(name) for name in model.classes_], dtype=np.uint8)
    regions = replace(grids[0], values=colours[winners].reshape(fine[0].shape))
    boundaries = [curve for grid in grids for curve in contour(grid)]
    return Tournament(errors, model, sample, (across, up), regions, boundaries)


@dataclass(frozen=True, eq=False)
class Ballot:
    """The vote of one pair's machine."""

    negative: str  # the class with the sign −1
    positive: str
    g: float
    vote: str
    support_vectors: int


@dataclass(frozen=True, eq=False)
class Vote(Result):
    point: tuple[float, float]
    ballots: tuple[Ballot, ...]
    votes: Array  # for each of the model's classes
    tied: bool
    winner: str


def vote(held: Tournament, point: tuple[float, float]) -> Vote:
    ballots = []
    for machine in machines_of(held.model).values():
        negative, positive = machine.classes_.tolist()
        g = float(scores(machine, np.array([point]))[0])
        ballots.append(Ballot(negative, positive, g, positive if g > 0 else negative, len(machine.support_)))
    (votes,), (winner,) = count_votes(held.model, [np.array([ballot.g]) for ballot in ballots])
    tied = bool(np.sum(votes == votes.max()) > 1)
    return Vote(point, tuple(ballots), votes.astype(int), tied, str(held.model.classes_[winner]))
