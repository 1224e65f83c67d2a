"""Part of a table's features, and whether its classes are large enough to hold samples back."""

from dataclasses import replace

import numpy as np

from prcore.errors import InputError
from prcore.studies.measurements import Measurements
from prcore.text.messages import msg
from prcore.validation import Array


def with_features(data: Measurements, features: tuple[str, ...]) -> Measurements:
    titles = tuple(data.title(name) for name in features)
    return replace(data, X=data.columns(features), features=features, titles=titles)


def smallest_class(y: Array) -> tuple[str, int]:
    """The class with the fewest samples, and how many it has."""
    names, sizes = np.unique(y, return_counts=True)
    return str(names[sizes.argmin()]), int(sizes.min())


def check_classes(y: Array, least: int) -> None:
    """There must be two classes or more, each with at `least` so many samples."""
    name, size = smallest_class(y)
    if size == len(y):
        raise InputError(msg("Every complete row is in the class “{name}”. Add rows of another class.", name=name))
    if size < least:
        raise InputError(
            msg(
                "This experiment needs at least {least} samples of each class, but “{name}” has {size}. Add rows, or "
                "leave that class out.",
                least=least,
                name=name,
                size=size,
            )
        )
