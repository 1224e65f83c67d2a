"""The named things that a chart tells apart by colour, such as classes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.validation import Array

Series = ArrayLike | None  # one name, or one for each row


def as_list(items: Any) -> list[Any]:
    """One thing or several, as a list in which messages are still messages."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        return [items]
    return np.atleast_1d(items).tolist() if isinstance(items, np.ndarray) else list(items)


def distinct(items: Any) -> list[str]:
    """Each name once, in the order met."""
    return [str(item) for item in dict.fromkeys(as_list(items))]


def positions(column: Array, order: list[str]) -> Array:
    """Each name's place in `order`."""
    place = {name: i for i, name in enumerate(order)}
    return np.array([place[name] for name in column.tolist()], dtype=float)
