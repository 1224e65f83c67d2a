"""A set of pictures as numbers alone. They are all that training needs, and all that a saved job keeps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from prcore.errors import InputError
from prcore.pictures.features import CLASSICAL, SIZES, Images, all_grey, describe_all
from prcore.text.messages import msg
from prcore.validation import Array

_LARGEST = 1e6  # no feature comes near it


@dataclass(frozen=True, eq=False)
class Descriptions:
    features: dict[str, Array] = field(repr=False)  # (n, d) by the kind of feature
    groups: Array = field(repr=False)  # (n,) near copies share a number
    test: Array = field(repr=False)  # (n,) true for the pictures of a test folder
    grey: bool  # whether no training picture has any colour, so that all are judged by their greys

    def __len__(self) -> int:
        return len(self.groups)

    def arrays(self) -> dict[str, Array]:
        return self.features | {"groups": self.groups, "test": self.test, "grey": np.array([self.grey])}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        """The reverse of `arrays`. They may come from a file, so they are checked."""
        if not _are_sound(arrays):
            raise InputError(msg("The pictures' features in this file are damaged or incomplete. Save the job again."))
        features = {kind: arrays[kind].astype(np.float32) for kind in SIZES if kind in arrays}
        return cls(features, arrays["groups"].astype(int), arrays["test"].astype(bool), bool(arrays["grey"][0]))


Pictures = Images | Descriptions


def descriptions_of(pictures: Pictures, kinds: Iterable[str], groups: Array, test: Array) -> Descriptions:
    """Some kinds of feature of every picture. Pictures that are described already must have those kinds."""
    if isinstance(pictures, Descriptions):
        if not set(kinds) <= set(pictures.features):
            raise InputError(msg("These pictures were saved without that kind of feature. Choose another."))
        return Descriptions({kind: pictures.features[kind] for kind in kinds}, groups, test, pictures.grey)
    grey = all_grey(pictures[row] for row in np.flatnonzero(~test).tolist())
    return Descriptions(describe_all(pictures, kinds, grey), groups, test, grey)


def _are_sound(arrays: Mapping[str, Array]) -> bool:
    if not {*CLASSICAL, "groups", "test", "grey"} <= set(arrays):
        return False
    n = arrays["groups"].size
    shapes: dict[str, tuple[int, ...]] = {"groups": (n,), "test": (n,), "grey": (1,)}
    for kind, size in SIZES.items():
        shapes[kind] = (n, size)
    for name, array in arrays.items():
        if array.shape != shapes.get(name) or array.dtype.kind not in "biuf":
            return False
        if not (np.abs(array) < _LARGEST).all():  # NaN fails too
            return False
    return n > 0 and arrays["groups"].min() >= 0 and arrays["groups"].max() < n
