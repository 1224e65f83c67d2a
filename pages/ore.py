"""Ore: groups in geochemical data, by hand on drill cores and then on the Kola survey."""

from functools import partial

import pandas as pd

from prcore.cluster.methods import METHODS
from prcore.errors import InputError
from prcore.figures import ore as figures
from prcore.figures.groups import counted
from prcore.notation import number, percent, term, tex
from prcore.studies.groups import Objects, count_clusters, find_clusters, prepare_objects
from prcore.studies.ore import survey as study
from prcore.studies.ore.cores import ELEMENTS
from prcore.studies.ore.survey import LAYERS, SURVEYED, Survey
from prcore.tabular.clustering import with_clusters
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import cluster_counts, groups
from ui.parts.drill_cores import one_pass_tab, spanning_tree_tab
from ui.parts.groups import TREE_METHODS, Found

SURVEY_METHODS = {name: title for name, title in METHODS.items() if name != "mixture"}
ABOUT = sentences(
    msg(
        "These are samples of soil and moss from the Kola copper-nickel district and its surroundings, not of ore. "
        "Humus and moss mostly record the dust from smelters."
    ),
    credit("kola"),
)


def ask_objects(lab: Experiment) -> str:
    return groups.ask_objects(lab, msg("Sites"), msg("Elements"))


def ask_data(lab: Experiment, objects: str) -> tuple[Survey, Objects, int]:
    with lab.more(msg("The data")):
        layer = lab.choice("layer", msg("Layer"), LAYERS)
        elements = lab.several("elements", msg("Elements"), SURVEYED, ELEMENTS, 2)
        settings = groups.ask_preparation(lab, objects, log=True)
        seed = lab.seed()
    survey = lab.run(study.load_survey, layer=layer)
    data = lab.run(prepare_objects, table=survey, features=elements, **settings)
    return survey, data, seed


def ask_clusters(lab: Experiment, methods: dict[str, str] = SURVEY_METHODS) -> tuple[Survey, Found]:
    objects = ask_objects(lab)
    method = lab.choice("method", msg("Method"), methods)
    k = lab.slider("k", msg("Number of clusters k"), 2, 8, 3)
    survey, data, seed = ask_data(lab, objects)
    n = len(data.points)
    if k > n:
        raise InputError(msg("{n} elements cannot make {k} clusters. Lower k, or choose more elements.", n=n, k=k))
    clusters = lab.run(find_clusters, data=data, method=method, k=k, seed=seed)
    found = Found(survey, data, clusters, "site" if objects == "rows" else "element")
    named = survey.frame if objects == "rows" else pd.DataFrame({"element": data.columns})
    lab.code(*found.sources, data=partial(with_clusters, named, clusters.labels, clusters.memberships))
    return survey, found


def site_map(lab: Experiment, survey: Survey, found: Found) -> None:
    patches = lab.run(study.map_sites, survey=survey, clusters=found.clusters)
    lab.draw(figures.site_map, survey=survey, clusters=found.clusters)
    lab.finding(
        msg(
            "Cluster {j}, with {sites}, is richest in nickel: a median of {nickel} mg/kg. The method never saw the "
            "map. {alike} of the sites are in the same cluster as their nearest neighbour, and chance gives {chance}.",
            j=patches.richest,
            sites=counted("site", found.clusters.sizes[patches.richest - 1]),
            nickel=number(patches.nickel[patches.richest - 1]),
            alike=percent(patches.share_alike),
            chance=percent(patches.by_chance),
        ),
        to_try=msg("under “The data”, compare the humus with the deep soil, which the dust hardly reaches."),
    )
    groups.notes(lab, found)
    lab.caption(ABOUT)
    groups.sse_working(lab, found)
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


def element_map(lab: Experiment, survey: Survey, found: Found) -> None:
    cluster = lab.choice("mapped", msg("Cluster to map"), range(1, len(found.clusters.sizes) + 1))
    result = lab.run(study.map_elements, survey=survey, data=found.data, clusters=found.clusters, cluster=cluster)
    lab.draw(figures.element_map, survey=survey, result=result)
    lab.finding(
        msg(
            "Cluster {j} holds {elements}. Its level is highest at {east:.0f} km east and {north:,.0f} km north, "
            "where it is {peak:.1f} standard deviations above the mean.",
            j=cluster,
            elements=listed(result.elements),
            east=result.east,
            north=result.north,
            peak=result.peak,
        ),
        to_try=msg("map the other clusters. Elements from one source are high in the same places."),
    )
    groups.notes(lab, found)
    lab.caption(ABOUT)
    total = " + ".join(term(z, 3) for z in result.z)
    lab.working(
        msg(
            r"Take the logarithm of each element, and standardise it to get $z$. A site's level $\bar z$ is the mean "
            "over the cluster's $n_j$ elements. Here is the highest."
        ),
        r"\bar z = \frac{1}{n_j} \sum z",
        rf"\bar z = \frac{{{total}}}{{{len(result.z)}}} = {tex(result.peak, 3)}",
    )


def on_the_map(lab: Experiment) -> None:
    survey, found = ask_clusters(lab)
    if found.noun == "site":
        site_map(lab, survey, found)
    else:
        element_map(lab, survey, found)


def tree(lab: Experiment) -> None:
    _, found = ask_clusters(lab, TREE_METHODS)
    to_try = msg("use single linkage. It joins the sites in a long chain, and is the same as the one-pass method.")
    groups.tree(lab, found, to_try)
    lab.caption(ABOUT)


def profiles(lab: Experiment) -> None:
    _, found = ask_clusters(lab)
    if found.noun == "site":
        to_try = msg("choose other elements under “The data”. Arrows in one direction mark elements that go together.")
        groups.row_profiles(lab, found, to_try, unit="mg/kg", with_scatter=True)
    else:
        groups.column_profiles(lab, found, msg("choose other elements under “The data”."), with_scatter=True)
    lab.caption(ABOUT)


def choose_k(lab: Experiment) -> None:
    with lab.behind_button(msg("Try each k")):
        objects = ask_objects(lab)
        method = lab.choice("method", msg("Method"), SURVEY_METHODS)
        _, data, seed = ask_data(lab, objects)
    if len(data.points) < 3:
        raise InputError(msg("Choosing k needs at least three elements. Choose more."))
    result = lab.run_slow(msg("Trying each k"), count_clusters, data=data, method=method, seed=seed, most=8)
    to_try = msg("use single linkage on the sites. Splitting off one unusual site can give a high silhouette.")
    cluster_counts.show(lab, result, to_try)
    lab.caption(ABOUT)
    cluster_counts.working(lab, result)


topic(
    "ore",
    msg(
        "Nobody has labelled these samples. Which samples belong together, and which elements occur together? "
        "First group twelve drill cores by hand. Then look for patterns among 600 sites of a real survey."
    ),
    msg("The drill cores are simulated. The Kola Project's survey sampled soil and moss in a copper-nickel district."),
    {
        "one_pass": (msg("One pass"), one_pass_tab),
        "spanning": (msg("Spanning tree"), spanning_tree_tab),
        "map": (msg("Survey map"), on_the_map),
        "tree": (msg("Dendrogram"), tree),
        "profiles": (msg("Biplot and profiles"), profiles),
        "choose": (msg("Choosing k"), choose_k),
    },
)
