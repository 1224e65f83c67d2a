"""Clusters in a table, whether the survey's or the reader's own."""

from typing import Any

import numpy as np
import pandas as pd

from prcore import charts
from prcore.charts import Axis
from prcore.charts.biplot import biplot
from prcore.charts.dendrogram import dendrogram, level_between
from prcore.display.blocks import Chart
from prcore.studies.groups import Clusters, KChoice, Likeness, Objects, Profiles
from prcore.studies.plane import window_around
from prcore.tabular.encoding import as_word
from prcore.text.messages import msg, plural, render
from prcore.text.spacing import width_of
from prcore.validation import Array

MOST_CLUSTERS = 20
CLUSTERS = tuple(msg("Cluster {j}", j=j + 1) for j in range(MOST_CLUSTERS))
NAMED = 25  # points, up to which a biplot writes their names
LONGEST_NAME = 40  # characters
_SERIES = np.array(CLUSTERS)


def series_of(labels: Array) -> Array:
    """The name of each point's cluster, for a chart whose `classes` are CLUSTERS."""
    return _SERIES[labels]


def counted(noun: str, n: int) -> str:
    """Such as "3 sites". The noun is "point", "site", "element", "column" or "row"."""
    if noun == "point":
        return plural("{n:,} point", "{n:,} points", n)
    if noun == "site":
        return plural("{n:,} site", "{n:,} sites", n)
    if noun == "element":
        return plural("{n:,} element", "{n:,} elements", n)
    if noun == "column":
        return plural("{n:,} column", "{n:,} columns", n)
    return plural("{n:,} row", "{n:,} rows", n)


def object_names(table: Any, data: Objects, noun: str, naming: str | None, positions: Array) -> list[str]:
    """What some of the clustered objects are called. `naming` is the column that names a table's rows, if any."""
    if data.objects == "columns":
        return [data.columns[i] for i in positions]
    if noun == "site":
        return [site_name(site) for site in table.frame["site"].to_numpy()[positions].tolist()]
    numbers = table.rows[positions].tolist()
    if naming is None:
        return [msg("Row {number}", number=number) for number in numbers]
    column = table.frame[naming]
    is_unique = column.iloc[:1000].is_unique
    names = []
    for number, value in zip(numbers, column.iloc[positions].tolist(), strict=True):
        word = "" if pd.isna(value) else as_word(value)[:LONGEST_NAME]
        if not word:
            word = msg("Row {number}", number=number)
        elif not is_unique:
            word = msg("Row {number} ({name})", number=number, name=word)
        names.append(word)
    return names


def site_name(site: int) -> str:
    return msg("Site {number}", number=site)


def leaf_names(sizes: Array, names: list[str], noun: str) -> list[str]:
    """A leaf's name if it stands alone, or else how many it stands for."""
    return [name if size == 1 else counted(noun, size) for name, size in zip(names, sizes.tolist(), strict=True)]


def scatter(table: Any, data: Objects, clusters: Clusters, noun: str, naming: str | None, height: int = 380) -> Chart:
    drawn = clusters.drawn
    names = object_names(table, data, noun, naming, drawn)
    title = ""
    if len(drawn) < len(data.points):
        title = msg("A sample of {n:,}", n=len(drawn))
    has_arrows = data.objects == "rows" and not data.is_spectrum  # neighbouring wavelengths would all point one way
    return biplot(
        data.scores[drawn],
        data.components,
        data.columns,
        data.shares,
        alt=msg("{objects} on their first two principal components, by cluster.", objects=counted(noun, len(drawn))),
        series=series_of(clusters.labels[drawn]),
        classes=CLUSTERS,
        tips=names,
        most_arrows=8 if has_arrows else 0,
        named=len(drawn) <= NAMED and max(width_of(render(name)) for name in names) <= 20,
        title=title,
        height=height,
    )


def joined_by(data: Objects, clusters: Clusters) -> str:
    """The metric that a tree's levels are in. Ward's linkage always goes by distance."""
    return "euclidean" if clusters.method == "ward" else data.metric


def tree(table: Any, data: Objects, clusters: Clusters, noun: str, naming: str | None) -> Chart:
    top = clusters.top
    assert top is not None
    k = len(clusters.sizes)
    metric = joined_by(data, clusters)
    axes = {
        "euclidean": msg("Distance at which they join"),
        "correlation": msg("Correlation at which they join"),
        "cosine": msg("Cosine at which they join"),
    }
    names = object_names(table, data, noun, naming, clusters.fitted[top.members])
    return dendrogram(
        top,
        leaf_names(top.sizes, names, noun),
        series_of(clusters.labels[clusters.fitted]),
        joined=len(top.sizes) - k,
        axis=axes[metric],
        alt=msg("The dendrogram, cut to leave {k} clusters.", k=k),
        classes=CLUSTERS,
        similarity=metric != "euclidean",
        cut=level_between(top, k),
        height=375,
    )


def deviations(profiles: Profiles) -> Chart:
    return charts.heatmap(
        profiles.deviations.T,
        profiles.features,
        range(1, len(profiles.deviations) + 1),
        alt=msg("Each cluster's mean of each feature, in standard deviations from the overall mean."),
        column_title=msg("Cluster"),
        format="+.1f",
        title=msg("Standard deviations from the mean"),
        height=380,
    )


def correlations(likeness: Likeness) -> Chart:
    names = [msg("{name} ({j})", name=name, j=j) for name, j in zip(likeness.names, likeness.numbers, strict=True)]
    title = msg("Correlations") if likeness.is_complete else msg("Correlations among {n} of them", n=len(names))
    alt = msg("The correlation of each pair, in the order of their clusters.")
    return charts.heatmap(likeness.correlations, names, names, alt, title=title, height=380)


def scatter_and_profiles(
    table: Any, data: Objects, clusters: Clusters, noun: str, naming: str | None, profiles: Profiles | Likeness
) -> tuple[Chart, Chart]:
    beside = deviations(profiles) if isinstance(profiles, Profiles) else correlations(profiles)
    return scatter(table, data, clusters, noun, naming), beside


def guides_to_k(result: KChoice) -> tuple[Chart, ...]:
    counts = result.counts
    last = int(counts.k[-1])
    curves = [
        _against_k(counts.k, counts.sse, counts.elbow, last, msg("Look for the elbow"), msg("Sum of squared errors")),
        _against_k(
            counts.k[1:],
            counts.silhouettes[1:],
            counts.best_silhouette,
            last,
            msg("Higher is better"),
            msg("Mean silhouette"),
        ),
    ]
    if counts.bic is not None and counts.best_bic is not None:
        known = np.isfinite(counts.bic)
        curves.append(
            _against_k(counts.k[known], counts.bic[known], counts.best_bic, last, msg("Lower is better"), msg("BIC"))
        )
    return tuple(curves)


def _against_k(k: Array, values: Array, best: int | None, last: int, title: str, name: str) -> Chart:
    is_best = k == (best or 0)
    return charts.plot(
        charts.line(k, values, dots=True),
        charts.rings(k[is_best], values[is_best]),
        x=Axis(msg("Number of clusters k"), (0.5, last + 0.5), format="d"),
        y=name,
        window=window_around(np.column_stack([k, values])),
        title=title,
        alt=msg("{measure} against the number of clusters. A ring marks the k that it suggests.", measure=name),
    )
