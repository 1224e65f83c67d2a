"""Drawing two classes in a plane, with straight boundaries between them."""

from typing import Any

from prcore.charts import Layer
from prcore.studies.two_classes import line_ends
from prcore.studies.two_features import Sample
from prcore.validation import Array
from ui import charts


def boundary(sample: Sample, a: Array, level: float = 0.0, **style: Any) -> Layer:
    """The line w·x + b = level, for a = (w₁, w₂, b). `style` is as for `charts.line`."""
    return charts.line(*line_ends(a, sample.window, level).T, **style)


def dots(sample: Sample, opacity: float = 0.85) -> Layer:
    size = 55 if len(sample.X) <= 100 else 28
    tips = [f"Sample {i}: {x:.4g}, {y:.4g}" for i, (x, y) in enumerate(sample.X.tolist(), 1)]
    return charts.points(sample.X[:, 0], sample.X[:, 1], sample.y, size, opacity, tips)


def ringed(sample: Sample, rows: Array, name: str) -> Layer:
    return charts.rings(sample.X[rows, 0], sample.X[rows, 1], name, 230 if len(sample.X) <= 100 else 130)
