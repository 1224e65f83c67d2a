"""What an experiment shows, as plain records. The screen and the report render the same ones."""

import base64
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from prcore.notation import number
from prcore.text.messages import msg, render, sentences
from prcore.validation import Array

MAX_ROWS, MAX_COLUMNS = 200, 40  # that a table shows


@dataclass(frozen=True)
class Text:
    markdown: str  # **bold**, *italic*, `code`, $maths$, "- " lists and backslash escapes
    style: str = "body"  # or "heading", "note", "finding", "warning"


@dataclass(frozen=True)
class Formula:
    latex: str


@dataclass(frozen=True)
class Printout:
    title: str
    text: str  # shown exactly as it is


@dataclass(frozen=True)
class Figures:
    items: tuple[tuple[str, str], ...]  # (label, value)


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    numeric: tuple[bool, ...]  # for each column
    marked: tuple[int, ...] = ()  # rows to draw the eye to


@dataclass(frozen=True)
class Chart:
    spec: dict[str, Any]  # Vega-Lite, over named data
    data: dict[str, dict[str, Array]]  # the columns under each name
    alt: str


@dataclass(frozen=True)
class Picture:
    source: str  # a data: URL
    caption: str
    marked: bool = False


@dataclass(frozen=True)
class Pictures:
    title: str
    items: tuple[Picture, ...]
    width: int  # of each, in pixels


Block = Text | Formula | Printout | Figures | Table | Chart | Pictures
Figure = Chart | Pictures | tuple[Chart | Pictures, ...]  # several stand side by side


def in_words(block: Any) -> Any:
    """The block with its messages put into the present reader's words. Tables and charts are made that way."""
    match block:
        case Text(markdown, style):
            return Text(render(markdown), style)
        case Formula(latex):
            return Formula(render(latex))
        case Printout(title, text):
            return Printout(render(title), render(text))
        case Figures(items):
            return Figures(tuple((render(label), render(value)) for label, value in items))
        case Pictures(title, items, width):
            captioned = tuple(replace(picture, caption=render(picture.caption)) for picture in items)
            return Pictures(render(title), captioned, width)
    return block


def gallery(
    title: str,
    images: Iterable[Array | Image.Image],
    captions: Iterable[str] = (),
    width: int = 92,
    marked: Iterable[bool] = (),
) -> Pictures:
    """Float pixels run from 0 (black) to 1 (white), and whole numbers to 255."""
    items = zip_longest(map(data_url, images), captions, marked, fillvalue="")
    return Pictures(title, tuple(Picture(url, text, bool(mark)) for url, text, mark in items), width)


def table(data: pd.DataFrame | Mapping[str, Any], title: str, formats: Mapping[str, str], marked: Any) -> Table:
    columns = [(str(name), values) for name, values in data.items()]
    length = len(columns[0][1]) if columns else 0
    titles = [title]
    if length > MAX_ROWS:
        titles.append(msg("(the first {shown} of {total:,} rows)", shown=MAX_ROWS, total=length))
    if len(columns) > MAX_COLUMNS:
        titles.append(msg("(the first {shown} of {total:,} columns)", shown=MAX_COLUMNS, total=len(columns)))
    shown = [(name, _first_cells(values)) for name, values in columns[:MAX_COLUMNS]]
    cells = [[_cell(value, formats.get(name, formats.get("*"))) for value in values] for name, values in shown]
    return Table(
        render(sentences(*titles)),
        columns=tuple(render(name) for name, _ in shown),
        rows=tuple(zip(*cells, strict=True)),
        numeric=tuple(any(type(value) in (int, float) and value == value for value in values) for _, values in shown),
        marked=tuple(np.flatnonzero(np.asarray(marked)[:MAX_ROWS]).tolist()),
    )


def _first_cells(values: Any) -> Sequence[Any]:
    first = values.iloc[:MAX_ROWS] if isinstance(values, pd.Series) else values[:MAX_ROWS]
    return first.tolist() if hasattr(first, "tolist") else [v.item() if isinstance(v, np.generic) else v for v in first]


def _cell(value: Any, shape: str | None) -> str:
    if value is None or value is pd.NA or value != value:
        return ""
    if isinstance(value, bool):
        return render(msg("Yes") if value else msg("No"))
    if not isinstance(value, int | float):
        return render(value)
    if shape:
        return re.sub(r"^-(?=[0.]+%?$)", "", format(value, shape)).replace("-", "−")  # no −0.00
    return number(value) if isinstance(value, float) else str(value).replace("-", "−")


def data_url(image: Array | Image.Image) -> str:
    """A picture as a data: URL. Floats run from 0 (black) to 1 (white), and whole numbers to 255."""
    if isinstance(image, np.ndarray):
        levels = image if image.dtype.kind in "iu" else 255 * image + 0.5
        image = Image.fromarray(levels.clip(0, 255).astype(np.uint8))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
