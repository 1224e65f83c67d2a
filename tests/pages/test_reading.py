"""Files as people save them, and the reading controls, through the two pages that take a table."""

from unittest.mock import patch

import pytest

from prcore.io.source import NamedBytes
from prcore.tabular.methods import METHODS
from tests.pages.visit import Visit, press
from tests.tables import CLEAN, INPUTS, workbook

TEXT = (INPUTS / "clean.csv").read_text(encoding="utf-8")
NUMBERS = CLEAN.iloc[:, :4].to_numpy().tolist()
CLASS_FILES = [f"file_for_each_class/{name}.txt" for name in CLEAN.species.unique()]
PROSE = [
    "Dear all,\nThe lab is moved to room 4, on Friday.\nPlease bring your notes, and a pen.\nThanks\n",
    "The cat sat down\nThe dog ran off\nA bird flew by\n",
    "我们下周做实验，请带上笔记。\n地点不变，时间改为周五。\n谢谢，再见。\n",
]


@pytest.fixture(autouse=True)
def one_quick_method():
    with patch.dict(METHODS, {"fisher": METHODS["fisher"]}, clear=True):
        yield


def text_file(text, name="t.csv"):
    return NamedBytes(name, text.encode())


class Reading(Visit):
    def upload(self, *files, slot="table"):
        paths = [INPUTS / file if isinstance(file, str) else None for file in files]
        given = [NamedBytes(path.name, path.read_bytes()) if path else f for path, f in zip(paths, files, strict=True)]
        (box,) = (box for box in self.app.file_uploader if f".{slot}." in box.key)
        box.set_value([(file.name, file.data, "application/octet-stream") for file in given])
        return self.run()

    def call(self, study):
        return [(call.settings, result) for call, result in self.lab.calls if call.study.__name__ == study][-1]

    @property
    def table(self):
        return self.call("own_table")[1]

    @property
    def features(self):
        return list(
            self.call("plan_test" if self.lab.link.page == "classify_table" else "prepare_objects")[0]["features"]
        )

    @property
    def words(self):
        return self.text.replace("\\", "").replace("\u2060", "")


def assert_three_classes_of_irises(visit):
    visit.assert_sound()
    frame = visit.table.frame
    assert frame[visit.features].to_numpy().tolist() == NUMBERS
    label = visit.call("plan_test")[0]["label"]
    assert frame[label].factorize()[0].tolist() == CLEAN.species.factorize()[0].tolist()


CLEAN_FILES = [
    "semicolon_decimal_comma.csv",
    "title_and_blank_rows.csv",
    "excel_unicode_text.txt",
    "second_sheet_offset.xlsx",
    "units_row.csv",
    "chinese_excel_gbk.csv",
    "western_excel_cp1252.csv",
    "no_header.data",
    "matlab_ascii.txt",
    "x_and_y.mat",
    "pandas_index.csv",
    "id_columns.csv",
    "label_spelling.csv",
    "labels_that_look_missing.csv",
    "dots_and_brackets.csv",
    "merged_labels.xlsx",
    "full_width.txt",
    "weka.arff",
    "orange.tab",
    "matlab_literal.txt",
    "samples_in_columns.csv",
    "labels_like_decimals.csv",
    "libsvm.txt",
]


@pytest.mark.parametrize("name", CLEAN_FILES)
def test_each_form_of_the_irises_is_classified_and_clustered_by_its_four_measurements(name):
    assert_three_classes_of_irises(Reading("classify_table").upload(name))
    visit = Reading("cluster_table").upload(name)
    assert visit.table.frame[visit.features].to_numpy().tolist() == NUMBERS


@pytest.mark.parametrize(
    ("name", "features", "said"),
    [
        ("missing_marks.csv", 4, "There are 4 gaps"),
        ("one_typo.csv", 4, "“3.l” in row 5"),
        ("minus_999.csv", 4, "read as a gap in 3 rows"),
        ("assays_detection_limit.csv", 4, "As_ppm: 2 values below a detection limit"),
        ("survey.csv", 6, "R01"),
    ],
)
def test_what_was_decided_is_shown(name, features, said):
    visit = Reading("cluster_table").upload(name)
    assert len(visit.features) == features and said in visit.words


@pytest.mark.parametrize(("name", "hint"), [("header_only.csv", "no rows"), ("web_page.xls", "HTML")])
def test_a_refusal_names_the_cause(name, hint):
    assert hint in Reading("cluster_table").upload(name).lab.hint


def test_a_matrix_pasted_on_one_line():
    visit = Reading("classify_table")
    visit.app.text_area[0].set_value(" ".join((INPUTS / "matlab_literal.txt").read_text(encoding="utf-8").split()))
    assert_three_classes_of_irises(press(visit, "Use these cells"))


