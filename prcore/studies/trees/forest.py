"""A random forest beside one tree."""

from dataclasses import dataclass, field

import numpy as np

from prcore.classify.decision_tree import DecisionTree
from prcore.classify.random_forest import RandomForest
from prcore.progress import track
from prcore.studies import plane
from prcore.studies.holdout import Holdout, hold_out
from prcore.studies.result import Result
from prcore.validation import Array

DEPTHS = (1, 2, 3, 4, 6, 8, 12)


@dataclass(frozen=True, eq=False)
class Forest(Result):
    split: Holdout
    tried: int  # features drawn at each node
    test_errors: Array  # after each tree
    oob_errors: Array
    tree_error: float  # of one tree, grown on every training sample and feature
    forest_by_depth: Array  # test errors at DEPTHS
    tree_by_depth: Array
    importances: Array
    first_bag: Array = field(repr=False)  # the times that the first tree drew each training sample
    left_out: float  # the mean share of samples that a tree never saw
    votes: dict[str, int]  # on the test sample that divides the trees most
    truth: str  # that sample's class
    regions: tuple[plane.Grid, ...] = field(repr=False)  # with two features: one tree's, and the forest's


def grow_forest(source: str, trees: int = 100, max_features: int | str | None = "sqrt", seed: int = 0) -> Forest:
    split = hold_out(source, seed)
    X, y = split.X, split.y
    settings = RandomForest(trees, max_features=max_features, random_state=seed)
    *shallow, forest = (
        settings.fresh(max_depth=depth, oob_score=depth is None).fit(X, y) for depth in track([*DEPTHS, None])
    )
    tree, names = DecisionTree().fit(X, y), forest.classes_
    test_errors = []
    for votes in forest.staged_votes(split.X_test):
        test_errors.append(np.mean(names[votes.argmax(axis=1)] != split.y_test))
    closest = votes.max(axis=1).argmin()
    on_a_plane = (tree, forest) if X.shape[1] == 2 else ()
    return Forest(
        split,
        forest.max_features_,
        np.array(test_errors),
        forest.oob_errors_,
        tree_error=split.errors(tree)[1],
        forest_by_depth=np.array([split.errors(model)[1] for model in shallow]),
        tree_by_depth=np.array([split.errors(tree.fresh(max_depth=depth).fit(X, y))[1] for depth in DEPTHS]),
        importances=forest.feature_importances_,
        first_bag=forest.bag(0).astype(int),
        left_out=float(np.mean([forest.bag(t) == 0 for t in range(trees)])),
        votes={str(name): int(cast) for name, cast in zip(names, votes[closest], strict=True) if cast},
        truth=str(split.y_test[closest]),
        regions=tuple(plane.regions(model.predict, split.classes, plane.window_around(X)) for model in on_a_plane),
    )
