"""Describing a picture by a list of numbers, in four ways."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from prcore.errors import InputError
from prcore.features.dct import dct_features
from prcore.features.histograms import colour_histogram, gradient_histogram
from prcore.features.pca import PCA
from prcore.validation import Array

FEATURES = ("eigen", "dct", "gradients", "colours")
SIDE = 64  # every picture is stretched to a square of this many pixels
COMPONENTS = 50
COEFFICIENTS = 66

Images = Sequence[Image.Image]


def square(image: Image.Image, mode: str, side: int = SIDE) -> Array:
    """The pixels of a picture stretched to a square: (side, side) in mode "L", and (side, side, 3) in colour."""
    return np.asarray(image.resize((side, side), Image.Resampling.BILINEAR).convert(mode))


def describe(images: Images, features: str) -> Array:
    """A row of numbers (n, d) for each picture. For eigen-images it is the pixels, which `projection` reduces."""
    if features == "eigen":
        return np.array([square(image, "L", SIDE // 2).ravel() for image in images]) / 255
    if features == "dct":
        greys = np.array([square(image, "L") for image in images])
        return dct_features(greys, COEFFICIENTS) / 255
    if features == "gradients":
        return np.array([gradient_histogram(square(image, "L")).ravel() for image in images])
    return np.array([colour_histogram(square(image, "RGB")) for image in images])


def projection(X: Array, features: str) -> PCA | None:
    """The eigen-images of the training pictures (n, d). The other features learn nothing."""
    if features != "eigen":
        return None
    return PCA(min(COMPONENTS, len(X) - 1)).fit(X)


def all_grey(images: Images) -> bool:
    """Whether no picture has any colour. A model of such pictures judges a colour photo by its greys."""
    for image in images:
        rgb = square(image, "RGB", 16)
        if (rgb != rgb[..., :1]).any():
            return False
    return True


def in_grey(images: Images) -> Images:
    return [image if image.mode == "L" else image.convert("L") for image in images]


def check_images(images: Images) -> None:
    is_list = isinstance(images, Sequence) and len(images) > 0
    if not is_list or not all(isinstance(image, Image.Image) for image in images):
        raise InputError("Pass a list of one or more Pillow images, such as read_images(folder).images.")
