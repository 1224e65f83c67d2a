"""A file to read: a path, or bytes held in memory under a name."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike


@dataclass(frozen=True)
class NamedBytes:
    """An upload or pasted text. A script that repeats the job reads a file of the same name."""

    name: str
    data: bytes = field(repr=False)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


Source = str | PathLike[str] | NamedBytes
