"""What the pages for a reader's own table start from: the table, and the roles proposed for its columns."""

from typing import Any

from prcore.datasets import CATALOGUE
from prcore.io.source import Source
from prcore.io.tables import Table, read_table
from prcore.paths import DATASETS
from prcore.tabular.roles import Roles, propose


def example_table(name: str) -> Table:
    """A bundled table, read as an upload would be. Naming its encoding spares the detector's 26 MB."""
    return read_table(DATASETS / CATALOGUE[name].file, encoding="utf-8")


def own_table(file: Source, reading: dict[str, Any]) -> Table:
    """A file, with any of the reader's decisions overruled."""
    return read_table(file, **reading)


def column_roles(table: Table) -> Roles:
    """The likeliest label, the features, and why each other column is left out."""
    return propose(table)
