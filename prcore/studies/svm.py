"""Support vector machines: margins, kernels, SMO step by step, voting, and scaling."""

from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pandas as pd

from prcore.classify import smo
from prcore.classify.svm import SVM
from prcore.classify.two_class import ranking, tally
from prcore.datasets import labelled
from prcore.features.scaler import Scaler
from prcore.studies.contours import Strokes, contour, finer, joined
from prcore.studies.plane import Grid, evaluate
from prcore.studies.result import Result
from prcore.studies.two_classes import standardised
from prcore.studies.two_features import Columns, Points, Sample, TwoFeatures, load_classes
from prcore.validation import Array

SIGNS = ("Negative", "Positive")
GAMMAS = (1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 100.0)
SCALINGS = {"none": "As measured", "range": "Scaled to [0, 1]"}
CELLS = 5000  # at which g(x) is worked out for a picture
_EFFORT = 7_000_000  # steps × samples that SMO may take while the reader waits

_Places = list[tuple[float, float]]


@dataclass(frozen=True)
class SignedPoints(Points):
    def load(self) -> Sample:
        return replace(super().load(), classes=SIGNS)


def _signed(negative: _Places, positive: _Places) -> SignedPoints:
    points = [(*place, name) for name, places in zip(SIGNS, (negative, positive), strict=True) for place in places]
    return SignedPoints(tuple(points), "A made-up set, small enough to check by hand.")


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


@dataclass(frozen=True, eq=False)
class Landscape:
    """What to draw of g(x)."""

    zones: Grid  # ±1 inside the margin and ±2 beyond it, with the sign of g
    boundary: Strokes  # g = 0
    margins: Strokes  # g = ±1


def landscape(g: Grid) -> Landscape:
    fine = finer(g).values
    zones = np.where(fine > 0, np.int8(1), np.int8(-1)) * (np.int8(1) + (np.abs(fine) > 1))
    return Landscape(replace(g, values=zones), contour(g), joined(contour(g, -1), contour(g, 1)))


@dataclass(frozen=True, eq=False)
class Trained(Result):
    support: Array  # rows, from 0
    alpha: Array  # of the support vectors
    w: Array | None  # for the linear kernel
    b: float
    objective: float
    width: float
    errors: int
    converged: bool
    model: SVM = field(repr=False)
    sample: Sample = field(repr=False)
    y: Array = field(repr=False)  # each sample's sign
    g: Array = field(repr=False)
    picture: Landscape = field(repr=False)

    @property
    def wrong(self) -> Array:
        return (self.g > 0) != (self.y > 0)

    def frame(self) -> pd.DataFrame:
        alpha = np.zeros(len(self.y))
        alpha[self.support] = self.alpha
        return self.sample.frame().assign(**{"α": alpha, "g(x)": self.g})

    def support_table(self) -> pd.DataFrame:
        """From those on the margin to those furthest past it."""
        rows, margin = self.support, (self.y * self.g)[self.support]
        inside = np.where(margin < 0.999, "Inside the margin", np.where(margin > 1.001, "Beyond it", "On the margin"))
        columns = {"Row": rows + 1} | dict(zip(self.sample.axes, self.sample.X[rows].T, strict=True))
        columns |= {"y": self.y[rows].astype(int), "α": self.alpha, "y g(x)": margin}
        table = pd.DataFrame(columns | {"Lies": np.where(self.wrong[rows], "On the wrong side", inside)})
        return table.iloc[np.argsort(-margin.round(3), kind="stable")]


