"""The controls that the tabs on centroids and neighbours share."""

from typing import Any

import numpy as np

from prcore.datasets import CATALOGUE
from prcore.io.table import Table
from prcore.studies import strata as study
from prcore.studies.measurements import Measurements, bundled_measurements, numeric_columns
from prcore.studies.strata import METALS, STRATA, Places
from prcore.studies.subsets import check_classes
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.inputs import Needs, about_data, ask_measurements, data_menu
from ui.parts.samples import MOST_FEATURES

SCALINGS = {
    "standard": msg("Mean 0, standard deviation 1"),
    "unit_length": msg("Mean 0, column length 1"),
    "range": msg("From 0 to 1"),
    "none": msg("None: the table's units"),
}
METRICS = {"euclidean": msg("Euclidean"), "manhattan": msg("Manhattan"), "mahalanobis": msg("Mahalanobis")}
EXAMPLE = dict(zip(METALS, (1.0, 9.0, 33.0, 15.0, 19.0, 45.0, 65.0), strict=True))
MOST_OF_EACH = 40  # samples, in the worked table of two classes


def ask_data(lab: Experiment) -> tuple[Measurements, Table | None]:
    """The samples and, unless they are the bundled soils, the table that they come from."""
    source = data_menu(lab, {"jura": CATALOGUE["jura"].title}, lambda name: bundled_measurements(name).frame())
    if not isinstance(source, Table):
        return lab.run(bundled_measurements, name=source), None
    lab.aim = msg("Classify a sample by the nearest class centroid, and by a vote of its k nearest neighbours.")
    data = ask_measurements(lab, source, Needs(most_features=MOST_FEATURES))
    check_classes(data.y, least=1)
    return data, source


def ask_measure(lab: Experiment, scaling: str = "standard") -> dict[str, Any]:
    return {
        "scaling": lab.choice("scaling", msg("Scaling"), SCALINGS, scaling),
        "metric": lab.choice("metric", msg("Distance"), METRICS),
    }


def _ask_metals(lab: Experiment) -> tuple[str, ...]:
    return lab.several("metals", msg("Metals"), METALS, METALS)


def ask_part(lab: Experiment, data: Measurements) -> Measurements:
    """Some strata and metals. The classes and features of the reader's own table are picked with the table."""
    classes = data.classes
    features = data.features
    if data.bundled:
        with lab.more(msg("Strata and metals")):
            classes = lab.several("strata", msg("Strata"), STRATA, STRATA, least=2)
            features = _ask_metals(lab)
    return lab.run(study.select, data=data, classes=classes, features=features)


def ask_two_classes(lab: Experiment, data: Measurements) -> Measurements:
    """The first few samples of two classes. A small table of the reader's own is used whole."""
    with about_data(lab):
        first, second = data.classes[:2]
        if len(data.classes) > 2:
            with lab.side_by_side():
                first = lab.choice("first", msg("One class"), data.classes)
                second = lab.choice("second", msg("Another"), [name for name in data.classes if name != first])
        larger = int(max(np.sum(data.y == first), np.sum(data.y == second)))
        most = min(MOST_OF_EACH, larger)
        each = lab.slider("each", msg("Samples of each"), 2, most, 9 if data.bundled else most)
    features = data.features
    if data.bundled:
        with lab.more(msg("Metals")):
            features = _ask_metals(lab)
    return lab.run(study.select, data=data, classes=(first, second), features=features, each=each)


def ask_k(lab: Experiment, data: Measurements) -> int:
    return lab.slider("k", msg("Neighbours k"), 1, study.most_neighbours(data), 5)


def ask_places(lab: Experiment, data: Measurements, table: Table | None) -> Places:
    """The survey's sites, or two columns of the reader's table, such as its coordinates."""
    if table is None:
        return lab.run(study.survey_places, data=data)
    columns = list(dict.fromkeys([*data.features, *numeric_columns(table)]))
    with about_data(lab), lab.side_by_side():
        across = lab.choice("across", msg("Horizontal axis"), columns)
        columns.remove(across)
        up = lab.choice("up", msg("Vertical axis"), columns) if columns else None
    return lab.run(study.table_places, table=table, data=data, across=across, up=up)
