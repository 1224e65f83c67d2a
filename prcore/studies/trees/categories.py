"""Tables of categories for ID3: the cars, or a reader's own."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.datasets import CATALOGUE, labelled
from prcore.errors import InputError
from prcore.io.csv_out import with_columns
from prcore.io.table import Table
from prcore.notation import plain
from prcore.studies.measurements import class_of_each_row, rows_used, spread_over
from prcore.studies.result import Result
from prcore.studies.trees.outline import threshold_in_words
from prcore.tabular.roles import is_numeric
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural, sentences
from prcore.validation import Array

# In the order of the table's columns, which are buying, maint, doors, persons, lug_boot and safety.
CAR_FEATURES: dict[str, str] = {
    "price": msg("Price"),
    "upkeep": msg("Upkeep"),
    "doors": msg("Doors"),
    "seats": msg("Seats"),
    "boot": msg("Luggage"),
    "safety": msg("Safety"),
}
CAR_VALUES: dict[str, str] = {
    "vhigh": msg("very high"),
    "high": msg("high"),
    "med": msg("medium"),
    "low": msg("low"),
    "small": msg("small"),
    "big": msg("big"),
    "5more": "5+",
    "more": "5+",
}
CAR_CLASSES = (msg("acceptable"), msg("good"), msg("unacceptable"), msg("very good"))  # acc, good, unacc and vgood
EXAMPLE_CAR = ("med", "med", "4", "4", "big", "high")
MOST_FEATURES = 8  # this and the next keep the tree within its chart
MOST_VALUES = 8
MOST_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Categories(Result):
    features: tuple[str, ...]
    classes: tuple[str, ...]  # as they are shown, in the sorted order of y
    X: Array = field(repr=False)  # (n, d) text
    y: Array = field(repr=False)
    origin: str = field(repr=False)
    are_cars: bool = field(default=False, repr=False)

    def spelt(self, value: str) -> str:
        return CAR_VALUES.get(value, value) if self.are_cars else value

    def frame(self) -> pd.DataFrame:
        return with_columns(pd.DataFrame(self.X, columns=list(self.features)), {"Class": self.y})


def load_cars() -> Categories:
    cars = labelled("car")
    origin = sentences(CATALOGUE["car"].origin, msg("The classes come from a decision model, not from buyers."))
    return Categories(tuple(CAR_FEATURES.values()), CAR_CLASSES, cars.X, cars.y, origin, are_cars=True)


def usable_columns(table: Table, label: str) -> list[str]:
    """The columns of numbers, and those of a few categories."""
    usable = []
    for name, column in table.frame.items():
        if name != label and (is_numeric(column.dtype) or column.nunique() <= MOST_VALUES):
            usable.append(str(name))
    if not usable:
        raise InputError(
            msg(
                "Besides the classes, ID3 needs a column of numbers, or of at most {most} categories.", most=MOST_VALUES
            )
        )
    return usable


def three_ranges(values: Array) -> Array:
    """The range that each number lies in. The ranges hold about equally many."""
    distinct = np.unique(values)
    thirds = np.quantile(values, [1 / 3, 2 / 3], method="lower")
    below = np.unique(np.searchsorted(distinct[:-1], thirds).clip(max=len(distinct) - 2))
    edges = (distinct[below] + distinct[below + 1]) / 2
    words = [threshold_in_words(edge, distinct) for edge in edges]
    names = [f"≤ {words[0]}", f"> {words[-1]}"]
    if len(words) == 2:
        names.insert(1, f"{words[0]} … {words[1]}")
    return np.array(names)[np.searchsorted(edges, values)]


def table_categories(table: Table, features: tuple[str, ...], label: str, classes: tuple[str, ...]) -> Categories:
    """The rows that have no gap. A column of many different numbers is cut into ranges."""
    y = class_of_each_row(table.frame[label])
    wanted = np.isin(y, [*classes, ""])
    complete = table.frame[[*features, label]].notna().all(axis=1).to_numpy()
    usable = np.flatnonzero(wanted & complete)
    if len(set(y[usable])) < 2:
        raise InputError(msg("Fewer than two classes have a row with no gap. Fill the gaps, or choose other columns."))
    used = usable[spread_over(y[usable], MOST_ROWS)]

    columns = []
    cut = []
    for name in features:
        column = table.frame[name].iloc[used]
        if column.nunique() > MOST_VALUES:
            columns.append(three_ranges(column.to_numpy(float)))
            cut.append(name)
        else:
            columns.append(class_of_each_row(column))
    origin = rows_used(table, wanted, complete, used)
    if cut:
        ranges = plural(
            "ID3 needs categories, so {names} is cut into ranges that hold about equally many rows.",
            "ID3 needs categories, so {names} are each cut into ranges that hold about equally many rows.",
            len(cut),
            names=plain(quoted(cut)),
        )
        origin = sentences(origin, ranges)
    present = tuple(np.unique(y[used]).tolist())
    return Categories(features, present, np.column_stack(columns), y[used], origin)
