"""Pictures with their classes, from a folder of folders, a zip of one, or a list of files for each class."""

import codecs
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path, PurePosixPath

from PIL import Image

from prcore.errors import InputError
from prcore.io import image_labels, limits
from prcore.io.archive import NAME_ENCODINGS, Member, is_system_file, list_folder, list_zip, tidy_name
from prcore.io.image import SUFFIXES, read_image
from prcore.io.names import classes_from_names
from prcore.io.packed_images import PackedImages
from prcore.io.source import NamedBytes, Source
from prcore.progress import track
from prcore.text.lists import quoted, some
from prcore.text.messages import msg, plural

Sources = Source | Sequence[Source]
FOR_TESTING = "for_testing"  # set in a picture's `info`, so that it goes wherever the picture goes
_SMALLER = msg("Use fewer pictures, or smaller copies.")


def is_for_testing(image: Image.Image) -> bool:
    """Whether `read_images` found the picture in a test folder beside a training folder."""
    return image.info.get(FOR_TESTING) is True


@dataclass(frozen=True, eq=False)
class ImageSet:
    images: list[Image.Image] | PackedImages = field(repr=False)
    labels: list[str | None] = field(repr=False)  # None for a picture of no class
    names: list[str] = field(repr=False)
    notes: list[str] = field(default_factory=list)
    encoding: str | None = None  # of the names in a zip that did not say

    @property
    def classes(self) -> list[str]:
        return [label for label in dict.fromkeys(self.labels) if label is not None]

    @property
    def test(self) -> list[bool]:
        """Which pictures came from a test folder."""
        return [is_for_testing(image) for image in self.images]

    def where(self, labelled: bool) -> "ImageSet":
        """The pictures that have a class, or those that have none."""
        rows = [i for i, label in enumerate(self.labels) if (label is not None) == labelled]
        images = self.images
        return ImageSet(
            images=images.take(rows) if isinstance(images, PackedImages) else [images[i] for i in rows],
            labels=[self.labels[i] for i in rows],
            names=[self.names[i] for i in rows],
        )


def read_images(
    source: Sources | Mapping[str, Sources],
    longest: int | None = 128,
    encoding: str | None = None,
    packed: bool = False,
) -> ImageSet:
    """Read a folder or zip with a subfolder for each class, a list of files or zips, or {class: files}.

    Each picture is decoded in turn, and only a copy of at most `longest` pixels a side is kept. One that
    cannot be read is skipped and named in `notes`. `encoding` overrides the guess at a zip's names.
    With `packed`, the copies are held compressed, which takes a tenth of the memory.
    """
    listing = _Listing(source, encoding)
    pictures = ImageSet(PackedImages() if packed else [], [], [], listing.notes, listing.encoding)
    problems = []
    for entry in track(listing.in_order()):
        try:
            image = entry.read(longest)
        except InputError as problem:
            problems.append(str(problem))
            continue
        pictures.images.append(image)
        pictures.labels.append(entry.label)
        pictures.names.append(entry.file.name)
    if not pictures.images:
        nothing = msg("There are no pictures here. Use files such as JPEG or PNG.")
        raise InputError(problems[0] if problems else nothing)
    pictures.notes.extend(_notes_on(pictures, problems, listing.others))
    return pictures


def _notes_on(pictures: ImageSet, problems: list[str], other_files: list[str]) -> list[str]:
    notes: list[str] = [msg("Skipped: {problem}", problem=problem) for problem in problems]
    if other_files:
        notes.append(
            plural(
                "Skipped {n:,} file that is not a picture: {names}.",
                "Skipped {n:,} files that are not pictures: {names}.",
                len(other_files),
                names=some(other_files[:5], len(other_files)),
            )
        )
    if None in pictures.labels and pictures.classes:
        notes.append(
            plural(
                "{n:,} picture is in no class, so it has no label.",
                "{n:,} pictures are in no class, so they have no label.",
                pictures.labels.count(None),
            )
        )
    if any(pictures.test):
        notes.append(
            plural(
                "The folders are used as given: {n:,} picture is for testing, and the others are for training.",
                "The folders are used as given: {n:,} pictures are for testing, and the others are for training.",
                sum(pictures.test),
            )
        )
    return notes


@dataclass
class _Entry:
    """A picture that has been found, but not yet decoded."""

    file: Member
    label: str | None
    folders: list[str]  # outermost first, starting with its zip or the folder that was given
    for_testing: bool = False

    def read(self, longest: int | None) -> Image.Image:
        name = self.file.name
        limits.check_bytes(name, self.file.size, limits.IMAGE_UPLOAD_BYTES, msg("Save a smaller copy."))
        try:
            image = read_image(NamedBytes(name, self.file.read()), longest)
        except OSError as error:
            raise InputError(msg("{name} cannot be opened. Check that you may read it.", name=name)) from error
        if self.for_testing:
            image.info[FOR_TESTING] = True
        return image


