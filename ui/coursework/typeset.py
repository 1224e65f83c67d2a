"""Blocks as HTML that needs no script and no network: formulas become MathML, and charts SVG."""

import re
import secrets
from collections.abc import Iterator
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element, tostring

from prcore.display.blocks import Block, Chart, Figures, Formula, Pictures, Table, Text
from ui import markup
from ui.coursework.chart_process import Drawer

CHART_WIDTH = 640  # pixels
TABLE_WIDTH = 100  # characters

_drawer = Drawer()

_INLINE = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])|`(?P<code>[^`]+)`|\$(?P<maths>(?:\\.|[^$\\])+)\$"
    r"|\*\*(?P<b>(?:\\.|[^\\])+?)\*\*|\*(?P<i>(?:\\.|[^*\\])+)\*|(?P<other>.)",
    re.DOTALL,
)


def html_of(block: Block) -> str:
    match block:
        case Text(markdown, "heading"):
            return f"<h3>{inline(markdown)}</h3>"
        case Text(markdown, style):
            return f'<div class="{style}">{paragraphs(markdown)}</div>'
        case Formula(latex):
            return f'<div class="formula">{mathml(latex, displayed=True)}</div>'
        case Figures(items):
            cells = "".join(f"<div>{inline(label)}<b>{inline(value)}</b></div>" for label, value in items)
            return f'<div class="figures">{cells}</div>'
        case Table():
            return "".join(map(markup.table, page_wide_parts(block))) if block.columns else ""
        case Pictures():
            return markup.pictures(block)
        case Chart():
            return svg(block)


def paragraphs(markdown: str) -> str:
    """The little Markdown that pages write: paragraphs, "- " lists, and what `inline` reads."""
    parts = []
    for paragraph in re.split(r"\n\s*\n", markdown.strip()):
        lead, *items = re.split(r"(?m)^- ", paragraph)
        parts.append(f"<p>{inline(lead)}</p>" if lead else "")
        parts.append(f"<ul>{''.join(f'<li>{inline(item)}</li>' for item in items)}</ul>" if items else "")
    return "".join(parts)


def inline(markdown: str) -> str:
    def convert(match: re.Match[str]) -> str:
        kind = str(match.lastgroup)
        if kind == "maths":
            return mathml(match[kind])
        if kind in ("b", "i"):
            return f"<{kind}>{inline(match[kind])}</{kind}>"
        return f"<code>{escape(match[kind])}</code>" if kind == "code" else escape(match[kind])

    return _INLINE.sub(convert, markdown.replace("\u2060", ""))


def mathml(latex: str, displayed: bool = False) -> str:
    """Browsers cannot wrap a formula, so it is cut into pieces at its outermost = and + signs and wide spaces."""
    from latex2mathml.converter import convert_to_element

    (row,) = convert_to_element(latex.replace("{,}", r"\text{,}"))
    for element in row.iter():  # its own serialiser would let markup inside \text{} through
        element.text = element.text and unescape(element.text)
    pieces: list[list[Element]] = [[]]
    for element in row:
        if pieces[-1] and (element.tag == "mspace" or (element.tag == "mo" and element.text in tuple("=+<>"))):
            pieces.append([])
            element.set("form", "infix")
        pieces[-1].append(element)
    start = '<math displaystyle="true">' if displayed else "<math>"
    written = ("".join(tostring(part, "unicode", short_empty_elements=False) for part in piece) for piece in pieces)
    return "".join(f"{start}{piece}</math>" for piece in written)


def page_wide_parts(table: Table) -> Iterator[Table]:
    """A table too wide for the paper, as several that each repeat its first column."""
    longest = [
        max(map(len, [*name.split(), *cells]), default=0)
        for name, *cells in zip(table.columns, *table.rows, strict=True)
    ]
    widths = [min(length, 24) + 3 for length in longest]
    parts = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[i] for i in parts[-1]) + widths[column] > TABLE_WIDTH:
            parts.append([0])
        parts[-1].append(column)
    for part in parts:
        columns, *rows = (tuple(row[i] for i in part) for row in (table.columns, *table.rows))
        title = table.title if part is parts[0] else ""
        yield Table(title, columns, tuple(rows), tuple(table.numeric[i] for i in part), table.marked)


def with_data(chart: Chart, width: int) -> dict[str, Any]:
    """A spec that stands alone."""
    datasets = {
        name: [
            dict(zip(columns, row, strict=True)) for row in zip(*(c.tolist() for c in columns.values()), strict=True)
        ]
        for name, columns in chart.data.items()
    }
    size = {"width": width, "autosize": {"type": "fit", "contains": "padding"}, "background": None}
    return {**chart.spec, **size, "datasets": datasets}


def svg(chart: Chart) -> str:
    drawn = _drawer.svg(with_data(chart, CHART_WIDTH))
    unique = secrets.token_hex(4)  # every chart numbers its clip paths from 1, and they share one document
    drawn = re.sub(r'( id="|="url\(#)', rf"\g<1>c{unique}", drawn)
    return drawn.replace("<svg ", f'<svg role="img" aria-label="{escape(chart.alt)}" ', 1)
