"""The file of a saved job: those that were kept, and those that are spoiled."""

import io
import json
import tracemalloc
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prcore import InputError, open_job, read_table
from prcore.io import limits
from prcore.io.source import NamedBytes
from prcore.saved_jobs.file import read_job
from prcore.saved_jobs.record import as_json, model_settings
from prcore.tabular.methods import METHODS
from tests.pictures import IMAGES, bundled, face
from tests.saved_jobs.visiting import KEPT, complaints, edited, give, index_in, kept, opened, parts_of, with_parts

NEW_FACES = {f"{who}.png": face(who, 9) for who in (1, 2, 3, 20)}


def assert_as_kept(name, results):
    expected = pd.read_csv(KEPT / f"{name}.csv")
    results = pd.read_csv(io.StringIO(results[expected.columns].to_csv(index=False)))
    pd.testing.assert_frame_equal(results, expected, atol=2e-4)


@pytest.mark.parametrize("name", ["penguins", "mayonnaise"])
def test_a_kept_table_job_predicts_as_it_did(name):
    assert_as_kept(name, open_job(KEPT / f"{name}.prjob").predict())
    visit = opened("classify_table", kept(name))
    assert not complaints(visit)
    assert_as_kept(name, visit.lab.data())


def test_a_kept_cluster_job_finds_what_it_did():
    assert_as_kept("kola", open_job(KEPT / "kola.prjob").clustering.frame)
    visit = opened("cluster_table", kept("kola"))
    assert not complaints(visit)
    assert_as_kept("kola", visit.lab.data())


def test_a_kept_picture_job_predicts_as_it_did():
    assert_as_kept("faces", open_job(KEPT / "faces.prjob").predict([NamedBytes(*item) for item in NEW_FACES.items()]))
    visit = opened("classify_images", kept("faces"))
    assert "could not repeat" not in complaints(visit)
    assert_as_kept("faces", give(visit, bundled(NEW_FACES), "new_files").lab.data())


def test_the_classifiers_have_the_defaults_that_jobs_were_saved_with():
    """The page has no control for some parameters, so a change to one must first give old jobs their old value."""
    for id, saved in json.loads((KEPT / "classifiers.json").read_text()).items():
        today = as_json(model_settings(METHODS[id].model()))
        assert today["kind"] == saved["kind"] and today["parameters"] | saved["parameters"] == today["parameters"]


@pytest.mark.parametrize(
    ("name", "path", "value", "said"),
    [
        ("penguins", "format", 2, "later release"),
        ("penguins", "format", "1", "damaged"),
        ("penguins", "page", "iris", "damaged"),
        ("penguins", "tab", "a&b", "damaged"),
        ("penguins", "controls/seed", 3, "damaged"),
        ("penguins", "controls/label", "\ud800", "damaged"),
        ("penguins", "tables", {}, "damaged"),
        ("penguins", "tables/table/files", ["a.csv", "b.csv"], "damaged"),
        ("penguins", "tables/table/reading/like", None, "damaged"),
        ("penguins", "tables/table/reading/encoding", "punycode", "damaged"),
        ("penguins", "tables/table/reading/skip_rows", [10**30], "damaged"),
        ("penguins", "settings", {}, "damaged"),
        ("penguins", "settings/model/kind", "read_table", "damaged"),
        ("penguins", "settings/model/parameters/C", float("nan"), "damaged"),
        ("penguins", "settings/model/parameters/speed", 1, "damaged"),
        ("faces", "arrays/eigen/type", "O", "damaged"),
        ("faces", "arrays/eigen/shape", [10**9, 10**9], "damaged"),
        ("faces", "arrays/groups/type", "<f4", "damaged"),
        ("faces", "settings/labels", ["a"], "damaged"),
        ("faces", "settings/weights", "other", "another pretrained network"),
    ],
)
def test_an_edited_index_is_refused(name, path, value, said):
    with pytest.raises(InputError, match=said):
        open_job(edited(kept(name), path, value))


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"job.json": None}, "not a saved job"),
        ({"job.json": b"[" * 100_000}, "damaged"),
        ({"job.json": b"\xff\x00"}, "damaged"),
        ({"tables/table-1": None}, "damaged"),
    ],
)
def test_a_missing_or_unreadable_part_is_refused(changes, said):
    with pytest.raises(InputError, match=said):
        open_job(with_parts(kept("penguins"), changes))


def test_other_files_are_not_taken_for_jobs_nor_a_job_for_a_table():
    for file in (IMAGES / "mac_finder.zip", IMAGES / "clean.png", NamedBytes("empty.prjob", b"")):
        with pytest.raises(InputError, match="not a saved job"):
            open_job(file)
    with pytest.raises(InputError, match="is a saved job"):
        read_table(kept("penguins"))


@pytest.mark.parametrize(("name", "part"), [("kola", "job.json"), ("kola", "tables/table-1"), ("faces", "arrays/dct")])
def test_a_part_that_would_unpack_to_too_much_is_never_unpacked(name, part):
    file = with_parts(kept(name), {part: bytes(51 * limits.MB)})
    tracemalloc.start()
    with pytest.raises(InputError, match=r"would unpack to 51\.\d MB"):
        read_job(file)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < limits.MB


def test_python_warns_of_a_table_that_is_read_differently():
    file = kept("penguins")
    other = parts_of(file)["tables/table-1"].replace(b"39.1", b"39.2")
    with pytest.warns(UserWarning, match="not read as it was"):
        open_job(with_parts(file, {"tables/table-1": other}))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.data())
def test_a_changed_byte_is_noticed_or_harmless(data):
    file = kept("penguins")
    near_the_ends = st.integers(-250, 60)  # where the zip's own records are
    position = data.draw(near_the_ends | st.integers(0, len(file.data) - 1))
    spoiled = bytearray(file.data)
    spoiled[position] = data.draw(st.integers(0, 255))
    try:
        job = read_job(replace(file, data=bytes(spoiled)))
    except InputError:
        return
    assert job.tables == read_job(file).tables and job.settings == index_in(file)["settings"]
