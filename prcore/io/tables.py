"""Reading a table as people save it: text, a workbook or a .mat file."""

import io
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from prcore.errors import InputError
from prcore.io import limits, numerals
from prcore.io.column_types import ColumnReader, fold
from prcore.io.delimited import read_delimited
from prcore.io.grid import Grid, release_memory
from prcore.io.layout import find_layout
from prcore.io.matlab import read_matlab
from prcore.io.source import NamedBytes, Source, load
from prcore.io.workbook import read_workbook
from prcore.notation import count
from prcore.text.lists import some
from prcore.validation import Array, check_choice

_NOTES_OF_A_KIND = 8
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how a zip and an xls file begin


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: pd.DataFrame  # numbers and words, with NaN for a gap
    notes: tuple[str, ...]  # whatever was decided on the reader's behalf, as plain text
    rows: Array  # each row's number in the file
    found: dict[str, Any]  # the encoding, separator, decimal, sheet and header_row that were used
    sheets: tuple[str, ...]
    _written: bytes = field(repr=False)  # compressed, since only a download needs it

    @property
    def raw(self) -> pd.DataFrame:
        """The same rows and columns, as the text that the file held."""
        cells = pa.ipc.open_stream(self._written).read_all()["cells"].chunks
        columns = {name: pd.arrays.ArrowExtensionArray(text) for name, text in zip(self.frame, cells, strict=True)}
        return pd.DataFrame(columns, copy=False)

    def __str__(self) -> str:
        return "\n".join([f"{self.name}: {self.size}", *self.notes])

    @property
    def size(self) -> str:
        return f"{count(len(self.frame), 'row')} and {count(self.frame.shape[1], 'column')}"


def read_table(
    source: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    types: Mapping[str, str] | None = None,
    gaps: Sequence[str] = (),
    merge_spellings: bool = True,
    like: Table | None = None,
) -> Table:
    """Read a table, deciding whatever is left as None and saying so in `.notes`.

    separator: one character; " " stands for any run of spaces and tabs.
    decimal: "." or ",".
    header_row: counted from 1, as a spreadsheet does; 0 for a table without a header.
    types: "number" or "text" for any columns, by name in any letter case.
    gaps: more marks of a missing value, such as "-999".
    merge_spellings: whether "Setosa" counts as "setosa".
    like: an earlier table with the same columns, which settles what a few new rows cannot: each column's type,
        a doubtful decimal mark, and the value of "<LOD".
    """
    check_choice("decimal", decimal, (None, ".", ","))
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError(f"separator must be one character, such as ';', not {separator!r}.")
    for kind in (types or {}).values():
        check_choice("A column's type", kind, ("number", "text"))
    file = load(source, limits.TABLE_BYTES, "Save a sample of the rows, or fewer columns.")
    grid = _read_grid(file, encoding, separator, sheet)
    layout = find_layout(file.name, grid, header_row)
    if not len(layout.body):
        raise InputError(f"{file.name} has a header but no rows. Add a row for each sample.")
    cells = _named_columns(grid, layout.names, layout.body)
    limits.check_table_shape(file.name, len(layout.body), len(cells))

    stored = "sheet" in grid.found
    decimals, decimal_notes = (decimal, []) if decimal else _find_decimal(grid, layout.body, like)
    reader = ColumnReader(
        grid.rows[layout.body], decimals, tuple([gaps] if isinstance(gaps, str) else gaps), merge_spellings, stored
    )
    if like:
        reader.earlier = {name: like.frame[known] for name, known in matching(cells, like.frame).items()}
    kinds = {name: types[known] for name, known in matching(cells, types).items()} if types else {}
    columns = {name: reader.read(name, text, kinds.get(name)) for name, text in cells.items()}
    frame = pd.DataFrame({name: v.to_pandas() if isinstance(v, pa.Array) else v for name, v in columns.items()})
    del columns
    release_memory()

    notes = [*grid.notes, *layout.notes, *decimal_notes, *_gap_notes(frame)]
    for kind, said in reader.notes.items():
        more = len(said) - _NOTES_OF_A_KIND
        notes += said[:_NOTES_OF_A_KIND] + [f"There are {kind} in {count(more, 'more column')}."] * (more > 0)
    found = grid.found | {"decimal": decimals[0], "header_row": layout.header_row}
    table = Table(file.name, frame, tuple(notes), reader.rows, found, grid.sheets, _compress(list(cells.values())))
    del grid, cells
    release_memory()
    return table


