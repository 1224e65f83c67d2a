"""Trying many classifiers on one table, each on rows that it never saw."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.evaluate import metrics
from prcore.io.tables import Table
from prcore.progress import track
from prcore.tabular.classifier import TableClassifier
from prcore.tabular.examples import sample_rows
from prcore.tabular.methods import METHODS, method_of
from prcore.tabular.plan import Plan, make_plan
from prcore.tabular.roles import as_frame
from prcore.validation import Array, check_choice

BASELINE = "Always the commonest class"
_SUPPORT_CELLS = 20_000  # scores kept for ROC curves


@dataclass(frozen=True, eq=False)
class Trial:
    """How one model did on the held-out rows. If it could not be tried, `note` says why and the rest is None."""

    name: str
    note: str = ""
    confusion: Array | None = None
    predicted: Array | None = field(default=None, repr=False)  # a class for each tested row, as its position
    scored: Array | None = field(default=None, repr=False)  # a sample of the tested rows
    support: Array | None = field(default=None, repr=False)  # for those rows, a score for each class
    seconds: float = field(default=np.nan, repr=False)

    @property
    def accuracy(self) -> float:
        return np.nan if self.confusion is None else float(np.trace(self.confusion) / self.confusion.sum())

    @property
    def interval(self) -> tuple[float, float]:
        if self.confusion is None:
            return np.nan, np.nan
        return metrics.accuracy_interval(np.trace(self.confusion), self.confusion.sum())

    @property
    def balanced_accuracy(self) -> float:
        if self.confusion is None:
            return np.nan
        return float(metrics.precision_recall(self.confusion)[1][self.confusion.any(axis=1)].mean())

    def __str__(self) -> str:
        return f"{self.name}: {'' if self.confusion is None else f'accuracy {self.accuracy:.4f}. '}{self.note}".strip()


def fitted_folds(
    plan: Plan, model: Any, scale: bool, fold: Array | None = None
) -> Iterator[tuple[TableClassifier, Array]]:
    """For each fold, a classifier that learned everything from the other rows, and the rows held out."""
    examples, fold = plan.examples, plan.fold if fold is None else fold
    for number in track(range(fold.max() + 1)):
        classifier = TableClassifier(model, scale=scale, random_state=plan.random_state)
        others = np.flatnonzero(fold != number)
        classifier.fit_coded(examples.schema, examples.X, examples.codes, examples.classes, others)
        yield classifier, np.flatnonzero(fold == number)


def try_model(plan: Plan, name: str, model: Any, scale: bool = True) -> Trial:
    if refusal := method_of(model).refuses(len(plan.examples.classes), plan.folds):
        return Trial(name, refusal)
    started, examples, tested = time.thread_time(), plan.examples, plan.tested
    classes, rng = pd.Index(examples.classes), np.random.default_rng(plan.random_state)
    scored = sample_rows(plan.truth, max(500, _SUPPORT_CELLS // len(classes)), rng)
    predicted, support = np.zeros(len(plan.fold), np.int16), np.full((len(scored), len(classes)), np.nan)
    try:
        for classifier, held_out in fitted_folds(plan, model, scale):
            predicted[held_out] = classes.get_indexer(classifier.predict_coded(examples.X[held_out]))
            if len(here := np.flatnonzero(np.isin(tested[scored], held_out))):
                known = classes.get_indexer(classifier.classes_)
                support[np.ix_(here, known)] = classifier.support_coded(examples.X[tested[scored[here]]])
    except CancelledError:
        raise
    except Exception as problem:  # any model may be passed in, and its failure must not stop the others
        return Trial(name, f"Could not be fitted: {problem}")
    support[np.isnan(support)] = np.nanmin(support)  # a class that a fold never saw
    seconds, note = time.thread_time() - started, " ".join(classifier.notes_)
    return Trial(name, note, _confusion(plan, predicted[tested]), predicted[tested], scored, support, seconds)


def baseline(plan: Plan) -> Trial:
    """What a model must beat: naming the commonest class of the training table, whatever the row."""
    codes = plan.examples.codes
    commonest = np.bincount(codes if plan.fold.min() == 0 else codes[plan.fold < 0]).argmax()
    return Trial(BASELINE, confusion=_confusion(plan, np.full(len(plan.tested), commonest)))


def _confusion(plan: Plan, predicted: Array) -> Array:
    return metrics.confusion_matrix(plan.truth, predicted, np.arange(len(plan.examples.classes)))


def ranking(trials: Iterable[Trial]) -> pd.DataFrame:
    """A row for each trial, the most accurate first."""
    rows = [(t.name, t.accuracy, *t.interval, t.balanced_accuracy, t.seconds, t.note) for t in trials]
    table = pd.DataFrame(rows, columns=["model", "accuracy", "low", "high", "balanced_accuracy", "seconds", "note"])
    return table.sort_values("accuracy", ascending=False, kind="stable", ignore_index=True)


def compare(
    frame: Table | pd.DataFrame,
    label: Any = None,
    *,
    features: Sequence[Any] | None = None,
    models: Mapping[str, Any] | Sequence[Any] | None = None,
    folds: int | str = 5,
    group: Any = None,
    test: Table | pd.DataFrame | None = None,
    scale: bool = True,
    random_state: int = 0,
) -> pd.DataFrame:
    """A row for each model and one for the baseline, the most accurate first.

    `low` and `high` bound a 95% interval for the accuracy. `.attrs["notes"]` says what was left out and why.

    models: classifiers by name, or a list of classifiers or of keys of METHODS. By default, all of METHODS.
    folds: how many, or "leave-one-out".
    group: a column whose equal values mark replicates, which are held out together.
    test: a separate table to test on, in place of folds.
    """
    plan = make_plan(
        as_frame(frame), label, features, folds, group, None if test is None else as_frame(test), random_state
    )
    chosen, excused = {}, {}
    if models is None:
        chosen = {method.title: method.model() for method in METHODS.values()}
        excused = {m.title: m.sits_out(len(plan.examples.classes), plan.folds) for m in METHODS.values()}
    else:
        chosen = dict(models) if isinstance(models, Mapping) else dict(map(_named, models))
    if not chosen:
        raise InputError("models is empty: name at least one, or leave it out for all.")
    trials = [
        Trial(name, excused[name]) if excused.get(name) else try_model(plan, name, model, scale)
        for name, model in track(chosen.items())
    ]
    table = ranking([baseline(plan), *trials])
    table.attrs["notes"] = list(plan.notes)
    return table


def _named(model: Any) -> tuple[str, Any]:
    if not isinstance(model, str):
        return repr(model), model
    check_choice("A model's name", model, METHODS)
    return METHODS[model].title, METHODS[model].model()
