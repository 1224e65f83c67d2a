"""The marks that `plot` stacks.

`series` names what a mark belongs to, such as its class: one name, or one for each row. A series gets
a colour and an entry in the legend. Marks without one are drawn in ink, and `name` puts those in the legend.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.charts.series import Series, as_list, distinct
from prcore.studies.plane import Window
from prcore.text.messages import render
from prcore.validation import Array

# Legend symbols, as SVG paths.
_SOLID = "M-1.6,-.22h3.2v.44h-3.2z"
_DASHED = "M-1.6,-.22h1.2v.44h-1.2zM.4,-.22h1.2v.44h-1.2z"
_RING = "M-1.2,0a1.2,1.2 0 1 0 2.4,0a1.2,1.2 0 1 0-2.4,0zM-.85,0a.85,.85 0 1 1 1.7,0a.85,.85 0 1 1-1.7,0z"


@dataclass(frozen=True)
class Mark:
    """What is fixed about a layer. Charts with the same marks share a template."""

    kind: Any  # Altair's name for it
    properties: tuple[tuple[str, Any], ...]  # as for Altair's `mark_point` and its kin
    columns: tuple[str, ...]
    by_marker: bool  # whether each series has its own shape


@dataclass(frozen=True)
class Layer:
    mark: Mark
    columns: dict[str, Array]  # `plot` gives each its channel, by name
    series: list[str]  # those that it draws
    symbol: str | None = None  # in the legend; None for the series' own marker
    name: str = ""
    window: Window | None = None  # what the chart must show, where that is not all of the layer

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))


def layer(
    kind: str, look: dict[str, Any], series: Series = None, symbol: str | None = None, name: str = "", **columns: Any
) -> Layer:
    """A layer from columns of equal length, or single values. A column that is None is left out."""
    given = {key: _column(key, values) for key, values in columns.items() if values is not None}
    if series is not None:
        given["series"] = np.atleast_1d(series).astype(str)
    arrays = dict(zip(given, np.broadcast_arrays(*given.values()), strict=True))
    by_marker = kind == "point" and symbol is None and series is not None
    mark = Mark(kind, tuple(({"clip": True} | look).items()), tuple(arrays), by_marker)
    drawn = distinct(series) if len(arrays.get("series", ())) else []
    return Layer(mark, arrays, drawn, symbol, name)


def _column(key: str, values: Any) -> Array:
    if key in ("text", "tip"):
        return np.array([render(value) for value in as_list(values)], dtype=str)
    if key in ("colour", "url"):
        return np.atleast_1d(values).astype(str)
    if key == "path":
        return np.unique(values, return_inverse=True)[1].astype(float)
    return np.atleast_1d(values).astype(float)


def _stroke(dashed: bool, width: float, opacity: float) -> tuple[dict[str, Any], str]:
    """A line's look, and its symbol in the legend."""
    look = {"strokeWidth": width, "opacity": opacity, "strokeDash": (6, 4) if dashed else ()}
    return look, _DASHED if dashed else _SOLID


def points(
    x: ArrayLike,
    y: ArrayLike,
    series: Series = None,
    size: ArrayLike = 55,
    opacity: float = 0.85,
    tips: Sequence[str] | Array | None = None,
    hollow: bool = False,
    shape: str | None = None,
    name: str = "",
    colours: Sequence[str] | Array | None = None,
) -> Layer:
    """Markers. `size` is an area in pixels, one for all or one each; `colours` are CSS colours, one each."""
    look: dict[str, Any] = {"filled": not hollow, "opacity": opacity}
    if shape:
        look["shape"] = shape
    return layer("point", look, series, shape, name, x=x, y=y, size=size, tip=tips, colour=colours)


def rings(x: ArrayLike, y: ArrayLike, name: str = "", size: float = 230) -> Layer:
    """Circles that single out some points, such as the mistakes."""
    return layer("point", {"size": size, "strokeWidth": 1.5, "opacity": 0.9}, None, _RING, name, x=x, y=y)


