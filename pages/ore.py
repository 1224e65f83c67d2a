"""Ore: groups in geochemical data, by hand on drill cores and then on the Kola survey."""

from dataclasses import dataclass
from functools import partial

import pandas as pd

from prcore.cluster.methods import METHODS
from prcore.errors import InputError
from prcore.figures import ore as figures
from prcore.figures.groups import counted
from prcore.io.table import Table
from prcore.notation import number, percent, plain, term, tex
from prcore.studies.groups import Objects, count_clusters, find_clusters, prepare_objects
from prcore.studies.measurements import origin_of
from prcore.studies.ore import survey as study
from prcore.studies.ore.cores import ELEMENTS
from prcore.studies.ore.survey import LAYERS, SURVEYED, Patches, Survey
from prcore.tabular.clustering import with_clusters
from prcore.text.lists import some
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import cluster_counts, groups, ore_table
from ui.parts.cluster_columns import clustered
from ui.parts.drill_cores import one_pass_tab, spanning_tree_tab
from ui.parts.formulas import first_terms
from ui.parts.groups import TREE_METHODS, Found
from ui.parts.own_table import safe, table_if_any
from ui.tables.your_table import put_on_show

SURVEY_METHODS = {name: title for name, title in METHODS.items() if name != "mixture"}
ABOUT = sentences(
    msg(
        "These are samples of soil and moss from the Kola copper-nickel district and its surroundings, not of ore. "
        "Humus and moss mostly record the dust from smelters."
    ),
    credit("kola"),
)


@dataclass(frozen=True)
class Source:
    """What is clustered: a layer of the survey, or a table."""

    table: Survey | Table
    data: Objects
    seed: int
    about: str
    naming: str | None = None  # the table's column that names its rows


def ask_table(lab: Experiment) -> Table | None:
    return table_if_any(lab, msg("Kola survey"), study.example_rows)


def ask_objects(lab: Experiment, table: Table | None) -> str:
    return groups.ask_objects(lab, msg("Sites"), msg("Elements")) if table is None else groups.ask_objects(lab)


def ask_layer(lab: Experiment, objects: str) -> Source:
    with lab.more(msg("The data")):
        layer = lab.choice("layer", msg("Layer"), LAYERS)
        elements = lab.several("elements", msg("Elements"), SURVEYED, ELEMENTS, 2)
        settings = groups.ask_preparation(lab, objects, log=True)
        seed = lab.seed()
    put_on_show(lab, partial(study.example_rows, layer))
    survey = lab.run(study.load_survey, layer=layer)
    data = lab.run(prepare_objects, table=survey, features=elements, **settings)
    return Source(survey, data, seed, ABOUT)


def ask_source(lab: Experiment, table: Table | None, objects: str) -> Source:
    if table is None:
        return ask_layer(lab, objects)
    with lab.more(msg("Columns and scaling")):
        columns = ore_table.ask_assays(lab, table)
        settings = groups.ask_preparation(lab, objects, log=None)
        seed = lab.seed()
    data = lab.run_slow(
        msg("Preparing the columns"), prepare_objects, table=table, features=columns.features, **settings
    )
    about = sentences(origin_of(table, others=0, gaps=0, used=len(table.frame)), *map(plain, columns.notes))
    return Source(table, data, seed, about, columns.naming)


