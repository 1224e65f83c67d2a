"""A tree as a reader sees it: branches with words on them, boxes in the plane, and rules."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from prcore.classify.tree.pruning import branches
from prcore.classify.tree.structure import GrownTree
from prcore.notation import number
from prcore.text.lists import listed
from prcore.text.messages import msg, plural
from prcore.validation import Array

DRAWN_LEVELS = 4  # at most 16 tips, which is what a chart has room for


@dataclass(frozen=True)
class Branch:
    condition: str  # that leads here from the parent
    answer: str  # the class, or "" for a number
    note: str  # written at a tip
    samples: int
    children: tuple["Branch", ...] = ()
    folded: bool = False  # it has children, but they are not drawn
    on_path: bool = False
    ringed: bool = False


def leaf_count(n: int) -> str:
    return plural("{n:,} leaf", "{n:,} leaves", n)


def digits_to_tell(threshold: float, values: Array) -> int:
    """The significant figures, at least 4, to which a threshold must be written to divide these values as it does."""
    below = np.sum(values <= threshold)
    for digits in range(4, 17):
        written = float(f"{threshold:.{digits}g}")
        if np.sum(values <= written) == below and written not in values:
            return digits
    return 17


def threshold_in_words(threshold: float, values: Array) -> str:
    return number(threshold, digits_to_tell(threshold, values))


@dataclass(frozen=True)
class Wording:
    """How a tree's conditions are written."""

    features: tuple[str, ...]
    digits: int  # enough for every condition to be true of the samples that meet it


def wording_of(tree: GrownTree, X: Array, features: Sequence[str]) -> Wording:
    needed = [digits_to_tell(tree.threshold[node], X[tree.rows_at(node), tree.feature[node]]) for node in tree.splits]
    return Wording(tuple(features), max(needed, default=4))


def condition(tree: GrownTree, parent: int, child: int, wording: Wording) -> str:
    feature = wording.features[tree.feature[parent]]
    threshold = number(tree.threshold[parent], wording.digits)
    if child == tree.left[parent]:
        return msg("{feature} ≤ {high}", feature=feature, high=threshold)
    return msg("{feature} > {low}", feature=feature, low=threshold)


def outline(
    tree: GrownTree, wording: Wording, describe: Callable[[int], tuple[str, str]], path: Collection[int] = ()
) -> Branch:
    """The top of a binary tree. `describe` gives a node's answer and its note."""
    _, leaves = branches(tree)

    def branch(node: int, words: str) -> Branch:
        answer, note = describe(node)
        samples = int(tree.weight[node])
        left = int(tree.left[node])
        if left == node:  # a leaf
            return Branch(words, answer, note, samples, on_path=node in path)
        if tree.depth[node] == DRAWN_LEVELS:
            return Branch(words, answer, leaf_count(leaves[node]), samples, folded=True, on_path=node in path)
        children = tuple(branch(child, condition(tree, node, child, wording)) for child in (left, left + 1))
        return Branch(words, answer, note, samples, children, on_path=node in path)

    return branch(0, "")


def boxes(tree: GrownTree, d: int = 2) -> Array:
    """For each node and feature (nodes, d, 2), the bounds low < x ≤ high of what reaches the node."""
    bounds = np.tile([-np.inf, np.inf], (len(tree.left), d, 1))
    for node in tree.splits:
        left = tree.left[node]
        j = tree.feature[node]
        bounds[left : left + 2] = bounds[node]
        bounds[left, j, 1] = tree.threshold[node]
        bounds[left + 1, j, 0] = tree.threshold[node]
    return bounds


def in_words(box: Array, wording: Wording) -> str:
    """A box's conditions, with those on one feature joined."""
    conditions = []
    for name, (low, high) in zip(wording.features, box.tolist(), strict=True):
        above = number(low, wording.digits)
        up_to = number(high, wording.digits)
        if low > -np.inf and high < np.inf:
            conditions.append(msg("{low} < {feature} ≤ {high}", low=above, feature=name, high=up_to))
        elif low > -np.inf:
            conditions.append(msg("{feature} > {low}", feature=name, low=above))
        elif high < np.inf:
            conditions.append(msg("{feature} ≤ {high}", feature=name, high=up_to))
    return listed(conditions) or msg("Always")
