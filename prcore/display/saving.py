"""Figures as Vega-Lite specs that hold their own data, and as picture files."""

import base64
import io
from typing import Any

from PIL import Image

from prcore.display.blocks import Chart, Pictures, in_words

WIDTH = 640  # pixels


def standalone(chart: Chart, width: int = WIDTH) -> dict[str, Any]:
    """A spec that needs nothing else to be drawn."""
    datasets = {}
    for name, columns in chart.data.items():
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        datasets[name] = [dict(zip(columns, row, strict=True)) for row in rows]
    size = {"width": width, "autosize": {"type": "fit", "contains": "padding"}, "background": None}
    return {**chart.spec, **size, "datasets": datasets}


def as_png(block: Chart | Pictures) -> bytes:
    import vl_convert

    spec = standalone(block) if isinstance(block, Chart) else _sheet(block)
    return vl_convert.vegalite_to_png(spec | {"background": "white"}, scale=2, allowed_base_urls=[])


def _sheet(gallery: Pictures) -> dict[str, Any]:
    """The pictures in rows, each above its caption."""
    import altair as alt

    gallery = in_words(gallery)
    sizes = [Image.open(io.BytesIO(base64.b64decode(item.source.partition(",")[2]))).size for item in gallery.items]
    height = round(gallery.width * max((high / wide for wide, high in sizes), default=1))
    step = gallery.width + 12
    columns = max(1, WIDTH // step)
    rows = []
    for i, item in enumerate(gallery.items):
        row, column = divmod(i, columns)
        rows.append({"x": step * (column + 0.5), "y": (height + 40) * row, "url": item.source, "text": item.caption})
    places = alt.Chart(alt.InlineData(rows)).encode(alt.X("x:Q", scale=None), alt.Y("y:Q", scale=None))
    pictures = places.mark_image(width=gallery.width, height=height, baseline="top", smooth=False).encode(url="url:N")
    captions = places.mark_text(dy=height + 10, lineBreak="\n", limit=step).encode(text="text:N")
    sheet = alt.layer(pictures, captions, title=gallery.title, width=step * min(columns, len(rows)), height=height)
    return sheet.configure_view(stroke=None).configure_axis(disable=True).to_dict(validate=False)
