import contextlib
import io
import re
from collections import Counter

import pytest

from prcore import InputError
from prcore.display.blocks import Pictures, Table, data_url
from prcore.io.csv_out import to_csv
from prcore.io.source import NamedBytes
from prcore.paths import DATASETS
from prcore.pictures import weights
from tests.pages.visit import Visit, press
from tests.pictures import (
    IMAGES,
    SAVED_WAYS,
    bundled,
    encoded,
    face,
    face_files,
    network_or_skip,
    snapshots,
    without_weights,
    zipped,
)
from ui import markup
from ui.pictures import bundle, pretrained

HOSTILE = ("=cmd|' calc'!A0", "<img src=x onerror=alert(1)> **b** $x$ :red[a] '''")


def upload(visit, files, slot=-1):
    file = bundled(files) if len(files) > 1 else NamedBytes(*next(iter(files.items())))
    visit.app.file_uploader[slot].set_value((file.name, file.data, "application/octet-stream"))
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
    assert "4 of 4 right" in visit.finding and "could be luck" in visit.finding
    assert "Ann" not in str(visit.app.query_params)


def test_one_class_gets_a_hint():
    assert "Every training picture is in the class s1" in with_zip(face_files([1], (1, 2)), "compare").text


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
    visit = Visit("classify_images", tab="mistakes", source="digits", features="dct", method="nearest", pretrained=0)
    result = visit.lab.calls[2][1].trials.results["dct", "nearest"]
    gallery = next(block for block in visit.lab.blocks if isinstance(block, Pictures))
    assert 0 < len(gallery.items) == len(result.truth) - result.correct
    known, mistakes = visit.lab.calls[0][1].known(), visit.result.mistakes
    assert known.names[mistakes.index[0] - 1] == mistakes["File"].iloc[0]  # a script counts the pictures from 1
    assert gallery.items[0].source == data_url(known.images[mistakes.index[0] - 1])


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
    assert f"{visit.result}\nSaved" in printed.getvalue()


def test_sets_for_training_and_testing_are_not_classes():
    parts = {1: "Training set", 2: "test_data"}
    files = {f"{part}/s{who}/{shot}.png": face(who, shot) for shot, part in parts.items() for who in (1, 2)}
    assert with_zip(files, "pictures").result.counts == {"s1": 2, "s2": 2}


def test_the_class_may_be_in_the_file_name():
    visit = upload(Visit("classify_images", source="zip"), {"a.zip": (IMAGES / "class_in_file_name.zip").read_bytes()})
    assert visit.result.counts == {"one": 4, "two": 4} and "names of the files" in visit.text


def with_random_labels():
    data = (IMAGES / "near_copies_random_labels.zip").read_bytes()
    return upload(Visit("classify_images", source="zip", tab="compare"), {"a.zip": data})


def test_near_copies_with_random_labels_score_about_chance_and_luck_is_tested_on_request():
    visit = with_random_labels()
    assert 0.3 < visit.result.estimate.score < 0.7 and f"{visit.result.estimate.score:.1%}" in visit.finding
    assert "48 pictures are near copies" in visit.finding and "could be luck" in visit.finding
    press(visit, "Test against shuffled labels")
    assert visit.result.p_value > 0.2 and f"p = {visit.result.p_value:.3f}" in visit.text
    assert "Permutation test" not in visit.set(seed=1).text


def test_a_test_folder_is_used_as_given_and_a_picture_in_both_is_named():
    files = {f"train/{name}": data for name, data in face_files((2, 3), (1, 2, 3)).items()}
    files |= {f"test/{name}": data for name, data in face_files((2, 3), (3, 4)).items()}
    visit = with_zip(files, "compare")
    assert "4 of 4 right in the test folder" in visit.finding
    assert "2 test pictures are also training pictures" in visit.finding
    assert visit.result.in_both == ("test/faces/s2/3.pgm", "test/faces/s3/3.pgm")


def test_uneven_classes_are_judged_by_balanced_accuracy_with_each_recall():
    files = {f"others/{who}.png": face(who, 1) for who in range(2, 41)}
    visit = with_zip(files | {f"ann/{shot}.png": face(1, shot) for shot in range(1, 7)}, "compare")
    recalls = visit.result.recalls
    assert "balanced accuracy" in visit.finding and recalls["Tested"].tolist() == [6, 39]
    assert recalls["Recall"].mean() == pytest.approx(visit.result.table["Balanced accuracy"].max())
    assert f"ann | 6 | {recalls['Found'][1]} |" in visit.text


def test_unfamiliar_pictures_come_first_on_the_page_and_keep_their_place_in_the_download():
    visit = Visit("classify_images", tab="classify", new="files")
    upload(visit, {"a.png": face(1, 1), "b.png": (DATASETS / "camera.png").read_bytes()})
    assert visit.lab.data()["Unfamiliar"].tolist() == [False, True]
    assert r"b\.png is most like" in visit.finding and "1 is unfamiliar" in visit.finding


