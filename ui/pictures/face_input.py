"""Choosing the faces to learn from: the stored ones, or the reader's photos of two or more people."""

from prcore.errors import InputError
from prcore.studies.eigenfaces.face_set import FaceSet, read_faces
from prcore.studies.faces import person_name
from prcore.studies.photo import LONGEST
from prcore.text.messages import msg, msg_as
from ui import uploads
from ui.experiment import Experiment
from ui.pictures.image_input import warn_of
from ui.pictures.picker import ask_folders
from ui.pictures.slots import MOST_SLOTS, SlotWords, ask_slots
from ui.server.shelf import Files

SOURCES = {
    "stored": msg("The 40 stored people"),
    "yours": msg("Your photos, person by person"),
    "folder": msg_as("of people", "Your folder of folders"),
    "zip": msg_as("of people", "Your zip of folders"),
}
AIM = msg("What do the eigenfaces of your own photos look like, and how well do they tell the people apart?")
ADVICE = msg(
    "Give photos of two or more people, with their consent. Each should face the camera. With three or more photos "
    "of a person, some are kept for testing."
)


def choose_faces(lab: Experiment, editing: bool = False) -> FaceSet | None:
    """The reader's faces, or None for the stored ones. Uploaders show while `editing`, or until there are enough."""
    if not uploads.allowed():
        return None
    with lab.openly():
        source = lab.choice("data", msg("Faces"), SOURCES)
    if source == "stored":
        return None
    lab.kept.add("data")  # Reset must not put the stored faces in place of the reader's
    lab.aim = AIM
    files: Files | dict[str, Files]
    if source == "yours":
        count = lab.number("people", msg("People"), 2, MOST_SLOTS, 2, keep=True)
        slots = [f"person{number}" for number in range(1, count + 1)]
        files = ask_slots(lab, slots, _slot_words, editing, LONGEST, folded_as=msg("Add or remove photos"))
    else:
        slots = [source]
        files = _folders(lab, source, editing)
    if not files:
        raise InputError(ADVICE)
    with uploads.trying(lab, *slots):
        faces = lab.run_slow(msg("Finding the faces"), read_faces, source=files)
    if len(set(faces.person[faces.train])) < 2:
        warn_of(lab, faces.notes)
        raise InputError(ADVICE)
    return faces


def show_origin(lab: Experiment, faces: FaceSet) -> None:
    """What was done to the reader's photos, and where they go."""
    if not faces.own:
        return
    warn_of(lab, faces.notes)
    lab.caption(
        msg(
            "These are your photos of {people} people. Each face was found, framed and evenly lit, and its "
            "background was removed. Training shots: {training}. Test shots: {testing}.",
            people=faces.people,
            training=len(faces.train),
            testing=len(faces.test),
        )
    )
    lab.caption(uploads.WHERE_DATA_GO)


def _slot_words(number: int) -> SlotWords:
    name = msg("Name of person {number}", number=number)
    return SlotWords(person_name(number), name, msg("Photos of person {number}", number=number))


def _folders(lab: Experiment, source: str, editing: bool) -> Files:
    label = msg("A zip with a folder for each person")
    if source == "folder":
        label = msg("A folder with a folder for each person")
    return ask_folders(lab, source, label, editing, LONGEST)
