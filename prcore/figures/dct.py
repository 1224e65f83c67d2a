"""The figures of the cosine transform page."""

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.display.blocks import Chart, Pictures, gallery
from prcore.features.dct import psnr
from prcore.figures.faces import accuracy_chart
from prcore.figures.mosaic import locator, mosaic, on_a_square
from prcore.studies.dct import (
    CELLS,
    PLACES,
    SIDE,
    Block,
    Blocks,
    Compaction,
    Compressed,
    FaceCoefficients,
    SlowFace,
    Wave,
)
from prcore.studies.eigenfaces.face_space import FaceSpace
from prcore.studies.photo import signed_levels
from prcore.text.messages import msg, plural
from prcore.validation import Array

COUNTS = np.arange(1, CELLS + 1)
TOP = 60  # decibels: charts stop here, since an exact copy has no finite PSNR
COUNT_AXIS = Axis(
    msg("Numbers kept in a block (log scale)"), (0.95, 68), log=True, ticks=(1, 2, 4, 8, 16, 32, 64), format="d"
)
PSNR_AXIS = Axis(msg("PSNR (dB, up to {top})", top=TOP))
RULE_NAMES = {"zigzag": msg("Zigzag"), "threshold": msg("Threshold")}
TRANSFORM_NAMES = (msg("DCT"), msg("K-L transform"), msg("Plain pixels"))


def _height_of(errors: Array | float) -> Array:
    return np.minimum(psnr(errors), TOP)


def coefficient_grid(values: Array, title: str, format: str, height: int) -> Chart:
    alt = msg("{title}: a grid of 8 by 8, with the slowest waves at the top left.", title=title)
    down, across = msg("u (down)"), msg("v (across)")
    return charts.heatmap(values, range(SIDE), range(SIDE), alt, down, across, format, title, height)


def rebuilt_picture(result: Compressed) -> Pictures:
    captions = (msg("The whole picture, rebuilt"), msg("Close up: the original"), msg("Close up: rebuilt"))
    return gallery("", (on_a_square(result.overview), *result.close_ups), captions, width=236)


def two_rules(blocks: Blocks, result: Compressed) -> tuple[Chart, Chart]:
    curves = charts.plot(
        charts.line(COUNTS, _height_of(blocks.zigzag_errors), RULE_NAMES["zigzag"]),
        charts.line(blocks.threshold_counts, _height_of(blocks.threshold_errors), RULE_NAMES["threshold"]),
        charts.rings(result.count, _height_of(result.error)),
        x=COUNT_AXIS,
        y=PSNR_AXIS,
        title=msg("The two rules"),
        alt=msg("PSNR against the number of coefficients kept, by zigzag and by threshold."),
        height=320,
    )
    return curves, coefficient_grid(result.usage, msg("Share of blocks that keep each coefficient"), ".0%", 320)


def block_pictures(blocks: Blocks, result: Block) -> Pictures:
    pictures = (locator(blocks.pixels, *result.square), result.pixels, 255 * result.kept, result.rebuilt)
    captions = (msg("Where it is"), msg("The block"), msg("Kept, in white"), msg("Rebuilt from {n}", n=result.count))
    return gallery("", pictures, captions, width=128)


def block_numbers(result: Block) -> tuple[Chart, Chart]:
    alt = msg("The grey levels of the block's 64 pixels, from 0 for black to 255 for white.")
    down, across = msg("Row i"), msg("Column j")
    pixels = charts.heatmap(result.pixels, range(SIDE), range(SIDE), alt, down, across, "d", msg("Pixels f"), 250)
    return pixels, coefficient_grid(result.coefficients, msg("Coefficients F"), ".0f", 250)


def basis(result: Wave) -> Pictures:
    u, v = result.u, result.v
    pictures = (mosaic(result.basis, u, v), signed_levels(result.basis)[u, v])
    return gallery("", pictures, (msg("All 64 basis pictures"), f"u = {u}, v = {v}"), width=320)


def two_waves(result: Wave) -> tuple[Chart, Chart]:
    waves = charts.plot(
        charts.lines(np.arange(SIDE), {msg("Down"): result.down, msg("Across"): result.across}, dots=True),
        x=Axis(msg("Pixel"), (-0.2, 7.2), format="d"),
        y=Axis(msg("Value"), (-0.55, 0.55)),
        title=msg("Its two waves"),
        alt=msg("The two cosine waves whose product is the chosen basis picture."),
        height=300,
    )
    return waves, coefficient_grid(PLACES, msg("The zigzag order"), "d", 300)


def three_transforms(result: Compaction, k: int) -> Chart:
    heights = _height_of(np.array([result.dct, result.karhunen_loeve, result.pixels]))
    return charts.plot(
        charts.lines(COUNTS, dict(zip(TRANSFORM_NAMES, heights, strict=True))),
        charts.rings(k, heights[:, k - 1]),
        x=COUNT_AXIS,
        y=PSNR_AXIS,
        alt=msg("PSNR against the numbers kept in a block, for the DCT, the K-L transform and plain pixels."),
    )


def two_bases(result: Compaction, k: int) -> Pictures:
    row, column = divmod(k - 1, SIDE)
    return gallery(
        msg("The 64 basis pictures in order. The frame marks the last one kept."),
        [mosaic(patterns.reshape(SIDE, SIDE, SIDE, SIDE), row, column) for patterns in result.bases],
        (msg("DCT: the same for every picture"), msg("K-L: learned from this picture")),
        width=320,
    )


def slow_face(face: SlowFace) -> Pictures:
    pixels = msg("{n:,} pixels", n=face.original.size)
    coefficients = plural("{n} coefficient", "{n} coefficients", len(face.coefficients))
    return gallery("", (face.original, face.rebuilt), (pixels, coefficients), width=110)


def against_eigenfaces(result: FaceCoefficients, space: FaceSpace, k: int) -> Chart:
    curves = {msg("DCT"): result.correct, msg("Eigenfaces"): space.correct}
    return accuracy_chart(curves, k, msg("Features used, k (log scale)"), 250)
