"""A pasted table, taken through each kind of lab."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from prcore.paths import DATASETS
from tests.browser.coursework import download
from tests.browser.harness import faults, new_page, settle, visit
from tests.pages.your_table import MANUAL

MARKUP = ["$x_1$ **a** <i>", r"}{ \b 50% & #"]


def finding(page):
    return page.get_by_test_id("stAlertContentInfo")


def paste(page, text):
    page.get_by_role("textbox", name="Cells from a spreadsheet").fill(text)
    page.get_by_role("button", name="Use these cells").click()
    expect(finding(page)).to_be_visible()
    settle(page)


def choose_your_table(page):
    menu = page.get_by_role("combobox", name="Data")
    menu.click()
    menu.fill("Your table")
    page.get_by_role("option", name="Your table").click()


def test_a_manuals_points_go_from_the_clipboard_to_other_labs_and_the_report(server, context, page, tmp_path):
    visit(page, f"{server.url}/svm")
    choose_your_table(page)
    paste(page, MANUAL)
    expect(finding(page)).to_contain_text("The margin is 2.12 wide. Of the 15 samples")
    expect(page.get_by_role("columnheader", name="x₁: Length (mm)")).to_be_visible()
    page.get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("Added to your lab report.")).to_be_visible()
    page.get_by_role("tab", name="Step by step").click()
    expect(finding(page)).to_contain_text("This is step")

    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Fisher").click()
    expect(finding(page)).to_contain_text("of 33 samples")
    choose_your_table(page)
    expect(finding(page)).to_contain_text("0 of 15 samples wrong")
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Cluster a table").click()
    expect(page.get_by_role("button", name="Remove pasted.txt")).to_be_visible()
    assert "bolt" not in page.url and "Length" not in page.url

    visit(page, f"{server.url}/report")
    page.get_by_label("Print at full length").check()
    printed = new_page(context)
    printed.goto(download(page, tmp_path).as_uri())
    for words in ("2.12 wide", "pasted.txt: 15 rows", "Length (mm)", r"'4\t4\tnut\n'"):
        assert words in printed.text_content("body")
    assert printed.locator("svg[role=img]").count() == 1


def test_the_grid_starts_from_the_rows_on_show_and_an_edit_changes_the_result(server, page):
    visit(page, f"{server.url}/svm?data=gap")
    choose_your_table(page)
    page.get_by_role("button", name="Use these rows").click()
    expect(finding(page)).to_contain_text("The margin is 2.83 wide. Of the 12 samples")
    page.get_by_text("Edit the table").click()
    grid = page.get_by_test_id("stDataFrame").get_by_test_id("data-grid-canvas")
    expect(grid).to_be_visible()
    settle(page)
    box = grid.bounding_box()
    page.mouse.click(box["x"] + 55, box["y"] + 77)  # the first sample's x₁, which is 2
    page.keyboard.press("Enter")
    cell = page.locator("#portal textarea")
    expect(cell).to_have_value("2")
    cell.fill("3")
    cell.press("Enter")
    expect(page.get_by_test_id("glide-cell-1-1")).to_have_text("3")
    settle(page)
    page.get_by_role("button", name="Use these rows").click()
    expect(finding(page)).to_contain_text("The margin is 2.24 wide")  # from (3, 2) to (4, 4)


@pytest.mark.sweep
def test_a_link_carries_a_small_table_to_a_student(server, browser, page):
    visit(page, f"{server.url}/svm?data=yours")
    paste(page, MANUAL)
    page.get_by_role("button", name="Share").click()
    address = page.get_by_role("textbox", name="Link", exact=True)
    assert "bolt" not in address.input_value()
    page.get_by_text("Put my table in the link").click()
    expect(page.get_by_text("its settings and your table")).to_be_visible()
    settle(page)
    with browser.new_context() as elsewhere:
        student = new_page(elsewhere)
        visit(student, address.input_value())
        expect(finding(student)).to_contain_text("The margin is 2.12 wide")


def wines():
    frame = pd.read_csv(DATASETS / "wine.csv").iloc[::3]
    frame = frame.rename(columns=dict(zip(frame.columns, MARKUP, strict=False)))
    label = frame.columns[-1]
    names = dict(zip(frame[label].unique(), [*MARKUP, "丙类"], strict=True))
    return frame.assign(**{label: frame[label].map(names)})


def spectra():
    frame = pd.read_csv(DATASETS / "mayonnaise.csv").drop(columns="train").iloc[::3]
    return frame[[*frame.columns.drop("oil_type")[::10], "oil_type"]].rename(columns={"oil_type": "class"})


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("lab", "table"),
    [("fisher", wines), ("iris", wines), ("clustering", wines), ("ore", wines), ("spectra", spectra)],
)
def test_every_tab_of_a_lab_draws_a_pasted_table(server, page, lab, table):
    visit(page, f"{server.url}/{lab}?data=yours")
    paste(page, table().to_csv(sep="\t", index=False))
    for tab in page.get_by_role("tab").all()[:-1]:
        tab.click()
        settle(page)
        expect(finding(page)).to_be_visible()
        expect(page.get_by_text("pasted.txt:").first).to_be_visible()
        assert not faults(page) and not page.get_by_role("tabpanel").locator("i").count()


def test_a_tables_controls_leave_play_in_view_on_a_laptop(server, page):
    visit(page, f"{server.url}/linear_classifiers?data=yours")
    paste(page, MANUAL)
    expect(page.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Edit the table")).to_be_visible()
