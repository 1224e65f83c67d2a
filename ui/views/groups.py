"""Clusters in a table: the controls, biplot, dendrogram and profiles that the survey and an upload share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from prcore.charts.biplot import biplot
from prcore.charts.dendrogram import dendrogram, level_between
from prcore.cluster import fuzzy_cmeans, gaussian_mixture, kmeans, methods
from prcore.cluster.hierarchical import LINKAGES, Hierarchical
from prcore.cluster.methods import METHODS
from prcore.display.blocks import Chart
from prcore.io.csv_out import with_columns
from prcore.notation import count, number, percent, plain, term, tex
from prcore.studies import groups as study
from prcore.studies.groups import Clusters, HasFrame, Objects
from prcore.tabular.clustering import prepare
from prcore.text.lists import listed
from prcore.validation import Array
from ui import charts
from ui.experiment import Experiment
from ui.views.cluster_tree import CLUSTERS, leaf_names, linkage_working

MEASURES = {"euclidean": "Distance", "correlation": "Correlation", "cosine": "Cosine"}
TREE_METHODS = {name: METHODS[name] for name in METHODS if name in LINKAGES}
NAMED = 25  # points, up to which a biplot writes their names
_SOURCES = {"kmeans": kmeans, "fuzzy": fuzzy_cmeans, "mixture": gaussian_mixture}


def ask_objects(lab: Experiment, rows: str = "Rows", columns: str = "Columns") -> str:
    return lab.choice("objects", "Cluster the", {"rows": rows, "columns": columns})


def ask_preparation(lab: Experiment, objects: str, log: bool) -> dict[str, Any]:
    """The settings of `prepare_objects`, but for the table and its features."""
    return {
        "log": lab.toggle("log", "Take logarithms", log, help="For values that span several powers of ten."),
        "scale": lab.toggle("scale", "Standardise", True, help="So that no column counts for more by its units."),
        "objects": objects,
        "metric": lab.choice("measure", "Compare by", MEASURES, "euclidean" if objects == "rows" else "correlation"),
    }


@dataclass(frozen=True)
class Found:
    """Clusters, with what is needed to show them."""

    table: HasFrame
    data: Objects
    clusters: Clusters
    noun: str  # what one object is called
    row_names: Callable[[Array], Sequence[str]]  # from positions

    def names(self, positions: Array) -> Sequence[str]:
        rows = self.data.objects == "rows"
        return self.row_names(positions) if rows else [self.data.columns[i] for i in positions]

    def series(self, positions: Array) -> Array:
        return np.array(CLUSTERS)[self.clusters.labels[positions]]

    def members(self, j: int, most: int = 8) -> str:
        inside = np.flatnonzero(self.clusters.labels == j)
        return listed([*self.names(inside[:most]), *[f"{len(inside) - most:,} more"] * (len(inside) > most)])

    @property
    def sources(self) -> tuple[Any, ...]:
        return _SOURCES.get(self.clusters.method, Hierarchical), methods.partition, prepare

    @property
    def summary(self) -> str:
        sizes, score = self.clusters.sizes, self.clusters.silhouette
        parts = listed(f"{size:,}" for size in sizes) if len(sizes) <= 6 else f"{sizes[-1]:,} to {sizes[0]:,}"
        words = f"{METHODS[self.clusters.method]} puts the {count(sizes.sum(), self.noun)} in "
        if score is None:
            return words + (f"clusters of {parts}." if len(sizes) > 1 else "one cluster.")
        words += f"clusters of {parts}. "
        if sizes[0] > 0.95 * sizes.sum():
            return words + "One holds nearly all: the rest are outliers more than groups."
        verdict = "stand well apart" if score > 0.5 else "touch" if score > 0.25 else "overlap a good deal"
        return words + f"They {verdict}: the silhouette is {number(round(score, 2))}, where 1 is best."


def notes(lab: Experiment, found: Found) -> None:
    if said := found.data.notes + found.clusters.notes:
        lab.caption(" ".join(map(plain, said)))


def scatter(found: Found, height: int = 380) -> Chart:
    data, drawn = found.data, found.clusters.drawn
    scores, names, rows = data.scores[drawn], found.names(drawn), data.objects == "rows"
    written = len(drawn) <= NAMED and max(map(len, names)) <= 20
    return biplot(
        scores,
        data.components,
        data.columns,
        data.shares,
        alt=f"The {found.noun}s on their first two principal components, coloured by cluster.",
        series=found.series(drawn),
        classes=CLUSTERS,
        tips=names,
        most_arrows=8 * rows,
        named=written,
        title=f"A sample of {len(drawn):,}" * (len(drawn) < len(data.points)),
        height=height,
    )


def members_table(lab: Experiment, found: Found) -> None:
    sizes = found.clusters.sizes
    members = [found.members(j, 12 if size <= 12 else 4) for j, size in enumerate(sizes)]
    lab.table({"Cluster": range(1, len(sizes) + 1), "Size": sizes, "Members": members}, "The clusters")


def sse_working(lab: Experiment, found: Found) -> None:
    sse, total = found.clusters.sse, found.data.total
    lab.working(
        rf"After logarithms and scaling, if chosen, each {found.noun} is a point $x$. The sum of squared errors (SSE) "
        r"adds their squared distances to their own cluster's mean $\mu_j$. Set against the same sum about the "
        rf"overall mean $\mu$, it says that the clusters account for {percent(1 - sse / total, 0)} of the variation.",
        r"1 - \frac{\sum_j \sum_{x \in j} \lVert x - \mu_j \rVert^2}{\sum_x \lVert x - \mu \rVert^2}",
        rf"1 - \frac{{{tex(sse)}}}{{{tex(total)}}} = {tex(1 - sse / total, 3)}",
    )


def tree(lab: Experiment, found: Found, to_try: str) -> None:
    clusters, metric = found.clusters, found.data.metric
    top, k, linkage = clusters.top, len(clusters.sizes), clusters.method
    assert top is not None
    similarity = metric != "euclidean" and linkage != "ward"
    measure = MEASURES[metric] if similarity else "Distance"
    lab.chart(
        dendrogram(
            top,
            leaf_names(top.sizes, found.names(clusters.fitted[top.members]), found.noun),
            found.series(clusters.fitted),
            joined=len(top.sizes) - k,
            axis=f"{measure} at which they join",
            alt=f"The tree of joins among the {found.noun}s, cut to leave {k} clusters.",
            classes=CLUSTERS,
            similarity=similarity,
            cut=level_between(top, k),
            height=375,
        )
    )
    lab.finding(found.summary, to_try)
    notes(lab, found)
    joins: Mapping[str, Any] = {
        "This": leaf_names(top.part_sizes[:, 0], found.names(clusters.fitted[top.inside[:, 0]]), found.noun),
        "Joins this": leaf_names(top.part_sizes[:, 1], found.names(clusters.fitted[top.inside[:, 1]]), found.noun),
        measure: 1 - top.levels if similarity else top.levels,
        "Clusters left": np.arange(len(top.levels), 0, -1),
    }
    last = {heading: column[-12:] for heading, column in joins.items()}
    lab.table(last, "The last joins, in order", {measure: ".4f"} if similarity else {}, last["Clusters left"] == k)
    linkage_working(lab, linkage, top, metric)


def row_profiles(lab: Experiment, found: Found, *beside: Chart, to_try: str, unit: str = "") -> None:
    profiles = lab.run(study.profile_clusters, table=found.table, data=found.data, clusters=found.clusters)
    sizes, (j, i), (mean, overall, sd) = found.clusters.sizes, profiles.greatest, profiles.parts
    z, numbers = profiles.deviations[j, i], range(1, len(sizes) + 1)
    alt = "Each cluster's mean of each feature, in standard deviations from the overall mean."
    title = "Standard deviations from the mean"
    lab.chart(
        *beside,
        charts.heatmap(profiles.deviations.T, profiles.features, numbers, alt, None, "Cluster", "+.1f", title, 380),
    )
    lab.finding(
        f"Cluster {j + 1}, with {count(sizes[j], found.noun)}, stands out most: its {plain(profiles.features[i])} is "
        f"{abs(z):.1f} standard deviations {'above' if z > 0 else 'below'} the mean.",
        to_try,
    )
    notes(lab, found)
    medians = with_columns(pd.DataFrame({"Cluster": numbers, "Size": sizes}), dict(profiles.medians.items()))
    lab.table(medians, f"Medians, in {unit or 'the original units'}")
    lab.working(
        r"A profile sets a cluster's mean $\mu_j$ of a feature against the overall mean $\mu$, in units of the "
        f"feature's standard deviation $s$. The values are as they were clustered. Here is cluster {j + 1}'s "
        f"{plain(profiles.features[i])}.",
        r"z = \frac{\mu_j - \mu}{s}",
        rf"z = \frac{{{tex(mean)} - {term(0 if abs(overall) < 1e-9 * sd else overall)}}}{{{tex(sd)}}} = {tex(z, 3)}",
    )


def column_profiles(lab: Experiment, found: Found, *beside: Chart, to_try: str) -> None:
    alike = lab.run(study.correlate_columns, data=found.data, clusters=found.clusters)
    names = [f"{name} ({j + 1})" for name, j in zip(alike.names, alike.labels, strict=True)]
    alt = f"The correlation of each pair of {found.noun}s, in the order of their clusters."
    title = "Correlations" + f" of {len(names)} among them" * (len(names) < len(found.data.points))
    lab.chart(*beside, charts.heatmap(alike.correlations, names, names, alt, title=title, height=380))
    lab.finding(f"The largest cluster holds {plain(found.members(0))}.", to_try)
    notes(lab, found)
    members_table(lab, found)
    sse_working(lab, found)
