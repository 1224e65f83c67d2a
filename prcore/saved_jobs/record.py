"""What a saved job holds."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.io.source import NamedBytes
from prcore.io.table import Table
from prcore.tabular.roles import is_numeric
from prcore.validation import Array

TABLE = "table"  # the training table's name in `SavedJob.tables`
TEST = "test"
NEW = "new"
# What `read_table` does unless it is told otherwise. The file states it, in case that should change.
USUAL_READING = {"gap_codes": True, "merge_spellings": True}


@dataclass(frozen=True)
class SavedTable:
    files: tuple[NamedBytes, ...]  # as they were given
    reading: dict[str, Any]  # keywords of `read_table`
    fingerprint: str  # of what was read


@dataclass(frozen=True, eq=False)
class SavedJob:
    page: str
    tab: str
    controls: dict[str, str]  # for the page: each control's value, as a link gives it
    settings: dict[str, Any]  # for Python: what those values meant, as JSON holds it
    tables: dict[str, SavedTable] = field(default_factory=dict)
    arrays: dict[str, Array] = field(default_factory=dict)


def fingerprint(table: Table) -> str:
    """A digest of the table's headings and values, which shows whether a later release reads it differently."""
    digest = hashlib.sha256()
    for name, column in table.frame.items():
        if is_numeric(column.dtype):
            words = []
            numbers = column.to_numpy("<f8", na_value=np.nan)
            numbers = np.where(np.isnan(numbers), np.inf, numbers + 0.0)  # a NaN and a zero each have several forms
        else:
            codes, distinct = pd.factorize(column)
            words = [str(word) for word in distinct.tolist()]
            numbers = codes.astype("<f8")
        digest.update(json.dumps([name, *words]).encode())
        digest.update(numbers.tobytes())
    return digest.hexdigest()


def as_json(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings as they will come back from the file: with lists for tuples, and dicts for dataclasses."""
    return json.loads(json.dumps(settings, default=_plain, allow_nan=False))


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else asdict(value)


def model_settings(model: Any) -> dict[str, Any]:
    """A classifier's name in prcore, and all its parameters."""
    parameters = model.get_params()
    if isinstance(parameters.get("priors"), dict):  # JSON would turn a class that is a number into text
        parameters["priors"] = list(parameters["priors"].items())
    return {"kind": type(model).__name__, "parameters": parameters}


def is_repeated(saved: SavedJob, again: SavedJob) -> bool:
    """Whether a job that was opened came out as it was saved."""
    tables = {name: table.fingerprint for name, table in saved.tables.items()}
    tables_again = {name: table.fingerprint for name, table in again.tables.items()}
    return tables == tables_again and _is_within(saved.settings, again.settings)


def _is_within(saved: Any, again: Any) -> bool:
    """A later release may know more settings than the file does."""
    if isinstance(saved, dict) and isinstance(again, dict):
        return all(name in again and _is_within(value, again[name]) for name, value in saved.items())
    return bool(saved == again)
