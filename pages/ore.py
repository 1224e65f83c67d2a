"""Ore: groups in geochemical data, by hand on drill cores and then on the Kola survey."""

from functools import partial

import numpy as np
import pandas as pd

from prcore.charts import Axis, Layer
from prcore.cluster.methods import METHODS
from prcore.display.blocks import Chart
from prcore.errors import InputError
from prcore.notation import count, number, percent, term, tex
from prcore.studies import groups as shared
from prcore.studies import ore as study
from prcore.studies.groups import Objects
from prcore.studies.ore import ELEMENTS, LAYERS, SURVEYED, Survey
from prcore.tabular.clustering import with_clusters
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.views import cluster_counts, groups
from ui.views.cluster_tree import CLUSTERS
from ui.views.drill_cores import one_pass_tab, spanning_tree_tab
from ui.views.groups import TREE_METHODS, Found

SURVEY_METHODS = {name: title for name, title in METHODS.items() if name != "mixture"}
ABOUT = (
    "These are samples of soil and moss from the Kola copper-nickel district and its surroundings, not of ore. "
    f"Humus and moss mostly record the fallout from smelters. {credit('kola')}"
)


def ask_data(lab: Experiment, objects: str) -> tuple[Survey, Objects, int]:
    with lab.more("The data"):
        layer, elements = (
            lab.choice("layer", "Layer", LAYERS),
            lab.several("elements", "Elements", SURVEYED, ELEMENTS, 2),
        )
        settings, seed = groups.ask_preparation(lab, objects, log=True), lab.seed()
    survey = lab.run(study.load_survey, layer=layer)
    return survey, lab.run(shared.prepare_objects, table=survey, features=elements, **settings), seed


def ask_clusters(lab: Experiment, methods: dict[str, str] = SURVEY_METHODS) -> tuple[Survey, Found]:
    objects, method = groups.ask_objects(lab, "Sites", "Elements"), lab.choice("method", "Method", methods)
    k = lab.slider("k", "Number of clusters k", 2, 8, 3)
    survey, data, seed = ask_data(lab, objects)
    if k > len(data.points):
        raise InputError(
            f"{len(data.points)} elements cannot make {k} clusters. Lower k, or add elements under “The data”."
        )
    clusters = lab.run(shared.find_clusters, data=data, method=method, k=k, seed=seed)
    sites, rows = survey.frame["site"].to_numpy(), objects == "rows"
    found = Found(survey, data, clusters, "site" if rows else "element", lambda at: [f"Site {i}" for i in sites[at]])
    named = survey.frame if rows else pd.DataFrame({"element": data.columns})
    lab.code(*found.sources, data=partial(with_clusters, named, clusters.labels, clusters.memberships))
    return survey, found


def kola_map(layer: Layer, title: str, alt: str) -> Chart:
    east, north = Axis("East (km)", format="d"), Axis("North (km)", format="d")
    return charts.plot(layer, x=east, y=north, classes=CLUSTERS, equal=True, title=title, alt=alt, height=400)


def site_map(lab: Experiment, survey: Survey, found: Found) -> None:
    patches, sites = lab.run(study.map_sites, survey=survey, clusters=found.clusters), np.arange(survey.sites)
    (east, north), richest, n = survey.places.T, patches.nickel.argmax(), survey.sites
    marks = charts.points(east, north, found.series(sites), size=48, tips=found.names(sites))
    lab.chart(kola_map(marks, f"{LAYERS[survey.layer]} at each site of the survey", "The sites on a map, by cluster."))
    lab.finding(
        f"Cluster {richest + 1}, with {count(found.clusters.sizes[richest], 'site')}, is richest in nickel: a median "
        f"of {number(patches.nickel[richest])} mg/kg. The method never saw the map. {percent(patches.alike / n)} "
        f"of sites share a cluster with their nearest neighbour; chance gives {percent(patches.by_chance)}.",
        to_try="under “The data”, take the deep soil, which fallout hardly reaches. Then try single linkage.",
    )
    lab.caption(ABOUT)
    groups.sse_working(lab, found)
    lab.working(
        "Were clusters of sizes $n_j$ scattered at random over the $n$ sites, two neighbours would match this often.",
        r"P = \sum_j \frac{n_j\,(n_j - 1)}{n\,(n - 1)}",
        rf"P = {tex(patches.by_chance, 3)}, \qquad \text{{found: }} \frac{{{patches.alike}}}{{{n}}} = "
        + tex(patches.alike / n, 3),
    )


