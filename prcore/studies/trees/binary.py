"""A binary tree on two features: its rules, one sample's path, and how each split was chosen."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from prcore.classify.decision_tree import DecisionTree
from prcore.classify.tree.impurity import IMPURITIES, gain, threshold_gains
from prcore.classify.tree.structure import GrownTree
from prcore.errors import InputError
from prcore.studies.result import Result
from prcore.studies.trees.outline import Wording, boxes, condition, in_words, threshold_in_words, wording_of
from prcore.studies.two_features import Sample, TableColumns, TwoFeatures, load_classes
from prcore.text.messages import msg
from prcore.text.spacing import width_of
from prcore.validation import Array

SYMBOLS = ("x₁", "x₂")
LONGEST_SYMBOL = 14  # letters, that fit on a branch


def symbols_of(data: TwoFeatures) -> tuple[str, str]:
    """What conditions call the two features: a table's own names, if they are short."""
    if isinstance(data, TableColumns) and max(map(width_of, data.axes)) <= LONGEST_SYMBOL:
        return data.axes
    return SYMBOLS


@dataclass(frozen=True, eq=False)
class Working:
    """The impurity of a node, and the gain of a split of it."""

    counts: Array  # (c,)
    impurity: float
    branches: Array  # (v, c): none for a leaf
    impurities: tuple[float, ...]  # of the branches
    gain: float


def work_out(counts: Array, branches: Array, criterion: str) -> Working:
    impurity = IMPURITIES[criterion]
    impurities = tuple(impurity(branch) for branch in branches)
    return Working(counts, impurity(counts), branches, impurities, gain(branches, impurity) if impurities else 0.0)


@dataclass(frozen=True, eq=False)
class Grown(Result):
    model: DecisionTree
    samples: int
    leaves: int
    mistakes: int
    root: Working
    tree: GrownTree = field(repr=False)  # the model's, or its first few splits
    sample: Sample = field(repr=False)
    counts: Array = field(repr=False)  # (nodes, c)
    wording: Wording = field(repr=False)

    @property
    def rules(self) -> list[str]:
        """The conditions of each leaf."""
        in_full = replace(self.wording, features=self.sample.axes)
        return [in_words(box, in_full) for box in boxes(self.tree)[self.tree.is_leaf]]

    def answer(self, node: int) -> str:
        return str(self.model.classes_[self.tree.value[node]])


def grow_tree(data: TwoFeatures, criterion: str = "gini", depth: int | None = None) -> Grown:
    sample = load_classes(data)
    model = DecisionTree(criterion, max_depth=depth).fit(sample.X, sample.y)
    tree = model.tree_
    counts = np.array([model.class_counts(node) for node in range(len(tree.left))])
    return Grown(
        model=model,
        samples=len(sample.y),
        leaves=tree.n_leaves,
        mistakes=int(np.sum(model.predict(sample.X) != sample.y)),
        root=work_out(counts[0], counts[1:3], criterion),
        tree=tree,
        sample=sample,
        counts=counts,
        wording=wording_of(tree, sample.X, symbols_of(data)),
    )


def first_splits(tree: GrownTree, splits: int) -> GrownTree:
    """Nodes are split in the order of their numbers, so the smaller tree keeps those numbers."""
    later = np.zeros(len(tree.left), bool)
    later[tree.splits[splits:]] = True
    return tree.cut(later)


def after_splits(grown: Grown, splits: int) -> Grown:
    """The tree as it was after so many splits."""
    tree = first_splits(grown.tree, splits)
    counts = grown.counts[: len(tree.left)]
    correct = int(counts[tree.is_leaf].max(axis=1).sum())
    return replace(grown, leaves=tree.n_leaves, mistakes=grown.samples - correct, tree=tree, counts=counts)


@dataclass(frozen=True, eq=False)
class Followed(Result):
    sample: int  # from 1
    x: Array
    conditions: tuple[str, ...]  # that it meets, from the root down
    decision: str
    truth: str
    path: list[int] = field(repr=False)  # the nodes that it passes


def follow(grown: Grown, sample: int) -> Followed:
    """The path of one sample, counting from 1."""
    x = grown.sample.X[sample - 1]
    path = grown.tree.path(grown.tree.apply(np.array([x]))[0])
    conditions = tuple(condition(grown.tree, parent, child, grown.wording) for parent, child in pairwise(path))
    return Followed(sample, x, conditions, grown.answer(path[-1]), str(grown.sample.y[sample - 1]), path)


@dataclass(frozen=True, eq=False)
class Cuts(Result):
    """Every split on one feature at one node, and the best of them."""

    split: str
    symbol: str = field(repr=False)
    sides: Array  # its class counts (2, c)
    gain: float
    threshold: float = field(repr=False)
    feature: int = field(repr=False)
    thresholds: Array = field(repr=False)
    gains: Array = field(repr=False)


@dataclass(frozen=True, eq=False)
class Choice(Result):
    where: str  # the conditions that lead to the node
    samples: int
    possible_splits: int
    candidates: tuple[Cuts, ...]  # for each feature that varies here
    working: Working
    node: int = field(repr=False)
    chosen: Cuts = field(repr=False)
    so_far: GrownTree = field(repr=False)  # the tree before this split


def cuts_of(
    x: Array, codes: Array, c: int, j: int, thresholds: Array, gains: Array, symbols: tuple[str, ...] = SYMBOLS
) -> Cuts:
    """Pick the best of the thresholds on feature j, whose values are x."""
    best = gains.argmax()
    left = x <= thresholds[best]
    sides = np.array([np.bincount(codes[side], minlength=c) for side in (left, ~left)])
    split = msg("{feature} ≤ {high}", feature=symbols[j], high=threshold_in_words(thresholds[best], x))
    return Cuts(split, symbols[j], sides, float(gains[best]), float(thresholds[best]), j, thresholds, gains)


def weigh_splits(grown: Grown, step: int) -> Choice:
    """The gain of every possible split of the node that is split after `step` others."""
    tree = grown.tree
    if tree.n_leaves == 1:
        raise InputError(msg("All the points lie in one place, so no split can separate them. Add a point elsewhere."))
    node = int(tree.splits[step])
    rows = tree.rows_at(node)
    X = grown.sample.X[rows]
    classes = grown.model.classes_
    codes = np.searchsorted(classes, grown.sample.y[rows])
    candidates = {}
    for j, x in enumerate(X.T):
        thresholds, gains = threshold_gains(x, codes, grown.model.criterion)
        if len(thresholds) > 0:
            candidates[j] = cuts_of(x, codes, len(classes), j, thresholds, gains, grown.wording.features)
    chosen = candidates[tree.feature[node]]
    return Choice(
        where=in_words(boxes(tree)[node], grown.wording),
        samples=len(rows),
        possible_splits=sum(len(cuts.gains) for cuts in candidates.values()),
        candidates=tuple(candidates.values()),
        working=work_out(grown.counts[node], chosen.sides, grown.model.criterion),
        node=node,
        chosen=chosen,
        so_far=first_splits(tree, step),
    )
