"""Cluster a table: every clustering method, on the reader's own rows or columns."""

from prcore.cluster import rand_index
from prcore.figures.cluster_table import two_colourings
from prcore.io.csv_out import to_csv
from prcore.io.table import Table
from prcore.studies import groups as study
from prcore.studies import own_table
from prcore.studies.cluster_table import against_column
from prcore.tabular.clustering import prepare
from prcore.text.messages import msg, plural, render, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.parts import agreement, cluster_counts, groups
from ui.parts.cluster_columns import ask_columns, clustered
from ui.parts.groups import Found
from ui.saved_jobs.cluster_table import SAVED_JOBS
from ui.server import jobs
from ui.tables import table_input
from ui.tables.cluster_task import EXAMPLES, Task, ask_clusters, ask_column, ask_method, ask_task, objects_of
from ui.tables.preprocessing import show_spectra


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


def what_was_decided(lab: Experiment, task: Task) -> None:
    table_input.show_doubts(lab, task.table)
    table_input.show_notes(lab, msg("What was decided"), [*task.columns.notes, *task.table.notes])
    table_input.origin(lab, task.table)


def overview(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    task, found = ask_clusters(lab, table)
    groups.scatter(lab, found, height=350)
    download(lab, table, found)
    lab.finding(found.summary, to_try=msg("choose another method. Believe the clusters that every method finds."))
    groups.notes(lab, found)
    groups.members_table(lab, found)
    what_was_decided(lab, task)
    groups.sse_working(lab, found)


def tree(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    task, found = ask_clusters(lab, table)
    download(lab, table, found)
    groups.tree(lab, found, msg("choose a k that cuts the tree where its branches are longest."))
    what_was_decided(lab, task)


def profiles(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    task, found = ask_clusters(lab, table)
    of_rows = found.data.objects == "rows"
    by = found.clusters if of_rows else None
    show_spectra(lab, table, task.columns.features, task.preparation["preprocessing"], by)
    show = groups.row_profiles if of_rows else groups.column_profiles
    show(lab, found, to_try=msg("leave out the strongest feature, under “Columns and scaling”. Do the clusters stay?"))
    what_was_decided(lab, task)


def against(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    in_view = lab.panel.container()
    task, found = ask_clusters(lab, table)
    columns = task.columns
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
    what_was_decided(lab, task)
    agreement.working(lab, result)
    lab.code((rand_index.pairs_within, rand_index.count_pairs, rand_index.Pairs), data=result.frame)


def choose_k(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    with lab.behind_button(msg("Try each k")):
        task = ask_task(lab, table, ask_method(lab))
    data = objects_of(lab, task)
    result = lab.run_slow(msg("Trying each k"), study.count_clusters, data=data, method=task.method, seed=task.seed)
    cluster_counts.show(lab, result, msg("choose the Gaussian mixture, which adds the BIC as a third opinion."))
    cluster_counts.working(lab, result)
    what_was_decided(lab, task)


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
    after=SAVED_JOBS,
)