def test_a_sheet_or_a_file_for_each_class():
    sheets = Reading("classify_table").upload("sheet_for_each_class.xlsx").set(sheet_classes=True)
    for visit in (sheets, Reading("classify_table").upload(*CLASS_FILES)):
        assert_three_classes_of_irises(visit)
        assert visit.table.frame["class"].tolist() == CLEAN.species.tolist()


def test_one_click_turns_a_table_that_may_have_samples_in_columns():
    visit = Reading("cluster_table").upload(text_file(CLEAN.iloc[:, :4].T.to_csv(header=False)))
    press(visit, "Turn the table: its samples are in columns")
    assert visit.table.frame.to_numpy().tolist() == NUMBERS


def test_a_doubted_row_is_shown_comes_back_and_can_be_overruled():
    visit = Reading("cluster_table").upload(text_file(TEXT + "140.3,75,94.7,29.2,Total\n"))
    assert "26 | 140.3, 75, 94.7, 29.2, Total | It holds totals, means or other statistics. | Set aside" in visit.words
    assert visit.lab.data()["cluster"].isna().tolist() == [False] * 24 + [True]
    assert "Used as a sample" in visit.set(keep_rows=[26]).words and len(visit.table.frame) == 25
    assert visit.set(skip_rows="2-4, 9").table.rows[:5].tolist() == [5, 6, 7, 8, 10]


def test_a_row_number_that_is_not_there_can_be_taken_back():
    visit = Reading("cluster_table").upload("clean.csv")
    assert "Row 99" in visit.set(skip_rows="99").lab.hint
    assert len(visit.set(skip_rows="").table.frame) == 24


@pytest.mark.parametrize("prose", PROSE)
def test_prose_replaces_neither_the_table_nor_a_setting(prose):
    visit = Reading("cluster_table").upload("clean.csv").set(skip_rows="2")
    visit.set(k=4, features=["sepal_length", "petal_width"])
    before = visit.finding
    visit.upload(text_file(prose, "letter.txt"))
    assert visit.finding == before and visit.features == ["sepal_length", "petal_width"]
    assert "clean.csv is still in use" in visit.words


def test_reading_options_belong_to_their_file():
    visit = Reading("cluster_table").upload("clean.csv").set(header_row=3).set(k=4)
    assert visit.upload("units_row.csv").table.reading == {} and len(visit.result.sizes) == 4
    assert press(visit, "Go back to clean.csv").table.reading == {"header_row": 3}


def test_the_label_is_no_feature_however_the_rows_are_named():
    visit = Reading("cluster_table").upload("id_columns.csv")
    for naming in ("column specimen", "column No.", "none"):
        assert visit.set(names=naming).features == list(CLEAN)[:4]
    assert "“species” is left out. It looks like a label." in visit.words


def test_a_removed_feature_stays_out_when_a_group_column_is_chosen():
    visit = Reading("classify_table").upload(text_file(CLEAN.assign(bed=list("abcdef") * 4).to_csv(index=False)))
    visit.set(features=["sepal_length", "petal_length", "petal_width", "bed"])
    assert visit.set(group="column bed").features == ["sepal_length", "petal_length", "petal_width"]


def test_a_workbooks_test_sheet_can_be_chosen():
    header, *rows = [list(CLEAN), *CLEAN.to_numpy().tolist()]
    book = workbook(
        "xlsx",
        {"Train": [header, *rows[::2], *rows[1::4]], "Spare": [header, *rows[:2]], "Test": [header, *rows[3::4]]},
    )
    visit = Reading("classify_table", scheme="file").upload(book).upload(book, slot="test")
    assert visit.call("second_table")[1].frame.to_numpy().tolist() == rows[3::4]
    assert len(visit.set(test_sheet="sheet Spare").call("second_table")[1].frame) == 2
    assert visit.table.found["sheet"] == "Train"


@pytest.mark.parametrize(
    ("first", "new", "rows"),
    [
        ("word_average.csv", "word_average_new.csv", 4),
        ("clean.csv", "sparse_rows_new.csv", 5),
        ("clean.csv", "new_rows_reordered.csv", 3),
    ],
)
def test_a_file_to_predict_gets_back_every_row(first, new, rows):
    visit = Reading("classify_table", tab="predict").upload(first).upload(new, slot="new")
    assert len(visit.lab.data()) == len(visit.call("second_table")[1].frame) == rows


def test_new_rows_that_lack_a_column_do_not_replace_good_ones():
    visit = Reading("classify_table", tab="predict").upload("clean.csv").upload("new_rows_reordered.csv", slot="new")
    visit.upload("new_rows_column_missing.csv", slot="new")
    assert "“petal_width”" in visit.words and visit.lab.data()["predicted species"].tolist() == [
        *CLEAN.species.unique()
    ]
