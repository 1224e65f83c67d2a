"""Which column of a table is the label, which are features, and which would only mislead."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.names import matching, name_key, names_a_label
from prcore.io.table import Table
from prcore.progress import report, track
from prcore.tabular.replicates import naming_column
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural
from prcore.validation import Array

_MAYBE_LABEL = re.compile(r"(?:.* )?(?:type|group|category|variety|cultivar|kind|style|status|grade|stage)")
_NUMBERING = re.compile(r"#|n[or°]|num|number|index|idx|rows?|obs|unnamed: 0|\.\.\.1|序号")
_COUNTER = re.compile(r".*[ .-](?:no|nr|num|number|#|index)\.?|reading|run|injection|vial|seq|sequence")
_CODE = re.compile(
    r"(?:.*[ .-])?(?:id|code)|(?:sample|specimen|site|subject|patient|respondent|case|record|station|serial|row)"
    r"(?:[ .-]*(?:id|no|nr|number|#))?|.*编号"
)
_GENERATED = re.compile(r"column [0-9]+")
_DATE_NAME = re.compile(r"(?:.* )?(?:date|datetime|timestamp)|date .*|.*日期")
_DATE = re.compile(
    r"(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[ -][A-Za-z]{3,9}[ -]\d{2,4}"
    r"|[A-Za-z]{3,9} \d\d?, \d{4}|\d\d?:\d\d).*"
)
_MOST_CATEGORIES = 1000
_ENOUGH_ROWS = 20_000  # to show that a column is text, which is costly to compare in full
_ONE_CLASS_ROWS = 10  # in a smaller class, it is no surprise if the others have one row each
_AT_EACH_END = 30  # columns of a wide table that may be a copy of the label, whatever their names

EMPTY = msg("It is empty.")
CONSTANT = msg("It never changes.")
DATES = msg("It holds dates or times.")
ROW_NUMBERS = msg("It numbers the rows.")
CODES = msg("It holds codes or names.")
FREE_TEXT = msg("It is free text.")
META = msg("The file says that it is not a feature.")
COPY = msg("It is another form of the label.")
LIKE_A_LABEL = msg("It looks like a label.")


@dataclass(frozen=True)
class Roles:
    label: Any  # None if no column looks like one
    features: tuple[Any, ...] = field(repr=False)
    left_out: dict[Any, str]  # each with the reason

    @property
    def identifiers(self) -> list[Any]:
        """The columns that could name the rows."""
        return [name for name, reason in self.left_out.items() if reason in (ROW_NUMBERS, CODES, FREE_TEXT, META)]


def as_frame(table: Table | pd.DataFrame) -> pd.DataFrame:
    frame = table.frame if isinstance(table, Table) else table
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Pass a DataFrame, or what read_table returns, not a {type(table).__name__}.")
    if frame.columns.has_duplicates:
        repeated = quoted(frame.columns[frame.columns.duplicated()])
        raise InputError(msg("Several columns are named {names}: rename them.", names=repeated))
    if frame.empty:
        raise InputError(msg("The table has no rows or no columns: add some."))
    return frame


def match_columns(frame: pd.DataFrame, wanted: Any) -> list[Any]:
    """The frame's own name for each wanted column, whatever its letter case."""
    present = dict.fromkeys(frame.columns.tolist())
    if all(name in present for name in wanted):
        return list(wanted)
    found = matching(wanted, present)
    if missing := [name for name in wanted if name not in found]:
        raise InputError(
            plural(
                "The table lacks the column {missing}. It has {present}: add what is missing, or correct the names.",
                "The table lacks the columns {missing}. It has {present}: add what is missing, or correct the names.",
                len(missing),
                missing=quoted(missing),
                present=quoted(present, 8),
            )
        )
    return [found[name] for name in wanted]


def is_numeric(dtype: Any) -> bool:
    return dtype.kind in "iuf"


def propose(table: Table | pd.DataFrame, label: Any = None) -> Roles:
    """The label, by default the likeliest, and every other column as a feature unless there is a reason against it."""
    frame = as_frame(table)
    declared = table.roles if isinstance(table, Table) else {}
    left_out = _unsuitable(frame) | {name: META for name, role in declared.items() if role == "meta"}
    if label is None:
        label = next((name for name, role in declared.items() if role == "label"), None)
    if label is None:
        label = _likeliest_label(frame, left_out)
    return with_label(frame, left_out, label)


