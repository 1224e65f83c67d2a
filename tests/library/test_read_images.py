import re
import struct
import tracemalloc
import unicodedata
import zipfile
from collections import Counter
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
    assert folder.notes == ["Skipped 1 file of other kinds: s2/notes.txt."]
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
