"""Opens an Excel or OpenDocument workbook with Calamine."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any
from xml.parsers import expat

import python_calamine as calamine

from prcore.io.parsers.serving import serve

Span = tuple[int, int, int]  # of a merged cell: its first row, last row and column, from 0
_BATCH = 30_000  # cells sent at a time, with long text counted as a cell for every 30 letters


class TooMuchText(Exception):
    pass


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _within_calamines_limit():
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        self._ods_spans = _spans_in_ods(data)
        self._page: Any = None

    def sheets(self) -> Iterator[tuple[str, bool]]:
        """Each worksheet's name, and whether it is visible."""
        for about in self._book.sheets_metadata:
            if about.typ == calamine.SheetTypeEnum.WorkSheet:
                yield about.name, about.visible == calamine.SheetVisibleEnum.Visible

    def survey(self, name: str, rows: int) -> Iterator[dict[str, int]]:
        """A sheet's size, and what its first rows hold."""
        page = self._open(name)
        looked_at = min(rows, page.height, 1 + _BATCH // max(1, page.width))
        top = page.to_python(nrows=looked_at) if looked_at else []
        cells = [cell for row in top for cell in row if cell != ""]
        yield {
            "height": page.height,
            "width": page.width,
            "looked_at": looked_at,
            "filled": len(cells),
            "numbers": sum(isinstance(cell, float | int) for cell in cells),
        }

    def rows(self, name: str, most_text: int) -> Iterator[list[list[str]]]:
        """A sheet's cells as text, from its first row, in batches."""
        batch = []
        letters = 0  # in the cells that hold text
        sent = 0
        for row in self._unmerged(self._open(name)):
            letters += sum([len(cell) for cell in row if type(cell) is str])
            if letters > most_text:
                raise TooMuchText
            batch.append(list(map(_as_text, row)))
            if len(batch) * len(row) + (letters - sent) // 30 >= _BATCH:
                yield batch
                batch = []
                sent = letters
        yield batch

    def _open(self, name: str) -> Any:
        if self._page is None or self._page.name != name:
            self._page = None  # one sheet in memory at a time
            with _within_calamines_limit():
                self._page = self._book.get_sheet_by_name(name, load_merged_cells=self._ods_spans is None)
        return self._page

    def _unmerged(self, page: Any) -> Iterator[list[Any]]:
        """A merged cell's value holds for every row that it spans, unless that row has nothing else."""
        if not page.height:
            return
        if self._ods_spans is None:
            spans = [(top, bottom, left) for (top, left), (bottom, _) in page.merged_cell_ranges]
        else:
            spans = self._ods_spans[page.name]
        starting = defaultdict(list)
        for top, bottom, column in spans:
            if bottom > top and page.start[1] <= column <= page.end[1]:
                starting[top].append((column - page.start[1], bottom))
        above: dict[int, tuple[Any, int]] = {}  # column: the value, and the last row for which it holds
        for number, row in enumerate(page.iter_rows()):
            above = {column: span for column, span in above.items() if span[1] >= number}
            if above and any(cell != "" for cell in row):
                for column, (value, _) in above.items():
                    row[column] = value
            for column, bottom in starting.get(number, ()):
                above[column] = (row[column], bottom)
            yield row


@contextmanager
def _within_calamines_limit() -> Iterator[None]:
    """Calamine refuses a vast sheet itself, with the kind of error that it gives for a damaged file."""
    try:
        yield
    except calamine.CalamineError as error:
        if "limit exceeded" in str(error):
            raise MemoryError from None
        raise


def _as_text(cell: Any) -> str:
    if type(cell) is float:
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell)


def _spans_in_ods(data: bytes) -> dict[str, list[Span]] | None:
    """Each sheet's merged cells, which Calamine gives for every format but this. None for another format."""
    if not data.startswith(b"PK"):
        return None
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "content.xml" not in archive.namelist():
        return None
    finder = _SpanFinder()
    parser = expat.ParserCreate()
    parser.StartElementHandler = finder.meet
    parser.ParseFile(archive.open("content.xml"))
    return finder.spans


class _SpanFinder:
    def __init__(self) -> None:
        self.spans: dict[str, list[Span]] = defaultdict(list)
        self._sheet = ""
        self._row = self._next_row = self._column = 0

    def meet(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._sheet = attributes.get("table:name", "")
            self._next_row = 0
        elif tag == "table:table-row":
            self._row = self._next_row
            self._next_row += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            height = int(attributes.get("table:number-rows-spanned", 1))
            if height > 1:
                self.spans[self._sheet].append((self._row, self._row + height - 1, self._column))
            self._column += int(attributes.get("table:number-columns-repeated", 1))


if __name__ == "__main__":
    serve(Workbook)