def with_label(frame: pd.DataFrame, left_out: Mapping[Any, str], label: Any) -> Roles:
    """The roles under a label, given the reasons against columns under any other."""
    reasons = {name: reason for name, reason in left_out.items() if reason != COPY}
    if label is not None:
        (label,) = match_columns(frame, [label])
        reasons |= dict.fromkeys(_copies_of(label, frame, reasons), COPY)
    features = tuple(name for name in frame.columns.tolist() if name not in reasons and name != label)
    return Roles(label, features, reasons)


def without_label(table: Table | pd.DataFrame, roles: Roles) -> Roles:
    """The roles for clustering, where a label is not needed: it is left out only if there is a sign that it is one."""
    frame = as_frame(table)
    label = roles.label
    declared = isinstance(table, Table) and label in table.roles
    if label is None or not roles.features or not (declared or _is_plainly_a_label(frame, roles)):
        return with_label(frame, roles.left_out, None)
    left_out = roles.left_out | {label: LIKE_A_LABEL}
    naming = naming_column(frame, label, roles.features)  # as a feature, it would pull each sample's rows together
    if naming in roles.features and len(roles.features) > 1:
        left_out[naming] = CODES
    return Roles(label, tuple(name for name in roles.features if name not in left_out), left_out)


def left_out_notes(left_out: Mapping[Any, str]) -> list[str]:
    """A note for each reason, which names its columns."""
    by_reason: dict[str, list[Any]] = {}
    for name, reason in left_out.items():
        by_reason.setdefault(reason, []).append(name)
    return [
        plural(
            "{names} is left out. {reason}",
            "{names} are left out, each for this reason: {reason}",
            len(names),
            names=quoted(names),
            reason=reason,
        )
        for reason, names in by_reason.items()
    ]


def _unsuitable(frame: pd.DataFrame) -> dict[Any, str]:
    reasons = {}
    for position, (name, column) in enumerate(frame.items()):
        report(position / frame.shape[1])
        key = name_key(name)
        if is_numeric(column.dtype):
            reason = _against_numbers(key, column.to_numpy(float, na_value=np.nan), position)
        else:
            reason = _against_words(key, column)
        if reason:
            reasons[name] = reason
    return reasons


def _against_numbers(name: str, values: Array, position: int) -> str:
    """Being unique or sorted is not enough: the column must also count the rows, or be named like a code."""
    values = values[np.isfinite(values)]
    if not len(values):
        return EMPTY
    if values.min() == values.max():
        return CONSTANT
    if _DATE_NAME.fullmatch(name):  # a spreadsheet keeps a date as a count of days
        return DATES
    if (values != values.round()).any():
        return ""
    distinct = len(np.unique(values))
    if distinct == len(values) > 2 and _numbers_the_rows(name, values, position):
        return ROW_NUMBERS
    if _CODE.fullmatch(name) and distinct > min(20, len(values) / 2):
        return CODES
    return ""


def _numbers_the_rows(name: str, values: Array, position: int) -> bool:
    """For whole numbers that are all different."""
    steps = np.diff(values)
    rising = (steps > 0).all()
    counts = values.min() in (0, 1) and np.ptp(values) == len(values) - 1
    if _NUMBERING.fullmatch(name) or (counts and (rising or position == 0)):
        return True
    if _COUNTER.fullmatch(name):  # an instrument's, which gives the label away if classes were measured in turn
        return bool(rising or np.median(np.diff(np.sort(values))) == 1)
    return bool(rising and name == "column 1" and np.median(steps) == 1)  # an index from which rows were deleted


