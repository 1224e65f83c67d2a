"""The eigenfaces page on a reader's photos of several people."""

import contextlib
import io
from functools import cache

import numpy as np
import pytest
from PIL import Image

from prcore import read_image
from tests.pages.test_classify_images import HOSTILE, upload
from tests.pages.visit import Visit, tabs_of
from tests.pictures import ASTRONAUT, GRACE_HOPPER, encoded, face, grey_gradient, zipped


@cache
def snapshot(path, shot):
    """Another photo of the same person: turned, resized, cut, lit differently and perhaps mirrored."""
    photo = read_image(path, 260 + 30 * shot).convert("L").rotate(7 * (shot - 2), Image.Resampling.BILINEAR)
    pixels = np.asarray(photo)[:-60, 10 * shot :]
    lit = pixels * np.linspace(1 - 0.15 * shot, 1, pixels.shape[1]) ** (1 + shot % 2)
    return encoded(Image.fromarray(lit[:, :: 1 - 2 * (shot % 2)].astype(np.uint8)), "JPEG")


def two_people(shots, names=("Eileen", "Grace")):
    files = {}
    for name, path in zip(names, (ASTRONAUT, GRACE_HOPPER), strict=True):
        files |= {f"{name}/{shot}.jpg": snapshot(path, shot) for shot in range(shots)}
    return files


def with_people(files, **link):
    return upload(Visit("eigenfaces", data="zip", **link), {"people.zip": zipped(files).data})


def open_tab(visit, tab):
    visit.app.query_params["tab"] = tab
    return visit.run()


@pytest.mark.parametrize("shots", [1, 2, 4])
def test_every_tab_works_from_one_photo_each_and_names_stay_text(shots, tmp_path, monkeypatch):
    files = two_people(shots, HOSTILE)
    visit = with_people(files)
    (tmp_path / "people.zip").write_bytes(zipped(files).data)
    monkeypatch.chdir(tmp_path)
    hints = {1: "needs two photos of each|Add a third photo", 2: "Add a third photo", 4: None}
    for tab in tabs_of("eigenfaces"):
        open_tab(visit, tab).assert_sound(hints[shots])
        assert visit.lab.id == tab and "Person 1" not in visit.text
        if not visit.lab.hint:
            assert "<img" not in visit.finding.replace("\\<", "") and len(visit.lab.data())
        if shots == 4 and tab in ("match", "hand"):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(visit.lab.script, {})
            assert str(visit.result) in printed.getvalue()


def test_two_people_by_slots_are_told_apart_and_stay_out_of_the_link():
    visit = Visit("eigenfaces", data="yours", tab="hand").set(person1_name="Eileen", person2_name="Grace")
    for slot, path in enumerate((ASTRONAUT, GRACE_HOPPER)):
        upload(visit, {f"{shot}.jpg": snapshot(path, shot) for shot in range(4)}, slot)
    assert visit.result.names[:4] == ["Eileen", "Eileen", "Grace", "Grace"]
    assert visit.result.tested == visit.result.correct[2] == 4
    assert "Eileen" not in str(visit.app.query_params) and "yours" in str(visit.app.query_params)


def test_a_new_photo_is_named_a_stranger_is_not_and_a_gradient_is_no_face():
    visit = with_people(two_people(4), tab="match")
    assert upload(visit, {"new.jpg": GRACE_HOPPER.read_bytes()}).result.answer == "Grace"
    assert upload(visit, {"new.png": face(30, 1)}).result.answer == "Stranger"
    assert upload(visit, {"new.png": encoded(Image.fromarray(grey_gradient()))}).result.answer == "Not a face"


def test_photos_with_no_face_and_copies_are_skipped_by_name():
    files = two_people(2) | {"Grace/sky.png": encoded(Image.fromarray(grey_gradient()))}
    visit = with_people(files | {"Grace/twice.jpg": files["Grace/0.jpg"]})
    assert "no face was found from the front: “Grace/sky" in visit.text.replace("\\", "")
    assert "copies of other photos: “Grace/twice" in visit.text.replace("\\", "")
    assert "Training shots: 4. Test shots: 0." in visit.text


def test_with_faces_of_under_two_people_the_page_says_what_is_missing():
    sky = encoded(Image.fromarray(grey_gradient()))
    for other in (sky, face(1, 1)):
        visit = with_people({"a/1.png": other, "b/1.png": sky})
        assert "two or more people" in visit.lab.hint and "no face was found" in visit.text
