"""Choosing, from a table, the label, the classes and the features that a lab's method needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from prcore.charts import style
from prcore.errors import InputError
from prcore.io.table import Table
from prcore.studies import measurements as study
from prcore.studies.measurements import Measurements
from prcore.tabular.roles import Roles, problem_with_label
from prcore.text.messages import msg, plural
from ui.experiment import Experiment
from ui.tables.table_input import MOST_LISTED, roles_of, roles_without_classes

NO_LABEL = ""
MOST_CLASSES = len(style.SHAPES)  # that a chart can tell apart
MOST_ROWS = 1000
_FIRST = msg("The first class is ω₁, which has the sign +1.")


@dataclass(frozen=True)
class Needs:
    """What a method can take."""

    label: Literal["classes", "optional", "number"] = "classes"  # "optional" is classes, or no label
    least_features: int = 1
    most_features: int | None = None
    most_classes: int = MOST_CLASSES
    most_rows: int = MOST_ROWS


def ask_measurements(lab: Experiment, table: Table, needs: Needs) -> Measurements:
    """The part of a table that the reader picks. A method that takes just two features asks for them as axes."""
    names = table.frame.columns.tolist()
    with lab.more(msg("Choose the columns and classes"), _needs_a_choice(lab, table, needs)), lab.about_columns(names):
        if needs.label == "number":
            label: str | None = _ask_target(lab, table)
            classes = None
        else:
            label = ask_label(lab, table, needs)
            classes = ask_classes(lab, table, label, needs) if label else None
        with lab.about(label or ""):
            features = _ask_features(lab, table, label, needs)
    return lab.run(
        study.table_measurements, table=table, features=features, label=label, classes=classes, most=needs.most_rows
    )


def _needs_a_choice(lab: Experiment, table: Table, needs: Needs) -> bool:
    """Whether the columns that are proposed will not do as they are."""
    if needs.label == "number":
        return True
    label = roles_of(lab, table).label
    features = [name for name in study.numeric_columns(table) if name != label]
    return len(features) < needs.least_features or (label is None and needs.label == "classes")


def _ask_target(lab: Experiment, table: Table) -> str:
    numeric = _numeric(table, without=None, least=2)
    suitable = set(roles_without_classes(lab, table).features)
    likely = [name for name in numeric if name in suitable] or numeric
    return lab.choice("table_target", msg("Column to predict"), numeric, likely[-1])


def ask_label(lab: Experiment, table: Table, needs: Needs) -> str | None:
    names = table.frame.columns.tolist()
    roles = roles_of(lab, table)
    options = {name: name for name in names}
    if needs.label == "optional":
        options = {NO_LABEL: msg("None")} | options
        likely = roles_without_classes(lab, table).label or NO_LABEL
    else:
        likely = roles.label or names[-1]
    label = lab.choice("table_label", msg("Column of classes"), options, likely)
    if label == NO_LABEL:
        return None
    column = table.frame[label]
    one_will_do = needs.label == "optional" and column.nunique() == 1
    problem = problem_with_label(label, column)
    if problem and not one_will_do:
        raise InputError(problem)
    return label


def ask_classes(lab: Experiment, table: Table, label: str, needs: Needs) -> tuple[str, ...]:
    sizes = study.class_sizes(table, label)
    if len(sizes) == 2 and needs.most_classes == 2:
        with lab.about(label):
            first = lab.choice("table_first", msg("First class"), list(sizes), help=_FIRST)
        return (first, *(name for name in sizes if name != first))
    if len(sizes) <= 2:
        return tuple(sizes)
    largest = sorted(sizes, key=lambda name: -sizes[name])[: needs.most_classes]
    usual = [name for name in sizes if name in largest]
    with lab.about(label):
        if needs.most_classes == 2:
            titles = (msg("First class"), msg("Second class"))
            return _ask_two(lab, ("table_first", "table_second"), titles, list(sizes), usual)
        least = 1 if needs.label == "optional" else 2
        return lab.several(
            "table_classes", msg("Classes to use"), list(sizes), usual, least, max_selections=needs.most_classes
        )[: needs.most_classes]


def _ask_features(lab: Experiment, table: Table, label: str | None, needs: Needs) -> tuple[str, ...]:
    numeric = _numeric(table, label, needs.least_features)
    if label is None or needs.label == "number":
        roles = roles_without_classes(lab, table)
    else:
        roles = roles_of(lab, table, label)
    usual = _likely_features(table, numeric, roles, needs.least_features)[: needs.most_features]
    if needs.least_features == needs.most_features == 2:
        titles = (msg("Horizontal axis"), msg("Vertical axis"))
        return _ask_two(lab, ("table_across", "table_up"), titles, numeric, usual)
    if needs.most_features == 1:
        return (lab.choice("table_feature", msg("Feature"), numeric, usual[0]),)
    if len(usual) > MOST_LISTED and not needs.most_features:
        return _ask_among_many(lab, numeric, usual, needs.least_features)
    most = needs.most_features
    return lab.several("table_features", msg("Features"), numeric, usual, needs.least_features, max_selections=most)[
        :most
    ]


def _ask_among_many(lab: Experiment, numeric: list[str], usual: list[str], least: int) -> tuple[str, ...]:
    likely = set(usual)
    unusual = [name for name in numeric if name not in likely]
    most = len(usual) - least
    dropped = lab.several("table_drop", msg("Features to leave out"), usual, (), least=0, max_selections=most)
    added = lab.several("table_add", msg("Columns to put back"), unusual, (), least=0) if unusual else ()
    chosen = (likely - set(dropped[:most])) | set(added)
    return tuple(name for name in numeric if name in chosen)


def _ask_two(
    lab: Experiment, ids: tuple[str, str], titles: tuple[str, str], names: list[str], usual: Sequence[str]
) -> tuple[str, str]:
    """Two different names."""
    first = lab.choice(ids[0], titles[0], names, usual[0])
    others = [name for name in names if name != first]
    second = lab.choice(ids[1], titles[1], others, usual[0] if first == usual[1] else usual[1])
    return first, second


def _numeric(table: Table, without: str | None, least: int) -> list[str]:
    numeric = [name for name in study.numeric_columns(table) if name != without]
    if len(numeric) >= least:
        return numeric
    raise InputError(
        plural(
            "This experiment needs {n} column of numbers as a feature, but {file} has {found}. Check which column "
            "holds the classes, and how the file is read.",
            "This experiment needs {n} columns of numbers as features, but {file} has {found}. Check which column "
            "holds the classes, and how the file is read.",
            least,
            file=table.name,
            found=len(numeric),
        )
    )


def _likely_features(table: Table, numeric: list[str], roles: Roles, least: int) -> list[str]:
    """The columns with no reason against them, and with a value in most rows. Others follow if these are too few."""
    suitable = set(roles.features)
    filled = table.frame[numeric].count() > len(table.frame) / 2
    likely = [name for name in numeric if name in suitable and filled[name]]
    if len(likely) >= least:
        return likely
    others = [name for name in reversed(numeric) if name not in likely]
    enough = [*likely, *others][:least]
    return [name for name in numeric if name in enough]
