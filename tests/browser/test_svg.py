"""Charts as SVG files, which the browser makes by itself."""

import re
from xml.etree import ElementTree

from tests.browser.harness import LAPTOP, faults, new_page, settle, visit

SVG = "{http://www.w3.org/2000/svg}"


def downloaded(page, position=0):
    """A chart's file: its name, and its root element."""
    chart = page.get_by_test_id("stVegaLiteChart").nth(position)
    chart.hover()
    with page.expect_download() as download:
        chart.locator("..").get_by_role("button", name="SVG").click()
    text = download.value.path().read_text(encoding="utf-8")
    assert not re.search(r"currentColor|rgba\(|#[0-9a-f]{8}\b|127\.0\.0\.1", text)
    root = ElementTree.fromstring(text.encode())
    ids = {element.get("id") for element in root.iter()}
    assert set(re.findall(r"url\(#([^)]+)\)", text)) <= ids
    return download.value.suggested_filename, root


def words_in(root):
    return [text.text for text in root.iter(f"{SVG}text")]


def test_a_chart_with_regions_is_saved_without_the_server(server, context, page):
    visit(page, f"{server.url}/iris?tab=regions")
    on_screen = page.locator("svg.marks").first.locator("text").all_text_contents()
    context.set_offline(True)
    name, root = downloaded(page)
    context.set_offline(False)
    assert name == "iris_regions_1.svg" and root.find(f"{SVG}title").text
    assert [word or "" for word in words_in(root)] == on_screen
    links = [value for image in root.iter(f"{SVG}image") for key, value in image.items() if key.endswith("href")]
    assert links and all(link.startswith("data:image/png") for link in links)


def test_a_dark_heat_map_of_a_users_words_is_saved_dark_on_white(server, browser):
    names = ["<script>a & b</script>", "铜含量", "bell\x07"]
    rows = [f"{i % 3 + i / 50},{i * 7 % 11}.5,{i % 5}.5" for i in range(30)]
    table = {"name": "odd.csv", "mimeType": "text/csv", "buffer": "\n".join([",".join(names), *rows]).encode()}
    with browser.new_context(viewport=LAPTOP, color_scheme="dark") as context:
        page = new_page(context)
        visit(page, f"{server.url}/cluster_table?tab=profiles&lang=zh")
        page.locator("input[type=file]").first.set_input_files(table)
        page.locator("svg.marks", has_text="铜含量").wait_for()
        settle(page)
        _, root = downloaded(page)
        assert not faults(page)
    words = words_in(root)
    assert "铜含量" in words and any(word.startswith("<script>a & b") for word in words)
    assert root.find(f"{SVG}rect").get("fill") == "white" and not list(root.iter(f"{SVG}script"))
    assert {text.get("fill") for text in root.iter(f"{SVG}text")} == {"rgb(28,36,48)"}
