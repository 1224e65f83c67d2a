"""The drill cores' trees, and maps of the survey."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.charts.dendrogram import dendrogram
from prcore.charts.graph import tree_graph
from prcore.cluster.methods import sample_of
from prcore.display.blocks import Chart
from prcore.figures.groups import CLUSTERS, series_of, site_name
from prcore.studies.groups import DRAWN, Clusters
from prcore.studies.ore.cores import Cores, Cut, Pair, rounded_down
from prcore.studies.ore.survey import LAYERS, Levels, Survey
from prcore.text.lists import some
from prcore.text.messages import msg
from prcore.validation import Array

GROUPS = (*(msg("Group {j}", j=j + 1) for j in range(9)), msg("Alone"))  # the tenth colour is grey
HEIGHT = 390
MOST_NAMED = 12  # elements, in a title or a sentence


def one_pass_step(cores: Cores, pair: Pair) -> tuple[Chart, Chart]:
    tree = core_dendrogram(
        cores,
        pair.groups,
        pair.joined,
        level=pair.similarity if pair.step else None,
        title=msg("Dendrogram") if cores.origin else msg("Simulated drill cores"),
        alt=msg("The dendrogram. The joins that are made by step {step} are in colour.", step=pair.step),
    )
    return tree, similarity_heatmap(cores, cores.similarity, msg("Similarity matrix"))


def similarity_heatmap(cores: Cores, similarity: Array, title: str) -> Chart:
    order = cores.top.members
    names = [cores.names[i] for i in order]
    alt = msg("The similarity of every pair, in the order of the dendrogram.")
    return charts.heatmap(similarity[np.ix_(order, order)], names, names, alt, title=title, height=HEIGHT)


def growing_tree(cores: Cores, cut: Cut, added: int) -> tuple[Chart, Chart]:
    """The spanning tree with its first few links, beside the similarities that they are chosen from."""
    series = np.full(len(cores.names), GROUPS[-1], dtype=object)
    series[cut.links[0, 0]] = GROUPS[0]
    series[cut.links[:added, 1]] = GROUPS[0]
    graph = tree_graph(
        cut.links,
        rounded_down(cut.strengths),
        np.ones(len(cut.links), bool),
        cores.names,
        series,
        GROUPS,
        alt=msg("The maximum spanning tree as it grows. The objects outside it are grey."),
        title=msg("Maximum spanning tree"),
        height=HEIGHT,
        shown=added,
    )
    return graph, similarity_heatmap(cores, cores.similarity, msg("Similarity matrix"))


def spanning_tree(cores: Cores, cut: Cut) -> tuple[Chart, Chart]:
    graph = tree_graph(
        cut.links,
        rounded_down(cut.strengths),
        cut.kept,
        cores.names,
        np.array(GROUPS)[cut.one_pass_groups],
        GROUPS,
        alt=msg("The maximum spanning tree, with the links below {threshold} cut.", threshold=cut.threshold),
        title=msg("Maximum spanning tree"),
        height=HEIGHT,
    )
    tree = core_dendrogram(
        cores,
        cut.one_pass_groups,
        joined=int(cut.kept.sum()),
        level=cut.threshold,
        title=msg("One pass, cut at the same λ"),
        alt=msg("The one-pass dendrogram, cut at the same threshold, {threshold}.", threshold=cut.threshold),
    )
    return graph, tree


def core_dendrogram(cores: Cores, groups: Array, joined: int, level: float | None, title: str, alt: str) -> Chart:
    names = [cores.names[i] for i in cores.top.members]
    if cores.objects == "rows" and cores.rocks:  # add the rock, which the method is not told
        names = [msg("{rock}: {sample}", rock=cores.rocks[i], sample=cores.names[i]) for i in cores.top.members]
    return dendrogram(
        cores.top,
        names,
        np.array(GROUPS)[groups],
        joined,
        axis=msg("Similarity"),
        alt=alt,
        classes=GROUPS,
        similarity=True,
        cut=None if level is None else 1 - level,
        title=title,
        height=HEIGHT,
        legend=False,
    )


def site_map(survey: Survey, clusters: Clusters) -> Chart:
    drawn = np.isin(survey.placed, clusters.drawn)
    rows = survey.placed[drawn]
    east, north = survey.places[drawn].T
    names = None
    title = "" if drawn.all() else msg("A sample of {n:,}", n=len(rows))
    if survey.layer:
        names = [site_name(site) for site in survey.frame["site"].to_numpy()[rows].tolist()]
        title = msg("{layer} at each site of the survey", layer=LAYERS[survey.layer])
    marks = charts.points(east, north, series_of(clusters.labels[rows]), size=48, tips=names)
    return _map(survey, marks, title, alt=msg("The sites on a map, coloured by cluster."))


def element_map(survey: Survey, result: Levels) -> Chart:
    drawn = np.union1d(sample_of(survey.sites, DRAWN, 0), result.levels.argmax())
    east, north = survey.places[drawn].T
    sizes = (18 * 2.2 ** result.levels[drawn].clip(-9, 9)).clip(2, 600)
    elements = some(result.elements[:MOST_NAMED], len(result.elements))
    title = msg("Larger marks have more {elements}", elements=elements)
    if len(drawn) < survey.sites:
        title = msg("Larger marks have more {elements} (a sample of {n:,})", elements=elements, n=len(drawn))
    marks = charts.points(east, north, CLUSTERS[result.cluster - 1], size=sizes, opacity=0.6)
    return _map(survey, marks, title, alt=msg("A map of the level of {elements} at each site.", elements=elements))


def _map(survey: Survey, marks: Layer, title: str, alt: str) -> Chart:
    east, north = (Axis(name, format="d" if survey.layer else None) for name in survey.axes)
    return charts.plot(marks, x=east, y=north, classes=CLUSTERS, equal=survey.equal, title=title, alt=alt, height=400)
