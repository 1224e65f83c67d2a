"""Training classifiers on some rows of a table, with the work that they can share done once."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from prcore.classify.decision_tree import DecisionTree
from prcore.evaluate.calibration import class_scores
from prcore.evaluate.splits import fit_with_groups
from prcore.features.pca import PCA
from prcore.tabular.examples import sample_rows
from prcore.tabular.methods import has_own_rule, is_ours, method_of
from prcore.tabular.plan import Plan
from prcore.text.messages import msg
from prcore.validation import Array

ROWS_PER_COMPONENT = 4
FEWEST_COMPONENTS = 5
MOST_COMPONENTS = 200
_IMAGINED_ROWS = 5  # of each class, added to every leaf of a tree
_NEVER_SEEN = 30.0  # how far below the best a class scores if it was not in training


def components_for(rows: int) -> int:
    """The most dimensions in which so many rows can estimate a covariance matrix."""
    return min(max(rows // ROWS_PER_COMPONENT, FEWEST_COMPONENTS), MOST_COMPONENTS, rows)


@dataclass(frozen=True, eq=False)
class Fitted:
    """A trained model. It takes encoded rows, and answers for all the table's classes, by their codes."""

    model: Any
    pca: PCA | None
    classes: pd.Index
    known: Array  # the classes that it was trained on, in its own order
    leaf_sizes: Array | None  # of a decision tree
    rows: int
    notes: tuple[str, ...]

    def decide(self, Z: Array) -> Array:
        return self.classes.get_indexer(self.model.predict(self._reduced(Z))).astype(np.int16)

    def scores(self, Z: Array) -> Array:
        """(n, c), higher for a likelier class."""
        Z = self._reduced(Z)
        if self.leaf_sizes is None:
            known = class_scores(self.model, Z, self.known)
        else:  # a pure leaf of two hundred rows says much, and one of a single row says nothing
            sizes = self.leaf_sizes[self.model.apply(Z), None]
            known = np.log((sizes - 1) * self.model.predict_proba(Z) + _IMAGINED_ROWS)
        known = np.nan_to_num(known - known.max(axis=1, keepdims=True)).clip(-1e30)
        scores = np.full((len(Z), len(self.classes)), -_NEVER_SEEN, np.float32)
        if known.shape != scores.shape:
            scores += known.min(axis=1, keepdims=True)
        scores[:, self.classes.get_indexer(pd.Index(self.known))] = known
        return scores

    def _reduced(self, Z: Array) -> Array:
        return self.pca.transform(Z) if self.pca else Z


class Trainer:
    """Learns everything from the given rows alone. Models that train on the same sample share its encoding."""

    def __init__(self, plan: Plan, rows: Array) -> None:
        self.plan = plan
        self.rows = rows
        self.encoder = plan.encoder(rows)
        self._classes = pd.Index(plan.examples.classes)
        self._sample: tuple[int, bool] | None = None

    def train(self, model: Any, max_rows: int | None = None) -> Fitted:
        """Fit a copy of the model."""
        method = method_of(model)
        most = method.rows_at(self.encoder.width_) if max_rows is None else max_rows
        self._draw(min(most, len(self.rows)), even=self.plan.balanced and not has_own_rule(model))
        Z = self._encoded
        pca = None
        notes = []
        if len(Z) < len(self.rows):
            notes.append(msg("Trained on a sample of {rows:,} rows.", rows=len(Z)))
        if method.narrow and Z.shape[1] > components_for(len(Z)):
            pca, Z = self._components()
            notes.append(msg("Used the first {components} principal components.", components=Z.shape[1]))
        model = deepcopy(model)
        if not is_ours(model):
            Z = Z.copy()  # another's model might change the shared rows
        fit_with_groups(model, Z, self._labels, self._units)
        leaf_sizes = np.bincount(model.apply(Z)) if isinstance(model, DecisionTree) else None
        known = model.classes_ if hasattr(model, "classes_") else np.unique(self._labels)
        return Fitted(model, pca, self._classes, known, leaf_sizes, len(Z), tuple(notes))

    def _draw(self, size: int, even: bool) -> None:
        sample = size, even and size < len(self.rows)
        if sample == self._sample:
            return
        examples = self.plan.examples
        rng = np.random.default_rng(self.plan.random_state)
        rows = self.rows[sample_rows(examples.codes[self.rows], size, rng, even)]
        self._reduced: tuple[PCA, Array] | None = None
        self._encoded: Array = np.empty((0, 0))  # so that the last sample is not held while the next is made
        self._encoded = self.encoder.transform_coded(examples.X, rows)
        self._labels = examples.classes[examples.codes[rows]]
        self._units = self.plan.units[rows]
        self._sample = sample

    def _components(self) -> tuple[PCA, Array]:
        if self._reduced is None:
            pca = PCA(components_for(len(self._encoded))).fit(self._encoded)
            self._reduced = pca, pca.transform(self._encoded)
        return self._reduced
