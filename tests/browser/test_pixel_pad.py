from playwright.sync_api import expect

from tests.browser.harness import settle, visit


def test_a_letter_drawn_on_the_pad_is_read(server, page):
    visit(page, f"{server.url}/noisy_letters?tab=draw")
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_text("The pad is blank")).to_be_visible(timeout=60_000)
    settle(page)
    box = page.get_by_role("application").bounding_box()

    def move_to(row, column):
        page.mouse.move(box["x"] + (column + 0.5) * box["width"] / 5, box["y"] + (row + 0.5) * box["height"] / 7)

    move_to(0, 0)
    page.mouse.down()
    move_to(6, 0)
    page.mouse.up()
    page.mouse.down()  # the second stroke starts on ink
    move_to(6, 4)
    page.mouse.up()
    page.wait_for_url(f"**pad={'10000' * 6}11111*")
    expect(page.get_by_text("Back-propagation reads L")).to_contain_text("the stored letter L", timeout=60_000)
    page.get_by_role("button", name="Eraser").click()
    move_to(0, 0)
    page.mouse.down()
    page.mouse.up()
    page.wait_for_url(f"**pad=00000{'10000' * 5}11111*")
