"""A random forest beside one tree."""

from dataclasses import dataclass, field

import numpy as np

from prcore.classify.decision_tree import DecisionTree
from prcore.classify.random_forest import RandomForest
from prcore.progress import track
from prcore.studies import plane
from prcore.studies.holdout import Holdout, errors_by_stage, hold_out
from prcore.studies.measurements import Measurements
from prcore.studies.result import Result
from prcore.studies.two_features import share_a_scale
from prcore.validation import Array

DEPTHS = (1, 2, 3, 4, 6, 8, 12)


@dataclass(frozen=True, eq=False)
class Forest(Result):
    split: Holdout
    trees: int
    features: int
    tried: int  # features drawn at each node
    test_error: float
    oob_error: float | None  # None if every tree drew every sample
    tree_error: float  # of one tree, grown on every training sample and feature
    test_errors: Array  # after each tree
    oob_errors: Array
    forest_by_depth: Array  # test errors at DEPTHS
    tree_by_depth: Array
    importances: Array
    left_out: float  # the mean share of samples that a tree never saw
    never_drawn: float  # what theory says of that share
    votes: dict[str, int]  # on the test sample that divides the trees most
    truth: str  # that sample's class
    first_bag: Array = field(repr=False)  # the times that the first tree drew each training sample
    regions: tuple[plane.Grid, ...] = field(repr=False)  # with two features: one tree's, and the forest's
    equal: bool = field(repr=False)  # whether those are at equal scale


def grow_forest(
    source: str | Measurements, trees: int = 100, max_features: int | str | None = "sqrt", seed: int = 0
) -> Forest:
    split = hold_out(source, seed)
    X, y = split.X, split.y
    n, d = X.shape
    settings = RandomForest(trees, max_features=max_features, random_state=seed)
    *shallow_forests, forest = (
        settings.fresh(max_depth=depth, oob_score=depth is None).fit(X, y) for depth in track([*DEPTHS, None])
    )
    tree = DecisionTree().fit(X, y)
    shallow_trees = [DecisionTree(max_depth=depth).fit(X, y) for depth in DEPTHS]

    test_errors = errors_by_stage(forest, split.X_test, split.y_test)
    *_, votes = forest.staged_votes(split.X_test)  # of all the trees
    closest = votes.max(axis=1).argmin()

    regions = []
    equal = d == 2 and share_a_scale(X, (split.features[0], split.features[1]))
    if d == 2:
        window = plane.window_around(X)
        regions = [plane.regions(model.predict, split.classes, window, equal) for model in (tree, forest)]
    return Forest(
        split=split,
        trees=trees,
        features=d,
        tried=forest.max_features_,
        test_error=float(test_errors[-1]),
        oob_error=float(forest.oob_errors_[-1]) if np.isfinite(forest.oob_errors_[-1]) else None,
        tree_error=split.test_error(tree),
        test_errors=test_errors,
        oob_errors=forest.oob_errors_,
        forest_by_depth=np.array([split.test_error(model) for model in shallow_forests]),
        tree_by_depth=np.array([split.test_error(model) for model in shallow_trees]),
        importances=forest.feature_importances_,
        left_out=float(np.mean([forest.bag(t) == 0 for t in range(trees)])),
        never_drawn=(1 - 1 / n) ** n,
        votes={str(name): int(cast) for name, cast in zip(forest.classes_, votes[closest], strict=True) if cast},
        truth=str(split.y_test[closest]),
        first_bag=forest.bag(0).astype(int),
        regions=tuple(regions),
        equal=equal,
    )
