"""The cosine transform: compressing a photograph in blocks of 8 by 8, and describing faces."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features.dct import (
    basis_pictures,
    block_dct,
    cosines,
    dct2,
    dct_features,
    from_blocks,
    psnr,
    rebuild,
    to_blocks,
    zigzag,
)
from prcore.features.karhunen_loeve import KarhunenLoeve
from prcore.studies.faces import HEIGHT, MOST, TEST, TRAIN, WIDTH, face_pictures, right_person, row_of
from prcore.studies.photo import Photo, grey_levels
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array

SIDE = 8
CELLS = SIDE * SIDE
THRESHOLDS = (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500)
CLOSE_UP = 64  # pixels across


def zigzag_places(height: int, width: int) -> Array:
    """Each coefficient's place in the zigzag, counted from 1."""
    places = np.empty((height, width), dtype=int)
    places[zigzag(height, width)] = np.arange(1, height * width + 1)
    return places


PLACES = zigzag_places(SIDE, SIDE)


@dataclass(frozen=True)
class Zigzag:
    """Keep the same few slow waves in every block."""

    count: int = 6

    def keeps(self, coefficients: Array) -> Array:
        return np.broadcast_to(self.count >= PLACES, coefficients.shape)  # PLACES numbers the zigzag from 1


@dataclass(frozen=True)
class Threshold:
    """Keep whichever coefficients are large, and always the first, which is the block's brightness."""

    least: float = 30

    def keeps(self, coefficients: Array) -> Array:
        return (np.abs(coefficients) >= self.least) | (PLACES == 1)


def mean_squared_error(missing: Array) -> float:
    return round(float(np.vdot(missing, missing)) / missing.size, 9)  # so that an exact copy gives 0


@dataclass(frozen=True, eq=False)
class Blocks(Result):
    """A photograph's coefficients, and the error that each rule would leave."""

    zigzag_errors: Array  # (64,) keeping 1, 2, ... coefficients a block
    threshold_errors: Array  # at each of THRESHOLDS
    threshold_counts: Array  # and the mean number kept in a block
    pixels: Array = field(repr=False)  # trimmed to whole blocks
    coefficients: Array = field(repr=False)  # (rows, columns, 8, 8)


def errors_by_count(energies: Array) -> Array:
    """The mean squared error (64,) of keeping the first 1, 2, ... numbers, from each one's mean square (64,)."""
    dropped = energies[::-1].cumsum()[::-1] - energies  # Σ Eⱼ over j > k
    return (dropped / CELLS).round(9)  # the transform keeps lengths, so that is the error of the pixels too


def transform_photo(photo: Photo) -> Blocks:
    if min(photo.height, photo.width) < SIDE:
        raise InputError(msg("The picture is under 8 pixels high or wide, so it has no whole block. Choose another."))
    pixels = photo.pixels[: photo.height // SIDE * SIDE, : photo.width // SIDE * SIDE]
    F = block_dct(pixels, SIDE)
    counts = []
    errors = []
    for least in THRESHOLDS:
        kept = Threshold(least).keeps(F)
        counts.append(CELLS * np.count_nonzero(kept) / kept.size)
        errors.append(mean_squared_error(F * ~kept))
    energies = (F**2).mean(axis=(0, 1))[zigzag(SIDE, SIDE)]
    return Blocks(errors_by_count(energies), np.array(errors), np.array(counts), pixels, F)


@dataclass(frozen=True, eq=False)
class Compressed(Result):
    count: float  # coefficients kept in a block, on average
    share: float
    error: float  # mean squared, before any rounding to whole grey levels
    typical_error: float  # its square root
    psnr: float
    overview: Array = field(repr=False)  # the rebuilt picture, at half size if it is large
    close_ups: Array = field(repr=False)  # (2, 64, 64) the original and the rebuilt
    usage: Array = field(repr=False)  # (8, 8) the share of blocks that keep each coefficient

    def frame(self) -> pd.DataFrame:
        u, v = zigzag(SIDE, SIDE)
        return pd.DataFrame({"u": u, "v": v, "Share of blocks that keep it": self.usage[u, v]})


def square_at(shape: tuple[int, ...], side: int, across: float, down: float) -> tuple[slice, slice]:
    """A square that starts on a block's corner. `across` and `down` place it in the picture, from 0 to 1."""
    height, width = shape
    top = SIDE * round(down * max(0, height - side) / SIDE)
    left = SIDE * round(across * max(0, width - side) / SIDE)
    return slice(top, top + side), slice(left, left + side)


def overview_of(picture: Array) -> Array:
    """A large picture at half its size, by the mean of each 2 by 2 pixels."""
    if max(picture.shape) <= 256:
        return picture
    return (picture[::2, ::2] + picture[::2, 1::2] + picture[1::2, ::2] + picture[1::2, 1::2]) / 4


def compress(blocks: Blocks, rule: Zigzag | Threshold, across: float = 0.5, down: float = 0.5) -> Compressed:
    kept = rule.keeps(blocks.coefficients)
    rebuilt = from_blocks(rebuild(blocks.coefficients, kept), blocks.pixels.shape)
    error = mean_squared_error(blocks.pixels - rebuilt)
    usage = kept.mean(axis=(0, 1))
    square = square_at(rebuilt.shape, CLOSE_UP, across, down)
    return Compressed(
        count=float(usage.sum()),
        share=float(usage.mean()),
        error=error,
        typical_error=error**0.5,
        psnr=float(psnr(error)),
        overview=grey_levels(overview_of(rebuilt)),
        close_ups=np.array([blocks.pixels[square], grey_levels(rebuilt[square])]),
        usage=usage,
    )


@dataclass(frozen=True, eq=False)
class Block(Result):
    pixels: Array  # (8, 8)
    coefficients: Array  # (8, 8)
    count: int
    error: float
    psnr: float
    column_sums: Array = field(repr=False)  # (8,)
    kept: Array = field(repr=False)  # (8, 8)
    rebuilt: Array = field(repr=False)
    square: tuple[slice, slice] = field(repr=False)  # where it lies in the picture

    def frame(self) -> pd.DataFrame:
        rows, columns = np.indices((SIDE, SIDE)).reshape(2, -1)
        values = {"Pixel": self.pixels.ravel(), "Coefficient": self.coefficients.ravel(), "Kept": self.kept.ravel()}
        return pd.DataFrame({"Row": rows, "Column": columns} | values)


def one_block(blocks: Blocks, rule: Zigzag | Threshold, across: float, down: float) -> Block:
    square = square_at(blocks.pixels.shape, SIDE, across, down)
    f = blocks.pixels[square].copy()
    F = dct2(f)
    kept = rule.keeps(F)
    rebuilt = rebuild(F, kept)
    error = mean_squared_error(f - rebuilt)
    return Block(
        pixels=f,
        coefficients=F.round(9),
        count=int(kept.sum()),
        error=error,
        psnr=float(psnr(error)),
        column_sums=f.sum(axis=0),
        kept=kept,
        rebuilt=grey_levels(rebuilt),
        square=square,
    )


@dataclass(frozen=True, eq=False)
class Wave(Result):
    u: int
    v: int
    pictures: int  # in the basis
    place: int  # in the zigzag
    down: Array  # (8,)
    across: Array  # (8,)
    basis: Array = field(repr=False)  # (8, 8, 8, 8) all the basis pictures

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"Pixel": np.arange(SIDE), "Down": self.down, "Across": self.across})


