"""Pruning after growth, by cost and complexity: a tree T costs R(T) + α × its number of leaves."""

import numpy as np

from prcore.classify.tree.structure import GrownTree
from prcore.validation import Array

ROUNDING = 1 + 1e-12  # so that a branch goes at exactly the α where it costs the same as a leaf


def prune(tree: GrownTree, alpha: float) -> GrownTree:
    """The smallest subtree of least cost R(T) + α |T|."""
    least = tree.cost + alpha  # the least cost of what grows from each node: at first R(t) + α, as a leaf
    becomes_leaf = np.zeros(len(least), bool)
    for node in reversed(tree.splits):  # from the bottom up
        left = tree.left[node]
        as_branch = least[left] + least[left + 1]
        becomes_leaf[node] = least[node] <= as_branch * ROUNDING
        least[node] = min(least[node], as_branch)
    return tree.cut(becomes_leaf)


def branches(tree: GrownTree) -> tuple[Array, Array]:
    """For the branch Tₜ that grows from each node: its cost R(Tₜ), summed over its leaves, and their number."""
    cost = tree.cost.copy()
    leaves = np.ones(len(cost), int)
    for node in reversed(tree.splits):
        left = tree.left[node]
        cost[node] = cost[left] + cost[left + 1]
        leaves[node] = leaves[left] + leaves[left + 1]
    return cost, leaves


def weakest_link(tree: GrownTree) -> tuple[int, float]:
    """The node whose branch gains least for each extra leaf, and the α at which it is cut."""
    cost, leaves = branches(tree)
    t = tree.splits
    alphas = (tree.cost[t] - cost[t]) / (leaves[t] - 1)  # α = (R(t) − R(Tₜ)) / (|Tₜ| − 1)
    return int(t[alphas.argmin()]), max(0.0, float(alphas.min()))


def pruning_path(tree: GrownTree) -> list[tuple[float, GrownTree]]:
    """Each α at which the best subtree changes, with that subtree, from the whole tree down to its root."""
    path = [(0.0, tree)]
    while tree.n_leaves > 1:
        _, alpha = weakest_link(tree)
        tree = prune(tree, alpha)
        path.append((alpha, tree))
    return path
