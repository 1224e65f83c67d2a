"""The bundled faces: ten shots of each of forty people, of which the first five train and the rest test."""

from functools import cache

import numpy as np

from prcore.datasets import load_dataset
from prcore.pictures.portraits import HEIGHT, WIDTH
from prcore.text.messages import msg
from prcore.validation import Array

PEOPLE = 40
SHOTS = 10
TRAINING_SHOTS = 5
PIXELS = HEIGHT * WIDTH
PERSON, SHOT = np.indices((PEOPLE, SHOTS)).reshape(2, -1) + 1  # of each row
TRAIN = np.flatnonzero(SHOT <= TRAINING_SHOTS)
TEST = np.flatnonzero(SHOT > TRAINING_SHOTS)
MOST = len(TRAIN) - 1  # eigenfaces: n centred faces span n − 1 directions


@cache
def face_pictures() -> Array:
    """All the pictures (400, 112, 92), by person and then by shot. Everyone shares them."""
    data = load_dataset("faces")
    pictures = data["images"][np.lexsort((data["shot"], data["subject"]))]
    pictures.flags.writeable = False
    return pictures


def person_name(person: int) -> str:
    return msg("Person {number}", number=int(person))


def row_of(person: int, shot: int) -> int:
    return (person - 1) * SHOTS + shot - 1


def right_person(nearest: Array) -> Array:
    """Whether each test shot (..., 200) is of the same person as its nearest training shot."""
    return PERSON[TRAIN][nearest] == PERSON[TEST]
