"""The marks that `plot` stacks.

`series` names what a mark belongs to, such as its class: one name, or one for each row. A series gets
a colour and an entry in the legend. Marks without one are drawn in ink, and `name` puts those in the legend.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.studies.plane import Window
from prcore.validation import Array

Series = ArrayLike | None

# Legend symbols, as SVG paths.
_SOLID, _DASHED = "M-1.6,-.22h3.2v.44h-3.2z", "M-1.6,-.22h1.2v.44h-1.2zM.4,-.22h1.2v.44h-1.2z"
_RING = "M-1.2,0a1.2,1.2 0 1 0 2.4,0a1.2,1.2 0 1 0-2.4,0zM-.85,0a.85,.85 0 1 1 1.7,0a.85,.85 0 1 1-1.7,0z"


@dataclass(frozen=True)
class Layer:
    mark: dict[str, Any]
    columns: dict[str, Array]  # x, y, x2, y2 and series are encoded by `plot`
    encoding: dict[str, Any] = field(default_factory=dict)  # any other channels
    symbol: str | None = None  # in the legend; None for the series' own marker
    name: str = ""
    window: Window | None = None  # what the chart must show, where that is not all of the layer


def layer(
    mark: dict[str, Any],
    series: Series = None,
    symbol: str | None = None,
    name: str = "",
    encoding: dict[str, Any] | None = None,
    **columns: Any,
) -> Layer:
    """A layer from columns of equal length, or single values. A column that is None is left out."""
    given = {key: np.atleast_1d(values) for key, values in columns.items() if values is not None}
    given = {key: v.astype(float) if v.dtype.kind in "biuf" else v.astype(str) for key, v in given.items()}
    if series is not None:
        given["series"] = np.atleast_1d(series).astype(str)
    arrays = dict(zip(given, np.broadcast_arrays(*given.values()), strict=True))
    return Layer(mark, arrays, encoding or {}, symbol, name)


def _raw(channel: str) -> dict[str, Any]:
    return {channel: {"field": channel, "type": "quantitative", "scale": None}}


def _stroke(kind: str, dashed: bool, width: float, opacity: float) -> tuple[dict[str, Any], str]:
    mark = {"type": kind, "strokeWidth": width, "opacity": opacity, "strokeDash": [6, 4] if dashed else []}
    return mark, _DASHED if dashed else _SOLID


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
    mark = {"type": "point", "filled": not hollow, "opacity": opacity} | ({"shape": shape} if shape else {})
    numbers = [{"field": axis, "type": "quantitative", "format": ".4~g"} for axis in "xy"]
    encoding = _raw("size") | {"tooltip": numbers if tips is None else {"field": "tip", "type": "nominal"}}
    if colours is not None:
        encoding["color"] = {"field": "colour", "type": "nominal", "scale": None}
    return layer(mark, series, shape, name, encoding, x=x, y=y, size=size, tip=tips, colour=colours)


def rings(x: ArrayLike, y: ArrayLike, name: str = "", size: float = 230) -> Layer:
    """Circles that single out some points, such as the mistakes."""
    mark = {"type": "point", "size": size, "strokeWidth": 1.5, "opacity": 0.9}
    return layer(mark, None, _RING, name, x=x, y=y)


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
    mark, symbol = _stroke("line", dashed, width, opacity)
    encoding: dict[str, Any] = {}
    if paths is not None:
        encoding["detail"] = {"field": "path", "type": "nominal"}
    if filled:
        mark, symbol = {"type": "area", "opacity": 0.3 * opacity}, "square"
    mark |= {"order": False} | ({"point": True} if dots else {}) | ({"interpolate": "step-after"} if steps else {})
    return layer(mark, series, symbol, name, encoding, x=x, y=y, path=paths)


def lines(x: ArrayLike, curves: Mapping[Any, ArrayLike], **style: Any) -> Layer:
    """Several named curves over the same x. `style` is as for `line`."""
    along = np.asarray(x)
    heights = np.concatenate([np.asarray(curve) for curve in curves.values()])
    return line(np.tile(along, len(curves)), heights, np.repeat(list(curves), len(along)), **style)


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
    mark, symbol = _stroke("rule", dashed, width, opacity)
    return layer(mark, series, symbol, name, x=x, y=y, x2=x2, y2=y2)


def rules(x: ArrayLike | None = None, y: ArrayLike | None = None, dashed: bool = True, **style: Any) -> Layer:
    """Lines across the whole chart: upright at each x, or level at each y. `style` is as for `segments`."""
    return segments(x, y, None, None, dashed=dashed, **style)


def error_bars(x: ArrayLike, y: ArrayLike, error: ArrayLike, series: Series = None) -> Layer:
    return segments(x, np.subtract(y, error), None, np.add(y, error), series)


def arrows(
    x: ArrayLike, y: ArrayLike, x2: ArrayLike, y2: ArrayLike, series: Series = None, name: str = ""
) -> list[Layer]:
    """Arrows from (x, y) to (x2, y2), for a chart at equal scale: a layer of shafts and one of heads."""
    angle = np.degrees(np.arctan2(np.subtract(x2, x), np.subtract(y2, y)))
    head = {"type": "point", "filled": True, "shape": "M0,0L-.55,1.6L.55,1.6z", "size": 190, "opacity": 1}
    return [
        segments(x, y, x2, y2, series, width=2, name=name),
        layer(head, series, _SOLID, encoding=_raw("angle"), x=x2, y=y2, angle=angle),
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
    return layer({"type": "rect", "opacity": opacity}, series, "square", name, x=x, y=y, x2=x2, y2=y2)


def bands(intervals: ArrayLike, within: tuple[float, float], series: Series = None, name: str = "") -> Layer:
    """Shade intervals (low, high) of x from top to bottom, cut to the range `within`."""
    low, high = np.reshape(intervals, (-1, 2)).clip(*within).T
    return rectangles(low, None, high, None, series, 0.13, name)


def labels(x: ArrayLike, y: ArrayLike, text: ArrayLike, series: Series = None, **style: Any) -> Layer:
    """Words beside points. `style` holds Vega-Lite text properties, such as dx, dy, align and angle."""
    mark = {"type": "text", "fontSize": 12, "dy": -11, "clip": False} | style
    encoding = {"text": {"field": "text", "type": "nominal"}}
    return layer(mark, series, encoding=encoding, x=x, y=y, text=np.asarray(text).astype(str))