class _Listing:
    """Every picture's name, size and class, checked against the limits before the first is decoded."""

    def __init__(self, source: Sources | Mapping[str, Sources], encoding: str | None) -> None:
        self.entries: list[_Entry] = []
        self.others: list[str] = []  # the names of files that are not pictures
        self.notes: list[str] = []
        self.encoding: str | None = None
        self._chosen_encoding = encoding
        self._uploaded_bytes = 0
        if isinstance(source, Mapping):
            for label, sources in source.items():
                self._add(sources, label)
        else:
            self._add(source, None)
            self._try_file_names()
        self._mark_test_pictures()

    def in_order(self) -> list[_Entry]:
        return sorted(self.entries, key=lambda entry: (_sort_key(entry.label or ""), _sort_key(entry.file.name)))

    def _add(self, sources: Sources, label: str | None) -> None:
        if isinstance(sources, str | PathLike | NamedBytes):
            sources = [sources]
        loose = []
        for source in sources:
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
            self._uploaded_bytes += len(source.data)
            _check_total(self._uploaded_bytes, limits.IMAGE_UPLOAD_BYTES)
            return Member(tidy_name(source.name), len(source.data), lambda: source.data)
        path = Path(source)
        if not path.is_file():
            raise InputError(msg("There is no file or folder called {path}. Check the path.", path=str(source)))
        return Member(tidy_name(path.as_posix()), path.stat().st_size, path.read_bytes)

    def _add_zip(self, file: Member, label: str | None) -> None:
        limits.check_bytes(file.name, file.size, limits.IMAGE_UPLOAD_BYTES, _SMALLER)
        members, encoding = list_zip(NamedBytes(file.name, file.read()), self._chosen_encoding)
        if encoding:
            self.encoding = encoding
            titles = {codecs.lookup(name).name: title for name, title in NAME_ENCODINGS.items()}
            title = titles.get(codecs.lookup(encoding).name, encoding)
            self.notes.append(msg("The names in {zip} were read as {encoding}.", zip=file.name, encoding=title))
        self._add_members(members, label, PurePosixPath(file.name).stem)

    def _add_members(self, members: list[Member], label: str | None, container: str | None) -> None:
        members = [member for member in members if not is_system_file(member.name)]
        pictures = [member for member in members if _is_picture(member.name)]
        self.others += [member.name for member in members if not _is_picture(member.name)]
        labels = [label] * len(pictures)
        if label is None:
            labels, notes = image_labels.classes_from_folders([file.name for file in pictures], container)
            self.notes += notes
        for file, found in zip(pictures, labels, strict=True):
            folders = [container or "", *image_labels.folders_of(file.name)]
            self.entries.append(_Entry(file, found, folders))
        if len(self.entries) > limits.IMAGE_FILES:
            raise InputError(
                msg(
                    "There are {n:,} pictures, and the limit is {limit:,}. Keep fewer in each class.",
                    n=len(self.entries),
                    limit=limits.IMAGE_FILES,
                )
            )
        _check_total(sum(entry.file.size for entry in self.entries), limits.UNPACKED_BYTES)

    def _try_file_names(self) -> None:
        """Where the folders do not give two classes, the names of the files may."""
        folders = {entry.label for entry in self.entries if entry.label}
        if sum(not image_labels.part_named(folder) for folder in folders) >= 2:
            return
        labels = classes_from_names([PurePosixPath(entry.file.name).stem for entry in self.entries])
        if labels is None:
            return
        for entry, label in zip(self.entries, labels, strict=True):
            entry.label = label
        classes = sorted({label for label in labels if label}, key=_sort_key)
        self.notes.append(msg("The classes come from the names of the files: {classes}.", classes=quoted(classes)))

    def _mark_test_pictures(self) -> None:
        labelled = [entry for entry in self.entries if entry.label is not None]
        if len({entry.label for entry in labelled}) < 2:
            return
        parts = [image_labels.part_of(entry.folders, entry.label) for entry in labelled]
        testing = image_labels.testing_part(set(parts))
        for entry, part in zip(labelled, parts, strict=True):
            entry.for_testing = part is not None and part == testing


def _check_total(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            msg(
                "The pictures take {size:,.1f} MB, and the limit is {limit} MB. Use fewer pictures, or smaller copies.",
                size=size / limits.MB,
                limit=limit // limits.MB,
            )
        )


def _is_picture(name: str) -> bool:
    return name.rpartition(".")[2].lower() in SUFFIXES


def _sort_key(name: str) -> str:
    """A key that puts 2.png before 10.png."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())
