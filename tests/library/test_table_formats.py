"""Tables from other programs, turned on their side, or spread over sheets and files."""

import numpy as np
import pandas as pd
import pytest

from prcore import InputError, NearestCentroid, TableClassifier, load_dataset, read_table
from prcore.io.source import NamedBytes
from prcore.tabular.roles import COPY, META, propose
from tests.tables import CLEAN, INPUTS, read, workbook

TEXT = (INPUTS / "clean.csv").read_text(encoding="utf-8")
NUMBERS = CLEAN.iloc[:, :4].to_numpy()
CLASS_FILES = sorted((INPUTS / "file_for_each_class").iterdir())


def assert_irises(frame):
    assert frame.to_numpy().tolist() == CLEAN.to_numpy().tolist()


@pytest.mark.parametrize("name", ["full_width.txt", "weka.arff", "orange.tab", "merged_labels.xlsx"])
def test_files_that_are_the_clean_table(name):
    table = read_table(INPUTS / name)
    pd.testing.assert_frame_equal(table.frame, CLEAN, check_like=True)
    assert not table.doubts and propose(table).label == "species"


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace(",", "，", 40),
        TEXT.replace(",", "；"),
        TEXT.replace(",", "\u3000"),
        TEXT.replace(",", "， ").replace("5.1", "5。1"),
    ],
    ids=["both commas", "semicolons", "spaces", "full stops"],
)
def test_text_typed_with_a_chinese_keyboard(text):
    pd.testing.assert_frame_equal(read(text).frame, CLEAN)


def test_a_full_width_comma_inside_a_cell_is_not_a_separator():
    assert read("x,note\n1,好，很好\n2,差\n3,一般\n").frame.note[0] == "好，很好"


def test_arff_with_quotes_comments_gaps_and_numbered_classes():
    table = read(
        "% a comment\n@RELATION r\n\n@ATTRIBUTE 'leaf size' REAL\n@attribute site string\n@attribute class{1,2}\n"
        "@DATA\n1.5, 'north, upper', 1\n% another\n?,\"it\\'s\",2\n"
    )
    assert table.frame.fillna(0).to_dict("list") == {
        "leaf size": [1.5, 0],
        "site": ["north, upper", "it's"],
        "class": ["1", "2"],
    }
    assert table.rows.tolist() == [8, 10]


def test_orange_says_which_column_is_the_class_and_which_are_not_features():
    rows = "".join(f"{i % 2}\t{i / 7}\t{i * i}\t{'xyz'[i % 3]}\n" for i in range(12))
    table = read(f"ill\tmass\tward\tcolour\n0 1\tcontinuous\tc\td\nclass\t\tmeta\t\n{rows}")
    roles = propose(table)
    assert (roles.label, roles.features, roles.left_out) == ("ill", ("mass", "colour"), {"ward": META})
    assert len(read(f"ill\tmass\tward\tcolour\nd\tc\tc\td\n\t\t\t\n{rows}").frame) == 12


def test_oranges_header_below_a_title_and_with_blank_lines():
    text = (INPUTS / "orange.tab").read_text(encoding="utf-8")
    pd.testing.assert_frame_equal(read("Irises\n\n" + text.replace("\n", "\n\n")).frame, CLEAN)


@pytest.mark.parametrize("name", ["samples_in_columns.csv", "orange.tab", "matlab_literal.txt"])
def test_a_table_copied_from_a_chat_with_its_fence(name):
    text = (INPUTS / name).read_text(encoding="utf-8")
    assert read(f"```text\n{text}\n```\n").frame.equals(read(text).frame)


def test_letters_like_oranges_in_an_ordinary_table_are_samples():
    assert len(read("one,two,three\nc,d,s\nc,c,m\nd,d,s\nc,d,m\n").frame) == 4


LITERAL = (INPUTS / "matlab_literal.txt").read_text(encoding="utf-8")
MATRIX = np.column_stack([NUMBERS, np.repeat([1, 2, 3], 8)])


@pytest.mark.parametrize(
    "text",
    [
        LITERAL,
        " ".join(LITERAL.split()),
        LITERAL.partition("=")[2],
        "% irises\nclear; clc;\n" + LITERAL.replace(";\n", " % one flower\n"),
        LITERAL.replace("1.4 0.2", "1.4, ...\n 0.2").replace(";", "；"),
        str(MATRIX.tolist()),
        f"X = np.{MATRIX!r}",
        str(MATRIX),
    ],
    ids=["lines", "one line", "no name", "comments", "continued", "list", "array", "printed"],
)
def test_matrices_as_programs_write_them(text):
    np.testing.assert_array_equal(read(text).frame, MATRIX)


