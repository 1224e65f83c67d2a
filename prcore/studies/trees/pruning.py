"""Trees of every size, by stopping early or by cutting back, against their test error."""

from dataclasses import dataclass, field

import numpy as np

from prcore.classify.decision_tree import DecisionTree
from prcore.classify.tree.pruning import pruning_path
from prcore.classify.tree.structure import GrownTree
from prcore.studies.holdout import Holdout, halves_of
from prcore.studies.result import Result
from prcore.studies.two_features import Sample, TwoFeatures, load_classes
from prcore.validation import Array

LEAF_SIZES = (50, 30, 20, 15, 10, 7, 5, 3, 2, 1)


@dataclass(frozen=True, eq=False)
class Sizes(Result):
    """Each array has an entry per tree, from the most pruned to the whole."""

    sample: Sample = field(repr=False)
    split: Holdout
    names: Array = field(repr=False)  # of the classes that the trees' values stand for
    trees: tuple[GrownTree, ...] = field(repr=False)
    settings: tuple[float, ...]
    leaves: Array
    training_errors: Array
    test_errors: Array

    @property
    def best(self) -> int:
        """The smallest of the trees with the least test error."""
        return int(np.lexsort((self.leaves, self.test_errors))[0])


def prune_trees(data: TwoFeatures, method: str = "ccp_alpha", seed: int = 0) -> Sizes:
    """`method` is the parameter of DecisionTree that does the pruning."""
    sample = load_classes(data)
    split = halves_of(sample, seed)
    model = DecisionTree().fit(split.X, split.y)
    whole, names = model.tree_, model.classes_
    if method == "ccp_alpha":
        pruned = pruning_path(whole)[::-1]
    elif method == "max_depth":  # a limit on depth changes no question above it
        pruned = [(depth, whole.cut(whole.depth >= depth)) for depth in range(int(whole.depth.max()) + 1)]
    else:
        pruned = [(size, model.fresh(min_samples_leaf=size).fit(split.X, split.y).tree_) for size in LEAF_SIZES]
    settings, trees = zip(*pruned, strict=True)
    return Sizes(
        sample,
        split,
        names,
        trees,
        settings,
        leaves=np.array([tree.n_leaves for tree in trees]),
        training_errors=np.mean([names[tree.predict(split.X)] != split.y for tree in trees], axis=1),
        test_errors=np.mean([names[tree.predict(split.X_test)] != split.y_test for tree in trees], axis=1),
    )
