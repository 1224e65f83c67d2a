"""Support vector machines: margins, kernels, SMO step by step, voting, and scaling."""

import math
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pandas as pd

from prcore.classify.dual import HISTORY
from prcore.classify.smo import bias, curvature
from prcore.classify.svm import SVM, decision_function
from prcore.classify.two_class import ranking, tally
from prcore.datasets import labelled
from prcore.features.scaler import Scaler
from prcore.studies.contours import Landscape, Strokes, contour, finer, joined, landscape
from prcore.studies.plane import Grid, Window, evaluate, window_around
from prcore.studies.result import Result
from prcore.studies.two_classes import standardised
from prcore.studies.two_features import Columns, Points, Sample, TwoFeatures, load_classes
from prcore.text.messages import msg
from prcore.validation import Array

SIGNS = ("Negative", "Positive")
GAMMAS = (1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 100.0)
SCALINGS = ("none", "range")
CELLS = 5000  # at which g(x) is worked out for a picture
DECIMALS = 9  # of g(x). Beyond them is rounding error, which must not draw a boundary where w is 0
_EFFORT = 7_000_000  # steps × samples that SMO may take while the reader waits

_Places = list[tuple[float, float]]


@dataclass(frozen=True)
class SignedPoints(Points):
    def load(self) -> Sample:
        return replace(super().load(), classes=SIGNS)


def _signed(negative: _Places, positive: _Places) -> SignedPoints:
    points = [(*place, SIGNS[0]) for place in negative] + [(*place, SIGNS[1]) for place in positive]
    return SignedPoints(tuple(points), msg("A made-up set, small enough to check by hand."))


_NEGATIVE: _Places = [(1, 1), (3, 1), (3, 2.5), (4, 3)]
_POSITIVE: _Places = [(3, 3), (1, 3), (2, 2.5)]
SET_A = _signed(_NEGATIVE, _POSITIVE)
SET_B = _signed([*_NEGATIVE, (1, 2)], [*_POSITIVE, (1.5, 1.5)])
SET_C = _signed(
    [(1.5, 1.5), (1.5, 2.5), (2.5, 1.5), (2.5, 2.5), (2.5, 3.5), (3, 2.5)],
    [(0.5, 2), (1, 1), (1, 2.5), (2, 4), (2, 0.5), (3, 0.5), (3, 3.5), (4, 1.5), (4, 0.5)],
)


def load(data: TwoFeatures) -> Sample:
    """The sample, with measured columns standardised: a margin is a distance, so the axes must be comparable."""
    sample = load_classes(data)
    return standardised(sample) if isinstance(data, Columns) else sample


def fitted(machine: SVM, sample: Sample, record: bool = False) -> SVM:
    steps = _EFFORT // (len(sample.X) + 30)
    return machine.fresh(tol=1e-5, max_iter=steps, record=record).fit(sample.X, sample.y)


def has_no_weights(model: SVM) -> bool:
    """Whether w is 0, as far as the solver can tell. A sigmoid's space has no lengths to tell it by."""
    return math.isinf(model.margin_) and model.kernel != "sigmoid"


def scores(model: SVM, X: Array) -> Array:
    """g(x) of a two-class machine."""
    if has_no_weights(model):
        everywhere = model.decision_function(model.support_vectors_).mean()
        return np.full(len(X), everywhere.round(4) + 0.0)
    return model.decision_function(X).round(DECIMALS) + 0.0  # adding 0 turns −0 into 0


def signs_of(model: SVM, sample: Sample) -> Array:
    return np.where(sample.y == model.classes_[1], 1.0, -1.0)


