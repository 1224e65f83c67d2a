"""Trying many classifiers on one table, each on rows that it never saw."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.evaluate import metrics
from prcore.evaluate.estimate import Estimate, could_be_luck, estimate, estimate_of_best
from prcore.io.tables import Table
from prcore.notation import percent
from prcore.tabular.held_out import Answers, calibrations, hold_out, rule_for
from prcore.tabular.methods import METHODS, method_of
from prcore.tabular.plan import USUAL_FOLDS, Plan, make_plan
from prcore.tabular.preprocessing import Preprocessing
from prcore.tabular.roles import as_frame
from prcore.text.messages import msg, sentences
from prcore.validation import Array, check_choice

BASELINE = msg("Always the commonest class")
UNTRIED = Estimate(np.nan, np.nan, np.nan, 0)


@dataclass(frozen=True, eq=False)
class Trial:
    """How one model did on the held-out rows. If it could not be tried, `note` says why and `predicted` is None."""

    name: str
    note: str = ""
    accuracy: Estimate = UNTRIED
    balanced_accuracy: Estimate = UNTRIED
    predicted: Array | None = field(default=None, repr=False)  # a class code for each tested row
    seconds: float = field(default=np.nan, repr=False)

    def measure(self, balanced: bool) -> Estimate:
        return self.balanced_accuracy if balanced else self.accuracy


@dataclass(frozen=True, eq=False)
class Verdict:
    """The best model, and the accuracy (or the balanced accuracy) to expect of it on new samples."""

    best: str
    balanced: bool
    expected: Estimate  # allows for its having been chosen from several
    baseline: float
    could_be_luck: bool


def trial_of(plan: Plan, name: str, predicted: Array, note: str = "", seconds: float = np.nan) -> Trial:
    truth = plan.truth
    groups = plan.groups
    right = predicted == truth
    accuracy = estimate(right, truth, groups)
    balanced = estimate(right, truth, groups, balanced=True)
    return Trial(name, note, accuracy, balanced, predicted.astype(np.int16), seconds)


def confusion_of(plan: Plan, predicted: Array) -> Array:
    """Counts (c, c) of the tested rows, by true class and decision."""
    c = len(plan.examples.classes)
    return np.bincount(plan.truth * c + predicted, minlength=c * c).reshape(c, c)


def try_models(plan: Plan, models: Mapping[str, Any]) -> list[Trial]:
    """A trial for each model, in their order."""
    refusals = {
        name: method_of(model).refuses(len(plan.examples.classes), plan.folds) for name, model in models.items()
    }
    names = [name for name in models if not refusals[name]]
    answers = dict(zip(names, hold_out(plan, [models[name] for name in names]), strict=True))
    return [Trial(name, why) if why else _judged(plan, name, answers.pop(name)) for name, why in refusals.items()]


def _judged(plan: Plan, name: str, answers: Answers) -> Trial:
    if answers.failed:
        return Trial(name, answers.note)
    predicted = answers.decisions
    if predicted is None:
        _, predicted = calibrated(plan, answers)
    return trial_of(plan, name, predicted, answers.note, answers.seconds)


def calibrated(plan: Plan, answers: Answers) -> tuple[Array, Array]:
    """The probabilities (n, c) and decisions (n,) for the tested rows, from a model's held-out scores."""
    assert answers.scores is not None
    probabilities = np.empty_like(answers.scores)
    decisions = np.empty(len(probabilities), np.int16)
    for rows, calibration in calibrations(plan, answers):
        own = None if answers.decisions is None else answers.decisions[rows]
        rule = rule_for(plan, answers.model, calibration)
        probabilities[rows], decisions[rows] = rule.apply(answers.scores[rows], own)
    return probabilities, decisions


def baseline(plan: Plan) -> Trial:
    """What a model must beat: naming the commonest class of the training table, whatever the row."""
    commonest = np.bincount((plan.training or plan).examples.codes).argmax()
    return trial_of(plan, BASELINE, np.full(len(plan.tested), commonest))


def verdict_on(plan: Plan, trials: Iterable[Trial]) -> Verdict:
    """Choose the best model, and take the luck of having won out of its score."""
    every = list(trials)
    tried = [trial for trial in every if trial.predicted is not None]
    if not tried:
        raise InputError(sentences(msg("No classifier could be tested."), every[0].note))
    right = np.array([trial.predicted == plan.truth for trial in tried])
    best, expected = estimate_of_best(right, plan.truth, plan.groups, plan.balanced, plan.random_state)
    chance = baseline(plan).measure(plan.balanced).score
    lucky = could_be_luck(expected.score, chance, plan.truth, plan.groups, plan.balanced)
    return Verdict(tried[best].name, plan.balanced, expected, chance, lucky)


