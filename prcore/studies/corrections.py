"""A run of the perceptron or the learning machine, and any one step of it."""

from dataclasses import dataclass, field

import numpy as np

from prcore.classify.error_correction import Corrections, ErrorCorrection, margins
from prcore.classify.linear import normalised
from prcore.studies.result import Result
from prcore.validation import Array


@dataclass(frozen=True)
class Run(Result):
    weights: Array  # those kept: w, then b
    errors: int
    corrections: int
    passes: int
    converged: bool
    last_weights: Array
    last_errors: int
    Y: Array = field(repr=False)  # the augmented, sign-normalised samples
    history: Corrections = field(repr=False)
    wrong: Array = field(repr=False)  # the errors of each of the history's weights

    @property
    def end(self) -> int:
        """Step 0 is the start, then comes a step for each recorded correction, and then this one."""
        return len(self.history.weights)

    @property
    def pocket(self) -> Array:
        """The fewest errors so far, at each step before the end."""
        return np.minimum.accumulate(self.wrong)


def errors_of(Y: Array, A: Array) -> Array:
    """The samples that each row of weights gets wrong, a few rows at a time so that the work stays in the cache."""
    blocks = np.array_split(A, 1 + len(A) * len(Y) // 12_000)
    return np.concatenate([np.count_nonzero(margins(Y, block) <= 0, axis=1) for block in blocks])


def train(method: ErrorCorrection, X: Array, signs: Array) -> Run:
    """Visit the rows in their given order, and record what happens."""
    model, Y = method.fresh(shuffle=False, record=True).fit(X, signs), normalised(X, signs)
    return Run(
        model.weights_,
        errors=model.n_errors_,
        corrections=model.n_corrections_,
        passes=model.n_passes_,
        converged=model.converged_,
        last_weights=model.last_weights_,
        last_errors=int(errors_of(Y, model.last_weights_[None])[0]),
        Y=Y,
        history=model.history_,
        wrong=errors_of(Y, model.history_.weights),
    )


@dataclass(frozen=True)
class Step(Result):
    """A correction a ← a + ρy. At the start and the end there are no `rows`, and nothing moves."""

    number: int
    in_pass: int
    rows: Array  # the sample on the wrong side or, for the batch rule, all of them
    y: Array  # their sum
    rho: float
    before: Array
    after: Array
    margins_before: Array = field(repr=False)  # a·y of every sample
    margins: Array = field(repr=False)

    @property
    def errors(self) -> int:
        return int(np.count_nonzero(self.margins <= 0))


def step_of(run: Run, number: int) -> Step:
    number, history = min(number, run.end), run.history
    if number in (0, run.end):
        a = run.weights if number else history.weights[0]
        still = margins(run.Y, a)
        return Step(number, run.passes if number else 0, np.empty(0, dtype=int), 0 * a, 0.0, a, a, still, still)
    before, after = history.weights[number - 1 : number + 1]
    was, now = margins(run.Y, before), margins(run.Y, after)
    rows = history.rows[number - 1 : number] if len(history.rows) else np.flatnonzero(was <= 0)
    y = run.Y[rows].sum(axis=0)
    rho = (after - before) @ y / (y @ y or 1.0)
    return Step(number, int(history.passes[number - 1]), rows, y, float(rho), before, after, was, now)
