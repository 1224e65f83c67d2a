"""Measuring a workbook without opening it.

Opening a sheet takes memory for every cell up to the furthest one in use, however small the file is.
"""

import io
import re
import struct
import zipfile
import zlib
from array import array
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.grid import MARGIN
from prcore.io.source import NamedBytes

_REMEDY = "Copy the table to a workbook of its own, or save it as CSV."
_XLSX_CELL = re.compile(rb""" r=["']([A-Za-z]+)([0-9]+)["'][^>/]*>(?!</)""")  # one that holds something
_XLSX_SHARED = re.compile(rb""" t=["']s["'][^>]*><v>([0-9]{1,9})<""")  # a cell that gives its text by number
_LONG_TEXT = 100  # bytes
_XLS_EXTENT = re.compile(rb"\x00\x02\x0e\x00(..\x00\x00..[\x00\x01]\x00.\x00.[\x00\x01])\x00\x00", re.DOTALL)
_XLS_START = b"\x09\x08\x10\x00\x00\x06\x05\x00"  # the first record of the part that holds the shared texts
_XLS_SHARED = re.compile(rb"\xfd\x00\x0a\x00.{6}(.{4})", re.DOTALL)
_XLS_TEXTS, _XLS_MORE, _XLS_END = 0xFC, 0x3C, 0x0A  # kinds of record
_ODS_SPACES = re.compile(rb"text:c=[\"']([0-9]{1,18})")
_ODS_VALUE = b"office:value-type="


