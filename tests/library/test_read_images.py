import re
import struct
import tracemalloc
import unicodedata
import zipfile
from collections import Counter
from itertools import compress
from unittest.mock import patch

import pytest
from PIL import Image

from prcore import InputError, read_images
from prcore.io import image_set, limits
from prcore.io.source import NamedBytes
from tests.pictures import IMAGES, encoded, face, zipped

DOT = encoded(Image.new("L", (2, 2)))


def labels_of(*names):
    pictures = read_images(zipped(dict.fromkeys(names, DOT)))
    by_name = dict(zip(pictures.names, pictures.labels, strict=True))
    return [by_name[name.replace("\\", "/")] for name in names]


def with_legacy_names(names, encoding):
    """A zip as Windows or macOS writes one: names in bytes of some encoding, with no flag to say which."""
    raw = [name.encode(encoding) for name in names]
    stand_ins = [f"{i:#>{len(name)}}" for i, name in enumerate(raw)]
    data = zipped(dict.fromkeys(stand_ins, DOT)).data
    for stand_in, name in zip(stand_ins, raw, strict=True):
        data = data.replace(stand_in.encode(), name)
    return NamedBytes("legacy.zip", data)


def claiming(size, archive):
    """The zip, with every entry claiming to unpack to `size` bytes."""
    return NamedBytes(
        archive.name,
        re.sub(rb"(?s)(PK\x01\x02.{20}).{4}", lambda entry: entry[1] + struct.pack("<I", size), archive.data),
    )


def test_a_finder_zip():
    pictures = read_images(IMAGES / "mac_finder.zip")
    assert Counter(pictures.labels) == {"s1": 3, "s2": 3}
    assert len(pictures.images) == len(pictures.names) == 6
    (note,) = pictures.notes
    assert "cut_short.png" in note


def test_a_chinese_windows_zip():
    pictures = read_images(str(IMAGES / "chinese_windows.zip"))
    assert Counter(pictures.labels) == {"甲组": 3, "乙组": 3}
    assert "Chinese" in pictures.notes[0]


@pytest.mark.parametrize(
    ("classes", "encoding", "chosen"),
    [
        (("ねこ", "いぬの表"), "cp932", None),  # the second byte of 表 is a backslash
        (("고양이", "강아지"), "cp949", None),
        (("Äpfel", "Blätter"), "utf-8", None),
        (("Äpfel", "Blätter"), "cp850", None),
        (("кошки", "собаки"), "cp866", None),
        (("甲", "乙"), "big5", "big5"),
    ],
)
def test_names_in_other_encodings(classes, encoding, chosen):
    form = "NFD" if encoding == "utf-8" else "NFC"
    names = [unicodedata.normalize(form, f"{label}/{i}.png") for label in classes for i in range(3)]
    assert set(read_images(with_legacy_names(names, encoding), encoding=chosen).labels) == set(classes)


def test_the_class_is_the_folder_where_pictures_part_ways():
    assert labels_of("a/1.png", "b/1.png") == ["a", "b"]
    assert labels_of("x/y/a/monday/1.png", "x/y/a/friday/1.png", "x/y/b/1.png") == ["a", "a", "b"]
    assert labels_of("cover.png", "x/new.png", "x/a/1.png", "x/b/1.png") == [None, None, "a", "b"]
    assert labels_of("x/train/a/1.png", "x/Test/a/1.png", "x/Test/b/1.png") == ["a", "a", "b"]
    assert labels_of("train/1.png", "test/1.png") == ["train", "test"]
    assert labels_of("x\\a\\1.png", "x\\b\\1.png") == ["a", "b"]
    assert labels_of("./a/1.png", "./b/1.png") == ["a", "b"]
    assert labels_of("1.png", "2.png") == ["pictures", "pictures"]


def test_a_folder_a_list_and_a_mapping_agree(tmp_path):
    files = {f"s{who}/{shot}.png": face(who, shot) for who in (2, 10) for shot in (2, 10)}
    for name, data in (files | {".git/x.png": DOT, "s2/notes.txt": b"hello"}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    folder = read_images(tmp_path)
    assert folder.names == list(files) and folder.classes == ["s2", "s10"]
    assert folder.notes == ["Skipped 1 file that is not a picture: s2/notes.txt."]
    for source in (
        [NamedBytes(f"top/{name}", data) for name, data in reversed(files.items())],
        [tmp_path / name for name in files],
        [tmp_path / "s2", tmp_path / "s10"],
        [zipped({f"{shot}.png": face(who, shot) for shot in (2, 10)}, f"s{who}.zip") for who in (2, 10)],
        {"s2": tmp_path / "s2", "s10": [NamedBytes(f"{shot}.png", face(10, shot)) for shot in (2, 10)]},
    ):
        other = read_images(source)
        assert (other.labels, other.images) == (folder.labels, folder.images)


def test_only_small_copies_are_kept():
    assert read_images(IMAGES / "four_times_larger.jpg").images[0].size == (105, 128)
    assert read_images(IMAGES / "four_times_larger.jpg", longest=None).images[0].size == (368, 448)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped({f"a/{i}.png": b"" for i in range(limits.IMAGE_FILES + 1)}), "2,001 pictures"),
        (lambda: NamedBytes("many.zip", b"PK\x01\x02" * 20_001), "more than 20,000 files"),
        (lambda: claiming(90 * limits.MB, zipped({f"a/{i}.png": DOT for i in range(6)})), "limit is 500 MB"),
        (lambda: claiming(101 * limits.MB, zipped({"a/1.png": DOT})), "limit is 100 MB"),
        (lambda: [NamedBytes("a.png", bytes(limits.MB))] * 101, "limit is 100 MB"),
        (lambda: NamedBytes("cut.zip", zipped({"a/1.png": DOT}).data[:-30]), "cut short"),
        (lambda: zipped({"a/1.png": DOT}, compression=zipfile.ZIP_BZIP2), "Deflate"),
        (
            lambda: NamedBytes("p.zip", re.sub(rb"(?s)(PK\x01\x02.{4}).", b"\\1\x01", zipped({"1.png": DOT}).data)),
            "password",
        ),
        (lambda: zipped({"notes.txt": b"hello"}), "no pictures"),
        (lambda: "absent", "no file or folder"),
    ],
)
def test_refusals_come_before_any_decoding(make, message):
    with patch.object(image_set, "read_image", side_effect=AssertionError), pytest.raises(InputError, match=message):
        read_images(make())


