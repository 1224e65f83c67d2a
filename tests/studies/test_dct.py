import numpy as np
import pytest
from scipy import fft
from sklearn.neighbors import KNeighborsClassifier

from prcore import InputError
from prcore.features.dct import psnr
from prcore.studies import dct as study
from prcore.studies.dct import Threshold, Zigzag
from prcore.studies.faces import PERSON, TEST, TRAIN, face_pictures
from prcore.studies.photo import Photo, bundled_photo


@pytest.fixture(scope="module")
def camera():
    return study.transform_photo(bundled_photo("camera"))


@pytest.mark.parametrize(("k", "by_dct", "by_kl"), [(1, 22.40, 22.41), (3, 25.35, 25.40), (10, 28.97, 29.19)])
def test_psnr_of_the_cameraman(camera, k, by_dct, by_kl):
    assert study.compress(camera, Zigzag(k)).psnr == pytest.approx(by_dct, abs=0.005)
    errors = study.compare_transforms(camera)
    assert psnr(np.array([errors.dct[k - 1], errors.karhunen_loeve[k - 1]])) == pytest.approx(
        [by_dct, by_kl], abs=0.005
    )


def test_no_basis_beats_the_k_l_transform(camera):
    errors = study.compare_transforms(camera)
    assert (errors.karhunen_loeve <= np.minimum(errors.dct, errors.pixels)).all()


def test_the_threshold_curve_is_what_rebuilding_gives():
    cat = study.transform_photo(bundled_photo("chelsea"))
    i, result = study.THRESHOLDS.index(30), study.compress(cat, Threshold(30))
    assert (result.count, result.error) == pytest.approx((cat.threshold_counts[i], cat.threshold_errors[i]))
    assert result.error < cat.zigzag_errors[int(result.count)]


@pytest.mark.parametrize("rule", [Zigzag(64), Threshold(0)])
def test_keeping_everything_gives_an_exact_copy(camera, rule):
    result, block = study.compress(camera, rule), study.one_block(camera, rule, 1, 1)
    assert result.error == block.error == 0
    np.testing.assert_array_equal(*result.close_ups)
    np.testing.assert_array_equal(block.rebuilt, camera.pixels[-8:, -8:])


def test_a_picture_needs_one_whole_block():
    with pytest.raises(InputError, match="no whole block"):
        study.transform_photo(Photo(7, 500, np.zeros((7, 500), np.uint8)))


def test_face_recognition_agrees_with_scipy_and_scikit_learn():
    slow = np.add.outer(np.arange(112), np.arange(92)) < 8  # the first 36 of the zigzag
    X = fft.dctn(face_pictures().astype(float), axes=(1, 2), norm="ortho")[:, slow]
    predicted = KNeighborsClassifier(1).fit(X[TRAIN], PERSON[TRAIN]).predict(X[TEST])
    assert study.recognise_faces().correct[35] == (predicted == PERSON[TEST]).sum()
