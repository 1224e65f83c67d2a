"""A tree as a reader sees it: branches with words on them, boxes in the plane, and rules."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from prcore.classify.tree.pruning import branches
from prcore.classify.tree.structure import GrownTree
from prcore.notation import count, number
from prcore.text.lists import listed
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


def condition(tree: GrownTree, parent: int, child: int, symbols: Sequence[str]) -> str:
    sign = "≤" if child == tree.left[parent] else ">"
    return f"{symbols[tree.feature[parent]]} {sign} {number(tree.threshold[parent])}"


def outline(
    tree: GrownTree, symbols: Sequence[str], describe: Callable[[int], tuple[str, str]], path: Collection[int] = ()
) -> Branch:
    """The top of a binary tree. `describe` gives a node's answer and its note."""
    _, leaves = branches(tree)

    def branch(node: int, words: str) -> Branch:
        (answer, note), left = describe(node), int(tree.left[node])
        folded = bool(left != node and tree.depth[node] == DRAWN_LEVELS)
        below = () if folded or left == node else (left, left + 1)
        children = tuple(branch(child, condition(tree, node, child, symbols)) for child in below)
        note = count(leaves[node], "leaf", "leaves") if folded else note
        return Branch(words, answer, note, int(tree.weight[node]), children, folded, node in path)

    return branch(0, "")


def boxes(tree: GrownTree, d: int = 2) -> Array:
    """For each node and feature (nodes, d, 2), the bounds low < x ≤ high of what reaches the node."""
    bounds = np.tile([-np.inf, np.inf], (len(tree.left), d, 1))
    for node in tree.splits:
        left, j = tree.left[node], tree.feature[node]
        bounds[left : left + 2] = bounds[node]
        bounds[left, j, 1] = bounds[left + 1, j, 0] = tree.threshold[node]
    return bounds


def in_words(box: Array, features: Sequence[str]) -> str:
    """A box's conditions, with those on one feature joined."""
    parts = []
    for name, (low, high) in zip(features, box.tolist(), strict=True):
        limits = [f"above {number(low)}"] * (low > -np.inf) + [f"at most {number(high)}"] * (high < np.inf)
        if limits:
            parts.append(f"{name} is {' but '.join(limits)}")
    return listed(parts) or "always"
