"""Pruning after growth, by cost and complexity: a tree T costs R(T) + α × its number of leaves."""

import numpy as np

from prcore.classify.tree.structure import GrownTree
from prcore.validation import Array


def prune(tree: GrownTree, alpha: float) -> GrownTree:
    """The smallest subtree of least cost. From the bottom up, a branch stays only if it is cheaper than a leaf."""
    cheapest, left = (tree.cost + alpha).tolist(), tree.left.tolist()  # R(t) + α, for a leaf
    cut = np.zeros(len(left), bool)
    for node in tree.splits[::-1].tolist():
        branch = cheapest[left[node]] + cheapest[left[node] + 1]
        cut[node] = cheapest[node] <= branch * (1 + 1e-12)
        cheapest[node] = min(cheapest[node], branch)
    return tree.cut(cut)


def branches(tree: GrownTree) -> tuple[Array, Array]:
    """For the branch Tₜ below each node: its cost R(Tₜ), summed over its leaves, and their number."""
    cost, leaves, left = tree.cost.tolist(), [1] * len(tree.left), tree.left.tolist()
    for node in tree.splits[::-1].tolist():
        cost[node] = cost[left[node]] + cost[left[node] + 1]
        leaves[node] = leaves[left[node]] + leaves[left[node] + 1]
    return np.array(cost), np.array(leaves)


def weakest_link(tree: GrownTree) -> tuple[int, float]:
    """The node whose branch gains least for each extra leaf, and the α at which it is cut."""
    (cost, leaves), splits = branches(tree), tree.splits
    worth = (tree.cost - cost)[splits] / (leaves[splits] - 1)  # (R(t) − R(Tₜ)) / (|Tₜ| − 1)
    return int(splits[worth.argmin()]), max(0.0, float(worth.min()))


def pruning_path(tree: GrownTree) -> list[tuple[float, GrownTree]]:
    """Each α at which the best subtree changes, with that subtree, from the whole tree down to its root."""
    path = [(0.0, tree)]
    while tree.n_leaves > 1:
        _, alpha = weakest_link(tree)
        path.append((alpha, tree := prune(tree, alpha)))
    return path
