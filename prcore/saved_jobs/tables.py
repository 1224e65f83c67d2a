"""The saved jobs of "Classify a table" and "Cluster a table", repeated in Python."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

import prcore
from prcore.io.source import Source
from prcore.io.table import Table
from prcore.io.tables import read_table
from prcore.saved_jobs.record import NEW, TABLE, TEST, SavedJob, SavedTable, fingerprint
from prcore.tabular.classifier import TableClassifier
from prcore.tabular.clustering import Clustering, cluster_table
from prcore.tabular.comparison import compare
from prcore.tabular.methods import METHODS
from prcore.tabular.preprocessing import Preprocessing


@dataclass(frozen=True, eq=False)
class TableJob:
    table: Table
    classifier: TableClassifier  # trained, as on the tab "Predict"
    test: Table | None
    new: Table | None  # the rows to predict, if they were saved too
    _comparing: dict[str, Any] = field(repr=False)

    def predict(self, rows: Source | Sequence[Source] | Table | pd.DataFrame | None = None) -> pd.DataFrame:
        """What the page downloads, for a file or a table. By default, for the saved new rows or else the table."""
        if rows is None:
            rows = self.new or self.table
        if not isinstance(rows, Table | pd.DataFrame):
            rows = read_table(rows, like=self.table)
        return self.classifier.annotate(rows)

    def compare(self) -> pd.DataFrame:
        """The scores of the tab "Compare"."""
        return compare(self.table, self.classifier.label_, test=self.test, **self._comparing)


@dataclass(frozen=True, eq=False)
class ClusterJob:
    table: Table
    clustering: Clustering


def table_job(job: SavedJob) -> TableJob:
    table = _read(job.tables[TABLE])
    test = _read(job.tables[TEST], table) if TEST in job.tables else None
    new = _read(job.tables[NEW], table) if NEW in job.tables else None
    settings = job.settings
    shared = _keywords(settings["shared"])
    classifier = TableClassifier(_model(**settings["model"]), **shared, **settings["training"])
    classifier.fit(table, settings["label"])
    return TableJob(table, classifier, test, new, shared | settings["comparing"])


def cluster_job(job: SavedJob) -> ClusterJob:
    table = _read(job.tables[TABLE])
    return ClusterJob(table, cluster_table(table, **_keywords(job.settings)))


def _read(saved: SavedTable, like: Table | None = None) -> Table:
    table = read_table(saved.files, like=like, **saved.reading)
    if fingerprint(table) != saved.fingerprint:
        warnings.warn(f"{table.name} is not read as it was when the job was saved: see its notes.", stacklevel=4)
    return table


def _keywords(settings: dict[str, Any]) -> dict[str, Any]:
    preprocessing = settings["preprocessing"]
    return settings | {"preprocessing": preprocessing and Preprocessing(**preprocessing)}


def _model(kind: str, parameters: dict[str, Any]) -> Any:
    """Only a classifier that the page offers can be named."""
    classes = {method.kind: getattr(prcore, method.kind) for method in METHODS.values()}
    if parameters.get("priors"):
        parameters = parameters | {"priors": dict(parameters["priors"])}
    return classes[kind](**parameters)
