"""Shares of named things, each with its interval, beside a level to beat."""

from functools import cache

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from prcore.charts import style, template
from prcore.charts.axis import Axis
from prcore.charts.series import as_list
from prcore.display.blocks import Chart


def intervals(
    names: ArrayLike, values: ArrayLike, low: ArrayLike, high: ArrayLike, level: float, title: str, alt: str
) -> Chart:
    """A dot on a whisker for each value, in the order given, with the first picked out and `level` dashed."""
    rows = template.names(as_list(names))
    n = len(rows["name"])
    rows["row"] = np.arange(n, dtype=float)
    rows["value"] = np.asarray(values, dtype=float)
    rows["low"] = np.asarray(low, dtype=float)
    rows["high"] = np.asarray(high, dtype=float)
    rows["colour"] = np.where(rows["row"] == 0, style.colour(1), style.colour(0))
    single = {"left": max(0.0, min(level, rows["low"].min()) - 0.03), "right": 1, "level": level}
    return template.fill(
        _template(), {"rows": rows}, single, x_title=title, y_title=None, description=alt, title="", height=70 + 21 * n
    )


@cache
def _template() -> template.Spec:
    names = alt.Axis(labelExpr=template.name_in("rows"), labelLimit=190, grid=True, ticks=False, domain=False)
    rows = template.marks("rows").encode(alt.Y("row:O", axis=names), alt.Color("colour:N", scale=None))
    share = Axis("shown", (0, 1), format=".0%").channel(alt.X, "low", [template.view("left"), template.view("right")])
    share["axis"].tickCount = 8
    tips = [alt.Tooltip(f"{field}:Q", format=".1%") for field in ("value", "low", "high")]
    return template.template(
        rows.mark_rule(strokeWidth=2.5).encode(share, x2="high"),
        rows.mark_circle(size=90, opacity=1).encode(x="value:Q", tooltip=tips),
        template.marks("view").mark_rule(strokeDash=[6, 4], color=style.INK).encode(x="level:Q"),
        titled=False,
    )