def element_map(lab: Experiment, survey: Survey, found: Found) -> None:
    levels = lab.run(study.map_elements, survey=survey, data=found.data, clusters=found.clusters)
    j = lab.choice("mapped", "Cluster to map", range(1, len(levels.means) + 1)) - 1
    level, (east, north), members = levels.means[j], survey.places.T, found.members(j, 12)
    marks = charts.points(east, north, CLUSTERS[j], size=(18 * 2.2**level).clip(2, 600), opacity=0.6)
    lab.chart(kola_map(marks, f"Larger marks have more {members}", f"The level of {members} at each site."))
    i = level.argmax()
    lab.finding(
        f"Cluster {j + 1} holds {members}. Its level peaks {east[i]:.0f} km east and {north[i]:,.0f} km north, at "
        f"{level[i]:.1f} standard deviations above the mean.",
        to_try="map the other clusters. Elements from one source rise in the same places.",
    )
    lab.caption(ABOUT)
    z = levels.z[i, found.clusters.labels == j]
    lab.working(
        "A site's level is the mean, over the cluster's $n_j$ elements, of their standardised logarithms $z$. "
        "Here is the peak.",
        r"\text{level} = \frac{1}{n_j} \sum z",
        rf"\text{{level}} = \frac{{{' + '.join(term(each, 3) for each in z)}}}{{{len(z)}}} = {tex(level[i], 3)}",
    )


def on_the_map(lab: Experiment) -> None:
    survey, found = ask_clusters(lab)
    (site_map if found.data.objects == "rows" else element_map)(lab, survey, found)


def tree(lab: Experiment) -> None:
    _, found = ask_clusters(lab, TREE_METHODS)
    groups.tree(lab, found, "single linkage, which chains the sites, but on the elements is the one-pass method.")
    lab.caption(ABOUT)


def profiles(lab: Experiment) -> None:
    _, found = ask_clusters(lab)
    to_try = "add all twelve elements under “The data”. Arrows that point the same way mark elements that go together."
    if found.data.objects == "rows":
        groups.row_profiles(lab, found, groups.scatter(found), to_try=to_try, unit="mg/kg")
    else:
        groups.column_profiles(lab, found, groups.scatter(found), to_try="add all twelve elements under “The data”.")
    lab.caption(ABOUT)


def choose_k(lab: Experiment) -> None:
    with lab.behind_button("Try each k"):
        objects, method = groups.ask_objects(lab, "Sites", "Elements"), lab.choice("method", "Method", SURVEY_METHODS)
        _, data, seed = ask_data(lab, objects)
    result = lab.run_slow("Trying each k", shared.count_clusters, data=data, method=method, seed=seed, most=8)
    cluster_counts.show(lab, result, "single linkage: a high silhouette can come from splitting off one odd site.")
    lab.caption(ABOUT)
    cluster_counts.working(lab, result)


topic(
    "ore",
    "Nobody has labelled these samples. Which belong together, and which elements travel together? "
    "First group a dozen drill cores by hand, then look for patterns among 600 sites of a real survey.",
    "The drill cores are simulated. The Kola Project's survey sampled soil and moss in a copper-nickel district.",
    {
        "one_pass": ("One pass", one_pass_tab),
        "spanning": ("Spanning tree", spanning_tree_tab),
        "map": ("Survey map", on_the_map),
        "tree": ("Dendrogram", tree),
        "profiles": ("Biplot and profiles", profiles),
        "choose": ("Choosing k", choose_k),
    },
)
