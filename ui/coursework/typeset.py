"""Blocks as HTML that needs no script and no network. Formulas become MathML, and the browser draws the charts."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape, unescape
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, tostring

from prcore.display.blocks import Block, Chart, Figures, Formula, Pictures, Printout, Table, Text, in_words
from prcore.text.spacing import JOINER, width_of
from ui import markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

TABLE_WIDTH = 100  # characters
_WRAPPED_WIDTH = 24  # characters, beyond which a cell wraps
_CELL_PADDING = 3  # characters

_MATHS = re.compile(r"(\$\$?)((?:\\.|[^$\\])+)\1", re.DOTALL)
_MATRIX = re.compile(r"\\begin\{(.matrix)\}.*?\\end\{\1\}", re.DOTALL)


def html_of(block: Block) -> str:
    match in_words(block):
        case Text(markdown, "heading"):
            return f"<h3>{_inline(markdown)}</h3>"
        case Text(markdown, style):
            return f'<div class="{style}">{_tidied(_markdown().render(markdown))}</div>'
        case Formula(latex):
            return _displayed("div", latex)
        case Figures(items):
            cells = "".join(f"<div>{_inline(label)}<b>{_inline(value)}</b></div>" for label, value in items)
            return f'<div class="figures">{cells}</div>'
        case Table() as table:
            return "".join(map(markup.table, page_wide_parts(table))) if table.columns else ""
        case Printout() as printout:
            return markup.printout(printout)
        case Pictures() as pictures:
            return markup.pictures(pictures)
        case Chart(alt=alt):
            return f'<div class="chart">{escape(alt)}</div>'
    raise TypeError(f"{block!r} is no block.")


def _tidied(html: str) -> str:
    """Word joiners are only there to steer Markdown."""
    return html.replace(JOINER, "")


def _inline(markdown: str) -> str:
    return _tidied(_markdown().renderInline(markdown))


@cache
def _markdown() -> "MarkdownIt":
    """CommonMark with tables and $maths$, and without raw HTML or pictures from elsewhere."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    parser.inline.ruler.after("escape", "maths", _read_maths)
    parser.add_render_rule("maths", lambda _renderer, tokens, i, *_: mathml(tokens[i].content))
    parser.add_render_rule("formula", lambda _renderer, tokens, i, *_: _displayed("span", tokens[i].content))
    return parser


def _read_maths(state: "StateInline", only_looking: bool) -> bool:
    found = _MATHS.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not only_looking:
        kind = "maths" if found[1] == "$" else "formula"
        state.push(kind, "math", 0).content = found[2].strip()
    state.pos = found.end()
    return True


def _displayed(tag: str, latex: str) -> str:
    return f'<{tag} class="formula">{mathml(latex, displayed=True)}</{tag}>'


def mathml(latex: str, displayed: bool = False) -> str:
    """Browsers cannot wrap a formula, so it is cut into pieces at its outermost = and + signs and wide spaces."""
    from latex2mathml.converter import convert_to_element

    grouped = _MATRIX.sub(r"{\g<0>}", latex)  # or a power would be set on the matrix's first bracket
    try:
        (row,) = convert_to_element(grouped.replace("{,}", r"\text{,}"))
    except Exception:  # a teacher's formula may have a mistake, and the converter's errors share no other class
        return f"<code>{escape(latex)}</code>"
    for element in row.iter():  # its own serialiser would let markup inside \text{} through
        if element.text:
            element.text = unescape(element.text)
    for group in row.iter("mrow"):
        if [part.text or part.tag for part in group] == ["[", "mtable", "]"]:
            group.set("class", "casebook-matrix")
    pieces = [""]
    for element in row:
        if pieces[-1] and _may_start_a_line(element):
            pieces.append("")
            element.set("form", "infix")
        pieces[-1] += tostring(element, "unicode", short_empty_elements=False)
    start = '<math displaystyle="true">' if displayed else "<math>"
    return "".join(f"{start}{piece}</math>" for piece in pieces)


def _may_start_a_line(element: Element) -> bool:
    return element.tag == "mspace" or (element.tag == "mo" and element.text in ("=", "+", "<", ">"))


def page_wide_parts(table: Table) -> Iterator[Table]:
    """A table too wide for the paper, as several that each repeat its first column."""
    widths = [_width(table, column) for column in range(len(table.columns))]
    parts = [[0]]
    for column in range(1, len(widths)):
        used = sum(widths[i] for i in parts[-1])
        if used + widths[column] > TABLE_WIDTH:
            parts.append([0])
        parts[-1].append(column)
    for part in parts:
        yield Table(
            title=table.title if part is parts[0] else "",
            columns=_picked(table.columns, part),
            rows=tuple(_picked(row, part) for row in table.rows),
            numeric=_picked(table.numeric, part),
            marked=table.marked,
        )


def _width(table: Table, column: int) -> int:
    """In characters. A heading can wrap between its words."""
    texts = table.columns[column].split() + [row[column] for row in table.rows]
    longest = max(map(width_of, texts), default=0)
    return min(longest, _WRAPPED_WIDTH) + _CELL_PADDING


def _picked(row: Sequence[Any], columns: list[int]) -> tuple[Any, ...]:
    return tuple(row[i] for i in columns)
