"""Telling a file's format by its contents, since instruments give text files names like results.xls."""

import codecs
import re
from dataclasses import replace

from prcore.errors import InputError
from prcore.io import arff, libsvm, matrix_literal
from prcore.io.delimited import read_delimited
from prcore.io.grid import Grid
from prcore.io.matlab import read_matlab
from prcore.io.orange import without_orange_rows
from prcore.io.source import NamedBytes
from prcore.io.text import ENCODINGS, detect_encoding, open_text
from prcore.io.workbook import read_workbook
from prcore.text.messages import msg

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how a zip and an xls file begin
_START = 400_000  # characters that show a text's format

# Formats that are not read: how a file begins, the format's name, and a way to convert it.
_OTHER_FORMATS = (
    (rb"\$FL[23]", "SPSS", msg("In SPSS, choose File, Export, CSV Data.")),
    (rb"<stata_dta>", "Stata", msg("In Stata, run “export delimited”.")),
    (rb"PAR1\x15", "Parquet", msg("In Python, use pandas.read_parquet and then to_csv.")),
    (rb"\x93NUMPY", "NumPy .npy", msg("In Python, use numpy.load and then numpy.savetxt.")),
    (rb"##TITLE ?=", "JCAMP-DX", msg("In the instrument's program, export the spectrum as CSV.")),
    (rb"%PDF-", "PDF", msg("Copy the table into a spreadsheet, and save that.")),
    (rb"\x1f\x8b\x08", "gzip", msg("Unpack it first. If it comes from R, use write.csv.")),
)
_WEB_PAGE = re.compile(r"\s*(?:<(?:!doctype|html|head|meta|body|table|div|style)\b|<!--|MIME-Version:)", re.IGNORECASE)
_XML = re.compile(r"\s*<\?xml\b")
_JSON = re.compile(r'\s*\[?\s*\{\s*"')


def read_grid(file: NamedBytes, encoding: str | None, separator: str | None, sheet: str | None) -> Grid:
    """The cells of a file in any format that is read. Others are refused by name."""
    if file.name.lower().endswith(".prjob"):
        raise InputError(
            msg("{file} is a saved job. Open it with “Open a saved job”, or with open_job in Python.", file=file.name)
        )
    if file.data.startswith(_WORKBOOKS):
        return without_orange_rows(read_workbook(file, sheet))
    if file.name.lower().endswith(".mat") and b"\0" in file.data[:200]:
        return read_matlab(file, sheet)
    for start, name, remedy in _OTHER_FORMATS:
        if re.match(start, file.data):
            raise _refusal(file, name, remedy)
    encoding = encoding or detect_encoding(file.data)
    if encoding is None:
        raise InputError(
            msg("{file} is not text, a workbook or a .mat file. Save the table as CSV or xlsx.", file=file.name)
        )
    try:
        encoding = codecs.lookup(encoding).name
        grid = _read_text(file, encoding, separator, sheet)
    except (UnicodeError, LookupError):
        raise InputError(
            msg("{file} is not in the encoding {encoding}. Choose another encoding.", file=file.name, encoding=encoding)
        ) from None
    notes = grid.notes
    if not file.data.isascii():
        notes = (msg("The encoding is {encoding}.", encoding=ENCODINGS.get(encoding, encoding)), *notes)
    return replace(grid, found={"encoding": encoding} | grid.found, notes=notes)


def _read_text(file: NamedBytes, encoding: str, separator: str | None, sheet: str | None) -> Grid:
    text = open_text(file.data, encoding)
    start = text.read(_START)
    text.seek(0)
    if _WEB_PAGE.match(start):
        raise _refusal(file, msg("HTML (a web page)"), msg("Open it in a spreadsheet, and save it as xlsx or CSV."))
    if _XML.match(start):
        raise _refusal(file, "XML", msg("Open it in a spreadsheet, and save it as xlsx or CSV."))
    if _JSON.match(start):
        raise _refusal(file, "JSON", msg("In Python, use pandas.read_json and then to_csv."))
    if arff.is_arff(start):
        return arff.read_arff(file.name, text)
    if separator is None and libsvm.is_libsvm(start):
        return libsvm.read_libsvm(file.name, text)
    if separator is None and matrix_literal.is_literal(start):
        return matrix_literal.read_literal(file.name, text.read(), sheet)
    return without_orange_rows(read_delimited(file.name, text, start, separator))


def _refusal(file: NamedBytes, format: str, remedy: str) -> InputError:
    return InputError(
        msg(
            "{file} is in the format {format}, which is not read. {remedy}",
            file=file.name,
            format=format,
            remedy=remedy,
        )
    )
