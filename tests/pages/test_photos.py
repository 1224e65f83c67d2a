"""Photos uploaded to the eigenfaces and cosine transform pages."""

import contextlib
import io
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

from prcore.studies import photo
from tests.pages.visit import Visit, upload
from tests.pictures import IMAGES, SAVED_WAYS
from ui import uploads
from ui.server import cache


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def held(visit):
    return [file for slot in visit.app.session_state["shelf"].slots.values() for file in slot.files]


def test_an_upload_is_matched_privately_and_its_script_repeats_the_numbers(monkeypatch, tmp_path):
    visit, name = Visit("eigenfaces", tab="match"), "four_times_larger.jpg"
    upload(visit, "first.png", (IMAGES / "clean.png").read_bytes())  # the stored faces are framed once, for everyone
    shared = cache.shared.size
    upload(visit, name, (IMAGES / name).read_bytes())
    assert "so the answer is Person 1." in visit.finding
    assert cache.shared.size == shared and visit.app.session_state["cache"].size < cache.MB
    (tmp_path / name).write_bytes((IMAGES / name).read_bytes())
    monkeypatch.chdir(tmp_path)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(visit.lab.script, {})
    assert printed.getvalue().partition("Saved ")[0] == "".join(f"{result}\n" for _, result in visit.lab.calls)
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


@pytest.mark.parametrize("path", SAVED_WAYS, ids=lambda path: path.name)
def test_a_photo_is_recognised_however_it_was_saved(path):
    assert upload(Visit("eigenfaces", tab="match"), path.name, path.read_bytes()).result.answer == "Person 1"


@pytest.mark.parametrize(("page", "tab"), [("dct", "block"), ("eigenfaces", "match")])
@pytest.mark.parametrize("wrong", [b"not a picture", png([[7]])], ids=["unreadable", "of no use"])
def test_a_wrong_file_leaves_the_photo_that_was_there(page, tab, wrong):
    visit = upload(Visit(page, tab=tab), "clean.png", (IMAGES / "clean.png").read_bytes())
    before = visit.finding
    assert upload(visit, "wrong.png", wrong).finding == before and visit.app.warning


def test_settings_stand_through_an_upload_and_its_removal():
    visit = Visit("eigenfaces", tab="match").set(k=25, match_limit=0, face_limit=7000)
    upload(visit, "cmyk.jpg", (IMAGES / "cmyk.jpg").read_bytes())
    assert "beyond the threshold of 0" in visit.finding and visit.control("face_limit").value == 7000
    visit.set(face_limit=100)
    next(button for button in visit.app.button if button.label.startswith("Remove")).click()
    assert "beyond the threshold of 100" in visit.run().finding and visit.control("k").value == 25


@pytest.mark.parametrize(("page", "tab"), [("eigenfaces", "match"), ("classify_images", "pictures")])
def test_no_hint_suggests_an_upload_where_they_are_switched_off(page, tab):
    def suggests_upload():
        return any("**Try:** upload" in caption.value for caption in Visit(page, tab=tab).app.caption)

    assert suggests_upload()
    with patch.object(uploads, "allowed", return_value=False):
        assert not suggests_upload()
