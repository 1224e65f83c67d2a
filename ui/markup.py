"""Tables and pictures as HTML, for the screen and the report alike. All text in them is escaped."""

from html import escape

from prcore.display.blocks import Pictures, Printout, Table
from prcore.text.messages import msg, render

LONGEST_UNWRAPPED = 24  # characters in a cell


def table(block: Table) -> str:
    kinds = [_kind_of_column(block, i) for i in range(len(block.columns))]

    def cells(tag: str, texts: tuple[str, ...]) -> str:
        return "".join(f"<{tag}{kind}>{escape(text)}</{tag}>" for kind, text in zip(kinds, texts, strict=False))

    name = block.title or render(msg("Table"))
    marked = set(block.marked)
    rows = "".join(f"<tr{_mark(i in marked)}>{cells('td', row)}</tr>" for i, row in enumerate(block.rows))
    return (
        f'{_title(block.title)}<div class="casebook-table" tabindex="0" role="region" '
        f'aria-label="{escape(name)}"><table><thead><tr>{cells("th", block.columns)}</tr></thead>'
        f"<tbody>{rows}</tbody></table></div>"
    )


def _kind_of_column(block: Table, i: int) -> str:
    if block.numeric[i]:
        return ' class="number"'
    is_long = any(len(row[i]) > LONGEST_UNWRAPPED for row in block.rows)
    return ' class="words"' if is_long else ""


def pictures(block: Pictures) -> str:
    figures = "".join(
        f'<figure{_mark(picture.marked)} style="width:{block.width:d}px"><img src="{escape(picture.source)}" '
        f'alt="{escape(f"{block.title}: {picture.caption}")}">'
        f"<figcaption>{escape(picture.caption)}</figcaption></figure>"
        for picture in block.items
    )
    return f'{_title(block.title)}<div class="casebook-pictures">{figures}</div>'


def printout(block: Printout) -> str:
    return f'{_title(block.title)}<pre class="casebook-printout" tabindex="0">{escape(block.text)}</pre>'


def _title(text: str) -> str:
    return f'<div class="casebook-title">{escape(text)}</div>' if text else ""


def _mark(marked: bool) -> str:
    return ' class="marked"' if marked else ""
