import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import fft

from prcore import InputError
from prcore.features import dct


@given(height=st.integers(1, 20), width=st.integers(1, 20))
def test_agrees_with_scipy_and_can_be_undone_at_any_size(height, width):
    pictures = np.random.default_rng(0).integers(0, 256, (2, height, width), dtype=np.uint8)
    expected = fft.dctn(pictures.astype(float), axes=(1, 2), norm="ortho")
    np.testing.assert_allclose(dct.dct2(pictures), expected, atol=1e-9)
    count = (height * width + 2) // 3
    rows, columns = dct.zigzag(height, width)
    np.testing.assert_allclose(dct.dct_features(pictures, count), expected[:, rows, columns][:, :count], atol=1e-9)
    rebuilt = dct.from_blocks(dct.inverse_dct2(dct.block_dct(pictures[0])), (height, width))
    np.testing.assert_allclose(rebuilt, pictures[0], atol=1e-9)


def test_the_zigzag_is_that_of_jpeg():
    order = np.ravel_multi_index(dct.zigzag(8, 8), (8, 8)).tolist()
    assert order[:15] == [0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4]
    assert order[-6:] == [61, 54, 47, 55, 62, 63]


def test_each_basis_picture_has_one_coefficient():
    np.testing.assert_allclose(dct.dct2(dct.basis_pictures()).reshape(64, 64), np.eye(64), atol=1e-12)


def test_psnr():
    assert dct.psnr(np.array([255.0**2, 2.55**2, 0])).tolist() == pytest.approx([0, 40, np.inf])


@pytest.mark.parametrize(("shape", "count"), [((4, 4), 1), ((1, 4, 4), 17), ((1, 4, 4), 0)])
def test_impossible_features_are_refused(shape, count):
    with pytest.raises(InputError):
        dct.dct_features(np.zeros(shape), count)
