"""What the case studies share, so that each works on its bundled table and on the reader's own."""

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from prcore.notation import plain, tex
from prcore.studies.measurements import Measurements
from prcore.text.messages import msg, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.inputs import about_data
from ui.parts.own_table import unlike

MOST_FEATURES = 12  # of a table, since a new sample needs a box for each
MOST_WRITTEN = 7  # entries of a vector in the working
REACH = 10  # how far a typed value may lie beyond the table's values, in ranges of its column
REPLICATES = msg(
    "Each row counts as a separate sample. If some rows repeat one specimen, the test looks too good: the page "
    "“Classify a table” keeps such rows together."
)


def ask_sample(
    lab: Experiment, data: Measurements, features: Sequence[str], example: Mapping[str, float], most: float
) -> tuple[float, ...]:
    """A new sample. For the bundled table, it starts as the `example` and each value runs from 0 to `most`."""
    if not data.bundled:
        return ask_values(lab, data)
    with lab.side_by_side():
        return tuple(lab.number(name, data.title(name), 0.0, most, example[name], 0.1) for name in features)


def ask_values(lab: Experiment, data: Measurements) -> tuple[float, ...]:
    """A new sample for the reader's own table. Each box starts at its column's median, and suits its unit."""
    values = []
    with about_data(lab), lab.side_by_side():
        for j, feature in enumerate(data.features):
            column = data.X[:, j]
            span = float(np.ptp(column)) or abs(float(column[0])) or 1.0
            decimals = -math.floor(math.log10(span / 20))
            low = round(float(column.min()) - REACH * span, decimals)
            high = round(float(column.max()) + REACH * span, decimals)
            middle = round(float(np.median(column)), decimals)
            with lab.about(feature):
                values.append(lab.number(f"value_{j}", plain(feature), low, high, middle, 10.0**-decimals))
    return tuple(values)


def note_test(lab: Experiment, data: Measurements) -> None:
    """As `note_origin`, for an experiment that tests on some of the rows."""
    if not data.bundled:
        lab.caption(sentences(data.origin, REPLICATES))


def note_origin(lab: Experiment, data: Measurements) -> None:
    """Say which rows of the reader's table are in use. A bundled table is credited at the top of its page."""
    if not data.bundled:
        lab.caption(data.origin)


def feature_columns(titles: Sequence[str], X: Array, beside: Collection[str]) -> dict[str, Array]:
    """A table's columns for the features. One that is named like a column `beside` them must not replace it."""
    columns: dict[str, Array] = {}
    for title, values in zip(titles, X.T, strict=True):
        columns[unlike(title, [*beside, *columns])] = values
    return columns


def vector(values: Array, digits: int = 4, most: int = MOST_WRITTEN) -> str:
    """LaTeX for a vector. A long one shows its first entries and its last."""
    if len(values) <= most:
        return tex(values, digits)
    entries = [tex(value, digits) for value in values[: most - 2]]
    entries += [r"\ldots", tex(values[-1], digits)]
    return "(" + r",\ ".join(entries) + ")"
