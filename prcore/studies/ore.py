"""Groups in geochemical data: a dozen simulated drill cores by hand, then the Kola survey."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd

from prcore.cluster.one_pass import Look, one_pass
from prcore.cluster.similarity import similarity_matrix, squared_distances
from prcore.cluster.spanning_tree import cut_below, maximum_spanning_tree
from prcore.cluster.tree import Outline, outline, tree_of
from prcore.datasets import load_dataset
from prcore.features.scaler import Scaler
from prcore.primitives.moments import class_means
from prcore.studies.groups import Clusters, Objects
from prcore.studies.result import Result
from prcore.validation import Array

ELEMENTS = ("Ni", "Cu", "Co", "Cr", "S", "As")
SURVEYED = (*ELEMENTS, "Fe", "V", "Pb", "Zn", "Mn", "Ba")
LAYERS = {"humus": "Humus", "moss": "Moss", "C horizon": "Deep soil (C horizon)"}
ROCKS = {  # the simulation's typical contents of the ELEMENTS, in mg/kg
    "ore in peridotite": (14_000, 4_000, 380, 2_000, 45_000, 4),
    "ore in gabbro": (4_500, 9_000, 150, 220, 30_000, 25),
    "barren peridotite": (1_800, 40, 110, 2_800, 400, 1.5),
    "barren gabbro": (110, 120, 40, 260, 900, 2.5),
}


@dataclass(frozen=True)
class Cores(Result):
    assays: pd.DataFrame
    names: tuple[str, ...]  # of the objects: the samples or the elements
    values: Array  # a row for each object, after logarithms and scaling
    similarity: Array
    looks: tuple[Look, ...] = field(repr=False)
    top: Outline = field(repr=False)  # its levels are one minus the similarity

    @property
    def joins(self) -> list[Look]:
        return [look for look in self.looks if look.action != "skip"]


def drill_cores(objects: str, metric: str, log: bool, scale: bool, seed: int) -> Cores:
    """Simulate three samples of each rock, in random order, and run the one-pass method on them."""
    rng = np.random.default_rng(seed)
    rocks = rng.permutation(np.repeat(list(ROCKS), 3))
    exact = np.array([ROCKS[rock] for rock in rocks]) * 10 ** rng.normal(0, 0.1, (len(rocks), len(ELEMENTS)))
    X = np.array([[float(f"{value:.3g}") for value in row] for row in exact])  # as a laboratory reports them
    samples = tuple(str(i + 1) for i in range(len(X)))
    assays = pd.DataFrame({"Sample": samples, "Rock": rocks, **dict(zip(ELEMENTS, X.T, strict=True))})
    Z = Scaler("standard" if scale else "none").fit_transform(np.log10(X) if log else X)
    names, values = (samples, Z) if objects == "rows" else (ELEMENTS, Z.T)
    similarity = similarity_matrix(values, metric)
    looks = one_pass(similarity)
    joins = np.array([(look.a, look.b, look.similarity) for look in looks if look.action != "skip"])
    top = outline(tree_of(joins[:, :2], 1 - joins[:, 2]), len(names))
    return Cores(assays, names, values, similarity, tuple(looks), top)


def groups_after(looks: tuple[Look, ...], n: int) -> Array:
    """Each object's group, named by its oldest part so that colours stay put, or −1 while it is alone."""
    groups = np.full(n, -1)
    for started, look in enumerate(look for look in looks if look.action == "start"):
        groups[list(look.group)] = started
    for look in looks:
        members = groups[list(look.group)]
        groups[list(look.group)] = members[members >= 0].min()
    return groups


@dataclass(frozen=True)
class Cut(Result):
    links: Array  # (n − 1, 2)
    strengths: Array
    groups: Array
    one_pass_groups: Array  # from the joins at the threshold or above
    same: bool


def cut_spanning_tree(cores: Cores, threshold: float) -> Cut:
    links, strengths = maximum_spanning_tree(cores.similarity)
    groups, n = cut_below(links, strengths, threshold), len(cores.names)
    other = groups_after(tuple(look for look in cores.looks if look.similarity >= threshold), n)
    together = (other[:, None] == other) & (other >= 0) | np.eye(n, dtype=bool)
    return Cut(links, strengths, groups, other, np.array_equal(groups[:, None] == groups, together))


@dataclass(frozen=True)
class Survey(Result):
    layer: str
    sites: int
    frame: pd.DataFrame = field(repr=False)
    places: Array = field(repr=False)  # kilometres east and north (sites, 2)
    neighbours: Array = field(repr=False)  # each site's nearest


@cache
def _kola() -> pd.DataFrame:
    return load_dataset("kola")


def load_survey(layer: str) -> Survey:
    frame = _kola()
    frame = frame[frame["layer"] == layer].reset_index(drop=True)
    places = frame[["east_m", "north_m"]].to_numpy() / 1000
    distances = squared_distances(places)
    np.fill_diagonal(distances, np.inf)
    return Survey(layer, len(frame), frame, places, distances.argmin(axis=1))


@dataclass(frozen=True)
class Patches(Result):
    """How well clusters that were found from chemistry alone hold together on the map."""

    alike: int  # sites whose nearest neighbour is in the same cluster
    by_chance: float  # the share that would be, were the clusters scattered at random
    nickel: Array  # each cluster's median


def map_sites(survey: Survey, clusters: Clusters) -> Patches:
    labels, sizes, n = clusters.labels, clusters.sizes, survey.sites
    nickel = survey.frame["Ni"].groupby(labels).median().to_numpy()
    return Patches(int((labels == labels[survey.neighbours]).sum()), float(sizes @ (sizes - 1) / (n * (n - 1))), nickel)


@dataclass(frozen=True)
class Levels(Result):
    z: Array  # (sites, elements) standardised logarithms
    means: Array  # (k, sites) over each cluster of elements


def map_elements(survey: Survey, data: Objects, clusters: Clusters) -> Levels:
    z = Scaler().fit_transform(np.log10(survey.frame[list(data.columns)]))
    return Levels(z, class_means(z.T, clusters.labels, len(clusters.sizes)))
