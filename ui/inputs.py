"""Inputs that several pages share: two-feature data, and a pad of pixels."""

import re
from collections.abc import Mapping, Sequence

from prcore.charts import style
from prcore.datasets import CATALOGUE, feature_title, labelled
from prcore.studies.two_features import CANVAS, CLASS_NAMES, SHAPES, TABLES, Columns, Points, Preset, TwoFeatures
from ui.controls import Controls

MAX_POINTS = 200
_POINT = re.compile(r"([ABC])(-?\d(?:\.\d)?)_(-?\d(?:\.\d)?)")
_FIRST_COLUMNS = {"iris": (2, 3), "wine": (0, 6), "penguins": (0, 1), "thyroid": (0, 1), "breast_cancer": (0, 1)}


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
    sources |= {name: CATALOGUE[name].title for name in TABLES} | {"drawn": "Click in your own points"}
    source = lab.choice("data", "Data", sources, default)
    if source in extra:
        return extra[source][1]
    if source == "drawn":
        return _canvas(lab, CLASS_NAMES[: 2 if two_classes else 3])
    with lab.more("Change the data"):
        if source in SHAPES:
            return Preset(source, lab.slider("points", "Points", 10, 300, n, 10), lab.seed(0, "data_seed", "Data seed"))
        return _columns(lab, source, two_classes)


def _columns(lab: Controls, name: str, two_classes: bool) -> Columns:
    data = labelled(name)
    titles = {feature: feature_title(name, feature) for feature in data.features}
    across, up = (data.features[i] for i in _FIRST_COLUMNS.get(name, (0, 1)))
    x = lab.choice("across", "Across", titles, across)
    y = lab.choice("up", "Up", {feature: title for feature, title in titles.items() if feature != x}, up)
    if two_classes and len(data.classes) == 3:
        left_out = lab.choice("left_out", "Class to leave out", data.classes)
        return Columns(name, x, y, tuple(label for label in data.classes if label != left_out))
    return Columns(name, x, y)


def _canvas(lab: Controls, classes: Sequence[str]) -> Points:
    def parse(text: str) -> tuple[tuple[float, float, str], ...]:
        points = tuple((float(x), float(y), label) for label, x, y in _POINT.findall(text))
        outside = any(max(abs(x), abs(y)) > CANVAS[0][1] for x, y, _ in points)
        if _POINT.sub("", text) or len(points) > MAX_POINTS or outside:
            raise ValueError(text)
        return tuple(point for point in points if point[2] in classes)

    colours = style.COLOURS[: len(classes)]
    points = lab.drawing("drawn", "Your points", "canvas", "", parse, classes=classes, colours=colours, most=MAX_POINTS)
    return Points(points, window=CANVAS)


def pixel_pad(lab: Controls, id: str, label: str, default: Sequence[int], rows: int, columns: int) -> tuple[int, ...]:
    """Pixels drawn by the reader, each 0 or 1, row by row."""

    def parse(text: str) -> tuple[int, ...]:
        if not re.fullmatch(f"[01]{{{rows * columns}}}", text):
            raise ValueError(text)
        return tuple(map(int, text))

    return lab.drawing(
        id, label, "pad", "".join(str(int(pixel)) for pixel in default), parse, rows=rows, columns=columns
    )
