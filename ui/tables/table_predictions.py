"""Choosing the rows to predict, and downloading the result."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from prcore.display.blocks import MAX_COLUMNS
from prcore.io.csv_out import to_csv
from prcore.io.grid import release_memory
from prcore.io.numerals import LARGEST
from prcore.io.tables import Table
from prcore.notation import plain
from prcore.studies.classify_table import predicting
from prcore.studies.classify_table.job_script import job_script
from prcore.studies.classify_table.predicting import Predictions, Trained
from prcore.tabular.classifier import NO_MEASUREMENT
from prcore.tabular.methods import METHODS
from prcore.text.messages import msg, render
from ui.experiment import Experiment
from ui.server import jobs
from ui.tables import table_input
from ui.tables.model_settings import typed_number
from ui.tables.table_task import Task, second_table

SLOT = "new"
FIRST_ROWS = 7
MOST_TYPED = 30  # features


@dataclass(frozen=True)
class NewRows:
    kind: str  # "file", "unlabelled", "table" or "typed"
    rows: Table | dict[str, Any]
    predictions: Predictions

    @property
    def file(self) -> Table | None:
        return self.rows if self.kind == "file" and isinstance(self.rows, Table) else None

    def annotated(self, trained: Trained) -> pd.DataFrame:
        rows = self.rows if isinstance(self.rows, Table) else pd.DataFrame([self.rows])
        return trained.classifier.annotate(rows, warn=False)


def can_type(trained: Trained) -> bool:
    return len(trained.classifier.features_) <= MOST_TYPED


def ask_rows(lab: Experiment, task: Task, trained: Trained) -> NewRows:
    table = task.table
    features = tuple(trained.classifier.features_)
    from_file = second_table(lab, SLOT, msg("New rows, with the same columns"), table, features)
    kinds: dict[str, str] = {}
    if from_file:
        kinds["file"] = msg("The new rows")
    if table.frame[trained.classifier.label_].hasnans:
        kinds["unlabelled"] = msg("The rows without a label")
    kinds["table"] = msg("Every row of the table")
    if can_type(trained):
        kinds["typed"] = msg("A row that I type")
    kind = lab.choice("rows_or_file" if from_file else "rows", msg("Predict"), kinds)
    if from_file and kind == "file":
        return NewRows(kind, from_file, _predict(lab, trained, from_file, False))
    if kind != "typed":
        return NewRows(kind, table, _predict(lab, trained, table, kind == "unlabelled"))
    values = _type_row(lab, table, features)
    return NewRows(kind, values, lab.run(predicting.predict_row, trained=trained, values=values))


def _predict(lab: Experiment, trained: Trained, table: Table, unlabelled: bool) -> Predictions:
    return lab.run_slow(
        msg("Predicting"), predicting.predict_table, trained=trained, table=table, unlabelled=unlabelled
    )


def _type_row(lab: Experiment, table: Table, features: tuple[str, ...]) -> dict[str, Any]:
    typical = lab.run(predicting.typical_row, table=table, features=features)
    values: dict[str, Any] = {}
    with lab.side_by_side(), lab.privately():  # a typed row may describe a person
        for name in features:
            id = f"typed_{name}"
            if name in typical.values:
                values[name] = typed_number(lab, id, name, -LARGEST, LARGEST, typical.values[name])
            else:
                values[name] = lab.choice(id, plain(name), typical.levels[name] or [""])
                lab.note(id, name, values[name])
    return values


def show_first(lab: Experiment, task: Task, result: Predictions) -> None:
    if result.rows <= FIRST_ROWS:
        title = msg("Predictions")
    elif result.unfamiliar:
        title = msg("Predictions ({shown} of {rows:,}, with unfamiliar rows first)", shown=FIRST_ROWS, rows=result.rows)
    else:
        title = msg("Predictions (the first {shown} of {rows:,})", shown=FIRST_ROWS, rows=result.rows)
    first = result.first.head(FIRST_ROWS)
    predicted = [msg("(no measurement)") if name == NO_MEASUREMENT else name for name in first.iloc[:, 0].tolist()]
    unfamiliar = [msg("Yes") if strange else msg("No") for strange in first.iloc[:, 1]]
    said: dict[str, list[Any]] = {
        msg("Predicted {label}", label=task.plan.examples.label): predicted,
        msg("Unfamiliar"): unfamiliar,
    }
    show_numbered(lab, first.iloc[:, 2:], title, said)


def show_numbered(lab: Experiment, rows: pd.DataFrame, title: str, said: dict[str, list[Any]] | None = None) -> None:
    """Rows of a table, after their numbers in its file and whatever is said of each."""
    front = {msg("Row"): rows.index.tolist()} | (said or {})
    own = rows.iloc[:, : MAX_COLUMNS - len(front)]
    columns = [pd.Series(cells, index=own.index, dtype=object) for cells in front.values()]
    headings = pd.Index([*front, *own.columns], dtype=object)  # which keeps messages as they are
    lab.table(pd.concat([*columns, own], axis=1).set_axis(headings, axis=1), title, {"*": ".10g"})


def downloads(lab: Experiment, task: Task, trained: Trained, new: NewRows) -> None:
    decimal = (new.file or task.table).found["decimal"]
    bundled = table_input.example_of(lab) is not None
    testing = task.settings | ({"test": task.test} if task.test else {"folds": task.folds})
    if len(task.methods) < len(METHODS):
        testing["models"] = list(task.methods)

    @jobs.queued
    def predictions() -> bytes:
        data = to_csv(new.annotated(trained), decimal)
        release_memory()
        return data

    def script() -> str:
        return job_script(task.table, bundled, testing, trained.classifier, new.rows, decimal)

    row = lab.place.container(horizontal=True)
    offer = partial(row.download_button, on_click="ignore", icon=":material/download:")
    offer(render(msg("Download the predictions")), predictions, "predictions.csv", "text/csv", type="primary")
    offer(render(msg("Download a script for this job")), script, "classify_table.py", "text/x-python")
