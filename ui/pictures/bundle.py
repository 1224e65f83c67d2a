"""The one file in which the browser sends many pictures, so that the limit on a file holds for all of them.

It is a line of JSON, a list with each file's [path, size], followed by the files' bytes in that order.
"""

import json
from collections.abc import Sequence

from prcore.errors import InputError
from prcore.io.archive import MOST_ENTRIES, tidy_name
from prcore.io.source import NamedBytes
from prcore.text.messages import msg

NAME = "pictures.bundle"
LONGEST_INDEX = 2 << 20  # bytes
LONGEST_PATH = 1024  # characters


def unpack(files: Sequence[NamedBytes]) -> tuple[NamedBytes, ...]:
    """The files in a bundle. Any other file stands for itself."""
    unpacked: list[NamedBytes] = []
    for file in files:
        unpacked += _members(file.data) if file.name == NAME else [file]
    return tuple(unpacked)


def _members(data: bytes) -> list[NamedBytes]:
    start = data.find(b"\n", 0, LONGEST_INDEX) + 1
    try:
        index = json.loads(data[:start])
    except (ValueError, RecursionError):
        index = None
    if not _describes(index, len(data) - start):
        raise InputError(msg("The pictures did not arrive complete. Choose them again, or upload a zip."))
    members = []
    for path, size in index:
        members.append(NamedBytes(tidy_name(path), data[start : start + size]))
        start += size
    return members


def _describes(index: object, size: int) -> bool:
    """Whether this is a list of files that take exactly so many bytes. It comes from a browser, so it may not be."""
    if not isinstance(index, list) or not 0 < len(index) <= MOST_ENTRIES:
        return False
    return all(map(_is_entry, index)) and sum(length for _, length in index) == size


def _is_entry(entry: object) -> bool:
    match entry:
        case [str(path), int(size)]:
            return size >= 0 and 0 < len(path) <= LONGEST_PATH
    return False
