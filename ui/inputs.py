"""Inputs that several pages share: two-feature data, and a pad of pixels."""

import re
import zlib
from collections.abc import Mapping, Sequence

from prcore.charts import style
from prcore.datasets import CATALOGUE, feature_title, labelled
from prcore.studies.two_features import CANVAS, CLASS_NAMES, SHAPES, TABLES, Columns, Points, Preset, TwoFeatures
from prcore.text.messages import msg, plural, render, rendered
from ui.controls import Controls
from ui.settings import Kind

Point = tuple[float, float, str]

MAX_POINTS = 200
_POINT = re.compile(r"([ABC])(-?\d(?:\.\d)?)_(-?\d(?:\.\d)?)")
_FIRST_COLUMNS = {"iris": (2, 3), "wine": (0, 6)}
_CANVAS_WORDS = {
    "hint": msg("Canvas. Click to add a point, or move with the arrow keys and press Enter."),
    "undo": msg("Undo"),
    "clear": msg("Clear"),
    "full": msg("The canvas is full at {n} points.", n=MAX_POINTS),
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
    lab: Controls,
    default: str = "overlapping",
    two_classes: bool = False,
    n: int = 60,
    extra: Mapping[str, tuple[str, TwoFeatures]] | None = None,
) -> TwoFeatures:
    """The reader's choice of data. `extra` adds a page's own sets, as id: (label, data)."""
    extra = extra or {}
    sources = {id: label for id, (label, _) in extra.items()}
    sources |= {id: label for id, label in SHAPES.items() if not (two_classes and id == "blobs")}
    sources |= {name: CATALOGUE[name].title for name in TABLES}
    sources["drawn"] = msg("Click in your own points")
    source = lab.choice("data", msg("Data"), sources, default)
    if source in extra:
        return extra[source][1]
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
        outside = any(max(abs(x), abs(y)) > CANVAS[0][1] for x, y, _ in points)
        if _POINT.sub("", text) or len(points) > MAX_POINTS or outside:
            raise ValueError(text)
        return tuple(point for point in points if point[2] in classes)

    def describe(points: tuple[Point, ...]) -> str:
        return plural("{n} point (drawing {code})", "{n} points (drawing {code})", len(points), code=_code(points))

    points = lab.drawing(
        "drawn",
        msg("Your points"),
        "canvas",
        "",
        Kind(parse, describe=describe),
        classes={name: render(msg("Class {name}", name=name)) for name in classes},
        colours=style.COLOURS[: len(classes)],
        most=MAX_POINTS,
        words=rendered(_CANVAS_WORDS),
    )
    return Points(points, window=CANVAS)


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
