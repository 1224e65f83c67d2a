"""Cluster a table: every clustering method, on the reader's own rows or columns."""

from collections.abc import Mapping
from functools import partial

from prcore.cluster import rand_index
from prcore.cluster.methods import METHODS
from prcore.figures.cluster_table import two_colourings
from prcore.io.csv_out import to_csv
from prcore.io.table import Table
from prcore.studies import groups as study
from prcore.studies import own_table
from prcore.studies.cluster_table import against_column
from prcore.studies.groups import Objects
from prcore.tabular.clustering import prepare
from prcore.text.messages import msg, plural, render, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.parts import agreement, cluster_counts, groups
from ui.parts.cluster_columns import Columns, ask_columns, clustered
from ui.parts.groups import MOST_CLUSTERS, TREE_METHODS, Found
from ui.server import jobs
from ui.tables import table_input

EXAMPLES = ("wine", "pharmaceuticals", "penguins", "kola", "iris")


def ask_data(lab: Experiment, table: Table, only_rows: bool = False) -> tuple[Columns, Objects, int]:
    with lab.more(msg("Columns and scaling")):
        objects = "rows" if only_rows else groups.ask_objects(lab)
        columns = ask_columns(lab, table)
        settings = groups.ask_preparation(lab, objects, log=None)
        seed = lab.seed()
    data = lab.run_slow(msg("Scaling"), study.prepare_objects, table=table, features=columns.features, **settings)
    return columns, data, seed


def ask_clusters(
    lab: Experiment, table: Table, methods: Mapping[str, str], default: str, only_rows: bool = False
) -> tuple[Columns, Found]:
    with lab.behind_button(msg("Cluster")):
        method = lab.choice("method", msg("Method"), methods, default)
        k = lab.slider("k", msg("Clusters k"), 2, MOST_CLUSTERS, 3)
        columns, data, seed = ask_data(lab, table, only_rows)
    clusters = lab.run_slow(msg("Clustering"), study.find_clusters, data=data, method=method, k=k, seed=seed)
    found = Found(table, data, clusters, "row" if data.objects == "rows" else "column", columns.naming)
    lab.code(*found.sources, data=partial(clustered, table, found))
    return columns, found


def download(lab: Experiment, table: Table, found: Found) -> None:
    rows = found.data.objects == "rows"
    lab.place.download_button(
        render(msg("Download each row's cluster") if rows else msg("Download each column's cluster")),
        jobs.queued(lambda: to_csv(clustered(table, found), table.found["decimal"])),
        "clusters.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )


def what_was_decided(lab: Experiment, table: Table, columns: Columns) -> None:
    table_input.show_doubts(lab, table)
    table_input.show_notes(lab, msg("What was decided"), [*columns.notes, *table.notes])
    table_input.origin(lab, table)


def overview(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    columns, found = ask_clusters(lab, table, METHODS, "kmeans")
    groups.scatter(lab, found, height=350)
    download(lab, table, found)
    lab.finding(found.summary, to_try=msg("choose another method. Believe the clusters that every method finds."))
    groups.notes(lab, found)
    groups.members_table(lab, found)
    what_was_decided(lab, table, columns)
    groups.sse_working(lab, found)


def tree(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    columns, found = ask_clusters(lab, table, TREE_METHODS, "ward")
    download(lab, table, found)
    groups.tree(lab, found, msg("choose a k that cuts the tree where its branches are longest."))
    what_was_decided(lab, table, columns)


def profiles(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    columns, found = ask_clusters(lab, table, METHODS, "kmeans")
    show = groups.row_profiles if found.data.objects == "rows" else groups.column_profiles
    show(lab, found, to_try=msg("leave out the strongest feature, under “Columns and scaling”. Do the clusters stay?"))
    what_was_decided(lab, table, columns)


def ask_column(lab: Experiment, table: Table, columns: Columns) -> str:
    """Any column. Those that did not make the clusters come first, and a likely label before them all."""
    names = table.frame.columns.tolist()
    features = set(columns.features)
    identifiers = set(columns.roles.identifiers)
    names.sort(key=lambda name: (name != columns.roles.label, name in features, name in identifiers))
    with lab.about_columns(names):
        return lab.choice("against", msg("Compare the clusters with"), names)


def against(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    in_view = lab.panel.container()
    columns, found = ask_clusters(lab, table, METHODS, "kmeans", only_rows=True)
    with lab.inside(in_view):
        column = ask_column(lab, table, columns)
    result = lab.run(against_column, table=table, clusters=found.clusters, column=column)
    lab.draw(
        two_colourings, table=table, data=found.data, clusters=found.clusters, naming=columns.naming, result=result
    )
    lab.finding(
        agreement.in_words(result, is_feature=column in columns.features),
        to_try=msg("choose a column that should not matter, such as the batch. Do the clusters follow it?"),
    )
    agreement.show_counts(lab, result)
    groups.notes(lab, found)
    what_was_decided(lab, table, columns)
    agreement.working(lab, result)
    lab.code((rand_index.pairs_within, rand_index.count_pairs, rand_index.Pairs), data=result.frame)


def choose_k(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    with lab.behind_button(msg("Try each k")):
        method = lab.choice("method", msg("Method"), METHODS, "kmeans")
        columns, data, seed = ask_data(lab, table)
    result = lab.run_slow(msg("Trying each k"), study.count_clusters, data=data, method=method, seed=seed)
    cluster_counts.show(lab, result, msg("choose the Gaussian mixture, which adds the BIC as a third opinion."))
    cluster_counts.working(lab, result)
    what_was_decided(lab, table, columns)


def the_table(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES, reading_open=True)
    with lab.more(msg("The columns")):
        columns = ask_columns(lab, table)
    size = lab.run(own_table.size_of, table=table, features=columns.features)
    table_input.show_preview(lab, table)
    table_input.show_reading(lab, table)  # beside the controls that overrule it
    lab.finding(
        sentences(
            msg("The table has {size}.", size=table.size),
            plural("The clusters come from {n:,} column.", "The clusters come from {n:,} columns.", size.features),
        ),
        to_try=msg("check the numbers against your file. If they look wrong, change how it is read."),
    )
    uses: dict[str, str] = dict.fromkeys(columns.features, msg("Feature"))
    if columns.naming is not None:
        uses[columns.naming] = msg("Names the rows")
    table_input.show_columns(lab, table, uses, columns.roles)
    table_input.origin(lab, table)
    lab.code(prepare, data=table.frame.copy)


topic(
    "cluster_table",
    msg(
        "Which rows of your table belong together, or which columns? Upload it as it is, see the clusters and how "
        "they differ, and download each row's cluster."
    ),
    msg("Your own table, or a bundled example."),
    {
        "clusters": (msg("Clusters"), overview),
        "tree": (msg("Dendrogram"), tree),
        "profiles": (msg("Profiles"), profiles),
        "against": (msg("Against a column"), against),
        "choose": (msg("Choosing k"), choose_k),
        "table": (msg("The table"), the_table),
    },
)
