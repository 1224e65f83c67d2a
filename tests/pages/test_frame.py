"""Links, controls and the teacher's settings."""

import pytest

from prcore import InputError
from tests.pages.visit import Visit
from tests.pages.your_table import MANUAL, with_table
from ui import course
from ui.glossary import look_up
from ui.link import Link
from ui.settings import Origin, Settings


@pytest.mark.parametrize("text", ["2", "-0.1", "nan", "inf", "", "ten", "1e999", "0.1" + "0" * 5000])
def test_a_bad_value_in_a_link_gives_the_default(text):
    visit = Visit("medical_diagnosis", tab="gone", prevalence=text, retired="1")
    assert visit.lab.id == "error" and visit.control("prevalence").value == 0.1


def test_a_link_cannot_ask_for_more_than_the_controls_can():
    visit = Visit("medical_diagnosis", tab="estimate", n=10**9, prevalence=0.123456, seed=-1, hide="n,seed")
    assert [visit.lab.settings[id][1] for id in ("n", "prevalence", "seed")] == ["10", "0.12", "0"]


def test_the_link_holds_the_ids_of_what_the_reader_set():
    visit = Visit("medical_diagnosis", tab="diagnose").set(patients="typed", alarm=0)
    assert visit.app.query_params == {"tab": "diagnose", "patients": "typed", "alarm": "0"}


def test_a_hidden_control_keeps_its_value_through_reset():
    visit = Visit("medical_diagnosis", prevalence=0.3, healthy_sd=0.5, hide="prevalence")
    assert len(visit.app.slider) == 4
    next(button for button in visit.app.button if button.label == "Reset").click()
    assert visit.run().app.query_params == {"prevalence": "0.3", "hide": "prevalence"}


def test_a_setting_stands_through_an_upload_and_goes_with_its_subject():
    link = Link("page", {"k": "5"})
    lab = Settings(link, "tab")
    lab.uses(Origin.VISITOR)
    assert lab.read("k", 1, int) == 5
    link.set("k", "7", private=True)
    assert (lab.read("k", 1, int), link.public) == (7, {"k": "5"})
    afterwards = Settings(link, "tab")
    assert afterwards.read("k", 1, int) == 7
    afterwards.settle()
    assert link.public == {"k": "7"}
    values = []
    for subject in ("species", "island", "species"):
        with lab.about(subject):
            values.append(lab.read("k", 1, int))
    assert values == [7, 1, 7]


def test_words_from_an_upload_never_enter_the_link():
    link = Link("page", private={"label": "secret"})
    assert Settings(link, "tab").read("label", "species", {"species": "species"}.__getitem__) == "species"
    assert not link.public


def test_a_value_stays_while_its_control_cannot_offer_it():
    visit = Visit("parzen", n=50, k=40).set(n=30)
    assert visit.control("k").value < 30 and visit.set(n=50).control("k").value == 40


def test_no_suggestion_can_name_a_hidden_control():
    def suggests(**link):
        return any("Try:" in caption.value for caption in Visit("iris", **link).app.caption)

    assert suggests() and not suggests(hide="covariance")


@pytest.mark.parametrize(
    ("typed", "term"),
    [("k-NN", "KNN"), ("k means", "k-means"), ("neighbor", "KNN"), ("Optimization", "SMO"), ("支持向量", "SVM")],
)
def test_the_glossary_finds_other_spellings(typed, term):
    found = look_up(typed)
    assert any(term in entry["term"] for entry in found) and len(found) < 15


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("upload = false", "“upload”"),
        ('uploads = "no"', "“uploads”"),
        ('title = "A"\nuploads = False', "“uploads”"),
        ("title = Pattern recognition", "“title”"),
        ('pages = ["irsi"]', "“pages”. There is no “irsi”"),
        ('pages = "iris"', "“pages”"),
        ("pages = [[1]]", "“pages”"),
    ],
)
def test_a_mistake_in_the_course_file_names_its_key(text, named):
    with pytest.raises(InputError, match=named):
        course.parse(text.encode())


def test_the_course_file_shapes_the_app(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = (
        'title = "模式识别"\nwelcome = "Week 1"\npages = ["classify_table", "medical_diagnosis"]\nuploads = false'
    )
    (tmp_path / "course.toml").write_text(settings, encoding="utf-8-sig")
    home = Visit("home").app
    assert (home.title[0].value, home.markdown[0].value) == ("模式识别", "Week 1")
    cards = [link.value for link in home.page_link if link.value.startswith("**")]
    assert cards == ["**Classify a table**", "**Medical diagnosis · Bayes**"]
    table = Visit("classify_table").app
    assert not table.file_uploader and not table.text_area
    (tmp_path / "course.toml").write_text("upload = false")
    broken = Visit("classify_table").app
    assert "upload" in broken.error[0].value and not broken.title


def test_the_heading_leaves_the_story_while_the_readers_table_is_in_use():
    visit = with_table("iris", MANUAL)
    assert "Fisher 1936" not in visit.app.caption[0].value and "species" not in visit.app.markdown[0].value
    assert "Fisher 1936" in visit.set(data="iris").app.caption[0].value
