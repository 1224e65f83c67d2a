"""What the pages for a reader's own table start from: the table, and the roles proposed for its columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from prcore.datasets import CATALOGUE
from prcore.errors import InputError
from prcore.io.source import Source
from prcore.io.table import Table
from prcore.io.tables import read_table
from prcore.paths import DATASETS
from prcore.studies.result import Result
from prcore.tabular.roles import Roles, is_numeric, propose, with_label, without_label
from prcore.text.messages import msg


def example_table(name: str) -> Table:
    """A bundled table, read as an upload would be. Naming its encoding spares the detector's 26 MB."""
    return read_table(DATASETS / CATALOGUE[name].file, encoding="utf-8")


def own_table(files: Sequence[Source], reading: dict[str, Any]) -> Table:
    """A file, or a file for each class, with any of the reader's decisions overruled."""
    table = read_table(files, **reading)
    check_not_prose(table)
    return table


def second_table(files: Sequence[Source], reading: dict[str, Any], like: Table) -> Table:
    """More rows with the same columns, each read as the first table's was, however few the rows."""
    return read_table(files, like=like, **reading)


def check_not_prose(table: Table) -> None:
    """Any text can be cut into cells, but a table has numbers, or a column in which a few words recur."""
    frame = table.frame
    if any(is_numeric(dtype) for dtype in frame.dtypes):
        return
    if frame.shape[1] > 1 and any(2 * column.nunique() <= column.count() for _, column in frame.items()):
        return
    raise InputError(
        msg(
            "{file} does not look like a table: it has no column of numbers or of categories. If it is one, "
            "choose another separator.",
            file=table.name,
        )
    )


def column_roles(table: Table) -> Roles:
    """The likeliest label, the features, and why each other column is left out."""
    return propose(table)


def roles_with_label(table: Table, roles: Roles, label: str) -> Roles:
    """The features under a label that is not the likeliest."""
    return with_label(table.frame, roles.left_out, label)


def roles_for_clustering(table: Table, roles: Roles) -> Roles:
    """The features when no label is needed."""
    return without_label(table, roles)


@dataclass(frozen=True)
class Size(Result):
    rows: int
    columns: int
    features: int


def size_of(table: Table, features: Sequence[str]) -> Size:
    return Size(len(table.frame), table.frame.shape[1], len(features))
