from pathlib import Path

import pytest
from playwright.sync_api import expect

from prcore import read_image
from tests.browser.harness import settle, visit
from tests.pictures import ASTRONAUT, GRACE_HOPPER, encoded

pytestmark = pytest.mark.sweep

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


def test_photos_of_two_people_are_shrunk_by_the_browser_and_told_apart(server, page):
    visit(page, f"{server.url}/eigenfaces?tab=hand&data=yours")
    for slot, path in enumerate((ASTRONAUT, GRACE_HOPPER)):
        large = read_image(path).resize((1500, 1600))
        photos = [encoded(large.rotate(turn), "JPEG") for turn in (-9, 9, 0)]
        files = [{"name": f"{i}.jpg", "mimeType": "", "buffer": data} for i, data in enumerate(photos)]
        page.locator(".picker input").nth(slot).set_input_files(files)
        if slot == 0:
            expect(page.get_by_role("button", name="Remove 3 files")).to_be_visible(timeout=60_000)
            settle(page)
    expect(page.get_by_text("Of the 2 other shots")).to_contain_text("three recognise 2", timeout=60_000)