def line(
    x: ArrayLike,
    y: ArrayLike,
    series: Series = None,
    dashed: bool = False,
    width: float = 2.2,
    opacity: float = 1.0,
    name: str = "",
    paths: ArrayLike | None = None,
    filled: bool = False,
    dots: bool = False,
    steps: bool = False,
) -> Layer:
    """Points joined in the order given: a line for each series, and for each value in `paths`."""
    look, symbol = _stroke(dashed, width, opacity)
    if filled:
        look = {"opacity": 0.3 * opacity}
        symbol = "square"
    look["order"] = False
    if dots:
        look["point"] = True
    if steps:
        look["interpolate"] = "step-after"
    return layer("area" if filled else "line", look, series, symbol, name, x=x, y=y, path=paths)


def lines(x: ArrayLike, curves: Mapping[Any, ArrayLike], **style: Any) -> Layer:
    """Several named curves over the same x. `style` is as for `line`."""
    along = np.asarray(x)
    heights = np.concatenate([np.asarray(curve) for curve in curves.values()])
    series = [name for name in curves for _ in along]
    return line(np.tile(along, len(curves)), heights, series, **style)


def segments(
    x: ArrayLike | None,
    y: ArrayLike | None,
    x2: ArrayLike | None,
    y2: ArrayLike | None,
    series: Series = None,
    dashed: bool = False,
    width: float = 1.5,
    opacity: float = 1.0,
    name: str = "",
) -> Layer:
    """Straight strokes from (x, y) to (x2, y2)."""
    look, symbol = _stroke(dashed, width, opacity)
    return layer("rule", look, series, symbol, name, x=x, y=y, x2=x2, y2=y2)


def rules(x: ArrayLike | None = None, y: ArrayLike | None = None, dashed: bool = True, **style: Any) -> Layer:
    """Lines across the whole chart: vertical at each x, or horizontal at each y. `style` is as for `segments`."""
    return segments(x, y, None, None, dashed=dashed, **style)


def error_bars(x: ArrayLike, y: ArrayLike, error: ArrayLike, series: Series = None) -> Layer:
    return segments(x, np.subtract(y, error), None, np.add(y, error), series)


def arrows(
    x: ArrayLike, y: ArrayLike, x2: ArrayLike, y2: ArrayLike, series: Series = None, name: str = ""
) -> list[Layer]:
    """Arrows from (x, y) to (x2, y2), for a chart at equal scale: a layer of shafts and one of heads."""
    angle = np.degrees(np.arctan2(np.subtract(x2, x), np.subtract(y2, y)))
    head = {"filled": True, "shape": "M0,0L-.55,1.6L.55,1.6z", "size": 190, "opacity": 1}
    return [
        segments(x, y, x2, y2, series, width=2, name=name),
        layer("point", head, series, _SOLID, x=x2, y=y2, angle=angle),
    ]


def rectangles(
    x: ArrayLike,
    y: ArrayLike | None,
    x2: ArrayLike,
    y2: ArrayLike | None,
    series: Series = None,
    opacity: float = 0.55,
    name: str = "",
) -> Layer:
    """Filled boxes, such as the bars of a histogram."""
    return layer("rect", {"opacity": opacity}, series, "square", name, x=x, y=y, x2=x2, y2=y2)


def bands(intervals: ArrayLike, within: tuple[float, float], series: Series = None, name: str = "") -> Layer:
    """Shade intervals (low, high) of x from top to bottom, cut to the range `within`."""
    low, high = np.reshape(intervals, (-1, 2)).clip(*within).T
    return rectangles(low, None, high, None, series, 0.13, name)


def labels(
    x: ArrayLike, y: ArrayLike, text: ArrayLike, series: Series = None, across: float | None = None, **style: Any
) -> Layer:
    """Words beside points. `style` holds the properties of Altair's `mark_text`, such as dx, dy, align and angle.

    Given `across`, the words shrink on a narrow screen until that many letters fit across the chart.
    """
    look: dict[str, Any] = {"fontSize": 12, "dy": -11, "clip": False} | style
    return layer("text", look, series, x=x, y=y, text=text, across=across)
