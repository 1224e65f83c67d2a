"""Comparing classifiers on held-out rows."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.evaluate import metrics
from prcore.io.tables import Table
from prcore.studies.result import Result
from prcore.tabular.comparison import Trial, Verdict, baseline, confusion_of, ranked, ranking, try_models, verdict_on
from prcore.tabular.methods import METHODS
from prcore.tabular.permutation import permutation_test
from prcore.tabular.plan import Plan, make_plan
from prcore.tabular.preprocessing import Preprocessing
from prcore.tabular.replicates import naming_column
from prcore.tabular.roles import Roles
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class Replicates(Result):
    column: str | None


@dataclass(frozen=True, eq=False)
class Tried(Result):
    methods: tuple[str, ...]
    trials: tuple[Trial, ...] = field(repr=False)  # each named by its method's id


@dataclass(frozen=True, eq=False)
class Comparison(Result):
    scores: pd.DataFrame
    verdict: Verdict
    luck: float  # by how much the best method's own score is higher
    rivals: int  # the other methods that score within the best one's interval
    recall: Array  # of each class, by the best method; NaN for a class with no tested row
    class_sizes: Array  # among the tested rows
    weakest: int = field(repr=False)  # the class of least recall
    trials: tuple[Trial, ...] = field(repr=False)  # with the baseline, the best first
    best: Trial = field(repr=False)


@dataclass(frozen=True, eq=False)
class Shuffled(Result):
    rows: int
    real: float
    as_good: int
    p_value: float
    mean: float
    scores: Array = field(repr=False)


def find_replicates(table: Table, roles: Roles) -> Replicates:
    """Look for a column that names samples which were each measured several times."""
    return Replicates(naming_column(table.frame, roles.label, roles.features))


def plan_test(
    table: Table,
    label: str,
    features: tuple[str, ...] | None,
    folds: int | str,
    group: str | bool,
    test: Table | None,
    balanced: bool | None,
    scale: bool,
    log: bool,
    seed: int,
    preprocessing: Preprocessing | None = None,
) -> Plan:
    """Choose the rows that are held out together."""
    second = test.frame if test else None
    return make_plan(
        table,
        label,
        features,
        folds,
        group,
        second,
        seed,
        balanced=balanced,
        scale=scale,
        log=log,
        preprocessing=preprocessing,
    )


def try_methods(plan: Plan, methods: tuple[str, ...]) -> Tried:
    """In each fold, learn the gaps, the scaling and every model from the other rows, and predict those held out."""
    models = {id: METHODS[id].model() for id in methods}
    return Tried(methods, tuple(try_models(plan, models)))


def judge(plan: Plan, **lots: Tried) -> Comparison:
    """Rank the methods, and find the score to expect of the best."""
    trials = [trial for lot in lots.values() for trial in lot.trials]
    verdict = verdict_on(plan, trials)
    best = next(trial for trial in trials if trial.name == verdict.best)
    assert best.predicted is not None
    others = [trial.measure(plan.balanced).score for trial in trials if trial is not best]
    own = best.measure(plan.balanced)
    rivals = sum(score >= own.low for score in others)
    confusion = confusion_of(plan, best.predicted)
    sizes = confusion.sum(axis=1)
    recall = np.where(sizes > 0, metrics.precision_recall(confusion)[1], np.nan)
    in_order = ranked([baseline(plan), *trials], plan.balanced)
    scores = ranking(in_order, plan.balanced).drop(columns=["seconds", "note"])
    luck = max(0.0, round(own.score - verdict.expected.score, 12))
    return Comparison(scores, verdict, luck, rivals, recall, sizes, int(np.nanargmin(recall)), tuple(in_order), best)


def shuffle_labels(plan: Plan, methods: tuple[str, ...], shuffles: int) -> Shuffled:
    """How often the best of the methods does as well when the labels are shuffled."""
    test = permutation_test(plan, {id: METHODS[id].model() for id in methods}, shuffles)
    return Shuffled(test.rows, test.real, test.as_good, test.p_value, float(test.shuffled.mean()), test.shuffled)