def train(data: TwoFeatures, machine: SVM) -> Trained:
    """Fit a machine to two classes. The one whose name sorts last has the sign +1."""
    sample = load(data)
    model = fitted(machine, sample)
    y, g = np.where(sample.y == model.classes_[1], 1.0, -1.0), model.decision_function(sample.X)
    return Trained(
        support=model.support_,
        alpha=np.abs(model.dual_coef_),
        w=getattr(model, "coef_", None),
        b=model.intercept_,
        objective=model.objective_,
        width=model.margin_,
        errors=int(np.sum((g > 0) != (y > 0))),
        converged=model.converged_,
        model=model,
        sample=sample,
        y=y,
        g=g,
        picture=landscape(evaluate(model.decision_function, sample.window, cells=CELLS)),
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
    y = np.where(sample.y == model.classes_[1], 1.0, -1.0)
    betas = model.history_[: smo.HISTORY] * y
    used = betas.any(axis=0)
    moved, K = betas[:, used], model.kernel_(sample.X[used], sample.X[used])
    objectives = betas @ y - np.vecdot(moved @ K, moved) / 2  # W = Σα − ½ βᵀKβ
    return Climb(model.n_iter_, model.objective_, objectives, model, sample, y, betas)


@dataclass(frozen=True, eq=False)
class Step(Result):
    pair: Array  # the rows i, whose αy rose, and j, whose αy fell
    slopes: Array  # their G before the step
    curvature: float
    size: float
    stopped_by_bound: bool
    before: Array  # their α
    after: Array
    alpha: Array = field(repr=False)  # of every sample
    picture: Landscape = field(repr=False)


def step_of(run: Climb, step: int) -> Step:
    """What a step did, and the machine after it. At 0, what the first step is about to do."""
    X, y, kernel, C = run.sample.X, run.y, run.model.kernel_, run.model.C
    earlier, beta = run.betas[max(step, 1) - 1], run.betas[max(step, 1)]
    pair = np.array([np.argmax(beta - earlier), np.argmin(beta - earlier)])
    K, slopes = kernel(X[pair], X[pair]), y[pair] - kernel(X[pair], X) @ earlier
    curvature, size = K[0, 0] + K[1, 1] - 2 * K[0, 1], (beta - earlier).max()
    weighted = partial(kernel.sums, right=kernel.right(X[beta != 0]), weights=beta[beta != 0])
    b = smo.bias(beta, y - weighted(kernel.left(X)), np.minimum(C * y, 0), np.maximum(C * y, 0))
    g = evaluate(lambda points: weighted(kernel.left(points)) + b, run.sample.window, cells=CELLS)
    alpha, stopped = abs(run.betas[step]), bool(np.isin(abs(beta[pair]), (0, C)).any())
    return Step(pair, slopes, curvature, size, stopped, abs(earlier[pair]), abs(beta[pair]), alpha, landscape(g))


@dataclass(frozen=True, eq=False)
class Tournament(Result):
    errors: int
    model: SVM = field(repr=False)
    sample: Sample = field(repr=False)
    regions: Grid = field(repr=False)
    boundaries: Strokes = field(repr=False)  # of every duel


def duels_of(model: SVM) -> dict[tuple[int, int], SVM]:
    return model.pairs_ or {(0, 1): model}


def tournament(data: TwoFeatures, machine: SVM) -> Tournament:
    """Train a machine for each pair of classes."""
    sample = load(data)
    model = fitted(machine, sample)
    grids = [evaluate(duel.decision_function, sample.window, cells=CELLS // 2) for duel in duels_of(model).values()]
    values = [finer(grid).values for grid in grids]
    winners = ranking(*tally(duels_of(model), values)).argmax(axis=0)
    positions = np.array([sample.classes.index(name) for name in model.classes_], dtype=np.uint8)
    errors = int(np.sum(model.predict(sample.X) != sample.y))
    regions = replace(grids[0], values=positions[winners])
    return Tournament(errors, model, sample, regions, joined(*map(contour, grids)))


@dataclass(frozen=True, eq=False)
class Vote(Result):
    duels: pd.DataFrame
    votes: Array  # for each of the model's classes
    winner: str


def vote(held: Tournament, point: tuple[float, float]) -> Vote:
    model, duels = held.model, duels_of(held.model)
    g = np.array([duel.decision_function([point])[0] for duel in duels.values()])
    first, second = model.classes_[np.transpose(list(duels))]
    table = {"Class −1": first, "Class +1": second, "g(x)": g, "Vote": np.where(g > 0, second, first)}
    table["Support vectors"] = np.array([len(duel.support_) for duel in duels.values()])
    return Vote(pd.DataFrame(table), tally(duels, g)[0].astype(int), str(model.predict([point])[0]))


@dataclass(frozen=True, eq=False)
class WineTrial(Result):
    """Each array has a row for each of SCALINGS."""

    tested: int
    correct: Array  # a column for each of GAMMAS
    support_vectors: Array  # likewise
    shares: Array  # a column for each feature: its share of the mean squared distance between training wines
    nearest: Array  # the first test wine's squared distance to its nearest training wine


def wine_trial(C: float = 1.0) -> WineTrial:
    """Train a Gaussian machine on the odd rows and test it on the even rows, with and without scaling."""
    wine = labelled("wine")
    correct, support_vectors, shares, nearest = [], [], [], []
    for method in SCALINGS:
        scaler = Scaler(method).fit(wine.X[0::2])
        known, new = scaler.transform(wine.X[0::2]), scaler.transform(wine.X[1::2])
        models = [SVM("rbf", C, gamma).fit(known, wine.y[0::2]) for gamma in GAMMAS]
        correct.append([np.sum(model.predict(new) == wine.y[1::2]) for model in models])
        support_vectors.append([len(model.support_) for model in models])
        shares.append(known.var(axis=0) / known.var(axis=0).sum())
        nearest.append(((known - new[0]) ** 2).sum(axis=1).min())
    return WineTrial(len(new), np.array(correct), np.array(support_vectors), np.array(shares), np.array(nearest))
