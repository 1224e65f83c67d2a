"""Finding a face in a grey photograph.

scikit-image's detector slides windows of many sizes over a picture, and accepts those that look like a face from the
front. It accepts a few windows of almost any picture, but dozens round a real face. So each window counts as a vote.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from prcore.validation import Array

SMALLEST = 24  # pixels a side: the detector's own window
SEARCHED = (100, 280)  # pixels a side of the copies that are searched. The larger is needed only for a small face.
CANDIDATES = 3  # places that get a closer look
CLOSE_UP = 32  # pixels across the face, in that look
TILTS = (-16, 0, 16)  # degrees
FEWEST_VOTES = 24  # in the close-ups


class Place(NamedTuple):
    """Where a face is, in pixels."""

    x: float  # of its centre
    y: float
    size: float  # about the width of the head
    tilt: float = 0  # degrees, clockwise


def find_face(pixels: Array) -> Place | None:
    """A face in a picture (height, width), if there is one. Of several, a large and clear one comes first."""
    for longest in SEARCHED:
        for candidate in _candidates(pixels, longest):
            votes, place = look_closely(pixels, candidate)
            if votes >= FEWEST_VOTES:
                return place
    return None


def cut(pixels: Array, place: Place, width: int, height: int, size: float) -> Array:
    """An upright picture (height, width) with the face in its middle, `size` pixels across."""
    step = place.size / size
    reach = math.ceil(step * math.hypot(width, height) / 2) + 1
    left = round(place.x) - reach
    top = round(place.y) - reach
    # Beyond the photograph, its edge is repeated.
    rows = np.arange(top, top + 2 * reach).clip(0, pixels.shape[0] - 1)
    columns = np.arange(left, left + 2 * reach).clip(0, pixels.shape[1] - 1)
    x = place.x - left
    y = place.y - top
    upright = Image.fromarray(pixels[np.ix_(rows, columns)]).rotate(
        place.tilt, Image.Resampling.BILINEAR, center=(x, y)
    )
    box = (x - step * width / 2, y - step * height / 2, x + step * width / 2, y + step * height / 2)
    return np.asarray(upright.resize((width, height), Image.Resampling.BICUBIC, box))


def _candidates(pixels: Array, longest: int) -> list[Place]:
    """The places with the most votes in a small copy of the whole picture, the best first."""
    height, width = pixels.shape
    scale = longest / max(height, width)
    if scale * min(height, width) < SMALLEST:
        return []
    small = Image.fromarray(pixels).resize((round(scale * width), round(scale * height)))
    border = min(small.size) // 6  # so that a face which fills the picture has room
    padded = np.pad(np.asarray(small), border, mode="edge")
    windows = _windows(padded, SMALLEST, min(padded.shape))
    windows = (windows - (border, border, 0)) / scale
    places: list[Place] = []
    while len(windows) and len(places) < CANDIDATES:
        alike = np.array([_are_near(windows, window) for window in windows])
        largest_group = alike[alike.sum(axis=1).argmax()]
        places.append(Place(*windows[largest_group].mean(axis=0)))
        windows = windows[~largest_group]
    return places


def look_closely(pixels: Array, place: Place) -> tuple[int, Place]:
    """Count the votes with the face tilted each way, and mirrored. Their mean gives its place more exactly."""
    side = 2 * CLOSE_UP
    step = place.size / CLOSE_UP
    votes = []
    for tilt in TILTS:
        close_up = cut(pixels, place._replace(tilt=tilt), side, side, CLOSE_UP)
        for mirror in (1, -1):
            windows = _windows(close_up[:, ::mirror], SMALLEST, 3 * CLOSE_UP // 2)
            for x, y, size in windows[_are_near(windows, np.array([CLOSE_UP] * 3), 0.35)]:
                across = mirror * (x - CLOSE_UP)
                down = y - CLOSE_UP
                votes.append((place.x + step * across, place.y + step * down, step * size, tilt))
    if not votes:
        return 0, place
    return len(votes), Place(*np.mean(votes, axis=0).tolist())


def _are_near(windows: Array, window: Array, share: float = 0.25) -> Array:
    """Which windows (n, 3) differ from one window, in x, y and size, by less than a share of its size."""
    return (np.abs(windows - window) < share * window[2]).all(axis=1)


def _windows(pixels: Array, smallest: int, largest: int) -> Array:
    """The centre and the size (n, 3) of every window that the detector accepts."""
    found = _detector().detect_multi_scale(
        img=np.ascontiguousarray(pixels),
        scale_factor=1.1,
        step_ratio=1,
        min_size=(smallest, smallest),
        max_size=(largest, largest),
        min_neighbor_number=0,
        intersection_score_threshold=2,  # no overlap is that large, so no windows are merged
    )
    windows = [(box["c"] + box["width"] / 2, box["r"] + box["height"] / 2, box["width"]) for box in found]
    return np.reshape(windows, (-1, 3))


@cache
def _detector() -> Any:
    from skimage.data import lbp_frontal_face_cascade_filename
    from skimage.feature import Cascade

    return Cascade(lbp_frontal_face_cascade_filename())
