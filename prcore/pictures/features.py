"""Describing a picture by a list of numbers, in five ways."""

from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image

from prcore.errors import InputError
from prcore.features.dct import dct_features
from prcore.features.histograms import colour_histogram, gradient_histogram
from prcore.features.pca import PCA
from prcore.pictures import network
from prcore.pictures.weights import load_network
from prcore.progress import track
from prcore.validation import Array

CLASSICAL = ("eigen", "dct", "gradients", "colours")  # designed by people
FEATURES = (*CLASSICAL, "pretrained")  # and learned from a million other photographs
SIDE = 64  # for the classical features, every picture is stretched to a square of this many pixels
EIGEN_SIDE = 32
COMPONENTS = 50
COEFFICIENTS = 66
BATCH = 16  # pictures that are decoded at a time
SIZES = {"eigen": EIGEN_SIDE**2, "dct": COEFFICIENTS, "gradients": 576, "colours": 80, "pretrained": network.OUTPUTS}

Images = Sequence[Image.Image]


def square(image: Image.Image, mode: str, side: int = SIDE) -> Array:
    """The pixels of a picture stretched to a square: (side, side) in mode "L", and (side, side, 3) in colour."""
    return np.asarray(image.resize((side, side), Image.Resampling.BILINEAR).convert(mode))


def describe(images: Images, features: str) -> Array:
    """A row of numbers (n, d) for each picture. For eigen-images it is the pixels, which `projection` reduces."""
    if features == "eigen":
        return np.array([square(image, "L", EIGEN_SIDE).ravel() for image in images]) / 255
    if features == "dct":
        greys = np.array([square(image, "L") for image in images])
        return dct_features(greys, COEFFICIENTS) / 255
    if features == "gradients":
        return np.array([gradient_histogram(square(image, "L")).ravel() for image in images])
    if features == "colours":
        return np.array([colour_histogram(square(image, "RGB")) for image in images])
    return np.array([pretrained_features(image) for image in images])


def pretrained_features(image: Image.Image) -> Array:
    """The network's response (1024,), scaled to length 1: which units respond matters more than how strongly."""
    rgb = image.convert("RGB").resize((network.SIDE, network.SIDE), Image.Resampling.BICUBIC)
    response = network.forward(np.asarray(rgb), load_network())
    return response / np.linalg.norm(response)


def describe_all(images: Images, kinds: Iterable[str], grey: bool) -> dict[str, Array]:
    """A table (n, d) for each kind of feature. With `grey`, the pictures' colours are left out."""
    tables = {kind: np.empty((len(images), SIZES[kind]), np.float32) for kind in kinds}
    for start in track(range(0, len(images), BATCH)):
        rows = slice(start, start + BATCH)
        batch = [image.convert("L") if grey else image for image in images[rows]]
        # Three kinds start from this size, so it is made once.
        small = [image.resize((SIDE, SIDE), Image.Resampling.BILINEAR) for image in batch]
        for kind, table in tables.items():
            table[rows] = describe(batch if kind in ("eigen", "pretrained") else small, kind)
    return tables


def projection(X: Array, features: str) -> PCA | None:
    """The eigen-images of the training pictures (n, d). The other features learn nothing."""
    if features != "eigen":
        return None
    return PCA(min(COMPONENTS, len(X) - 1)).fit(X)


def all_grey(images: Iterable[Image.Image]) -> bool:
    """Whether no picture has any colour. A model of such pictures judges a colour photo by its greys."""
    for image in images:
        rgb = square(image, "RGB", 16)
        if (rgb != rgb[..., :1]).any():
            return False
    return True


def check_images(images: Images) -> None:
    is_list = isinstance(images, Sequence) and len(images) > 0
    if not is_list or not all(isinstance(image, Image.Image) for image in images):
        raise InputError("Pass a list of one or more Pillow images, such as read_images(folder).images.")
