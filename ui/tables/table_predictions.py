"""Choosing the rows to predict, and downloading the result."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from prcore.errors import InputError
from prcore.io.csv_out import to_csv
from prcore.io.grid import release_memory
from prcore.io.numerals import LARGEST
from prcore.io.tables import Table
from prcore.notation import plain
from prcore.studies.classify_table import predicting
from prcore.studies.classify_table.job_script import job_script
from prcore.studies.classify_table.predicting import Predictions, Trained
from prcore.tabular.methods import METHODS
from ui import uploads
from ui.experiment import Experiment
from ui.tables import table_input
from ui.tables.model_settings import typed_number
from ui.tables.table_task import Task, read_second

SLOT = "new"
MOST_TYPED = 30  # features


@dataclass(frozen=True)
class NewRows:
    kind: str  # "file", "unlabelled", "table" or "typed"
    rows: Table | dict[str, Any]
    predictions: Predictions

    def annotated(self, trained: Trained) -> pd.DataFrame:
        rows = self.rows if isinstance(self.rows, Table) else pd.DataFrame([self.rows])
        return trained.classifier.annotate(rows, warn=False)


def ask_rows(lab: Experiment, task: Task, trained: Trained) -> NewRows:
    """A second file that cannot be used gets a warning, and the model goes on to the other kinds of row."""
    table, classifier = task.table, trained.classifier
    files = table_input.upload_table(lab, SLOT, "New rows, with the same columns")
    if uploads.allowed() and not files:
        with lab.more("Or paste new rows"):
            uploads.paste(lab, SLOT, "Cells from a spreadsheet, with their headings", "new_rows.txt")
    from_file = None
    try:
        if files:
            second = read_second(lab, files[0], table)
            from_file = NewRows("file", second, _predict(lab, trained, second, False))
    except InputError as problem:
        lab.warning(plain(f"{files[0].name} cannot be used. {problem}"))
    kinds = {"file": "The new rows"} if from_file else {}
    kinds |= {"unlabelled": "The rows without a label"} if table.frame[classifier.label_].hasnans else {}
    kinds |= {"table": "Every row of the table"}
    kinds |= {"typed": "A row that I type"} if len(classifier.features_) <= MOST_TYPED else {}
    kind = lab.choice("rows_or_file" if from_file else "rows", "Predict", kinds)
    if from_file and kind == "file":
        return from_file
    if kind != "typed":
        return NewRows(kind, table, _predict(lab, trained, table, kind == "unlabelled"))
    values = _type_row(lab, table, tuple(classifier.features_))
    return NewRows(kind, values, lab.run(predicting.predict_row, trained=trained, values=values))


def _predict(lab: Experiment, trained: Trained, table: Table, unlabelled: bool) -> Predictions:
    return lab.run_slow("Predicting", predicting.predict_table, trained=trained, table=table, unlabelled=unlabelled)


def _type_row(lab: Experiment, table: Table, features: tuple[str, ...]) -> dict[str, Any]:
    typical = lab.run(predicting.typical_row, table=table, features=features)
    lab.private = True  # a typed row may describe a person
    values: dict[str, Any] = {}
    with lab.side_by_side():
        for name in features:
            id = f"typed_{name}"
            if name in typical.values:
                values[name] = typed_number(lab, id, name, -LARGEST, LARGEST, typical.values[name])
            else:
                values[name] = lab.choice(id, plain(name), typical.levels[name] or [""])
                lab.note(id, name, values[name])
    return values


def downloads(lab: Experiment, task: Task, trained: Trained, new: NewRows) -> None:
    rows, reading, bundled = new.rows, table_input.reading_of(lab), table_input.example_of(lab) is not None
    decimal = (rows if isinstance(rows, Table) else task.table).found["decimal"]
    named = rows if isinstance(rows, dict) else rows.name if new.kind == "file" else None
    testing = task.testing | ({} if len(task.methods) == len(METHODS) else {"models": list(task.methods)})

    def predictions() -> bytes:
        data = to_csv(new.annotated(trained), decimal)
        release_memory()
        return data

    files: dict[str, tuple[str, Any, str]] = {
        "predictions.csv": ("Download the predictions", predictions, "text/csv"),
        "classify_table.py": (
            "Download a script for this job",
            lambda: job_script(task.table.name, bundled, reading, testing, trained.classifier, named, decimal),
            "text/x-python",
        ),
    }
    row = lab.place.container(horizontal=True)
    for name, (label, make, mime) in files.items():
        kind: Any = "primary" if mime == "text/csv" else "secondary"
        row.download_button(label, make, name, mime, on_click="ignore", type=kind, icon=":material/download:")
