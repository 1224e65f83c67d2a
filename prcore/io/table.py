"""A table that has been read: its samples, what was decided on the way, and every row as it was written."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from prcore.io.csv_out import with_columns
from prcore.io.doubts import REASONS, Doubt, Why
from prcore.progress import track
from prcore.text.messages import msg, plural, render
from prcore.validation import Array

_PIECE_BYTES = 1 << 20  # of text that is compressed at a time


@dataclass(frozen=True, eq=False)
class Written:
    """The cells as the file held them. They are compressed, since only a download needs them."""

    packs: tuple[pa.Buffer, ...]  # each holds a few columns, end to end
    why: Array  # (rows,): the doubt about each row, as a `Why`
    used: Array  # (rows,): whether it is a sample

    @classmethod
    def of(cls, columns: list[pa.Array], why: Array, used: Array) -> Self:
        step = max(1, _PIECE_BYTES // max(column.nbytes for column in columns))
        packs = [_pack(columns[start : start + step]) for start in track(range(0, len(columns), step))]
        return cls(tuple(packs), why, used)

    def frame(self, names: pd.Index, wanted: Array) -> pd.DataFrame:
        n = int(wanted.sum())
        columns = []
        for pack in self.packs:
            cells = pa.ipc.open_stream(pack).read_all()["cells"]
            if n < len(wanted):
                cells = cells.filter(np.tile(wanted, len(cells) // len(wanted)))
            columns += [pd.arrays.ArrowExtensionArray(cells[start : start + n]) for start in range(0, len(cells), n)]
        return pd.DataFrame(dict(zip(names, columns, strict=True)), copy=False)


def _pack(columns: list[pa.Array]) -> pa.Buffer:
    """Short columns go in as one array, since each costs a few kilobytes of its own. Long text goes in pieces."""
    cells = pa.concat_arrays(columns) if len(columns) > 1 else columns[0]
    table = pa.table({"cells": cells})
    sink = io.BytesIO()
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as stream:
        stream.write_table(table, max_chunksize=max(1, len(cells) * _PIECE_BYTES // max(1, cells.nbytes)))
    return pa.py_buffer(sink.getvalue())


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: pd.DataFrame  # the samples: numbers and words, with NaN for a gap
    notes: tuple[str, ...]  # whatever was decided on the user's behalf, as plain text
    rows: Array  # each sample's row number in the file
    doubts: tuple[Doubt, ...]  # the rows that may not be samples
    found: dict[str, Any]  # the encoding, separator, decimal, sheet, samples_in and header_row that were used
    sheets: tuple[str, ...]
    roles: dict[str, str]  # "label" or "meta", for any column of which the file says so
    source: str | list[str]  # the name of the file, or of each class's file
    reading: dict[str, Any]  # the keywords that `read_table` was given, but for `like`
    written: Written = field(repr=False)
    digest: str = field(repr=False)  # of a file with sheets, to know it again

    @property
    def raw(self) -> pd.DataFrame:
        """The same rows and columns as `frame`, as the text that the file held."""
        return self.written.frame(self.frame.columns, self.written.used)

    def annotated(self, results: Mapping[str, Any]) -> pd.DataFrame:
        """Every row as it was written, then the results, which have a value for each sample.

        A row that was set aside keeps its place, with the reason instead of results. Titles above a header
        do not come back.
        """
        why = self.written.why
        used = self.written.used
        is_title = (why == Why.ABOVE) & bool(self.found["header_row"])
        returned = used | ~is_title
        rows = self.written.frame(self.frame.columns, returned)
        is_sample = used[returned]
        if is_sample.all():
            return with_columns(rows, results)
        sample_of_row = np.where(is_sample, is_sample.cumsum() - 1, -1)
        columns = {name: pd.array(values).take(sample_of_row, allow_fill=True) for name, values in results.items()}
        reasons = {int(kind): render(reason) for kind, reason in REASONS.items()}
        columns["set aside"] = pd.Series(why[returned]).map(reasons).mask(is_sample, "")
        return with_columns(rows, columns)

    @property
    def size(self) -> str:
        rows = plural("{n:,} row", "{n:,} rows", len(self.frame))
        columns = plural("{n:,} column", "{n:,} columns", self.frame.shape[1])
        return msg("{rows} and {columns}", rows=rows, columns=columns)

    def __str__(self) -> str:
        return "\n".join([f"{self.name}: {self.size}", *self.notes])