def ranked(trials: Iterable[Trial], balanced: bool) -> list[Trial]:
    """The best first. Equals keep their order, and those that were not tried come last."""
    return sorted(trials, key=lambda trial: -np.nan_to_num(trial.measure(balanced).score, nan=-1))


def ranking(trials: Iterable[Trial], balanced: bool) -> pd.DataFrame:
    """A row for each trial, the best first."""
    rows = [
        {
            "model": trial.name,
            "accuracy": trial.accuracy.score,
            "low": trial.accuracy.low,
            "high": trial.accuracy.high,
            "balanced_accuracy": trial.balanced_accuracy.score,
            "seconds": trial.seconds,
            "note": trial.note,
        }
        for trial in ranked(trials, balanced)
    ]
    return pd.DataFrame(rows)


def compare(
    frame: Table | pd.DataFrame,
    label: Any = None,
    *,
    features: Sequence[Any] | None = None,
    models: Mapping[str, Any] | Sequence[Any] | None = None,
    folds: int | str = USUAL_FOLDS,
    group: Any = None,
    test: Table | pd.DataFrame | None = None,
    balanced: bool | None = None,
    scale: bool = True,
    log: bool = True,
    preprocessing: Preprocessing | None = None,
    random_state: int = 0,
) -> pd.DataFrame:
    """A row for each model and one for the baseline, the best first.

    `low` and `high` bound a 95% interval for the accuracy. The winner's score is flattered by its being chosen:
    its note, and `.attrs["expected"]`, give the score to expect. `.attrs["recall"]` has its recall of each class,
    and `.attrs["notes"]` says what was decided.

    models: classifiers by name, or a list of classifiers or of keys of METHODS. By default, all of METHODS.
    folds: how many, or "leave-one-out".
    group: a column whose equal values mark replicates, which are held out together. By default it is looked for,
        and False is none.
    test: a separate table to test on, in place of folds.
    balanced: whether to rank and decide for balanced accuracy. By default, if the classes are uneven.
    log: whether skewed columns get logarithms.
    preprocessing: for spectra or compositions, such as Preprocessing(snv=True) or Preprocessing(clr=True).
    """
    second = None if test is None else as_frame(test)
    plan = make_plan(
        frame,
        label,
        features,
        folds,
        group,
        second,
        random_state,
        balanced=balanced,
        scale=scale,
        log=log,
        preprocessing=preprocessing,
    )
    excused = []
    if models is None:
        excuses = {method.title: method.sits_out(len(plan.examples.classes), plan.folds) for method in METHODS.values()}
        excused = [Trial(name, why) for name, why in excuses.items() if why]
        models = [id for id, method in METHODS.items() if not excuses[method.title]]
    if not models:
        raise InputError("models is empty: name at least one, or leave it out for all.")
    trials = try_models(plan, models if isinstance(models, Mapping) else dict(map(_named, models)))
    table = ranking([baseline(plan), *trials, *excused], plan.balanced)
    table.attrs["notes"] = [*plan.notes, *plan.overlaps]
    if any(trial.predicted is not None for trial in trials):
        _add_verdict(table, plan, trials)
    return table


def _add_verdict(table: pd.DataFrame, plan: Plan, trials: list[Trial]) -> None:
    verdict = verdict_on(plan, trials)
    expected = verdict.expected
    best = next(trial for trial in trials if trial.name == verdict.best)
    assert best.predicted is not None
    _, recall = metrics.precision_recall(confusion_of(plan, best.predicted))
    present = np.unique(plan.truth)
    measure = "balanced_accuracy" if plan.balanced else "accuracy"
    table.attrs["recall"] = dict(zip(plan.examples.classes[present].tolist(), recall[present].tolist(), strict=True))
    table.attrs["expected"] = {
        "model": verdict.best,
        "measure": measure,
        "score": expected.score,
        "low": expected.low,
        "high": expected.high,
        "could_be_luck": verdict.could_be_luck,
    }
    score, low, high = map(percent, (expected.score, expected.low, expected.high))
    said = f"Chosen. Expect {measure.replace('_', ' ')} of {score} ({low} to {high})."
    luck = "That could be luck." if verdict.could_be_luck else None
    table.loc[table.model == verdict.best, "note"] = sentences(said, luck, best.note)


def _named(model: Any) -> tuple[str, Any]:
    if not isinstance(model, str):
        return repr(model), model
    check_choice("A model's name", model, METHODS)
    return METHODS[model].title, METHODS[model].model()
