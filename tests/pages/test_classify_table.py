import contextlib
import io
import runpy
from unittest.mock import Mock, patch

import pandas as pd
import pytest
from streamlit.delta_generator import DeltaGenerator

from prcore import read_table
from prcore.display.blocks import Figures, Table, Text
from prcore.io import tables
from prcore.io.source import NamedBytes
from prcore.paths import DATASETS
from prcore.tabular.methods import METHODS
from tests.pages.visit import Visit, press
from tests.tables import CLEAN, INPUTS, workbook
from ui import uploads
from ui.course import Course
from ui.server import cache

TABS = ("Compare", "Check the table", "One model", "Features", "Predict")
TEXT = (INPUTS / "clean.csv").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def quick_methods():
    """The journeys here are about the page, so it offers only a few of the classifiers."""
    with patch.dict(METHODS, {id: METHODS[id] for id in ("fisher", "bayes", "knn")}, clear=True):
        yield


class TableVisit(Visit):
    def __init__(self, file=None, **link):
        super().__init__("classify_table", **link)
        if file:
            self.upload(file)

    def upload(self, file, slot="table"):
        name, data = (file, (INPUTS / file).read_bytes()) if isinstance(file, str) else (file.name, file.data)
        (box,) = (box for box in self.app.file_uploader if f".{slot}." in box.key)
        box.set_value((name, data, "application/octet-stream"))
        return self.run()

    def tab(self, title):
        self.app.session_state["links"]["classify_table"].public["tab"] = self.app.query_params["tab"] = dict(
            zip(TABS, ("compare", "table", "model", "features", "predict"), strict=True)
        )[title]
        return self.run()

    def made_by(self, study):
        return [result for call, result in self.lab.calls if call.study.__name__ == study][-1]

    def downloads(self):
        made = {}

        def button(self, label, make, name, *_, **__):
            made[name] = make

        with patch.object(DeltaGenerator, "download_button", button):
            self.run()
        return {name: make() for name, make in made.items()}


@pytest.mark.parametrize(
    ("name", "features", "rows", "said"),
    [
        ("clean.csv", 4, 24, "The header is row 1"),
        ("semicolon_decimal_comma.csv", 4, 24, "The decimal mark is a comma"),
        ("title_and_blank_rows.csv", 4, 24, "The header is row 4"),
        ("excel_unicode_text.txt", 4, 24, "UTF-16"),
        ("second_sheet_offset.xlsx", 4, 24, "the sheet “Data”"),
        ("units_row.csv", 4, 24, "as units do"),
        ("chinese_excel_gbk.csv", 4, 24, "山鸢尾"),
        ("western_excel_cp1252.csv", 4, 24, "Pétale largeur"),
        ("no_header.data", 4, 24, "no header"),
        ("matlab_ascii.txt", 4, 24, "column 5"),
        ("x_and_y.mat", 4, 24, "“X” and “Y”"),
        ("pandas_index.csv", 4, 24, "Left out. It numbers the rows"),
        ("id_columns.csv", 4, 24, "specimen | Categories | 0 | Left out. It holds codes"),
        ("label_spelling.csv", 4, 24, "“VERSICOLOR” as “versicolor”"),
        ("labels_that_look_missing.csv", 4, 24, "“NA” and “None” are kept"),
        ("missing_marks.csv", 4, 24, "petal_width | Numbers | 1 | Feature"),
        ("one_typo.csv", 4, 24, "“3.l” in row 5"),
        ("unlabelled_rows.csv", 4, 21, "3 rows without a label"),
        ("single_member_class.csv", 4, 16, "“virginica” has too few rows"),
        ("dots_and_brackets.csv", 4, 24, 'petal "w" #1'),
    ],
)
def test_each_kind_of_file_is_read_explained_and_classified(name, features, rows, said):
    visit = TableVisit(name, tab="table")
    classes = 2 if name.startswith("single") else 3
    assert f"has {classes} classes, to be predicted from {features} features and tested on {rows} rows" in visit.finding
    assert said in visit.text.replace("\\", "").replace("\u2060", "")
    visit.tab("Compare").assert_sound()
    assert float(visit.finding.split("**")[3].rstrip("%")) > 85


