"""Horizontal bars for named things."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from prcore.charts import style, template
from prcore.charts.axis import Axis, as_axis
from prcore.charts.series import Series, as_list, distinct, positions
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
    axis = replace(as_axis(axis), zero=True)
    rows = distinct(names)
    label = np.array(as_list(names)).astype(str)
    value = np.asarray(values, dtype=float)
    error = 0.0 if errors is None else np.asarray(errors, dtype=float)
    columns = {
        "label": label,
        "row": positions(label, rows),
        "value": value,
        "low": value - error,
        "high": value + error,
    }
    tables = {"bars": columns, "rows": template.names(rows)}

    order = []
    keys = []
    if series is not None:
        present = distinct(series)
        order = distinct([*map(str, classes), *present])
        columns["series"] = np.broadcast_to(np.array(as_list(series)).astype(str), label.shape)
        columns["position"] = positions(columns["series"], order)
        keys = [(name, style.colour(i), "square") for i, name in enumerate(order) if name in present]
        tables["legend"] = template.legend_entries(keys)

    left, right = axis.ends(np.concatenate([columns["low"], columns["high"]]))
    grouped = bool(order) and len(rows) < len(label)
    room = template.legend_room(keys) if keys else 0
    spec = _template(axis.shape(), room, grouped, errors is not None, bool(title))
    height = 70 + 30 * bool(title) + 30 * bool(order) + max(24 * len(rows), 14 * len(label))
    single = {"left": left, "right": right, "series_count": len(order)}
    return template.fill(
        spec, tables, single, x_title=axis.title, y_title=None, description=alt, title=title, height=height
    )


@lru_cache(maxsize=100)
def _template(axis: Axis, legend: int, grouped: bool, whiskers: bool, titled: bool) -> template.Spec:
    rows = template.marks("bars").encode(
        alt.Y("row:O", axis=alt.Axis(labelExpr=template.name_in("rows"), labelLimit=190))
    )
    if grouped:
        rows = rows.encode(alt.YOffset("position:O"))
    bar = rows.mark_bar(clip=True).encode(
        axis.channel(alt.X, "value", [template.view("left"), template.view("right")]),
        alt.Tooltip("value:Q", format=".1%" if "%" in (axis.format or "") else ".4~g"),
        color=template.by_series(alt.Color, style.COLOURS) if legend else alt.value(style.colour(0)),
    )
    layers = [bar]
    if whiskers:
        layers.append(rows.mark_rule(clip=True, color=style.INK).encode(x="low:Q", x2="high"))
    if legend:
        layers.append(template.legend(legend))
    return template.template(*layers, titled=titled, tables=["rows"])
