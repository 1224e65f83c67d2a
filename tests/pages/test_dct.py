"""What the guided lesson predicts and states."""

import numpy as np
import pytest

from prcore.features.dct import cosines
from tests.pages.visit import lesson_step


def test_one_coefficient_rebuilds_the_mean():
    visit = lesson_step("dct", "one_number")
    assert "exact copy" in visit.finding and not visit.app.file_uploader
    block = visit.set(count=1).result
    assert block.pixels.sum() == 7275 and round(block.coefficients[0, 0], 1) == 909.4
    assert (block.rebuilt == 114).all()


def test_a_fast_wave_across_makes_vertical_stripes():
    visit = lesson_step("dct", "waves")
    assert (visit.result.basis[0, 1][:, :4] > 0).all() and (visit.result.basis[0, 1][:, 4:] < 0).all()
    wave = visit.set(v=7).result
    assert (np.sign(wave.basis[wave.u, wave.v]) == [1, -1] * 4).all()
    assert cosines(8) @ cosines(8).T == pytest.approx(np.eye(8))


def test_the_sky_has_one_large_coefficient():
    visit = lesson_step("dct", "smooth")
    assert visit.result.psnr < 20
    first, *rest = visit.set(across=10, down=5).result.coefficients.ravel()
    assert round(first) == 1616 and np.abs(np.round(rest)).max() <= 2


def test_a_threshold_keeps_fewer_coefficients_and_more_quality():
    assert "27.34 dB" in lesson_step("dct", "compress").set(count=6).finding
    visit = lesson_step("dct", "threshold")
    assert "27.34 dB" in visit.finding
    assert "31.12 dB" in visit.set(rule="threshold").finding and round(visit.result.count, 2) == 3.37


@pytest.mark.parametrize("picture", ["camera", "chelsea"])
def test_the_dct_is_just_below_the_best_basis(picture):
    visit = lesson_step("dct", "best_basis").set(picture=picture)
    curves = visit.lab.calls[-2][1]
    lead = 10 * np.log10(curves.dct[:32] / curves.karhunen_loeve[:32])  # in decibels
    assert lead.min() >= 0 and lead.max() < 1
