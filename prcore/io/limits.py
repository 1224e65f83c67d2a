"""How much prcore agrees to read. docs/your-data.md repeats these figures."""

from prcore.errors import InputError
from prcore.text.messages import msg, sentences

MB = 1 << 20

TABLE_BYTES = 50 * MB
TABLE_ROWS = 500_000
TABLE_COLUMNS = 20_000
TABLE_CELLS = 5_000_000
CLASSES = 200

# What a method may train on. A server leaves these alone, so that a page and its script agree.
WORKING_ROWS = TABLE_ROWS
WORKING_CELLS = TABLE_CELLS

PARSER_BYTES = 420 * MB  # of the process that opens a workbook or a .mat file
PARSER_SECONDS = 60  # of the processor's time

IMAGE_FILES = 2_000
JPEG_PIXELS = 64_000_000  # a JPEG can be decoded at a fraction of its size
IMAGE_PIXELS = 25_000_000
IMAGE_UPLOAD_BYTES = 100 * MB
UNPACKED_BYTES = 500 * MB  # of a zip


def suit_a_small_server() -> None:
    """Lower the limits to those at which the app's server stays within 690 MB, from upload to download."""
    global TABLE_BYTES, TABLE_ROWS, TABLE_COLUMNS, TABLE_CELLS, PARSER_BYTES
    TABLE_BYTES = 25 * MB
    TABLE_ROWS = 250_000
    TABLE_COLUMNS = 10_000
    TABLE_CELLS = 2_500_000
    PARSER_BYTES = 250 * MB


def check_bytes(name: str, size: int, limit: int, remedy: str) -> None:
    if size > limit:
        problem = msg(
            "{file} takes {size:,.1f} MB, and the limit is {limit} MB.", file=name, size=size / MB, limit=limit // MB
        )
        raise InputError(sentences(problem, remedy))


def check_table_shape(name: str, rows: int, columns: int) -> None:
    """Refuse a table with too many rows of data, columns or cells. The counts may be those seen so far."""
    if columns > TABLE_COLUMNS:
        problem = msg("{file} has more than {limit:,} columns, which is the limit.", file=name, limit=TABLE_COLUMNS)
        raise InputError(sentences(problem, msg("Delete the columns that you do not need.")))
    if rows > TABLE_ROWS:
        problem = msg("{file} has more than {limit:,} rows, which is the limit.", file=name, limit=TABLE_ROWS)
        raise InputError(sentences(problem, msg("Save a sample of the rows.")))
    check_table_cells(name, rows * columns)


def check_table_cells(name: str, cells: int) -> None:
    if cells > TABLE_CELLS:
        problem = msg("{file} has more than {limit:,} cells, which is the limit.", file=name, limit=TABLE_CELLS)
        raise InputError(sentences(problem, msg("Save a sample of the rows, or fewer columns.")))


def check_sheet_shape(name: str, rows: int, columns: int) -> None:
    """As `check_table_shape`, for the rectangle that holds all of a sheet's filled cells."""
    try:
        check_table_shape(name, rows, columns)
    except InputError as refusal:
        hint = msg("A sheet is measured up to its furthest cell, so delete any stray cell far from the table.")
        raise InputError(sentences(str(refusal), hint)) from None
