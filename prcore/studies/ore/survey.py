"""The Kola survey or a table with coordinates, and how its clusters lie on the map."""

import re
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd

from prcore.datasets import load_dataset
from prcore.errors import InputError
from prcore.features.scaler import Scaler
from prcore.io.table import Table
from prcore.studies.groups import Clusters, Objects
from prcore.studies.measurements import numeric_columns
from prcore.studies.ore.cores import ELEMENTS
from prcore.studies.result import Result
from prcore.studies.two_features import share_a_scale
from prcore.text.messages import msg
from prcore.validation import Array

SURVEYED = (*ELEMENTS, "Fe", "V", "Pb", "Zn", "Mn", "Ba")
LAYERS = {"humus": msg("Humus"), "moss": msg("Moss"), "C horizon": msg("Deep soil (C horizon)")}
_UNIT = r"(?:[ _(\[（].*)?"
_EAST = re.compile(rf"(?:x|x ?coo\w*|east(?:ing)?|lon|long|longitude|经度|东坐标|x坐标){_UNIT}", re.IGNORECASE)
_NORTH = re.compile(rf"(?:y|y ?coo\w*|north(?:ing)?|lat|latitude|纬度|北坐标|y坐标){_UNIT}", re.IGNORECASE)


@dataclass(frozen=True)
class Survey(Result):
    layer: str | None  # None for a reader's table
    sites: int  # that have a place
    axes: tuple[str, str] = field(repr=False)
    equal: bool = field(repr=False)  # whether the axes share a unit
    frame: pd.DataFrame = field(repr=False)
    placed: Array = field(repr=False)  # (sites,) the frame's rows that have a place
    places: Array = field(repr=False)  # (sites, 2) east and north
    neighbours: Array = field(repr=False)  # each site's nearest


@cache
def kola() -> pd.DataFrame:
    return load_dataset("kola")


def load_survey(layer: str) -> Survey:
    frame = kola()
    frame = frame[frame["layer"] == layer].reset_index(drop=True)
    places = frame[["east_m", "north_m"]].to_numpy() / 1000
    axes = (msg("East (km)"), msg("North (km)"))
    return Survey(layer, len(frame), axes, True, frame, np.arange(len(frame)), places, nearest_others(places))


def example_rows(layer: str = "humus") -> pd.DataFrame:
    return load_survey(layer).frame[["site", "east_m", "north_m", *SURVEYED]]


def coordinates(table: Table) -> list[str]:
    """The columns whose names say east and north, if there are both and the table has other numbers to cluster."""
    numeric = numeric_columns(table)
    east = next(filter(_EAST.fullmatch, numeric), None)
    north = next(filter(_NORTH.fullmatch, numeric), None)
    return [east, north] if east and north and len(numeric) > 3 else []


def table_survey(table: Table, east: str, north: str) -> Survey:
    """Any two columns can be the axes. If they do not share a unit, neighbours are found after standardising."""
    places = table.frame[[east, north]].to_numpy(float, na_value=np.nan)
    placed = np.flatnonzero(np.isfinite(places).all(axis=1))
    if len(placed) < 2:
        raise InputError(msg("Fewer than two rows have a value on both axes. Choose other columns."))
    places = places[placed]
    equal = [east, north] == coordinates(table) or share_a_scale(places, (east, north))
    neighbours = nearest_others(places if equal else Scaler().fit_transform(places))
    return Survey(None, len(placed), (east, north), equal, table.frame, placed, places, neighbours)


def nearest_others(places: Array) -> Array:
    from scipy.spatial import KDTree

    _, two = KDTree(places).query(places, k=[1, 2])
    is_itself = two[:, 0] == np.arange(len(places))  # it may come second, if two sites share a place
    return np.where(is_itself, two[:, 1], two[:, 0])


@dataclass(frozen=True)
class Patches(Result):
    """How well clusters hold together on the map."""

    medians: Array  # of one column, in each cluster
    richest: int  # the cluster with the highest, counted from 1
    alike: int  # sites whose nearest neighbour is in the same cluster
    share_alike: float
    by_chance: float  # the share that would be, if the clusters were scattered at random


def map_sites(survey: Survey, clusters: Clusters, column: str = "Ni") -> Patches:
    medians = survey.frame[column].groupby(clusters.labels).median().to_numpy(float, na_value=np.nan)
    labels = clusters.labels[survey.placed]
    sizes = np.bincount(labels)
    n = survey.sites
    alike = int((labels == labels[survey.neighbours]).sum())
    by_chance = float(sizes @ (sizes - 1) / (n * (n - 1)))
    return Patches(medians, int(np.nanargmax(medians)) + 1, alike, alike / n, by_chance)


@dataclass(frozen=True)
class Levels(Result):
    """How much each site has of one cluster of elements."""

    cluster: int  # counted from 1
    elements: tuple[str, ...]
    peak: float  # the highest level
    east: float  # where that is
    north: float
    z: Array  # each element's standardised value there
    levels: Array = field(repr=False)  # (sites,)


def map_elements(survey: Survey, data: Objects, clusters: Clusters, cluster: int) -> Levels:
    members = np.flatnonzero(clusters.numbers == cluster)
    elements = [data.columns[i] for i in members]
    values = np.log10(survey.frame[elements]) if survey.layer else data.points[members].T
    z = Scaler().fit_transform(values)[survey.placed]
    levels = z.mean(axis=1)
    site = levels.argmax()
    east, north = survey.places[site]
    return Levels(cluster, tuple(elements), levels[site], east, north, z[site], levels)
