"""A tree of joins, lying on its side so that the leaves' names can be read."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prcore.charts import style
from prcore.charts.axis import Axis
from prcore.charts.layers import labels, points, rules, segments
from prcore.charts.plot import plot
from prcore.cluster.dendrogram import Outline
from prcore.display.blocks import Chart
from prcore.validation import Array


def dendrogram(
    top: Outline,
    names: Sequence[str] | Array,
    series: Array,
    joined: int,
    axis: str,
    alt: str,
    classes: Sequence[Any],
    similarity: bool = False,
    cut: float | None = None,
    title: str = "",
    height: int = style.HEIGHT,
    legend: bool = True,
) -> Chart:
    """`names` has one for each leaf, and `series` one for each point. The first `joined` joins take its colours.

    With `similarity`, the axis shows one minus each level. The `cut`, like the levels, is a distance.
    """
    reach = 1.04 * max(top.levels.max(), cut or 0) or 1.0

    def along(levels: Array | float) -> Array:
        return np.subtract(1, levels) if similarity else np.asarray(levels)

    levels = along(top.levels)
    feet = along(top.feet)
    places = -top.places
    leaves = -np.arange(len(top.sizes))

    def strokes(joins: slice) -> tuple[Array, Array, Array, Array]:
        """The x, y, x2 and y2 of three strokes for each join: one from each part, and the bar between them."""
        level = levels[joins]
        foot_a, foot_b = feet[joins].T
        a, b = places[joins].T
        return np.r_[foot_a, foot_b, level], np.r_[a, b, a], np.r_[level, level, level], np.r_[a, b, b]

    colours = np.tile(series[top.inside[:joined, 0]], 3)
    return plot(
        segments(*strokes(slice(joined, None)), width=1.2, opacity=0.45),
        segments(*strokes(slice(joined)), colours, width=2.2),
        rules(x=along(np.array([] if cut is None else [cut]))),
        labels(along(0), leaves, names, align="right", dx=-9, dy=0, baseline="middle", fontSize=11, limit=150),
        points(along(0), leaves, series[top.members], size=50, opacity=1, tips=names),
        x=Axis(axis, (float(along(-0.025 * reach)), float(along(reach)))),
        y=Axis(None, (0.4 - len(leaves), 0.6)),
        classes=classes,
        alt=alt,
        title=title,
        height=height,
        legend=legend,
    )


def level_between(top: Outline, k: int) -> float:
    """A level at which cutting the tree leaves k clusters."""
    levels = np.r_[0, top.levels, 1.1 * top.levels[-1]]
    return float(levels[-k - 1] + levels[-k]) / 2
