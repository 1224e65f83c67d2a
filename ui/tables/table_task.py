"""Asking what to predict in a table and how to test it, and running the comparison."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from prcore.errors import InputError
from prcore.io.source import NamedBytes
from prcore.io.tables import Table
from prcore.studies.classify_table import testing
from prcore.studies.classify_table.job_script import carried_over
from prcore.tabular.comparison import Trial
from prcore.tabular.methods import METHODS
from prcore.tabular.plan import LEAVE_ONE_OUT, Plan
from ui import uploads
from ui.experiment import Experiment
from ui.tables import table_input

EXAMPLES = ("penguins", "wine", "breast_cancer", "car")
SCHEMES = {"folds": "Cross-validation", "loo": "Leave one out", "file": "A separate test file"}
_NOTICEABLE = 0.15  # seconds


@dataclass(frozen=True)
class Task:
    table: Table
    plan: Plan
    test: Table | None
    testing: dict[str, Any]  # as arguments of `compare`
    methods: tuple[str, ...]

    @property
    def scale(self) -> bool:
        return self.testing["scale"]

    @property
    def classes(self) -> list[str]:
        return [str(name) for name in self.plan.examples.classes]

    @property
    def tested_table(self) -> Table:
        return self.test or self.table


def ask_task(lab: Experiment, table: Table, features_open: bool = False) -> Task:
    roles, columns = table_input.roles_of(lab, table), table.frame.columns.tolist()
    label = lab.choice("label", "The label to predict", columns, columns[-1] if roles.label is None else roles.label)
    with lab.more("Features and replicates", features_open):
        others = {f"column {name}": name for name in columns if name != label}
        hint = "Rows that share a value here, such as repeats of one specimen, are tested together."
        group = others.get(
            lab.choice("group", "Keep together rows with the same", {"none": "(no column)"} | others, help=hint)
        )
        features = table_input.choose_features(lab, table, [label] if group is None else [label, group], least=0)
    with lab.more("How to test", lab.read("scheme", "", str) == "file"):
        scheme = lab.choice("scheme", "Test by", {k: v for k, v in SCHEMES.items() if k != "file" or uploads.allowed()})
        folds = lab.slider("folds", "Folds", 2, 10, 5) if scheme == "folds" else LEAVE_ONE_OUT
        scale, seed = lab.toggle("scale", "Standardise the numbers", True), lab.seed()
        test = _test_table(lab, table) if scheme == "file" else None
        plan = lab.run_slow(
            "Preparing the rows",
            testing.plan_test,
            table=table,
            label=label,
            features=features,
            folds=folds,
            group=group,
            test=test,
            seed=seed,
        )
        usual = [id for id, method in METHODS.items() if not method.sits_out(len(plan.examples.classes), plan.folds)]
        methods = lab.several("methods", "Classifiers to compare", {id: m.title for id, m in METHODS.items()}, usual)
    how = {"test": test.name} if test else {"folds": folds} | ({} if group is None else {"group": group})
    return Task(table, plan, test, how | {"scale": scale, "random_state": seed}, methods)


def folded_task(lab: Experiment) -> Task:
    """For the tabs where the table is settled and something else is the subject."""
    with lab.more("The table and the test"):
        return ask_task(lab, table_input.choose_table(lab, EXAMPLES))


def _test_table(lab: Experiment, table: Table) -> Table:
    if not (files := table_input.upload_table(lab, "test", "Test table, with the same columns")):
        raise InputError("Upload the test table under “How to test”, or go back to cross-validation.")
    return read_second(lab, files[0], table)


def read_second(lab: Experiment, file: NamedBytes, table: Table) -> Table:
    reading = carried_over(table_input.reading_of(lab))
    return lab.run_slow("Reading the table", testing.second_table, file=file, like=table, reading=reading)


def try_out(lab: Experiment, task: Task, id: str, model: Any) -> Trial:
    title = METHODS[id].title
    return lab.run_slow(f"Testing: {title}", testing.try_out, plan=task.plan, name=title, model=model, scale=task.scale)


def try_all(lab: Experiment, task: Task, so_far: Callable[[list[Trial]], None] | None = None) -> dict[str, Trial]:
    """Each chosen method's trial. `so_far` hears of them as they finish, unless they come at once."""
    trials: dict[str, Trial] = {}
    told = time.monotonic()
    for id in task.methods:
        trials[id] = try_out(lab, task, id, METHODS[id].model())
        if so_far and time.monotonic() - told > _NOTICEABLE:
            so_far(list(trials.values()))
            told = time.monotonic()
    return trials


def best_of(trials: dict[str, Trial]) -> str:
    """The most accurate method, and of equals the one listed first."""
    fitted = {id: trial.accuracy for id, trial in trials.items() if trial.confusion is not None}
    if not fitted:
        raise InputError(f"No classifier could be tested. {next(iter(trials.values())).note}")
    return max(fitted, key=fitted.__getitem__)
