"""A reader's table on the page about ore: its columns, and its map."""

from prcore.errors import InputError
from prcore.figures import ore as figures
from prcore.figures.groups import counted
from prcore.io.table import Table
from prcore.notation import number, percent, plain
from prcore.studies.measurements import numeric_columns
from prcore.studies.ore import survey as study
from prcore.studies.ore.survey import Patches, Survey
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.parts.cluster_columns import Columns, ask_columns
from ui.parts.groups import Found
from ui.tables.table_input import roles_of


def ask_assays(lab: Experiment, table: Table) -> Columns:
    """Coordinates are not features unless the reader adds them. Nor are words, where there are measurements."""
    set_aside: dict[str, str] = dict.fromkeys(study.coordinates(table), msg("It is a coordinate."))
    numeric = set(numeric_columns(table))
    if len(numeric) - len(set_aside) >= 2:
        words = [name for name in roles_of(lab, table).features if name not in numeric]
        set_aside |= dict.fromkeys(words, msg("It holds words, not measurements."))
    return ask_columns(lab, table, set_aside)


def ask_map(lab: Experiment, table: Table, found: Found) -> Survey:
    numeric = numeric_columns(table)
    if len(numeric) < 2:
        raise InputError(msg("A map needs two columns of numbers for its axes."))
    usual = study.coordinates(table) or [*found.data.numeric, *numeric]
    with lab.about_columns(table.frame.columns), lab.side_by_side():
        east = lab.choice("table_east", msg("Horizontal axis"), numeric, usual[0])
        others = [name for name in numeric if name != east]
        north = lab.choice("table_north", msg("Vertical axis"), others, usual[1])
    return lab.run(study.table_survey, table=table, east=east, north=north)


def row_map(lab: Experiment, table: Table, survey: Survey, found: Found) -> Patches:
    """Draw the rows' clusters, and say how they lie."""
    filled = [name for name in numeric_columns(table) if table.frame[name].count()]
    with lab.about_columns(table.frame.columns):
        column = lab.choice("table_compared", msg("Column to compare"), filled, next(iter(found.data.numeric), None))
    patches = lab.run(study.map_sites, survey=survey, clusters=found.clusters, column=column)
    lab.draw(figures.site_map, survey=survey, clusters=found.clusters)
    richest = msg(
        "Cluster {j}, with {rows}, has the highest median of {column}: {median}. {alike} of the rows are in the same "
        "cluster as their nearest neighbour on the map, and chance gives {chance}.",
        j=patches.richest,
        rows=counted("row", found.clusters.sizes[patches.richest - 1]),
        column=plain(column),
        median=number(patches.medians[patches.richest - 1]),
        alike=percent(patches.share_alike),
        chance=percent(patches.by_chance),
    )
    fairness = msg("The method never saw the map.")
    if set(survey.axes) & set(found.data.numeric):
        fairness = msg("An axis is also a feature of the clusters, so this is no test of them.")
    lab.finding(sentences(richest, fairness), to_try=msg("choose the columns that say where each sample was taken."))
    return patches
