"""What all charts share: an Altair template that is built once for each shape of chart, and then given data.

Whatever a control can change travels as data: the marks, the axes' ranges, the names and the title. The browser
then keeps its chart and only redraws it, and no visitor's words enter the shared templates. Things are told apart
by a number and never by name, since Vega takes a name such as "constructor" for a part of JavaScript.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import numpy as np
from altair.utils.schemapi import disable_debug_mode

from prcore.charts import style
from prcore.display.blocks import Chart
from prcore.text.messages import render
from prcore.text.spacing import width_of
from prcore.validation import Array

Spec = dict[str, Any]
Columns = dict[str, Array]

LEGEND_LABEL = 220  # pixels, beyond which a name is cut short

disable_debug_mode()  # checking each part as it is made is slow, and the tests check every chart whole


def view(name: str) -> alt.ExprRef:
    """One of the chart's single values, such as the left end of its x axis."""
    return alt.ExprRef(_from_view(name))


def _from_view(name: str) -> str:
    return f"data('view')[0].{name}"


def name_in(table: str) -> str:
    """An expression that turns the number on an axis or in a legend into its name."""
    return f"(data('{table}')[datum.value] || {{}}).name"


def names(items: Sequence[object] | Array) -> Columns:
    """A table for `name_in`."""
    return {"name": np.array([render(item) for item in items], dtype=str)}


def marks(table: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(table))


def by_series(channel: Any, values: Sequence[str]) -> Any:
    """A colour or a shape for each series, by its position. The values repeat when they run out."""
    scale = alt.Scale(domain=alt.ExprRef("sequence(data('view')[0].series_count)"), range=list(values))
    return channel("position:N", scale=scale, legend=None)


def legend_room(keys: Sequence[object]) -> int:
    """The entries that a template allows for, in dozens, so that one more or fewer seldom needs another."""
    return 12 * math.ceil(max(len(keys), 1) / 12)


@cache
def legend(room: int) -> Spec:
    """One legend for all layers, carried by marks that are not drawn. It wraps to the chart's width."""

    def scale(field: str) -> alt.Scale:
        return alt.Scale(range=[alt.ExprRef(f"(data('legend')[{i}] || {{}}).{field}") for i in range(room)])

    columns = alt.ExprRef("max(1, floor((width + 20) / data('view')[0].legend_width))")
    look = alt.Legend(labelExpr=name_in("legend"), columns=columns, symbolSize=90, symbolStrokeWidth=0)
    colour = alt.Color("entry:N", scale=scale("colour"), legend=look)
    symbol = alt.Shape("entry:N", scale=scale("symbol"), legend=look)
    return as_spec(marks("legend").mark_point(filled=True, size=0).encode(colour, symbol))


def legend_entries(keys: Sequence[tuple[str, str, str]]) -> Columns:
    """The table for `legend`, from each entry's name, colour and symbol."""
    return names([name for name, _, _ in keys]) | {
        "entry": np.arange(len(keys), dtype=float),
        "colour": np.array([colour for _, colour, _ in keys], dtype=str),
        "symbol": np.array([symbol for _, _, symbol in keys], dtype=str),
    }


def as_spec(layer: alt.Chart | Spec) -> Spec:
    """A layer as Vega-Lite reads it. Templates can share it in this form, so it must never be changed."""
    if isinstance(layer, dict):
        return layer
    return layer.to_dict(validate=False, context={"top_level": False})


def template(*layers: alt.Chart | Spec, titled: bool, tables: Sequence[str] = ()) -> Spec:
    """The layers, the first at the back. Its axes are the chart's. `tables` are those that only expressions read."""
    unseen = [_unseen(table) for table in ("view", *tables)]
    return _frame(titled) | {"layer": [*map(as_spec, layers), *unseen]}


@cache
def _unseen(table: str) -> Spec:
    """Vega drops a table that has no mark."""
    return as_spec(marks(table).mark_point(size=0))


@cache
def _frame(titled: bool) -> Spec:
    """All but the layers. Altair would copy them afresh for each of these settings."""
    text: dict[str, Any] = {"labelColor": style.INK, "titleColor": style.INK, "labelFontSize": 12, "titleFontSize": 13}
    chart = (
        alt.LayerChart(layer=[])
        .resolve_scale(color="independent", shape="independent")
        .properties(padding={"left": 2, "right": 6, "top": 4, "bottom": 2})
        .configure(aria=False)  # the chart has one description, not one for each mark
        .configure_axis(titleFontWeight="normal", titlePadding=6, labelPadding=4, **text)
        .configure_axisX(gridColor="#888", gridOpacity=0.18)
        .configure_axisY(gridColor="#888", gridOpacity=0.18, labelFlush=False)
        .configure_legend(orient="top", title=None, offset=6, labelLimit=LEGEND_LABEL, symbolOpacity=1, **text)
        .configure_title(color=style.INK, fontSize=14, anchor="start", offset=6)
        .configure_view(stroke=None)
    )
    if titled:
        chart = chart.properties(title=alt.Title(view("title")))
    return chart.to_dict(validate=False)


def fill(
    spec: Spec,
    tables: dict[str, Columns],
    values: dict[str, Any],
    *,
    x_title: str | None,
    y_title: str | None,
    description: str,
    title: str,
    height: int,
) -> Chart:
    """A template with its data."""
    first, *others = spec["layer"]
    encoding = dict(first["encoding"])
    values = values | {"title": render(title)}
    for channel, words in (("x", x_title), ("y", y_title)):
        if words:
            values[f"{channel}_title"] = render(words)
            encoding[channel] = _titled(encoding[channel], f"{channel}_title")
        else:
            encoding[channel] = encoding[channel] | {"title": None}
    spec = spec | {"layer": [first | {"encoding": encoding}, *others], "height": height}

    if "legend" in tables:
        longest = max(map(width_of, tables["legend"]["name"].tolist()), default=0)
        values["legend_width"] = 28 + min(LEGEND_LABEL, 6 * longest)
    single = {name: np.array([value if isinstance(value, str) else float(value)]) for name, value in values.items()}
    return Chart(spec, tables | {"view": single}, render(description))


def _titled(channel: Spec, name: str) -> Spec:
    """A copy whose axis reads its title from the data. Vega-Lite draws this, though its schema does not list it."""
    return channel | {"axis": channel["axis"] | {"title": {"expr": _from_view(name)}}}
