"""A binary tree on two features: its rules, one sample's path, and how each question was chosen."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.decision_tree import DecisionTree
from prcore.classify.id3 import count_table
from prcore.classify.tree.impurity import IMPURITIES, gain
from prcore.classify.tree.structure import GrownTree
from prcore.errors import InputError
from prcore.studies.result import Result
from prcore.studies.trees.outline import Branch, boxes, condition, in_words, outline
from prcore.studies.two_features import Sample, TwoFeatures, load_classes
from prcore.validation import Array

SYMBOLS = ("x₁", "x₂")


@dataclass(frozen=True, eq=False)
class Grown(Result):
    sample: Sample = field(repr=False)
    model: DecisionTree
    counts: Array = field(repr=False)  # (nodes, k)
    leaves: int
    mistakes: int

    @property
    def tree(self) -> GrownTree:
        return self.model.tree_

    def answer(self, node: int) -> str:
        return str(self.model.classes_[self.tree.value[node]])

    def rules(self) -> pd.DataFrame:
        leaves, bounds = np.flatnonzero(self.tree.is_leaf).tolist(), boxes(self.tree)
        return pd.DataFrame(
            {
                "If": [in_words(bounds[leaf], self.sample.axes) for leaf in leaves],
                "Then": [self.answer(leaf) for leaf in leaves],
                "Samples": self.counts[leaves].sum(axis=1),
                "Right": self.counts[leaves].max(axis=1),
            }
        )


@dataclass(frozen=True, eq=False)
class Followed(Result):
    x: Array
    truth: str
    answers: tuple[str, ...]  # the conditions that it meets, from the root down
    leaf: int
    decision: str
    drawing: Branch = field(repr=False)


@dataclass(frozen=True, eq=False)
class Cuts(Result):
    """Every cut of one feature at one node."""

    feature: int
    thresholds: Array = field(repr=False)
    gains: Array = field(repr=False)
    threshold: float  # the best
    sides: Array  # its class counts (2, k)
    gain: float


@dataclass(frozen=True, eq=False)
class Choice(Result):
    node: int
    counts: Array
    candidates: tuple[Cuts, ...]  # for each feature that varies here
    chosen: Cuts = field(repr=False)
    so_far: GrownTree = field(repr=False)  # the tree before this question


def grow_tree(data: TwoFeatures, criterion: str = "gini", depth: int | None = None) -> Grown:
    sample = load_classes(data)
    model = DecisionTree(criterion, max_depth=depth).fit(sample.X, sample.y)
    tree, codes, k = model.tree_, np.searchsorted(model.classes_, sample.y), len(model.classes_)
    counts = np.array([np.bincount(codes[tree.rows_at(node)], minlength=k) for node in range(len(tree.left))])
    return Grown(sample, model, counts, tree.n_leaves, mistakes=int(np.sum(model.predict(sample.X) != sample.y)))


def follow(grown: Grown, row: int) -> Followed:
    """The path of the sample in this row, counting from 1."""
    x, tree = grown.sample.X[row - 1], grown.tree
    path = tree.path(grown.model.apply([x])[0])
    answers = tuple(condition(tree, path[i], child, SYMBOLS) for i, child in enumerate(path[1:]))

    def describe(node: int) -> tuple[str, str]:
        return grown.answer(node), f"{grown.counts[node].max()} of {grown.counts[node].sum()}"

    drawing = outline(tree, SYMBOLS, describe, path)
    return Followed(x, str(grown.sample.y[row - 1]), answers, path[-1], grown.answer(path[-1]), drawing)


def weigh_questions(grown: Grown, step: int) -> Choice:
    """The gain of every possible question at the node that is split after `step` others."""
    tree, classes = grown.tree, grown.model.classes_
    if tree.n_leaves == 1:
        raise InputError("All the points lie in one place, so no question can part them. Add a point elsewhere.")
    node = int(tree.splits[step])
    rows, candidates = tree.rows_at(node), {}
    for j, column in enumerate(grown.sample.X[rows].T):
        values, places = np.unique(column, return_inverse=True)
        if len(values) > 1:
            left = count_table(places, np.searchsorted(classes, grown.sample.y[rows]), len(classes)).cumsum(axis=0)
            sides = np.stack([left, grown.counts[node] - left], axis=1)[:-1]
            thresholds = (values[:-1] + values[1:]) / 2
            gains = np.array([gain(pair, IMPURITIES[grown.model.criterion]) for pair in sides])
            best = gains.argmax()
            candidates[j] = Cuts(j, thresholds, gains, float(thresholds[best]), sides[best], float(gains[best]))
    so_far = tree.cut(np.arange(len(tree.left)) >= node)
    return Choice(node, grown.counts[node], tuple(candidates.values()), candidates[tree.feature[node]], so_far)
