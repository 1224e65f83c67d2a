"""Making photographs of faces comparable pixel by pixel: the same framing, the same light, and no background."""

from functools import cache

import numpy as np

from prcore.pictures.face_finding import Place, cut
from prcore.validation import Array

HEIGHT = 112
WIDTH = 92
FACE_SIZE = 92  # pixels across the detector's window, once the face is framed
FOREHEAD = 0.07  # of that: how far the frame's centre is above the window's
GREY = 128
CONTRAST = 40  # the standard deviation of a face's grey levels
FLAT = 1  # and that below which there is nothing to see


def framed(pixels: Array, place: Place) -> Array:
    """The face at a place in a photograph, upright and at the standard size (112, 92)."""
    raised = place._replace(y=place.y - FOREHEAD * place.size)
    return cut(pixels, raised, WIDTH, HEIGHT, FACE_SIZE)


def evened(face: Array) -> Array:
    """A framed face (112, 92) with the standard brightness and contrast, fading to grey outside an oval."""
    weights = oval()
    detail = face - lighting(face, weights)
    contrast = np.sqrt(np.average(detail**2, weights=weights))
    levels = GREY + weights * detail * CONTRAST / max(contrast, FLAT)
    return np.rint(levels).clip(0, 255).astype(np.uint8)


def lighting(face: Array, weights: Array) -> Array:
    """The plane a + bx + cy that fits the grey levels best: the brightness, and light from one side or from above."""
    y, x = np.indices(face.shape).reshape(2, -1)
    terms = np.column_stack([np.ones(face.size), x, y])
    weighted = terms.T * weights.ravel()
    plane = np.linalg.solve(weighted @ terms, weighted @ face.ravel())  # weighted least squares
    return (terms @ plane).reshape(face.shape)


@cache
def oval() -> Array:
    """Weights (112, 92) that are 1 over the face, and fall to 0 at its edge."""
    y, x = np.indices((HEIGHT, WIDTH)) + 0.5
    radius = np.hypot((x / WIDTH - 0.5) / 0.48, (y / HEIGHT - 0.52) / 0.5)  # 1 on the oval's edge
    return np.clip(4 * (1 - radius), 0, 1)
