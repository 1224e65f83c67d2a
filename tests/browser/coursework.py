"""What a student does with the practice questions and the report."""

from playwright.sync_api import expect

from prcore.practice.variants import variant
from tests.browser.harness import settle, visit


def pin(page, url):
    visit(page, url)
    page.get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("Added to your lab report.")).to_be_visible()


def type_number(page, student, choice=None):
    """Type a student number, and answer the question that follows."""
    box = page.get_by_role("textbox", name="student number")
    box.fill(student)
    box.press("Enter")
    if choice:
        page.get_by_role("dialog").get_by_role("button", name=choice).click()


def open_practice(page, student, choice=None):
    page.get_by_text("Practice questions").click()
    type_number(page, student, choice)
    question = variant("medical_diagnosis", "posterior", student)
    expect(page.get_by_text(question.prompt)).to_be_visible()
    settle(page)
    return question


def answer(page, text, position=1):
    page.get_by_label(f"Your answer to question {position}").fill(text)
    page.get_by_role("button", name="Check").nth(position - 1).click()


def download(page, folder, name="report.html"):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the report").click()
    started.value.save_as(folder / name)
    return folder / name


def open_report(page, file):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a downloaded report").click()
    chooser.value.set_files(file)


def titles(page):
    return page.locator("section.card h3")


def stored(page):
    """Everything that the app keeps in the browser."""
    return page.evaluate("Object.fromEntries(Object.entries(localStorage).filter(([key]) => /^casebook:/.test(key)))")


def store(page, server, records):
    """Put records in the browser's storage, from an address where the app does not run."""
    page.goto(f"{server.url}/_stcore/health")
    page.evaluate("records => { localStorage.clear(); Object.assign(localStorage, records); }", records)


def fill_storage(page):
    page.evaluate(
        """for (let size = 1 << 22, i = 0; size >= 1; ) {
            try { localStorage.setItem("filler" + i++, "x".repeat(size)); } catch { size >>= 1; }
        }
        try { for (;;) localStorage.filler0 += "x"; } catch {}"""
    )


def wait_for_attempts(page, attempts):
    page.wait_for_function(f"Object.values(localStorage).some(text => text.includes('\"attempts\":{attempts}'))")
    settle(page)
