"""A saved job's file: a zip of JSON, tables and plain numbers. docs/saved-jobs.md describes the format.

The file may come from anyone, so each part is measured before it is unpacked, and checked before it is used.
"""

import io
import json
import math
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from prcore import __version__
from prcore.errors import InputError
from prcore.io import limits
from prcore.io.archive import Member, list_zip
from prcore.io.delimited import SEPARATORS
from prcore.io.source import NamedBytes, Source, load
from prcore.io.text import ENCODINGS
from prcore.progress import track
from prcore.saved_jobs.record import NEW, TABLE, TEST, SavedJob, SavedTable
from prcore.text.messages import msg
from prcore.validation import Array

FORMAT = 1
SUFFIX = ".prjob"  # Safari would unpack a file whose name ends in .zip
INDEX = "job.json"
INDEX_BYTES = 4 * limits.MB
ARRAY_BYTES = 40 * limits.MB
FILE_BYTES = 200 * limits.MB
MOST_CONTROLS = 2_000
MOST_SKIPPED = 10_000  # rows
LONGEST_NAME = 1_024  # of a file

_TABLES_OF = {"classify_table": {TABLE, TEST, NEW}, "cluster_table": {TABLE}, "classify_images": set()}
_ARRAY_TYPES = {"f": "<f4", "i": "<i8", "b": "|b1"}  # by NumPy's kind


def index_of(job: SavedJob) -> bytes:
    """All of the job but its data."""
    index: dict[str, Any] = {
        "format": FORMAT,
        "written_by": f"Pattern Casebook {__version__}",
        "page": job.page,
        "tab": job.tab,
        "controls": job.controls,
        "settings": job.settings,
        "tables": {},
        "arrays": {},
    }
    for name, table in job.tables.items():
        files = [file.name for file in table.files]
        index["tables"][name] = {"files": files, "reading": table.reading, "fingerprint": table.fingerprint}
    for name, array in job.arrays.items():
        index["arrays"][name] = {"type": _ARRAY_TYPES[array.dtype.kind], "shape": array.shape}
    text = json.dumps(index, indent=1, ensure_ascii=False).encode("utf-8", "replace")
    if len(text) > INDEX_BYTES:
        raise InputError(msg("The names in this job are too long to save. Shorten the headings or the files' names."))
    return text