@pytest.mark.parametrize("wrong", ["broken.zip", "broken.png", "pictures.bundle"])
@pytest.mark.parametrize("link", [{"source": "folder"}, {"source": "slots"}, {"tab": "classify", "new": "files"}])
def test_a_wrong_file_leaves_the_good_ones_in_every_slot(link, wrong):
    visit = upload(Visit("classify_images", **link), face_files((1, 2), (1, 2)), 0)
    upload(visit, {wrong: b"oops"}, 0).assert_sound()
    assert len(visit.lab.data()) == 4
    assert re.search("is not a zip|is not a picture|did not arrive complete", visit.text)


def test_a_zip_that_is_refused_does_not_block_the_slot():
    visit = upload(Visit("classify_images", tab="classify", new="files"), {"broken.zip": b"oops"})
    assert upload(visit, {"a.png": face(1, 1)}).result.classified == 1


def test_reset_keeps_a_third_class_and_its_name():
    visit = Visit("classify_images", source="slots").set(slots=3).set(class3_name="Cy")
    for slot in range(3):
        upload(visit, {f"{shot}.png": face(2 + slot, shot) for shot in (1, 2)}, slot)
    press(visit.set(**{"class": "/Cy"}), "Reset")
    assert visit.result.counts == {"Class 1": 2, "Class 2": 2, "Cy": 2}


def test_the_class_on_show_stays_when_another_is_added_before_it():
    visit = upload(Visit("classify_images", source="slots").set(slots=3), {"b.png": face(2, 1)}, 1)
    upload(visit.set(**{"class": "/Class 2"}), {"a.png": face(1, 1)}, 0)
    assert "b.png" in visit.text and "a.png" not in visit.text


@pytest.mark.parametrize(
    "data",
    [b"", b"{}\n", b"[]\n", b'[["a", 2]]\nx', b'[["a", -1], ["b", 2]]\nx', b"[[1, 1]]\nx", b"[" * 10**5 + b"\n"],
    ids=["empty", "no list", "no files", "short", "negative", "no name", "nested"],
)
def test_a_bundle_that_does_not_add_up_is_refused(data):
    with pytest.raises(InputError, match="did not arrive complete"):
        bundle.unpack([NamedBytes(bundle.NAME, data)])


def test_empty_files_cannot_pile_up_in_a_slot_and_a_broken_name_is_mended():
    visit = upload(Visit("classify_images", tab="classify", new="files"), {"\ud800.png": face(1, 1), "a.txt": b""})
    upload(visit, {f"{i}.txt": b"" for i in range(19_999)})
    assert "more than 20,000 files" in visit.text.replace("\\", "") and visit.lab.data()["File"].tolist() == ["?.png"]


def snapshot_files(each):
    images, labels = snapshots(seed=0, each=each)
    return {f"{label}/{i}.png": encoded(image) for i, (image, label) in enumerate(zip(images, labels, strict=True))}


def test_classical_and_learned_features_stand_side_by_side():
    network_or_skip()
    visit = with_zip(snapshot_files(12), "compare")
    result = visit.result
    assert result.winner[0] == "pretrained" and result.tries == 10
    assert f"classical features: {result.classical.score:.1%}" in visit.text
    assert f"pretrained features: {result.pretrained.score:.1%}" in visit.text
    assert "learned features do clearly better" in visit.text
    assert visit.set(pretrained=False).result.estimate == result.classical
    assert "pretrained features:" not in visit.text


def test_on_random_labels_neither_kind_of_feature_is_said_to_work():
    network_or_skip()
    visit = with_random_labels()
    assert visit.result.pretrained and "could be luck" in visit.finding
    assert "clearly better" not in visit.text and "Expected with" not in visit.text


def test_with_no_connection_the_page_says_why_and_tries_again_only_when_asked(monkeypatch):
    tries = without_weights(monkeypatch)
    monkeypatch.setattr(pretrained, "_failures", {})
    visit = with_zip(snapshot_files(2), "compare").set(seed=1)
    visit.assert_sound()
    assert "cannot be reached" in visit.text and visit.result.tries == 8
    assert "cannot be reached" in with_zip(snapshot_files(2), "mistakes").text and len(tries) == 1
    press(visit, "Try again")
    assert len(tries) == 2


def test_a_teacher_can_name_a_folder_with_the_weights(tmp_path, monkeypatch):
    network_or_skip()
    data = weights._cached_file().read_bytes()
    tries = without_weights(monkeypatch)
    monkeypatch.setattr(pretrained, "_failures", {})
    monkeypatch.chdir(tmp_path)
    (tmp_path / "course.toml").write_text('weights = "."')
    visit = with_zip(snapshot_files(2), "compare")
    assert "has no file called" in visit.text
    (tmp_path / weights.FILE).write_bytes(data)
    assert press(visit, "Try again").result.pretrained and not tries