def wave(u: int, v: int) -> Wave:
    C = cosines(SIDE)
    return Wave(u, v, CELLS, int(PLACES[u, v]), C[u], C[v], basis_pictures(SIDE))


@dataclass(frozen=True, eq=False)
class Compaction(Result):
    """Mean squared errors (64,), keeping 1, 2, ... numbers a block."""

    dct: Array
    karhunen_loeve: Array
    pixels: Array
    bases: Array = field(repr=False)  # (2, 64, 8, 8) of the DCT and of the K-L transform, in order

    def frame(self) -> pd.DataFrame:
        errors = {"DCT error": self.dct, "K-L error": self.karhunen_loeve, "Pixels error": self.pixels}
        return pd.DataFrame({"Kept": np.arange(1, CELLS + 1)} | errors)


def compare_transforms(blocks: Blocks) -> Compaction:
    """The DCT beside the K-L transform of the picture's own centred blocks, and beside no transform at all."""
    X = to_blocks(blocks.pixels, SIDE).reshape(-1, CELLS)
    model = KarhunenLoeve(matrix="covariance").fit(X)
    dct_basis = basis_pictures(SIDE)[zigzag(SIDE, SIDE)]
    return Compaction(
        dct=blocks.zigzag_errors,
        karhunen_loeve=errors_by_count((model.transform(X) ** 2).mean(axis=0)),
        pixels=errors_by_count(np.sort(X.var(axis=0))[::-1]),  # a dropped pixel is replaced by its mean
        bases=np.array([dct_basis, model.components_.reshape(-1, SIDE, SIDE)]),
    )


@dataclass(frozen=True, eq=False)
class Qualities(Result):
    """What each transform gives with k numbers for each block."""

    k: int
    dct_error: float
    kl_error: float
    pixels_error: float
    dct_psnr: float
    kl_psnr: float


def qualities(curves: Compaction, k: int) -> Qualities:
    by_dct = float(curves.dct[k - 1])
    by_kl = float(curves.karhunen_loeve[k - 1])
    return Qualities(k, by_dct, by_kl, float(curves.pixels[k - 1]), float(psnr(by_dct)), float(psnr(by_kl)))


@dataclass(frozen=True, eq=False)
class FaceCoefficients(Result):
    tested: int
    correct: Array  # (199,) test shots recognised by 1, 2, ... coefficients
    nearest: Array = field(repr=False)  # (199, 200) training shots

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"Coefficients": np.arange(1, MOST + 1), "Recognised of 200": self.correct})


def recognise_faces() -> FaceCoefficients:
    """Describe each whole face by its slowest waves, and give it the name of its nearest neighbour."""
    features = dct_features(face_pictures(), MOST)
    nearest, _ = nearest_by_feature_count(features[TRAIN], features[TEST])
    return FaceCoefficients(len(TEST), right_person(nearest).sum(axis=1), nearest)


@dataclass(frozen=True, eq=False)
class SlowFace(Result):
    coefficients: Array  # (k,)
    original: Array = field(repr=False)
    rebuilt: Array = field(repr=False)


def slow_face(person: int, shot: int, k: int) -> SlowFace:
    """A face as the classifier sees it, made of its first k waves."""
    picture = face_pictures()[row_of(person, shot)]
    F = dct2(picture)
    u, v = zigzag(HEIGHT, WIDTH)
    kept = np.zeros(F.shape, dtype=bool)
    kept[u[:k], v[:k]] = True
    return SlowFace(F[u[:k], v[:k]], picture, grey_levels(rebuild(F, kept)))
