"""Asking how a table is to be clustered, and clustering it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from prcore.cluster.methods import METHODS
from prcore.io.table import Table
from prcore.studies import groups as study
from prcore.studies.groups import Objects
from prcore.text.messages import msg, msg_as
from ui.experiment import Experiment
from ui.parts import groups
from ui.parts.cluster_columns import Columns, ask_columns, clustered
from ui.parts.groups import MOST_CLUSTERS, TREE_METHODS, Found
from ui.tables.preprocessing import ask_preprocessing

EXAMPLES = ("wine", "pharmaceuticals", "penguins", "kola", "iris")


@dataclass(frozen=True)
class Task:
    table: Table
    columns: Columns
    preparation: dict[str, Any]  # the other settings of `prepare_objects`
    method: str
    seed: int


def ask_method(lab: Experiment) -> str:
    """Only a linkage has a dendrogram."""
    if lab.id == "tree":
        return lab.choice("method", msg("Method"), TREE_METHODS, "ward")
    return lab.choice("method", msg("Method"), METHODS, "kmeans")


def ask_k(lab: Experiment) -> int:
    return lab.slider("k", msg("Clusters k"), 2, MOST_CLUSTERS, 3)


def ask_task(lab: Experiment, table: Table, method: str) -> Task:
    """Only clusters of rows can be set against a column."""
    with lab.more(msg("Columns and scaling")):
        objects = "rows" if lab.id == "against" else groups.ask_objects(lab)
        columns = ask_columns(lab, table)
        preparation = groups.ask_preparation(lab, objects, log=None)
        seed = lab.seed()
    preparation["preprocessing"] = ask_preprocessing(lab, table, columns.features)
    return Task(table, columns, preparation, method, seed)


def objects_of(lab: Experiment, task: Task) -> Objects:
    features = task.columns.features
    return lab.run_slow(msg("Scaling"), study.prepare_objects, table=task.table, features=features, **task.preparation)


def ask_clusters(lab: Experiment, table: Table) -> tuple[Task, Found]:
    with lab.behind_button(msg_as("to cluster", "Cluster")):
        method = ask_method(lab)
        k = ask_k(lab)
        task = ask_task(lab, table, method)
    data = objects_of(lab, task)
    clusters = lab.run_slow(msg("Clustering"), study.find_clusters, data=data, method=method, k=k, seed=task.seed)
    found = Found(table, data, clusters, "row" if data.objects == "rows" else "column", task.columns.naming)
    lab.code(*found.sources, data=partial(clustered, table, found))
    return task, found


def ask_column(lab: Experiment, table: Table, columns: Columns) -> str:
    """Any column. Those that did not make the clusters come first, and a likely label before them all."""
    names = table.frame.columns.tolist()
    features = set(columns.features)
    identifiers = set(columns.roles.identifiers)
    names.sort(key=lambda name: (name != columns.roles.label, name in features, name in identifiers))
    with lab.about_columns(names):
        return lab.choice("against", msg("Compare the clusters with"), names)