def test_a_matrix_for_each_class():
    table = read("w1 = [1 2; 3 4];\nw2 = [5 6; 7 8; 9 10];", sheets_are_classes=True)
    assert table.frame.to_numpy().tolist() == [[1, 2, "w1"], [3, 4, "w1"], [5, 6, "w2"], [7, 8, "w2"], [9, 10, "w2"]]


@pytest.mark.parametrize("text", ['"[0, 5]",low\n"[5, 9]",high\n', "[1],2\n[3],4\n", "[Ca],[Mg]\n1,2\n3,5\n"])
def test_brackets_in_cells_make_no_matrix(text):
    assert read(text, header_row=0).frame.shape == (text.count("\n"), 2)


def test_libsvm():
    np.testing.assert_array_equal(read_table(INPUTS / "libsvm.txt").frame, MATRIX)
    frame = read("+1 2:0.5 # first\n-1 1:3 3:1e-2\n").frame
    assert frame.to_dict("list") == {
        "feature 1": [0, 3],
        "feature 2": [0.5, 0],
        "feature 3": [0, 0.01],
        "label": [1, -1],
    }
    assert read("1 10:30 12:45\n2 11:15 13:00\n3 11:15 13:00\n").frame.shape[1] == 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ((INPUTS / "web_page.xls").read_bytes(), "format HTML .a web page.*save it as xlsx or CSV"),
        (b'<?xml version="1.0"?>\n<Workbook>', "format XML"),
        (b'[\n {"a": 1},\n {"a": 2}]', "format JSON"),
        (b"$FL2@(#) IBM SPSS", "format SPSS"),
        (b"%PDF-1.7\n", "format PDF"),
        (b"##TITLE=ethanol\n##JCAMP-DX=4.24\n400 24 702\n", "format JCAMP-DX"),
        (b"@relation r\n@attribute a real\n@data\n{0 1}\n", "sparse ARFF"),
        (b"@relation r\n@attribute a real\n@attribute b real\n@data\n1,2\n3\n", "Line 6 .* 2 ARFF attributes"),
        (b"1 1:2 999999999:1\n", "20,000 columns"),
        (b"X = [1 2; 3 4", "no closing bracket"),
    ],
)
def test_what_is_not_read_is_refused_by_name(data, message):
    with pytest.raises(InputError, match=message):
        read_table(NamedBytes("t.txt", data))


def test_samples_in_columns_are_turned_where_that_is_plain():
    table = read_table(INPUTS / "samples_in_columns.csv")
    pd.testing.assert_frame_equal(table.frame.iloc[:, 1:], CLEAN, check_like=True)
    assert table.found["samples_in"] == "columns" and "turned" in str(table)
    assert read_table(INPUTS / "samples_in_columns.csv", samples_in="rows").frame.shape[1] == 25
    assert_irises(read("Irises of 2024\n" + CLEAN.T.to_csv(header=False)).frame)


def test_without_a_row_of_classes_turning_is_only_offered():
    text = CLEAN.iloc[:, :4].T.to_csv(header=False)
    assert read(text).found["samples_in"] == "unsure" and "turn the table" in str(read(text))
    pd.testing.assert_frame_equal(read(text, samples_in="columns").frame, CLEAN.iloc[:, :4])


def test_spectra_in_columns_under_three_rows_that_describe_them():
    rng = np.random.default_rng(0)
    bands = np.linspace(800, 1800, 200).round(2)
    spectra = np.sin(bands / 40)[:, None] + rng.normal(0, 0.02, (200, 24))
    lines = [["Sample Number:", *np.repeat(range(1, 13), 2)], ["Group Code:", *np.repeat([1, 2, 3], 8)]]
    lines += [["Wavenumbers", *CLEAN.species], *np.column_stack([bands, spectra])]
    table = read("\n".join(",".join(map(str, line)) for line in lines))
    roles = propose(table)
    np.testing.assert_allclose(table.frame[list(roles.features)[-200:]], spectra.T)
    assert roles.label == "Wavenumbers" and roles.left_out["Group Code:"] == COPY


