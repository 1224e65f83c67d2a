"""Spectra and compositions on the page that classifies a table."""

import contextlib
import io
import runpy
from unittest.mock import patch

import pandas as pd
import pytest

from prcore import Preprocessing
from prcore.display.blocks import Chart
from prcore.io.source import NamedBytes
from prcore.tabular.methods import METHODS
from tests.pages.test_classify_table import TABS, TableVisit
from tests.spectra import diluted_assays, scattered_spectra


@pytest.fixture(autouse=True)
def quick_methods():
    with patch.dict(METHODS, {id: METHODS[id] for id in ("centroid", "plsda")}, clear=True):
        yield


def as_file(frame, name="table.csv"):
    return NamedBytes(name, frame.to_csv(index=False).encode())


def charts_of(visit):
    return [block for block in visit.lab.blocks if isinstance(block, Chart)]


def test_spectra_are_drawn_and_their_preprocessing_reaches_every_tab():
    visit = TableVisit(as_file(scattered_spectra()))
    assert "The mean spectrum of each class" in visit.text and "clr" not in visit.lab.settings
    visit.set(band_from=1150.0, band_to=1020.0, snv=True, derivative=1).set(window=7)
    for title in TABS:
        visit.tab(title).assert_sound()
        schema = visit.made_by("plan_test").examples.schema
        assert schema.treatment.preprocessing == Preprocessing((1020, 1150), True, 1, 7) and len(schema.names) == 33
    assert "1000 | Numbers | 0 | Left out. It is outside the range." in visit.tab("Check the table").text
    vip = charts_of(visit.tab("Features"))[-1].data["layer0"]
    assert len(vip["x"]) == 33 and abs(vip["x"][vip["y"].argmax()] - 1100) <= 20


def test_a_range_with_too_few_readings_says_so_and_can_be_widened():
    visit = TableVisit(as_file(scattered_spectra())).set(band_to=1001.0)
    assert "fewer than 3 readings" in visit.lab.hint
    visit.set(band_to=1196.0).assert_sound()


@pytest.mark.parametrize(
    ("make", "controls", "unused"),
    [(scattered_spectra, {"snv": True, "band_from": 1010.0}, ["1000"]), (diluted_assays, {"clr": True}, [])],
)
def test_new_rows_and_both_scripts_get_the_same_preprocessing(make, controls, unused, tmp_path, monkeypatch):
    new = make(seed=1).drop(columns=unused)
    files = [as_file(make()), as_file(new, "new.csv")]
    visit = TableVisit(files[0], model="centroid").set(**controls).tab("Predict").upload(files[1], "new")
    made = visit.downloads()
    saved = pd.read_csv(io.BytesIO(made["predictions.csv"]))
    label = visit.made_by("train").classifier.label_
    assert (saved[f"predicted {label}"] == new[label]).all()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("prcore.display.output.as_png", lambda _: b"")
    for file in files:
        (tmp_path / file.name).write_bytes(file.data)
    for script in (made["classify_table.py"], visit.lab.script):
        assert "Preprocessing(" in script
        (tmp_path / "job.py").write_text(script, encoding="utf-8")
        with contextlib.redirect_stdout(io.StringIO()):
            runpy.run_path("job.py")
    assert (tmp_path / "predictions.csv").read_bytes() == made["predictions.csv"]


def test_a_test_file_needs_only_the_range():
    visit = TableVisit(as_file(scattered_spectra())).set(snv=True, band_from=1010.0).set(scheme="file")
    visit.upload(as_file(scattered_spectra(seed=1).drop(columns=["1000", "sample"]), "test.csv"), "test")
    assert visit.made_by("judge").best.accuracy.score == 1


def test_the_reader_picks_the_parts_of_a_composition():
    visit = TableVisit(as_file(diluted_assays())).set(clr=True).set(parts=["Cu", "Zn", "Fe"])
    assert "log-ratio is used for “Cu”, “Zn” and “Fe”" in visit.text.replace("\\", "")
    assert "snv" not in visit.lab.settings and len(charts_of(visit)) == 1


def test_pls_da_shows_the_importance_of_named_features_too():
    visit = TableVisit(tab="features", example="wine", model="plsda", plsda_n_components=3)
    assert "PLS-DA uses 3 components" in visit.text and len(charts_of(visit)) == 4


def test_downloads_have_headings_in_the_readers_language_and_leave_the_tables_words_alone():
    visit = TableVisit(as_file(diluted_assays()), tab="predict", lang="zh")
    saved = pd.read_csv(io.BytesIO(visit.downloads()["predictions.csv"]))
    assert saved.columns[4:].tolist() == ["type", "预测的 type", "陌生", "P(ore)", "P(waste)"]
    assert "predicted type" in visit.made_by("train").classifier.annotate(diluted_assays())
