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
        raise InputError(f"There is no file called {source}. Check the path.") from None
    except Image.DecompressionBombError:
        raise InputError(f"{name} has far more megapixels than the limit. Save a smaller copy.") from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is not a picture that can be read. Save it as JPEG or PNG.") from None
    except Exception as error:  # each decoder has errors of its own
        raise InputError(f"{name} is damaged or cut short. Save or copy it again.") from error


@cache
def _register_phone_photos() -> None:
    import pillow_heif

    pillow_heif.register_heif_opener()


def _check_size(image: Image.Image, name: str) -> None:
    """Only the header has been read so far. A JPEG may be larger because it can be decoded at a small size."""
    most = limits.JPEG_PIXELS if image.format in ("JPEG", "MPO") else limits.IMAGE_PIXELS
    if image.width * image.height > most:
        raise InputError(
            f"{name} has {image.width * image.height / 1e6:.1f} megapixels and the limit for its format is "
            f"{most / 1e6:.0f}. Save a smaller copy."
        )
    if image.info.get("progressive"):  # it is held whole, at two bytes a sample, however small the copy
        samples = [across * down for _, across, down, _ in getattr(image, "layer", ())]
        if image.width * image.height * sum(samples) > 1.5 * most * max(samples):
            raise InputError(f"{name} is too large for a progressive JPEG. Save a smaller copy, or a baseline one.")


def _decode(image: Image.Image, longest: int | None) -> Image.Image:
    shrink = max(image.size) / longest if longest else 1
    width, height = (max(1, round(side / shrink)) for side in image.size)  # Pillow's `thumbnail` can round to 0
    if shrink > 1:
        image.draft(None, (2 * width, 2 * height))
    image.load()
    small = _reduced(image, max(1, max(image.size) // (2 * longest)) if longest else 1)
    if shrink > 1:
        small = small.resize((width, height), Image.Resampling.LANCZOS)
    orientation = small.getexif()
    orientation[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return ImageOps.exif_transpose(small)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """8-bit means of blocks of factor x factor pixels, made band by band so that no second large copy exists."""
    mode = "L" if Image.getmodebase(image.mode) == "L" else "RGB"
    result = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    rows = factor * math.ceil(_BAND_PIXELS / image.width / factor)
    boxes = [(0, top, image.width, min(top + rows, image.height)) for top in range(0, image.height, rows)]
    deep = image.mode.startswith(("I", "F"))
    levels = _black_and_white([_extremes(image.crop(box)) for box in boxes], image.mode) if deep else None
    for box in boxes:
        band = _eight_bit(image.crop(box), *levels) if levels else _on_white(image.crop(box))
        result.paste(band.convert(mode).reduce(factor), (0, box[1] // factor))
    return result


def _extremes(band: Image.Image) -> tuple[float, float]:
    values = _finite(band)
    return float(values.min()), float(values.max())


def _black_and_white(extremes: list[tuple[float, float]], mode: str) -> tuple[float, float]:
    """The scale of a deep picture: fractions, or 8, 12 or 16 bits, whichever is the first to hold its values."""
    low, high = float(np.min(extremes)), float(np.max(extremes))
    if mode == "F" and 1 < high < 16:  # fractions that overshoot, or absorbances, which would be black out of 255
        return min(low, 0), high
    return min(low, 0), next((white for white in (1, 255, 4095, 65535) if high <= white), high)


def _eight_bit(band: Image.Image, black: float, white: float) -> Image.Image:
    return Image.fromarray(np.rint(255 * (_finite(band) - black) / (white - black)).astype(np.uint8))


def _finite(band: Image.Image) -> np.ndarray:
    return np.nan_to_num(np.asarray(band, dtype=float), posinf=0, neginf=0)


def _on_white(band: Image.Image) -> Image.Image:
    if not band.has_transparency_data:
        return band
    return Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
