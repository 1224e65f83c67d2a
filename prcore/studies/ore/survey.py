"""The Kola survey, and how its clusters lie on the map."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd

from prcore.datasets import load_dataset
from prcore.features.scaler import Scaler
from prcore.primitives.distances import squared_distances
from prcore.studies.groups import Clusters, Objects
from prcore.studies.ore.cores import ELEMENTS
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array

SURVEYED = (*ELEMENTS, "Fe", "V", "Pb", "Zn", "Mn", "Ba")
LAYERS = {"humus": msg("Humus"), "moss": msg("Moss"), "C horizon": msg("Deep soil (C horizon)")}


@dataclass(frozen=True)
class Survey(Result):
    layer: str
    sites: int
    frame: pd.DataFrame = field(repr=False)
    places: Array = field(repr=False)  # kilometres east and north (sites, 2)
    neighbours: Array = field(repr=False)  # each site's nearest


@cache
def kola() -> pd.DataFrame:
    return load_dataset("kola")


def load_survey(layer: str) -> Survey:
    frame = kola()
    frame = frame[frame["layer"] == layer].reset_index(drop=True)
    places = frame[["east_m", "north_m"]].to_numpy() / 1000
    distances = squared_distances(places, places)
    np.fill_diagonal(distances, np.inf)
    return Survey(layer, len(frame), frame, places, distances.argmin(axis=1))


@dataclass(frozen=True)
class Patches(Result):
    """How well clusters that were found from chemistry alone hold together on the map."""

    nickel: Array  # each cluster's median
    richest: int  # the cluster with the most, counted from 1
    alike: int  # sites whose nearest neighbour is in the same cluster
    share_alike: float
    by_chance: float  # the share that would be, if the clusters were scattered at random


def map_sites(survey: Survey, clusters: Clusters) -> Patches:
    labels = clusters.labels
    sizes = clusters.sizes
    n = survey.sites
    nickel = survey.frame["Ni"].groupby(labels).median().to_numpy()
    alike = int((labels == labels[survey.neighbours]).sum())
    by_chance = float(sizes @ (sizes - 1) / (n * (n - 1)))
    return Patches(nickel, int(nickel.argmax()) + 1, alike, alike / n, by_chance)


@dataclass(frozen=True)
class Levels(Result):
    """How much each site has of one cluster of elements."""

    cluster: int  # counted from 1
    elements: tuple[str, ...]
    peak: float  # the highest level
    east: float  # where that is
    north: float
    z: Array  # each element's standardised logarithm there
    levels: Array = field(repr=False)  # (sites,)


def map_elements(survey: Survey, data: Objects, clusters: Clusters, cluster: int) -> Levels:
    elements = [data.columns[i] for i in np.flatnonzero(clusters.numbers == cluster)]
    z = Scaler().fit_transform(np.log10(survey.frame[elements]))
    levels = z.mean(axis=1)
    site = levels.argmax()
    east, north = survey.places[site]
    return Levels(cluster, tuple(elements), levels[site], east, north, z[site], levels)
