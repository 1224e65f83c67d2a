"""Layers on a pair of number axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from prcore.charts import style
from prcore.charts.layers import Layer
from prcore.display.blocks import Chart
from prcore.studies.plane import Window, window_around

MAX_LEGEND = 20  # series; with more, the legend would crowd out the chart


@dataclass(frozen=True)
class Axis:
    title: str | None  # with the unit; None hides the axis
    domain: tuple[float, float] | None = None
    log: bool = False
    format: str | None = None  # d3's, such as "%" or "$~s"; "d" keeps ticks on whole numbers
    zero: bool = False
    ticks: Sequence[float] | None = None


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
    axes = [Axis(axis) if isinstance(axis, str) else axis for axis in (x, y)]
    window = window or next((layer.window for layer in layers if layer.window), None)
    domains: list[Any] = [axis.domain or (window and window[i]) for i, axis in enumerate(axes)]
    if equal:
        around = _around(layers)
        domains = _at_equal_scale(domains[0] or around[0], domains[1] or around[1])
    drawn = [layer for layer in layers if all(len(column) for column in layer.columns.values())]
    symbols = _symbols(drawn)
    position = {name: i for i, name in enumerate(dict.fromkeys([*map(str, classes), *symbols]))}
    names = sorted(symbols, key=position.__getitem__)
    colours = {name: style.colour(position[name]) for name in names}
    markers = {name: style.shape(position[name]) for name in names}
    places = {channel: _place(channel, *rest) for channel, *rest in zip("xy", axes, domains, strict=True)}
    specs = [_spec(f"layer{i}", layer, places, colours, markers) for i, layer in enumerate(drawn)]
    data = {f"layer{i}": layer.columns for i, layer in enumerate(drawn)}
    keys = {name: (colours[name], symbols[name] or markers[name]) for name in names if len(names) <= MAX_LEGEND}
    for layer in (layer for layer in drawn if layer.name):
        keys[layer.name] = (style.FAINT if layer.mark["type"] == "rect" else style.INK, layer.symbol or "circle")
    if legend and keys:
        specs.append(_legend(keys))
        data["legend"] = {"series": np.array(list(keys))}
    resolve = {"scale": {"color": "independent", "shape": "independent"}}
    return style.finish({"layer": specs, "resolve": resolve}, data, alt, title, height)


def _place(channel: str, axis: Axis, domain: Any) -> dict[str, Any]:
    scale: dict[str, Any] = {"type": "log"} if axis.log else {"zero": axis.zero}
    if domain:
        scale |= {"domain": [end if isinstance(end, dict) else float(end) for end in domain], "nice": False}
    ticks: dict[str, Any] = {"title": axis.title, "labelOverlap": True, "labelSeparation": 6}
    ticks |= {"format": axis.format} if axis.format else {}
    ticks |= {"tickMinStep": 1} if axis.format == "d" else {}
    ticks |= {"values": [float(tick) for tick in axis.ticks]} if axis.ticks is not None else {}
    return {
        "field": channel,
        "type": "quantitative",
        "scale": scale,
        "axis": ticks if axis.title else None,
        "stack": None,
    }


def _around(layers: Sequence[Layer]) -> Window:
    def ends(channel: str) -> list[float]:
        values = np.concatenate([layer.columns.get(key, ()) for layer in layers for key in (channel, channel + "2")])
        return [np.nanmin(values), np.nanmax(values)]

    return window_around(np.transpose([ends("x"), ends("y")]))


def _at_equal_scale(across: Sequence[float], up: Sequence[float]) -> list[list[dict[str, str]]]:
    """Domains that the browser works out from the chart's size, whatever the screen."""
    per_pixel = f"max({across[1] - across[0]} / max(width, 1), {up[1] - up[0]} / max(height, 1))"
    return [
        [{"expr": f"{(low + high) / 2} {sign} {per_pixel} * {size} / 2"} for sign in "-+"]
        for (low, high), size in ((across, "width"), (up, "height"))
    ]


def _symbols(layers: Sequence[Layer]) -> dict[str, str | None]:
    """Each series with its legend symbol: its marker if it has points, or else its first line."""
    symbols: dict[str, str | None] = {}
    for layer in layers:
        for name in dict.fromkeys(layer.columns["series"].tolist()) if "series" in layer.columns else ():
            if name not in symbols or (layer.symbol is None and layer.mark["type"] == "point"):
                symbols[name] = layer.symbol
    return symbols


def _by_series(values: dict[str, str]) -> dict[str, Any]:
    return {"field": "series", "type": "nominal", "scale": {"domain": list(values), "range": list(values.values())}}


def _spec(
    name: str, layer: Layer, places: dict[str, Any], colours: dict[str, str], markers: dict[str, str]
) -> dict[str, Any]:
    encoding = {channel: place for channel, place in places.items() if channel in layer.columns}
    encoding |= {channel: {"field": channel} for channel in ("x2", "y2") if channel in layer.columns}
    if "series" in layer.columns:
        encoding["color"] = _by_series(colours) | {"legend": None}
        if layer.mark["type"] == "point" and layer.symbol is None:
            encoding["shape"] = _by_series(markers) | {"legend": None}
    elif layer.mark["type"] != "image":
        encoding["color"] = {"value": style.INK}
    return {"data": {"name": name}, "mark": {"clip": True} | layer.mark, "encoding": encoding | layer.encoding}


def _legend(keys: dict[str, tuple[str, str]]) -> dict[str, Any]:
    """One legend for all layers, carried by marks that are not drawn. It wraps to the chart's width."""
    entry = 28 + 5.7 * min(30, max(map(len, keys)))
    look = {"columns": {"expr": f"max(1, floor((width + 20) / {entry}))"}, "symbolSize": 90, "symbolStrokeWidth": 0}
    colour, shape = (_by_series({name: key[i] for name, key in keys.items()}) | {"legend": look} for i in (0, 1))
    mark = {"type": "point", "filled": True, "size": 0}
    return {"data": {"name": "legend"}, "mark": mark, "encoding": {"color": colour, "shape": shape}}
