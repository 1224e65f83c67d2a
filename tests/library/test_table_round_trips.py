"""A table written in any supported form reads back equal, and any other bytes get a message."""

import contextlib
import csv
import io
import time
from concurrent.futures import ThreadPoolExecutor

import chardet
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat

from prcore import InputError, read_table
from prcore.io.column_types import GAP_CODES
from prcore.io.csv_out import to_csv
from prcore.io.source import NamedBytes
from prcore.io.text import detect_encoding
from tests.tables import INPUTS, workbook

FEW = settings(max_examples=5)  # each workbook or .mat file is read in a process of its own
NAMES = ["mass", "Länge [cm]", "pH.1", 'depth "z"', "a;b", "x, y", "长度", "масса", "δ13C", "rate|h"]
WORDS = ["setosa", "Île d'Yeu", "NA", "None", "a, b", "c;d", 'so "called"', "甲组", "two\nlines", "x|y"]
NUMBERS = st.one_of(
    st.integers(-(10**9), 10**9),
    st.decimals(-9999, 9999, places=2).map(float),
    st.floats(-1e30, 1e30).map(lambda x: float(f"{x:.12g}")),
).filter(lambda number: number not in GAP_CODES)


@st.composite
def tables(draw, gaps=True):
    """Names, and rows of numbers with a class among them. Every class comes twice, and few cells are gaps."""
    names = draw(st.lists(st.sampled_from(NAMES), min_size=3, max_size=6, unique=True))
    labels = 2 * draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=5))
    rows = [draw(st.lists(NUMBERS, min_size=len(names) - 1, max_size=len(names) - 1)) for _ in labels]
    if gaps and draw(st.booleans()):
        draw(st.sampled_from(rows))[draw(st.integers(0, len(names) - 2))] = None
    at = draw(st.sampled_from([0, len(names) - 1]))
    return names, [[*row[:at], label, *row[at:]] for row, label in zip(rows, labels, strict=True)]


def assert_equal(table, names, rows):
    assert names is None or list(table.frame) == names
    assert table.frame.astype(object).where(table.frame.notna(), None).to_numpy().tolist() == rows


def as_text(rows, separator, decimal=".", **dialect):
    file = io.StringIO()
    cells = [[repr(cell).replace(".", decimal) if isinstance(cell, float) else cell for cell in row] for row in rows]
    csv.writer(file, delimiter=separator, **dialect).writerows(cells)
    return file.getvalue()


@pytest.mark.parametrize(("separator", "decimal"), [",.", ";,", ";.", "\t.", "\t,", "|."])
@given(
    tables(),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([[], [["Survey of 2024"], []]]),
)
def test_delimited_text(separator, decimal, table, encoding, quoting, title):
    text = as_text([*title, table[0], *table[1]], separator, decimal, quoting=quoting)
    assert_equal(read_table(NamedBytes("t.csv", text.encode(encoding))), *table)


@given(tables())
def test_text_without_a_header(table):
    assert_equal(read_table(NamedBytes("t.data", as_text(table[1], ",").encode())), None, table[1])


@given(tables(gaps=False))
def test_text_between_spaces(table):
    assert_equal(read_table(NamedBytes("t.txt", as_text([table[0], *table[1]], " ").encode())), *table)


@pytest.mark.parametrize("encoding", ["gb18030", "big5", "cp1252", "cp932", "cp949", "cp1251"])
@given(tables())
def test_legacy_encodings_once_chosen(encoding, table):
    data = as_text([table[0], *table[1]], ",").encode(encoding, "xmlcharrefreplace")
    expected = read_table(NamedBytes("t.csv", data.decode(encoding).encode()), separator=",")
    assert read_table(NamedBytes("t.csv", data), encoding=encoding).frame.equals(expected.frame)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
@FEW
@given(tables(), st.integers(0, 2), st.integers(0, 2))
def test_workbooks(kind, table, down, across):
    rows = [[]] * down + [[None] * across + row for row in [table[0], *table[1]]]
    read = read_table(workbook(kind, {"Notes": [["See the next sheet"]], "Data": rows}))
    assert_equal(read, *table)
    assert read.rows[0] == down + 2


@FEW
@given(tables(), st.booleans())
def test_mat_files(table, compressed):
    rows = [sorted(row, key=lambda cell: isinstance(cell, str)) for row in table[1]]
    variables = {"X": np.array([row[:-1] for row in rows], float), "y": np.array([row[-1:] for row in rows], object)}
    savemat(file := io.BytesIO(), variables, do_compression=compressed)
    assert_equal(read_table(NamedBytes("t.mat", file.getvalue())), None, rows)


@given(tables(), st.sampled_from(".,"))
def test_our_own_download(table, decimal):
    first = read_table(NamedBytes("t.csv", as_text([table[0], *table[1]], ",").encode()))
    assert_equal(read_table(NamedBytes("t.csv", to_csv(first.frame, decimal))), *table)


@given(st.lists(st.sampled_from([*'ab1.,;\t "\n\n-<%', "1,5", "NA", "Total", "\0", "1e999"]), max_size=40).map("".join))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(InputError):
        table = read_table(NamedBytes("t.csv", text.encode()))
        assert table.raw.shape == table.frame.shape and len(table.rows) == len(table.frame) > 0


@pytest.mark.parametrize("name", ["second_sheet_offset.xlsx", "x_and_y.mat"])
@FEW
@given(st.floats(0, 1))
def test_a_file_cut_short_is_read_or_refused(name, share):
    data = (INPUTS / name).read_bytes()
    with contextlib.suppress(InputError):
        assert len(read_table(NamedBytes(name, data[: int(share * len(data))])).frame)


def test_files_that_come_together_do_not_each_load_the_detector(monkeypatch):
    inside, crowds = [], []

    def detect(*_, **__):
        inside.append(1)
        time.sleep(0.01)
        crowds.append(len(inside))
        inside.pop()
        return {"encoding": "utf-8"}

    monkeypatch.setattr(chardet, "detect", detect)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(detect_encoding, [b"a,b"] * 4)) == ["utf-8"] * 4
    assert crowds == [1] * 4
