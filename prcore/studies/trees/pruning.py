"""Trees of every size, by stopping early or by cutting back, against their test error."""

from dataclasses import dataclass, field

import numpy as np

from prcore.classify.decision_tree import DecisionTree
from prcore.classify.tree.pruning import branches, pruning_path, weakest_link
from prcore.classify.tree.structure import GrownTree
from prcore.errors import InputError
from prcore.studies.holdout import Holdout, halves_of
from prcore.studies.result import Result
from prcore.studies.two_features import Sample, TwoFeatures, load_classes
from prcore.text.messages import msg
from prcore.validation import Array

LEAF_SIZES = (50, 30, 20, 15, 10, 7, 5, 3, 2, 1)


@dataclass(frozen=True, eq=False)
class Sizes(Result):
    """Each array has an entry per tree, from the most pruned to the whole."""

    split: Holdout
    method: str
    settings: tuple[float, ...]
    leaves: Array
    training_errors: Array
    test_errors: Array
    sample: Sample = field(repr=False)
    names: Array = field(repr=False)  # of the classes that the trees' values stand for
    trees: tuple[GrownTree, ...] = field(repr=False)

    @property
    def best(self) -> int:
        """The position of the smallest of the trees with the least test error."""
        return int(np.lexsort((self.leaves, self.test_errors))[0])

    def position(self, setting: float) -> int:
        """The position of the tree that any value of the setting gives."""
        if self.method == "max_depth":
            return min(int(setting), len(self.trees) - 1)
        if setting == 0:
            return len(self.trees) - 1
        return next(i for i, needed in enumerate(self.settings) if needed <= setting)


def prune_trees(data: TwoFeatures, method: str = "ccp_alpha", seed: int = 0) -> Sizes:
    """`method` is the parameter of DecisionTree that does the pruning."""
    sample = load_classes(data)
    if len(sample.y) == len(sample.present):
        raise InputError(msg("Each class has only one point, which leaves none to test on. Add more points."))
    split = halves_of(sample, seed)
    model = DecisionTree().fit(split.X, split.y)
    whole = model.tree_
    names = model.classes_
    if method == "ccp_alpha":
        pruned = pruning_path(whole)[::-1]
    elif method == "max_depth":  # a limit on depth changes no split above it
        pruned = [(depth, whole.cut(whole.depth >= depth)) for depth in range(int(whole.depth.max()) + 1)]
    else:
        pruned = [(size, model.fresh(min_samples_leaf=size).fit(split.X, split.y).tree_) for size in LEAF_SIZES]
    settings, trees = zip(*pruned, strict=True)
    return Sizes(
        split=split,
        method=method,
        settings=settings,
        leaves=np.array([tree.n_leaves for tree in trees]),
        training_errors=np.mean([names[tree.predict(split.X)] != split.y for tree in trees], axis=1),
        test_errors=np.mean([names[tree.predict(split.X_test)] != split.y_test for tree in trees], axis=1),
        sample=sample,
        names=names,
        trees=trees,
    )


@dataclass(frozen=True, eq=False)
class WeakestLink:
    cost_as_leaf: float
    cost_as_branch: float
    leaves: int
    alpha: float  # at which it is cut


@dataclass(frozen=True, eq=False)
class Pruned(Result):
    leaves: int
    training_error: float
    test_error: float
    least_test_error: float  # of all the sizes,
    leaves_at_least: int  # and the fewest leaves that reach it
    whole_test_error: float
    alpha: float
    impurity: float  # R(T)
    cost: float  # R(T) + α |T|
    weakest: WeakestLink | None  # None for a single leaf
    tree: GrownTree = field(repr=False)


def choose_tree(sizes: Sizes, setting: float) -> Pruned:
    """The tree that one value of the setting gives, with its cost."""
    i = sizes.position(setting)
    tree = sizes.trees[i]
    alpha = setting if sizes.method == "ccp_alpha" else 0.0
    cost, leaves = branches(tree)
    weakest = None
    if tree.n_leaves > 1:
        node, price = weakest_link(tree)
        weakest = WeakestLink(tree.cost[node], cost[node], int(leaves[node]), round(price, 12))
    return Pruned(
        leaves=tree.n_leaves,
        training_error=sizes.training_errors[i],
        test_error=sizes.test_errors[i],
        least_test_error=sizes.test_errors[sizes.best],
        leaves_at_least=int(sizes.leaves[sizes.best]),
        whole_test_error=sizes.test_errors[-1],
        alpha=alpha,
        impurity=cost[0],
        cost=cost[0] + alpha * tree.n_leaves,
        weakest=weakest,
        tree=tree,
    )
