"""Pictures with their classes, from a folder of folders, a zip of one, or a list of files for each class."""

import codecs
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path, PurePosixPath

from PIL import Image

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.archive import NAME_ENCODINGS, Member, is_system_file, list_folder, list_zip, tidy_name
from prcore.io.image import SUFFIXES, read_image
from prcore.io.source import NamedBytes, Source
from prcore.notation import count
from prcore.progress import track
from prcore.text.lists import listed, quoted, some

Sources = Source | Sequence[Source]
_SPLITS = re.compile(r"(?:train|training|test|testing|val|valid|validation)(?:[ _-]?(?:set|data|images))?")
_SMALLER = "Use fewer pictures, or smaller copies."


@dataclass(frozen=True, eq=False)
class ImageSet:
    images: list[Image.Image] = field(repr=False)
    labels: list[str | None] = field(repr=False)  # None for a picture in no class's folder
    names: list[str] = field(repr=False)
    notes: list[str] = field(default_factory=list)
    encoding: str | None = None  # of the names in a zip that did not say

    @property
    def classes(self) -> list[str]:
        return [label for label in dict.fromkeys(self.labels) if label is not None]

    def where(self, labelled: bool) -> "ImageSet":
        """The pictures that have a class, or those that have none."""
        rows = [i for i, label in enumerate(self.labels) if (label is not None) == labelled]
        return ImageSet([self.images[i] for i in rows], [self.labels[i] for i in rows], [self.names[i] for i in rows])


def read_images(
    source: Sources | Mapping[str, Sources], longest: int | None = 128, encoding: str | None = None
) -> ImageSet:
    """Read a folder or zip with a subfolder for each class, a list of files or zips, or {class: files}.

    Each picture is decoded in turn, and only a copy of at most `longest` pixels a side is kept. One that
    cannot be read is skipped and named in `notes`. `encoding` overrides the guess at a zip's names.
    """
    listing = _Listing(encoding)
    if isinstance(source, Mapping):
        for label, sources in source.items():
            listing.add(sources, label)
    else:
        listing.add(source)
    images, labels, names, problems = [], [], [], []
    for member, found in track(sorted(listing.pictures, key=lambda p: (_in_order(p[1] or ""), _in_order(p[0].name)))):
        try:
            limits.check_bytes(member.name, member.size, limits.IMAGE_UPLOAD_BYTES, "Save a smaller copy.")
            images.append(read_image(NamedBytes(member.name, member.read()), longest))
        except (InputError, OSError) as problem:
            problems.append(str(problem))
        else:
            labels.append(found)
            names.append(member.name)
    if not images:
        raise InputError(problems[0] if problems else "There are no pictures here. Use files such as JPEG or PNG.")
    notes = listing.notes + [f"Skipped: {problem}" for problem in problems]
    if others := listing.others:
        notes.append(f"Skipped {count(len(others), 'file')} of other kinds: {some(others[:5], len(others))}.")
    if None in labels and any(labels):
        notes.append(f"In no class's folder, and so without a label: {count(labels.count(None), 'picture')}.")
    return ImageSet(images, labels, names, notes, listing.encoding)


class _Listing:
    """Every picture's name, size and class, checked against the limits before the first is decoded."""

    def __init__(self, encoding: str | None) -> None:
        self.pictures: list[tuple[Member, str | None]] = []
        self.others: list[str] = []
        self.notes: list[str] = []
        self.encoding: str | None = None
        self._chosen, self._uploaded = encoding, 0

    def add(self, sources: Sources, label: str | None = None) -> None:
        loose = []
        for source in [sources] if isinstance(sources, str | PathLike | NamedBytes) else sources:
            if not isinstance(source, NamedBytes) and Path(source).is_dir():
                self._add_members(list_folder(Path(source)), label, Path(source).resolve().name)
                continue
            file = self._measured(source)
            if file.name.lower().endswith(".zip"):
                self._add_zip(file, label)
            else:
                loose.append(file)
        self._add_members(loose, label, None)

    def _measured(self, source: Source) -> Member:
        if isinstance(source, NamedBytes):
            self._uploaded += len(source.data)
            limits.check_bytes("The upload", self._uploaded, limits.IMAGE_UPLOAD_BYTES, _SMALLER)
            return Member(tidy_name(source.name), len(source.data), lambda: source.data)
        if not (path := Path(source)).is_file():
            raise InputError(f"There is no file or folder called {source}. Check the path.")
        return Member(tidy_name(path.as_posix()), path.stat().st_size, path.read_bytes)

    def _add_zip(self, file: Member, label: str | None) -> None:
        limits.check_bytes(file.name, file.size, limits.IMAGE_UPLOAD_BYTES, _SMALLER)
        members, encoding = list_zip(NamedBytes(file.name, file.read()), self._chosen)
        if encoding:
            self.encoding = encoding
            known = {codecs.lookup(name).name: title for name, title in NAME_ENCODINGS.items()}
            title = known.get(codecs.lookup(encoding).name, encoding)
            self.notes.append(f"The names in {file.name} were read as {title}.")
        self._add_members(members, label, PurePosixPath(file.name).stem)

    def _add_members(self, members: list[Member], label: str | None, container: str | None) -> None:
        members = [member for member in members if not is_system_file(member.name)]
        pictures = [member for member in members if _is_picture(member.name)]
        self.others += [member.name for member in members if not _is_picture(member.name)]
        labels = self._classes(pictures, container) if label is None else [label] * len(pictures)
        self.pictures += zip(pictures, labels, strict=True)
        if len(self.pictures) > limits.IMAGE_FILES:
            raise InputError(
                f"There are {len(self.pictures):,} pictures, and the limit is {limits.IMAGE_FILES:,}. "
                "Keep fewer in each class."
            )
        unpacked = sum(member.size for member, _ in self.pictures)
        limits.check_bytes("Unpacked, the set of pictures", unpacked, limits.UNPACKED_BYTES, _SMALLER)

    def _classes(self, pictures: list[Member], container: str | None) -> list[str | None]:
        """The class is the first folder at which the pictures part ways, not counting a split into train and test."""
        paths = [[part for part in picture.name.split("/")[:-1] if part not in ("", ".")] for picture in pictures]
        if not any(paths):
            return [container] * len(paths)
        depth, deepest = 0, max(map(len, paths)) - 1
        while depth < deepest:
            folders = {path[depth] for path in paths if len(path) > depth}
            if len(folders) > 1:
                if not all(_SPLITS.fullmatch(folder.lower()) for folder in folders):
                    if len({path[depth + 1] for path in paths if len(path) > depth + 1}) > 1:
                        self.notes.append(
                            f"The classes are the folders {quoted(sorted(folders))}, "
                            "not the folders inside them. To use those, give only the folder that holds them."
                        )
                    break
                self.notes.append(f"The folders {listed(sorted(folders))} were pooled.")
            depth += 1
        places = dict.fromkeys(tuple(path[: depth + 1]) for path in paths if len(path) > depth)
        # Pooled folders may spell a class differently, but side by side "A" and "a" are two classes.
        merge = len({(*place[:-1], place[-1].casefold()) for place in places}) == len(places)
        first = {place[-1].casefold(): place[-1] for place in reversed(places)}
        labels = [path[depth] if len(path) > depth else None for path in paths]
        return [first[label.casefold()] if label and merge else label for label in labels]


def _is_picture(name: str) -> bool:
    return name.rpartition(".")[2].lower() in SUFFIXES


def _in_order(name: str) -> str:
    """A key that puts 2.png before 10.png."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())
