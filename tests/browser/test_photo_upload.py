from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import visit

PHOTO = Path(__file__).parents[1] / "inputs" / "images" / "exif_rotated.jpg"


def test_an_uploaded_photo_is_recognised_follows_to_another_tab_and_can_be_removed(server, page):
    visit(page, f"{server.url}/eigenfaces?tab=match")
    page.locator("input[type=file]").set_input_files(PHOTO)
    expect(page.get_by_text("so the answer is Person 1.")).to_be_visible(timeout=60_000)
    expect(page.get_by_alt_text("Your photo")).to_have_js_property("naturalHeight", 112)
    assert "exif" not in page.url
    page.get_by_role("tab", name="Rebuild a face").click()
    expect(page.get_by_text("What is missing", exact=True)).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("slider", name="Person")).to_be_visible(timeout=60_000)
