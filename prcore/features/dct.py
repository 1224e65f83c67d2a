"""The discrete cosine transform (DCT): a picture as a weighted sum of cosine waves."""

import numpy as np

from prcore.errors import InputError
from prcore.validation import Array, check_count


def cosines(size: int) -> Array:
    """The DCT matrix C (N, N) for N = size. Row u is a wave with u half-periods, and CCᵀ = I."""
    u = np.arange(size)[:, None]  # the wave
    i = np.arange(size)  # the pixel
    a = np.sqrt(np.where(u == 0, 1, 2) / size)  # a(0) = √(1/N), and otherwise a(u) = √(2/N)
    return a * np.cos((2 * i + 1) * u * np.pi / (2 * size))  # C[u, i] = a(u) cos((2i + 1)uπ / 2N)


def dct2(pictures: Array) -> Array:
    """The coefficients F (..., height, width) of each picture f of that shape, with the slowest waves top left."""
    height, width = pictures.shape[-2:]
    return cosines(height) @ pictures @ cosines(width).T  # F = C f Cᵀ


def inverse_dct2(coefficients: Array) -> Array:
    """The pictures f (..., height, width) that have these coefficients F. It undoes `dct2`."""
    height, width = coefficients.shape[-2:]
    return cosines(height).T @ coefficients @ cosines(width)  # f = Cᵀ F C


def rebuild(coefficients: Array, kept: Array) -> Array:
    """The pictures (..., height, width), rebuilt from some of their coefficients F.

    `coefficients` and `kept` both have that same shape. `kept` is true for each coefficient that is used.
    """
    return inverse_dct2(coefficients * kept)  # the others are set to 0


def basis_pictures(size: int = 8) -> Array:
    """The picture (size, size) that each coefficient (u, v) stands for: (size, size, size, size)."""
    one_at_a_time = np.eye(size * size).reshape(size, size, size, size)  # F(u, v) = 1, and the rest are 0
    return inverse_dct2(one_at_a_time)


def zigzag(height: int, width: int) -> tuple[Array, Array]:
    """The rows u and columns v of all coefficients in JPEG's order: along each diagonal in turn, slow to fast."""
    u, v = np.indices((height, width)).reshape(2, -1)
    diagonal = u + v
    along = np.where(diagonal % 2 == 1, u, v)  # down the odd diagonals, and up the even ones
    order = np.lexsort((along, diagonal))
    return u[order], v[order]


def slowest_coefficients(pictures: Array, count: int) -> Array:
    """The first `count` zigzag coefficients (n, count) of grey pictures (n, height, width)."""
    _, height, width = pictures.shape
    u, v = zigzag(height, width)
    u, v = u[:count], v[:count]
    down = cosines(height)[: u.max() + 1]  # the faster waves are not needed
    across = cosines(width)[: v.max() + 1]
    features = np.empty((len(pictures), count))
    for row, f in enumerate(pictures):
        F = down @ f @ across.T  # F = C f Cᵀ
        features[row] = F[u, v]
    return features


def dct_features(pictures: Array, count: int) -> Array:
    """`slowest_coefficients`, after a check of the input."""
    check_count("count", count)
    pictures = np.asarray(pictures)
    if pictures.ndim != 3:
        raise InputError(f"pictures must have the shape (n, height, width), not {pictures.shape}.")
    pixels = pictures.shape[1] * pictures.shape[2]
    if count > pixels:
        raise InputError(f"A picture of {pixels} pixels has only that many coefficients: ask for fewer.")
    return slowest_coefficients(pictures, count)


def to_blocks(picture: Array, size: int = 8) -> Array:
    """Cut a grey picture into squares (rows, columns, size, size), repeating its edge to fill the last ones."""
    height, width = picture.shape
    padded = np.pad(picture, [(0, -height % size), (0, -width % size)], mode="edge")
    return padded.reshape(len(padded) // size, size, -1, size).swapaxes(1, 2)


def from_blocks(blocks: Array, shape: tuple[int, ...]) -> Array:
    """Join squares into a picture of the given shape, which undoes `to_blocks`."""
    rows, _, size, _ = blocks.shape
    padded = blocks.swapaxes(1, 2).reshape(rows * size, -1)
    return padded[: shape[0], : shape[1]]


def block_dct(picture: Array, size: int = 8) -> Array:
    """The coefficients (rows, columns, size, size) of each square of a grey picture."""
    return dct2(to_blocks(picture, size))


def psnr(mean_squared_error: Array | float, peak: float = 255.0) -> Array:
    """The peak signal-to-noise ratio in decibels, 10 log₁₀(peak² / MSE): infinite for an exact copy."""
    with np.errstate(divide="ignore"):
        return 10 * np.log10(np.divide(peak**2, mean_squared_error))
