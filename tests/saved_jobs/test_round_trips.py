"""A job that is saved on a page comes back on the page and in Python."""

import re
from dataclasses import replace
from unittest.mock import patch

import pandas as pd
import pytest

from prcore import open_job
from prcore.io.csv_out import to_csv
from prcore.io.source import NamedBytes
from prcore.paths import APP
from prcore.tabular.methods import METHODS
from tests.pages.visit import Visit, tabs_of
from tests.pictures import bundled, encoded, face, face_files, network_or_skip, snapshots, zipped
from tests.saved_jobs.visiting import (
    complaints,
    download_of,
    edited,
    give,
    index_in,
    kept,
    on_tab,
    opened,
    parts_of,
    saved,
)
from tests.tables import CLEAN, INPUTS
from ui import uploads
from ui.course import Course
from ui.server import budget, cache
from ui.tables import table_task


def table(name):
    return NamedBytes(name, (INPUTS / name).read_bytes())


def with_file(page, file, **link):
    return give(Visit(page, **link), file, "table")


def assert_repeated(visit):
    """For a visit that is on the tab "Predict" of "Classify a table"."""
    before = download_of(visit)
    file = saved(visit)
    again = opened("classify_table", file)
    assert not complaints(again) and again.lab.id == "predict"
    assert download_of(again) == before == to_csv(open_job(file).predict())
    return file, again


@pytest.mark.parametrize(
    "model", [pytest.param(id, marks=[] if id in ("svm", "network") else [pytest.mark.sweep]) for id in METHODS]
)
def test_each_classifier_gives_the_same_predictions(model):
    assert_repeated(Visit("classify_table", tab="predict", model=model, seed=7))


def test_the_settings_of_other_tabs_and_the_defaults_are_saved():
    visit = Visit("classify_table", tab="model", model="knn", methods="knn,tree").set(knn_n_neighbors=9, truth=2)
    file = saved(on_tab(visit, "table"))
    controls = index_in(file)["controls"]
    assert controls["knn_n_neighbors"] == "9" and controls["truth"] == "2"
    assert controls["knn_metric"] == "euclidean" and controls["folds"] == "5" and controls["scale"] == "1"
    assert "example" not in controls and file.name == "penguins.prjob"
    finding = on_tab(visit, "model").finding
    scores = on_tab(visit, "compare").result.scores

    other_default = replace(METHODS["knn"], settings={"metric": "manhattan"})
    with patch.dict(METHODS, knn=other_default), patch.object(table_task, "USUAL_FOLDS", 3):
        again = opened("classify_table", file, scale=0, model="tree")
        assert again.lab.id == "table" and not complaints(again)
        assert on_tab(again, "model").finding == finding
        assert open_job(file).classifier.model.metric == "euclidean"
    scores = scores.drop(columns="model")  # the page holds ids, and Python titles
    pd.testing.assert_frame_equal(open_job(file).compare()[scores.columns], scores)


def test_the_best_classifier_is_saved_by_name():
    visit = Visit("classify_table", methods="centroid,fisher")
    assert index_in(saved(visit))["controls"]["model"] == visit.result.verdict.best


def test_priors_costs_and_classes_that_are_numbers():
    frame = CLEAN.assign(species=pd.factorize(CLEAN.species)[0] + 10)
    visit = with_file("classify_table", NamedBytes("codes.csv", to_csv(frame)), tab="predict", model="bayes")
    visit.set(priors="own", costs=True).set(prior1=30.0, cost2_1=50.0)
    file, _ = assert_repeated(visit)
    assert open_job(file).classifier.model.priors == {10: 1, 11: 30, 12: 1}


def test_a_test_table_new_rows_and_how_each_is_read():
    visit = with_file("classify_table", table("semicolon_decimal_comma.csv"), tab="predict", model="fisher")
    visit.set(skip_rows="2-3").set(scheme="file")
    give(visit, table("units_row.csv"), "test")
    give(visit, table("new_rows_reordered.csv"), "new")
    file, again = assert_repeated(visit)
    job = open_job(file)
    assert (len(job.table.frame), len(job.test.frame), len(job.new.frame)) == (22, 24, 3)
    assert to_csv(job.predict(INPUTS / "new_rows_reordered.csv")) == download_of(again)
    assert saved(again).data == file.data


def test_a_file_for_each_class_and_a_workbook():
    visit = Visit("classify_table", tab="predict", model="centroid")
    files = sorted((INPUTS / "file_for_each_class").iterdir())
    visit.app.file_uploader[0].set_value([(path.name, path.read_bytes(), "text/plain") for path in files])
    assert_repeated(visit.run())
    assert_repeated(give(visit, table("sheet_for_each_class.xlsx"), "table").set(sheet_classes=True))


@pytest.mark.parametrize("tab", tabs_of("cluster_table"))
def test_clusters_come_back_from_any_tab(tab):
    link = {"example": "kola", "method": "average", "k": 4, "log": "1", "against": "Ni"}
    visit = Visit("cluster_table", tab=tab, **link)
    file = saved(visit)
    again = opened("cluster_table", file)
    assert not complaints(again) and again.finding == visit.finding
    labels = Visit("cluster_table", **link).lab.data()["cluster"].tolist()
    assert on_tab(again, "clusters").lab.data()["cluster"].tolist() == labels
    assert open_job(file).clustering.labels.tolist() == labels
    assert on_tab(again, "against").result.column == "Ni"


