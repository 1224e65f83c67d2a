"""A run of the perceptron or the learning machine, and any one step of it."""

from dataclasses import dataclass, field

import numpy as np

from prcore.classify.error_correction import Corrections, ErrorCorrection
from prcore.classify.linear import normalised
from prcore.primitives.products import dots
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
    return np.concatenate([np.count_nonzero(dots(block, Y) <= 0, axis=1) for block in blocks])


def in_order(rows: Array, signs: Array, order: str) -> Array:
    """The rows as a pass visits them: "grouped" with the positives first, as in the "table", or "mixed" evenly.

    Where the groups overlap, a grouped pass swings the weights from one group to the other, and never finds good ones.
    """
    if order == "table":
        return np.sort(rows)
    if order == "grouped":
        return rows[np.argsort(-signs, kind="stable")]
    progress = np.empty(len(rows))
    for sign in (1, -1):
        progress[signs == sign] = np.linspace(0, 1, np.sum(signs == sign))
    return rows[np.argsort(progress, kind="stable")]


def train(method: ErrorCorrection, X: Array, signs: Array) -> Run:
    """Visit the rows in their given order, and record what happens."""
    model = method.fresh(shuffle=False, record=True).fit(X, signs)
    Y = normalised(X, signs)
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
    """A correction a ← a + ηy. At the start and the end there are no `samples`, and nothing moves."""

    number: int
    in_pass: int
    samples: Array  # the one on the wrong side or, for the batch rule, all of them, counted from 1
    y: Array  # their sum
    eta: float
    before: Array
    after: Array
    scores_before: Array  # g(x) of those samples
    scores_after: Array
    errors: int  # afterwards
    margins_before: Array = field(repr=False)  # a·y of every sample
    margins: Array = field(repr=False)

    @property
    def rows(self) -> Array:
        return self.samples - 1


def step_of(run: Run, number: int) -> Step:
    history = run.history
    number = min(number, run.end)
    rows = np.empty(0, dtype=int)
    if number == 0:
        in_pass = 0
        before = after = history.weights[0]
    elif number == run.end:
        in_pass = run.passes
        before = after = run.weights
    else:
        in_pass = int(history.passes[number - 1])
        before, after = history.weights[number - 1 : number + 1]
        is_batch = not len(history.rows)
        rows = np.flatnonzero(dots(before, run.Y) <= 0) if is_batch else history.rows[number - 1 : number]
    y = run.Y[rows].sum(axis=0)
    signs = run.Y[rows, -1]
    margins_before = dots(before, run.Y)
    margins = dots(after, run.Y)
    return Step(
        number,
        in_pass,
        samples=rows + 1,
        y=y,
        eta=float((after - before) @ y / (y @ y or 1.0)),
        before=before,
        after=after,
        scores_before=signs * margins_before[rows],
        scores_after=signs * margins[rows],
        errors=int(np.count_nonzero(margins <= 0)),
        margins_before=margins_before,
        margins=margins,
    )
