"""Numbers, arrays and lists as JSON, so that they can pass between the server and a browser.

This file, running.py and judging.py need only NumPy, because they also run in browsers and in downloaded exercises.
"""

import base64
from dataclasses import dataclass
from typing import Any

import numpy as np

MOST_NUMBERS = 50_000  # in one array
MOST_ITEMS = 50  # in a list that is not all numbers
DEEPEST = 6  # lists within lists
_STORED_AS = {"b": "?", "i": "<i4", "f": "<f8"}
_READ_AS = {"b": bool, "i": int, "f": float}


@dataclass(frozen=True)
class Unusable:
    """In place of a value that no exercise asks for, such as a function or a huge array."""

    shape: tuple[int, ...] | None = None


def encode(value: Any, depth: int = 0) -> Any:
    if value is None or isinstance(value, str):
        return value and value[:200]
    if isinstance(value, np.ndarray | np.generic | bool | int | float):
        return _encode_array(np.asarray(value), is_array=isinstance(value, np.ndarray))
    if not isinstance(value, list | tuple) or depth > DEEPEST:
        return {}
    if len(value) <= MOST_ITEMS:
        return [encode(item, depth + 1) for item in value]
    try:
        return encode(np.array(value))
    except ValueError:  # its rows differ in length
        return {}


def _encode_array(array: np.ndarray, is_array: bool) -> dict[str, Any]:
    if array.dtype.kind == "c":
        array = np.real_if_close(array)
    if array.dtype.kind not in "biuf":
        return {}
    if array.size > MOST_NUMBERS:
        return {"shape": array.shape}
    kind = array.dtype.kind.replace("u", "i")
    if kind == "i" and np.abs(array.astype(float)).max(initial=0) >= 2**31:
        kind = "f"
    data = base64.b64encode(array.astype(_STORED_AS[kind]).tobytes()).decode()
    return {"shape": array.shape if is_array else None, "kind": kind, "data": data}


def decode(value: Any) -> Any:
    """What `encode` wrote. Anything else raises ValueError, TypeError or KeyError."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list):
        return [decode(item) for item in value]
    if "data" not in value:
        return Unusable(tuple(map(int, value["shape"][:8])) if "shape" in value else None)
    stored = np.frombuffer(base64.b64decode(value["data"]), _STORED_AS[value["kind"]])
    array: np.ndarray = stored.astype(_READ_AS[value["kind"]])
    return array.item() if value["shape"] is None else array.reshape(value["shape"])
