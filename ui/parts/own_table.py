"""What tabs need to work on a table that is not bundled."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

import pandas as pd

from prcore.io.table import Table
from prcore.notation import plain
from prcore.studies.measurements import Measurements
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.inputs import Needs, ask_measurements, data_menu
from ui.tables.public_tables import public_tables
from ui.tables.your_table import YOURS, put_on_show


def table_if_any(lab: Experiment, examples: str, rows: Callable[[], pd.DataFrame]) -> Table | None:
    """The data menu of a tab that has examples of its own, under one title. None stands for those."""
    source = data_menu(lab, {"examples": examples}, lambda _: rows())
    return source if isinstance(source, Table) else None


def table_is_chosen(lab: Experiment) -> bool:
    """Whether the page's data menu, which this tab may not have drawn, stands at a table."""
    return lab.link.public.get("data") in (YOURS, *public_tables(lab))


def measurements_if_any(lab: Experiment, needs: Needs, rows: Callable[[], pd.DataFrame]) -> Measurements | None:
    table = table_if_any(lab, msg("Examples"), rows)
    return None if table is None else ask_measurements(lab, table, needs)


def ask_example(lab: Experiment, id: str, examples: Mapping[str, str], rows_of: Callable[[str], pd.DataFrame]) -> str:
    """One of the examples, whose rows the grid will start from."""
    name = lab.choice(id, msg("Example"), examples)
    put_on_show(lab, partial(rows_of, name))
    return name


def safe(lab: Experiment, words: str) -> str:
    """For Markdown: words that may hold names from the table."""
    return words if lab.bundled else plain(words)


def side_by_side(*columns: tuple[str, Any]) -> dict[str, Any]:
    """Columns with their headings, for a table. A heading that comes from the data may repeat another."""
    table: dict[str, Any] = {}
    for heading, values in columns:
        table[unlike(heading, table)] = values
    return table


def unlike(heading: str, others: Collection[str]) -> str:
    """A heading that looks the same, but is none of the others."""
    while heading in others:
        heading += " "
    return heading
