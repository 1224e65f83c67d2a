"""Asking what to predict in a table and how to test it, and running the comparison."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from prcore.errors import InputError
from prcore.io.tables import Table
from prcore.studies.classify_table import testing
from prcore.studies.classify_table.testing import Comparison, Tried
from prcore.studies.spectra.by_class import Kind
from prcore.tabular.comparison import Trial
from prcore.tabular.methods import METHODS
from prcore.tabular.plan import LEAVE_ONE_OUT, USUAL_FOLDS, Plan
from prcore.tabular.preprocessing import Preprocessing
from prcore.tabular.roles import Roles, match_columns
from prcore.text.messages import msg
from ui import uploads
from ui.experiment import Experiment
from ui.server import startup
from ui.tables import table_input
from ui.tables.preprocessing import ask_preprocessing, kind_of

EXAMPLES = ("penguins", "wine", "breast_cancer", "car")
NO_GROUP = "none"
_SCHEMES = {"folds": msg("Cross-validation"), "loo": msg("Leave one out")}
_MEASURES = {
    "auto": msg("Whichever suits the classes"),
    "accuracy": msg("Accuracy"),
    "balanced": msg("Balanced accuracy"),
}
_BALANCED = {"auto": None, "accuracy": False, "balanced": True}
_LONG_JOB = 5_000  # rows times folds; with more, each method is run on its own, so that results show as they come
_NOTICEABLE = 0.15  # seconds before the first scores are shown
_BETWEEN_NEWS = 2.0  # and between later showings


@dataclass(frozen=True)
class Task:
    table: Table
    roles: Roles
    plan: Plan
    test: Table | None
    folds: int | str
    replicates: str | None  # the column that was found to name them, whether or not it is used
    methods: tuple[str, ...]
    features: tuple[str, ...]  # as they were chosen; the plan has none that are outside a range of wavelengths
    kind: Kind
    preprocessing: Preprocessing | None

    @property
    def classes(self) -> list[str]:
        return [str(name) for name in self.plan.examples.classes]

    @property
    def subject(self) -> str:
        """What the controls that speak of classes are about: they stand for as long as the classes do."""
        return repr((self.plan.examples.label, self.classes))

    @property
    def tested_table(self) -> Table:
        return self.test or self.table

    @property
    def settings(self) -> dict[str, Any]:
        """Those that `compare` and `TableClassifier` share."""
        plan = self.plan
        group = False if plan.examples.group is None else plan.examples.group
        settings = {
            "group": group,
            "balanced": plan.balanced,
            "scale": plan.scale,
            "log": plan.log,
            "random_state": plan.random_state,
        }
        if self.preprocessing:
            settings["preprocessing"] = self.preprocessing
        return settings


def group_option(column: str | None) -> str:
    return NO_GROUP if column is None else f"column {column}"


def ask_task(lab: Experiment, table: Table) -> Task:
    columns = table.frame.columns.tolist()
    likeliest = table_input.roles_of(lab, table).label
    label = lab.choice("label", msg("The label to predict"), columns, columns[-1] if likeliest is None else likeliest)
    roles = table_input.roles_of(lab, table, label)
    replicates = find_replicates(lab, table, roles)
    with lab.more(msg("Features and replicates")):
        group = ask_group(lab, table, label, replicates)
        features = table_input.choose_features(
            lab, table, [label] if group is None else [label, group], least=0, roles=roles
        )
    kind = kind_of(lab, table, features)
    preprocessing = ask_preprocessing(lab, table, features)
    with lab.more(msg("How to test"), lab.read("scheme", "", str) == "file"):
        folds, test = _ask_scheme(lab, table, (label, *kind.used(features, preprocessing)))
        hint = msg(
            "Balanced accuracy counts every class alike. It is used if one has over three times the rows of another."
        )
        balanced = _BALANCED[lab.choice("measure", msg("Aim for"), _MEASURES, help=hint)]
        scale = lab.toggle("scale", msg("Standardise the numbers"), True)
        log = lab.toggle("log", msg("Logarithms of skewed columns"), True)
        seed = lab.seed()
        plan = lab.run_slow(
            msg("Preparing the rows"),
            testing.plan_test,
            table=table,
            label=label,
            features=features,
            folds=folds,
            group=False if group is None else group,
            test=test,
            balanced=balanced,
            scale=scale,
            log=log,
            seed=seed,
            preprocessing=preprocessing,
        )
        titles = {id: method.title for id, method in METHODS.items()}
        usual = [id for id, method in METHODS.items() if not method.sits_out(len(plan.examples.classes), plan.folds)]
        methods = lab.several("methods", msg("Classifiers to compare"), titles, usual)
    return Task(table, roles, plan, test, folds, replicates, methods, features, kind, preprocessing)


def folded_task(lab: Experiment) -> Task:
    """For the tabs where the table is settled and something else is the subject."""
    with lab.more(msg("The table and the test")):
        return ask_task(lab, table_input.choose_table(lab, EXAMPLES))


def find_replicates(lab: Experiment, table: Table, roles: Roles) -> str | None:
    return lab.run_slow(msg("Looking for replicates"), testing.find_replicates, table=table, roles=roles).column


def ask_group(lab: Experiment, table: Table, label: str, found: str | None) -> str | None:
    """A choice made for one table must not switch off the search in the next."""
    others = {group_option(name): name for name in table.frame.columns.tolist() if name != label}
    options = {NO_GROUP: msg("(no column)")} | others
    hint = msg("Rows that share a value here, such as repeats of one specimen, are tested together.")
    with lab.about(repr((table.name, found))):
        chosen = lab.choice("group", msg("Keep together rows with the same"), options, group_option(found), help=hint)
    return others.get(chosen)


def _ask_scheme(lab: Experiment, table: Table, needed: tuple[str, ...]) -> tuple[int | str, Table | None]:
    """The folds, and the test table if there is one."""
    schemes = _SCHEMES | ({"file": msg("A separate test file")} if uploads.allowed() else {})
    scheme = lab.choice("scheme", msg("Test by"), schemes)
    if scheme == "folds":
        return lab.slider("folds", msg("Folds"), 2, 10, USUAL_FOLDS), None
    if scheme == "loo":
        return LEAVE_ONE_OUT, None
    test = second_table(lab, "test", msg("Test table, with the same columns"), table, needed)
    if test is None:
        raise InputError(msg("There is no test table to use yet. Give one under “How to test”."))
    return USUAL_FOLDS, test


def second_table(lab: Experiment, slot: str, label: str, like: Table, needed: Sequence[str]) -> Table | None:
    """A file that lacks a needed column does not replace one that has them all."""
    return table_input.second_table(lab, slot, label, like, lambda table: match_columns(table.frame, needed))


def compare_all(lab: Experiment, task: Task, so_far: Callable[[list[Trial]], None] | None = None) -> Comparison:
    """`so_far` hears of the trials as they finish, unless they come at once."""
    is_long = len(task.plan.fold) * max(task.plan.folds, USUAL_FOLDS) > _LONG_JOB
    one_by_one = is_long or startup.compiling.is_set()  # on a new server, some methods wait to be compiled
    lots: dict[str, Tried] = {}
    due = time.monotonic() + _NOTICEABLE
    for methods in [(id,) for id in task.methods] if one_by_one else [task.methods]:
        doing = msg("Testing: {name}", name=METHODS[methods[0]].title) if one_by_one else msg("Testing the classifiers")
        name = methods[0] if one_by_one else "tried"
        lots[name] = lab.run_slow(doing, testing.try_methods, plan=task.plan, methods=methods)
        if so_far and one_by_one and time.monotonic() > due:
            so_far([trial for lot in lots.values() for trial in lot.trials])
            due = time.monotonic() + _BETWEEN_NEWS
    return lab.run_slow(msg("Choosing the best"), testing.judge, plan=task.plan, **lots)