@pytest.mark.parametrize("pretrained", [0, 1])
def test_pictures_are_classified_as_before_from_their_features(pretrained):
    if pretrained:
        network_or_skip()
    images, labels = snapshots(0, each=8)
    files = {f"{label}/{i}.png": encoded(image) for i, (image, label) in enumerate(zip(images, labels, strict=True))}
    new = {f"{i}.jpg": encoded(image.resize((300, 260)), "JPEG") for i, image in enumerate(snapshots(1, each=2)[0])}
    visit = Visit("classify_images", source="zip", tab="classify", pretrained=pretrained, seed=3)
    give(give(visit, zipped(files), "zip"), bundled(new), "new_files")
    file = saved(visit)
    assert ("arrays/pretrained" in parts_of(file)) == pretrained

    again = opened("classify_images", file)
    assert "The model is trained" in complaints(again) and "could not repeat" not in complaints(again)
    give(again, bundled(new), "new_files")
    in_python = open_job(file).predict([NamedBytes(*item) for item in new.items()])
    assert download_of(again) == download_of(visit) == to_csv(in_python)
    assert on_tab(again, "compare").finding == on_tab(visit, "compare").finding
    assert parts_of(saved(again)) | {"job.json": b""} == parts_of(file) | {"job.json": b""}


def test_classes_given_one_by_one_can_be_saved_with_a_slot_empty():
    visit = Visit("classify_images", source="slots", slots=3, pretrained=0)
    for who in (1, 2):
        give(visit, bundled(face_files([who], (1, 2, 3))), f"class{who}")
    assert open_job(saved(visit)).predict([NamedBytes("new.png", face(2, 4))]).Prediction.tolist() == ["Class 2"]


def test_a_job_holds_nothing_of_an_earlier_upload():
    visit = with_file("classify_table", table("clean.csv"), tab="predict", model="centroid")
    visit.set(rows="typed").set(typed_sepal_length=123.456)
    give(visit, NamedBytes("other.csv", to_csv(CLEAN.set_axis(list("abcde"), axis=1))), "table")
    index = parts_of(saved(visit))["job.json"].decode()
    assert "sepal" not in index and "123.456" not in index and "species" not in index


def test_an_open_job_stays_out_of_the_link_and_the_shared_cache():
    visit = Visit("classify_table", tab="table")
    shared = cache.shared.size
    give(visit, kept("penguins"))
    assert set(visit.app.query_params) == {"tab", "upload"} and cache.shared.size == shared
    assert [file.name for file in visit.app.session_state["shelf"].every_file] == ["penguins.csv", "new.csv"]


def test_a_page_with_no_job_says_so():
    visit = Visit("classify_images", source="zip")
    visit.app.button(key="save_job").click()
    assert "There is no job to save yet. Upload a zip" in complaints(visit.run())


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda file: kept("kola"), "kola.prjob is a job of the page “Cluster a table”"),
        (lambda file: edited(file, "format", 2), "a later release"),
        (lambda file: replace(file, data=file.data[:-100]), "damaged or incomplete"),
        (lambda file: table("clean.csv"), "clean.csv is not a saved job"),
    ],
)
def test_a_file_that_is_refused_changes_nothing(change, said):
    visit = with_file("classify_table", table("clean.csv"), tab="model", model="centroid")
    finding = visit.finding
    give(visit, change(kept("penguins")))
    assert said in complaints(visit) and visit.finding == finding
    assert [file.name for file in visit.app.session_state["shelf"].every_file] == ["clean.csv"]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("controls/svm_C", "1e99"),
        ("controls/skip_rows", "2-9"),
        ("tables/table/fingerprint", "0"),
        ("settings/model/parameters/tol", 0.5),
    ],
)
def test_a_page_that_cannot_repeat_a_job_says_so(path, value):
    visit = opened("classify_table", edited(kept("penguins"), path, value))
    assert "could not repeat" in complaints(visit) and visit.finding


def test_a_job_is_unpacked_only_within_the_budget():
    file = kept("kola")
    visit = Visit("cluster_table")
    room = 2 * len(file.data)  # for the file, but not for its table as well
    with patch.object(uploads, "UPLOAD_BUDGET", room), patch.object(budget, "_shelves", type(budget._shelves)()):
        give(visit, file)
    assert "all the uploads that it has room for" in complaints(visit) and "178 rows" in visit.finding


@pytest.mark.parametrize("page", ["classify_table", "cluster_table", "classify_images"])
def test_with_uploads_switched_off_no_job_can_be_opened(page):
    with patch.object(uploads, "course", lambda: Course(uploads=False)):
        visit = Visit(page, tab="table", source="saved")
        visit.app.session_state["open_job"] = True
        assert visit.run().finding and not visit.app.file_uploader


def test_the_manuals_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "samples.prjob").write_bytes(kept("penguins").data)
    (tmp_path / "new.csv").write_bytes(parts_of(kept("penguins"))["tables/new-1"])
    (example,) = re.findall(r"(?s)```python\n(.*?)```", (APP / "docs" / "saved-jobs.md").read_text("utf-8"))
    exec(example, {})
    assert "[29 rows x" in capsys.readouterr().out
