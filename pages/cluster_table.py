"""Cluster a table: every clustering method, on the reader's own rows or columns."""

from collections.abc import Callable

import pandas as pd

from prcore.cluster.methods import METHODS
from prcore.io.csv_out import to_csv
from prcore.io.tables import Table
from prcore.notation import count
from prcore.studies import groups as study
from prcore.studies.groups import Objects
from prcore.tabular.clustering import prepare, with_clusters
from prcore.tabular.roles import is_numeric
from ui.experiment import Experiment
from ui.frame import topic
from ui.parts import cluster_counts, groups
from ui.parts.groups import MOST_CLUSTERS, TREE_METHODS, Found
from ui.tables import table_input

EXAMPLES = ("wine", "pharmaceuticals", "penguins", "kola", "iris")


def ask_columns(lab: Experiment, table: Table) -> tuple[str | None, tuple[str, ...]]:
    """The column that names the rows, which is never a feature, and the features."""
    roles = table_input.roles_of(lab, table)
    worded = [name for name, dtype in table.frame.dtypes.items() if not is_numeric(dtype)]
    usual = [roles.label] if roles.label is not None and roles.features else [n for n in worded if n in roles.left_out]
    columns = {f"column {name}": name for name in [*usual, *worded]}
    options = {"none": "Their numbers"} | columns
    naming = columns.get(lab.choice("names", "Name the rows by", options, next(iter(columns)) if usual else "none"))
    return naming, table_input.choose_features(lab, table, without=[naming] if naming else [])


def ask_data(lab: Experiment, table: Table) -> tuple[str | None, Objects, int]:
    with lab.more("Columns and scaling"):
        objects = groups.ask_objects(lab)
        naming, features = ask_columns(lab, table)
        settings, seed = groups.ask_preparation(lab, objects, log=False), lab.seed()
    return naming, lab.run_slow("Scaling", study.prepare_objects, table=table, features=features, **settings), seed


def ask_clusters(lab: Experiment, methods: dict[str, str], default: str) -> tuple[Table, Found]:
    table = table_input.choose_table(lab, EXAMPLES)
    with lab.behind_button("Cluster"):
        method, k = lab.choice("method", "Method", methods, default), lab.slider("k", "Clusters k", 2, MOST_CLUSTERS, 3)
        naming, data, seed = ask_data(lab, table)
    clusters = lab.run_slow("Clustering", study.find_clusters, data=data, method=method, k=k, seed=seed)
    found = Found(table, data, clusters, data.objects[:-1], naming)
    lab.code(*found.sources, data=clustered(table, found))
    return table, found


def clustered(table: Table, found: Found) -> Callable[[], pd.DataFrame]:
    """Every row as it was written, or every column's name, with its cluster. It is made only when downloaded."""

    def frame() -> pd.DataFrame:
        named = table.raw if found.data.objects == "rows" else pd.DataFrame({"column": found.data.columns})
        return with_clusters(named, found.clusters.labels, found.clusters.memberships)

    return frame


def download(lab: Experiment, table: Table, found: Found) -> None:
    frame = clustered(table, found)
    lab.place.download_button(
        f"Download each {found.noun}'s cluster",
        lambda: to_csv(frame(), table.found["decimal"]),
        "clusters.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )


def overview(lab: Experiment) -> None:
    table, found = ask_clusters(lab, METHODS, "kmeans")
    groups.scatter(lab, found, height=350)
    download(lab, table, found)
    lab.finding(found.summary, to_try="another method. Clusters that every method finds are the ones to believe.")
    groups.notes(lab, found)
    groups.members_table(lab, found)
    table_input.show_notes(lab, "How the table was read", table.notes)
    table_input.origin(lab, table)
    groups.sse_working(lab, found)


def tree(lab: Experiment) -> None:
    table, found = ask_clusters(lab, TREE_METHODS, "ward")
    download(lab, table, found)
    groups.tree(lab, found, "a k that cuts the tree where its branches are longest.")
    table_input.origin(lab, table)


def profiles(lab: Experiment) -> None:
    table, found = ask_clusters(lab, METHODS, "kmeans")
    show = groups.row_profiles if found.data.objects == "rows" else groups.column_profiles
    show(lab, found, to_try="logarithms, under “Columns and scaling”, if a few large values rule the picture.")
    table_input.origin(lab, table)


def choose_k(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    with lab.behind_button("Try each k"):
        method = lab.choice("method", "Method", METHODS, "kmeans")
        _, data, seed = ask_data(lab, table)
    result = lab.run_slow("Trying each k", study.count_clusters, data=data, method=method, seed=seed)
    cluster_counts.show(lab, result, "the Gaussian mixture, which adds the BIC as a third opinion.")
    table_input.origin(lab, table)
    cluster_counts.working(lab, result)


def the_table(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES, reading_open=True)
    with lab.more("The columns"):
        naming, features = ask_columns(lab, table)
    table_input.show_preview(lab, table)
    lab.finding(
        f"The table has {table.size}. The clusters come from {count(len(features), 'column')}.",
        to_try="check the numbers against your file. If they look wrong, change how it is read.",
    )
    table_input.show_notes(lab, "How the table was read", table.notes)
    uses = dict.fromkeys(features, "Feature") | ({naming: "Names the rows"} if naming else {})
    table_input.show_columns(lab, table, uses)
    table_input.origin(lab, table)
    lab.code(prepare, data=table.frame.copy)


topic(
    "cluster_table",
    "Which rows of your table belong together, or which columns? Upload it as it is, see the groups and what sets "
    "them apart, and download each row's cluster.",
    "Your own table, or a bundled example.",
    {
        "clusters": ("Clusters", overview),
        "tree": ("Dendrogram", tree),
        "profiles": ("Profiles", profiles),
        "choose": ("Choosing k", choose_k),
        "table": ("The table", the_table),
    },
)
