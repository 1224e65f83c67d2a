"""A network's units in columns, joined by its weights."""

from collections.abc import Sequence

import numpy as np

from prcore.charts.axis import Axis
from prcore.charts.layers import labels, layer, points
from prcore.charts.plot import plot
from prcore.display.blocks import Chart
from prcore.notation import number
from prcore.text.messages import msg
from prcore.validation import Array

SIGNS = (msg("Positive weight"), msg("Negative weight"))
_BOX = "M-1,-.36h2v.72h-2z"
_PAPER = "#e4e9f0"  # opaque in either theme, so that no line crosses a number
_INK = "#1b2430"


def network_diagram(
    weights: Sequence[Array], names: Sequence[Sequence[str]], values: Sequence[Array | None], title: str, alt: str
) -> Chart:
    """`weights` has each layer's (units, inputs + 1). `names` and `values` start with the inputs."""
    heights = [(len(units) - 1) / 2 - np.arange(len(units)) for units in names]
    reach = max(map(len, names)) / 2
    joins = []
    for column, W in enumerate(weights):
        for (j, i), weight in np.ndenumerate(W[:, :-1]):
            joins.append((column, heights[column][i], heights[column + 1][j], weight))
    x, y, y2, w = np.array(joins).T
    thickness = 0.4 + 3.6 * np.abs(w) / np.abs(w).max()
    signs = np.where(w >= 0, *SIGNS)
    across = np.repeat(range(len(names)), list(map(len, names)))
    up = np.concatenate(heights)
    texts = []
    for units, shown in zip(names, values, strict=True):
        for i, name in enumerate(units):
            texts.append(name if shown is None else msg("{name}: {value}", name=name, value=number(shown[i], 2)))
    return plot(
        layer("rule", {"opacity": 0.7}, signs, "square", x=x, y=y, x2=x + 1, y2=y2, width=thickness),
        points(across, up, size=4800, opacity=1, shape=_BOX, tips=texts, colours=[_PAPER] * len(texts)),
        labels(across, up, texts, dy=0, fontSize=11, fill=_INK),
        x=Axis(None, (-0.12 * len(names), 1.12 * len(names) - 1)),
        y=Axis(None, (-reach, reach)),
        classes=SIGNS,
        title=title,
        alt=alt,
    )
