"""A matrix as coloured cells."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import altair as alt
import numpy as np

from prcore.charts import style, template
from prcore.display.blocks import Chart
from prcore.text.messages import msg
from prcore.text.spacing import width_of
from prcore.validation import Array

MAX_WRITTEN = 14  # columns; with more, the numbers no longer fit in the cells
MAX_NAMED = 25  # rows or columns; with more, only some can be named
LEVEL_NAMES = 45  # Latin letters of column names that fit across the chart without slanting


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
    row, column = np.indices((len(rows), len(columns)), dtype=float)
    cells = {"row": row.ravel(), "column": column.ravel(), "value": np.asarray(values, dtype=float).ravel()}
    tables = {"cells": cells, "rows": template.names(rows), "columns": template.names(columns)}
    longest = max(map(width_of, tables["columns"]["name"].tolist()))
    spec = _template(
        format,
        signed=bool(np.nanmin(cells["value"]) < 0),
        written=len(columns) <= MAX_WRITTEN and len(rows) <= 2 * MAX_WRITTEN,
        slanted=len(columns) * (longest + 1) > LEVEL_NAMES,
        many_rows=len(rows) > MAX_NAMED,
        many_columns=len(columns) > MAX_NAMED,
        titled=bool(title),
    )
    single = {"top": np.nanmax(np.abs(cells["value"])) or 1.0}
    return template.fill(
        spec, tables, single, x_title=column_title, y_title=row_title, description=alt, title=title, height=height
    )


def confusion(counts: Array, classes: Sequence[Any], title: str = msg("Confusion matrix")) -> Chart:
    description = msg(
        "Confusion matrix: {right} of {n} samples lie on the diagonal.",
        right=int(np.trace(counts)),
        n=int(counts.sum()),
    )
    height = min(520, 140 + 36 * len(classes))
    return heatmap(counts, classes, classes, description, msg("True class"), msg("Decision"), "d", title, height)


@lru_cache(maxsize=100)
def _template(
    format: str, signed: bool, written: bool, slanted: bool, many_rows: bool, many_columns: bool, titled: bool
) -> template.Spec:
    look: dict[str, Any] = {"labelLimit": 120, "ticks": False, "domain": False}
    across = alt.Axis(labelExpr=template.name_in("columns"), labelFlush=False, labelOverlap=many_columns, **look)
    across.labelAngle = -45 if slanted else 0
    down = alt.Axis(labelExpr=template.name_in("rows"), labelOverlap=many_rows, **look)
    cells = template.marks("cells").encode(alt.X("column:O", axis=across), alt.Y("row:O", axis=down))

    domain: list[Any] = [0, template.view("top")]
    shades = ["#88888810", f"{style.colour(0)}c0"]
    if signed:
        domain.insert(0, alt.ExprRef(f"-{template.view('top').expr}"))
        shades.insert(0, f"{style.colour(1)}c0")
    colour = alt.Color(
        "value:Q",
        scale=alt.Scale(domain=domain, range=shades, interpolate="rgb"),
        legend=None if written else alt.Legend(orient="right", format=format),
    )
    tip = alt.ExprRef(
        "data('rows')[datum.row].name + ', ' + data('columns')[datum.column].name"
        f" + ': ' + format(datum.value, '{format}')"
    )
    layers = [cells.mark_rect(tooltip=tip).encode(colour)]
    if written:
        size = alt.ExprRef("clamp(width / (3.2 * length(data('columns'))), 7, 13)")
        layers.append(cells.mark_text(color=style.INK, fontSize=size).encode(alt.Text("value:Q", format=format)))
    return template.template(*layers, titled=titled, tables=["rows", "columns"])
