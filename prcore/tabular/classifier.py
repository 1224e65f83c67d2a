"""Any classifier, applied to a table as it comes."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from prcore.base import Estimator, Seed
from prcore.classify.fisher import FisherDiscriminant
from prcore.errors import InputError
from prcore.io.csv_out import with_columns
from prcore.io.tables import Table
from prcore.tabular.encoding import UNSEEN, positions_in, ranges_of
from prcore.tabular.examples import Examples, examples_of
from prcore.tabular.familiarity import familiarity_of
from prcore.tabular.held_out import calibration_from, hold_out, rebalanced, rule_for
from prcore.tabular.plan import USUAL_FOLDS, Plan, method_notes, plan_of
from prcore.tabular.preprocessing import Preprocessing
from prcore.tabular.roles import as_frame, match_columns
from prcore.tabular.training import Trainer
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural, render
from prcore.text.reader import bundled_names
from prcore.validation import Array, as_column, check_count

NO_MEASUREMENT = msg("no measurement")  # in place of the prediction for a row whose features are all gaps
_PROBABILITY_CELLS = 3_000_000  # rows times classes; above it, a column for each class would outweigh the table


@dataclass(eq=False)
class TableClassifier(Estimator):
    """Picks the features, fills gaps, scales, expands categories, and then trains a copy of `model`.

    It also cross-validates the model, to calibrate its probabilities and to learn which rows are unfamiliar.

    model: any classifier with `fit` and `predict`. By default, Fisher's discriminant.
    features: the columns to use. By default all but row numbers, codes, dates, free text and constants.
    scale: whether to standardise the numeric columns.
    max_rows: with more rows it trains on a sample. By default, as many as the model takes in a few seconds.
    smallest_class: classes with fewer rows are left out.
    group, balanced, log, preprocessing: as for `compare`.
    threshold: for two classes, choose the rarer (or else the second) wherever its probability is above this.

    Fitted: `label_`, `features_`, `group_`, `balanced_`, `classes_`, `model_`, `n_rows_` (those it trained on)
    and `notes_`. Predicting warns of categories that were not in training, and of values far outside its `ranges_`.
    """

    _role = "classifier"

    model: Any = None
    features: Sequence[Any] | None = None
    scale: bool = True
    max_rows: int | None = None
    smallest_class: int = 1
    random_state: Seed = 0
    group: Any = None
    balanced: bool | None = None
    log: bool = True
    threshold: float | None = None
    preprocessing: Preprocessing | None = None

    def fit(self, frame: Any, label: Any = None) -> Self:
        """`label` is a column's name, a label for each row, or None for the likeliest column."""
        if np.ndim(label):
            frame = as_frame(frame)
            frame = with_columns(frame, {"label": as_column(label, len(frame), "label")})
            label = frame.columns[-1]
        examples = examples_of(frame, label, self.features, self.smallest_class, self.group, self.preprocessing)
        return self.fit_examples(examples, as_frame(frame))

    def fit_examples(self, examples: Examples, frame: pd.DataFrame) -> Self:
        """As `fit`, for a table whose labelled rows have already been written as numbers."""
        model = self._checked_model(len(examples.classes))
        plan = plan_of(examples, frame, USUAL_FOLDS, self.balanced, self.scale, self.log, self.random_state)
        self.familiarity_ = familiarity_of(plan)
        (answers,) = hold_out(plan, [model], scores=True, max_rows=self.max_rows)
        self.rule_ = rule_for(plan, model, calibration_from(plan, answers), self.threshold)
        trainer = Trainer(plan, np.arange(len(examples.X)))
        self.encoder_ = trainer.encoder
        self.fitted_ = trainer.train(model, self.max_rows)
        self._describe(plan, model, tested=plan.folds > 0 and not answers.failed)
        return self

    def _checked_model(self, classes: int) -> Any:
        model = FisherDiscriminant() if self.model is None else self.model
        if isinstance(model, type) or not hasattr(model, "predict"):
            raise InputError(f"model must be a classifier, such as KNN() with its brackets, not {model!r}.")
        if self.threshold is not None and not (classes == 2 and 0 < self.threshold < 1):
            raise InputError(f"threshold needs two classes and a number between 0 and 1, not {self.threshold!r}.")
        if self.max_rows is not None:
            check_count("max_rows", self.max_rows, least=2)
        return model

    def _describe(self, plan: Plan, model: Any, tested: bool) -> None:
        examples = plan.examples
        self.label_ = examples.label
        self.group_ = examples.group
        self.classes_ = examples.classes
        self.features_ = list(examples.schema.names)
        self.n_features_in_ = len(self.features_)
        self.ranges_ = ranges_of(examples.X)  # of all the rows, not of a sample
        self.model_ = self.fitted_.model
        self.n_rows_ = self.fitted_.rows
        self.balanced_ = rebalanced(plan, model) and self.threshold is None
        self.notes_: list[str] = list(examples.notes)
        if self.group_ is not None:
            self.notes_.append(msg("“{column}” names replicates, and so is not a feature.", column=self.group_))
        if not tested:
            self.notes_.append(msg("There are too few rows to test the model on, so its probabilities say little."))
        self.notes_ += [*method_notes(self.balanced_, self.encoder_), *self.fitted_.notes]

    def predict(self, frame: Any) -> Array:
        """A class for every row. Columns match by name, in any order or letter case, and others are ignored."""
        blocks = self._blocks(self.coded(frame))
        return self.classes_[np.concatenate([self.rule_.decide(self.fitted_, Z) for Z in blocks])]

    def predict_proba(self, frame: Any) -> Array:
        """A calibrated probability for every row and class (n, c)."""
        blocks = self._blocks(self.coded(frame))
        return np.concatenate([self.rule_.answer(self.fitted_, Z)[0] for Z in blocks])

    def score(self, frame: Any, label: Any = None) -> float:
        """The accuracy on the rows that have a label."""
        predicted = self.predict(frame)
        frame = as_frame(frame)
        truth = pd.Series(label) if np.ndim(label) else frame[match_columns(frame, [label or self.label_])[0]]
        codes = positions_in(self.classes_.tolist(), truth)
        labelled = ~np.isnan(codes)
        if not labelled.any():
            raise InputError("No row has a label to score against: use predict.")
        if (new := codes == UNSEEN).any():
            warnings.warn(
                f"Classes that were not in training count as mistakes: {quoted(truth[new].unique())}.", stacklevel=2
            )
        return float(np.mean(pd.Index(self.classes_).get_indexer(predicted)[labelled] == codes[labelled]))

    def annotate(self, table: Table | pd.DataFrame, warn: bool = True) -> pd.DataFrame:
        """Every row and column as it came, then the prediction, whether the row is unfamiliar, and probabilities.

        A warning names columns, so a server, whose log it would enter, passes `warn=False`.
        """
        with bundled_names(lambda: False):  # a heading names a class as the rows do
            found = self.columns_for(self.coded(table, warn))
            columns = {render(heading): values for heading, values in found.items()}
        return table.annotated(columns) if isinstance(table, Table) else with_columns(table, columns)

    def columns_for(self, X: Array) -> dict[str, Array]:
        """What `annotate` adds, for rows that `coded` has written as numbers."""
        each_class = len(X) * len(self.classes_) <= _PROBABILITY_CELLS
        headings = [msg("highest probability")]
        if each_class:
            headings = [msg("P({name})", name=str(name)) for name in self.classes_]
        stated = []
        decided = []
        for Z in self._blocks(X):
            probabilities, decisions = self.rule_.answer(self.fitted_, Z)
            stated.append(probabilities if each_class else probabilities.max(axis=1, keepdims=True))
            decided.append(decisions)
        probabilities = np.concatenate(stated).round(4)
        predicted = self.classes_[np.concatenate(decided)]
        blank = np.isnan(X).all(axis=1)
        if blank.any():
            predicted = np.where(blank, render(NO_MEASUREMENT), predicted.astype(object))
            probabilities[blank] = np.nan
        columns: dict[str, Array] = {
            msg("predicted {label}", label=self.label_): predicted,
            msg("unfamiliar"): self.familiarity_.unfamiliar(X) & ~blank,
        }
        return columns | dict(zip(headings, probabilities.T, strict=True))

    def coded(self, frame: Any, warn: bool = True) -> Array:
        """The features (n, d), as `Schema.matrix` writes them."""
        self._require_fit()
        X = self.encoder_.schema_.matrix(as_frame(frame))
        for doubt in self.doubts(X) if warn else ():
            warnings.warn(doubt, stacklevel=3)
        return X

    def doubts(self, X: Array) -> list[str]:
        notes = self.encoder_.schema_.doubts(X, self.ranges_)
        if blank := np.isnan(X).all(axis=1).sum():
            notes.append(
                plural(
                    "{n:,} row has no measurement to predict from.",
                    "{n:,} rows have no measurement to predict from.",
                    blank,
                )
            )
        return notes

    def _blocks(self, X: Array) -> Iterator[Array]:
        return self.encoder_.in_blocks(X, outputs=len(self.classes_))
