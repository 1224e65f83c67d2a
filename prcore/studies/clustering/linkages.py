"""The four linkages on the same points."""

from dataclasses import dataclass, field

import numpy as np

from prcore.cluster.checks import check_cluster_count
from prcore.cluster.dendrogram import Outline, cut, outline
from prcore.cluster.hierarchical import LINKAGES, join_nearest
from prcore.cluster.matching import renumbering
from prcore.cluster.methods import mean_silhouette
from prcore.primitives.distances import euclidean_distances
from prcore.primitives.moments import class_means
from prcore.studies.clustering.points import Scatter
from prcore.studies.result import Result
from prcore.validation import Array

LEAVES = 20  # of a dendrogram


@dataclass(frozen=True)
class Hierarchies(Result):
    last_distances: Array  # of each linkage's last join
    joins: tuple[Array, ...] = field(repr=False)  # in the order of LINKAGES


def join_points(data: Scatter) -> Hierarchies:
    check_cluster_count("k", 2, data.points)
    distances = euclidean_distances(data.points, data.points)
    joins = tuple(join_nearest(distances, linkage) for linkage in LINKAGES)
    return Hierarchies(np.array([each[-1, 2] for each in joins]), joins)


@dataclass(frozen=True)
class Linked(Result):
    linkage: str
    sizes: Array  # largest first
    silhouette: float | None
    matches: int | None  # points that are put with their hidden class
    labels: Array = field(repr=False)
    top: Outline = field(repr=False)


@dataclass(frozen=True)
class Linkages(Result):
    each: tuple[Linked, ...]  # in the order of LINKAGES


def compare_linkages(data: Scatter, hierarchies: Hierarchies, k: int) -> Linkages:
    check_cluster_count("k", k, data.points)
    each = []
    for linkage, joins in zip(LINKAGES, hierarchies.joins, strict=True):
        labels = cut(joins, k)
        colours = renumbering(labels, data.truth, k)  # so that a class keeps its colour
        ranks = colours.argsort().argsort()  # the same order, numbered from 0 with no gaps
        labels = ranks[labels]
        sizes = np.sort(np.bincount(labels))[::-1]
        silhouette = mean_silhouette(data.points, labels)
        each.append(Linked(linkage, sizes, silhouette, data.matched(labels), labels, outline(joins, LEAVES)))
    return Linkages(tuple(each))


def counts_on_the_way(n: int, k: int) -> list[int]:
    """The clusters left at each stage, from n to k. The joins that a dendrogram shows take a stage each."""
    counts = [n]
    while counts[-1] > k:
        left = counts[-1]
        counts.append(left - 1 if left <= LEAVES else max(LEAVES, int(0.8 * left)))
    return counts


@dataclass(frozen=True)
class PartWay(Result):
    linkage: str
    joins: int  # that have been made
    left: int  # clusters
    distance: float  # of the latest join
    alone: Array = field(repr=False)  # true for each point that has joined no other
    means: Array = field(repr=False)  # (n, 2) of each point's cluster


def part_way(data: Scatter, hierarchies: Hierarchies, linkage: str, left: int) -> PartWay:
    """The clusters when so many are left."""
    joins = hierarchies.joins[LINKAGES.index(linkage)]
    made = data.n - left
    labels = cut(joins, left)
    distance = float(joins[made - 1, 2]) if made else 0.0
    alone = np.bincount(labels)[labels] == 1
    return PartWay(linkage, made, left, distance, alone, class_means(data.points, labels, left)[labels])
