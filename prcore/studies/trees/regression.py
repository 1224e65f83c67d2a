"""A regression tree on one feature, which makes a staircase."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.regression_tree import RegressionTree
from prcore.classify.tree.structure import GrownTree
from prcore.datasets import labelled
from prcore.io.csv_out import with_columns
from prcore.studies.holdout import random_half
from prcore.studies.measurements import Measurements
from prcore.studies.result import Result
from prcore.studies.trees.binary import LONGEST_SYMBOL
from prcore.studies.trees.outline import Wording, wording_of
from prcore.text.messages import msg
from prcore.text.spacing import width_of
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
    axes: tuple[str, str] = field(repr=False)
    wording: Wording = field(repr=False)
    x: Array = field(repr=False)
    y: Array = field(repr=False)
    training: Array = field(repr=False)  # true for the rows that the tree saw
    tree: GrownTree = field(repr=False)

    def frame(self) -> pd.DataFrame:
        table = pd.DataFrame(np.column_stack([self.x, self.y]), columns=list(self.axes))
        return with_columns(table, {"Use": np.where(self.training, "train", "test")})


def load_curve(source: str | Measurements, rng: np.random.Generator) -> tuple[Array, Array, tuple[str, str]]:
    """The feature x, the target y, and their names."""
    if isinstance(source, Measurements):
        return source.X[:, 0], source.y, (source.titles[0], str(source.label))
    if source == "wave":
        x = rng.uniform(0, 2 * np.pi, WAVE_POINTS).round(2)
        return x, np.sin(x) + rng.normal(0, WAVE_NOISE, WAVE_POINTS), ("x", "y")
    patients = labelled("diabetes")
    axes = (msg("x: body mass index (kg/m²)"), msg("Progression after a year (score)"))
    return patients.X[:, patients.features.index("bmi")], patients.y, axes


def example_rows(source: str = "wave") -> pd.DataFrame:
    x, y, (across, up) = load_curve(source, np.random.default_rng(0))
    return pd.DataFrame({across: x, up: y.round(3)})


def fit_staircase(source: str | Measurements = "wave", depth: int = 3, min_leaf: int = 1, seed: int = 0) -> Staircase:
    """`source` is "wave", a noisy sine; "diabetes", progression against body mass index; or part of a table."""
    rng = np.random.default_rng(seed)
    x, y, axes = load_curve(source, rng)
    is_named = isinstance(source, Measurements) and width_of(axes[0]) <= LONGEST_SYMBOL
    X = x[:, None].copy()
    training = random_half(len(x), rng)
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
        axes=axes,
        wording=wording_of(tree, X[training], [axes[0] if is_named else "x"]),
        x=x,
        y=y,
        training=training,
        tree=tree,
    )
