import contextlib
import io
from collections import Counter

import pytest

from prcore.display.blocks import Pictures, Table
from prcore.io.csv_out import to_csv
from tests.pages.visit import Visit
from tests.pictures import IMAGES, SAVED_WAYS, face, face_files, zipped
from ui import markup

HOSTILE = ("=cmd|' calc'!A0", "<img src=x onerror=alert(1)> **b** $x$ :red[a] '''")


def upload(visit, files, slot=-1):
    uploader = visit.app.file_uploader[slot]
    given = [(name, data, "application/octet-stream") for name, data in files.items()]
    uploader.set_value(given if uploader.accept_multiple_files else given[0])
    return visit.run()


def with_zip(files, tab):
    return upload(Visit("classify_images", source="zip", tab=tab), {"pictures.zip": zipped(files).data})


@pytest.mark.parametrize(
    ("name", "classes", "note"),
    [("mac_finder.zip", ("s1", "s2"), r"cut\_short"), ("chinese_windows.zip", ("甲组", "乙组"), "Chinese")],
)
def test_zips_as_people_save_them(name, classes, note):
    visit = upload(Visit("classify_images", source="zip"), {name: (IMAGES / name).read_bytes()})
    assert visit.result.counts == dict.fromkeys(classes, 3)
    assert note in visit.text and "Thumbs" not in visit.text


def test_the_encoding_of_names_can_be_corrected():
    visit = upload(Visit("classify_images", source="zip"), {"a.zip": (IMAGES / "chinese_windows.zip").read_bytes()})
    assert set(visit.set(encoding="cp866").result.counts) == {
        name.encode("gbk").decode("cp866") for name in ("甲组", "乙组")
    }


def test_every_way_of_saving_is_recognised_as_subject_1():
    visit = upload(Visit("classify_images", tab="classify", new="files"), {p.name: p.read_bytes() for p in SAVED_WAYS})
    assert Counter(visit.result.table["Prediction"]) == {"Person 01": len(SAVED_WAYS)}
    assert not visit.result.table["Unfamiliar"].any()


def test_two_pictures_a_class_by_slots_and_names_stay_out_of_the_link():
    visit = Visit("classify_images", source="slots", tab="compare")
    visit.set(class1_name="Ann")
    for slot in (0, 1):
        upload(visit, {f"{shot}.png": face(2 + slot, shot) for shot in (1, 2)}, slot)
    assert visit.lab.calls[0][1].counts == {"Ann": 2, "Class 2": 2}
    assert "4 of 4 right" in visit.finding and "rough guide" in visit.finding
    assert "Ann" not in str(visit.app.query_params)


def test_one_class_gets_a_hint():
    assert "Every picture is in the class s1" in with_zip(face_files([1], (1, 2)), "compare").text


def test_a_bad_second_file_keeps_the_model():
    visit = with_zip(face_files((1, 2), (1, 2, 3)), "classify")
    trained = visit.result
    assert "not a picture" in upload(visit, {"broken.png": b"oops"}).text
    upload(visit, {"new.png": face(2, 4)})
    assert visit.result.table["Prediction"].tolist() == ["s2"]
    assert any(result is trained for _, result in visit.lab.calls)


def test_a_bad_zip_does_not_replace_a_good_one():
    visit = upload(with_zip(face_files((1, 2), (1, 2)), "pictures"), {"broken.zip": b"oops"})
    assert visit.result.counts == {"s1": 2, "s2": 2} and "is not a zip" in visit.text


def test_mistakes_are_shown_as_pictures():
    visit = Visit("classify_images", tab="mistakes", source="digits", features="dct", method="nearest")
    result = visit.result.trials.results["dct", "nearest"]
    gallery = next(block for block in visit.lab.blocks if isinstance(block, Pictures))
    assert 0 < len(gallery.items) == len(result.truth) - result.correct


def test_hostile_names_stay_text(tmp_path, monkeypatch):
    files = {
        f"{label}/{label}{shot}.png": face(who, shot) for who, label in enumerate(HOSTILE, 1) for shot in (1, 2, 3)
    }
    files[f"{HOSTILE[1]}.png"], files[f"{HOSTILE[1]}.txt"] = face(1, 4), b""
    visit = with_zip(files, "classify")
    shown = [markup.pictures(b) for b in visit.lab.blocks if isinstance(b, Pictures)]
    shown += [markup.table(b) for b in visit.lab.blocks if isinstance(b, Table)]
    shown += [element.value for element in (*visit.app.warning, *visit.app.info)]
    assert not any("<img src=x" in text for text in shown) and "$x$" not in visit.finding
    assert f",'{HOSTILE[0]}," in to_csv(visit.lab.data()).decode()
    (tmp_path / "pictures.zip").write_bytes(zipped(files).data)
    monkeypatch.chdir(tmp_path)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(visit.lab.script, {})
    assert printed.getvalue().endswith(f"{visit.result}\n")


def test_sets_for_training_and_testing_are_not_classes():
    parts = {1: "Training set", 2: "test_data"}
    files = {f"{part}/s{who}/{shot}.png": face(who, shot) for shot, part in parts.items() for who in (1, 2)}
    assert with_zip(files, "pictures").result.counts == {"s1": 2, "s2": 2}
