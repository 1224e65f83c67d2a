"""How a table reaches a lab, and where it may go from there."""

from urllib.parse import urlencode

import pytest

from prcore.io.source import NamedBytes
from prcore.studies.own_table import column_roles, own_table
from prcore.studies.script import Call
from tests.pages.visit import Visit, press
from tests.pages.your_table import MANUAL, paste, upload, with_table
from ui.link import Link
from ui.server import cache
from ui.settings import Kind, Origin, Settings
from ui.tables import sharing

WIDE = "2.12 wide"


def go_to(visit, page, **link):
    visit.app.switch_page(f"pages/{page}.py")
    visit.app.query_params.clear()
    visit.app.query_params.update(link)
    return visit.run()


def test_the_grid_starts_from_the_rows_on_show():
    visit = Visit("svm", data="separable", points=20, data_seed=7)
    before = visit.finding
    visit.set(data="yours")
    assert "no table yet" in visit.lab.hint and visit.app.dataframe[0].value.shape == (21, 4)
    assert press(visit, "Use these rows").finding == before and visit.lab.private


def test_a_table_is_offered_on_every_page_and_read_there_as_it_was_here():
    visit = with_table("svm").set(skip_rows="2-4")
    assert "Of the 12 samples" in visit.finding
    assert not go_to(visit, "fisher").lab.private
    assert "of 12 samples" in visit.set(data="yours").finding
    visit.set(skip_rows="2")
    assert "pasted\\.txt: 14 rows" in go_to(visit, "cluster_table").text
    assert "pasted" not in visit.set(use_example=True).text and not visit.lab.private
    assert "Of the 14 samples" in go_to(visit, "svm", data="yours").finding


def test_a_table_given_on_an_own_data_page_reaches_the_labs():
    visit = upload(Visit("cluster_table"), "manual.txt", MANUAL.encode())
    assert WIDE in go_to(visit, "svm", data="yours").finding


def test_a_file_that_cannot_be_read_leaves_the_table_in_use():
    visit = upload(with_table("svm"), "paper.pdf", b"%PDF-1.4")
    assert WIDE in visit.finding and "is still in use" in visit.text


def test_gaps_other_classes_and_a_large_table_are_accounted_for():
    rows = "".join(f"{i % 89}\t{i % 97}\t{'abbc'[i % 4]}\n" for i in range(2000))
    visit = with_table("svm", f"u\tv\tclass\n{rows}\t1\ta\n1\t2\t\n")
    for words in ("2,002 rows", "500 rows of other classes", "2 rows with gaps", "uses 500 rows"):
        assert words in visit.text
    assert visit.result.n == 500


def test_the_pickers_choose_the_columns_and_classes():
    text = "id,a,b,c,kind\n" + "".join(f"{i + 1},{i % 5},{i * i % 7},{i % 3}.5,{'xyz'[i % 3]}\n" for i in range(30))
    visit = with_table("svm", text)
    assert visit.result.sample.axes == ("a", "b") and visit.result.sample.classes == ("x", "y")
    visit.set(table_across="b", table_first="z")
    assert visit.result.sample.axes == ("b", "a") and visit.result.sample.classes == ("z", "y")
    assert visit.app.query_params == {"data": "yours", "upload": "table"}


@pytest.mark.parametrize("data_first", [True, False])
def test_a_setting_is_private_wherever_its_control_comes(data_first):
    link = Link("page")
    lab = Settings(link, "tab")
    if data_first:
        lab.uses(Origin.VISITOR)
    lab.tie("name", "Name", "", Kind(str), lambda key, value: None)
    move = lab.mover()
    with lab.openly():
        lab.tie("data", "Data", "", Kind(str), lambda key, value: None)
    lab.uses(Origin.VISITOR)
    link.widgets.drawn[lab.key("name")].on_move("Alice")
    link.widgets.drawn[lab.key("data")].on_move("yours")
    move({"other": "Bob"})
    assert link.public == {"data": "yours"} and link.private == {"name": "Alice", "other": "Bob"}
    again = Settings(link, "tab")
    assert again.read("name", "", str) == "Alice"
    again.uses(Origin.VISITOR)
    again.settle()
    assert link.public == {"data": "yours"} and list(lab.shareable) == ["data"]


