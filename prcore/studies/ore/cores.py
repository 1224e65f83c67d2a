"""A dozen simulated drill cores, or a few rows of a table, grouped by one pass and by the maximum spanning tree."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.cluster.dendrogram import Outline, outline
from prcore.cluster.one_pass import Look, one_pass
from prcore.cluster.similarity import similarity_matrix
from prcore.cluster.spanning_tree import cut_below, maximum_spanning_tree
from prcore.features.scaler import Scaler
from prcore.io.table import Table
from prcore.notation import plain
from prcore.primitives.distances import euclidean_distances
from prcore.studies.measurements import class_of_each_row, origin_of, spread_over
from prcore.studies.result import Result
from prcore.tabular.clustering import check_size, prepare
from prcore.text.messages import msg, sentences
from prcore.text.spacing import width_of
from prcore.validation import Array

ELEMENTS = ("Ni", "Cu", "Co", "Cr", "S", "As")
ROCKS: dict[str, tuple[float, ...]] = {  # the simulation's typical contents of the ELEMENTS, in mg/kg
    msg("ore in peridotite"): (14_000, 4_000, 380, 2_000, 45_000, 4),
    msg("ore in gabbro"): (4_500, 9_000, 150, 220, 30_000, 25),
    msg("barren peridotite"): (1_800, 40, 110, 2_800, 400, 1.5),
    msg("barren gabbro"): (110, 120, 40, 260, 900, 2.5),
}
THRESHOLDS = np.arange(-100, 101) / 100  # that a reader can choose
MOST_OBJECTS = 18  # which start nine groups at most, so that each has a colour
SHORT_NAME = 4  # letters, that fit on a node of the spanning tree


@dataclass(frozen=True)
class Cores(Result):
    assays: pd.DataFrame
    objects: str  # "rows" for the samples, or "columns" for the elements
    metric: str
    names: tuple[str, ...]  # of the objects
    values: Array  # a row for each object, after logarithms and scaling
    similarity: Array
    rocks: tuple[str, ...] = field(repr=False)  # of the samples, or what else a table calls them; there may be none
    looks: tuple[Look, ...] = field(repr=False)
    top: Outline = field(repr=False)  # its levels are one minus the similarity
    origin: str | None = field(repr=False)  # in Markdown; None for the simulated cores

    @property
    def joins(self) -> list[Look]:
        return [look for look in self.looks if look.action != "skip"]


def drill_cores(objects: str, metric: str, log: bool, scale: bool, seed: int) -> Cores:
    """Simulate three samples of each rock, in random order, and run the one-pass method on them."""
    rng = np.random.default_rng(seed)
    rocks = tuple(list(ROCKS)[i] for i in rng.permutation(np.repeat(range(len(ROCKS)), 3)))
    typical = np.array([ROCKS[rock] for rock in rocks])
    X = three_digits(typical * 10 ** rng.normal(0, 0.1, typical.shape))
    samples = tuple(str(i + 1) for i in range(len(X)))
    assays = pd.DataFrame({"Sample": samples, "Rock": rocks, **dict(zip(ELEMENTS, X.T, strict=True))})

    Z = Scaler("standard" if scale else "none").fit_transform(np.log10(X) if log else X)
    names = samples if objects == "rows" else ELEMENTS
    return link_up(assays, objects, metric, names, Z if objects == "rows" else Z.T, rocks)


def table_cores(
    table: Table,
    features: tuple[str, ...],
    naming: str | None,
    objects: str,
    metric: str,
    log: bool | None,
    scale: bool,
) -> Cores:
    """Run the one-pass method on a table's rows or columns. `naming` is the column that names the rows, if any."""
    prepared = prepare(table, features, log, scale, objects, "euclidean")
    check_size(prepared.points, objects, metric)
    n = len(table.frame)
    rows = spread_over(np.zeros(n), MOST_OBJECTS) if objects == "rows" else np.arange(n)
    numbers = tuple(str(row + 1) for row in rows.tolist())
    called = () if naming is None else tuple(class_of_each_row(table.frame[naming].iloc[rows]).tolist())
    assays = table.frame.iloc[rows][[*filter(None, [naming]), *features]].reset_index(drop=True)
    origin = sentences(origin_of(table, others=0, gaps=0, used=len(rows)), *map(plain, prepared.notes))

    if objects == "columns":
        if len(prepared.columns) > MOST_OBJECTS:
            origin = sentences(origin, msg("Only the first {n} columns are used.", n=MOST_OBJECTS))
        names = prepared.columns[:MOST_OBJECTS]
        return link_up(assays, objects, metric, names, prepared.points[:MOST_OBJECTS], (), origin)
    are_short_names = len(set(called)) == len(rows) and all(0 < width_of(name) <= SHORT_NAME for name in called)
    if are_short_names:
        return link_up(assays, objects, metric, called, prepared.points[rows], (), origin)
    return link_up(assays, objects, metric, numbers, prepared.points[rows], called, origin)


