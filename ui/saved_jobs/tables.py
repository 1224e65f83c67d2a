"""The tables of a saved job: taking them from a page's calls, and putting them back on the shelf."""

from collections.abc import Mapping
from typing import Any

from prcore.io import limits
from prcore.io.source import NamedBytes, load
from prcore.io.table import Table
from prcore.paths import DATASETS
from prcore.saved_jobs.record import NEW, TABLE, TEST, USUAL_READING, SavedJob, SavedTable, as_json, fingerprint
from ui.experiment import Experiment
from ui.saved_jobs.unseen import Unseen
from ui.tables import table_input
from ui.tables.public_tables import CELLS

_CHOOSING_THE_TABLE = ("example", CELLS, table_input.ASIDE)  # a job brings its own


def job_of(lab: Unseen, tables: Mapping[str, Table | None], settings: Mapping[str, Any]) -> SavedJob:
    """The job whose settings the lab has asked for."""
    controls = {id: text for id, text in lab.texts.items() if id not in _CHOOSING_THE_TABLE}
    saved = {}
    for name, table in tables.items():
        if table is not None:
            reading = USUAL_READING | table.reading if name == TABLE else table.reading
            saved[name] = SavedTable(_files_of(lab, table), as_json(reading), fingerprint(table))
    if table_input.example_of(lab):  # it was read without the controls that an upload has
        controls["encoding"] = saved[TABLE].reading["encoding"]
    return SavedJob(lab.link.page, lab.id, controls, as_json(settings), saved)


def _files_of(lab: Experiment, table: Table) -> tuple[NamedBytes, ...]:
    call = next(call for call, result in lab.calls if result is table)
    if "files" in call.settings:
        return tuple(call.settings["files"])
    return (load(DATASETS / table.name, limits.TABLE_BYTES, ""),)


def restore_tables(lab: Experiment, job: SavedJob, file: NamedBytes) -> bool:
    for name in (TABLE, TEST, NEW):
        table = job.tables.get(name, SavedTable((), {}, ""))
        overruled = {key: value for key, value in table.reading.items() if (key, value) not in USUAL_READING.items()}
        if not table_input.restore(lab, name, table.files, overruled):
            return False
    return True
