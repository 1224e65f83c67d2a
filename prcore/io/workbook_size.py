"""Measuring a workbook without opening it.

Opening a sheet takes memory for every cell up to the furthest one in use, however small the file is.
"""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.grid import MARGIN
from prcore.io.source import NamedBytes

_REMEDY = "Copy the table to a workbook of its own, or save it as CSV."
_XLSX_CELL = re.compile(rb""" r=["']([A-Za-z]+)([0-9]+)["'][^>/]*>(?!</)""")  # one that holds something
_XLS_EXTENT = re.compile(rb"\x00\x02\x0e\x00(..\x00\x00..[\x00\x01]\x00.\x00.[\x00\x01])\x00\x00", re.DOTALL)
_ODS_VALUE = b"office:value-type="


def check_workbook(file: NamedBytes) -> None:
    if not file.data.startswith(b"PK"):
        for record in _XLS_EXTENT.findall(file.data):
            top, bottom, left, right = struct.unpack("<IIHH", record)
            _check(file.name, max(0, bottom - top), max(0, right - left))
        return
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            parts = archive.infolist()
            unpacked = sum(part.file_size for part in parts)
            limits.check_bytes(f"Unpacked, {file.name}", unpacked, limits.UNPACKED_BYTES, _REMEDY)
            if "content.xml" in archive.namelist():
                _check_cells(file.name, archive, ["content.xml"], _ODS_VALUE)
                _check_ods(file.name, archive)
            else:
                _check_xlsx(file.name, archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        raise InputError(f"{file.name} is damaged or cut short. Save it again as xlsx or CSV.") from None


def _check(name: str, rows: int, columns: int) -> None:
    limits.check_table_shape(f"A sheet of {name}, up to its furthest cell,", rows - MARGIN, columns)


def _pieces(archive: zipfile.ZipFile, part: str, mark: bytes) -> Iterator[bytes]:
    """A part's bytes, a megabyte or so at a time, cut only where the mark begins."""
    rest = b""
    with archive.open(part) as stream:
        while block := stream.read(limits.MB):
            ready, found, rest = (rest + block).rpartition(mark)
            rest = found + rest
            limits.check_bytes("One row of the workbook", len(rest), limits.TABLE_BYTES, _REMEDY)
            yield ready
    yield rest


def _check_cells(name: str, archive: zipfile.ZipFile, parts: list[str], mark: bytes) -> None:
    """Counting is much quicker than finding where the cells are, so it comes first."""
    cells = -limits.TABLE_COLUMNS  # a header is not data
    for part in parts:
        for piece in _pieces(archive, part, b"<"):
            cells += piece.count(mark)
            limits.check_table_cells(name, cells)


def _check_xlsx(name: str, archive: zipfile.ZipFile) -> None:
    parts = [part for part in archive.namelist() if part.lower().startswith("xl/")]
    if not any(part.lower() == "xl/workbook.xml" for part in parts):
        raise InputError(f"{name} is not an xlsx or ods workbook. Unpack it, or save the table as xlsx or CSV.")
    for part in parts:
        if "sharedstrings" in part.lower():
            limits.check_bytes(f"The text in {name}", archive.getinfo(part).file_size, 2 * limits.TABLE_BYTES, _REMEDY)
    sheets = [part for part in parts if "sheet" in part.lower() and part.lower().endswith(".xml")]
    _check_cells(name, archive, sheets, b"</c>")
    for sheet in sheets:
        rows = columns = 0
        for piece in _pieces(archive, sheet, b" r="):
            if cells := _XLSX_CELL.findall(piece):
                letters, numbers = map(set, zip(*cells, strict=True))
                rows, columns = max(rows, *map(int, numbers)), max(columns, *map(_column_number, letters))
                _check(name, rows, columns)


def _column_number(letters: bytes) -> int:
    return sum(26**power * (letter - 64) for power, letter in enumerate(reversed(letters.upper()[:5])))


def _check_ods(name: str, archive: zipfile.ZipFile) -> None:
    """One element can stand for many rows or cells, and the sheets are all opened together."""
    rows = columns = area = earlier = 0
    for piece in _pieces(archive, "content.xml", b"<table:table-row"):
        for row in re.split(rb"<table:table-row(?=[ >/])", piece)[1:]:
            rows += 1 + _repeats(row[: row.find(b">")], b"rows")
            if (last := row.rfind(_ODS_VALUE)) >= 0:
                used = row[: row.find(b">", last)]
                cells = used.count(b"<table:table-cell") + used.count(b"<table:covered-table-cell")
                columns = max(columns, cells + _repeats(used, b"columns"))
                area = max(0, rows - MARGIN) * columns
                _check(name, rows, columns)
                limits.check_table_cells(name, earlier + area)
            if b"</table:table>" in row:
                rows, columns, area, earlier = 0, 0, 0, earlier + area


def _repeats(xml: bytes, of: bytes) -> int:
    return sum(int(times) - 1 for times in re.findall(rb"number-%s-repeated=[\"']([0-9]{1,18})" % of, xml))
