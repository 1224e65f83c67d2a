"""The columns by which a table is clustered, and the table with its clusters."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import pandas as pd

from prcore.io.table import Table
from prcore.tabular.clustering import cluster_columns, with_clusters
from prcore.tabular.roles import Roles, is_numeric, left_out_notes
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.parts.groups import Found
from ui.tables import table_input


@dataclass(frozen=True)
class Columns:
    roles: Roles
    naming: str | None  # the column that names the rows, which is never a feature
    features: tuple[str, ...]

    @property
    def notes(self) -> list[str]:
        used = set(self.features)
        return left_out_notes({name: reason for name, reason in self.roles.left_out.items() if name not in used})


def ask_columns(lab: Experiment, table: Table, set_aside: Mapping[str, str] | None = None) -> Columns:
    """`set_aside` has more columns that are not features by default, each with the reason."""
    roles = table_input.roles_without_classes(lab, table)
    roles = replace(roles, left_out={**roles.left_out, **(set_aside or {})})
    likely = roles.identifiers if roles.label is None else [roles.label, *roles.identifiers]
    worded = [name for name, dtype in table.frame.dtypes.items() if not is_numeric(dtype)]
    ids = {f"column {name}": name for name in [*likely, *worded]}
    default = f"column {likely[0]}" if likely else "none"
    naming = ids.get(lab.choice("names", msg("Name the rows by"), {"none": msg("Their numbers")} | ids, default))
    features = table_input.choose_features(lab, table, [] if naming is None else [naming], roles=roles)
    return Columns(roles, naming, features)


def clustered(table: Table, found: Found) -> pd.DataFrame:
    """Every row as it was written, or every column's name, with its cluster."""
    clusters = found.clusters
    if found.data.objects == "rows":
        return table.annotated(cluster_columns(clusters.labels, clusters.memberships))
    return with_clusters(pd.DataFrame({"column": found.data.columns}), clusters.labels, clusters.memberships)
