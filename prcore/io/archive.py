"""The files in a zip or a folder, listed and measured before any is unpacked."""

import io
import os
import unicodedata
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.source import NamedBytes
from prcore.io.text import ENCODINGS, detect_encoding
from prcore.text.messages import msg
from prcore.validation import check_choice

# Windows writes a zip's names in its DOS code page, which outside East Asia is not the one that it uses for text.
NAME_ENCODINGS = {name: ENCODINGS[name] for name in ("utf-8", "gb18030", "big5", "cp932", "cp949")}
NAME_ENCODINGS |= {"cp850": msg("Western (DOS)"), "cp866": msg("Cyrillic (DOS)")}
MOST_ENTRIES = 10 * limits.IMAGE_FILES  # with room for folders and system files
SYSTEM_NAMES = ("__macosx", "thumbs.db", "desktop.ini", "@eadir")
_LOCKED = 0x1  # flags of a zip's entry
_UTF8 = 0x800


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
    return any(part.startswith(".") or part in SYSTEM_NAMES for part in parts)


def list_folder(folder: Path) -> list[Member]:
    members = []
    seen = 0
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_system_file(name)]
        seen += len(folders) + len(files)
        check_entries(seen)
        for file in files:
            path = Path(parent, file)
            if path.is_file():
                name = tidy_name(path.relative_to(folder).as_posix())
                members.append(Member(name, path.stat().st_size, path.read_bytes))
    return members


def list_zip(file: NamedBytes, encoding: str | None = None) -> tuple[list[Member], str | None]:
    """The files, and the encoding of their names if the zip left that open."""
    archive = _open_zip(file)
    entries = archive.infolist()
    raw = {entry: entry.orig_filename.encode("cp437") for entry in entries if not entry.flag_bits & _UTF8}
    encoding = _encoding_of(raw.values(), encoding)
    members = []
    for entry in entries:
        name = entry.orig_filename
        if encoding and entry in raw:
            name = raw[entry].decode(encoding, "replace")
        name = tidy_name(name)
        if not name.endswith("/"):
            members.append(Member(name, entry.file_size, partial(_unpack, archive, entry, name)))
    return members, encoding


def _open_zip(file: NamedBytes) -> zipfile.ZipFile:
    name = file.name
    check_entries(file.data.count(b"PK\x01\x02"))  # each entry's mark: reading a million takes seconds
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError(msg("{name} is not a zip, or is cut short. Zip the folder again.", name=name)) from None
    for entry in archive.infolist():
        if entry.flag_bits & _LOCKED:
            raise InputError(msg("{name} has a password. Zip the folder again without one.", name=name))
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                msg("{name} uses an unusual compression. Zip it again by the standard method, Deflate.", name=name)
            )
    return archive


def _encoding_of(names: Iterable[bytes], chosen: str | None) -> str | None:
    """The encoding that was chosen, or else the likeliest. Names that are all ASCII need none."""
    parts = b"/".join(names).split(b"/")
    words = list(dict.fromkeys(part for part in parts if not part.isascii()))
    if not words:
        return None
    if chosen:
        check_choice("encoding", chosen, NAME_ENCODINGS)
        return chosen
    return detect_encoding(b"".join(words[:200]), NAME_ENCODINGS, otherwise="gb18030") or "gb18030"


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> bytes:
    try:
        with archive.open(entry) as packed:
            return packed.read(entry.file_size)  # never more than the size that was checked
    except Exception as error:  # zipfile and zlib each have several errors for damage
        raise InputError(msg("{name} is damaged in the zip. Zip the folder again.", name=name)) from error


def check_entries(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise InputError(
            msg(
                "There are more than {entries:,} files, and the limit is {limit:,} pictures. Keep fewer in each class.",
                entries=MOST_ENTRIES,
                limit=limits.IMAGE_FILES,
            )
        )
