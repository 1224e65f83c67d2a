"""Drawing two classes in a plane, with straight boundaries between them."""

from typing import Any

from prcore import charts
from prcore.charts import Layer
from prcore.figures.plane import curves, markers
from prcore.studies.two_classes import crosses, line_ends
from prcore.studies.two_features import Sample
from prcore.text.messages import msg
from prcore.validation import Array


def boundary(sample: Sample, a: Array, **style: Any) -> Layer:
    """The line w·x + b = 0, for a = (w₁, w₂, b). `style` is as for `charts.line`."""
    x, y = line_ends(a, sample.window).T
    return charts.line(x, y, **style)


def boundaries(sample: Sample, weights: Array, **style: Any) -> Layer:
    """Several such lines, one for each row of weights."""
    return curves([line_ends(a, sample.window) for a in weights], **style)


def why_unseen(sample: Sample, a: Array) -> str | None:
    """A sentence on why the boundary of the weights a may be missing from the chart, if it may be."""
    if not a[:2].any():
        return msg("Both w₁ and w₂ are 0, so there is no line to draw.")
    if not crosses(a, sample.window):
        return msg("The boundary lies beyond all the samples, so it may be outside the chart.")
    return None


def dots(sample: Sample, opacity: float = 0.85) -> Layer:
    size = 55 if len(sample.X) <= 100 else 28
    tips = [f"#{i}: {x:.4g}, {y:.4g}" for i, (x, y) in enumerate(sample.X.tolist(), 1)]
    return markers(sample, size, opacity=opacity, tips=tips)


def ringed(sample: Sample, rows: Array, name: str) -> Layer:
    size = 230 if len(sample.X) <= 100 else 130
    return charts.rings(sample.X[rows, 0], sample.X[rows, 1], name, size)