def name_key(name: object) -> str:
    """What two files' names for one column have in common: "Petal width" is "PETAL_WIDTH"."""
    return fold(str(name).replace("_", " "))


def matching(names: Iterable[Any], known: Collection[Any]) -> dict[Any, Any]:
    """For each name that has one, the known name that it stands for: as written, or else by `name_key`."""
    by_key = {name_key(name): name for name in known}
    return {
        name: name if name in known else by_key[name_key(name)]
        for name in names
        if name in known or name_key(name) in by_key
    }


def _read_grid(file: NamedBytes, encoding: str | None, separator: str | None, sheet: str | None) -> Grid:
    """The format goes by the contents, since instruments give text files names like results.xls."""
    if file.data.startswith(_WORKBOOKS):
        return read_workbook(file, sheet)
    if file.name.lower().endswith(".mat") and b"\0" in file.data[:200]:
        return read_matlab(file, sheet)
    return read_delimited(file, encoding, separator)


def _named_columns(grid: Grid, names: list[str], body: Array) -> dict[str, pa.Array]:
    """The body's columns under distinct names. One with neither a name nor a value is not a column."""
    unbroken = body[-1] - body[0] + 1 == len(body)
    columns: dict[str, pa.Array] = {}
    seen: Counter[str] = Counter()
    for written, whole in zip(names, grid.columns, strict=True):
        cells = whole[body[0] : body[-1] + 1] if unbroken else whole.take(body)
        if written or pc.any(pc.not_equal(cells, "")).as_py():
            name = stem = unicodedata.normalize("NFC", " ".join(written.split())) or f"column {len(columns) + 1}"
            while name in columns:
                seen[stem] += 1
                name = f"{stem} ({seen[stem] + 1})"
            columns[name] = cells
    return columns


def _find_decimal(grid: Grid, body: Array, like: Table | None) -> tuple[str, list[str]]:
    """The decimal marks to try, the likelier first, with a note where that is not simply the point."""
    step = max(1, len(body) * min(len(grid.columns), 200) // 4000)
    sample = Grid(grid.columns[:200], grid.rows).cells(body[::step])
    votes, separator = numerals.decimal_votes(sample.flat), grid.found.get("separator")
    if votes["."] or votes[","]:
        comma = votes[","] > votes["."] and (separator != "," or not votes["."])
        return (",.", ["The decimal mark is a comma."]) if comma else (".,", [])
    comma = separator != "," and votes[",?"] > votes[".?"] and (separator == ";" or _all_alike(sample))
    if like and separator and like.found.get("separator") == separator:  # saved the same way, so with the same mark
        comma = like.found["decimal"] == ","
    if votes[",?"] or (votes[".?"] and (comma or separator == ";")):
        mark = "comma" if comma else "point"
        doubt = f"Numbers like 1,234 or 1.234 can be read two ways. The decimal mark is taken to be a {mark}: check it."
        return ",." if comma else ".,", [doubt]
    return ".,", []


def _all_alike(sample: Array) -> bool:
    """Whether every number with a comma in its column has one, as with three decimals and unlike thousands."""
    columns = [[cell for cell in column if numerals.is_number(cell)] for column in sample.T]
    return all(len({"," in cell for cell in column}) < 2 for column in columns)


def _gap_notes(frame: pd.DataFrame) -> list[str]:
    gaps = frame.isna().sum()
    gaps = gaps[gaps > 0]
    places = some((f"{n:,} in {name}" for name, n in gaps.iloc[:_NOTES_OF_A_KIND].items()), len(gaps))
    return [f"{count(int(gaps.sum()), 'gap')}: {places}."] if len(gaps) else []


def _compress(columns: list[pa.Array]) -> bytes:
    table, sink = pa.table({"cells": pa.chunked_array(columns)}), io.BytesIO()
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as stream:
        stream.write_table(table)
    return sink.getvalue()
