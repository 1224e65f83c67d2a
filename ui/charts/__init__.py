"""Charts, a file per kind. Each builder returns a `Chart` block: a Vega-Lite spec, with its data apart."""

from ui.charts.bars import bars
from ui.charts.fields import regions, shading
from ui.charts.heatmap import confusion, heatmap
from ui.charts.layers import (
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
from ui.charts.plot import Axis, plot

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
