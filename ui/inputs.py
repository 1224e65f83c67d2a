"""Inputs that several pages share: two-feature data, data with many features, and a pad of pixels."""

import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager

import pandas as pd

from prcore.charts import style
from prcore.datasets import CATALOGUE, feature_title, labelled
from prcore.io.table import Table
from prcore.notation import number
from prcore.studies.measurements import Measurements, bundled_measurements
from prcore.studies.two_features import (
    CANVAS,
    CLASS_NAMES,
    SHAPES,
    TABLES,
    Columns,
    Points,
    Preset,
    TwoFeatures,
    two_columns,
)
from prcore.text.messages import msg, plural, render, rendered
from ui.controls import Controls
from ui.experiment import Experiment
from ui.settings import Kind
from ui.tables.column_pickers import MOST_CLASSES, Needs, ask_measurements
from ui.tables.your_table import MENU, data_menu, put_on_show

__all__ = ["Needs", "about_data", "ask_measurements", "data_menu", "many_feature_data", "pixel_pad", "two_feature_data"]

Point = tuple[float, float, str]

MOST_IN_A_PLANE = 500  # rows of a table
MAX_POINTS = 200
_POINT = re.compile(r"([ABC])(-?\d{1,3}(?:\.\d\d?)?)_(-?\d{1,3}(?:\.\d\d?)?)", re.ASCII)
_RANGES = {"-5_5": CANVAS[0], "0_10": (0.0, 10.0), "-1_1": (-1.0, 1.0), "0_1": (0.0, 1.0), "0_100": (0.0, 100.0)}
_FIRST_COLUMNS = {"iris": (2, 3), "wine": (0, 6)}
_CANVAS_WORDS = {
    "hint": msg("Canvas. Click to add a point, or move with the arrow keys and press Enter."),
    "undo": msg("Undo"),
    "clear": msg("Clear"),
    "full": msg("The canvas is full at {n} points.", n=MAX_POINTS),
    "outside": msg("Some points lie outside this range. They are still used."),
    "unused": msg("This method takes two classes, so the grey points of class C are not used."),
}
_PAD_WORDS = {
    "hint": msg("Pixel pad. Click or drag to draw, or move with the arrow keys and press Enter."),
    "pen": msg("Pen"),
    "eraser": msg("Eraser"),
    "clear": msg("Clear"),
    "example": msg("Example"),
}


def two_feature_data(
    lab: Experiment,
    default: str = "overlapping",
    two_classes: bool = False,
    n: int = 60,
    extra: Mapping[str, tuple[str, TwoFeatures]] | None = None,
    needs_label: bool = True,
    most: int = MOST_IN_A_PLANE,
) -> TwoFeatures:
    """The reader's choice of data. `extra` adds a page's own sets, as id: (label, data).

    Of a table, it takes `most` rows at most.
    """
    own_sets = extra or {}
    sources = {id: label for id, (label, _) in own_sets.items()}
    sources |= {id: label for id, label in SHAPES.items() if not (two_classes and id == "blobs")}
    sources |= {name: CATALOGUE[name].title for name in TABLES}
    sources["drawn"] = msg("Click in your own points")

    def rows_of(source: str) -> pd.DataFrame:
        if source in own_sets:
            return own_sets[source][1].load().frame()
        if source in TABLES:
            return bundled_measurements(source).frame()
        return Preset(source if source in SHAPES else "overlapping", n).load().frame()

    source = data_menu(lab, sources, rows_of, default)
    if isinstance(source, Table):
        needs = Needs("classes" if needs_label else "optional", 2, 2, 2 if two_classes else MOST_CLASSES, most)
        return lab.run(two_columns, data=ask_measurements(lab, source, needs))
    if source in own_sets:
        return own_sets[source][1]
    data = _ask_example(lab, source, two_classes, n)
    put_on_show(lab, lambda: data.load().frame())
    return data


def many_feature_data(
    lab: Experiment, datasets: Sequence[str], needs: Needs | None = None, default: str | None = None, id: str = MENU
) -> Measurements:
    """All of one of these bundled datasets, or what the reader picks from a table to suit the method's `needs`."""
    titles = {name: CATALOGUE[name].title for name in datasets}
    source = data_menu(lab, titles, lambda name: bundled_measurements(name).frame(), default, id)
    if isinstance(source, Table):
        return ask_measurements(lab, source, needs or Needs())
    return lab.run(bundled_measurements, name=source)


