"""The chart on which every two-feature lab draws its samples, and the usual layers on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prcore import charts
from prcore.charts import Layer, style
from prcore.display.blocks import Chart
from prcore.studies.two_features import Sample
from prcore.validation import Array


def plane(
    sample: Sample, *layers: Layer, alt: str, also: Sequence[str] = (), title: str = "", height: int = style.HEIGHT
) -> Chart:
    """Layers on the sample's own axes. `also` names series that follow the classes in the palette."""
    across, up = sample.axes
    return charts.plot(
        *layers,
        x=across,
        y=up,
        alt=alt,
        classes=(*sample.classes, *also),
        title=title,
        window=sample.window,
        equal=sample.equal,
        height=height,
    )


def markers(sample: Sample, size: float | Array, **look: Any) -> Layer:
    """Each sample, in the colour and shape of its class. `look` is as for `charts.points`."""
    return charts.points(sample.X[:, 0], sample.X[:, 1], sample.y, size, **look)


def curves(each: Sequence[Array], **look: Any) -> Layer:
    """A line through each set of points (m, 2). `look` is as for `charts.line`."""
    x, y = np.vstack([np.empty((0, 2)), *each]).T
    paths = [number for number, points in enumerate(each) for _ in points]
    return charts.line(x, y, paths=paths, **look)
