"""The saved job of "Cluster a table"."""

from prcore.saved_jobs.record import TABLE, SavedJob
from ui.saved_jobs.buttons import SavedJobs
from ui.saved_jobs.tables import job_of, restore_tables
from ui.saved_jobs.unseen import Unseen
from ui.tables import table_input
from ui.tables.cluster_task import EXAMPLES, ask_column, ask_k, ask_method, ask_task


def describe(lab: Unseen) -> SavedJob:
    table = table_input.choose_table(lab, EXAMPLES)
    task = ask_task(lab, table, ask_method(lab))
    k = ask_k(lab)
    ask_column(lab, table, task.columns)
    settings = {"n_clusters": k, "method": task.method, "features": task.columns.features, "random_state": task.seed}
    return job_of(lab, {TABLE: table}, settings | task.preparation)


SAVED_JOBS = SavedJobs(describe, restore_tables)