def write_job(job: SavedJob) -> bytes:
    """The same job always gives the same bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in track(list(_parts(job))):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return file.getvalue()


def _parts(job: SavedJob) -> Iterator[tuple[str, bytes]]:
    yield INDEX, index_of(job)
    for name, table in job.tables.items():
        for number, file in enumerate(table.files, 1):
            yield f"tables/{name}-{number}", file.data
    for name, array in job.arrays.items():
        yield f"arrays/{name}", array.astype(_ARRAY_TYPES[array.dtype.kind]).tobytes()


def damaged(name: str) -> InputError:
    return InputError(msg("{file} is damaged or incomplete. Use another copy, or save the job again.", file=name))


def read_job(source: Source) -> SavedJob:
    file = load(source, FILE_BYTES, msg("No saved job is so large."))
    parts = _Parts(file)
    index = parts.index()
    match index:
        case {
            "page": str(page),
            "tab": str(tab),
            "controls": dict(controls),
            "settings": dict(settings),
            "tables": dict(tables),
            "arrays": dict(arrays),
        }:
            parts.check(page in _TABLES_OF and tab.isidentifier() and len(tab) <= LONGEST_NAME)
        case _:
            raise damaged(file.name)
    parts.check(len(controls) <= MOST_CONTROLS and _all_are(str, list(controls.values())))
    parts.check(set(tables) <= _TABLES_OF[page])
    parts.check(TABLE in tables and not arrays if _TABLES_OF[page] else bool(arrays))
    parts.measure([f"arrays/{name}" for name in arrays], ARRAY_BYTES)
    return SavedJob(
        page,
        tab,
        controls,
        settings,
        tables={name: parts.table(name, entry) for name, entry in tables.items()},
        arrays={name: parts.array(name, entry) for name, entry in arrays.items()},
    )


class _Parts:
    """The members of a job's zip. Only those that the index names are ever unpacked."""

    def __init__(self, file: NamedBytes) -> None:
        self.name = file.name
        if not file.data.startswith(b"PK"):
            raise self._not_a_job()
        try:
            members, _ = list_zip(file, "utf-8")
        except InputError:
            raise damaged(self.name) from None
        self.members: dict[str, Member] = {member.name: member for member in members}

    def _not_a_job(self) -> InputError:
        problem = msg("{file} is not a saved job. Choose a file that “Save this job” downloaded.", file=self.name)
        return InputError(problem)

    def check(self, is_sound: bool) -> None:
        if not is_sound:
            raise damaged(self.name)

    def measure(self, names: list[str], limit: int) -> None:
        self.check(all(name in self.members for name in names))
        size = sum(self.members[name].size for name in names)
        if size > limit:
            raise InputError(
                msg(
                    "A part of {file} would unpack to {size:,.1f} MB, and the limit is {limit} MB.",
                    file=self.name,
                    size=size / limits.MB,
                    limit=limit // limits.MB,
                )
            )

    def read(self, name: str) -> bytes:
        try:
            return self.members[name].read()
        except InputError:
            raise damaged(self.name) from None

    def index(self) -> dict[str, Any]:
        if INDEX not in self.members:
            raise self._not_a_job()
        self.measure([INDEX], INDEX_BYTES)
        text = self.read(INDEX)
        try:
            index = json.loads(text)
            json.dumps(index, ensure_ascii=False, allow_nan=False).encode()  # it refuses NaN and half a character
        except (ValueError, RecursionError):
            raise damaged(self.name) from None
        match index:
            case {"format": int(format)} if format > FORMAT:
                problem = msg(
                    "{file} was saved by a later release of Pattern Casebook. Update this one to open it.",
                    file=self.name,
                )
                raise InputError(problem)
            case {"format": int(format)} if format == FORMAT:
                return index
        raise damaged(self.name)

    def table(self, name: str, entry: object) -> SavedTable:
        match entry:
            case {"files": list(names), "reading": dict(reading), "fingerprint": str(fingerprint)}:
                self.check(0 < len(names) <= limits.CLASSES and _all_are(str, names))
            case _:
                raise damaged(self.name)
        self.check(all(0 < len(each) <= LONGEST_NAME for each in names))
        self.check(all(key in _READING and _READING[key](value) for key, value in reading.items()))
        members = [f"tables/{name}-{number}" for number in range(1, len(names) + 1)]
        self.measure(members, limits.TABLE_BYTES)
        files = [NamedBytes(each, self.read(member)) for each, member in zip(names, members, strict=True)]
        return SavedTable(tuple(files), reading, fingerprint)

    def array(self, name: str, entry: object) -> Array:
        match entry:
            case {"type": str(kind), "shape": list(shape)} if kind in _ARRAY_TYPES.values():
                self.check(0 < len(shape) <= 2 and _all_are(int, shape) and min(shape) > 0)
            case _:
                raise damaged(self.name)
        data = self.read(f"arrays/{name}")
        self.check(len(data) == math.prod(shape) * np.dtype(kind).itemsize)
        return np.frombuffer(data, kind).reshape(shape)


def _all_are(kind: type, values: object) -> bool:
    return isinstance(values, list) and all(type(value) is kind for value in values)


def _is_one_of(*choices: object) -> Callable[[Any], bool]:
    return lambda value: value in choices


def _are_rows(values: Any) -> bool:
    return _all_are(int, values) and len(values) <= MOST_SKIPPED and all(0 <= row < 10**7 for row in values)


def _are_types(types: Any) -> bool:
    return isinstance(types, dict) and all(kind in ("number", "text") for kind in types.values())


# The keywords of `read_table`, each with a test for the values that a page could have given it.
_READING: dict[str, Callable[[Any], bool]] = {
    "encoding": _is_one_of(*ENCODINGS),
    "separator": _is_one_of(*SEPARATORS),
    "decimal": _is_one_of(".", ","),
    "sheet": lambda name: isinstance(name, str),
    "sheets_are_classes": _is_one_of(True),
    "samples_in": _is_one_of("rows", "columns"),
    "header_row": lambda row: _are_rows([row]),
    "keep_rows": _are_rows,
    "skip_rows": _are_rows,
    "types": _are_types,
    "gaps": lambda marks: _all_are(str, marks) and len(marks) <= 100,
    "gap_codes": _is_one_of(True, False),
    "merge_spellings": _is_one_of(True, False),
}
