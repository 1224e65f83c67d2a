"""The colours, marker shapes and settings that all charts share."""

from typing import Any

from prcore.display.blocks import Chart
from prcore.validation import Array

# After Okabe and Ito's palette for colour-blind readers, in shades that show on both themes.
COLOURS = ("#2383c4", "#e8790c", "#0ba37a", "#cc79a7", "#56b4e9", "#c9b100", "#8f6fe0", "#a5683f", "#d6455d", "#8a94a0")
SHAPES = ("circle", "triangle-up", "square", "diamond", "triangle-down", "cross", "triangle-right")
INK = "currentColor"  # the theme's text colour
FAINT = "#88888866"
HEIGHT = 360


def colour(position: int) -> str:
    return COLOURS[position % len(COLOURS)]


def shape(position: int) -> str:
    return SHAPES[position % len(SHAPES)]


def rgb(position: int) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour(position)[1:]))


def finish(spec: dict[str, Any], data: dict[str, dict[str, Array]], alt: str, title: str, height: int) -> Chart:
    text = {"labelColor": INK, "titleColor": INK, "labelFontSize": 12, "titleFontSize": 13}
    grid = {"gridColor": "#888", "gridOpacity": 0.18}
    padding = {"left": 2, "right": 6, "top": 4, "bottom": 2}
    config = {
        "aria": False,  # the chart has one description, not one for each mark
        "axis": {**text, "titleFontWeight": "normal", "titlePadding": 6, "labelPadding": 4, **grid},
        "axisY": {"labelFlush": False},
        "legend": {**text, "orient": "top", "title": None, "offset": 6, "labelLimit": 220, "symbolOpacity": 1},
        "title": {"color": INK, "fontSize": 14, "anchor": "start", "offset": 6},
        "view": {"stroke": None},
    }
    return Chart(
        {**spec, "height": height, "padding": padding, "config": config} | ({"title": title} if title else {}),
        data,
        alt,
    )
