"""ID3: a tree on categories, with a branch for each value of the feature that it asks about."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.classify.tree.growing import check_limits
from prcore.classify.tree.impurity import gain
from prcore.errors import InputError
from prcore.validation import Array


@dataclass(eq=False)
class Node:
    counts: Array  # (k,) training samples of each class
    feature: int | None = None  # None for a leaf
    branches: dict[Any, "Node"] = field(default_factory=dict)  # by the feature's value

    @property
    def n_leaves(self) -> int:
        return sum(child.n_leaves for child in self.branches.values()) or 1


def count_table(values: Array, codes: Array, k: int) -> Array:
    """Samples by value and class (v, k), both given as codes from 0."""
    return np.bincount(values * k + codes, minlength=(values.max() + 1) * k).reshape(-1, k)


@dataclass(eq=False)
class ID3(Classifier):
    """At each node, ask about the feature of greatest information gain. Each distinct cell is a category.

    A sample with a value that a node never saw stops there, and gets that node's commonest class.
    Fitted: `root_`, and `categories_`, each feature's values in the order first met.
    """

    max_depth: int | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_limits(self.max_depth, None)
        coded = [pd.factorize(column, use_na_sentinel=False) for column in _as_table(X).T]
        values = np.column_stack([column for column, _ in coded])
        _, codes = self._fit_labelled(pd.DataFrame(values, columns=getattr(X, "columns", None)), y)
        self.categories_ = [names.tolist() for _, names in coded]
        self.root_ = self._grow(values, codes, depth=0)
        return self

    def _grow(self, values: Array, codes: Array, depth: int) -> Node:
        k = len(self.classes_)
        node = Node(np.bincount(codes, minlength=k))
        if node.counts.max() == len(codes) or depth == self.max_depth:
            return node
        varied = np.flatnonzero((values != values[0]).any(axis=0)).tolist()
        if varied:
            node.feature = j = max(varied, key=lambda j: float(gain(count_table(values[:, j], codes, k))))
            for value in np.unique(values[:, j]):
                rows = values[:, j] == value
                node.branches[self.categories_[j][value]] = self._grow(values[rows], codes[rows], depth + 1)
        return node

    def path(self, sample: Any) -> list[Node]:
        """The nodes that one sample passes, from the root."""
        nodes = [node := self.root_]
        while node.feature is not None and sample[node.feature] in node.branches:
            nodes.append(node := node.branches[sample[node.feature]])
        return nodes

    def predict(self, X: ArrayLike) -> Array:
        table = _as_table(X)
        positions = pd.DataFrame([range(table.shape[1])], columns=getattr(X, "columns", None))
        table = table[:, self._new_input(positions)[0].astype(int)]  # the columns, in the order of training
        return self.classes_[[self.path(sample)[-1].counts.argmax() for sample in table.tolist()]]


def _as_table(X: ArrayLike) -> Array:
    table = np.asarray(X, dtype=object)
    if table.ndim != 2 or not table.size:
        raise InputError(f"X must have a row per sample and a column per feature, but its shape is {table.shape}.")
    return table
