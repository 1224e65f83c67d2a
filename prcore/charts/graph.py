"""A spanning tree as a graph, hung from its middle."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prcore.charts import style
from prcore.charts.axis import Axis
from prcore.charts.layers import labels, points, segments
from prcore.charts.plot import plot
from prcore.display.blocks import Chart
from prcore.validation import Array


def tree_graph(
    links: Array,
    strengths: Array,
    kept: Array,
    names: Sequence[str],
    series: Array,
    classes: Sequence[Any],
    alt: str,
    title: str = "",
    height: int = style.HEIGHT,
    shown: int | None = None,
) -> Chart:
    """Each link carries its strength, and is dashed unless `kept`. Given `shown`, only so many links are drawn."""
    x, y = _layout(links)
    a, b = links[:shown].T
    kept = kept[:shown]
    texts = np.array([f"{value:.2f}".replace("-", "−") for value in strengths[:shown]])
    middle_x = (x[a] + x[b]) / 2
    middle_y = (y[a] + y[b]) / 2
    left = (x[a] - x[b]) * (y[a] - y[b]) > 0  # the side of the link that has room for its label
    right = ~left
    cut = ~kept
    return plot(
        segments(x[a[kept]], y[a[kept]], x[b[kept]], y[b[kept]], series[a[kept]], width=3),
        segments(x[a[cut]], y[a[cut]], x[b[cut]], y[b[cut]], dashed=True, opacity=0.6),
        labels(middle_x[left], middle_y[left], texts[left], align="right", dx=-7, dy=-2, fontSize=11),
        labels(middle_x[right], middle_y[right], texts[right], align="left", dx=7, dy=-2, fontSize=11),
        points(x, y, series, size=520, opacity=1, shape="circle", tips=names),
        labels(x, y, names, dy=0, baseline="middle", fontWeight=700),
        x=Axis(None, (x.min() - 0.6, x.max() + 0.6)),
        y=Axis(None, (y.min() - 0.4, 0.4)),
        classes=classes,
        alt=alt,
        title=title,
        height=height,
        legend=False,
    )


def _layout(links: Array) -> Array:
    """Places (2, n), from the root that makes the tree least deep. Leaves are a unit apart, under their parents."""
    n = len(links) + 1
    neighbours: list[list[int]] = [[] for _ in range(n)]
    for a, b in links.tolist():
        neighbours[a].append(b)
        neighbours[b].append(a)

    def hang(root: int) -> Array:
        places = np.zeros((2, n))
        free_columns = iter(range(n))

        def place(node: int, parent: int, depth: int) -> float:
            below = [place(child, node, depth + 1) for child in neighbours[node] if child != parent]
            column = (below[0] + below[-1]) / 2 if below else next(free_columns)
            places[:, node] = column, -depth
            return column

        place(root, -1, 0)
        return places

    return max(map(hang, range(n)), key=lambda places: places[1].min())
