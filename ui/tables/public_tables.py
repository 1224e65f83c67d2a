"""Tables that are not bundled, but are no secret either: those in the course's folder, and one that a link holds."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from prcore.io import limits
from prcore.io.source import NamedBytes, load
from prcore.io.table import Table
from prcore.paths import course_folder
from prcore.studies import own_table as study
from prcore.text.messages import msg, verbatim
from ui import uploads
from ui.experiment import Experiment
from ui.settings import Origin

LINKED = "linked"  # in the data menu
CELLS = "cells"  # the setting that holds its text
COURSE = "course:"  # before a file's name, in the data menu
COURSE_BYTES = 4 * limits.MB  # once read, a larger file might not fit in the cache that all visitors share
READING = msg("Reading the table")


@dataclass(frozen=True)
class PublicTable:
    title: str
    source: Path | NamedBytes

    def file(self) -> NamedBytes:
        if isinstance(self.source, NamedBytes):
            return self.source
        return _course_file(self.source, self.source.stat().st_mtime_ns)


def public_tables(lab: Experiment) -> dict[str, PublicTable]:
    """By their ids in the data menu."""
    tables = {}
    for path in sorted(course_folder().glob("*.[cC][sS][vV]")):
        if path.is_file() and not path.name.startswith("."):
            tables[COURSE + path.stem] = PublicTable(verbatim(path.stem.replace("_", " ")), path)
    cells = lab.read(CELLS, "", str)
    is_a_lessons = cells != lab.link.public.get(CELLS)
    if cells.strip() and (uploads.allowed() or is_a_lessons):
        file = NamedBytes("table.csv", cells.encode("utf-8", "replace"), typed=True, public=True)
        tables[LINKED] = PublicTable(msg("The table in this link"), file)
    return tables


def read_public(lab: Experiment, file: NamedBytes) -> Table:
    lab.uses(Origin.PUBLIC)
    return lab.run_slow(READING, study.own_table, files=(file,), reading={})


@lru_cache(maxsize=8)
def _course_file(path: Path, changed: int) -> NamedBytes:
    """The file is read again when the time of its last change differs."""
    file = load(path, COURSE_BYTES, msg("Save a sample of the rows."))
    return NamedBytes(file.name, file.data, public=True)
