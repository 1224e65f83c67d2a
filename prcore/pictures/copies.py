"""Finding the pictures that are one picture, resized or saved again."""

import numpy as np

from prcore.pictures.features import Images, square
from prcore.primitives.distances import row_blocks, squared_distances
from prcore.validation import Array

THUMBNAIL = 16  # pixels a side: few enough that resizing and JPEG's errors average out
# Of a picture's contrast. Halving a photo and saving it at JPEG quality 40 changes its thumbnail by up to 0.07,
# and the two most alike of the 400 AT&T faces differ by 0.10.
SAME = 0.08
_WEIGHTS = (1, 0.25, 0.25)  # of brightness, and of the two channels of colour, which JPEG keeps less exactly
_ROUNDING = 0.01  # grey levels


def copy_groups(images: Images) -> Array:
    """A number for each picture (n,), which its near copies share."""
    from scipy.sparse.csgraph import connected_components

    thumbnails = np.array([square(image, "YCbCr", THUMBNAIL) for image in images], dtype=float)
    brightness = thumbnails[..., 0]
    contrast = brightness.std(axis=(1, 2))
    X = (thumbnails * _WEIGHTS).reshape(len(images), -1) / THUMBNAIL  # so that ‖a − b‖ is a root mean square
    # Pictures from a fixed camera are all much alike, so a copy must also be far nearer than is usual in the set.
    usual = np.sqrt(2 * X.var(axis=0).sum())
    allowed = SAME * np.minimum(contrast, 1.5 * usual) + _ROUNDING
    alike = np.empty((len(X), len(X)), dtype=bool)
    for rows in row_blocks(len(X), len(X)):
        limit = np.minimum(allowed[rows, None], allowed)
        alike[rows] = squared_distances(X[rows], X) <= limit**2
    _, groups = connected_components(alike, directed=False)
    return groups
