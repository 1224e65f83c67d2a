"""Support vector machines: margins, kernels, and SMO step by step."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pandas as pd

from prcore.classify.dual import HISTORY
from prcore.classify.smo import bias, curvature
from prcore.classify.svm import SVM, decision_function
from prcore.errors import InputError
from prcore.io.csv_out import with_columns
from prcore.studies.contours import Landscape, landscape
from prcore.studies.plane import evaluate
from prcore.studies.result import Result
from prcore.studies.two_classes import standardised
from prcore.studies.two_features import MADE_UP, Columns, Points, Sample, TwoFeatures, load_classes
from prcore.text.messages import msg, msg_as
from prcore.validation import Array

SIGNS = (msg_as("data", "Negative"), msg_as("data", "Positive"))  # translated as a bundled table's classes are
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
    return SignedPoints(tuple(points), MADE_UP)


_NEGATIVE: _Places = [(1, 1), (3, 1), (3, 2.5), (4, 3)]
_POSITIVE: _Places = [(3, 3), (1, 3), (2, 2.5)]
SET_GAP = _signed(
    [(2, 2), (1, 2), (2, 1), (0.5, 3), (2.5, 0.5), (1, 0.5)],
    [(4, 4), (5, 4), (4, 5), (6, 3.5), (3.5, 5.5), (5.5, 5.5)],
)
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
    model = machine.fresh(tol=1e-5, max_iter=steps, record=record).fit(sample.X, sample.y)
    if len(model.classes_) == 2 and model.classes_[0] == sample.positive:
        model.swap_signs()
    return model


def suits_a_margin(sample: Sample) -> bool:
    """Whether two columns can be used as measured: they share a scale, and one that suits the choices of C."""
    return sample.equal and 0.3 <= np.ptp(sample.X, axis=0).max() <= 300


def picture_of(g: Callable[[Array], Array], sample: Sample) -> Landscape:
    return landscape(evaluate(g, sample.window, sample.equal, CELLS))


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
    rows: Array = field(repr=False)  # the support vectors' positions in `sample`
    whole: Sample = field(repr=False)  # with any samples that were left out
    is_used: Array = field(repr=False)  # for each of those

    @property
    def wrong(self) -> Array:
        return (self.g > 0) != (self.y > 0)

    @property
    def margins(self) -> Array:
        """y g(x) of each support vector, which is 1 on the margin."""
        return (self.y * self.g)[self.rows]

    @property
    def others(self) -> list[int]:
        """The numbers of the samples that are not support vectors."""
        return np.setdiff1d(np.flatnonzero(self.is_used) + 1, self.support).tolist()

    @property
    def shown_weights(self) -> Array:
        """A linear machine's w, without any part that changes g by less than the solver's tolerance."""
        if self.w is None:
            return np.zeros(2)
        return np.where(np.abs(self.w) * np.ptp(self.sample.X, axis=0) < 3e-5, 0.0, self.w)

    def largest_terms(self, most: int) -> Array:
        """The positions of the support vectors that count most in g at the first sample."""
        return np.argsort(-np.abs(self.alpha * self.first_kernels))[:most]

    def frame(self) -> pd.DataFrame:
        alpha = np.zeros(len(self.y))
        alpha[self.rows] = self.alpha
        return with_columns(self.sample.frame(), {"α": alpha, "g(x)": self.g})


def train(data: TwoFeatures, machine: SVM, only: Sequence[int] | None = None) -> Trained:
    """Fit a machine to two classes, on all the samples or `only` on those with these numbers.

    Unless a table says otherwise, the class whose name sorts last has the sign +1.
    """
    whole = load(data)
    numbers = np.arange(1, len(whole.y) + 1)
    is_used = np.isin(numbers, numbers if only is None else only)
    sample = replace(whole, X=whole.X[is_used], y=whole.y[is_used])
    if len(sample.present) < 2:
        raise InputError(msg("The samples that are left do not include both classes. Use more of the samples."))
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
        support=numbers[is_used][model.support_],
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
        picture=picture_of(partial(scores, model), sample),
        rows=model.support_,
        whole=whole,
        is_used=is_used,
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
    X = run.sample.X
    y = run.y
    kernel = run.model.kernel_
    C = run.model.C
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
        peak=float((slopes[0] - slopes[1]) / kappa) if kappa > 1e-9 * np.abs(K).max() else None,
        size=float((beta - earlier).max()),
        stopped_by_bound=bool(np.isin(abs(beta[pair]), (0, C)).any()),
        before=abs(earlier[pair]),
        after=abs(beta[pair]),
        alpha=abs(run.betas[step]),
        picture=picture_of(g, run.sample),
    )
