"""All visitors' uploads share one budget, and a visit that has ended gives its share back."""

from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, Server, new_page, settle, visit
from ui.uploads import FULL


def test_a_newcomer_who_waits_gets_in_though_the_server_is_quiet(browser, tmp_path):
    (large := tmp_path / "large.zip").write_bytes(bytes(65 << 20))  # three pass three quarters of the budget

    def upload(page):
        page.locator("input[type=file]").first.set_input_files(large)

    with Server(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1") as server, browser.new_context(viewport=LAPTOP) as room:
        first, second, newcomer = (new_page(room) for _ in range(3))
        for page, answer in ((first, "Remove large.zip"), (second, "Remove large.zip"), (newcomer, FULL)):
            visit(page, f"{server.url}/classify_images?source=zip")
            upload(page)
            expect(page.get_by_text(answer)).to_be_visible()
            settle(page)
        first.close()
        for _ in range(5):
            newcomer.wait_for_timeout(3000)
            if newcomer.get_by_text("Remove large.zip").count():
                break
            upload(newcomer)
        expect(newcomer.get_by_text("Remove large.zip")).to_be_visible()
