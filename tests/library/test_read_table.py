"""Tables as people save them. The files in tests/inputs/tables hold 24 irises, unless their name says otherwise."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from prcore import InputError, read_table
from prcore.io.csv_out import to_csv, with_columns
from prcore.io.source import NamedBytes
from tests.tables import CLEAN, INPUTS, read, workbook

TEXT = (INPUTS / "clean.csv").read_text(encoding="utf-8")
HEADER, BODY = TEXT.split("\n", 1)


def column(*cells, **options):
    """One column of cells, read beside a column of labels."""
    rows = "".join(f'"{cell}",{"ab"[i % 2]}\n' for i, cell in enumerate(cells))
    return read(f"x,kind\n{rows}", **options)


def assert_clean(table):
    pd.testing.assert_frame_equal(table.frame, CLEAN)


@pytest.mark.parametrize(
    ("name", "decided"),
    [
        ("clean.csv", "Separator: comma"),
        ("semicolon_decimal_comma.csv", "The decimal mark is a comma"),
        ("title_and_blank_rows.csv", "The header is row 4"),
        ("excel_unicode_text.txt", "UTF-16"),
        ("second_sheet_offset.xlsx", "the sheet “Data”"),
        ("units_row.csv", "Row 2 is set aside. It describes the columns"),
        ("label_spelling.csv", "“Setosa” as “setosa”"),
    ],
)
def test_files_that_are_the_clean_table(name, decided):
    table = read_table(INPUTS / name)
    assert_clean(table)
    assert decided in " ".join(table.notes)


@pytest.mark.parametrize(
    ("name", "columns", "first_label"),
    [
        ("chinese_excel_gbk.csv", ["花萼长", "花萼宽", "花瓣长", "花瓣宽", "类别"], "山鸢尾"),
        (
            "western_excel_cp1252.csv",
            ["Sépale longueur", "Sépale largeur", "Pétale longueur", "Pétale largeur", "Espèce"],
            "setosa",
        ),
        ("no_header.data", [f"column {i}" for i in range(1, 6)], "setosa"),
        ("matlab_ascii.txt", [f"column {i}" for i in range(1, 6)], 1),
        ("x_and_y.mat", ["X1", "X2", "X3", "X4", "Y"], 1),
        ("dots_and_brackets.csv", ["Sepal.Length", "width [cm]", "petal: length", 'petal "w" #1', "Species"], "setosa"),
        ("labels_that_look_missing.csv", [*CLEAN.columns[:4], "region"], "NA"),
    ],
)
def test_files_with_other_names_and_labels(name, columns, first_label):
    frame = read_table(str(INPUTS / name)).frame
    assert list(frame) == columns
    np.testing.assert_array_equal(frame.iloc[:, :4], CLEAN.iloc[:, :4])
    assert frame.iloc[0, 4] == first_label and frame.iloc[:, 4].value_counts().tolist() == [8, 8, 8]


def test_marks_of_a_gap_leave_columns_numeric():
    numbers = read_table(INPUTS / "missing_marks.csv").frame.select_dtypes("number")
    assert numbers.isna().sum().tolist() == [1, 1, 1, 1]


def test_a_typo_is_a_gap_and_is_located():
    table = read_table(INPUTS / "one_typo.csv")
    assert np.flatnonzero(np.isnan(table.frame.sepal_width)).tolist() == [3]
    assert "sepal_width: “3.l” in row 5" in " ".join(table.notes)
    assert table.raw.sepal_width[3] == "3.l"


def test_thousands_and_detection_limits():
    table = read_table(INPUTS / "assays_detection_limit.csv")
    assert table.frame.Ni_ppm.tolist() == [1900, 2300, 740, 2780, 1770, 10000]
    assert table.frame.As_ppm.tolist() == [4, 1, 3, 37, 1, 12]
    assert table.frame.Cu_ppm[2] == 0.5 and table.frame.S_pct[4] == 0.005
    notes = " ".join(table.notes)
    assert "As_ppm: 2 values below a detection limit" in notes and "Ni_ppm: 1 value above" in notes


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\r\r\n"),
        TEXT.replace(",", ", "),
        TEXT.replace("\n", ",\n"),
        TEXT.replace(",", "   "),
        "# " + TEXT.replace(",", " "),
        "sep=;\n" + TEXT.replace(",", ";"),
        f"```\n{TEXT}```\n",
        f"Exported by,Lab 3\nRows,24\n\n{TEXT}",
        f"Sepal,,Petal,,\n{TEXT}",
        f"{HEADER}\n(cm),(cm),[mm],µm,(name)\n{BODY}",
        f"{TEXT}140.1,74.9,94.7,29.2,Total\n",
        f"{TEXT}\n5.8,3.1,3.9,1.2,Mean\n1,0.4,1.9,0.8,SD\nMeasured in the greenhouse\n",
        TEXT.replace("7.0,", f"{HEADER}\n7.0,"),
        TEXT.replace("5.1,3.5", "５．１,3.5"),
        TEXT.replace("setosa", "setosa.", 1),
        "".join(f"| {line.replace(',', ' | ')} |\n" for line in [HEADER, "---,---,---,---,---", *BODY.split()]),
    ],
    ids=range(18),
)
def test_other_ways_to_write_the_clean_table(text):
    assert_clean(read(text))


def test_a_sample_named_like_a_statistic_is_kept():
    assert len(read("name,a,b\nAverage,1,2\nAnn,2,3\nBo,4,1\nMax,3,3\n").frame) == 4


def test_decimal_commas_between_spaces():
    assert read("5,1 3,5 a\n4,9 3,0 b\n4,7 3,2 a\n").frame.iloc[0].tolist() == [5.1, 3.5, "a"]


def test_row_names_as_r_writes_them():
    rows = "".join(f'"r{i}" {line.replace(",", " ")}\n' for i, line in enumerate(BODY.split()))
    frame = read(f"{HEADER.replace(',', ' ')}\n{rows}").frame
    pd.testing.assert_frame_equal(frame.iloc[:, 1:], CLEAN)


@pytest.mark.parametrize("names", ["1100,1104,1108,1112", "0,1,2,3", "2019,2020,2022,2025"])
def test_numbers_can_be_a_header(names):
    assert read(f"{names},species\n{BODY}").frame.shape == (24, 5)


def test_a_table_of_words_with_and_without_a_header():
    rows = "high,big,yes\nlow,big,no\nhigh,small,no\nlow,small,yes\n"
    assert list(read("price,size,buy\n" + rows).frame) == ["price", "size", "buy"]
    assert read(rows).frame.shape == (4, 3)


def test_a_slip_in_the_first_row_does_not_make_it_the_header():
    frame = read("name,a,b\nAnn,about 12,0.5\nBo,13,0.6\nCy,14,0.7\nDi,15,0.2\n").frame
    assert list(frame) == ["name", "a", "b"] and frame.a.isna().tolist() == [True, False, False, False]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12", "-0.5"], [1234.5, 12, -0.5]),
        (["1.234,5", "12", "−0,5"], [1234.5, 12, -0.5]),
        (["1 234", "1\u00a0000\u00a0000", "1'500"], [1234, 1e6, 1500]),
        (["12%", "7.5 %", "3%"], [12, 7.5, 3]),
        (["$1,200", "-$30", "($5)"], [1200, -30, -5]),
        (["5.1 cm", "4 cm", "3 mm", "2 cm"], [5.1, 4, np.nan, 2]),
        (["1e3", "inf", "1e200", "NA", "2"], [1000, np.nan, np.nan, np.nan, 2]),
        (["≤ 4", "≥10", "220-"], [2, 10, -220]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    np.testing.assert_array_equal(column(*cells).frame.x, values)


@pytest.mark.parametrize(
    "cells", [["007", "012", "130"], ["2", "3", "4", "more"] * 3, ["AA", "Aa", "aa"] * 2, ["+", "-"] * 2]
)
def test_codes_and_categories_stay_as_written(cells):
    assert column(*cells).frame.x.tolist() == cells


def test_an_ambiguous_decimal_mark_is_pointed_out_and_can_be_set():
    text = "x;y\n1.250;3\n2.500;4\n"
    assert read(text).frame.x.tolist() == [1.25, 2.5] and "two ways" in " ".join(read(text).notes)
    assert read(text, decimal=",").frame.x.tolist() == [1250, 2500]
    assert read("x;y\n1.250;3,5\n2.500;4\n").frame.x.tolist() == [1250, 2500]


def test_a_workbooks_own_numbers_keep_their_point_beside_text_with_commas():
    table = read_table(workbook("xlsx", {"Sheet": [["a", "b"], [1.234, "0,5"], [2.345, "1,5"], ["3,5", "2,25"]]}))
    assert table.frame.to_dict("list") == {"a": [1.234, 2.345, 3.5], "b": [0.5, 1.5, 2.25]}


def test_every_decision_can_be_overruled():
    assert read(TEXT, header_row=0).frame.shape == (25, 5)
    assert next(iter(read(TEXT, header_row=3).frame)) == "4.9"
    assert read(TEXT, separator=";").frame.shape == (24, 1)
    assert read(TEXT, types={"SEPAL LENGTH": "text"}).frame.sepal_length[0] == "5.1"
    assert column("007", "012", types={"x": "number"}).frame.x.tolist() == [7, 12]
    assert column("1", "-999.0", "3", gaps=["-999"]).frame.x.isna().tolist() == [False, True, False]
    assert read_table(INPUTS / "label_spelling.csv", merge_spellings=False).frame.species.nunique() == 5
    assert next(iter(read_table(INPUTS / "western_excel_cp1252.csv", encoding="cp1251").frame)) == "Sйpale longueur"
    book = workbook("xlsx", {"Big": [["a"], [1], [2]], "Small": [["b"], [3]]})
    assert read_table(book).sheets == ("Big", "Small") and list(read_table(book, sheet="Small").frame) == ["b"]


def test_ragged_rows_are_never_shifted_silently():
    table = read(TEXT.replace("4.9,3.0,", "4,9,3.0,", 1).replace("0.2,setosa\n", "0.2\n", 1))
    assert len(table.frame) == 23 and table.frame.shape[1] == 5
    assert "Row 3 is set aside. It has too many cells" in " ".join(table.notes)
    assert "Row 2 is used as a sample, despite a doubt. It has too few cells" in " ".join(table.notes)


def test_repeated_and_missing_names_become_distinct():
    assert list(read("a,a,,a (2)\n1,2,3,4\n5,7,7,8\n").frame) == ["a", "a (2)", "column 3", "a (2) (2)"]


def mat(**variables):
    file = io.BytesIO()
    savemat(file, variables, do_compression=True)
    return NamedBytes("data.mat", file.getvalue())


def test_mat_files_with_words_transposed_samples_and_a_test_set():
    X, words = CLEAN.iloc[:, :4].to_numpy(), CLEAN.species.to_numpy(object)
    for file in (mat(meas=X, species=words[:, None]), mat(meas=X.T, species=words), mat(meas=X, species=list(words))):
        frame = read_table(file).frame
        np.testing.assert_array_equal(frame.iloc[:, :4], X)
        assert frame.species.tolist() == words.tolist()
    both = mat(Xtrain=X, ytrain=np.arange(24) % 3, Xtest=X[:6], ytest=np.arange(6) % 3, rate=0.5)
    assert read_table(both).frame.shape == (24, 5) and read_table(both, sheet="Xtest, ytest").frame.shape == (6, 5)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (INPUTS / "header_only.csv", {}, "no rows"),
        (Path("no such file.csv"), {}, "cannot be read"),
        (NamedBytes("a.csv", b""), {}, "is empty"),
        (NamedBytes("a.csv", b" , \n\n"), {}, "is empty"),
        (NamedBytes("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256))), {}, "not text"),
        (NamedBytes("a.csv", b'a,b\n1,"x\n2,y\n'), {}, "quotation mark"),
        (NamedBytes("a.csv", (HEADER + "\n" + BODY.replace(".", ",")).encode()), {}, "more than the 5 cells"),
        (NamedBytes("a.xlsx", (INPUTS / "second_sheet_offset.xlsx").read_bytes()[:3000]), {}, "damaged"),
        (NamedBytes("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600)), {}, "damaged"),
        (NamedBytes("a.mat", (INPUTS / "x_and_y.mat").read_bytes()[:500]), {}, "damaged"),
        (mat(record={"X": np.eye(3)}), {}, "plain matrix"),
        (INPUTS / "second_sheet_offset.xlsx", {"sheet": "Other"}, "“Read me” and “Data”"),
        (INPUTS / "chinese_excel_gbk.csv", {"encoding": "utf-8"}, "not in the encoding utf-8"),
        (INPUTS / "clean.csv", {"header_row": 99}, "past the end"),
        (INPUTS / "clean.csv", {"separator": "::"}, "one character"),
    ],
)
def test_refusals_name_the_cause(source, options, message):
    with pytest.raises(InputError, match=message):
        read_table(source, **options)


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers():
    cells = ["=1+1", "+cmd|x", "@SUM(A1)", "-2+3", "\t=1", "-2.5", "+7", "-", 'é,\n"q"']
    data = to_csv(pd.DataFrame({"=name": cells, "n": -1.5, "kind": pd.Categorical(["=A1"] * 9)}))
    assert data.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert header == ["'=name", "n", "kind"] and rows[0][1:] == ["-1.5", "'=A1"]
    assert [row[0] for row in rows] == ["'" + cell for cell in cells[:5]] + cells[5:]


def test_csv_for_a_decimal_comma_has_semicolons():
    assert to_csv(pd.DataFrame({"a": ["5,1"], "p": [0.5]}), ",").decode("utf-8-sig") == "a;p\r\n5,1;0,5\r\n"


def test_csv_takes_any_kind_of_column():
    frame = pd.DataFrame({"f": [0.1, np.nan], "b": [True, False], "o": [1, None], "m": [2, "x"], 5: [-3, 4]})
    assert to_csv(frame).decode("utf-8-sig").split() == ["f,b,o,m,5", "0.1,True,1,2,-3", ",False,,x,4"]
    assert to_csv(pd.concat([pd.DataFrame({"a": [cell]}) for cell in ("x", "")])).endswith(b'a\r\nx\r\n""\r\n')


def test_csv_is_the_same_when_written_in_many_blocks(monkeypatch):
    frame = pd.DataFrame(np.arange(30 * 120).reshape(30, 120)).add_prefix("x").assign(note="a, b")
    monkeypatch.setattr("prcore.io.csv_out._BAND_BYTES", 5000)
    assert to_csv(frame).decode("utf-8-sig") == frame.to_csv(index=False, lineterminator="\r\n")


def test_added_columns_replace_none():
    assert with_columns(pd.DataFrame({"a": [1]}), {"a": [2]}).to_dict("list") == {"a": [1], "a (2)": [2]}
