"""One picture, however it was saved, as upright 8-bit grey or colour."""

import io
import math
import threading
from functools import cache
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.source import NamedBytes, Source
from prcore.text.messages import msg

# Pillow knows more formats, but it hands some of those to other programs.
FORMATS = ("JPEG", "PNG", "GIF", "BMP", "TIFF", "WEBP", "PPM", "AVIF", "HEIF")
SUFFIXES = (
    *("jpg", "jpeg", "jfif", "png", "gif", "bmp", "tif", "tiff"),
    *("webp", "pbm", "pgm", "ppm", "pnm", "avif", "heic", "heif"),
)
_BAND_PIXELS = 2**20
_one_at_a_time = threading.Lock()  # a large picture takes 100 MB while it is decoded


def read_image(source: Source, longest: int | None = None) -> Image.Image:
    """The picture in mode "L" or "RGB", turned as its camera says, with transparent parts on white.

    With `longest`, a larger picture is shrunk until neither side has more than that many pixels.
    """
    name = source.name if isinstance(source, NamedBytes) else Path(source).name
    _register_phone_photos()
    try:
        file = io.BytesIO(source.data) if isinstance(source, NamedBytes) else source
        with _one_at_a_time, Image.open(file, formats=FORMATS) as image:
            _check_size(image, name)
            return _decode(image, longest)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(msg("There is no file called {path}. Check the path.", path=str(source))) from None
    except Image.DecompressionBombError:
        problem = msg("{name} has far more megapixels than the limit. Save a smaller copy.", name=name)
        raise InputError(problem) from None
    except UnidentifiedImageError:
        raise InputError(msg("{name} is not a picture that can be read. Save it as JPEG or PNG.", name=name)) from None
    except Exception as error:  # each decoder has errors of its own
        raise InputError(msg("{name} is damaged or cut short. Save or copy it again.", name=name)) from error


@cache
def _register_phone_photos() -> None:
    import pillow_heif

    pillow_heif.register_heif_opener()


def _check_size(image: Image.Image, name: str) -> None:
    """Only the header has been read so far. A JPEG may be larger because it can be decoded at a small size."""
    pixels = image.width * image.height
    most = limits.JPEG_PIXELS if image.format in ("JPEG", "MPO") else limits.IMAGE_PIXELS
    if pixels > most:
        raise InputError(
            msg(
                "{name} has {size:.1f} megapixels and the limit for its format is {limit:.0f}. Save a smaller copy.",
                name=name,
                size=pixels / 1e6,
                limit=most / 1e6,
            )
        )
    if image.info.get("progressive"):  # it is held whole, at two bytes a sample, however small the copy
        samples = [across * down for _, across, down, _ in getattr(image, "layer", ())]
        if pixels * sum(samples) > 1.5 * most * max(samples):
            raise InputError(
                msg("{name} is too large for a progressive JPEG. Save a smaller copy, or a baseline one.", name=name)
            )


def _decode(image: Image.Image, longest: int | None) -> Image.Image:
    if longest and max(image.size) > longest:
        copy = _shrunk(image, longest)
    else:
        image.load()
        copy = _reduced(image, 1)
    tags = copy.getexif()
    tags[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return ImageOps.exif_transpose(copy)


def _shrunk(image: Image.Image, longest: int) -> Image.Image:
    """Quickly down to about twice the size that is wanted, and carefully from there."""
    shrink = max(image.size) / longest
    width = max(1, round(image.width / shrink))  # Pillow's `thumbnail` can round to 0
    height = max(1, round(image.height / shrink))
    image.draft(None, (2 * width, 2 * height))
    image.load()
    factor = max(1, max(image.size) // (2 * longest))
    return _reduced(image, factor).resize((width, height), Image.Resampling.LANCZOS)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """8-bit means of blocks of factor x factor pixels, made band by band so that no second large copy exists."""
    mode = "L" if Image.getmodebase(image.mode) == "L" else "RGB"
    result = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    rows = factor * math.ceil(_BAND_PIXELS / image.width / factor)
    boxes = [(0, top, image.width, min(top + rows, image.height)) for top in range(0, image.height, rows)]
    levels = None
    if image.mode.startswith(("I", "F")):  # more than 8 bits deep
        levels = _black_and_white([_extremes(image.crop(box)) for box in boxes], image.mode)
    for box in boxes:
        band = image.crop(box)
        band = _eight_bit(band, *levels) if levels else _on_white(band)
        result.paste(band.convert(mode).reduce(factor), (0, box[1] // factor))
    return result


def _extremes(band: Image.Image) -> tuple[float, float]:
    values = _finite(band)
    return float(values.min()), float(values.max())


def _black_and_white(extremes: list[tuple[float, float]], mode: str) -> tuple[float, float]:
    """The scale of a deep picture: fractions, or 8, 12 or 16 bits, whichever is the first to hold its values."""
    black = min(0.0, float(np.min(extremes)))
    brightest = float(np.max(extremes))
    if mode == "F" and 1 < brightest < 16:  # fractions that overshoot, or absorbances, which would be black out of 255
        return black, brightest
    for white in (1, 255, 4095, 65535):
        if brightest <= white:
            return black, white
    return black, brightest


def _eight_bit(band: Image.Image, black: float, white: float) -> Image.Image:
    return Image.fromarray(np.rint(255 * (_finite(band) - black) / (white - black)).astype(np.uint8))


def _finite(band: Image.Image) -> np.ndarray:
    return np.nan_to_num(np.asarray(band, dtype=float), posinf=0, neginf=0)


def _on_white(band: Image.Image) -> Image.Image:
    if not band.has_transparency_data:
        return band
    return Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
