"""A decision tree, drawn from left to right so that every branch has room for its words."""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from prcore.charts import layers
from prcore.charts.axis import Axis
from prcore.charts.plot import plot
from prcore.display.blocks import Chart
from prcore.studies.trees.outline import Branch
from prcore.text.messages import msg, render
from prcore.text.spacing import width_of
from prcore.validation import Array


class _Placed(NamedTuple):
    branch: Branch
    x: int
    y: float
    parent: int  # its position in the list


def tree(
    root: Branch,
    alt: str,
    classes: Sequence[Any] = (),
    headings: Sequence[str] = (),
    height: int = 360,
    legend: bool = True,
) -> Chart:
    """A marker shows a node's commonest class, and grows with its samples. A folded branch's is hollow.

    `headings` go above the levels of branches, from the left.
    """
    nodes = _lay_out(root)
    branches = [node.branch for node in nodes]
    x = np.array([node.x for node in nodes])
    y = np.array([node.y for node in nodes])
    parent = np.array([node.parent for node in nodes])

    def each(name: str, kind: type) -> Array:
        return np.array([getattr(branch, name) for branch in branches], dtype=kind)

    condition = each("condition", object)
    folded = each("folded", bool)
    ringed = each("ringed", bool)
    samples = each("samples", int)
    tip = np.array([not branch.children for branch in branches])
    child = x > 0
    span = 1.22 * max(x.max(), 1.5)
    letters = span * max(
        9, *(width_of(render(words)) for words in (*condition, *headings))
    )  # that would fill the chart's width

    def edges(shown: Any, **style: Any) -> layers.Layer:
        """An elbow from each node's parent."""
        across = np.column_stack([x - 1, x - 1, x])[shown].ravel()
        up = np.column_stack([y[parent], y, y])[shown].ravel()
        return layers.line(across, up, paths=np.repeat(np.flatnonzero(shown), 3), **style)

    def markers(shown: Any, hollow: bool) -> layers.Layer:
        size = 35 + 130 * np.sqrt(samples[shown] / root.samples)
        tips = [msg("Samples here: {n:,}", n=n) for n in samples[shown]]
        answers = each("answer", object)[shown] if root.answer else None
        return layers.points(x[shown], y[shown], answers, size, 1, tips, hollow)

    return plot(
        edges(child, width=1, opacity=0.4),
        edges(child & each("on_path", bool), width=2.4, opacity=0.9),
        markers(~folded, hollow=False),
        markers(folded, hollow=True),
        layers.rings(x[ringed], y[ringed], size=520),
        layers.labels(x[child] - 1, y[child], condition[child], align="left", dx=5, dy=-7, across=letters),
        layers.labels(x[tip], y[tip], each("note", object)[tip], align="left", dx=9, dy=0, opacity=0.8, across=letters),
        layers.labels(range(len(headings)), 1.3, headings, align="left", dx=5, dy=0, fontWeight=700, across=letters),
        x=Axis(None, (-0.04 * span, span)),
        y=Axis(None, (y.min() - 0.5, 1.7 if headings else 0.8)),
        classes=classes,
        alt=alt,
        height=height,
        legend=legend,
    )


def _lay_out(root: Branch) -> list[_Placed]:
    """Tips take a row each, from the top, and a parent sits midway between its first and last children."""
    nodes: list[_Placed] = []
    rows = count(0, -1)

    def place(branch: Branch, depth: int, parent: int) -> float:
        position = len(nodes)
        nodes.append(_Placed(branch, depth, 0, parent))
        heights = [place(child, depth + 1, position) for child in branch.children] or [next(rows)]
        nodes[position] = nodes[position]._replace(y=(heights[0] + heights[-1]) / 2)
        return nodes[position].y

    place(root, 0, 0)
    return nodes
