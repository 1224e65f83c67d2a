"""Finding, framing and lighting a face. The places of the two portraits' faces were read off the pictures."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from prcore import load_dataset, read_image
from prcore.pictures.face_finding import Place, cut, find_face
from prcore.pictures.portraits import CONTRAST, GREY, evened
from prcore.studies.faces import face_pictures
from tests.pictures import ASTRONAUT, GRACE_HOPPER, grey_gradient

NOSES = {ASTRONAUT: (224, 118), GRACE_HOPPER: (268, 215)}


def grey(path):
    return read_image(path).convert("L")


@pytest.mark.parametrize("path", NOSES, ids=lambda path: path.stem)
@pytest.mark.parametrize(("scale", "turn", "gain"), [(1, 0, 1), (0.5, 15, 0.3)])
def test_a_portraits_face_is_found_when_it_is_small_tilted_and_dim_too(path, scale, turn, gain):
    photo = grey(path).rotate(turn, center=NOSES[path])
    photo = photo.resize((round(scale * photo.width), round(scale * photo.height)))
    place = find_face((gain * np.asarray(photo)).astype(np.uint8))
    assert np.hypot(*np.subtract(place[:2], scale * np.array(NOSES[path]))) < 0.15 * place.size
    assert place.tilt == pytest.approx(-turn, abs=10)


def test_no_face_is_found_where_there_is_none():
    noise = np.random.default_rng(0).integers(0, 256, (200, 300), np.uint8)
    cat = np.asarray(Image.fromarray(load_dataset("chelsea")).convert("L"))
    for pixels in (grey_gradient(), grey_gradient().T, noise, cat, noise[:1, :1], noise[:9], noise[:, :30]):
        assert find_face(pixels) is None


def test_cutting_undoes_a_tilt_and_repeats_the_edge():
    face = face_pictures()[0]
    np.testing.assert_array_equal(cut(face, Place(46, 56, 80), 92, 112, 80), face)
    clockwise = np.rot90(face, -1)
    np.testing.assert_array_equal(cut(clockwise, Place(56, 46, 80, 90), 92, 112, 80), face)
    assert (cut(face, Place(-100, -100, 80), 9, 9, 80) == face[0, 0]).all()


@given(st.floats(0.2, 1), st.floats(-40, 40), st.floats(-0.5, 0.5), st.floats(-0.5, 0.5))
def test_evening_removes_brightness_contrast_side_light_and_background(gain, offset, across, down):
    face = face_pictures()[60].astype(float)
    y, x = np.indices(face.shape)
    relit = gain * face + offset + across * x + down * y
    relit[:8, :8] = 255
    assert np.abs(evened(relit) - evened(face).astype(int)).max() <= 1
    assert evened(relit)[0, 0] == GREY and CONTRAST / 2 < evened(relit).std() < CONTRAST
