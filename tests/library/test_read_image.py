import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from prcore import InputError, read_image
from prcore.io.source import NamedBytes
from tests.pictures import IMAGES, SAVED_WAYS, encoded

CLEAN = read_image(IMAGES / "clean.png")
GREY = np.asarray(CLEAN)


def saved(image, format, **options):
    return NamedBytes("picture", encoded(image, format, **options))


def difference(image):
    assert image.mode in ("L", "RGB")
    assert image.size == CLEAN.size
    return np.abs(np.asarray(image.convert("L"), dtype=float) - GREY).mean()


@pytest.mark.parametrize("path", SAVED_WAYS, ids=lambda p: p.name)
def test_every_way_of_saving_gives_the_clean_picture(path):
    assert difference(read_image(path, longest=112)) < 3
    assert read_image(NamedBytes("upload", path.read_bytes())) == read_image(str(path))


@pytest.mark.parametrize(
    ("image", "format"),
    [
        *[(CLEAN.convert("RGB"), format) for format in ("BMP", "WEBP", "AVIF", "PPM", "TIFF")],
        (CLEAN, "PPM"),
        (CLEAN.convert("LA"), "PNG"),
        (CLEAN.convert("CMYK"), "TIFF"),
        (CLEAN.convert("RGB").convert("LAB"), "TIFF"),
        (Image.fromarray(GREY.astype(np.uint16) * 16), "TIFF"),
        (Image.fromarray((GREY.astype(np.uint16) * 257).astype(">u2")), "TIFF"),
        (Image.fromarray(GREY.astype(np.uint16) * 257), "PPM"),
        (Image.fromarray(GREY.astype(np.float32) / 255), "TIFF"),
        (Image.fromarray(GREY.astype(np.int32)), "TIFF"),
    ],
)
def test_other_formats_and_depths(image, format):
    assert difference(read_image(saved(image, format))) < 4


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize("orientation", [2, 3, 6, 7])
def test_a_picture_is_turned_exactly_once(format, orientation):
    undo = {2: Image.Transpose.FLIP_LEFT_RIGHT, 3: Image.Transpose.ROTATE_180, 6: Image.Transpose.ROTATE_90}
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = CLEAN.convert("RGB").transpose(undo.get(orientation, Image.Transpose.TRANSVERSE))
    upright = read_image(saved(stored, format, exif=exif.tobytes()))
    assert difference(upright) < 5
    assert ImageOps.exif_transpose(upright) == upright


@pytest.mark.parametrize("format", ["JPEG", "PNG", "BMP"])
def test_a_large_picture_is_decoded_to_a_small_copy(format):
    large = CLEAN.resize((92 * 15, 112 * 15), Image.Resampling.BICUBIC)
    assert difference(read_image(saved(large, format), longest=112)) < 3


def test_a_small_picture_is_not_enlarged_and_a_thin_one_survives():
    assert read_image(IMAGES / "clean.png", longest=500).size == (92, 112)
    assert read_image(saved(Image.new("1", (5000, 1)), "PNG"), longest=50).size == (50, 1)
    assert read_image(saved(Image.new("1", (1, 5000)), "PNG"), longest=50).size == (1, 50)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [5001, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = saved(CLEAN, "PNG").data
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(InputError, match=r"huge\.png has .*megapixels"):
        read_image(NamedBytes("huge.png", data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]))


def test_a_progressive_jpeg_is_limited_by_the_memory_that_it_needs():
    data = saved(CLEAN.convert("RGB"), "JPEG", progressive=True, subsampling=0).data
    assert difference(read_image(NamedBytes("a.jpg", data))) < 4
    with pytest.raises(InputError, match="too large for a progressive"):
        read_image(NamedBytes("a.jpg", data.replace(struct.pack(">HH", 112, 92), struct.pack(">HH", 6000, 6000))))


def test_a_jpeg_may_be_larger():
    assert read_image(saved(Image.new("L", (8000, 4000)), "JPEG"), longest=100).size == (100, 50)
    with pytest.raises(InputError, match="limit for its format is 64"):
        read_image(saved(Image.new("L", (8008, 8000)), "JPEG"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a picture"),
        (saved(CLEAN, "EPS").data, "not a picture"),
        (saved(CLEAN, "PNG").data[:900], "cut short"),
    ],
    ids=["empty", "postscript", "cut short"],
)
def test_unreadable_files_are_named(data, message):
    with pytest.raises(InputError, match=f"odd.png.*{message}"):
        read_image(NamedBytes("odd.png", data))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="no file called"):
        read_image(tmp_path / "absent.png")


def test_fractions_that_overshoot_one_are_not_black():
    fractions = (GREY / 255).astype(np.float32)
    fractions[0, 0] = 1.02
    assert difference(read_image(saved(Image.fromarray(fractions), "TIFF"))) < 4
