"""What a teacher does on the marking page."""

import shutil
import sys
import warnings

import openpyxl
from playwright.sync_api import expect

from prcore.paths import APP
from tests.browser.harness import Server, visit
from tests.course import SECRET, write_course
from tests.hand_ins import ASSIGNMENT

LONG = 3_600_000  # milliseconds, for a busy machine


def class_server(folder):
    write_course(folder, week5=ASSIGNMENT)
    shutil.copytree(APP / ".streamlit", folder / ".streamlit")
    command = (sys.executable, "-m", "streamlit", "run", str(APP / "streamlit_app.py"))
    return Server(command, folder, CASEBOOK_SECRET=SECRET)


def give_secret(page, secret=SECRET):
    page.get_by_role("textbox", name="Class secret").fill(secret)
    page.get_by_role("button", name="Open marking").click()


def open_marking(page, server):
    visit(page, f"{server.url}/marking")
    give_secret(page)
    expect(page.get_by_role("button", name="Choose the class list")).to_be_visible()


def choose(page, button, files):
    """`files` is a path, or a dict of names and bytes."""
    if isinstance(files, dict):
        files = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(files)


def give_list(page, files):
    choose(page, "Choose the class list", files)


def add_files(page, files, hand_ins):
    choose(page, "Add a zip or files", files)
    wait_until_marked(page, hand_ins)


def wait_until_marked(page, hand_ins):
    finished = page.get_by_text(f"Every answer and program is marked. Hand-ins: {hand_ins}.")
    expect(finished.or_(page.get_by_text("Marking could not start"))).to_be_visible(timeout=LONG)
    expect(finished).to_be_visible()


def listed(page, kind):
    return page.locator(f"details.{kind} li")


def saved(page, button, path):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.save_as(path)
    return path


def grade_sheet(page, folder):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Workbook contains no default style")
        return openpyxl.load_workbook(saved(page, "Download the grade sheet", folder / "marks.xlsx"))


def rows_of(sheet):
    return [list(row) for row in sheet.iter_rows(values_only=True)]
