"""A matrix as coloured cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prcore.charts import style
from prcore.display.blocks import Chart
from prcore.validation import Array

MAX_WRITTEN = 14  # columns; with more, the numbers no longer fit in the cells


def heatmap(
    values: Array,
    rows: Sequence[Any],
    columns: Sequence[Any],
    alt: str,
    row_title: str | None = None,
    column_title: str | None = None,
    format: str = ".2f",
    title: str = "",
    height: int = style.HEIGHT,
) -> Chart:
    """Blue deepens with positive values and orange with negative. `format` is d3's, for the cells."""
    row_names, column_names = np.array(rows).astype(str), np.array(columns).astype(str)
    cells = {
        "row": np.repeat(row_names, len(columns)),
        "column": np.tile(column_names, len(rows)),
        "value": np.asarray(values, dtype=float).ravel(),
    }
    top = float(np.nanmax(np.abs(cells["value"]))) or 1.0
    upright = len(columns) * (max(map(len, column_names)) + 1) > 45

    def side(field: str, names: Array, **axis: Any) -> dict[str, Any]:
        look = {"labelOverlap": len(names) > 25, "labelLimit": 120, "ticks": False, "domain": False, **axis}
        return {"field": field, "type": "nominal", "scale": {"domain": names.tolist()}, "axis": look}

    value = {"field": "value", "type": "quantitative"}
    written = len(columns) <= MAX_WRITTEN and len(rows) <= 2 * MAX_WRITTEN
    shades = [f"{style.colour(1)}c0", "#88888810", f"{style.colour(0)}c0"]
    ends = slice(0 if np.nanmin(cells["value"]) < 0 else 1, None)
    scale = {"domain": [-top, 0, top][ends], "range": shades[ends], "interpolate": "rgb"}
    tips = [{"field": "row"}, {"field": "column"}, value | {"format": format}]
    colour = value | {"scale": scale, "legend": None if written else {"orient": "right", "format": format}}
    layers = [{"mark": {"type": "rect"}, "encoding": {"color": colour, "tooltip": tips}}]
    if written:
        size = {"expr": f"clamp(width / {3.2 * len(columns)}, 7, 13)"}
        mark = {"type": "text", "color": style.INK, "fontSize": size}
        layers.append({"mark": mark, "encoding": {"text": value | {"format": format}}})
    places = {
        "x": side("column", column_names, title=column_title, labelAngle=-45 if upright else 0),
        "y": side("row", row_names, title=row_title),
    }
    return style.finish(
        {"data": {"name": "cells"}, "encoding": places, "layer": layers}, {"cells": cells}, alt, title, height
    )


def confusion(counts: Array, classes: Sequence[Any], title: str = "Confusion matrix") -> Chart:
    alt = f"Confusion matrix: {int(np.trace(counts))} of {int(counts.sum())} samples lie on the diagonal."
    height = min(520, 140 + 36 * len(classes))
    return heatmap(counts, classes, classes, alt, "True class", "Decision", "d", title, height)