@dataclass(frozen=True, eq=False)
class Trained(Result):
    n: int
    support_vectors: int
    support: Array  # which samples they are, counted from 1
    alpha: Array  # of the support vectors
    alpha_sum: float
    w: Array | None  # for the linear kernel
    b: float
    w_squared: float  # ‖w‖², in the kernel's space
    objective: float
    width: float  # infinite where w is 0
    is_flat: bool  # whether g(x) is the same for every sample, so that there is no boundary
    errors: int
    converged: bool
    steps: int
    model: SVM = field(repr=False)
    sample: Sample = field(repr=False)
    y: Array = field(repr=False)  # each sample's sign
    g: Array = field(repr=False)
    first_kernels: Array = field(repr=False)  # between the first sample and each support vector
    picture: Landscape = field(repr=False)

    @property
    def rows(self) -> Array:
        return self.support - 1

    @property
    def wrong(self) -> Array:
        return (self.g > 0) != (self.y > 0)

    @property
    def margins(self) -> Array:
        """y g(x) of each support vector, which is 1 on the margin."""
        return (self.y * self.g)[self.rows]

    def largest_terms(self, most: int) -> Array:
        """The positions of the support vectors that count most in g at the first sample."""
        return np.argsort(-np.abs(self.alpha * self.first_kernels))[:most]

    def frame(self) -> pd.DataFrame:
        alpha = np.zeros(len(self.y))
        alpha[self.rows] = self.alpha
        return self.sample.frame().assign(**{"α": alpha, "g(x)": self.g})


def train(data: TwoFeatures, machine: SVM) -> Trained:
    """Fit a machine to two classes. The one whose name sorts last has the sign +1."""
    sample = load(data)
    model = fitted(machine, sample)
    y = signs_of(model, sample)
    g = scores(model, sample.X)
    alpha = np.abs(model.dual_coef_)
    is_flat = bool(np.ptp(g) == 0)
    w = None
    if model.kernel == "linear":
        w = np.zeros(2) if is_flat else model.coef_
    return Trained(
        n=len(y),
        support_vectors=len(alpha),
        support=model.support_ + 1,
        alpha=alpha,
        alpha_sum=float(alpha.sum()),
        w=w,
        b=float(g[0]) if is_flat else round(model.intercept_, DECIMALS),
        w_squared=0.0 if is_flat else float(2 * (alpha.sum() - model.objective_)),
        objective=model.objective_,
        width=math.inf if is_flat else model.margin_,
        is_flat=is_flat,
        errors=int(np.sum((g > 0) != (y > 0))),
        converged=model.converged_,
        steps=model.n_iter_,
        model=model,
        sample=sample,
        y=y,
        g=g,
        first_kernels=model.kernel_(sample.X[:1], model.support_vectors_)[0],
        picture=landscape(evaluate(partial(scores, model), sample.window, cells=CELLS)),
    )


@dataclass(frozen=True, eq=False)
class Climb(Result):
    """SMO's first steps, one by one."""

    steps: int
    final_objective: float
    objectives: Array  # W at the start and after each recorded step
    model: SVM = field(repr=False)
    sample: Sample = field(repr=False)
    y: Array = field(repr=False)
    betas: Array = field(repr=False)  # αy, a row for each of the objectives


def climb(data: TwoFeatures, machine: SVM) -> Climb:
    sample = load(data)
    model = fitted(machine, sample, record=True)
    y = signs_of(model, sample)
    betas = model.history_[:HISTORY] * y
    used = betas.any(axis=0)
    moved = betas[:, used]
    K = model.kernel_(sample.X[used], sample.X[used])
    objectives = betas @ y - np.vecdot(moved @ K, moved) / 2  # W = Σα − ½ βᵀKβ
    return Climb(model.n_iter_, model.objective_, objectives, model, sample, y, betas)


@dataclass(frozen=True, eq=False)
class Step(Result):
    number: int
    pair: Array  # the samples i, whose αy rose, and j, whose αy fell, counted from 1
    slopes: Array  # their G before the step
    curvature: float
    peak: float | None  # the move to the top of the parabola, if it has one
    size: float
    stopped_by_bound: bool
    before: Array  # their α
    after: Array
    alpha: Array = field(repr=False)  # of every sample
    picture: Landscape = field(repr=False)


