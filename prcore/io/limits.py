"""How much prcore agrees to read. docs/your-data.md repeats these figures."""

from prcore.errors import InputError

MB = 1 << 20

TABLE_BYTES = 50 * MB
TABLE_ROWS = 500_000
TABLE_COLUMNS = 20_000
TABLE_CELLS = 5_000_000
CLASSES = 200

IMAGE_FILES = 2_000
JPEG_PIXELS = 64_000_000  # a JPEG can be decoded at a fraction of its size
IMAGE_PIXELS = 25_000_000
IMAGE_UPLOAD_BYTES = 100 * MB
UNPACKED_BYTES = 500 * MB  # of a zip, or of a workbook, which is one


def check_bytes(name: str, size: int, limit: int, remedy: str) -> None:
    if size > limit:
        raise InputError(f"{name} takes {size / MB:,.1f} MB, and the limit is {limit // MB} MB. {remedy}")


def check_table_shape(name: str, rows: int, columns: int) -> None:
    """Refuse a table with too many rows of data, columns or cells. The counts may be those seen so far."""
    _check(name, columns, TABLE_COLUMNS, "columns", "Delete the columns that you do not need.")
    _check(name, rows, TABLE_ROWS, "rows", "Save a sample of the rows.")
    check_table_cells(name, rows * columns)


def check_table_cells(name: str, cells: int) -> None:
    _check(name, cells, TABLE_CELLS, "cells", "Save a sample of the rows, or fewer columns.")


def _check(name: str, amount: int, limit: int, unit: str, remedy: str) -> None:
    if amount > limit:
        raise InputError(f"{name} has more than {limit:,} {unit}, which is the limit. {remedy}")
