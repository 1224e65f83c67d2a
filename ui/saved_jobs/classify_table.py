"""The saved job of "Classify a table"."""

from prcore.saved_jobs.record import NEW, TABLE, TEST, SavedJob, model_settings
from prcore.tabular.methods import METHODS
from prcore.tabular.plan import SMALLEST_CLASS
from ui.saved_jobs.buttons import SavedJobs
from ui.saved_jobs.tables import job_of, restore_tables
from ui.saved_jobs.unseen import Unseen
from ui.tables.model_settings import ask_model, ask_threshold
from ui.tables.table_task import folded_task, second_table

_VIEWS = ("shuffles", "truth", "decision", "view", "rows", "rows_or_file")


def describe(lab: Unseen) -> SavedJob:
    task = folded_task(lab)
    chosen = ask_model(lab, task)
    threshold = ask_threshold(lab, task, chosen.model)
    lab.texts["model"] = chosen.id  # and not "the best", which a later release might judge otherwise
    examples = (task.plan.training or task.plan).examples
    features = list(examples.schema.names)
    new = second_table(lab, NEW, "", task.table, features)

    lab.add_if_set(_VIEWS)
    lab.add_if_set(f"typed_{name}" for name in features)
    for id, method in METHODS.items():
        lab.add_if_set(f"{id}_{parameter}" for parameter in method.model().get_params())
    settings = {
        "label": examples.label,
        "shared": {"features": features, "preprocessing": None} | task.settings,
        "comparing": {"models": task.methods, "folds": task.folds},
        "training": {"smallest_class": SMALLEST_CLASS, "threshold": threshold, "max_rows": None},
        "model": model_settings(chosen.model),
    }
    return job_of(lab, {TABLE: task.table, TEST: task.test, NEW: new}, settings)


SAVED_JOBS = SavedJobs(describe, restore_tables)
