"""Layers on a pair of number axes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import altair as alt
import numpy as np

from prcore.charts import style, template
from prcore.charts.axis import Axis, as_axis
from prcore.charts.layers import Layer, Mark
from prcore.charts.series import distinct, positions
from prcore.display.blocks import Chart
from prcore.studies.plane import Window, window_around
from prcore.validation import Array

MAX_LEGEND = 20  # series; with more, the legend would crowd out the chart


def plot(
    *layers: Layer,
    x: Axis | str,
    y: Axis | str,
    alt: str,
    classes: Sequence[Any] = (),
    title: str = "",
    window: Window | None = None,
    equal: bool = False,
    height: int = style.HEIGHT,
    legend: bool = True,
) -> Chart:
    """Stack the layers, the first at the back.

    A series takes its colour and marker from its position in `classes`, so pass every class, drawn or
    not. `window` is what to show. With `equal`, it is widened until a unit is as long across as up.
    """
    x = as_axis(x)
    y = as_axis(y)
    window = window or next((layer.window for layer in layers if layer.window), None)
    if equal and not window:
        window = window_around(np.transpose([x.ends(_along(layers, "x")), y.ends(_along(layers, "y"))]))
    if window:
        x = replace(x, domain=x.domain or window[0])
        y = replace(y, domain=y.domain or window[1])
    left, right = x.ends(_along(layers, "x"))
    bottom, top = y.ends(_along(layers, "y"))

    order = distinct([*map(str, classes), *(name for layer in layers for name in layer.series)])
    tables = {f"layer{i}": _table(layer, order) for i, layer in enumerate(layers)}
    room = 0
    if legend and any(layer.name or "series" in layer.columns for layer in layers):  # even if they are empty just now
        keys = _legend_keys(layers, order)
        tables["legend"] = template.legend_entries(keys)
        room = template.legend_room(keys)
    marks = tuple(layer.mark for layer in layers)
    spec = _template(marks, x.shape(), y.shape(), equal, room, bool(title))
    values = {"left": left, "right": right, "bottom": bottom, "top": top, "series_count": len(order)}
    return template.fill(
        spec, tables, values, x_title=x.title, y_title=y.title, description=alt, title=title, height=height
    )


def _along(layers: Sequence[Layer], axis: str) -> Array:
    """Every value that the layers have on one axis."""
    return np.concatenate([[], *(layer.columns.get(name, ()) for layer in layers for name in (axis, f"{axis}2"))])


def _table(layer: Layer, order: list[str]) -> template.Columns:
    if "series" not in layer.columns:
        return layer.columns
    return layer.columns | {"position": positions(layer.columns["series"], order)}


def _legend_keys(layers: Sequence[Layer], order: list[str]) -> list[tuple[str, str, str]]:
    """Each entry's name, colour and symbol. A series shows its marker if it has points, or else its first line."""
    symbols: dict[str, str | None] = {}
    for layer in layers:
        for name in layer.series:
            if name not in symbols or layer.mark.by_marker:
                symbols[name] = layer.symbol
    keys = {}
    for position, name in enumerate(order):
        if name in symbols and len(symbols) <= MAX_LEGEND:
            keys[name] = (name, style.colour(position), symbols[name] or style.shape(position))
    for layer in layers:
        if layer.name and len(layer):
            colour = style.FAINT if layer.mark.kind == "rect" else style.INK
            keys[layer.name] = (layer.name, colour, layer.symbol or "circle")
    return list(keys.values())


def _template(marks: tuple[Mark, ...], x: Axis, y: Axis, equal: bool, legend: int, titled: bool) -> template.Spec:
    layers = [_layer(f"layer{i}", mark, bool(x.title), bool(y.title)) for i, mark in enumerate(marks)]
    if legend:
        layers.append(template.legend(legend))
    return template.template(_axes(x, y, equal), *layers, titled=titled)


@lru_cache(maxsize=200)
def _axes(x: Axis, y: Axis, equal: bool) -> template.Spec:
    across = [template.view("left"), template.view("right")]
    up = [template.view("bottom"), template.view("top")]
    if equal:
        across, up = _at_equal_scale(across, up)
    unseen = template.marks("view").mark_point(size=0)
    return template.as_spec(unseen.encode(x.channel(alt.X, "left", across), y.channel(alt.Y, "top", up)))


def _at_equal_scale(across: list[alt.ExprRef], up: list[alt.ExprRef]) -> tuple[list[alt.ExprRef], list[alt.ExprRef]]:
    """Ranges that the browser works out from the chart's size, whatever the screen."""
    left, right, bottom, top = (end.expr for end in (*across, *up))
    per_pixel = f"max(({right} - {left}) / max(width, 1), ({top} - {bottom}) / max(height, 1))"
    across = [alt.ExprRef(f"({left} + {right} {sign} {per_pixel} * width) / 2") for sign in "-+"]
    up = [alt.ExprRef(f"({bottom} + {top} {sign} {per_pixel} * height) / 2") for sign in "-+"]
    return across, up


def _layer(table: str, mark: Mark, has_x_axis: bool, has_y_axis: bool) -> template.Spec:
    return _encoded(mark, has_x_axis, has_y_axis) | {"data": {"name": table}}


@lru_cache(maxsize=600)
def _encoded(mark: Mark, has_x_axis: bool, has_y_axis: bool) -> template.Spec:
    """Each of a layer's columns has its channel."""
    channels = {
        "x": alt.X("x:Q", stack=None, axis=alt.Undefined if has_x_axis else None),
        "y": alt.Y("y:Q", stack=None, axis=alt.Undefined if has_y_axis else None),
        "x2": alt.X2("x2"),
        "y2": alt.Y2("y2"),
        "size": alt.Size("size:Q", scale=None),
        "angle": alt.Angle("angle:Q", scale=None),
        "width": alt.StrokeWidth("width:Q", scale=None),
        "path": alt.Detail("path:N"),
        "text": alt.Text("text:N"),
        "tip": alt.Tooltip("tip:N"),
        "url": alt.Url("url:N"),
    }
    look = alt.MarkDef(mark.kind, **dict(mark.properties))
    if "across" in mark.columns:
        look.fontSize = alt.ExprRef("clamp(width / (0.56 * datum.across), 8, 12)")
    layer = alt.Chart(alt.NamedData("layer"), mark=look)
    layer = layer.encode(*(channel for name, channel in channels.items() if name in mark.columns))
    if "size" in mark.columns and "tip" not in mark.columns:
        layer = layer.encode(tooltip=[alt.Tooltip("x:Q", format=".4~g"), alt.Tooltip("y:Q", format=".4~g")])
    if mark.by_marker:
        layer = layer.encode(template.by_series(alt.Shape, style.SHAPES))
    if "colour" in mark.columns:
        layer = layer.encode(alt.Color("colour:N", scale=None))
    elif "series" in mark.columns:
        layer = layer.encode(template.by_series(alt.Color, style.COLOURS))
    elif mark.kind != "image":
        layer = layer.encode(color=alt.value(style.INK))
    return template.as_spec(layer)