@pytest.mark.parametrize("name", ["wine", "breast_cancer", "kola"])
def test_ordinary_tables_are_not_turned(name):
    numbers = load_dataset(name).select_dtypes("number").iloc[:40]
    groups = ",".join(["major"] * 4 + ["trace"] * (numbers.shape[1] - 4))
    assert read(numbers.to_csv(index=False)).found["samples_in"] == "rows"
    assert read(f"{groups}\n{numbers.to_csv(index=False)}").frame.shape == numbers.shape


def test_a_sheet_or_a_file_for_each_class():
    for table in (read_table(INPUTS / "sheet_for_each_class.xlsx", sheets_are_classes=True), read_table(CLASS_FILES)):
        assert_irises(table.frame)
        assert len(set(table.rows)) == 24 and TableClassifier().fit(table).label_ == "class"


def test_sheets_that_are_not_classes_are_named():
    sheets = {
        "Read me": [["About"], ["See the others"]],
        "1": [["a", "b"], [1, 2], [3, 5], ["Total", 7]],
        "2": [["B", "A"], [7, 6], [9, 8]],
        "Empty": [[None]],
    }
    table = read_table(workbook("xlsx", sheets), sheets_are_classes=True)
    assert table.frame.to_dict("list") == {"a": [1, 3, 6, 8], "b": [2, 5, 7, 9], "class": ["1", "1", "2", "2"]}
    assert all(word in str(table) for word in ("“Read me”", "“Empty”", "Row 4 is set aside"))


def test_files_with_other_columns_are_refused():
    with pytest.raises(InputError, match="those of “clean” differ from those of “setosa”, “versicolor”"):
        read_table([*CLASS_FILES, INPUTS / "clean.csv"])


def test_a_workbook_given_again_is_read_from_its_other_sheet():
    rows = [list(CLEAN), *CLEAN.to_numpy().tolist()]
    book = workbook("xlsx", {"Notes": [["By A"], ["2024"]], "Train": rows[:19], "Held": [rows[0], *rows[19:]]})
    first = read_table(book)
    assert len(first.frame) == 18 and len(read_table(book, like=first).frame) == 6
    assert len(read_table(book, like=first, sheet="Train").frame) == 18


def test_a_very_wide_table_of_categories_is_held_compactly_and_means_the_same():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.choice(["AA", "AG", "GG"], (24, 1001))).add_prefix("snp")
    frame.iloc[:8, :300] = "AA"
    frame.iloc[3, 5] = None
    frame["class"] = ["ill"] * 8 + ["well"] * 16
    table = read(frame.to_csv(index=False))
    assert table.frame.snp0.dtype == "category" and table.frame.astype("str").equals(frame)
    assert TableClassifier(NearestCentroid()).fit(table).predict(table).tolist() == frame["class"].tolist()


def test_labels_like_decimals():
    assert read_table(INPUTS / "labels_like_decimals.csv").frame.species.unique().tolist() == ["1.1", "1.10", "1.2"]
    doses = read("dose,kind\n" + "0.5,a\n1.0,b\n1.00,a\n0.50,b\n" * 6).frame.dose
    assert doses.unique().tolist() == [0.5, 1]


def test_minus_999_is_a_gap_only_far_from_the_other_values():
    table = read_table(INPUTS / "minus_999.csv")
    assert table.frame.isna().sum().tolist() == [0, 3, 0, 0, 0] and "sepal_width: -999 lies far" in str(table)
    assert read_table(INPUTS / "minus_999.csv", gap_codes=False).frame.sepal_width.min() == -999
    columns = {
        "depth": [-1200, -999, -850, -400],
        "profit": [25000, -9999, 14000, -3000],
        "price": [1200, 800, -999, 1500],
        "nickel": [1200, -999, -999, 1500],
        "frost": [-12, -9999, 3, -25],
    }
    assert read(pd.DataFrame(columns).to_csv(index=False)).frame.isna().sum().tolist() == [0, 0, 0, 2, 1]


def test_the_first_table_says_whether_minus_999_in_a_new_row_is_a_gap():
    first = read("depth,mass\n-1200,1.5\n-800,2.5\n")
    assert read("depth,mass\n-999,-999\n", like=first).frame.fillna(0).to_numpy().tolist() == [[-999, 0]]


def test_other_forms_of_the_label_are_not_features():
    frame = CLEAN.assign(Label=np.repeat([0, 1, 1], 8), number=np.repeat([7, 5, 6], 8), tall=np.repeat([0, 1, 1], 8))
    assert propose(frame, "species").left_out == {"Label": COPY, "number": COPY}
    assert propose(frame, "Label").left_out == {"species": COPY}
