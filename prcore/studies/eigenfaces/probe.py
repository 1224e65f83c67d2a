"""A face to rebuild or to match: one of the shots, or a new photograph."""

from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from prcore.errors import InputError
from prcore.pictures.face_finding import find_face
from prcore.pictures.portraits import FLAT, evened, framed, lighting, oval
from prcore.studies.faces import HEIGHT, WIDTH
from prcore.studies.photo import Photo
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class Probe(Result):
    person: int | None  # None for a photo from elsewhere
    trained_on: bool
    pixels: Array = field(repr=False)  # (112, 92)
    framed: Array | None = field(default=None, repr=False)  # a photo's face, before its lighting was evened
    has_face: bool = True  # false if the detector looked for one and found none


def found_face(photo: Photo) -> Probe:
    """The face in a photo, framed and evenly lit. If none is found, the middle of the photo stands in for it."""
    place = find_face(photo.pixels)
    face = framed(photo.pixels, place) if place else part_of(photo)
    if face.std() < FLAT:
        raise InputError(msg("That photo is blank. Choose another."))
    return Probe(None, False, evened(face), face, has_face=place is not None)


def framed_by_hand(photo: Photo, zoom: float = 1, across: float = 0.5, down: float = 0.5) -> Probe:
    """A frame in which the light only changes evenly holds no face, whoever chose it."""
    face = part_of(photo, zoom, across, down)
    detail = face - lighting(face, oval())
    return Probe(None, False, evened(face), face, has_face=bool(detail.std() > 2 * FLAT))


def part_of(photo: Photo, zoom: float = 1, across: float = 0.5, down: float = 0.5) -> Array:
    """Cut a frame (112, 92) from a photo. `across` and `down` place it, from 0 to 1."""
    scale = min(photo.width / WIDTH, photo.height / HEIGHT) / zoom
    width = min(scale * WIDTH, photo.width)
    height = min(scale * HEIGHT, photo.height)
    left = across * (photo.width - width)
    top = down * (photo.height - height)
    box = (left, top, min(left + width, photo.width), min(top + height, photo.height))
    return np.asarray(Image.fromarray(photo.pixels).resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS, box))
