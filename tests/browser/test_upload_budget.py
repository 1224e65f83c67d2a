"""All visitors' uploads share one budget, and those who have left give way first."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, Server, new_page, settle, visit
from ui.uploads import FULL

pytestmark = pytest.mark.sweep


def test_a_newcomer_is_turned_away_by_those_who_are_here_but_not_by_one_who_has_left(browser, tmp_path):
    (large := tmp_path / "large.zip").write_bytes(bytes(65 << 20))  # three pass three quarters of the budget

    def upload(page, answer):
        page.locator("input[type=file]").first.set_input_files(large)
        expect(page.get_by_text(answer)).to_be_visible()
        settle(page)

    with Server() as server, browser.new_context(viewport=LAPTOP) as room:
        first, second, newcomer = (new_page(room) for _ in range(3))
        for page, answer in ((first, "Remove large.zip"), (second, "Remove large.zip"), (newcomer, FULL)):
            visit(page, f"{server.url}/classify_images?source=zip")
            upload(page, answer)
        first.goto("about:blank")
        upload(newcomer, "Remove large.zip")
        second.get_by_text("The code", exact=True).click()
        settle(second)
        expect(second.get_by_text("Remove large.zip")).to_be_visible()
        assert "Traceback" not in server.log