def ask_clusters(lab: Experiment, methods: dict[str, str] = SURVEY_METHODS) -> tuple[Source, Found]:
    table = ask_table(lab)
    objects = ask_objects(lab, table)
    method = lab.choice("method", msg("Method"), methods)
    most = 8 if table is None else min(8, len(table.frame))
    k = lab.slider("k", msg("Number of clusters k"), 2, most, 3)
    source = ask_source(lab, table, objects)
    data = source.data
    n = len(data.points)
    if table is not None:
        if k > n:
            raise InputError(msg("{n} columns cannot make {k} clusters. Lower k, or choose more columns.", n=n, k=k))
        clusters = lab.run_slow(msg("Clustering"), find_clusters, data=data, method=method, k=k, seed=source.seed)
        found = Found(table, data, clusters, "row" if objects == "rows" else "column", source.naming)
        lab.code(*found.sources, data=partial(clustered, table, found))
        return source, found
    if k > n:
        raise InputError(msg("{n} elements cannot make {k} clusters. Lower k, or choose more elements.", n=n, k=k))
    clusters = lab.run(find_clusters, data=data, method=method, k=k, seed=source.seed)
    found = Found(source.table, data, clusters, "site" if objects == "rows" else "element")
    named = source.table.frame if objects == "rows" else pd.DataFrame({"element": data.columns})
    lab.code(*found.sources, data=partial(with_clusters, named, clusters.labels, clusters.memberships))
    return source, found


def site_map(lab: Experiment, survey: Survey, found: Found) -> Patches:
    patches = lab.run(study.map_sites, survey=survey, clusters=found.clusters)
    lab.draw(figures.site_map, survey=survey, clusters=found.clusters)
    lab.finding(
        msg(
            "Cluster {j}, with {sites}, is richest in nickel: a median of {nickel} mg/kg. The method never saw the "
            "map. {alike} of the sites are in the same cluster as their nearest neighbour, and chance gives {chance}.",
            j=patches.richest,
            sites=counted("site", found.clusters.sizes[patches.richest - 1]),
            nickel=number(patches.medians[patches.richest - 1]),
            alike=percent(patches.share_alike),
            chance=percent(patches.by_chance),
        ),
        to_try=msg("under “The data”, compare the humus with the deep soil, which the dust hardly reaches."),
    )
    return patches


def chance_working(lab: Experiment, survey: Survey, patches: Patches) -> None:
    lab.working(
        msg(
            "Suppose that clusters of sizes $n_j$ were scattered at random over the $n$ sites. Two neighbours would "
            "be in the same cluster with probability $P$."
        ),
        r"P = \sum_j \frac{n_j\,(n_j - 1)}{n\,(n - 1)}",
        msg(
            r"P = {chance}, \qquad \text{{found: }} \frac{{{alike}}}{{{n}}} = {share}",
            chance=tex(patches.by_chance, 3),
            alike=patches.alike,
            n=survey.sites,
            share=tex(patches.share_alike, 3),
        ),
    )


def element_map(lab: Experiment, survey: Survey, found: Found, about: str) -> None:
    cluster = lab.choice("mapped", msg("Cluster to map"), range(1, len(found.clusters.sizes) + 1))
    result = lab.run(study.map_elements, survey=survey, data=found.data, clusters=found.clusters, cluster=cluster)
    lab.draw(figures.element_map, survey=survey, result=result)
    elements = safe(lab, some(result.elements[: figures.MOST_NAMED], len(result.elements)))
    facts = {"j": cluster, "elements": elements, "peak": result.peak}
    if survey.layer:
        finding = msg(
            "Cluster {j} holds {elements}. Its level is highest at {east:.0f} km east and {north:,.0f} km north, "
            "where it is {peak:.1f} standard deviations above the mean.",
            east=result.east,
            north=result.north,
            **facts,
        )
        meaning = msg(
            r"Take the logarithm of each element, and standardise it to get $z$. A site's level $\bar z$ is the mean "
            "over the cluster's $n_j$ elements. Here is the highest."
        )
        to_try = msg("map the other clusters. Elements from one source are high in the same places.")
    else:
        finding = msg(
            "Cluster {j} holds {elements}. Its level is highest at ({across}, {up}), where it is {peak:.1f} standard "
            "deviations above the mean.",
            across=number(result.east, 7),
            up=number(result.north, 7),
            **facts,
        )
        meaning = msg(
            r"After any logarithms, standardise each column to get $z$. A row's level $\bar z$ is the mean over the "
            "cluster's $n_j$ columns. Here is the highest."
        )
        to_try = msg("map the other clusters. Are they high in the same places?")
    lab.finding(finding, to_try)
    groups.notes(lab, found)
    lab.caption(about)
    total = first_terms([term(z, 3) for z in result.z[: figures.MOST_NAMED]], len(result.z))
    lab.working(
        meaning,
        r"\bar z = \frac{1}{n_j} \sum z",
        rf"\bar z = \frac{{{total}}}{{{len(result.z)}}} = {tex(result.peak, 3)}",
    )


