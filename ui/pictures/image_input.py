"""Choosing the pictures to learn from: an example, a zip, a folder, or an upload slot for each class."""

from functools import partial

from prcore.errors import InputError
from prcore.io.archive import NAME_ENCODINGS
from prcore.io.image import SUFFIXES
from prcore.notation import count, plain
from prcore.studies import classify_images as study
from prcore.studies.classify_images import Album
from ui import uploads
from ui.experiment import Experiment
from ui.frame import credit
from ui.uploads import Files

EXAMPLES = {"faces": "Example: faces", "digits": "Example: digits"}
UPLOADS = {"zip": "Your zip of folders", "folder": "Your folder of folders", "slots": "Your files, class by class"}
PICTURES_OR_ZIPS = (*SUFFIXES, "zip")
MOST_SLOTS, MOST_NOTES = 12, 20


def choose_album(lab: Experiment, editing: bool = False) -> Album:
    """The pictures. Uploaders show while `editing`, and otherwise only until they have files."""
    source = lab.choice("source", "Pictures", EXAMPLES | UPLOADS if uploads.allowed() else EXAMPLES)
    if source in EXAMPLES:
        return lab.run_slow("Loading the example", study.example, name=source)
    files = _slots(lab, editing) if source == "slots" else _folders(lab, source, editing)
    return read_album(lab, files, "encoding")


def read_album(lab: Experiment, files: Files | dict[str, Files], id: str) -> Album:
    """Read an upload. If a zip leaves the encoding of its names open, the reader can correct the guess."""
    guess = _read(lab, files)
    if not guess.pictures.encoding:
        return guess
    with lab.more("Are the names garbled?"):
        chosen = lab.choice(id, "Encoding of the names", {"auto": "As detected"} | NAME_ENCODINGS)
    return guess if chosen == "auto" else lab.run_slow("Reading the names", study.read, source=files, encoding=chosen)


def show_notes(lab: Experiment, album: Album) -> None:
    """What was decided on the reader's behalf, and where the pictures come from or go."""
    notes = [*album.notes[:MOST_NOTES]]
    if (left := len(album.notes) - MOST_NOTES) > 0:
        notes.append(f"And {count(left, 'more note')}.")
    if notes:
        lab.warning("\n".join(f"- {plain(note)}" for note in notes))
    if (first := lab.calls[0][0]).study is study.example:
        lab.caption(credit(first.settings["name"]))
    if lab.private:
        lab.caption(uploads.WHERE_DATA_GO)


def _read(lab: Experiment, files: Files | dict[str, Files]) -> Album:
    return lab.run_slow("Reading the pictures", study.read, source=files)


def _folders(lab: Experiment, source: str, editing: bool) -> Files:
    uploads.vet(lab, source, partial(_read, lab))
    files = uploads.held(lab, source)
    if (editing or not files) and source == "zip":
        files = uploads.upload(lab, source, "A zip with a folder for each class", ["zip"])
    elif editing or not files:
        files = uploads.upload(lab, source, "A folder with a folder for each class", kind="folder")
    if not files:
        raise InputError(
            f"Upload a {source} that holds a folder of pictures for each class, such as leaves/oak and leaves/ash. "
            "Two pictures a class are enough to start." + " For hundreds, a zip is much quicker." * (source == "folder")
        )
    return files


def _slots(lab: Experiment, editing: bool) -> dict[str, Files]:
    slots = range(1, lab.number("slots", "Classes", 2, MOST_SLOTS, 2) + 1)
    lab.private = True  # class names stay out of the link
    editing = editing or not all(uploads.held(lab, f"class{slot}") for slot in slots)
    grid, panel, classes = lab.place.grid(3, min_column_width=230), lab.panel, dict[str, Files]()
    for slot in slots:
        id, default = f"class{slot}", f"Class {slot}"
        if editing:
            lab.panel = grid.container(border=True, gap="xsmall")
            name = _name_field(lab, f"{id}_name", f"Name of class {slot}", default)
            files = uploads.upload(lab, id, f"Pictures of class {slot}", PICTURES_OR_ZIPS, "files")
            lab.panel = panel
        else:
            name, files = lab.read(f"{id}_name", default, str), uploads.held(lab, id)
        if files:
            name = name.strip() or default
            classes[name] = classes.get(name, ()) + files
    if not classes:
        raise InputError("Name each class and give it two or more pictures.")
    return classes


def _name_field(lab: Experiment, id: str, label: str, default: str) -> str:
    return lab.bind(id, label, default, str, lambda key: lab.panel.text_input(label, max_chars=40, key=key))
