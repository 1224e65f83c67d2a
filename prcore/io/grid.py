"""A file's cells as text, before anything is known of headers or types. Every format is read into this."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prcore.errors import InputError
from prcore.io import limits
from prcore.progress import report
from prcore.text.messages import msg
from prcore.validation import Array

MARGIN = 50  # rows allowed for titles, headers and totals, round the rows of data
_MOST_LINES = 1_100_000  # blank ones included: a spreadsheet can export a million of those
_BATCH_BYTES = 2_000_000  # held as Python strings at a time
_STRING_BYTES = 60  # that each takes, beyond its characters
_BLANKS = " \t\r\n\0\u00a0\u200b\u3000\ufeff"


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[pa.Array]  # trimmed text, with "" in an empty cell
    rows: Array  # each row's number in the file, from 1; blank rows are left out
    lengths: Array | None = None  # how many cells each row had, in a format where that can differ
    names: Sequence[str] | None = None  # of the columns, in a format that keeps them apart from the cells
    found: dict[str, Any] = field(default_factory=dict)  # the encoding, separator or sheet that was used
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    types: dict[str, str] = field(default_factory=dict)  # "number" or "text", where the format declares it
    roles: dict[str, str] = field(default_factory=dict)  # "label" or "meta", where the format declares it

    def cells(self, positions: Sequence[int] | Array) -> Array:
        """Some rows, as a (rows, columns) array of strings."""
        wanted = pa.array(positions, pa.int64())
        flat = pa.concat_arrays([column.take(wanted) for column in self.columns])
        return flat.to_numpy(zero_copy_only=False).reshape(len(self.columns), -1).T

    def left(self, width: int) -> "Grid":
        return Grid(self.columns[:width], self.rows)


def holds_text(cells: pa.Array) -> Array:
    """(n,): true where a cell is not empty."""
    return pc.binary_length(cells).to_numpy() > 0


def gather(name: str, records: Iterable[list[str]]) -> tuple[list[pa.Array], Array, Array]:
    """Turn rows into columns, with each row's number and length. Stops as soon as a limit is passed."""
    pieces = []  # each batch's cells, row after row
    about = []  # for each batch, (4, rows): a row's number, its cells as written and as stored, and its characters
    width = 0
    n = 0
    for numbers, batch in _batches(name, records):
        width = max(width, *map(_used, batch))
        n += len(batch)
        report(0)  # the length is not known, but others in the queue get their turn
        limits.check_table_shape(name, n - MARGIN, width)
        rows = pa.array([record[:width] if len(record) > width else record for record in batch], pa.list_(pa.string()))
        offsets = rows.offsets.to_numpy()
        cells = pc.utf8_trim(rows.values, _BLANKS)
        characters = np.add.reduceat(pc.binary_length(cells).to_numpy(), offsets[:-1])
        pieces.append(cells)
        about.append(np.array([numbers, [len(record) for record in batch], np.diff(offsets), characters]))
    if not any(characters.any() for *_, characters in about):
        raise InputError(msg("{file} is empty. Save the table again, with its rows.", file=name))
    flat = pa.concat_arrays([*pieces, pa.array([""])])  # the last stands in for the cells that a short row lacks
    del pieces
    release_memory()
    row_numbers, written, stored, characters = np.hstack(about)
    kept = characters > 0
    starts = (stored.cumsum() - stored)[kept]
    stored = stored[kept]
    columns = [flat.take(np.where(j < stored, starts + j, len(flat) - 1)) for j in range(width)]
    del flat
    release_memory()
    return columns, row_numbers[kept], written[kept]


def release_memory() -> None:
    """Arrow keeps what it frees, which after a large table is more than a small server can spare."""
    pa.default_memory_pool().release_unused()


def _batches(name: str, records: Iterable[list[str]]) -> Iterator[tuple[list[int], list[list[str]]]]:
    """The rows that hold anything, with their numbers, a few at a time."""
    numbers: list[int] = []
    batch: list[list[str]] = []
    held = 0
    for number, record in enumerate(records, 1):
        if number > _MOST_LINES:
            limits.check_table_shape(name, number, 1)
        if characters := len("".join(record)):
            numbers.append(number)
            batch.append(record)
            held += characters + _STRING_BYTES * len(record)
        if held >= _BATCH_BYTES:
            yield numbers, batch
            numbers = []
            batch = []
            held = 0
    if batch:
        yield numbers, batch


def _used(record: list[str]) -> int:
    """The length of a row without the empty cells at its end."""
    return len(record) if record[-1] else len(bytes(map(bool, record)).rstrip(b"\0"))
