"""Level bars for named things."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.charts import style
from prcore.charts.layers import Series, layer
from prcore.charts.plot import Axis
from prcore.display.blocks import Chart


def bars(
    names: ArrayLike,
    values: ArrayLike,
    axis: Axis | str,
    alt: str,
    series: Series = None,
    classes: Sequence[Any] = (),
    errors: ArrayLike | None = None,
    title: str = "",
) -> Chart:
    """A bar for each value, in the order given. Bars that share a name stand together, one for each series."""
    axis = Axis(axis) if isinstance(axis, str) else axis
    low, high = (None, None) if errors is None else (np.subtract(values, errors), np.add(values, errors))
    columns = layer({}, series, label=np.asarray(names).astype(str), value=values, low=low, high=high).columns
    order = list(dict.fromkeys(columns["label"].tolist()))
    shared: dict[str, Any] = {
        "y": {
            "field": "label",
            "type": "nominal",
            "scale": {"domain": order},
            "axis": {"title": None, "labelLimit": 190},
        }
    }
    colour: dict[str, Any] = {"value": style.colour(0)}
    if series is not None:
        present = dict.fromkeys(columns["series"].tolist())
        colours = {name: style.colour(i) for i, name in enumerate(dict.fromkeys([*map(str, classes), *present]))}
        shown = [name for name in colours if name in present]
        colour = {
            "field": "series",
            "type": "nominal",
            "scale": {"domain": shown, "range": [colours[n] for n in shown]},
        }
        if len(order) < len(columns["label"]):
            shared["yOffset"] = {"field": "series", "type": "nominal", "scale": {"domain": shown}}
    length = {
        "type": "quantitative",
        "axis": {"title": axis.title} | ({"format": axis.format} if axis.format else {}),
        "scale": {"domain": list(axis.domain)} if axis.domain else {},
    }
    tip = {"field": "value", "type": "quantitative", "format": ".1%" if "%" in (axis.format or "") else ".4~g"}
    bar = {"x": {"field": "value", "stack": None, **length}, "color": colour, "tooltip": tip}
    layers = [{"mark": {"type": "bar", "clip": True}, "encoding": bar}]
    if errors is not None:
        whisker = {"x": {"field": "low", **length}, "x2": {"field": "high"}, "color": {"value": style.INK}}
        layers.append({"mark": {"type": "rule", "clip": True}, "encoding": whisker})
    height = 70 + 30 * bool(title) + 30 * (series is not None) + max(24 * len(order), 14 * len(columns["label"]))
    return style.finish(
        {"data": {"name": "bars"}, "encoding": shared, "layer": layers}, {"bars": columns}, alt, title, height
    )
