"""Photos uploaded to the eigenfaces and cosine transform pages."""

import contextlib
import io
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

from prcore.studies import photo
from tests.pages.visit import Visit
from ui import cache

IMAGES = Path(__file__).parents[1] / "inputs" / "images"


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def upload(visit, name, data):
    visit.app.file_uploader[0].set_value((name, data, "application/octet-stream"))
    return visit.run()


def held(visit):
    return [file for slot in visit.app.session_state["shelf"].slots.values() for file in slot.files]


def test_an_upload_is_matched_privately_and_its_script_repeats_the_numbers(monkeypatch):
    visit, name = Visit("eigenfaces", tab="match"), "four_times_larger.jpg"
    shared = cache.shared.size
    upload(visit, name, (IMAGES / name).read_bytes())
    assert "so the answer is person 1." in visit.finding
    assert cache.shared.size == shared and visit.app.session_state["cache"].size < cache.MB
    monkeypatch.chdir(IMAGES)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(visit.lab.script, {})
    assert printed.getvalue() == "".join(f"{result}\n" for _, result in visit.lab.calls)
    assert "Your photo" not in Visit("eigenfaces", tab="match").text


def test_a_large_upload_is_decoded_once_and_only_a_small_copy_is_kept():
    large = png(np.random.default_rng(0).integers(0, 256, (900, 1200, 3)))
    with patch.object(photo, "read_image", wraps=photo.read_image) as reader:
        visit = upload(Visit("dct"), "large.png", large).set(count=3).set(count=20)
    assert sum(getattr(call.args[0], "data", None) == large for call in reader.call_args_list) == 1
    (kept,) = held(visit)
    assert Image.open(io.BytesIO(kept.data)).size == (512, 384) and visit.result.count == 20


def test_a_file_that_is_no_picture_is_explained_and_dropped():
    visit = upload(Visit("dct"), "notes.png", b"not a picture")
    assert "not a picture that can be read" in visit.text and not held(visit)
    assert visit.run().finding


@pytest.mark.parametrize(
    ("page", "tab"), [("dct", "compress"), ("dct", "block"), ("dct", "compaction"), ("eigenfaces", "rebuild")]
)
def test_flat_tiny_and_thin_pictures_break_nothing(page, tab):
    visit, noise = Visit(page, tab=tab), np.random.default_rng(0).integers(0, 256, (500, 500))
    upload(visit, "dot.png", png(noise[:1, :1])).assert_sound("no whole block" if page == "dct" else "is blank")
    upload(visit, "flat.png", png(np.zeros((40, 40)))).assert_sound(None if page == "dct" else "is blank")
    for pixels in (noise[:8, :8], noise[:, :9], noise[:9]):
        upload(visit, "odd.png", png(pixels)).assert_sound()