def test_an_entry_that_understates_its_size_is_not_unpacked():
    archive = claiming(1000, zipped({"a/1.png": bytes(40 * limits.MB)}))
    tracemalloc.start()
    with pytest.raises(InputError, match="damaged in the zip"):
        read_images(archive)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * limits.MB


def test_says_so_when_classes_may_lie_a_folder_deeper(tmp_path):
    for folder in ("preview", "set/oak", "set/ash"):
        (tmp_path / folder).mkdir(parents=True)
        Image.new("L", (8, 8)).save(tmp_path / folder / "1.png")
    assert "not the folders inside them" in " ".join(read_images(tmp_path).notes)


def test_pooled_folders_may_differ_in_letter_case():
    assert labels_of("train/Cat/1.png", "train/Dog/1.png", "test/cat/2.png") == ["Cat", "Dog", "Cat"]
    assert labels_of("train/A/1.png", "train/a/1.png", "test/a/2.png") == ["A", "a", "a"]


def test_the_class_may_be_in_the_file_name():
    pictures = read_images(IMAGES / "class_in_file_name.zip")
    assert Counter(pictures.labels) == {"one": 4, "two": 4} and not any(pictures.test)
    assert pictures.notes == ["The classes come from the names of the files: “one” and “two”."]


@pytest.mark.parametrize(
    ("pattern", "classes"),
    [
        ("{}{}.png", ("cat", "dog")),
        ("{}_{}.png", ("great_dane", "great_pyrenees")),
        ("x/{} ({}).png", ("橡树", "枫树")),
        ("{}_0{}.png", ("1", "2")),
        ("{}-{}.png", ("s1", "s2")),
        ("{}.look{}left.png", ("subject01", "subject02")),
    ],
)
def test_ways_of_putting_the_class_in_the_name(pattern, classes):
    names = [pattern.format(label, i) for label in classes for i in (1, 2)]
    assert labels_of(*names) == [classes[0]] * 2 + [classes[1]] * 2


@pytest.mark.parametrize(
    "words", [("IMG_", "DSC"), ("20240101_", "20240102_"), ("IMG_20240101_", "PXL_20240102_"), ("oak", "IMG_")]
)
def test_a_cameras_names_are_not_classes(words):
    assert set(labels_of(*(f"{word}{i}.png" for word in words for i in (1, 2)))) == {"pictures"}


def test_folders_come_before_file_names():
    names = [f"{folder}/{word}{i}.png" for folder in "ab" for word in ("left", "right") for i in (1, 2)]
    assert labels_of(*names) == list("aaaabbbb")
    loose = [NamedBytes(name[2:], DOT) for name in names[:4]]
    assert read_images({"mine": loose}).classes == ["mine"]


@pytest.mark.parametrize(
    ("training", "testing", "unlabelled"),
    [
        ("x/train/a/1 x/train/b/1", "x/Test/a/1 x/Test/b/1", ""),
        ("train/a/1 train/b/1 valid/a/1", "test_set/b/1", ""),
        ("Training/a/1 Training/b/1", "validation/a/1", "test/1"),
        ("a/train/1 b/train/1", "a/test/1 b/test/1", ""),
        ("train/train/1 train/car/1", "test/train/1 test/car/1", ""),
        ("train/cat.0 train/cat.1 train/dog.0", "test/dog.1", "test/7"),
        ("train/cat.0 train/cat.1 train/dog.0 train/dog.1", "", "test1/1 test1/2"),
        ("train/1 car/1 test/1", "", ""),
        ("test/a/1 test/b/1", "", ""),
    ],
)
def test_training_and_test_folders_are_kept_apart(training, testing, unlabelled):
    pictures = read_images(zipped({f"{name}.png": DOT for name in f"{training} {testing} {unlabelled}".split()}))
    stems = [name.removesuffix(".png") for name in pictures.names]
    assert set(compress(stems, pictures.test)) == set(testing.split())
    assert len(pictures.where(labelled=False).names) == len(unlabelled.split())
    assert sum(pictures.where(labelled=True).test) == len(testing.split())
    assert not any("inside them" in note for note in pictures.notes)


def test_a_zip_for_training_and_a_zip_for_testing():
    pictures = read_images([zipped({"a/1.png": DOT, "b/1.png": DOT}, name) for name in ("train.zip", "test.zip")])
    assert list(zip(pictures.labels, pictures.test, strict=True)) == [("a", 0), ("a", 1), ("b", 0), ("b", 1)]
