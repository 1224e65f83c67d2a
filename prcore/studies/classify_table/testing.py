"""Testing classifiers on held-out rows."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.evaluate import metrics
from prcore.io.source import Source
from prcore.io.tables import Table, read_table
from prcore.studies.result import Result
from prcore.tabular.comparison import Trial, baseline, try_model
from prcore.tabular.plan import Plan, make_plan
from prcore.validation import Array

_ROC_POINTS = 150


@dataclass(frozen=True, eq=False)
class PerClass(Result):
    table: pd.DataFrame
    curves: dict[int, Array] = field(repr=False)  # for each class that has one, its ROC curve (2, points)


def second_table(file: Source, like: Table, reading: dict[str, Any]) -> Table:
    """Another file with the same columns, each read as the first table's was, however few its rows."""
    return read_table(file, like=like, **reading)


def plan_test(
    table: Table,
    label: str,
    features: tuple[str, ...] | None,
    folds: int | str,
    group: str | None,
    test: Table | None,
    seed: int,
) -> Plan:
    """Choose the rows that are held out together."""
    return make_plan(table.frame, label, features, folds, group, test and test.frame, seed)


def try_baseline(plan: Plan) -> Trial:
    """Name the commonest class for every row."""
    return baseline(plan)


def try_out(plan: Plan, name: str, model: Any, scale: bool) -> Trial:
    """In each fold, learn the gaps, the scaling and the model from the other rows, and predict those held out."""
    return try_model(plan, name, model, scale)


def per_class(plan: Plan, trial: Trial) -> PerClass:
    """Precision and recall, and the ROC curve of each class against all the others."""
    assert trial.confusion is not None and trial.support is not None
    truth, k = plan.truth[trial.scored], len(plan.examples.classes)
    rocs = {i: metrics.roc_curve(truth == i, trial.support[:, i]) for i in range(k) if 0 < np.mean(truth == i) < 1}
    precision, recall = metrics.precision_recall(trial.confusion)
    table = {
        "Class": plan.examples.classes.astype(str),
        "Rows": trial.confusion.sum(axis=1),
        "Precision": np.where(trial.confusion.any(axis=0), precision, np.nan),
        "Recall": np.where(trial.confusion.any(axis=1), recall, np.nan),
        "Area under ROC": [rocs[i].area if i in rocs else np.nan for i in range(k)],
    }
    return PerClass(pd.DataFrame(table), {i: thinned(np.array(roc[:2])) for i, roc in rocs.items()})


def thinned(curve: Array) -> Array:
    """A curve's ends, and enough of its other points to draw it."""
    length = curve.sum(axis=0)  # both rates only rise
    return curve[:, np.unique(np.searchsorted(length, np.linspace(0, length[-1], _ROC_POINTS)))]


def rows_behind(plan: Plan, trial: Trial, truth: int, decision: int) -> Array:
    """The positions, in their table, of the rows in one cell of the confusion matrix."""
    return plan.examples.rows[plan.tested[(plan.truth == truth) & (trial.predicted == decision)]]


def beats_baseline(trial: Trial, base: Trial) -> bool:
    """Whether luck is ruled out. The interval is widened to 99.7%, since the best of a dozen tries is lucky."""
    assert trial.confusion is not None
    return metrics.accuracy_interval(np.trace(trial.confusion), trial.confusion.sum(), z=3)[0] > base.accuracy


def commonest_mistake(confusion: Array) -> tuple[int, int]:
    """The true class and the decision of the fullest cell off the diagonal, or (0, 0) if there is no mistake."""
    truth, decision = divmod(int((confusion - np.diag(confusion.diagonal())).argmax()), len(confusion))
    return truth, decision


def least_recalled(confusion: Array) -> Array:
    """The classes, from the one that is missed most often."""
    return np.argsort(metrics.precision_recall(confusion)[1], kind="stable")
