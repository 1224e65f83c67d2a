"""Many trees, each made different by chance, and their vote."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.classify.tree.grower import Grower, check_limits
from prcore.classify.tree.impurity import IMPURITIES
from prcore.classify.tree.structure import GrownTree, Tree, shares
from prcore.classify.tree.voting import Committee
from prcore.errors import InputError
from prcore.progress import track
from prcore.validation import Array, check_choice, check_count

ROWS_PER_LEAF_SAMPLE = 30_000


def bootstrap(n: int, seed: int) -> Array:
    """Draw n of the n samples with replacement. Returns how many times (n,) each was drawn."""
    draws = np.random.default_rng(seed).integers(n, size=n)
    return np.bincount(draws, minlength=n).astype(float)


def grow_trees(
    X: Array, y: Array, seeds: Array, tried: int, criterion: str, max_depth: int | None, min_leaf: int
) -> Iterator[GrownTree]:
    """A tree for each seed. It learns from its own bootstrap sample, and each node draws `tried` features."""
    grower = Grower(X, y, criterion, max_depth, min_leaf, tried)
    for seed in track(seeds.tolist()):
        times_drawn = bootstrap(len(X), seed)
        yield grower.grow(weights=times_drawn, seed=seed)


@dataclass(eq=False)
class RandomForest(Committee):
    """Each tree grows on a bootstrap sample, and each node chooses among a few features drawn at random.

    max_features: how many a node draws: a number, "sqrt" for √d, or None for all, which is plain bagging.
    min_samples_leaf: by default 1, and one more for each 30,000 rows, which keeps a tree under 0.7 MB.
    oob_score: also test each training sample on the trees that never saw it.

    Fitted: `trees_`, `max_features_`, `feature_importances_` (d,) and, if asked for, `oob_score_` and
    `oob_errors_`, the out-of-bag error after each tree.
    """

    n_estimators: int = 100
    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_leaf: int | None = None
    max_features: int | str | None = "sqrt"
    oob_score: bool = False
    random_state: Seed = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_count("n_estimators", self.n_estimators)
        check_choice("criterion", self.criterion, IMPURITIES)
        check_limits(self.max_depth, self.min_samples_leaf)
        X, codes = self._fit_labelled(X, y)
        n, d = X.shape
        self.max_features_ = self._features_per_node(d)
        min_leaf = self.min_samples_leaf or 1 + n // ROWS_PER_LEAF_SAMPLE
        self._n = n
        self._seeds = np.random.default_rng(self.random_state).integers(1, 2**31 - 1, self.n_estimators)
        self.trees_: list[Tree] = []
        importances = []
        for tree in grow_trees(X, codes, self._seeds, self.max_features_, self.criterion, self.max_depth, min_leaf):
            importances.append(tree.importances(d))
            self.trees_.append(tree.bare(len(self.classes_)))
        self.feature_importances_ = shares(shares(np.array(importances)).sum(axis=0))
        if self.oob_score:
            self.oob_errors_ = self._out_of_bag_errors(X, codes)
            self.oob_score_ = 1 - float(self.oob_errors_[-1])
        return self

    def bag(self, t: int) -> Array:
        """Tree t's bootstrap sample, as the times (n,) that each row was drawn."""
        return bootstrap(self._n, self._seeds[t])

    def _members(self) -> tuple[list[Tree], Array]:
        return self.trees_, np.ones(len(self.trees_))

    def _out_of_bag_errors(self, X: Array, codes: Array) -> Array:
        """After each tree, the error over the samples that some tree has left out: NaN while there is none."""
        votes = np.zeros((len(X), len(self.classes_)), np.min_scalar_type(self.n_estimators))
        tested = np.zeros(len(X), bool)
        wrong = np.zeros(len(X), bool)
        errors = []
        for t, tree in enumerate(self.trees_):
            out = np.flatnonzero(self.bag(t) == 0)
            votes[out, tree.predict(X[out])] += 1
            tested[out] = True
            wrong[out] = votes[out].argmax(axis=1) != codes[out]
            errors.append(wrong.sum() / tested.sum() if tested.any() else np.nan)
        return np.array(errors)

    def _features_per_node(self, d: int) -> int:
        if self.max_features is None:
            return d
        if self.max_features == "sqrt":
            return math.isqrt(d)
        if not isinstance(self.max_features, Integral) or self.max_features < 1:
            raise InputError(f"max_features must be 'sqrt', None or a whole number above 0, not {self.max_features!r}.")
        return min(int(self.max_features), d)
