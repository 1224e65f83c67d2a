"""Which column of a table is the label, which are features, and which would only mislead."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.tables import Table, matching, name_key
from prcore.text.lists import quoted
from prcore.validation import Array

_LABEL = re.compile(
    r"y|y ?(?:train|test)|(?:.* )?(?:class(?:es)?|labels?|target|species|diagnosis|outcome|classe|klasse)"
    r"|类别|分类|标签"
)
_MAYBE_LABEL = re.compile(r"(?:.* )?(?:type|group|category|variety|cultivar|kind|status|grade|stage)")
_NUMBERING = re.compile(r"|#|n[or°]|num|number|index|idx|rows?|obs|unnamed: 0|\.\.\.1|序号")
_CODE = re.compile(
    r"(?:.*[ .-])?(?:id|code)|(?:sample|specimen|site|subject|patient|case|record|station|serial|row)"
    r"(?:[ .-]*(?:id|no|nr|number|#))?|.*编号"
)
_DATE_NAME = re.compile(r"(?:.* )?(?:date|datetime|timestamp)|date .*|.*日期")
_DATE = re.compile(
    r"(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[ -][A-Za-z]{3,9}[ -]\d{2,4}"
    r"|[A-Za-z]{3,9} \d\d?, \d{4}|\d\d?:\d\d).*"
)


@dataclass(frozen=True)
class Roles:
    label: Any  # None if no column looks like one
    features: tuple[Any, ...]
    left_out: dict[Any, str]  # each with the reason


def as_frame(table: Table | pd.DataFrame) -> pd.DataFrame:
    frame = table.frame if isinstance(table, Table) else table
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Pass a DataFrame, or what read_table returns, not a {type(table).__name__}.")
    if frame.columns.has_duplicates:
        raise InputError(f"Several columns are named {quoted(frame.columns[frame.columns.duplicated()])}: rename them.")
    if frame.empty:
        raise InputError("The table has no rows or no columns: add some.")
    return frame


def match_columns(frame: pd.DataFrame, wanted: Any) -> list[Any]:
    """The frame's own name for each wanted column, whatever its letter case."""
    present = set(frame.columns.tolist())
    if present.issuperset(wanted):
        return list(wanted)
    found = matching(wanted, dict.fromkeys(frame.columns.tolist()))
    if missing := [name for name in wanted if name not in found]:
        raise InputError(
            f"The table lacks the column{'s' * (len(missing) > 1)} {quoted(missing)}. "
            f"It has {quoted(frame.columns, 8)}: add what is missing, or correct the names."
        )
    return [found[name] for name in wanted]


def is_numeric(dtype: Any) -> bool:
    return dtype.kind in "iuf"


def propose(table: Table | pd.DataFrame) -> Roles:
    """The likeliest label, and every other column as a feature unless there is a reason against it."""
    frame = as_frame(table)
    left_out = _unsuitable(frame)
    label = _likeliest_label(frame, left_out)
    return Roles(label, tuple(name for name in frame if name not in left_out and name != label), left_out)


def _unsuitable(frame: pd.DataFrame) -> dict[Any, str]:
    reasons = {}
    for position, (name, column) in enumerate(frame.items()):
        if is_numeric(column.dtype):
            reason = _against_numbers(name_key(name), column.to_numpy(float, na_value=np.nan), position)
        else:
            reason = _against_words(name_key(name), column.dropna())
        if reason:
            reasons[name] = reason
    return reasons


def _against_numbers(name: str, values: Array, position: int) -> str:
    """Being unique or sorted is not enough: the column must also count the rows, or be named like a code."""
    values = values[np.isfinite(values)]
    if not len(values):
        return "it is empty"
    if values.min() == values.max():
        return "it never changes"
    if _DATE_NAME.fullmatch(name):  # a spreadsheet keeps a date as a count of days
        return "it holds dates or times"
    if (values != values.round()).any():
        return ""
    distinct = len(np.unique(values))
    unique = distinct == len(values) > 2
    counts_rows = unique and values.min() in (0, 1) and np.ptp(values) == distinct - 1
    rising = (np.diff(values) > 0).all()
    if (counts_rows and (rising or position == 0)) or (unique and _NUMBERING.fullmatch(name)):
        return "it numbers the rows"
    if unique and rising and name == "column 1" and np.median(np.diff(values)) == 1:
        return "it numbers the rows"
    return "it holds codes" if _CODE.fullmatch(name) and distinct > min(20, len(values) / 2) else ""


def _against_words(name: str, words: pd.Series) -> str:
    if words.empty:
        return "it is empty"
    sample = [str(word) for word in words.iloc[:: max(1, len(words) // 50)].tolist()]
    if words.dtype.kind in "mM" or np.mean([bool(_DATE.fullmatch(word)) for word in sample]) > 0.8:
        return "it holds dates or times"
    distinct = words.nunique()
    if distinct == 1:
        return "it never changes"
    varied = distinct > 10 and (distinct > len(words) / 2 or distinct > 5 * limits.CLASSES)
    if varied or distinct == len(words) or (distinct > 20 and _CODE.fullmatch(name)):
        return "it is free text" if np.mean([word.count(" ") for word in sample]) >= 2 else "it holds codes or names"
    return ""


def _likeliest_label(frame: pd.DataFrame, left_out: dict[Any, str]) -> Any:
    """By its name; or else the last column, a column of words, or the first column, if it could hold classes."""
    names = [name for name in frame.columns.tolist() if name not in left_out][::-1]
    keys = {name: name_key(name) for name in names}
    words = {name for name, dtype in frame.dtypes.items() if not is_numeric(dtype)}

    def could_be(name: Any, most: int) -> bool:
        return not problem_with_label(name, frame[name]) and (name in words or frame[name].nunique() <= most)

    for candidates, most in (
        ((name for name in names if _LABEL.fullmatch(keys[name])), limits.CLASSES),
        (names[:1] if words.isdisjoint(names) or words.issuperset(names[:1]) else [], min(40, len(frame) // 3)),
        ((name for name in names if _MAYBE_LABEL.fullmatch(keys[name])), 40),
        (names[:1], 2),
        ((name for name in names if name in words), 0),
        (names[-1:], min(40, len(frame) // 3)),
    ):
        for name in candidates:
            if could_be(name, most):
                return name
    return None


def problem_with_label(name: Any, column: pd.Series) -> str:
    """Why a column cannot serve as the classes, or "" if it can."""
    labels = column.dropna()
    k = labels.nunique()
    if k < 2:
        return f"“{name}” holds {'only one class' if k else 'no labels'}. Choose another column, or add rows."
    if is_numeric(labels.dtype):
        fractions = bool((labels != labels.round()).any())
        if (fractions and k > min(20, max(2, len(labels) / 4))) or k > max(20, len(labels) / 2):
            return (
                f"“{name}” looks continuous: it has {k:,} different numbers in {len(labels):,} rows. A classifier "
                "predicts classes, so choose another column, or group the values into a few ranges."
            )
    if k > limits.CLASSES:
        return (
            f"“{name}” has {k:,} classes, and the limit is {limits.CLASSES}. Choose another column, merge the rare "
            "classes or, if the values are continuous, group them into ranges."
        )
    return ""
