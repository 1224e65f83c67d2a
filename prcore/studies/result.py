"""What every study returns."""

from dataclasses import dataclass, fields, is_dataclass
from textwrap import indent
from typing import Any

import numpy as np
import pandas as pd

from prcore.base import Estimator


@dataclass(frozen=True, eq=False)
class Result:
    """A study's outcome. Visitors share cached results, so nothing may change one.

    Printing it lists the fields, but for those declared with `field(repr=False)`: curves and
    pictures that only a chart needs, and timings, which differ from run to run.
    """

    def __str__(self) -> str:
        return _describe(self)


def _line(name: str, value: Any) -> str:
    text = _describe(value)
    return f"{name}:\n{indent(text, '    ')}" if "\n" in text else f"{name}: {text}"


def _describe(value: Any) -> str:
    if is_dataclass(value) and not isinstance(value, Estimator):
        return "\n".join(_line(field.name, getattr(value, field.name)) for field in fields(value) if field.repr)
    if isinstance(value, pd.DataFrame):
        return value.to_string(max_rows=60, max_cols=20, float_format="{:.6g}".format)
    if isinstance(value, np.ndarray):
        return np.array2string(value, precision=6, suppress_small=True, threshold=200, max_line_width=100)
    if isinstance(value, tuple | list):
        items = [_describe(item) for item in value]
        return "\n".join(items) if any("\n" in item for item in items) else f"({', '.join(items)})"
    return f"{value:.6g}" if isinstance(value, float) else str(value)
