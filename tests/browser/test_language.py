"""The language switch, in a browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from prcore.exercises import runtime
from tests.browser.harness import LAPTOP, PHONE, faults, new_page, settle, visit
from tests.pages.your_table import MANUAL
from ui.server.visits import LATE_REPORTS

CHINESE = re.compile("[一-鿿]")


def switch_to(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    settle(page)


def finding(page):
    return page.get_by_test_id("stAlertContentInfo").first


def figures_in(text):
    return sorted(re.findall(r"\d+(?:\.\d+)?", text))


def test_switching_keeps_the_tab_its_settings_and_an_upload(page, server):
    visit(page, f"{server.url}/fisher?tab=turn&data=yours&angle=40")
    table = {"name": "parts.tsv", "mimeType": "text/plain", "buffer": MANUAL.replace("bolt", "setosa").encode()}
    page.locator("input[type=file]").set_input_files(table)
    expect(page.get_by_text("parts.tsv: 15 rows")).to_be_visible()
    page.get_by_role("slider", name="Angle").press("ArrowRight")
    expect(finding(page)).to_contain_text("At 41°")
    english = finding(page).inner_text()

    switch_to(page, "中文")
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    expect(page.get_by_role("tab", selected=True)).to_have_text("自己转一转")
    expect(page.get_by_text("parts.tsv：15 行")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart").first).to_contain_text("setosa")
    assert figures_in(finding(page).inner_text()) == figures_in(english)
    page.get_by_role("slider", name="角度").press("ArrowRight")  # only the fragment runs
    expect(finding(page)).to_contain_text("角度为 42°")

    switch_to(page, "English")
    expect(finding(page)).to_contain_text("At 42°")


def test_switching_keeps_answers_that_are_not_yet_checked(page, server):
    visit(page, f"{server.url}/medical_diagnosis")
    page.get_by_text("Practice questions").click()
    page.get_by_role("textbox", name="Your answer to question 1").fill("0.123")
    page.get_by_text("It stays the same").click()
    switch_to(page, "中文")
    expect(page.get_by_role("textbox", name="第 1 题的答案")).to_have_value("0.123")
    expect(page.get_by_role("radio", name="不变")).to_be_checked()
    expect(page.get_by_role("textbox", name="你的学号")).to_be_visible()
    page.get_by_role("button", name="检查").last.click()
    expect(page.get_by_text("解答过程")).to_be_visible()


def test_switching_keeps_a_move_that_the_browser_has_not_yet_heard_back_about(page, server):
    replies = []
    is_held = False

    def relay(browser_end):
        browser_end.connect_to_server().on_message(
            lambda reply: replies.append((browser_end, reply)) if is_held else browser_end.send(reply)
        )

    page.route_web_socket("**/stream", relay)
    visit(page, f"{server.url}/fisher?tab=turn&angle=40")
    is_held = True
    page.get_by_role("slider", name="Angle").press("ArrowRight")
    for _ in range(400):
        if any(b"angle=41" in reply for _, reply in replies):
            break
        page.wait_for_timeout(100)
    page.get_by_role("button", name="中文").click()
    is_held = False
    for browser_end, reply in replies:
        browser_end.send(reply)
    expect(finding(page)).to_contain_text("角度为 41°")
    expect(page).to_have_url(re.compile("angle=41.*lang=zh"))


def test_the_switch_and_the_player_still_answer_after_a_while_on_the_page(page, server):
    visit(page, f"{server.url}/linear_classifiers?step=1")
    for step, seconds in ((2, LATE_REPORTS + 1), (3, 0)):
        page.get_by_role("button", name="Next").click()
        expect(finding(page)).to_contain_text(f"This is correction {step}")
        settle(page)
        page.wait_for_timeout(1000 * seconds)
    page.get_by_role("button", name="To the start").click()
    expect(page).to_have_url(re.compile("step=0"))
    switch_to(page, "中文")


def test_switching_keeps_a_program_and_rewords_its_editor(page, server):
    if not runtime.folder().is_dir():
        pytest.skip("Run python -m prcore.exercises.runtime first.")
    visit(page, f"{server.url}/pca?tab=write&exercise=scores&lang=zh")
    editor = page.get_by_role("textbox", name="你的 Python 程序")
    expect(editor).to_contain_text("在这里编写代码")
    editor.fill("mine = 1")
    switch_to(page, "English")
    expect(page.get_by_role("textbox", name="Your program")).to_have_text("mine = 1")
    expect(page.get_by_role("button", name="Start again")).to_be_visible()


def test_switching_keeps_the_report_and_rewords_it(page, server):
    visit(page, f"{server.url}/report")
    page.get_by_role("textbox", name="Name", exact=True).fill("normal")
    switch_to(page, "中文")
    expect(page.get_by_role("textbox", name="姓名", exact=True)).to_have_value("normal")


@pytest.mark.sweep
def test_the_language_follows_the_menu_a_reload_a_dialog_and_a_download(page, server):
    visit(page, f"{server.url}/glossary?lang=zh")
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Fisher").click()
    expect(page).to_have_url(f"{server.url}/fisher?lang=zh")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("术语表")
    page.go_forward()
    page.reload()
    settle(page)
    page.get_by_text("源代码").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="脚本").click()
    assert "最佳方向" in Path(download.value.path()).read_text(encoding="utf-8")
    page.get_by_role("button", name="分享").click()
    expect(page.get_by_role("textbox", name="链接")).to_have_value(re.compile("lang=zh"))
    page.get_by_role("dialog").get_by_role("combobox").click()
    page.get_by_role("option", name="阈值").click()  # only the dialog runs
    expect(page.locator("input[readonly]")).to_have_value(re.compile("hide=threshold.*lang=zh"))


def test_two_visitors_share_a_job_but_not_a_language(browser, server):
    with (
        browser.new_context(viewport=PHONE, locale="zh-CN") as phone,
        browser.new_context(viewport=LAPTOP, locale="en-GB") as laptop,
    ):
        chinese = new_page(phone)
        english = new_page(laptop)
        for page in (chinese, english):
            page.goto(f"{server.url}/iris?tab=monte_carlo&seed=77")
        for page in (chinese, english):
            settle(page)
        expect(chinese.get_by_test_id("stVegaLiteChart").first).to_contain_text("变色鸢尾")
        expect(english.get_by_test_id("stVegaLiteChart").first).to_contain_text("versicolor")
        assert figures_in(finding(chinese).inner_text()) == figures_in(finding(english).inner_text())
        assert CHINESE.search(finding(chinese).inner_text())
        assert not CHINESE.search(english.get_by_test_id("stMain").inner_text().replace("中文", ""))
        assert not faults(chinese) + faults(english)
