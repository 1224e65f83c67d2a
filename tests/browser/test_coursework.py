"""Practice and the report, in the browser where they are kept."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from prcore.practice.checking import written
from prcore.practice.variants import variant
from tests.browser.harness import Server, new_page, settle, visit

HOSTILE = '张三 <img src=x onerror="alert(1)"> **b** $x$ </textarea><script>alert(2)</script>'
STORED = Path(__file__).with_name("stored_work_format_1.json")


def pin(page, url):
    visit(page, url)
    page.get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("Added to your lab report.")).to_be_visible()


def open_practice(page, student):
    page.get_by_text("Practice questions").click()
    page.get_by_label("Your student number").fill(student)
    page.get_by_label("Your student number").press("Enter")
    question = variant("medical_diagnosis", "posterior", student)
    expect(page.get_by_text(question.prompt)).to_be_visible()
    settle(page)
    return question


def answer(page, text):
    page.get_by_label("Your answer to question 1").fill(text)
    page.get_by_role("button", name="Check").first.click()


def download(page, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the report").click()
    started.value.save_as(folder / "report.html")
    return folder / "report.html"


def test_work_outlasts_a_restart_and_prints(context, tmp_path):
    page, server = new_page(context), Server()
    with server:
        pin(page, f"{server.url}/medical_diagnosis?tab=risk")
        pin(page, f"{server.url}/medical_diagnosis?tab=risk&alarm=200000")
        question = open_practice(page, "2027001")
        answer(page, written(question.mistakes[0][0]))
        expect(page.get_by_text("You left the priors out")).to_be_visible()
        settle(page)
        answer(page, f"{100 * question.answer:.1f} %".replace(".", ","))
        expect(page.get_by_text("Right.", exact=True)).to_be_visible()
        page.wait_for_function("Object.values(localStorage).some(text => text.includes('\"attempts\":2'))")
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
    for words in (HOSTILE, "误报更贵。", "Right at attempt 2", "between 0.6734 and 1.577", "between 0.735 and 1.515"):
        assert words in text
    assert re.search(r"Cost of a false alarm\s+\$20,000\s+\$200,000", text)
    assert printed.locator("script, img[src=x]").count() == 0 and not printed.problems
    assert printed.locator("svg[role=img]").count() == 2 and printed.locator(".formula").count() == 8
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
    assert other.evaluate("Object.keys(localStorage).filter(key => key.startsWith('casebook'))") == []


def test_full_storage_is_announced(server, page):
    visit(page, f"{server.url}/medical_diagnosis")
    page.evaluate(
        """for (let size = 1 << 22, i = 0; size >= 1; ) {
            try { localStorage.setItem("filler" + i++, "x".repeat(size)); } catch { size >>= 1; }
        }"""
    )
    page.get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("storage is full")).to_be_visible()
    expect(page.get_by_text("Added to your lab report.")).to_have_count(0)
    page.get_by_text("Practice questions").click()
    answer(page, written(variant("medical_diagnosis", "posterior", "").answer))
    expect(page.get_by_text("storage is full")).to_be_visible()
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()


@pytest.mark.parametrize("version", ["1", "2"])
def test_stored_work_opens_whole_and_newer_work_is_left_alone(server, page, tmp_path, version):
    stored = json.loads(STORED.read_text(encoding="utf-8")) | {"casebook:format": json.dumps(version)}
    visit(page, f"{server.url}/report")
    page.evaluate("stored => Object.assign(localStorage, stored) && null", stored)
    visit(page, f"{server.url}/report")
    report = download(page, tmp_path).read_text(encoding="utf-8")
    for words in ("模式识别", "2027001", "A dearer miss widens the region.", "Right first time", "<svg", "<math"):
        assert words in report
    page.get_by_label("Course").fill("Changed")
    expect(page.get_by_text("newer version of the app")).to_have_count(int(version == "2"))
    assert (page.evaluate("localStorage['casebook:field:course']") == '"Changed"') == (version == "1")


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
    expect(page.get_by_text("Minimum risk says")).to_contain_text("between 0.735 and 1.515")
    expect(page.get_by_role("slider", name="Cost of a false alarm")).to_have_count(0)
    expect(page.get_by_role("slider", name="Cost of a missed infection")).to_have_count(1)


def test_an_entry_survives_leaving_the_page_at_once(server, page):
    visit(page, f"{server.url}/medical_diagnosis?tab=estimate")
    page.get_by_role("button", name="Add to report").click()
    page.get_by_text("Typesetting…").or_(page.get_by_text("Added to your lab report.")).first.wait_for()
    page.get_by_role("link", name="Lab report").click()
    expect(page.locator("section.card h3")).to_have_text(["1. Medical diagnosis: Learn the densities"])
