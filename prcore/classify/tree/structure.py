"""A binary tree as arrays, and the walk from its root to a leaf."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from prcore.primitives.compiled import compiled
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
        """The nodes that ask a question. The i-th has the children 2i + 1 and 2i + 2."""
        return np.flatnonzero(~self.is_leaf)

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        splits, nodes = self.splits, [int(node)]
        while nodes[-1]:
            nodes.append(int(splits[(nodes[-1] - 1) // 2]))
        return nodes[::-1]

    def apply(self, X: Array) -> Array:
        """The leaf (n,) that each sample reaches."""
        X, leaves = X.view(), np.empty(len(X), np.uint32)
        X.flags.writeable = False  # some callers' arrays are read-only: one kind means one compilation
        walk(X, self.feature, self.threshold, self.left, leaves)
        return leaves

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
        """The impurity (d,) that each feature's questions remove: Σ R(t) − R(left) − R(right)."""
        cost, splits = self.cost, self.splits
        return np.bincount(self.feature[splits], (cost[splits] - cost[1::2] - cost[2::2]).clip(min=0), d)

    def bare(self) -> Tree:
        """Only what a classifier needs to predict, at about 17 bytes a node."""
        labels = self.value.astype(np.min_scalar_type(int(self.value.max())))
        return Tree(self.feature, self.threshold, self.left, labels)

    def cut(self, at: Array) -> Self:
        """The tree with a leaf at each node where `at` is true."""
        leaf, kept = at | self.is_leaf, np.ones(len(at), bool)
        for node in self.splits.tolist():
            kept[self.left[node] : self.left[node] + 2] = kept[node] and not leaf[node]
        renumbered = np.cumsum(kept) - 1
        left = np.where(leaf, renumbered, renumbered[self.left]).astype(np.uint32)
        whole = replace(self, left=left, threshold=np.where(leaf, np.inf, self.threshold))
        return replace(whole, **{f.name: getattr(whole, f.name)[kept] for f in fields(whole) if f.name != "rows"})


def shares(amounts: Array) -> Array:
    """Amounts scaled to sum to 1, unless all are 0."""
    return amounts / (amounts.sum() or 1.0)


@compiled
def walk(X: Array, feature: Array, threshold: Array, left: Array, leaves: Array) -> None:
    """Take each sample from the root to its leaf. Four go abreast, so that none waits for another's answer."""

    def child(row: np.uint64, node: np.uint64) -> np.uint64:
        return np.uint64(left[node]) + np.uint64(X[row, feature[node]] > threshold[node])

    last = len(X) - 1
    for first in range(0, len(X), 4):
        i, j = np.uint64(first), np.uint64(min(first + 1, last))
        k, m = np.uint64(min(first + 2, last)), np.uint64(min(first + 3, last))
        a = b = c = d = np.uint64(0)
        while True:
            before = a + b + c + d
            a, b, c, d = child(i, a), child(j, b), child(k, c), child(m, d)
            if a + b + c + d == before:  # a node's number rises with every step but a leaf's
                break
        leaves[i], leaves[j], leaves[k], leaves[m] = a, b, c, d
