"""Links, controls and the teacher's settings."""

import pytest

from prcore import InputError
from tests.pages.visit import Visit
from ui import course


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


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("upload = false", "“upload”"),
        ('uploads = "no"', "“uploads”"),
        ('title = "A"\nuploads = False', "“uploads”"),
        ("title = Pattern recognition", "“title”"),
        ('pages = ["irsi"]', "“pages” names “irsi”"),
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
    assert [link.value for link in home.page_link] == ["**Classify a table**", "**Medical diagnosis**"]
    table = Visit("classify_table").app
    assert not table.file_uploader and not table.text_area
    (tmp_path / "course.toml").write_text("upload = false")
    broken = Visit("classify_table").app
    assert "upload" in broken.error[0].value and not broken.title
