"""ID3: a tree on categories, with a branch for each value of the feature that it tests."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from prcore.base import Classifier
from prcore.classify.tree.grower import check_limits
from prcore.classify.tree.impurity import entropy, gain
from prcore.errors import InputError
from prcore.validation import Array


@dataclass(eq=False)
class Node:
    counts: Array  # (c,) training samples of each class
    feature: int | None = None  # None for a leaf
    branches: dict[int, "Node"] = field(default_factory=dict)  # by the code of the feature's value

    @property
    def n_leaves(self) -> int:
        return sum(child.n_leaves for child in self.branches.values()) or 1


def count_table(values: Array, y: Array, c: int) -> Array:
    """The number of samples (v, c) with each value and class. Both are given as codes (n,) from 0."""
    table = np.zeros((values.max() + 1, c), int)
    np.add.at(table, (values, y), 1)
    return table


def information_gains(X: Array, y: Array, c: int) -> dict[int, float]:
    """The gain in bits of each feature that has more than one value among the samples X (n, d)."""
    gains = {}
    for j, column in enumerate(X.T):
        if column.min() < column.max():
            gains[j] = gain(count_table(column, y, c), entropy)
    return gains


def id3(X: Array, y: Array, c: int, levels_left: float) -> Node:
    """Split on the feature with the greatest information gain, then do the same in each branch."""
    node = Node(counts=np.bincount(y, minlength=c))
    if node.counts.max() == len(y) or levels_left == 0:  # one class, or deep enough
        return node
    gains = information_gains(X, y, c)
    if not gains:  # the samples are all alike
        return node
    node.feature = max(gains, key=lambda j: gains[j])
    column = X[:, node.feature]
    for value in np.unique(column).tolist():
        rows = column == value
        node.branches[value] = id3(X[rows], y[rows], c, levels_left - 1)
    return node


@dataclass(eq=False)
class ID3(Classifier):
    """A tree on categories, grown by `id3`. Each distinct cell of a column is a category.

    A sample with a value that a node never saw stops there, and gets that node's commonest class.
    Fitted: `root_`, and `categories_`, each feature's values in the order first met. A value's code is its
    position there.
    """

    max_depth: int | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_limits(self.max_depth)
        coded = [pd.factorize(column, use_na_sentinel=False) for column in _as_table(X).T]
        values = np.column_stack([column for column, _ in coded])
        _, codes = self._fit_labelled(pd.DataFrame(values, columns=getattr(X, "columns", None)), y)
        self.categories_ = [names.tolist() for _, names in coded]
        self._codes = [{name: code for code, name in enumerate(names)} for names in self.categories_]
        self.root_ = id3(values, codes, len(self.classes_), self.max_depth or np.inf)
        return self

    def path(self, sample: Any) -> list[Node]:
        """The nodes that one sample passes, from the root."""
        node = self.root_
        nodes = [node]
        while node.feature is not None:
            code = self._codes[node.feature].get(sample[node.feature])
            if code is None or code not in node.branches:
                break
            node = node.branches[code]
            nodes.append(node)
        return nodes

    def predict(self, X: ArrayLike) -> Array:
        table = _as_table(X)
        positions = pd.DataFrame([range(table.shape[1])], columns=getattr(X, "columns", None))
        in_training_order = self._new_input(positions)[0].astype(int)
        leaves = [self.path(sample)[-1] for sample in table[:, in_training_order].tolist()]
        return self.classes_[[leaf.counts.argmax() for leaf in leaves]]


def _as_table(X: ArrayLike) -> Array:
    table = np.asarray(X, dtype=object)
    if table.ndim != 2 or not table.size:
        raise InputError(f"X must have a row per sample and a column per feature, but its shape is {table.shape}.")
    return table
