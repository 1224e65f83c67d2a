"""Practice and the report, in the browser where they are kept."""

import json
import re

import pytest
from playwright.sync_api import expect

from prcore.practice.checking import written
from prcore.practice.variants import variant
from tests.browser.coursework import (
    answer,
    download,
    fill_storage,
    open_practice,
    pin,
    stored,
    titles,
    type_number,
    wait_for_attempts,
)
from tests.browser.harness import LAPTOP, PHONE, Server, new_page, settle, visit

pytestmark = pytest.mark.sweep

HOSTILE = '张三 <img src=x onerror="alert(1)"> **b** $x$ </textarea><script>alert(2)</script>'


def test_work_outlasts_a_restart_and_prints(context, tmp_path):
    page, server = new_page(context), Server()
    with server:
        pin(page, f"{server.url}/medical_diagnosis?tab=risk")
        pin(page, f"{server.url}/medical_diagnosis?tab=risk&alarm=200000")
        question = open_practice(page, "2027001", "Yes, it is mine")
        answer(page, written(question.mistakes[0][0]))
        expect(page.get_by_text("You left out the priors")).to_be_visible()
        settle(page)
        answer(page, f"{100 * question.answer:.1f} %".replace(".", ","))
        expect(page.get_by_text("Right.", exact=True)).to_be_visible()
        wait_for_attempts(page, 2)
        assert "2027001" not in page.url
        visit(page, f"{server.url}/report")
        page.get_by_label("Name").fill(HOSTILE)
    page.get_by_label("Discussion").last.fill("Typed while the server was down.\n误报更贵。", force=True)
    with server:
        visit(page, f"{server.url}/medical_diagnosis")
        page.get_by_text("Practice questions").click()
        expect(page.get_by_text("Right.", exact=True)).to_be_visible()
        visit(page, f"{server.url}/report")
        expect(page.get_by_label("Name")).to_have_value(HOSTILE)
        file = download(page, tmp_path)

    printed, fetched = new_page(context), []
    printed.on("request", lambda request: fetched.append(request.url))
    printed.goto(file.as_uri())
    text = printed.inner_text("body")
    for words in (HOSTILE, "误报更贵。", "Attempted", "between 0.6734 and 1.577", "between 0.735 and 1.515"):
        assert words in text
    assert re.search(r"Cost of a false alarm\s+\$20,000\s+\$200,000", text)
    assert printed.locator("script, img[src=x]").count() == 0 and not printed.problems
    assert printed.locator("svg[role=img]").count() == 2 and printed.locator(".formula").count() == 6  # 2 recur
    assert [url for url in fetched if not url.startswith("data:")] == [file.as_uri()]
    assert re.search(rb"/MediaBox \[0 0 59[45][.\d]* 84[12]", printed.pdf(prefer_css_page_size=True))  # A4


def test_two_tabs_keep_each_others_work(server, context, page):
    visit(page, f"{server.url}/report")
    page.get_by_label("Course").fill("PR 101")
    other = new_page(context)
    pin(other, f"{server.url}/medical_diagnosis?tab=roc")
    page.get_by_label("Discussion").fill("From the first tab.")
    pin(other, f"{server.url}/medical_diagnosis?tab=estimate")
    page.get_by_role("button", name="Down", exact=True).first.click()
    visit(other, f"{server.url}/report")
    other.get_by_label("Name").fill("Second tab")
    for tab in (page, other):
        expect(tab.locator("section.card h3")).to_contain_text(["Learn the densities", "ROC curve"])
        expect(tab.get_by_label("Discussion").last).to_have_value("From the first tab.")
        expect(tab.get_by_label("Name")).to_have_value("Second tab")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove").first.click()
    expect(other.locator("section.card h3")).to_have_text(["1. Medical diagnosis: ROC curve"])
    page.get_by_role("button", name="Clear my work").click()
    expect(other.get_by_label("Course")).to_have_value("")
    assert stored(other) == {}


def test_full_storage_is_announced_and_the_work_can_still_be_downloaded(server, page, tmp_path):
    visit(page, f"{server.url}/medical_diagnosis")
    fill_storage(page)
    page.get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("storage is full")).to_be_visible()
    expect(page.get_by_text("Added to your lab report.")).to_have_count(0)
    page.get_by_text("Practice questions").click()
    answer(page, written(variant("medical_diagnosis", "posterior", "").answer))
    expect(page.get_by_role("alert").filter(has_text="storage is full").first).to_be_visible()
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()
    page.get_by_role("link", name="Lab report").click()
    page.get_by_label("Discussion").fill("There was no room for this.")
    report = download(page, tmp_path).read_text(encoding="utf-8")
    assert all(words in report for words in ("There was no room for this.", "<svg", "Attempted"))


