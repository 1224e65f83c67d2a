"""Charts, a file per kind. Each builder returns a `Chart` block: an Altair chart's spec, with its data apart."""

from prcore.charts.axis import Axis
from prcore.charts.bars import bars
from prcore.charts.fields import regions, shading
from prcore.charts.heatmap import confusion, heatmap
from prcore.charts.layers import (
    Layer,
    arrows,
    bands,
    error_bars,
    labels,
    line,
    lines,
    points,
    rectangles,
    rings,
    rules,
    segments,
)
from prcore.charts.plot import plot

__all__ = [
    "Axis",
    "Layer",
    "arrows",
    "bands",
    "bars",
    "confusion",
    "error_bars",
    "heatmap",
    "labels",
    "line",
    "lines",
    "plot",
    "points",
    "rectangles",
    "regions",
    "rings",
    "rules",
    "segments",
    "shading",
]
