"""A tree that predicts a number: the mean of the training samples in each leaf."""

from dataclasses import dataclass
from typing import Self

from numpy.typing import ArrayLike

from prcore.base import Regressor
from prcore.classify.tree.grower import Grower, check_limits
from prcore.classify.tree.pruning import prune
from prcore.classify.tree.structure import shares
from prcore.validation import Array, as_column, as_numbers, check_positive


@dataclass(eq=False)
class RegressionTree(Regressor):
    """As `DecisionTree`, with the variance of the target, Σ (y − ȳ)² / n, as a node's impurity.

    Fitted: `tree_` and `feature_importances_` (d,).
    """

    max_depth: int | None = None
    min_samples_leaf: int = 1
    ccp_alpha: float = 0.0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_limits(self.max_depth, self.min_samples_leaf)
        check_positive("ccp_alpha", self.ccp_alpha, or_zero=True)
        X = self._fit_input(X)
        target = as_numbers(as_column(y, len(X)), "y")
        tree = Grower(X, target, "variance", self.max_depth, self.min_samples_leaf or 1).grow()
        self.tree_ = prune(tree, self.ccp_alpha) if self.ccp_alpha else tree
        self.feature_importances_ = shares(self.tree_.importances(X.shape[1]))
        return self

    def predict(self, X: ArrayLike) -> Array:
        X = self._new_input(X)
        return self.tree_.predict(X)