def test_files_with_nothing_to_classify_say_why():
    assert "no rows" in TableVisit("header_only.csv").text
    assays = TableVisit("assays_detection_limit.csv")
    assert "looks continuous" in assays.text and "A1 | 1900 | 160 | 4 | 0.82" in assays.text
    assert "2 values below a detection limit" in assays.text


def test_rows_without_a_label_are_predicted():
    visit = TableVisit("unlabelled_rows.csv", tab="predict")
    assert "trained on 21 rows" in visit.finding
    assert visit.result.counts == {"setosa": 1, "versicolor": 1, "virginica": 1}
    assert pd.read_csv(io.BytesIO(visit.downloads()["predictions.csv"]))["predicted species"].notna().sum() == 24


def test_a_bad_second_file_loses_neither_the_table_nor_the_model():
    visit = TableVisit("clean.csv", tab="predict")
    trained = visit.made_by("train")
    assert "lacks the column “petal\\_width”" in visit.upload("new_rows_column_missing.csv", "new").text
    assert "clean\\.csv is still in use" in visit.upload("header_only.csv").text
    visit.upload("new_rows_reordered.csv", "new")
    assert visit.made_by("train") is trained
    saved = pd.read_csv(io.BytesIO(visit.downloads()["predictions.csv"]))
    assert saved["predicted species"].tolist() == ["setosa", "versicolor", "virginica"]
    assert saved.NOTE.tolist() == ["'=1+1", "plain", "<b>bold</b>"] and "P(setosa)" in saved


def test_changing_a_setting_reads_no_file_again_and_reaches_no_url_or_shared_cache():
    visit = TableVisit("clean.csv")
    shared = cache.shared.size
    with patch.object(tables, "load", Mock(side_effect=AssertionError)):
        visit.set(folds=3).set(features=["sepal_width", "petal_width"]).set(scheme="loo")
        for title in TABS:
            visit.tab(title).assert_sound()
    assert visit.made_by("plan_test").folds > 10 and len(visit.made_by("train").classifier.features_) == 2
    assert list(visit.app.query_params) == ["upload", "tab"] and cache.shared.size == shared
    assert "clean" not in TableVisit(tab="table").text


def test_the_readers_decisions_can_be_changed_and_start_afresh_with_a_new_file():
    visit = TableVisit("western_excel_cp1252.csv", tab="table").set(encoding="cp1251")
    assert "Sйpale" in visit.text
    assert "not in the encoding" in visit.set(encoding="utf-8").text
    visit.set(encoding="auto").set(as_text=["Pétale largeur"]).set(gaps="5,1")
    assert "Pétale largeur | Categories" in visit.text and "Sépale longueur | Numbers | 1" in visit.text
    book = workbook(
        "xlsx", {"Big": [list(CLEAN), *CLEAN.to_numpy().tolist()], "auto": [["z", "y"], *[[1, 2], [3, 4]] * 2]}
    )
    assert "sepal_length | Numbers | 0" in visit.upload(book).text
    assert list(visit.set(sheet="sheet auto").made_by("own_table").frame) == ["z", "y"]


def test_pasted_cells_and_typed_rows_are_private():
    visit = TableVisit(tab="predict").set(rows="typed")
    shared = cache.shared.size
    assert "says **Gentoo**" in visit.set(typed_bill_depth_mm=13.25, typed_flipper_length_mm=225.0).finding
    assert "13.25" not in str(visit.app.query_params) and cache.shared.size == shared
    visit.tab("Compare").app.text_area[0].set_value(TEXT.replace(",", "\t"))
    next(button for button in visit.app.form_submit_button if button.label == "Use these cells").click()
    assert visit.run().made_by("own_table").frame.equals(CLEAN) and visit.lab.private


def test_a_test_file_and_the_rows_behind_a_cell():
    visit = TableVisit("clean.csv", tab="model").set(scheme="file")
    assert "no test table to use" in visit.text
    wrong = NamedBytes("test.csv", f"{TEXT.split()[0]}\n5,3.4,1.4,0.2,setosa\n5,3.3,1.3,0.3,virginica\n".encode())
    visit.upload(wrong, "test").assert_sound()
    assert "1 mistake in 2 held-out rows" in visit.finding
    assert "1 row of “virginica” decided as “setosa”\nRow | " in visit.text and "\n3 | 5 | 3.3" in visit.text


