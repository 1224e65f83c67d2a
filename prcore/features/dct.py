"""The discrete cosine transform (DCT): a picture as a weighted sum of cosine waves."""

import numpy as np

from prcore.errors import InputError
from prcore.validation import Array, check_count


def cosines(size: int) -> Array:
    """The DCT matrix C (size, size). Row u is a wave with u half-periods, and CCᵀ = I."""
    u, i = np.ogrid[:size, :size]
    # C[u, i] = a(u) cos((2i + 1)uπ / 2N), with a(0) = √(1/N) and otherwise a(u) = √(2/N)
    return np.sqrt(np.where(u == 0, 1, 2) / size) * np.cos((2 * i + 1) * u * np.pi / (2 * size))


def dct2(pictures: Array) -> Array:
    """F = C f Cᵀ for each picture f: the coefficients (..., height, width), slowest waves top left."""
    height, width = pictures.shape[-2:]
    return cosines(height) @ pictures @ cosines(width).T


def inverse_dct2(coefficients: Array) -> Array:
    """f = Cᵀ F C, which undoes `dct2`."""
    height, width = coefficients.shape[-2:]
    return cosines(height).T @ coefficients @ cosines(width)


def basis_pictures(size: int = 8) -> Array:
    """The picture (size, size) that each coefficient (u, v) stands for: (size, size, size, size)."""
    return inverse_dct2(np.eye(size * size).reshape((size,) * 4))


def zigzag(height: int, width: int) -> tuple[Array, Array]:
    """The rows and columns of all coefficients in JPEG's order: to and fro along the diagonals, slow to fast."""
    u, v = np.indices((height, width)).reshape(2, -1)
    order = np.lexsort((np.where((u + v) % 2, u, v), u + v))
    return u[order], v[order]


def dct_features(pictures: Array, count: int) -> Array:
    """The first `count` zigzag coefficients (n, count) of whole grey pictures (n, height, width)."""
    check_count("count", count)
    if np.ndim(pictures) != 3:
        raise InputError(f"pictures must have the shape (n, height, width), not {np.shape(pictures)}.")
    height, width = np.shape(pictures)[1:]
    if count > height * width:
        raise InputError(f"A picture of {height * width} pixels has only that many coefficients: ask for fewer.")
    u, v = (index[:count] for index in zigzag(height, width))
    down, across = cosines(height)[: u.max() + 1], cosines(width)[: v.max() + 1]  # only the slow waves
    return np.array([(down @ picture @ across.T)[u, v] for picture in pictures]).reshape(-1, count)


def to_blocks(picture: Array, size: int = 8) -> Array:
    """Cut a grey picture into squares (rows, columns, size, size), repeating its edge to fill the last ones."""
    padded = np.pad(picture, [(0, -side % size) for side in picture.shape], mode="edge")
    return padded.reshape(len(padded) // size, size, -1, size).swapaxes(1, 2)


def from_blocks(blocks: Array, shape: tuple[int, ...]) -> Array:
    """Join squares into a picture of the given shape, which undoes `to_blocks`."""
    rows, _, size, _ = blocks.shape
    return blocks.swapaxes(1, 2).reshape(rows * size, -1)[: shape[0], : shape[1]]


def block_dct(picture: Array, size: int = 8) -> Array:
    """The coefficients (rows, columns, size, size) of each square of a grey picture."""
    return dct2(to_blocks(picture, size))


def psnr(mean_squared_error: Array | float, peak: float = 255.0) -> Array:
    """The peak signal-to-noise ratio in decibels, 10 log₁₀(peak² / MSE): infinite for an exact copy."""
    with np.errstate(divide="ignore"):
        return 10 * np.log10(np.divide(peak**2, mean_squared_error))
