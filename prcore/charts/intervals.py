"""Shares of named things, each with its interval, beside a level to beat."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.charts import style
from prcore.charts.layers import layer
from prcore.display.blocks import Chart


def intervals(
    names: ArrayLike, values: ArrayLike, low: ArrayLike, high: ArrayLike, level: float, title: str, alt: str
) -> Chart:
    """A dot on a whisker for each value, in the order given, with the first picked out and `level` dashed."""
    rows = layer({}, label=names, value=values, low=low, high=high).columns
    rows["colour"] = np.array([style.colour(int(i == 0)) for i in range(len(rows["label"]))])
    start = max(0.0, min(level, rows["low"].min()) - 0.03)
    share: dict[str, Any] = {
        "type": "quantitative",
        "scale": {"domain": [start, 1], "nice": False},
        "axis": {"title": title, "format": ".0%", "tickCount": 8},
    }
    axis = {"title": None, "labelLimit": 190, "grid": True, "ticks": False, "domain": False}
    shared = {
        "y": {"field": "label", "type": "nominal", "scale": {"domain": rows["label"].tolist()}, "axis": axis},
        "color": {"field": "colour", "type": "nominal", "scale": None},
    }
    tips = [{"field": name, "type": "quantitative", "format": ".1%"} for name in ("value", "low", "high")]
    marks = [
        ("level", {"type": "rule", "strokeDash": [6, 4], "color": style.INK}, {"x": {"field": "value", **share}}),
        (
            "rows",
            {"type": "rule", "strokeWidth": 2.5},
            shared | {"x": {"field": "low", **share}, "x2": {"field": "high"}},
        ),
        (
            "rows",
            {"type": "circle", "size": 90, "opacity": 1},
            shared | {"x": {"field": "value", **share}, "tooltip": tips},
        ),
    ]
    layers = [{"data": {"name": name}, "mark": mark, "encoding": encoding} for name, mark, encoding in marks]
    data = {"rows": rows, "level": {"value": np.array([level])}}
    return style.finish({"layer": layers}, data, alt, "", 70 + 21 * len(rows["label"]))
