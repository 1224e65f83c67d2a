"""Choosing the pictures to learn from: an example, a zip, a folder, or an upload slot for each class."""

from collections.abc import Callable, Sequence
from typing import Any

from prcore.errors import InputError
from prcore.io.archive import NAME_ENCODINGS
from prcore.notation import plain
from prcore.saved_jobs.pictures import saved_album
from prcore.studies import classify_images as study
from prcore.studies.classify_images import Album
from prcore.text.messages import joined, msg, plural
from ui import uploads
from ui.experiment import Experiment
from ui.frame import credit
from ui.pictures.picker import ask_folders, ask_pictures
from ui.pictures.slots import MOST_SLOTS, SlotWords, ask_slots
from ui.server.shelf import Files

EXAMPLES = {"faces": msg("Example: faces"), "digits": msg("Example: digits")}
SAVED = "saved"  # the source, and the slot, of a saved job
UPLOADS = {
    "zip": msg("Your zip of folders"),
    "folder": msg("Your folder of folders"),
    "slots": msg("Your files, class by class"),
    SAVED: msg("Your saved job"),
}
MOST_NOTES = 20


def choose_album(lab: Experiment, editing: bool = False) -> Album:
    """The pictures. Uploaders show while `editing`, and otherwise only until they have files."""
    source = lab.choice("source", msg("Pictures"), EXAMPLES | UPLOADS if uploads.allowed() else EXAMPLES)
    if source in EXAMPLES:
        return lab.run_slow(msg("Loading the example"), study.example, name=source)
    lab.kept.add("source")  # Reset must not put an example in place of the reader's pictures
    if source == SAVED:
        return _saved(lab)
    if source == "slots":
        count = lab.number("slots", msg("Classes"), 2, MOST_SLOTS, 2, keep=True)
        ids = [f"class{number}" for number in range(1, count + 1)]
        return _read(lab, study.read, _class_by_class(lab, ids, editing), ids, "encoding")
    files = _zip(lab, editing) if source == "zip" else _folder(lab, editing)
    return _read(lab, study.read, files, [source], "encoding")


def choose_new(lab: Experiment, album: Album) -> Album | None:
    """Pictures to classify, or None for the album's own that have no label."""
    options: dict[str, str] = {}
    if None in album.pictures.labels:
        options["spare"] = msg("Those without a label")
    if uploads.allowed():
        options |= {"files": msg("Upload"), "camera": msg("Camera")}
    source = lab.choice("new", msg("New pictures"), options)
    if source == "spare":
        return None
    lab.kept.add("new")
    if source == "camera":
        id = "shot"
        files = uploads.upload(lab, id, msg("Take a picture"), kind="camera")
    else:
        id = "new_files"
        files = ask_pictures(lab, id, msg("Pictures to classify, or a zip"))
    if not files:
        raise InputError(msg("The model is trained. Give it a picture to classify."))
    return _read(lab, study.read_new, files, [id], "new_encoding")


def show_notes(lab: Experiment, album: Album, new: Album | None = None) -> None:
    """What was decided on the reader's behalf, and where the pictures come from or go."""
    warn_of(lab, (new or album).notes)
    if album.example:
        lab.caption(credit(album.example))
    if lab.private:
        lab.caption(uploads.WHERE_DATA_GO)


def warn_of(lab: Experiment, every: Sequence[str]) -> None:
    notes = list(every[:MOST_NOTES])
    if len(every) > MOST_NOTES:
        notes.append(plural("There is {n:,} more note.", "There are {n:,} more notes.", len(every) - MOST_NOTES))
    if notes:
        lab.warning(joined("\n", [joined("", ["- ", plain(note)]) for note in notes]))


def _read(lab: Experiment, read: Callable[..., Album], source: Any, slots: list[str], encoding_id: str) -> Album:
    """Read an upload. If a zip leaves the encoding of its names open, the reader can correct the guess."""
    with uploads.trying(lab, *slots):
        guess = lab.run_slow(msg("Reading the pictures"), read, source=source)
    if not guess.pictures.encoding:
        return guess
    zips = [file for id in slots for file in uploads.held(lab, id) if file.name.lower().endswith(".zip")]
    with lab.about(uploads.subject(zips[:1])), lab.more(msg("Are the names unreadable?")):
        chosen = lab.choice(encoding_id, msg("Encoding of the names"), {"auto": msg("As detected")} | NAME_ENCODINGS)
    if chosen == "auto":
        return guess
    return lab.run_slow(msg("Reading the names"), read, source=source, encoding=chosen)


def _saved(lab: Experiment) -> Album:
    files = uploads.show_held(lab, SAVED, msg("Saved job"))
    if not files:
        raise InputError(msg("Give the job's file under “Open a saved job”."))
    return lab.run_slow(msg("Reading the features"), saved_album, file=files[0])


def _zip(lab: Experiment, editing: bool) -> Files:
    files = ask_folders(lab, "zip", msg("A zip with a folder for each class"), editing)
    if not files:
        raise InputError(
            msg(
                "Upload a zip that holds a folder of pictures for each class, such as leaves/oak and leaves/ash. "
                "Two pictures in each class are enough to start. If the zip is too large, upload the folder instead."
            )
        )
    return files


def _folder(lab: Experiment, editing: bool) -> Files:
    files = ask_folders(lab, "folder", msg("A folder with a folder for each class"), editing)
    if not files:
        raise InputError(
            msg(
                "Choose a folder that holds a folder of pictures for each class, such as leaves/oak and leaves/ash. "
                "Two pictures in each class are enough to start."
            )
        )
    return files


def _class_by_class(lab: Experiment, ids: list[str], editing: bool) -> dict[str, Files]:
    classes = ask_slots(lab, ids, _slot_words, editing, study.LONGEST)
    if not classes:
        raise InputError(msg("Name each class and give it two or more pictures."))
    return classes


def _slot_words(number: int) -> SlotWords:
    name = msg("Name of class {number}", number=number)
    pictures = msg("Pictures of class {number}", number=number)
    return SlotWords(msg("Class {number}", number=number), name, pictures)
