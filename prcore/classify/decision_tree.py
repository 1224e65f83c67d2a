"""A classification tree on numbers, with two branches at each split (CART)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.classify.tree.grower import Grower, check_limits
from prcore.classify.tree.impurity import IMPURITIES
from prcore.classify.tree.pruning import prune
from prcore.classify.tree.structure import shares
from prcore.validation import Array, check_choice, check_positive


@dataclass(eq=False)
class DecisionTree(Classifier):
    """Ask "is xⱼ ≤ t?" again and again, each time with the j and t that remove the most impurity.

    criterion: "gini", 1 − Σ pᵢ², or "entropy", −Σ pᵢ log₂ pᵢ.
    max_depth, min_samples_leaf: prune before growth. By default the tree grows until its leaves are pure.
    ccp_alpha: prunes after growth. It is the price α of a leaf.

    Of equally good splits it takes the first feature's, and the lowest threshold.
    Fitted: `tree_`, and `feature_importances_` (d,), each feature's share of the impurity removed.
    """

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_leaf: int = 1
    ccp_alpha: float = 0.0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_choice("criterion", self.criterion, IMPURITIES)
        check_limits(self.max_depth, self.min_samples_leaf)
        check_positive("ccp_alpha", self.ccp_alpha, or_zero=True)
        X, codes = self._fit_labelled(X, y)
        tree = Grower(X, codes, self.criterion, self.max_depth, self.min_samples_leaf or 1).grow()
        self.tree_ = prune(tree, self.ccp_alpha) if self.ccp_alpha else tree
        self.feature_importances_ = shares(self.tree_.importances(X.shape[1]))
        self._codes = codes  # with `_leaves`, far smaller than a count for every class at every node
        self._leaves = self.tree_.apply(X)
        return self

    def apply(self, X: ArrayLike) -> Array:
        """The number (n,) of the leaf that each sample reaches."""
        X = self._new_input(X)
        return self.tree_.apply(X)

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share (n, c) of the training samples in the leaf."""
        reached = self.apply(X)
        c = len(self.classes_)
        place = np.cumsum(self.tree_.is_leaf) - 1  # of each leaf among the leaves
        counts = np.bincount(place[self._leaves] * c + self._codes, minlength=self.tree_.n_leaves * c).reshape(-1, c)
        proba = counts / counts.sum(axis=1, keepdims=True)
        return proba.take(place[reached], axis=0)

    def class_counts(self, node: int) -> Array:
        """The training samples (c,) of each class at a node."""
        return np.bincount(self._codes[self.tree_.rows_at(node)], minlength=len(self.classes_))

    def predict(self, X: ArrayLike) -> Array:
        leaves = self.apply(X)
        return self.classes_.take(self.tree_.value.take(leaves))