def test_a_shared_lesson_hides_its_controls(server, context, page):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, f"{server.url}/medical_diagnosis?tab=risk&alarm=200000")
    page.get_by_role("button", name="Share").click()
    page.get_by_role("combobox", name="Hide controls").click()
    page.get_by_role("option", name="Cost of a false alarm").click()
    expect(page.get_by_label("Link", exact=True)).to_have_value(re.compile("hide=alarm"))
    page.get_by_text("Hide controls").click()
    page.get_by_role("button", name="Copy link").click()
    visit(page, page.evaluate("navigator.clipboard.readText()"))
    expect(page.get_by_test_id("stAlertContentInfo")).to_contain_text("between 0.735 and 1.515")
    expect(page.get_by_role("slider", name="Cost of a false alarm")).to_have_count(0)
    expect(page.get_by_role("slider", name="Cost of a missed infection")).to_have_count(1)


def test_an_entry_survives_leaving_the_page_at_once(server, page):
    visit(page, f"{server.url}/medical_diagnosis?tab=roc")
    page.get_by_role("button", name="Add to report").click()
    page.get_by_role("link", name="Lab report").click()
    expect(titles(page)).to_have_text(["1. Medical diagnosis: ROC curve"])


def drop_messages_to_the_server(page):
    page.evaluate("WebSocket.prototype.send = () => {}; null")


def test_an_entry_survives_a_reload_before_the_server_hears_of_it(server, page):
    visit(page, f"{server.url}/medical_diagnosis?tab=risk&alarm=200000")
    drop_messages_to_the_server(page)
    page.get_by_role("button", name="Add to report").click()
    page.reload()
    expect(page.get_by_text("Added to your lab report.")).to_be_visible()
    visit(page, f"{server.url}/report")
    expect(page.locator("section.card")).to_contain_text(["$200,000"])
    expect(titles(page)).to_have_count(1)


def test_a_press_that_cannot_be_repeated_is_owned_up_to(server, page):
    visit(page, f"{server.url}/medical_diagnosis?tab=roc")
    drop_messages_to_the_server(page)
    page.get_by_role("button", name="Add to report").click()
    page.goto(f"{server.url}/report")
    expect(page.get_by_text("“Medical diagnosis: ROC curve” was not added")).to_be_visible()


def test_charts_that_were_not_yet_drawn_are_drawn_on_the_next_visit(server, context, tmp_path):
    page = new_page(context)
    visit(page, f"{server.url}/medical_diagnosis?tab=risk")
    page.evaluate("window.casebookDrawing = new Promise(() => {}); null")  # drawing never gets its turn
    page.get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("Added to your lab report.")).to_be_visible()
    assert any('"charts"' in text for text in stored(page).values())
    visit(page, f"{server.url}/report")
    assert "<svg" in download(page, tmp_path).read_text(encoding="utf-8")
    assert not any('"charts"' in text for text in stored(page).values())


def test_a_chart_pinned_on_a_phone_in_the_dark_is_the_same(browser, server, tmp_path):
    charts = []
    for look in ({"viewport": LAPTOP}, {"viewport": PHONE, "color_scheme": "dark", "device_scale_factor": 3}):
        with browser.new_context(**look) as context:
            page = new_page(context)
            pin(page, f"{server.url}/iris")
            visit(page, f"{server.url}/report")
            page.goto(download(page, tmp_path).as_uri())
            expect(page.locator("svg text").first).to_have_css("fill", "rgb(28, 36, 48)")
            html = page.locator("svg").first.evaluate("svg => svg.outerHTML")
            charts.append(re.sub(r"entry-[\w-]+", "", html))
    assert charts[0] == charts[1] and 'width="640"' in charts[0]


def test_double_clicks_count_once(server, page):
    visit(page, f"{server.url}/medical_diagnosis")
    page.get_by_role("button", name="Add to report").dblclick(delay=60)
    expect(page.get_by_text("your lab report.").first).to_be_visible()
    expect(page.get_by_text("your lab report.")).to_have_count(0)
    page.get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("already in your lab report")).to_be_visible()
    page.get_by_text("Practice questions").click()
    page.get_by_label("Your answer to question 1").fill("7")
    page.get_by_role("button", name="Check").first.dblclick(delay=60)
    wait_for_attempts(page, 1)
    page.get_by_role("button", name="Check").first.click()
    settle(page)
    answer(page, written(variant("medical_diagnosis", "posterior", "").answer))
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()
    wait_for_attempts(page, 2)
    page.get_by_role("link", name="Lab report").click()
    expect(titles(page)).to_have_count(1)


def test_the_number_applies_as_it_is_typed_and_drops_no_answer(server, page):
    visit(page, f"{server.url}/medical_diagnosis")
    page.get_by_text("Practice questions").click()
    question = variant("medical_diagnosis", "posterior", "2027001")
    page.get_by_label("Your answer to question 1").fill(written(question.answer))
    page.get_by_label("Your student number").press_sequentially("2027001")
    expect(page.get_by_text(question.prompt)).to_be_visible()
    settle(page)
    expect(page.get_by_label("Your student number")).to_be_focused()
    page.get_by_role("button", name="Check").first.click()
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()


