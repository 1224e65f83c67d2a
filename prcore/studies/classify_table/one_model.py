"""Looking inside one classifier: its mistakes, its ROC curves, and whether its probabilities can be believed."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.evaluate import metrics
from prcore.evaluate.calibration import balanced_decisions, reliability, spread_sample
from prcore.studies.result import Result
from prcore.tabular.comparison import calibrated, confusion_of, trial_of
from prcore.tabular.held_out import Rule, calibration_from, hold_out, rarer_class, rule_for, threshold_shares
from prcore.tabular.methods import method_of
from prcore.tabular.plan import Plan
from prcore.validation import Array

_ROC_POINTS = 150
_ROC_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class HeldOut(Result):
    rows: int
    note: str
    probabilities: Array = field(repr=False)  # (rows, c)
    decisions: Array = field(repr=False)  # (rows,)
    rule: Rule = field(repr=False)


@dataclass(frozen=True, eq=False)
class Details(Result):
    accuracy: float
    balanced_accuracy: float
    mistakes: int
    confusion: Array
    classes: pd.DataFrame  # name, rows, precision, recall and ROC area
    mean_confidence: float  # in the likeliest class
    likeliest_right: float  # the share of rows that were of that class
    commonest_mistake: tuple[int, int] = field(repr=False)  # the true class and the decision
    weakest: Array = field(repr=False)  # the classes, from the one that is missed most often
    decisions: Array = field(repr=False)
    curves: dict[int, Array] = field(repr=False)  # for each class that has one, its ROC curve (2, points)
    event: int | None = field(repr=False)  # the class that `reliability` is about, or None for the likeliest
    reliability: tuple[Array, Array, Array] = field(repr=False)


def hold_out_model(plan: Plan, model: Any) -> HeldOut:
    """The model's decision and calibrated probabilities for each row, while that row is held out."""
    if refusal := method_of(model).refuses(len(plan.examples.classes), plan.folds):
        raise InputError(refusal)
    (answers,) = hold_out(plan, [model], scores=True)
    if answers.failed:
        raise InputError(answers.note)
    probabilities, decisions = calibrated(plan, answers)
    rule = rule_for(plan, model, calibration_from(plan, answers))
    return HeldOut(len(decisions), answers.note, probabilities, decisions, rule)


def details(plan: Plan, held_out: HeldOut, threshold: float | None) -> Details:
    """Count the mistakes, at a threshold on the rarer class's probability if there is one."""
    truth = plan.truth
    probabilities = held_out.probabilities
    decisions = held_out.decisions
    if threshold is not None:
        decisions = balanced_decisions(probabilities, threshold_shares(plan, threshold))
    trial = trial_of(plan, "", decisions)
    confusion = confusion_of(plan, decisions)
    rocs = roc_curves(truth, probabilities)
    confidence = probabilities.max(axis=1)
    likeliest_right = probabilities.argmax(axis=1) == truth
    if len(confusion) == 2:
        event = rarer_class(plan)
        bins = reliability(probabilities[:, event], truth == event)
    else:
        event = None
        bins = reliability(confidence, likeliest_right)
    return Details(
        accuracy=trial.accuracy.score,
        balanced_accuracy=trial.balanced_accuracy.score,
        mistakes=int(np.sum(decisions != truth)),
        confusion=confusion,
        classes=per_class(plan, confusion, rocs),
        mean_confidence=float(confidence.mean(dtype=float)),
        likeliest_right=float(likeliest_right.mean()),
        commonest_mistake=commonest_mistake(confusion),
        weakest=np.argsort(metrics.precision_recall(confusion)[1], kind="stable"),
        decisions=decisions.astype(np.int16, copy=False),
        curves={i: thinned(np.array(roc[:2])) for i, roc in rocs.items()},
        event=event,
        reliability=bins,
    )


def roc_curves(truth: Array, probabilities: Array) -> dict[int, metrics.Roc]:
    """Each class against all the others."""
    rows, weights = spread_sample(truth, _ROC_ROWS)
    present = np.unique(truth).tolist()
    if len(present) < 2:
        return {}
    return {i: metrics.roc_curve(truth[rows] == i, probabilities[rows, i], weights) for i in present}


def per_class(plan: Plan, confusion: Array, rocs: dict[int, metrics.Roc]) -> pd.DataFrame:
    precision, recall = metrics.precision_recall(confusion)
    columns = {
        "class": plan.examples.classes.astype(str),
        "rows": confusion.sum(axis=1),
        "precision": np.where(confusion.any(axis=0), precision, np.nan),
        "recall": np.where(confusion.any(axis=1), recall, np.nan),
        "roc_area": [rocs[i].area if i in rocs else np.nan for i in range(len(confusion))],
    }
    return pd.DataFrame(columns)


def thinned(curve: Array) -> Array:
    """A curve's ends, and enough of its other points to draw it."""
    length = curve.sum(axis=0)  # both rates only rise
    return curve[:, np.unique(np.searchsorted(length, np.linspace(0, length[-1], _ROC_POINTS)))]


def commonest_mistake(confusion: Array) -> tuple[int, int]:
    """The true class and the decision of the fullest cell off the diagonal, or (0, 0) if there is no mistake."""
    mistakes = confusion - np.diag(confusion.diagonal())
    return divmod(int(mistakes.argmax()), len(confusion))


def rows_behind(plan: Plan, result: Details, truth: int, decision: int) -> Array:
    """The positions, in their table, of the rows in one cell of the confusion matrix."""
    in_cell = (plan.truth == truth) & (result.decisions == decision)
    return plan.examples.rows[plan.tested[in_cell]]
