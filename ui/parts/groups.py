"""Clusters in a table: the controls, words and working that the survey and an upload share."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from prcore.cluster import fuzzy_cmeans, gaussian_mixture, hierarchical, kmeans
from prcore.cluster.hierarchical import FEW_POINTS, LINKAGES
from prcore.cluster.methods import METHODS
from prcore.cluster.seeding import plus_plus_centres
from prcore.figures import groups as figures
from prcore.figures.groups import MOST_CLUSTERS as MOST_CLUSTERS
from prcore.figures.groups import counted, leaf_names
from prcore.notation import number, percent, plain, term, tex
from prcore.studies import groups as study
from prcore.studies.groups import Clusters, HasFrame, Objects
from prcore.text.lists import listed, some
from prcore.text.messages import msg, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.parts.linkages import linkage_working
from ui.parts.own_table import unlike

MEASURES = {"euclidean": msg("Distance"), "correlation": msg("Correlation"), "cosine": msg("Cosine")}
TREE_METHODS = {name: METHODS[name] for name in METHODS if name in LINKAGES}
ROWS = msg("Rows")
COLUMNS = msg("Columns")
LAST_JOINS = 12  # that a table lists

# Each method as one listing.
K_MEANS = (kmeans.assign, kmeans.move, kmeans.k_means)
FUZZY_C_MEANS = (fuzzy_cmeans.fuzzy_memberships, fuzzy_cmeans.fuzzy_centres, fuzzy_cmeans.fuzzy_c_means)
EM = (gaussian_mixture.e_step, gaussian_mixture.m_step, gaussian_mixture.em)
JOINING = (hierarchical.distances_to_union, hierarchical.join_nearest)


def ask_objects(lab: Experiment, rows: str = ROWS, columns: str = COLUMNS) -> str:
    return lab.choice("objects", msg("What to cluster"), {"rows": rows, "columns": columns})


def ask_logarithms(lab: Experiment, default: bool | None) -> bool | None:
    """A default of None adds that choice: logarithms of only the skewed columns."""
    label = msg("Take logarithms")
    help = msg("For values that span several powers of ten.")
    if default is not None:
        return lab.toggle("log", label, default, help=help)
    options = {"auto": msg("Of skewed columns"), "1": msg("Of all columns"), "0": msg("Of none")}
    chosen = lab.choice("log", label, options, help=help)
    return None if chosen == "auto" else chosen == "1"


def ask_preparation(lab: Experiment, objects: str, log: bool | None) -> dict[str, Any]:
    """The settings of `prepare_objects`, but for the table and its features."""
    log = ask_logarithms(lab, log)
    scale = lab.toggle("scale", msg("Standardise"), True, help=msg("So that units give no column extra weight."))
    metric = lab.choice("measure", msg("Compare by"), MEASURES, "euclidean" if objects == "rows" else "correlation")
    return {"log": log, "scale": scale, "objects": objects, "metric": metric}


@dataclass(frozen=True)
class Found:
    """Clusters, with what is needed to show them."""

    table: HasFrame
    data: Objects
    clusters: Clusters
    noun: str  # what one object is: "row", "column", "site" or "element"
    naming: str | None = None  # the column that names the rows

    @property
    def settings(self) -> dict[str, Any]:
        """What the figures take."""
        return vars(self)

    def names(self, positions: Array) -> list[str]:
        return figures.object_names(self.table, self.data, self.noun, self.naming, positions)

    def members(self, j: int, most: int = 8) -> str:
        inside = np.flatnonzero(self.clusters.labels == j)
        return some(self.names(inside[:most]), len(inside))

    @property
    def sources(self) -> tuple[Any, ...]:
        if self.clusters.method == "kmeans":
            return K_MEANS, plus_plus_centres
        if self.clusters.method == "fuzzy":
            return FUZZY_C_MEANS, K_MEANS
        if self.clusters.method == "mixture":
            return EM, K_MEANS
        if len(self.clusters.fitted) <= FEW_POINTS:
            return (JOINING,)
        return ((*JOINING, hierarchical.all_joins),)

    @property
    def summary(self) -> str:
        sizes = self.clusters.sizes
        method = METHODS[self.clusters.method]
        objects = counted(self.noun, sizes.sum())
        if len(sizes) == 1:
            return msg("{method} puts the {objects} in one cluster.", method=method, objects=objects)
        if len(sizes) <= 6:
            each = listed(f"{size:,}" for size in sizes)
            outcome = msg(
                "{method} puts the {objects} in clusters of {sizes}.", method=method, objects=objects, sizes=each
            )
        else:
            outcome = msg(
                "{method} puts the {objects} in clusters of {least:,} to {most:,}.",
                method=method,
                objects=objects,
                least=sizes[-1],
                most=sizes[0],
            )
        return sentences(outcome, _verdict(self.clusters))


def _verdict(clusters: Clusters) -> str | None:
    if clusters.sizes[0] == 1:  # then every silhouette is 0, however far apart they are
        return msg("Each is alone in its cluster.")
    if clusters.sizes[0] > 0.95 * clusters.sizes.sum():
        return msg("One cluster holds nearly all of them, and the others are only outliers.")
    if clusters.silhouette is None:
        return None
    score = round(clusters.silhouette, 2)
    if score > 0.5:
        return msg("They are well separated: the silhouette is {score}, where 1 is best.", score=number(score))
    if score > 0.25:
        return msg("They touch: the silhouette is {score}, where 1 is best.", score=number(score))
    return msg("They overlap a lot: the silhouette is {score}, where 1 is best.", score=number(score))


def notes(lab: Experiment, found: Found) -> None:
    said = found.data.notes + found.clusters.notes
    if said:
        lab.caption(sentences(*map(plain, said)))


def scatter(lab: Experiment, found: Found, height: int = 380) -> None:
    lab.draw(figures.scatter, **found.settings, height=height)


def members_table(lab: Experiment, found: Found) -> None:
    sizes = found.clusters.sizes
    members = [found.members(j, 12 if size <= 12 else 4) for j, size in enumerate(sizes)]
    columns = {msg("Cluster"): range(1, len(sizes) + 1), msg("Size"): sizes, msg("Members"): members}
    lab.table(columns, msg("The clusters"))


def sse_working(lab: Experiment, found: Found) -> None:
    clusters = found.clusters
    lab.working(
        msg(
            "After any logarithms and scaling, each object is a point $x$. The sum of squared errors (SSE) adds up "
            r"the squared distance from each point to its own cluster's mean $\mu_j$. Compare it with the same sum "
            r"for the overall mean $\mu$: the clusters explain {share} of the variation.",
            share=percent(clusters.explained, 0),
        ),
        r"1 - \frac{\sum_j \sum_{x \in j} \lVert x - \mu_j \rVert^2}{\sum_x \lVert x - \mu \rVert^2}",
        rf"1 - \frac{{{tex(clusters.sse)}}}{{{tex(found.data.total)}}} = {tex(clusters.explained, 3)}",
    )


def tree(lab: Experiment, found: Found, to_try: str) -> None:
    clusters = found.clusters
    top = clusters.top
    assert top is not None
    lab.draw(figures.tree, **found.settings)
    lab.finding(found.summary, to_try)
    notes(lab, found)

    def parts(side: int) -> list[str]:
        names = found.names(clusters.fitted[top.inside[-LAST_JOINS:, side]])
        return leaf_names(top.part_sizes[-LAST_JOINS:, side], names, found.noun)

    metric = figures.joined_by(found.data, clusters)
    levels = top.levels[-LAST_JOINS:]
    left = np.arange(len(levels), 0, -1)
    columns = {
        msg("One cluster"): parts(0),
        msg("The other"): parts(1),
        MEASURES[metric]: levels if metric == "euclidean" else 1 - levels,
        msg("Clusters left"): left,
    }
    formats: dict[str, str] = {} if metric == "euclidean" else {MEASURES[metric]: ".4f"}
    lab.table(columns, msg("The last joins, in order"), formats, marked=left == len(clusters.sizes))
    linkage_working(lab, clusters.method, top, metric)


def row_profiles(lab: Experiment, found: Found, to_try: str, unit: str = "", with_scatter: bool = False) -> None:
    profiles = lab.run(study.profile_clusters, table=found.table, data=found.data, clusters=found.clusters)
    if with_scatter:
        lab.draw(figures.scatter_and_profiles, **found.settings, profiles=profiles)
    else:
        lab.draw(figures.deviations, profiles=profiles)
    most = profiles.greatest
    feature = plain(most.feature)
    facts = {"j": most.cluster, "objects": counted(found.noun, most.size), "feature": feature, "z": abs(most.deviation)}
    if most.deviation > 0:
        finding = msg(
            "Cluster {j}, with {objects}, differs most: its {feature} is {z:.1f} standard deviations above the mean.",
            **facts,
        )
    else:
        finding = msg(
            "Cluster {j}, with {objects}, differs most: its {feature} is {z:.1f} standard deviations below the mean.",
            **facts,
        )
    lab.finding(finding, to_try)
    notes(lab, found)

    sizes = found.clusters.sizes
    columns: dict[str, Any] = {msg("Cluster"): range(1, len(sizes) + 1), msg("Size"): sizes}
    for name, medians in profiles.medians.items():
        columns[unlike(str(name), columns)] = medians  # the table's own column may be called Size
    lab.table(columns, msg("Medians, in {unit}", unit=unit) if unit else msg("Medians, in the original units"))
    lab.working(
        msg(
            r"A profile compares a cluster's mean $\mu_j$ of a feature with the overall mean $\mu$, in units of the "
            "feature's standard deviation $s$. The values are those that were clustered. Here is {feature} in "
            "cluster {j}.",
            feature=feature,
            j=most.cluster,
        ),
        r"z = \frac{\mu_j - \mu}{s}",
        rf"z = \frac{{{tex(most.mean)} - {term(most.overall)}}}{{{tex(most.spread)}}} = {tex(most.deviation, 3)}",
    )


def column_profiles(lab: Experiment, found: Found, to_try: str, with_scatter: bool = False) -> None:
    likeness = lab.run(study.correlate_columns, data=found.data, clusters=found.clusters)
    if with_scatter:
        lab.draw(figures.scatter_and_profiles, **found.settings, profiles=likeness)
    else:
        lab.draw(figures.correlations, likeness=likeness)
    members = plain(found.members(0))
    if (found.clusters.sizes[1:] < found.clusters.sizes[0]).all():
        lab.finding(msg("The largest cluster holds {members}.", members=members), to_try)
    else:
        lab.finding(msg("No cluster is larger than cluster 1, which holds {members}.", members=members), to_try)
    notes(lab, found)
    members_table(lab, found)
    sse_working(lab, found)
