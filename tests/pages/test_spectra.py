import contextlib
import io

import numpy as np
import pytest

from prcore.studies.spectra.collection import mayonnaise
from prcore.studies.spectra.preparing import Preparation, example_of, prepare
from tests.pages.visit import Visit, lesson_step, tabs_of
from tests.pages.your_table import MANUAL, with_table
from tests.spectra import scattered_spectra
from ui.parts.spectra_data import frame_of

TABS = tabs_of("spectra")
SPECTRA = scattered_spectra(heading="{:g} cm-1", wavelengths=range(1196, 996, -4))


def made_by(visit, study):
    return next(result for call, result in visit.lab.calls if call.study.__name__ == study)


def in_each_tab(visit):
    for tab in TABS:
        visit.app.session_state["links"]["spectra"].public["tab"] = visit.app.query_params["tab"] = tab
        yield visit.run()


def test_the_distance_decides_the_outcome():
    visit = Visit("spectra", tab="name")
    assert "41 of the 42" in visit.finding
    assert "24 of the 42" in visit.set(distance="eigenvalues").finding
    assert " 4 of the 42" in visit.set(distance="euclidean").finding


def test_raw_spectra_are_not_worked_as_if_centred():
    visit = Visit("spectra", preparation="raw")
    assert "Centring" not in visit.text and "Centring subtracts" in visit.set(preparation="centre").text


def test_tiny_scores_are_squared_in_brackets():
    text = Visit("spectra", tab="name", preparation="second", distance="euclidean", spectrum=14).text
    assert "10^{-5})^2" in text and "}^2" not in text


def test_pls_da_names_the_test_spectra_with_components_that_each_fold_chooses():
    visit = Visit("spectra", tab="pls")
    assert "42 of the 42" in visit.finding and "1696 nm" in visit.finding
    assert len(set(made_by(visit, "validate_pls").components)) > 1
    assert set(made_by(visit.set(choose=False).set(pls_k=1), "validate_pls").components) == {1}


def test_the_rows_on_show_give_the_examples_results_as_a_table():
    visit = with_table("spectra", frame_of(mayonnaise(), Preparation()))
    for tab, as_table in zip(TABS, in_each_tab(visit), strict=True):
        assert as_table.finding.replace("\\", "") == Visit("spectra", tab=tab).finding


def test_every_tab_works_on_a_table_in_its_own_names_and_units(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("prcore.display.output.as_png", lambda _: b"")
    visit = with_table("spectra", SPECTRA[:32].replace({"blend": "**$blend$**"}))
    for tab in in_each_tab(visit):
        tab.assert_sound()
        assert "32 spectra of 16 samples" in tab.text and " nm" not in tab.text and "Oil" not in tab.text
        assert "**$" not in tab.finding
        with contextlib.redirect_stdout(io.StringIO()):
            exec(tab.lab.script, {})
    data = made_by(visit, "table_spectra")
    assert not set(data.samples[data.training]) & set(data.samples[~data.training])
    assert "8 of the 8" in visit.finding and "cm⁻¹" in visit.finding
    assert made_by(visit.set(band_from=1080.0, band_to=1120.0), "table_spectra").size == (32, 11)


@pytest.mark.parametrize(
    ("table", "hint"),
    [
        (MANUAL, "needs spectra"),
        (SPECTRA[:4], "at least two samples each|copies, or in one group|do not vary"),
        (SPECTRA.iloc[:16:2, :7], None),
        (SPECTRA.mask(np.eye(*SPECTRA.shape, k=5, dtype=bool)), None),
        (SPECTRA.drop(columns=SPECTRA.columns[[*range(5, 20), *range(21, 40)]]), None),
    ],
    ids=["no spectra", "two samples", "tiny", "gaps", "cuts"],
)
def test_an_awkward_table_gets_a_result_or_the_cause(table, hint):
    for tab in in_each_tab(with_table("spectra", table)):
        tab.assert_sound(hint)


@pytest.mark.parametrize("method", ["first", "second"])
def test_the_working_of_a_derivative_adds_up_at_uneven_wavelengths(method):
    uneven = scattered_spectra(wavelengths=1e7 / np.arange(10000, 8000, -50))
    data = made_by(with_table("spectra", uneven), "table_spectra")
    example = example_of(data, prepare(data, Preparation(method)))
    assert example.weights @ example.window == pytest.approx(example.prepared)


def test_the_lesson_on_preprocessing_is_true():
    visit = lesson_step("spectra", "spectrum").set(per_oil=3)
    assert "5.8%" in visit.finding
    heights = visit.result.spectra.mean(axis=1)
    oils = mayonnaise().codes[visit.result.rows]
    for oil in range(6):  # another oil always lies among an oil's own lines
        own = heights[oils == oil]
        assert ((heights > own.min()) & (heights < own.max()) & (oils != oil)).any()
    visit = lesson_step("spectra", "derivative")
    assert "8.4% after" in visit.set(preparation="first").finding
    assert "22.3% after" in visit.set(preparation="second").finding


def test_the_lesson_on_components_is_true():
    visit = lesson_step("spectra", "components")
    found = visit.result
    assert "make up 6%" in visit.finding
    assert "Component 5 separates the classes best (68%), and it explains 0.13%" in visit.finding
    assert round(found.variance_shares[0], 3) == 0.957 and found.variance_shares[:4].sum() > 0.99
    assert (found.loadings[0] > 0).all()
    assert found.eigenvalues[[0, 4]] == pytest.approx([0.906, 0.0012], rel=0.03)
    assert found.eigenvalues[0] / found.eigenvalues[4] > 700


def test_the_lesson_on_distances_is_true():
    visit = lesson_step("spectra", "euclidean")
    assert " 3 of the 42" in visit.finding
    assert " 4 of the 42" in visit.set(k=10).finding and " 4 of the 42" in visit.set(k=25).finding
    visit = lesson_step("spectra", "mahalanobis")
    assert " 4 of the 42" in visit.finding and "24 of the 42" in visit.set(distance="eigenvalues").finding
    assert "41 of the 42" in visit.set(distance="pooled").finding


def test_the_lesson_on_pls_is_true():
    visit = lesson_step("spectra", "pls")
    assert "40.7%" in visit.finding
    assert "98.8%" in visit.set(pls_k=15).finding and "98.8%" in visit.set(pls_k=25).finding
    assert "1696 nm" in visit.set(choose=True).finding
