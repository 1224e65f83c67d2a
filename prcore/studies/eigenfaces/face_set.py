"""The faces to learn from: the stored ones, or those found in the reader's photographs."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from PIL import Image

from prcore.errors import InputError
from prcore.io.image_set import ImageSet, Sources, read_images
from prcore.pictures.copies import copy_groups
from prcore.pictures.face_finding import Place, find_face, look_closely
from prcore.pictures.portraits import evened, framed
from prcore.progress import track
from prcore.studies.faces import PEOPLE, PERSON, PIXELS, SHOT, TRAIN, TRAINING_SHOTS, face_pictures, person_name
from prcore.studies.photo import LONGEST
from prcore.studies.result import Result
from prcore.text.lists import quoted
from prcore.text.messages import msg
from prcore.validation import Array

MOST_PHOTOS = 400
USUAL_PLACE = Place(46, 65, 87)  # of the face in a stored shot


@dataclass(frozen=True, eq=False)
class FaceSet(Result):
    people: int
    notes: tuple[str, ...]
    names: tuple[str, ...] = field(repr=False)  # of the people
    pictures: Array = field(repr=False)  # (n, 112, 92), by person and then by shot
    person: Array = field(repr=False)  # (n,) counted from 1
    shot: Array = field(repr=False)  # (n,) likewise
    trains: Array = field(repr=False)  # (n,) true for a training shot
    evened: bool = field(default=False, repr=False)  # whether each face was found, framed and evenly lit
    own: bool = field(default=False, repr=False)  # whether they are the reader's

    @property
    def train(self) -> Array:
        return np.flatnonzero(self.trains)

    @property
    def test(self) -> Array:
        return np.flatnonzero(~self.trains)

    def samples(self, rows: Array) -> Array:
        """Some of the pictures as samples (m, 10304), a feature for each pixel."""
        return self.pictures[rows].reshape(-1, PIXELS).astype(float)

    def rows_of(self, person: int) -> Array:
        return np.flatnonzero(self.person == person)

    def name(self, person: int) -> str:
        return self.names[person - 1]

    def names_at(self, rows: Iterable[int]) -> list[str]:
        return [self.name(self.person[row]) for row in rows]


@cache
def stored_faces() -> FaceSet:
    names = tuple(person_name(person) for person in range(1, PEOPLE + 1))
    return FaceSet(PEOPLE, (), names, face_pictures(), PERSON, SHOT, SHOT <= TRAINING_SHOTS)


def evened_faces() -> FaceSet:
    """The stored training shots, treated as a photograph is, so that the two can be compared."""
    everyone = np.ones(len(TRAIN), dtype=bool)
    names = stored_faces().names
    return FaceSet(PEOPLE, (), names, evened_shots(TRAIN), PERSON[TRAIN], SHOT[TRAIN], everyone, evened=True)


def evened_shots(rows: Array) -> Array:
    return np.array([_evened_shot(row) for row in track(rows.tolist())])


@cache
def _evened_shot(row: int) -> Array:
    pixels = face_pictures()[row]
    _, place = look_closely(pixels, USUAL_PLACE)
    return evened(framed(pixels, place))


def read_faces(source: Sources | Mapping[str, Sources], encoding: str | None = None) -> FaceSet:
    """Find the face in each photograph: {name: files}, or a folder or zip with a folder for each person."""
    photos = read_images(source, LONGEST, encoding, packed=True)
    named = photos.where(labelled=True)
    if len(named.names) > MOST_PHOTOS:
        raise InputError(
            msg(
                "There are {n:,} photos, and the limit here is {limit}. Keep fewer of each person.",
                n=len(named.names),
                limit=MOST_PHOTOS,
            )
        )
    faces, notes = faces_in(named)
    return as_face_set(named, faces, (*photos.notes, *notes))


def faces_in(photos: ImageSet) -> tuple[dict[int, Array], list[str]]:
    """The evened face in each photograph that has a new one, by its position, and notes on the others."""
    faces = {}
    for row in track(range(len(photos.names))):
        pixels = np.asarray(photos.images[row].convert("L"))
        if place := find_face(pixels):
            faces[row] = evened(framed(pixels, place))
    notes: list[str] = []
    if faceless := [name for row, name in enumerate(photos.names) if row not in faces]:
        notes.append(msg("Skipped, as no face was found from the front: {files}.", files=quoted(faceless)))
    if copies := _later_copies(faces):
        files = [photos.names[row] for row in copies]
        notes.append(msg("Skipped, as copies of other photos: {files}.", files=quoted(files)))
    return {row: face for row, face in faces.items() if row not in copies}, notes


def as_face_set(photos: ImageSet, faces: dict[int, Array], notes: tuple[str, ...]) -> FaceSet:
    """Unless there is a test folder, the first half of each person's photos train, and at least two of them."""
    counts = Counter(str(photos.labels[row]) for row in faces)
    rows = []
    person = []
    shot = []
    trains = []
    for number, name in enumerate(counts, 1):
        theirs = [row for row in faces if photos.labels[row] == name]
        training = max(2, math.ceil(len(theirs) / 2))
        for position, row in enumerate(theirs, 1):
            rows.append(row)
            person.append(number)
            shot.append(position)
            trains.append(position <= training)
    if any(photos.test):
        trains = (~np.array(photos.test)[rows]).tolist()
    pictures = np.array([faces[row] for row in rows])
    return FaceSet(
        people=len(counts),
        notes=notes,
        names=tuple(counts),
        pictures=pictures,
        person=np.array(person, dtype=int),
        shot=np.array(shot, dtype=int),
        trains=np.array(trains, dtype=bool),
        evened=True,
        own=True,
    )


def _later_copies(faces: dict[int, Array]) -> list[int]:
    """A copy would be recognised by its original, and would add an eigenface with no variance."""
    if not faces:
        return []
    groups = copy_groups([Image.fromarray(face) for face in faces.values()])
    _, firsts = np.unique(groups, return_index=True)
    return np.delete(list(faces), firsts).tolist()
