"""What the tabs on trees share: a tree's boxes in the plane, and impurity in formulas."""

from dataclasses import replace
from typing import Any

import numpy as np

from prcore.charts import Layer
from prcore.classify.tree.impurity import IMPURITIES, gain
from prcore.classify.tree.structure import GrownTree
from prcore.display.blocks import Chart
from prcore.figures.plane import plane
from prcore.notation import tex
from prcore.studies.trees.binary import SYMBOLS
from prcore.studies.trees.outline import boxes
from prcore.studies.two_features import Sample
from prcore.validation import Array
from ui import charts
from ui.experiment import Experiment

CRITERIA = {"gini": "Gini", "entropy": "Entropy"}
_FORMULAS = {"gini": r"i = 1 - \sum_j p_j^2", "entropy": r"i = -\sum_j p_j \log_2 p_j"}


def corners(tree: GrownTree, sample: Sample) -> Array:
    """Left, bottom, right and top (4, nodes) of each box. An open side ends far outside the picture."""
    window = np.array(sample.window)
    reach = 5 * (np.ptp(window, axis=1).max() if sample.equal else np.ptp(window, axis=1))
    bounds = boxes(tree).clip((window[:, 0] - reach)[:, None], (window[:, 1] + reach)[:, None])
    return bounds.T.reshape(4, -1)


def box_outline(box: Array, **style: Any) -> Layer:
    """The edges of one box, or of several."""
    left, bottom, right, top = box
    ends = (
        [left, left, left, right],
        [bottom, top, bottom, bottom],
        [right, right, left, right],
        [bottom, top, top, top],
    )
    x, y, x2, y2 = map(np.ravel, ends)
    return charts.segments(x, y, x2, y2, **style)


def tiled(sample: Sample, tree: GrownTree, names: Array, *layers: Layer, alt: str) -> Chart:
    """Each leaf's box in the colour of its class, behind the layers."""
    leaves = corners(tree, sample)[:, tree.is_leaf]
    x, y = (axis if axis == symbol else f"{symbol}: {axis}" for symbol, axis in zip(SYMBOLS, sample.axes, strict=True))
    return plane(
        replace(sample, axes=(x, y)),
        charts.rectangles(leaves[0], leaves[1], leaves[2], leaves[3], names[tree.value[tree.is_leaf]], opacity=0.18),
        box_outline(leaves, width=0.8, opacity=0.25),
        *layers,
        alt=alt,
        height=340,
    )


def explain_impurity(lab: Experiment, criterion: str, counts: Array, where: str) -> None:
    shares = [rf"\tfrac{{{count}}}{{{counts.sum()}}}" for count in counts if count]
    if criterion == "gini":
        numbers = "1 - " + " - ".join(rf"\left({p}\right)^2" for p in shares)
    else:
        numbers = "-" + " - ".join(rf"{p} \log_2 {p}" for p in shares)
    lab.working(
        f"The impurity $i$ says how mixed a node is, and is 0 for a single class. "
        f"{'Gini impurity' if criterion == 'gini' else 'Entropy, in bits,'} comes from each class's share $p_j$ "
        f"of the node's samples. Here it is for {where}.",
        _FORMULAS[criterion],
        f"i = {numbers} = {tex(IMPURITIES[criterion](counts))}",
    )


def explain_gain(lab: Experiment, criterion: str, branches: Array, question: str) -> None:
    impurity, n = IMPURITIES[criterion], branches.sum()
    after = " - ".join(rf"\tfrac{{{side.sum()}}}{{{n}}} \times {tex(impurity(side))}" for side in branches)
    lab.working(
        "A question's gain is the impurity that it removes. Branch $v$ takes $n_v$ of the node's $n$ samples, and "
        f"has impurity $i_v$. Here it is for {question}.",
        r"\text{gain} = i - \sum_v \frac{n_v}{n}\, i_v",
        rf"\text{{gain}} = {tex(impurity(branches.sum(axis=0)))} - {after} = {tex(gain(branches, impurity))}",
    )
