import pytest
from playwright.sync_api import expect

from tests.browser.harness import settle, visit


def tab_to(page, target):
    for _ in range(120):
        page.keyboard.press("Tab")
        if target.evaluate("element => element.matches(':focus')"):
            return
    raise AssertionError(f"The Tab key never reaches {target}.")


@pytest.mark.sweep
def test_a_lab_can_be_done_by_keyboard_alone(server, page):
    visit(page, server.url)
    tab_to(page, page.get_by_test_id("stMain").get_by_role("link", name="Medical diagnosis"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("tab", name="Minimum error"))
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**tab=cut")
    settle(page)
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**tab=risk")
    settle(page)
    tab_to(page, page.get_by_role("slider", name="Cost of a false alarm"))
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**alarm=50000")
    settle(page)
    tab_to(page, page.get_by_role("button", name="Add to report"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("Added to your lab report.")).to_be_visible()
    tab_to(page, page.locator("summary", has_text="Practice questions"))
    page.keyboard.press("Enter")
    settle(page)
    tab_to(page, page.get_by_label("Your answer to question 1"))
    page.keyboard.type("-7\n")
    expect(page.get_by_text("That is not right yet.")).to_be_visible()
