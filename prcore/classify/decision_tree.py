"""A classification tree on numbers, with two answers to each question (CART)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.classify.tree.growing import check_limits, grow
from prcore.classify.tree.pruning import prune
from prcore.classify.tree.sorting import sort_columns
from prcore.classify.tree.structure import shares
from prcore.primitives.compiled import compiled
from prcore.validation import Array, check_choice, check_positive

CRITERIA = ("gini", "entropy")


@dataclass(eq=False)
class DecisionTree(Classifier):
    """Ask "is xⱼ ≤ t?" again and again, each time with the j and t that remove the most impurity.

    criterion: "gini", 1 − Σ pᵢ², or "entropy", −Σ pᵢ log₂ pᵢ.
    max_depth, min_samples_leaf: prune before growth. By default the tree grows until its leaves are pure.
    ccp_alpha: prunes after growth. It is the price α of a leaf.

    Of equally good questions it takes the first feature's, and the lowest threshold.
    Fitted: `tree_`, and `feature_importances_` (d,), each feature's share of the impurity removed.
    """

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_leaf: int = 1
    ccp_alpha: float = 0.0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_choice("criterion", self.criterion, CRITERIA)
        check_limits(self.max_depth, self.min_samples_leaf)
        check_positive("ccp_alpha", self.ccp_alpha, or_zero=True)
        X, codes = self._fit_labelled(X, y)
        tree = grow(sort_columns(X), codes, self.criterion, self.max_depth, self.min_samples_leaf or 1)
        self.tree_ = prune(tree, self.ccp_alpha) if self.ccp_alpha else tree
        self.feature_importances_ = shares(self.tree_.importances(X.shape[1]))
        self._codes = codes[tree.rows]  # far smaller than a count for every class at every node
        return self

    def apply(self, X: ArrayLike) -> Array:
        """The number (n,) of the leaf that each sample reaches."""
        X = self._new_input(X)
        return self.tree_.apply(X)

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share (n, k) of the training samples in the leaf."""
        leaves, tree = self.apply(X), self.tree_
        proba = np.zeros((len(leaves), len(self.classes_)))
        _leaf_shares(leaves, tree.start, tree.end, self._codes, np.full(len(tree.left), -1), proba)
        return proba

    def predict(self, X: ArrayLike) -> Array:
        leaves = self.apply(X)
        return self.classes_.take(self.tree_.value.take(leaves))


@compiled
def _leaf_shares(leaves: Array, start: Array, end: Array, codes: Array, first_visitor: Array, proba: Array) -> None:
    """Count a leaf's classes for the first sample that reaches it, and copy them for the rest."""
    for i, leaf in enumerate(leaves):
        if first_visitor[leaf] < 0:
            first_visitor[leaf] = i
            for code in codes[start[leaf] : end[leaf]]:
                proba[i, code] += 1
            for code in range(proba.shape[1]):
                proba[i, code] /= end[leaf] - start[leaf]
        for code in range(proba.shape[1]):
            proba[i, code] = proba[first_visitor[leaf], code]
