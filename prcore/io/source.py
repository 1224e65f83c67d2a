"""A file to read: a path, or bytes held in memory under a name."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path

from prcore.errors import InputError
from prcore.io.limits import check_bytes
from prcore.text.messages import msg


@dataclass(frozen=True)
class NamedBytes:
    """An upload or pasted text. A script that repeats the job reads a file of the same name, or holds the text."""

    name: str
    data: bytes = field(repr=False)
    typed: bool = field(default=False, repr=False)  # it is UTF-8 from a box or a grid, and nobody has it as a file
    public: bool = field(default=False, repr=False)  # it is a course's or a link's, and not one visitor's own

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


Source = str | PathLike[str] | NamedBytes


def load(source: Source, limit: int, remedy: str) -> NamedBytes:
    """The file's bytes, unless there are more than the limit."""
    if isinstance(source, NamedBytes):
        check_bytes(source.name, len(source.data), limit, remedy)
        return source
    if not isinstance(source, str | PathLike):
        raise InputError(f"Pass a path or NamedBytes(name, data), not a {type(source).__name__}.")
    path = Path(source).expanduser()
    try:
        check_bytes(path.name, path.stat().st_size, limit, remedy)
        return NamedBytes(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(
            msg("{path} cannot be read ({reason}). Check the path.", path=str(path), reason=error.strerror)
        ) from None