def step_of(run: Climb, step: int) -> Step:
    """What a step did, and the machine after it. At 0, what the first step is about to do."""
    X, y = run.sample.X, run.y
    kernel, C = run.model.kernel_, run.model.C
    earlier = run.betas[max(step, 1) - 1]
    beta = run.betas[max(step, 1)]
    pair = np.array([np.argmax(beta - earlier), np.argmin(beta - earlier)])
    slopes = y[pair] - kernel(X[pair], X) @ earlier
    K = kernel(X[pair], X[pair])
    kappa = curvature(K[0, 0], K[1, 1], K[0, 1])
    support = beta != 0
    G = y - kernel(X, X[support]) @ beta[support]
    b = bias(beta, G, np.minimum(C * y, 0), np.maximum(C * y, 0))

    def g(points: Array) -> Array:
        return decision_function(kernel(points, X[support]), abs(beta[support]), y[support], b).round(DECIMALS)

    return Step(
        step,
        pair + 1,
        slopes,
        kappa,
        peak=float((slopes[0] - slopes[1]) / kappa) if kappa > 1e-9 else None,
        size=float((beta - earlier).max()),
        stopped_by_bound=bool(np.isin(abs(beta[pair]), (0, C)).any()),
        before=abs(earlier[pair]),
        after=abs(beta[pair]),
        alpha=abs(run.betas[step]),
        picture=landscape(evaluate(g, run.sample.window, cells=CELLS)),
    )


@dataclass(frozen=True, eq=False)
class Tournament(Result):
    errors: int
    model: SVM = field(repr=False)
    sample: Sample = field(repr=False)
    reach: Window = field(repr=False)  # whole numbers round the samples, within which a new point may lie
    regions: Grid = field(repr=False)
    boundaries: Strokes = field(repr=False)  # of every pair's machine


def machines_of(model: SVM) -> dict[tuple[int, int], SVM]:
    return model.pairs_ or {(0, 1): model}


def count_votes(model: SVM, values: list[Array]) -> tuple[Array, Array]:
    """From each machine's g at n points: the votes for each class (n, c), and the winner's position (n,)."""
    votes, sums = tally(len(model.classes_), machines_of(model), values, len(values[0]))
    return votes, ranking(votes, sums).argmax(axis=1)


def tournament(data: TwoFeatures, machine: SVM) -> Tournament:
    """Train a machine for each pair of classes."""
    sample = load(data)
    model = fitted(machine, sample)
    machines = machines_of(model).values()
    _, winners = count_votes(model, [scores(each, sample.X) for each in machines])
    errors = int(np.sum(model.classes_[winners] != sample.y))

    across, up = ((float(math.floor(low)), float(math.ceil(high))) for low, high in sample.window)
    sample = replace(sample, window=window_around(np.transpose([across, up]), 0.03))
    grids = [evaluate(partial(scores, each), sample.window, cells=CELLS // 2) for each in machines]
    fine = [finer(grid).values for grid in grids]
    _, winners = count_votes(model, [values.ravel() for values in fine])
    colours = np.array([sample.classes.index(name) for name in model.classes_], dtype=np.uint8)
    regions = replace(grids[0], values=colours[winners].reshape(fine[0].shape))
    return Tournament(errors, model, sample, (across, up), regions, joined(*map(contour, grids)))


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


@dataclass(frozen=True, eq=False)
class WineTrial(Result):
    """Each array has a row for each of SCALINGS."""

    gammas: tuple[float, ...]
    tested: int
    correct: Array  # a column for each of GAMMAS
    support_vectors: Array  # likewise
    features: tuple[str, ...]
    shares: Array  # a column for each feature: its share of the mean squared distance between training wines
    nearest: Array  # the first test wine's squared distance to its nearest training wine
    kernels: Array  # between those two wines, for each of GAMMAS


def wine_trial(C: float = 1.0) -> WineTrial:
    """Train a Gaussian machine on the odd rows and test it on the even rows, with and without scaling."""
    wine = labelled("wine")
    correct, support_vectors, shares, nearest = [], [], [], []
    for method in SCALINGS:
        scaler = Scaler(method).fit(wine.X[0::2])
        known = scaler.transform(wine.X[0::2])
        new = scaler.transform(wine.X[1::2])
        models = [SVM("rbf", C, gamma).fit(known, wine.y[0::2]) for gamma in GAMMAS]
        correct.append([np.sum(model.predict(new) == wine.y[1::2]) for model in models])
        support_vectors.append([len(model.support_) for model in models])
        shares.append(known.var(axis=0) / known.var(axis=0).sum())
        nearest.append(((known - new[0]) ** 2).sum(axis=1).min())
    return WineTrial(
        GAMMAS,
        tested=len(new),
        correct=np.array(correct),
        support_vectors=np.array(support_vectors),
        features=wine.features,
        shares=np.array(shares),
        nearest=np.array(nearest),
        kernels=np.exp(-np.outer(nearest, GAMMAS)),
    )