def _against_words(name: str, column: pd.Series) -> str:
    codes, words = pd.factorize(column.array[:_ENOUGH_ROWS])
    if len(column) > _ENOUGH_ROWS and len(words) <= _MOST_CATEGORIES:
        codes, words = pd.factorize(column.array)
    codes = codes[codes >= 0]
    distinct = len(words)
    if distinct == 0:
        return EMPTY
    sampled, repeats = np.unique(codes[:: max(1, len(codes) // 50)], return_counts=True)
    sample = [str(word) for word in words.take(sampled).tolist()]
    is_date = [bool(_DATE.fullmatch(word)) for word in sample]
    if column.dtype.kind in "mM" or repeats @ is_date > 0.8 * repeats.sum():
        return DATES
    if distinct == 1:
        return CONSTANT
    varied = distinct > 10 and (distinct > len(codes) / 2 or distinct > _MOST_CATEGORIES)
    if not (varied or distinct == len(codes) or (distinct > 20 and _CODE.fullmatch(name))):
        return ""
    spaces = [word.count(" ") for word in sample]
    return FREE_TEXT if np.average(spaces, weights=repeats) >= 2 else CODES


def _likeliest_label(frame: pd.DataFrame, left_out: dict[Any, str]) -> Any:
    """By its name; or else the last column, a column of words, or the first column, if it could hold classes."""
    from_the_right = [name for name in frame.columns.tolist() if name not in left_out][::-1]
    numeric = {name for name, dtype in frame.dtypes.items() if is_numeric(dtype)}
    worded = [name for name in from_the_right if name not in numeric]
    last = from_the_right[:1]
    few = min(40, len(frame) // 3)
    rules = (  # the candidates, and the most classes that one of numbers may have
        (filter(names_a_label, from_the_right), limits.CLASSES),
        (last if not worded or worded[:1] == last else [], few),
        (filter(_may_name_a_label, from_the_right), 40),
        (last, 2),
        (worded, 0),
        (from_the_right[-1:], few),
    )
    for candidates, most in rules:
        for name in candidates:
            if problem_with_label(name, frame[name]) or (name in numeric and frame[name].nunique() > most):
                continue
            if names_a_label(name) or not _is_one_class_and_strays(frame[name]):
                return name
    return None


def _is_one_class_and_strays(column: pd.Series) -> bool:
    """Such as an instrument's "Sample" for every row but one blank."""
    first, second = column.value_counts().iloc[:2]
    return bool(first >= _ONE_CLASS_ROWS and second == 1)


def _may_name_a_label(name: Any) -> bool:
    return bool(_MAYBE_LABEL.fullmatch(name_key(name)))


def _is_plainly_a_label(frame: pd.DataFrame, roles: Roles) -> bool:
    """By its words or its name or, with no header, as the only column of whole numbers. Q6 after Q5 is not one."""
    if not is_numeric(frame[roles.label].dtype) or names_a_label(roles.label) or _may_name_a_label(roles.label):
        return True
    whole = {name for name, dtype in frame.dtypes.items() if dtype.kind in "iu"}
    return bool(_GENERATED.fullmatch(str(roles.label))) and whole.isdisjoint(roles.features)


def _copies_of(label: Any, frame: pd.DataFrame, left_out: Mapping[Any, str]) -> list[Any]:
    """The columns that are the label under other names, or that merge or divide its classes and are named so."""
    codes, classes = pd.factorize(frame[label])
    if not 1 < len(classes) <= limits.CLASSES:
        return []
    names = [name for name in frame.columns.tolist() if name != label and name not in left_out]
    at_the_ends = {*names[:_AT_EACH_END], *names[-_AT_EACH_END:]}
    copies = []
    for name in track(names):
        if name not in at_the_ends and not names_a_label(name):
            continue
        own, levels = pd.factorize(frame[name])
        both = (codes >= 0) & (own >= 0)
        if both.sum() < max(3 * len(classes), 3 * len(levels), len(frame) / 2):
            continue
        pairs = len(np.unique(own[both] * len(classes) + codes[both]))
        follows_the_label = pairs == len(np.unique(codes[both]))
        settles_the_label = pairs == len(np.unique(own[both]))
        if (
            (follows_the_label and settles_the_label and pairs > 2)
            or (follows_the_label and (names_a_label(name) or _CODE.fullmatch(name_key(name))))
            or (settles_the_label and (names_a_label(name) or _may_name_a_label(name)))
        ):
            copies.append(name)
    return copies


def problem_with_label(name: Any, column: pd.Series) -> str:
    """Why a column cannot serve as the classes, or "" if it can."""
    labels = column.dropna()
    classes = labels.nunique()
    if classes == 0:
        return msg("“{name}” holds no labels. Choose another column, or add rows.", name=name)
    if classes == 1:
        return msg("“{name}” holds only one class. Choose another column, or add rows.", name=name)
    if is_numeric(labels.dtype):
        has_fractions = bool((labels != labels.round()).any())
        most = min(20, max(2, len(labels) / 4)) if has_fractions else max(20, len(labels) / 2)
        if classes > most:
            return msg(
                "“{name}” looks continuous: it has {values:,} different numbers in {rows:,} rows. A classifier "
                "predicts classes, so choose another column, or group the values into a few ranges.",
                name=name,
                values=classes,
                rows=len(labels),
            )
    if classes > limits.CLASSES:
        return msg(
            "“{name}” has {classes:,} classes, and the limit is {limit}. Choose another column, merge the rare "
            "classes or, if the values are continuous, group them into ranges.",
            name=name,
            classes=classes,
            limit=limits.CLASSES,
        )
    return ""
