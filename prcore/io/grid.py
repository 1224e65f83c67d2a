"""A file's cells as text, before anything is known of headers or types. Every format is read into this."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prcore.errors import InputError
from prcore.io import limits
from prcore.validation import Array

MARGIN = 50  # rows allowed for titles, headers and totals, round the rows of data
_MOST_LINES = 1_100_000  # blank ones included: a spreadsheet can export a million of those
_BATCH = 100_000  # cells held as Python strings at a time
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

    def cells(self, positions: Sequence[int] | Array) -> Array:
        """Some rows, as a (rows, columns) array of strings."""
        wanted = pa.array(positions, pa.int64())
        flat = pa.concat_arrays([column.take(wanted) for column in self.columns])
        return flat.to_numpy(zero_copy_only=False).reshape(len(self.columns), -1).T


def gather(name: str, records: Iterable[list[str]]) -> tuple[list[pa.Array], Array, Array]:
    """Turn rows into columns, with each row's number and length. Stops as soon as a limit is passed."""
    batches, numbers, batch, cells, width = [], [], [], 0, 0
    for number, record in enumerate(records, 1):
        if number > _MOST_LINES:
            limits.check_table_shape(name, number, 1)
        if not any(record):
            continue
        numbers.append(number)
        batch.append(record)
        cells += len(record)
        if cells >= _BATCH:
            width = max(width, *map(_used, batch))
            limits.check_table_shape(name, len(numbers) - MARGIN, width)
            batches.append(pa.array(batch, pa.list_(pa.string())))
            batch, cells = [], 0
    width = max([width, *map(_used, batch)])
    limits.check_table_shape(name, len(numbers) - MARGIN, width)
    table = pa.concat_arrays([*batches, pa.array(batch, pa.list_(pa.string()))])
    del batches
    flat, offsets = pc.utf8_trim(table.values, _BLANKS), table.offsets.to_numpy()
    filled = np.cumsum(np.r_[False, pc.not_equal(flat, "").to_numpy(zero_copy_only=False)], dtype=np.int32)
    kept = np.diff(filled[offsets]) > 0
    if not kept.any():
        raise InputError(f"{name} is empty. Save the table again, with its rows.")
    starts, lengths = offsets[:-1][kept], np.diff(offsets)[kept]
    flat = pa.concat_arrays([flat, pa.array([""])])  # the last stands in for the cells that a short row lacks
    columns = [flat.take(np.where(j < lengths, starts + j, len(flat) - 1)) for j in range(width)]
    return columns, np.array(numbers)[kept], lengths


def _used(record: list[str]) -> int:
    """The length of a row without the empty cells at its end."""
    length = len(record)
    while not record[length - 1]:
        length -= 1
    return length