def test_results_come_in_the_order_of_the_questions_with_the_skipped_ones(server, page):
    visit(page, f"{server.url}/medical_diagnosis")
    open_practice(page, "2027001")
    choice = variant("medical_diagnosis", "doubled_cost", "2027001")
    page.get_by_text(choice.choices[choice.answer], exact=True).click()
    page.get_by_role("button", name="Check").last.click()
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()
    answer(page, "99", position=2)
    expect(page.get_by_text("not right yet")).to_be_visible()
    page.get_by_role("link", name="Lab report").click()
    expect(page.locator("tbody tr")).to_contain_text(
        [
            "1. The posterior probabilityNot attempted",
            "2. The minimum-error cut point99Attempted",
            "3. The expected costNot attempted",
            f"4. When a cost doubles{choice.choices[choice.answer]}Attempted",
        ]
    )
    expect(page.get_by_text("Questions attempted: 2 of 4.")).to_be_visible()
    record = stored(page)["casebook:answer:medical_diagnosis:doubled_cost:2027001"]
    assert json.loads(record) == {"typed": choice.answer, "right": True, "attempts": 1}


def test_before_and_now_shows_changed_points_and_dropped_settings(server, page, tmp_path):
    pin(page, f"{server.url}/fisher?data=moons&points=50")
    pin(page, f"{server.url}/fisher?data=drawn&drawn=A1_1A2_3A0_2B-1_-1B-2_0B-3_-2")
    pin(page, f"{server.url}/fisher?data=drawn&drawn=A1_1A2_3A0_2B-1_-1B-2_0B-3_-3")
    visit(page, f"{server.url}/report")
    page.goto(download(page, tmp_path).as_uri())
    second, third = page.locator("table", has=page.get_by_role("columnheader", name="Before")).all()
    expect(second.locator("tr.marked", has_text="Points50Not used")).to_have_count(1)
    expect(third.locator("tr.marked")).to_have_text([re.compile("Your points6 points.*6 points")])


def test_two_students_use_one_computer_in_turn(server, page, tmp_path):
    visit(page, f"{server.url}/report")
    type_number(page, "2027001")
    page.get_by_label("Name").fill("First student")
    pin(page, f"{server.url}/medical_diagnosis?tab=risk")
    answer(page, written(open_practice(page, "2027001").answer))
    wait_for_attempts(page, 1)

    pin(page, f"{server.url}/medical_diagnosis?tab=roc")  # the second student has not given a number yet
    expect(page.get_by_text("The student number is 2027001.")).to_be_visible()
    page.get_by_text("Practice questions").click()
    type_number(page, "2027002", "Cancel")
    expect(page.get_by_label("Your student number")).to_have_value("2027001")
    type_number(page, "2027002")
    expect(page.get_by_role("dialog")).to_contain_text("Name: First student. Experiments: 2. Answers: 1.")
    page.get_by_role("checkbox", name="ROC curve").check()
    page.get_by_role("button", name="No, I am another student").click()
    expect(page.get_by_text(variant("medical_diagnosis", "posterior", "2027002").prompt)).to_be_visible()
    expect(page.get_by_label("Your answer to question 1")).to_have_value("")
    visit(page, f"{server.url}/report")
    expect(titles(page)).to_have_text(["1. Medical diagnosis: ROC curve"])
    report = download(page, tmp_path).read_text(encoding="utf-8")
    assert "2027002" in report
    assert not any(words in report for words in ("First student", "2027001", ": Minimum risk", "Attempted"))

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear my work").click()
    expect(page.get_by_role("textbox", name="Student number")).to_have_value("")
    assert "2027002" not in json.dumps(stored(page))
    type_number(page, " 2027001 ")
    expect(page.get_by_label("Name")).to_have_value("First student")
    expect(titles(page)).to_have_text(["1. Medical diagnosis: Minimum risk"])
    expect(page.get_by_text("Attempted", exact=True)).to_be_visible()


def test_a_corrected_number_keeps_the_work(server, page):
    visit(page, f"{server.url}/medical_diagnosis")
    answer(page, written(open_practice(page, "2027O01").answer))
    wait_for_attempts(page, 1)
    pin(page, f"{server.url}/medical_diagnosis?tab=roc")
    visit(page, f"{server.url}/report")
    type_number(page, "2027001", "Yes, it is mine")
    expect(page.get_by_text("Attempted (the version for student 2027o01)")).to_be_visible()
    expect(titles(page)).to_have_count(1)
    expect(page.get_by_text("Other students' work")).to_be_hidden()
