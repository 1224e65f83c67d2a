"""A binary tree as arrays."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from prcore.primitives.tree_walk import leaves_reached
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class Tree:
    """Each array has an entry per node. Nodes are numbered level by level, from 0 at the root.

    A node asks "is x[feature] ≤ threshold?". Yes leads to the node `left`, and no to `left` + 1.
    A leaf leads to itself: its threshold is infinite, and it is its own `left`.
    """

    feature: Array
    threshold: Array
    left: Array
    value: Array  # the node's answer: its commonest class as a position in `classes_`, or its mean target

    @property
    def is_leaf(self) -> Array:
        return np.isinf(self.threshold)

    @property
    def n_leaves(self) -> int:
        return (len(self.left) + 1) // 2

    @property
    def splits(self) -> Array:
        """The nodes that are not leaves. The i-th has the children 2i + 1 and 2i + 2."""
        return np.isfinite(self.threshold).nonzero()[0]

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        splits = self.splits
        nodes = [int(node)]
        while nodes[-1] != 0:
            parent = splits[(nodes[-1] - 1) // 2]
            nodes.append(int(parent))
        return nodes[::-1]

    def apply(self, X: Array) -> Array:
        """The leaf (n,) that each sample reaches."""
        return leaves_reached(X, self.feature, self.threshold, self.left)

    def predict(self, X: Array) -> Array:
        return self.value.take(self.apply(X))


@dataclass(frozen=True, eq=False)
class GrownTree(Tree):
    """A tree that remembers what its nodes saw in training."""

    depth: Array
    start: Array  # a node's training samples are rows[start:end]
    end: Array
    weight: Array  # their number, or their summed weight
    impurity: Array
    rows: Array  # one entry per sample, not per node

    def rows_at(self, node: int) -> Array:
        return self.rows[self.start[node] : self.end[node]]

    @property
    def cost(self) -> Array:
        """R(t) = (nₜ / n) i(t): what each node would add to the tree's impurity, were it a leaf."""
        return self.weight / self.weight[0] * self.impurity

    def importances(self, d: int) -> Array:
        """The impurity (d,) that each feature's splits remove: Σ R(t) − R(left) − R(right)."""
        cost = self.cost
        splits = self.splits
        removed = cost[splits] - cost[1::2] - cost[2::2]
        return np.bincount(self.feature[splits], weights=np.maximum(removed, 0), minlength=d)

    def bare(self, c: int) -> Tree:
        """Only what a classifier of c classes needs to predict, at about 17 bytes a node."""
        labels = self.value.astype(np.min_scalar_type(c - 1))
        return Tree(self.feature, self.threshold, self.left, labels)

    def cut(self, at: Array) -> Self:
        """The tree with a leaf at each node where `at` is true."""
        leaf = at | self.is_leaf
        kept = np.ones(len(at), bool)
        for node in self.splits.tolist():
            kept[self.left[node] : self.left[node] + 2] = kept[node] and not leaf[node]
        renumbered = np.cumsum(kept) - 1
        left = np.where(leaf, renumbered, renumbered[self.left]).astype(np.uint32)
        whole = replace(self, left=left, threshold=np.where(leaf, np.inf, self.threshold))
        by_node = [field.name for field in fields(whole) if field.name != "rows"]
        return replace(whole, **{name: getattr(whole, name)[kept] for name in by_node})


def shares(amounts: Array) -> Array:
    """Amounts (..., d) scaled to sum to 1, unless all are 0."""
    totals = amounts.sum(axis=-1, keepdims=True)
    return amounts / np.where(totals > 0, totals, 1.0)