def check_workbook(file: NamedBytes) -> None:
    if not file.data.startswith(b"PK"):
        for record in _XLS_EXTENT.findall(file.data):
            top, bottom, left, right = struct.unpack("<IIHH", record)
            _check(file.name, max(0, bottom - top), max(0, right - left))
        _check_xls_text(file)
        return
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            parts = archive.infolist()
            unpacked = sum(part.file_size for part in parts)
            limits.check_bytes(f"Unpacked, {file.name}", unpacked, limits.UNPACKED_BYTES, _REMEDY)
            if "content.xml" in archive.namelist():
                _check_ods(file.name, archive)
            else:
                _check_xlsx(file.name, archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        raise InputError(f"{file.name} is damaged or cut short. Save it again as xlsx or CSV.") from None


def _check(name: str, rows: int, columns: int) -> None:
    limits.check_table_shape(f"A sheet of {name}, up to its furthest cell,", rows - MARGIN, columns)


def _check_text(name: str, size: int) -> None:
    limits.check_bytes(f"The text in {name}", size, 2 * limits.TABLE_BYTES, _REMEDY)


def _check_xls_text(file: NamedBytes) -> None:
    """Stored once, a text is still copied into every cell that uses it."""
    used = np.fromiter((int.from_bytes(cell[1], "little") for cell in _XLS_SHARED.finditer(file.data)), np.uint32)
    lengths = array("H")
    with suppress(struct.error, IndexError):  # the records end early, or are not in one run
        lengths.extend(islice(_xls_text_lengths(file.data), len(used) and int(used.max()) + 1))
    sizes = np.array(lengths, np.uint16)[used[used < len(lengths)]]
    _check_text(file.name, int(sizes[sizes > _LONG_TEXT].sum()))


def _xls_text_records(data: bytes) -> Iterator[bytes]:
    at, begun = data.find(_XLS_START), False
    while 0 <= at < len(data) - 4:
        kind, size = struct.unpack_from("<HH", data, at)
        if kind == (_XLS_MORE if begun else _XLS_TEXTS):
            yield data[at + 4 + 8 * (not begun) : at + 4 + size]
            begun = True
        elif begun or kind == _XLS_END:
            return
        at += 4 + size


def _xls_text_lengths(data: bytes) -> Iterator[int]:
    """The characters in each shared text. One that runs on into another record says there again how wide they are."""
    left = skip = 0  # the characters, and then the bytes of formatting, that remain of the last text
    for record in _xls_text_records(data):
        at, width = (1, 1 + (record[0] & 1)) if left else (0, 1)
        while True:
            here = min(left, (len(record) - at) // width)
            at, left = at + here * width, left - here
            here = 0 if left else min(skip, len(record) - at)
            at, skip = at + here, skip - here
            if left or at >= len(record):
                break
            left, flags = struct.unpack_from("<HB", record, at)
            at, width = at + 3, 1 + (flags & 1)
            if flags & 8:
                at, skip = at + 2, 4 * struct.unpack_from("<H", record, at)[0]
            if flags & 4:
                at, skip = at + 4, skip + struct.unpack_from("<I", record, at)[0]
            yield left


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


def _check_xlsx(name: str, archive: zipfile.ZipFile) -> None:
    parts = [part for part in archive.namelist() if part.lower().startswith("xl/")]
    if not any(part.lower() == "xl/workbook.xml" for part in parts):
        raise InputError(f"{name} is not an xlsx or ods workbook. Unpack it, or save the table as xlsx or CSV.")
    long: dict[int, int] = {}
    for part in parts:
        if "sharedstrings" in part.lower():
            _check_text(name, archive.getinfo(part).file_size)
            strings = (text for piece in _pieces(archive, part, b"<si>") for text in piece.split(b"<si>")[1:])
            long |= {i: len(text) for i, text in enumerate(strings) if len(text) > _LONG_TEXT}
    sheets = [part for part in parts if "sheet" in part.lower() and part.lower().endswith(".xml")]
    cells, text = -limits.TABLE_COLUMNS, 0  # a header is not data
    for sheet in sheets:
        rows, letters = 0, b"A"
        for piece in _pieces(archive, sheet, b" r="):
            cells += piece.count(b"</c>")
            limits.check_table_cells(name, cells)
            if long:  # stored once, a text is still copied into every cell that uses it
                text += sum(long.get(int(i), 0) for i in _XLSX_SHARED.findall(piece))
                _check_text(name, text)
            # The furthest cell is nearly always among the last, and confirming that is quicker than listing all.
            rows, letters = _furthest(piece[-5000:], rows, letters)
            if _reaches_past(piece, rows, letters):
                rows, letters = _furthest(piece, rows, letters)
            _check(name, rows, _column_number(letters))


def _furthest(xml: bytes, rows: int, letters: bytes) -> tuple[int, bytes]:
    """The last row and the last column in use, here or so far."""
    found = _XLSX_CELL.findall(xml)
    columns = {letters, *(column.upper() for column, _ in found)}
    return max([rows, *(int(row[:18]) for _, row in found)]), max(columns, key=_column_number)


def _reaches_past(xml: bytes, rows: int, letters: bytes) -> bool:
    later = f"(?:{_after(letters.decode(), 'A', 'Z')})[0-9]+|[A-Z]+(?:{_after(str(rows), '0', '9')})"
    return pc.match_substring_regex(pa.scalar(xml), f"""(?i) r=["'](?:{later})["'][^>/]*>""").as_py()


def _after(numeral: str, first: str, last: str) -> str:
    """A regular expression for the numerals that count higher: longer ones, and those with a higher digit."""
    digit = f"[{first}-{last}]"
    higher = [
        f"{numeral[:i]}[{chr(ord(own) + 1)}-{last}]" + digit * (len(numeral) - i - 1)
        for i, own in enumerate(numeral)
        if own != last
    ]
    return "|".join([digit * (len(numeral) + 1) + "+", *higher])


def _column_number(letters: bytes) -> int:
    return sum(26**power * (letter - 64) for power, letter in enumerate(reversed(letters[:5])))


def _check_ods(name: str, archive: zipfile.ZipFile) -> None:
    """One element can stand for many rows or cells, and the sheets are all opened together."""
    cells, rows, values = -limits.TABLE_COLUMNS, 0, 0
    for piece in _pieces(archive, "content.xml", b"<"):  # counting is much the quicker, so it comes first
        cells += (found := piece.count(_ODS_VALUE))
        limits.check_table_cells(name, cells)
        if b"</table:table>" in piece:
            rows = values = 0
        elif found:
            rows, values = rows + piece.count(b"</table:table-row>"), values + found
            _check(name, min(rows, values), 1)
    rows = columns = area = earlier = text = 0
    for piece in _pieces(archive, "content.xml", b"<table:table-row"):
        for row in re.split(rb"<table:table-row(?=[ >/])", piece)[1:]:
            rows += (copies := 1 + _repeats(row[: row.find(b">")], b"rows"))
            if (last := row.rfind(_ODS_VALUE)) >= 0:
                used = row[: row.find(b">", last)]
                cells = used.count(b"<table:table-cell") + used.count(b"<table:covered-table-cell")
                columns = max(columns, cells + _repeats(used, b"columns"))
                area = max(0, rows - MARGIN) * columns
                _check(name, rows, columns)
                limits.check_table_cells(name, earlier + area)
                if copies > 1 or b"-repeated" in used or b"text:c=" in row:
                    text += copies * _ods_text(row)
                    _check_text(name, text)
            if b"</table:table>" in row:
                rows, columns, area, earlier = 0, 0, 0, earlier + area


def _ods_text(row: bytes) -> int:
    """About how many bytes a row's long texts take, once its repeated cells and spaces are written out."""
    size = 0
    for cell in row.split(b"<table:table-cell")[1:]:
        tag, _, content = cell.partition(b"</table:table-cell")[0].partition(b">")
        if not tag.endswith(b"/") and (len(content) > _LONG_TEXT or b"text:c=" in content):
            size += (len(content) + sum(map(int, _ODS_SPACES.findall(content)))) * (1 + _repeats(tag, b"columns"))
    return size


def _repeats(xml: bytes, of: bytes) -> int:
    return sum(int(times) - 1 for times in re.findall(rb"number-%s-repeated=[\"']([0-9]{1,18})" % of, xml))