@pytest.mark.parametrize("public", [True, False])
def test_a_result_is_private_by_the_file_that_it_came_from(public):
    table = Call(own_table, {"files": (NamedBytes("a.csv", b"1,2", public=public),), "reading": {}})
    assert Settings(Link("page"), "tab").is_private(Call(column_roles, {"table": table})) is not public


def test_a_typed_measurement_stays_with_its_table():
    visit = with_table("fisher", tab="classify").set(x1=6.54321)
    assert "6.543" in visit.finding
    assert "6.543" not in visit.set(data="few").finding + str(visit.app.query_params)
    assert "6.543" in visit.set(data="yours").finding
    assert not any("6.54321" in key for key in cache.shared._entries)


def test_a_link_holds_the_table_only_when_asked(monkeypatch):
    visit = with_table("svm").set(C=0.1, table_first="nut")
    monkeypatch.setattr(sharing.st, "checkbox", lambda label: False)
    assert sharing.offer_in_link(visit.lab) == {}
    monkeypatch.setattr(sharing.st, "checkbox", lambda label: True)
    link = sharing.offer_in_link(visit.lab)
    student = Visit("svm", **link)
    assert student.finding == visit.finding and not student.lab.private and not student.lab.bundled
    assert student.result.b == visit.result.b and len(urlencode(link)) < 400
    assert sharing.offer_in_link(paste(visit, MANUAL + MANUAL.partition("\n")[2] * 30).lab) == {}


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "course"
    folder.mkdir()
    (folder / "实验_3.CSV").write_text(MANUAL.replace("\t", ","), encoding="utf-8-sig")
    step = (
        f'id = "a"\ntitle = "A"\ntext = "B"\ntab = "margin"\nsettings = {{ data = "linked", cells = """{MANUAL}""" }}'
    )
    (folder / "bolts.toml").write_text(f'title = "Bolts"\npage = "svm"\n[[step]]\n{step}\n', encoding="utf-8")
    return folder


def test_a_csv_in_the_course_folder_is_in_the_menus(course):
    visit = Visit("svm").set(data="course:实验_3").set(table_first="nut")
    assert WIDE in visit.finding and visit.app.query_params == {"data": "course:实验_3", "table_first": "nut"}
    assert "15 rows" in Visit("cluster_table", example="course:实验_3").text
    (course / "实验_3.CSV").write_text("u,v,class\n0,0,a\n0,1,a\n3,0,b\n3,1,b\n")
    assert "3 wide" in visit.run().finding


def test_with_uploads_off_only_the_teachers_tables_are_taken(course):
    (course.parent / "course.toml").write_text("uploads = false")
    for link in ({"data": "yours"}, {"data": "linked", "cells": MANUAL}):
        visit = Visit("svm", **link)
        assert visit.lab.bundled and visit.finding
        assert not visit.app.file_uploader and not visit.app.text_area and not visit.app.dataframe
    assert WIDE in Visit("svm", data="course:实验_3").finding
    assert WIDE in Visit("svm", lesson="bolts").finding
    assert WIDE in Visit("svm", lesson="bolts", cells="u,v,class\n0,0,a\n3,0,b\n").finding


@pytest.mark.parametrize(
    ("link", "window"),
    [
        ({"drawn": "A-1.5_2B3_-5"}, ((-5, 5), (-5, 5))),
        ({"drawn": "A0.25_0.5B1_0.07", "canvas_range": "0_1"}, ((0, 1), (0, 1))),
        ({"drawn": "A0_0B100_50"}, ((-8, 108), (-4, 54))),
    ],
)
def test_the_chart_shows_the_canvas_or_else_all_its_points(link, window):
    assert Visit("svm", data="drawn", **link).result.sample.window == window
