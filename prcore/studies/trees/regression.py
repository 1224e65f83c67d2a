"""A regression tree on one feature, which makes a staircase."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.regression_tree import RegressionTree
from prcore.classify.tree.structure import GrownTree
from prcore.datasets import labelled
from prcore.studies.result import Result
from prcore.validation import Array

DEEPEST = 10
WAVE_POINTS = 200
WAVE_NOISE = 0.3


@dataclass(frozen=True, eq=False)
class Staircase(Result):
    depth: int
    leaves: int
    training_error: float  # root mean square
    test_error: float
    best_depth: int
    least_test_error: float
    training_errors: Array  # at each depth from 0
    test_errors: Array
    edges: Array  # of the steps, from the least x to the greatest
    heights: Array  # from each edge to the next
    root_gain: float
    source: str = field(repr=False)
    x: Array = field(repr=False)
    y: Array = field(repr=False)
    training: Array = field(repr=False)  # true for the rows that the tree saw
    tree: GrownTree = field(repr=False)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"x": self.x, "y": self.y, "Use": np.where(self.training, "train", "test")})


def fit_staircase(source: str = "wave", depth: int = 3, min_leaf: int = 1, seed: int = 0) -> Staircase:
    """`source` is "wave", a noisy sine, or "diabetes": progression against body mass index."""
    rng = np.random.default_rng(seed)
    if source == "wave":
        x = rng.uniform(0, 2 * np.pi, WAVE_POINTS).round(2)
        y = np.sin(x) + rng.normal(0, WAVE_NOISE, WAVE_POINTS)
    else:
        patients = labelled("diabetes")
        x = patients.X[:, patients.features.index("bmi")]
        y = patients.y
    X = x[:, None].copy()
    training = rng.permutation(len(x)) % 2 == 0
    deepest = RegressionTree(DEEPEST, min_leaf).fit(X[training], y[training]).tree_
    trees = [deepest.cut(deepest.depth >= limit) for limit in range(DEEPEST + 1)]
    squared = np.array([(tree.predict(X) - y) ** 2 for tree in trees])
    training_errors = np.sqrt(squared[:, training].mean(axis=1))
    test_errors = np.sqrt(squared[:, ~training].mean(axis=1))
    tree = trees[depth]
    edges = np.array([x.min(), *np.sort(tree.threshold[tree.splits]), x.max()])
    return Staircase(
        depth=depth,
        leaves=tree.n_leaves,
        training_error=training_errors[depth],
        test_error=test_errors[depth],
        best_depth=int(test_errors.argmin()),
        least_test_error=test_errors.min(),
        training_errors=training_errors,
        test_errors=test_errors,
        edges=edges,
        heights=tree.predict(edges[1:, None]),
        root_gain=tree.cost[0] - tree.cost[1:3].sum(),
        source=source,
        x=x,
        y=y,
        training=training,
        tree=tree,
    )