def on_the_map(lab: Experiment) -> None:
    source, found = ask_clusters(lab)
    table = source.table
    survey = ore_table.ask_map(lab, table, found) if isinstance(table, Table) else table
    about = source.about
    unplaced = len(survey.frame) - survey.sites
    if unplaced:
        missing = plural("{n:,} row has no place on the map.", "{n:,} rows have no place on the map.", unplaced)
        about = sentences(about, missing)
    if found.data.objects == "columns":
        element_map(lab, survey, found, about)
        return
    patches = ore_table.row_map(lab, table, survey, found) if isinstance(table, Table) else site_map(lab, survey, found)
    groups.notes(lab, found)
    lab.caption(about)
    groups.sse_working(lab, found)
    chance_working(lab, survey, patches)


def tree(lab: Experiment) -> None:
    source, found = ask_clusters(lab, TREE_METHODS)
    to_try = msg("use single linkage. It joins the sites in a long chain, and is the same as the one-pass method.")
    with_table = msg("choose a k that cuts the tree where its branches are longest.")
    groups.tree(lab, found, to_try if lab.bundled else with_table)
    lab.caption(source.about)


def profiles(lab: Experiment) -> None:
    source, found = ask_clusters(lab)
    to_try = msg("leave out the strongest feature, under “Columns and scaling”. Do the clusters stay?")
    if found.noun == "site":
        to_try = msg("choose other elements under “The data”. Arrows in one direction mark elements that go together.")
    if found.noun == "element":
        to_try = msg("choose other elements under “The data”.")
    if found.data.objects == "rows":
        groups.row_profiles(lab, found, to_try, unit="mg/kg" if lab.bundled else "", with_scatter=True)
    else:
        groups.column_profiles(lab, found, to_try, with_scatter=True)
    lab.caption(source.about)


def choose_k(lab: Experiment) -> None:
    table = ask_table(lab)
    with lab.behind_button(msg("Try each k")):
        objects = ask_objects(lab, table)
        method = lab.choice("method", msg("Method"), SURVEY_METHODS)
        source = ask_source(lab, table, objects)
    data = source.data
    if table is None and len(data.points) < 3:
        raise InputError(msg("Choosing k needs at least three elements. Choose more."))
    result = lab.run_slow(msg("Trying each k"), count_clusters, data=data, method=method, seed=source.seed, most=8)
    to_try = msg("use single linkage on the sites. Splitting off one unusual site can give a high silhouette.")
    if table is not None:
        to_try = msg("choose another method. Believe the clusters that every method finds.")
    cluster_counts.show(lab, result, to_try)
    lab.caption(source.about)
    cluster_counts.working(lab, result)


topic(
    "ore",
    msg(
        "Nobody has labelled these samples. Which samples belong together, and which elements occur together? "
        "First group a few samples by hand. Then look for patterns in a whole survey."
    ),
    msg("Simulated drill cores, the Kola Project's survey of a copper-nickel district, or your own table."),
    {
        "one_pass": (msg("One pass"), one_pass_tab),
        "spanning": (msg("Spanning tree"), spanning_tree_tab),
        "map": (msg("Survey map"), on_the_map),
        "tree": (msg("Dendrogram"), tree),
        "profiles": (msg("Biplot and profiles"), profiles),
        "choose": (msg("Choosing k"), choose_k),
    },
)