def about_data(lab: Experiment) -> AbstractContextManager[None]:
    """For controls whose options, range or units come from the data: each table keeps its own values."""
    tables = [result for _, result in lab.calls if isinstance(result, Table)]
    if tables and not lab.bundled:
        return lab.about_columns(tables[0].frame.columns)
    return lab.about("examples")


def _ask_example(lab: Controls, source: str, two_classes: bool, n: int) -> TwoFeatures:
    if source == "drawn":
        lab.kept.add("data")  # or Reset would take the points out of view
        return _canvas(lab, CLASS_NAMES[:2] if two_classes else CLASS_NAMES)
    with lab.more(msg("Change the data")):
        if source not in SHAPES:
            return _columns(lab, source, two_classes)
        points = lab.slider("points", msg("Points"), 10, 300, n, 10)
        return Preset(source, points, lab.seed(0, "data_seed", msg("Data seed")))


def _columns(lab: Controls, name: str, two_classes: bool) -> Columns:
    data = labelled(name)
    titles = {feature: feature_title(name, feature) for feature in data.features}
    across, up = _FIRST_COLUMNS.get(name, (0, 1))
    x = lab.choice("across", msg("Horizontal axis"), titles, data.features[across])
    others = {feature: title for feature, title in titles.items() if feature != x}
    y = lab.choice("up", msg("Vertical axis"), others, data.features[up])
    if two_classes and len(data.classes) == 3:
        left_out = lab.choice("left_out", msg("Class to leave out"), data.classes)
        return Columns(name, x, y, tuple(label for label in data.classes if label != left_out))
    return Columns(name, x, y)


def _canvas(lab: Controls, classes: Sequence[str]) -> Points:
    def parse(text: str) -> tuple[Point, ...]:
        points = tuple((float(x), float(y), label) for label, x, y in _POINT.findall(text))
        if _POINT.sub("", text) or len(points) > MAX_POINTS:
            raise ValueError(text)
        return tuple(point for point in points if point[2] in classes)

    def describe(points: tuple[Point, ...]) -> str:
        return plural("{n} point (drawing {code})", "{n} points (drawing {code})", len(points), code=_code(points))

    labels = {id: msg("{low} to {high}", low=number(low), high=number(high)) for id, (low, high) in _RANGES.items()}
    low, high = _RANGES[lab.choice("canvas_range", msg("Range of both axes"), labels)]
    lab.kept.add("canvas_range")
    points = lab.drawing(
        "drawn",
        msg("Your points"),
        "canvas",
        "",
        Kind(parse, describe=describe),
        classes={name: render(msg("Class {name}", name=name)) for name in classes},
        colours=style.COLOURS[: len(classes)],
        most=MAX_POINTS,
        low=low,
        high=high,
        words=rendered(_CANVAS_WORDS),
    )
    if any(min(x, y) < low or max(x, y) > high for x, y, _ in points):
        return Points(points)
    return Points(points, window=((low, high), (low, high)))


def pixel_pad(lab: Controls, id: str, label: str, default: Sequence[int], rows: int, columns: int) -> tuple[int, ...]:
    """Pixels drawn by the reader, each 0 or 1, row by row."""
    example = "".join(str(int(pixel)) for pixel in default)

    def parse(text: str) -> tuple[int, ...]:
        if not re.fullmatch(f"[01]{{{rows * columns}}}", text):
            raise ValueError(text)
        return tuple(map(int, text))

    def describe(pixels: tuple[int, ...]) -> str:
        if pixels == parse(example):
            return msg("The example")
        return plural("{n} pixel (drawing {code})", "{n} pixels (drawing {code})", sum(pixels), code=_code(pixels))

    kind = Kind(parse, describe=describe)
    words = rendered(_PAD_WORDS)
    return lab.drawing(id, label, "pad", example, kind, rows=rows, columns=columns, example=example, words=words)


def _code(drawing: object) -> str:
    """A few characters that tell one drawing from another in a report."""
    return f"{zlib.crc32(repr(drawing).encode()):08X}"[:5]