def test_costs_and_priors_move_the_decisions():
    visit = TableVisit(tab="model", model="bayes")
    before = visit.made_by("details").confusion
    after = visit.set(costs=True).set(cost0_1=1e6).made_by("details").confusion
    assert after[0, 1] < before[0, 1]
    assert visit.set(priors="own").set(prior2=0.0).made_by("details").confusion[:, 2].sum() == 0


def test_importance_finds_the_only_feature_that_matters():
    frame = CLEAN[["petal_length", "species"]].assign(junk=[3, 1, 4, 1, 5, 9] * 4)
    visit = TableVisit(NamedBytes("t.csv", frame.to_csv(index=False).encode()), tab="features")
    ranking = visit.made_by("importance").ranking
    assert ranking.feature[0] == "petal_length" and ranking.importance[0] > 0.4 > 0.1 > ranking.importance[1]


def test_shuffled_labels_are_called_luck():
    frame = pd.concat([CLEAN] * 2).assign(species=CLEAN.species.sample(frac=1, random_state=0).tolist() * 2)
    assert "could be luck" in TableVisit(NamedBytes("t.csv", frame.to_csv(index=False).encode())).finding


def test_awkward_names_stay_text_and_the_scripts_repeat_the_job(tmp_path, monkeypatch):
    names = ["**bold**", "[link](x)", "$x$ :red[y]", '"""); raise SystemExit #', "=cmd()"]
    frame = CLEAN.set_axis(names, axis=1).replace({"setosa": "<img src=x>", "virginica": "@**SUM**(1)"})
    file = NamedBytes("it's **mine**.csv", frame.to_csv(index=False).encode())
    visit = TableVisit(file)
    for title in TABS:
        visit.tab(title).assert_sound()
        if title == "One model":
            visit.set(model="bayes").set(costs=True)
        markdown = [block.markdown for block in visit.lab.blocks if isinstance(block, Text)]
        markdown += [widget.label for widget in [*visit.app.button, *visit.app.number_input]]
        assert not any(isinstance(block, Figures) for block in visit.lab.blocks)
        for live in [*names[:3], "<img src=x>", "**SUM**", "**mine**"]:
            assert live not in "".join(markdown)
    assert "<img src=x>" in next(block for block in visit.lab.blocks if isinstance(block, Table)).rows[0]
    made = visit.downloads()
    assert b",'=cmd()," in made["predictions.csv"] and b",@" not in made["predictions.csv"]
    monkeypatch.chdir(tmp_path)
    (tmp_path / file.name).write_bytes(file.data)
    for script in (made["classify_table.py"], visit.lab.script):
        (tmp_path / "job.py").write_text(script, encoding="utf-8")
        with contextlib.redirect_stdout(io.StringIO()):
            runpy.run_path("job.py")
    assert (tmp_path / "predictions.csv").read_bytes() == made["predictions.csv"]


@pytest.mark.parametrize("rows", ["typed", "file"])
def test_the_script_for_other_rows(rows, tmp_path, monkeypatch):
    visit = TableVisit(tab="predict", rows="typed")
    if rows == "file":
        (tmp_path / "new.csv").write_bytes(visit.downloads()["predictions.csv"])
        visit.upload(NamedBytes("new.csv", (tmp_path / "new.csv").read_bytes()), "new")
    made = visit.downloads()
    monkeypatch.chdir(tmp_path)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(made["classify_table.py"], {})
    assert (tmp_path / "predictions.csv").read_bytes() == made["predictions.csv"]
    assert len(read_table("predictions.csv").frame) == 1


def test_with_uploads_switched_off_nothing_takes_data():
    with patch.object(uploads, "course", lambda: Course(uploads=False)):
        for tab in ("compare", "predict"):
            visit = TableVisit(tab=tab, scheme="file")
            assert visit.finding and not visit.app.file_uploader and not visit.app.text_area


