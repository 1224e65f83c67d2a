"""The files in a zip or a folder, listed and measured before any is unpacked."""

import io
import os
import unicodedata
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.source import NamedBytes
from prcore.io.text import ENCODINGS, detect_encoding
from prcore.validation import check_choice

# Windows writes a zip's names in its DOS code page, which outside East Asia is not the one that it uses for text.
NAME_ENCODINGS = {name: ENCODINGS[name] for name in ("utf-8", "gb18030", "big5", "cp932", "cp949")}
NAME_ENCODINGS |= {"cp850": "Western (DOS)", "cp866": "Cyrillic (DOS)"}
MOST_ENTRIES = 10 * limits.IMAGE_FILES  # with room for folders and system files
_LOCKED, _UTF8 = 0x1, 0x800  # flags of a zip's entry


@dataclass(frozen=True)
class Member:
    name: str  # with "/" between folders
    size: int
    read: Callable[[], bytes]


def tidy_name(name: str) -> str:
    """The same text whichever system wrote it: old Windows tools use backslashes, and macOS splits accents off."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode().replace("\\", "/"))


def is_system_file(name: str) -> bool:
    parts = [part.lower() for part in name.split("/") if part not in (".", "..")]
    return any(part.startswith(".") or part in ("__macosx", "thumbs.db", "desktop.ini", "@eadir") for part in parts)


def list_folder(folder: Path) -> list[Member]:
    members, seen = [], 0
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_system_file(name)]
        _check_entries(folder.name, seen := seen + len(folders) + len(files))
        for path in filter(Path.is_file, (Path(parent, name) for name in files)):
            members.append(Member(tidy_name(path.relative_to(folder).as_posix()), path.stat().st_size, path.read_bytes))
    return members


def list_zip(file: NamedBytes, encoding: str | None = None) -> tuple[list[Member], str | None]:
    """The files, and the encoding of their names if the zip left that open."""
    _check_entries(file.name, file.data.count(b"PK\x01\x02"))  # each entry's mark: reading a million takes seconds
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError(f"{file.name} is not a zip, or is cut short. Zip the folder again.") from None
    entries = archive.infolist()
    if any(entry.flag_bits & _LOCKED for entry in entries):
        raise InputError(f"{file.name} has a password. Zip the folder again without one.")
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
        raise InputError(f"{file.name} uses an unusual compression. Zip it again by the standard method, Deflate.")
    raw = {entry: entry.orig_filename.encode("cp437") for entry in entries if not entry.flag_bits & _UTF8}
    words = dict.fromkeys(part for name in raw.values() for part in name.split(b"/") if not part.isascii())
    if not words:
        encoding = None
    elif encoding:
        check_choice("encoding", encoding, NAME_ENCODINGS)
    else:
        encoding = detect_encoding(b"".join(list(words)[:200]), NAME_ENCODINGS, otherwise="gb18030") or "gb18030"
    members = []
    for entry in entries:
        name = tidy_name(raw[entry].decode(encoding, "replace") if encoding and entry in raw else entry.orig_filename)
        if not name.endswith("/"):
            members.append(Member(name, entry.file_size, partial(_unpack, archive, entry, name)))
    return members, encoding


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> bytes:
    try:
        with archive.open(entry) as packed:
            return packed.read(entry.file_size)  # never more than the size that was checked
    except Exception as error:  # zipfile and zlib each have several errors for damage
        raise InputError(f"{name} is damaged in the zip. Zip the folder again.") from error


def _check_entries(name: str, entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise InputError(
            f"{name} holds more than {MOST_ENTRIES:,} files, and the limit is {limits.IMAGE_FILES:,} pictures. "
            "Keep fewer in each class."
        )
