"""Any classifier, applied to a table as it comes."""

import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from prcore.base import Estimator, Seed
from prcore.classify.fisher import FisherDiscriminant
from prcore.errors import InputError
from prcore.features.pca import PCA
from prcore.io.csv_out import with_columns
from prcore.io.tables import Table
from prcore.progress import track
from prcore.tabular.encoding import MOST_LEVELS, UNSEEN, Encoder, Schema, positions_in, ranges_of
from prcore.tabular.examples import examples_of, sample_rows
from prcore.tabular.methods import method_of
from prcore.tabular.roles import as_frame, match_columns
from prcore.text.lists import quoted
from prcore.validation import Array, as_column, check_count

WIDE = 200  # encoded columns, above which a method that needs a covariance matrix gets principal components
MOST_COMPONENTS = 50
_BLOCK_CELLS = 400_000
_PROBABILITY_CELLS = 3_000_000  # rows times classes; above it, a column for each class would outweigh the table


@dataclass(eq=False)
class TableClassifier(Estimator):
    """Picks the features, fills gaps, scales, expands categories, and then trains a copy of `model`.

    model: any classifier with `fit` and `predict`. By default, Fisher's discriminant.
    features: the columns to use. By default all but row numbers, codes, dates, free text and constants.
    scale: whether to standardise the numeric columns.
    max_rows: with more rows it trains on a sample. By default, as many as the model takes in a few seconds.
    smallest_class: classes with fewer rows are left out.

    Fitted: `label_`, `features_`, `classes_`, `model_`, `n_rows_` (those it trained on) and `notes_`.
    Predicting warns of categories that were not in training, and of values far outside its `ranges_`.
    """

    _role = "classifier"

    model: Any = None
    features: Sequence[Any] | None = None
    scale: bool = True
    max_rows: int | None = None
    smallest_class: int = 1
    random_state: Seed = 0

    def fit(self, frame: Any, label: Any = None) -> Self:
        """`label` is a column's name, a label for each row, or None for the likeliest column."""
        frame = as_frame(frame)
        if np.ndim(label):
            frame = with_columns(frame, {"label": as_column(label, len(frame), "label")})
            label = frame.columns[-1]
        examples = examples_of(frame, label, self.features, self.smallest_class)
        self.fit_coded(examples.schema, examples.X, examples.codes, examples.classes)
        self.label_, self.ranges_ = examples.label, ranges_of(examples.X)  # of all the rows, not of a sample
        self.notes_: list[str] = [*examples.notes, *self.notes_]
        return self

    def fit_coded(self, schema: Schema, X: Array, codes: Array, classes: Array, among: Array | None = None) -> Self:
        """Learn everything from the rows `among` of a table that `schema` has written as numbers."""
        among = np.arange(len(X)) if among is None else among
        model = FisherDiscriminant() if self.model is None else deepcopy(self.model)
        if isinstance(model, type) or not hasattr(model, "predict"):
            raise InputError(f"model must be a classifier, such as KNN() with its brackets, not {model!r}.")
        method = method_of(model)
        width = len(schema.numeric) + sum(min(len(words) + 1, MOST_LEVELS) for words in schema.levels.values())
        most = method.rows_at(width) if self.max_rows is None else self.max_rows
        check_count("max_rows", most, least=2)
        rows = among[sample_rows(codes[among], most, np.random.default_rng(self.random_state))]
        self.notes_ = [f"Trained on a sample of {len(rows):,} rows."] * (len(rows) < len(among))

        training = X[rows]
        self.encoder_ = Encoder(self.scale).fit_coded(schema, training)
        training, self.pca_ = self.encoder_.transform_coded(training), None
        if method.narrow and self.encoder_.width_ > WIDE:
            components = min(MOST_COMPONENTS, max(1, len(rows) // 4))
            self.pca_ = PCA(components).fit(training)
            training = self.pca_.transform(training)
            self.notes_.append(f"Used the first {components} principal components.")
        self.model_ = model.fit(training, classes[codes[rows]])
        self.features_, self.n_features_in_, self.n_rows_ = list(schema.names), len(schema.names), len(rows)
        self.classes_ = classes[np.unique(codes[rows])]
        return self

    def predict(self, frame: Any) -> Array:
        """A class for every row. Columns match by name, in any order or letter case, and others are ignored."""
        return self.predict_coded(self._coded(frame))

    def predict_coded(self, X: Array) -> Array:
        return self._in_blocks(self.model_.predict, X)

    @property
    def predict_proba(self) -> Callable[[Any], Array]:
        """A probability for every row and class (n, k). It exists only if the model has it."""
        if not hasattr(FisherDiscriminant if self.model is None else self.model, "predict_proba"):
            raise AttributeError(f"{type(self.model).__name__} gives no probabilities.")
        return lambda frame: self.support_coded(self._coded(frame))

    def support_coded(self, X: Array) -> Array:
        """How strongly each row favours each class (n, k): its probabilities, or else any score that ranks them."""
        if hasattr(self.model_, "predict_proba"):
            return self._in_blocks(self.model_.predict_proba, X)
        if hasattr(self.model_, "decision_function"):
            g = self._in_blocks(self.model_.decision_function, X)
            return np.column_stack([-g, g]) if g.ndim == 1 else g
        if hasattr(self.model_, "distances"):
            distances = self._in_blocks(self.model_.distances, X)
            return distances.mean(axis=1, keepdims=True) - distances
        return 1.0 * (self.predict_coded(X)[:, None] == self.classes_)

    def score(self, frame: Any, label: Any = None) -> float:
        """The accuracy on the rows that have a label."""
        predicted, frame = self.predict(frame), as_frame(frame)
        truth = pd.Series(label) if np.ndim(label) else frame[match_columns(frame, [label or self.label_])[0]]
        codes = positions_in(self.classes_.tolist(), truth)
        if not (labelled := ~np.isnan(codes)).any():
            raise InputError("No row has a label to score against: use predict.")
        if (new := codes == UNSEEN).any():
            warnings.warn(
                f"Classes that were not in training count as mistakes: {quoted(truth[new].unique())}.", stacklevel=2
            )
        return float(np.mean(pd.Index(self.classes_).get_indexer(predicted)[labelled] == codes[labelled]))

    def annotate(self, table: Table | pd.DataFrame, warn: bool = True) -> pd.DataFrame:
        """Every row and column as it came, then the prediction and, where the model has them, probabilities.

        A warning names columns, so a server, whose log it would enter, passes `warn=False`.
        """
        X = self._coded(table, warn)
        columns = {f"predicted {self.label_}": self.predict_coded(X)}
        if hasattr(self, "predict_proba") and len(X) * len(self.classes_) > _PROBABILITY_CELLS:
            columns["highest probability"] = self._in_blocks(lambda Z: self.model_.predict_proba(Z).max(1).round(4), X)
        elif hasattr(self, "predict_proba"):
            shares = self.support_coded(X).round(4)
            columns |= {f"P({name})": share for name, share in zip(self.classes_, shares.T, strict=True)}
        del X
        return with_columns(table.raw if isinstance(table, Table) else table, columns)

    def _coded(self, frame: Any, warn: bool = True) -> Array:
        self._require_fit()
        schema = self.encoder_.schema_
        X = schema.matrix(as_frame(frame))
        for doubt in schema.doubts(X, self.ranges_) if warn else ():
            warnings.warn(doubt, stacklevel=3)
        return X

    def _in_blocks(self, function: Callable[[Array], Array], X: Array) -> Array:
        """Encoding a few rows at a time bounds the memory, however many there are."""
        size, parts = max(1, _BLOCK_CELLS // max(self.encoder_.width_, len(self.classes_))), []
        for start in track(range(0, len(X), size)):
            block = self.encoder_.transform_coded(X[start : start + size])
            parts.append(function(self.pca_.transform(block) if self.pca_ else block))
        return np.concatenate(parts)