def link_up(
    assays: pd.DataFrame,
    objects: str,
    metric: str,
    names: tuple[str, ...],
    values: Array,
    rocks: tuple[str, ...],
    origin: str | None = None,
) -> Cores:
    similarity = similarity_matrix(values, metric).round(12)  # so that one of exactly λ is not cut by rounding
    looks = one_pass(similarity)
    top = outline(table_of_joins(looks, len(names)), len(names))
    return Cores(assays, objects, metric, names, values, similarity, rocks, tuple(looks), top, origin)


def example_rows() -> pd.DataFrame:
    return drill_cores("rows", "correlation", log=True, scale=True, seed=1).assays


def three_digits(values: Array) -> Array:
    """As a laboratory reports them."""
    return np.reshape([float(f"{value:.3g}") for value in values.flat], values.shape)


def table_of_joins(looks: Sequence[Look], n: int) -> Array:
    """The one-pass method's joins, in the form that a dendrogram is drawn from."""
    cluster_of = np.arange(n)
    joins: list[tuple[float, ...]] = []
    for look in looks:
        if look.action != "skip":
            first, second = sorted(cluster_of[[look.a, look.b]])
            cluster_of[list(look.group)] = n + len(joins)
            joins.append((first, second, 1 - look.similarity, len(look.group)))
    return np.array(joins)


def groups_after(looks: Sequence[Look], n: int) -> Array:
    """Each object's group, named after its oldest part so that colours stay put, or −1 while it is alone."""
    groups = np.full(n, -1)
    started = 0
    for look in looks:
        members = list(look.group)
        if look.action == "start":
            groups[members] = started
            started += 1
        else:
            known = groups[members]
            groups[members] = known[known >= 0].min()
    return groups


@dataclass(frozen=True)
class Pair(Result):
    """The last pair seen or, at step 0, the first to come."""

    step: int
    names: tuple[str, str]
    similarity: float
    action: str
    group: tuple[str, ...]  # that holds both afterwards
    values: Array  # (2, d)
    numerator: float  # their distance, or their dot product
    denominators: tuple[float, ...]  # the greatest distance, or their two lengths
    joined: int  # how many joins have been made
    groups: Array = field(repr=False)


def after_pairs(cores: Cores, step: int) -> Pair:
    seen = cores.looks[:step]
    look = cores.looks[max(step - 1, 0)]
    values = cores.values[[look.a, look.b]]
    denominators: tuple[float, ...]
    if cores.metric == "euclidean":
        distances = euclidean_distances(cores.values, cores.values)
        numerator = distances[look.a, look.b]
        denominators = (distances.max(),)
    else:
        x, v = values - values.mean(axis=1, keepdims=True) if cores.metric == "correlation" else values
        numerator = x @ v
        denominators = (float(np.linalg.norm(x)), float(np.linalg.norm(v)))
    return Pair(
        step,
        (cores.names[look.a], cores.names[look.b]),
        look.similarity,
        look.action,
        tuple(cores.names[i] for i in look.group),
        values,
        numerator,
        denominators,
        joined=sum(each.action != "skip" for each in seen),
        groups=groups_after(seen, len(cores.names)),
    )


@dataclass(frozen=True)
class Cut(Result):
    threshold: float
    pairs: tuple[tuple[str, str], ...]  # the names at the ends of each link
    strengths: Array
    links_cut: int
    groups: Array  # each object's, counted from 1
    same: bool  # whether the one-pass method, stopped at the threshold, has the same groups
    links: Array = field(repr=False)  # (n − 1, 2)
    kept: Array = field(repr=False)
    one_pass_groups: Array = field(repr=False)


def cut_spanning_tree(cores: Cores, threshold: float) -> Cut:
    n = len(cores.names)
    links, strengths = maximum_spanning_tree(cores.similarity)
    groups = cut_below(links, strengths, threshold)
    kept = strengths >= threshold

    other = groups_after([look for look in cores.looks if look.similarity >= threshold], n)
    numbered = np.where(other >= 0, other, n + np.arange(n))  # each lone object is a group too
    same = np.array_equal(groups[:, None] == groups, numbered[:, None] == numbered)
    pairs = tuple((cores.names[a], cores.names[b]) for a, b in links)
    return Cut(threshold, pairs, strengths, int((~kept).sum()), groups + 1, same, links, kept, other)


def rounded_down(strengths: Array | Sequence[float]) -> Array:
    """The highest threshold that each link survives, so that its label never disagrees with the cut."""
    return THRESHOLDS[np.searchsorted(THRESHOLDS, strengths, side="right") - 1]