def test_new_rows_in_other_units_are_pointed_out(recwarn):
    visit = TableVisit("clean.csv", tab="predict")
    assert not visit.result.notes
    millimetres = CLEAN.assign(sepal_length=10 * CLEAN.sepal_length).to_csv(index=False)
    (note,) = visit.upload(NamedBytes("new.csv", millimetres.encode()), "new").result.notes
    assert note.startswith("24 rows have values far outside those of training, in “sepal_length”.")
    visit.downloads()
    assert not any("sepal_length" in str(warning.message) for warning in recwarn)  # it would enter the log


def test_a_refused_file_is_read_once():
    with patch.object(tables, "read_grid", wraps=tables.read_grid) as reading:
        visit = TableVisit("header_only.csv")
        reading.reset_mock()
        assert "no rows" in visit.run().text and not reading.called
        assert "no rows" not in visit.set(header_row=0).text


def test_replicates_are_kept_together_until_one_click_undoes_it():
    visit = TableVisit("replicates_random_labels.csv")
    assert "could be luck" in visit.finding and "Rows with the same “patient\\_id” were held out" in visit.finding
    press(visit, "Undo: test the rows one by one")
    assert visit.made_by("judge").verdict.expected.score > 0.95
    assert "too high if they are replicates" in visit.finding
    assert "could be luck" in press(visit, "Keep replicates together").finding
    press(visit, "Undo: test the rows one by one")
    again = NamedBytes("more.csv", (INPUTS / "replicates_random_labels.csv").read_bytes() + b"\n")
    assert "were held out together" in visit.upload(again).finding


def test_a_rare_class_is_found_and_its_threshold_moves_the_decisions():
    visit = TableVisit("rare_class.csv")
    assert "every class counts alike" in visit.finding and visit.made_by("judge").recall[0] > 0.65
    visit.tab("One model")
    usual = visit.made_by("details").confusion
    assert usual[0, 0] / 30 == visit.made_by("judge").recall[0]
    strict = visit.set(threshold=0.3).made_by("details").confusion
    assert strict[0, 0] < usual[0, 0] and strict[1, 0] < usual[1, 0]
    assert visit.tab("Predict").made_by("train").classifier.threshold == 0.3


def test_the_permutation_test_runs_only_when_asked_for_each_comparison():
    visit = TableVisit("clean.csv")
    assert "p = " not in visit.text.partition("The working")[0]
    assert "0 of 19, so **p = 0.05**" in press(visit, "Shuffle the labels 19 times").text
    assert "Shuffles that did" not in visit.set(folds=3).text


def test_priors_and_costs_stay_with_their_classes():
    visit = TableVisit(tab="model", model="bayes").set(costs=True).set(cost0_1=50.0)

    def costs():
        return next(call for call, _ in visit.lab.calls if "model" in call.settings).settings["model"].costs

    visit.set(label="island")
    assert costs()[0][1] == 1
    visit.set(label="species")
    assert costs()[0][1] == 50
    visit.set(scheme="loo").upload(NamedBytes("mine.csv", (DATASETS / "penguins.csv").read_bytes()))
    assert costs()[0][1] == 50 and visit.made_by("plan_test").folds > 300
    visit.upload("clean.csv")
    assert costs()[0][1] == 1


def test_every_row_comes_back_and_unfamiliar_ones_are_shown_first():
    visit = TableVisit("clean.csv", tab="predict").upload("sparse_rows_new.csv", "new")
    assert visit.result.first["id"].tolist() == ["A1", "A5", "A2", "A3", "A4"]
    assert "1 row is unfamiliar" in visit.finding and "6 | (no measurement) | No" in visit.text
    saved = pd.read_csv(io.BytesIO(visit.downloads()["predictions.csv"]))
    assert saved["predicted species"].tolist()[1:] == ["setosa", "versicolor", "virginica", "no measurement"]
    assert saved.unfamiliar.tolist() == [True, False, False, False, False]
    visit = TableVisit("word_average.csv", tab="predict").upload("word_average_new.csv", "new")
    assert pd.read_csv(io.BytesIO(visit.downloads()["predictions.csv"])).filter(like="predicted").count().item() == 4


def test_a_test_file_that_repeats_the_training_rows_says_so_first():
    visit = TableVisit("clean.csv", scheme="file").upload(NamedBytes("test.csv", TEXT.encode()), "test")
    assert visit.lab.blocks[0].style == "warning" and "24 test rows are also in" in visit.lab.blocks[0].markdown
