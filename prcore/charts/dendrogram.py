"""A tree of joins, lying on its side so that the leaves' names can be read."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prcore.charts import style
from prcore.charts.axis import Axis
from prcore.charts.layers import labels, points, rules, segments
from prcore.charts.plot import plot
from prcore.cluster.tree import Outline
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

    levels, feet, places, leaves = along(top.levels), along(top.feet), -top.places, -np.arange(len(top.sizes))
    # Three strokes for each join: one from each part, and the bar between them.
    strokes = np.array(
        [
            [feet[:, 0], feet[:, 1], levels],
            [places[:, 0], places[:, 1], places[:, 0]],
            [levels, levels, levels],
            [places[:, 0], places[:, 1], places[:, 1]],
        ]
    )
    made, later = strokes[..., :joined].reshape(4, -1), strokes[..., joined:].reshape(4, -1)
    return plot(
        segments(later[0], later[1], later[2], later[3], width=1.2, opacity=0.45),
        segments(made[0], made[1], made[2], made[3], np.tile(series[top.inside[:joined, 0]], 3), width=2.2),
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
    return float(levels[-k - 1 : len(levels) - k + 1].mean())
