"""Every tab of every page, as the report shows it."""

import base64
import json
import re
import zlib
from collections import Counter
from html.parser import HTMLParser

import pytest

from prcore.display.blocks import Chart, Text
from tests.browser.coursework import download, store, stored
from tests.browser.harness import new_page, visit
from tests.pages.visit import PAGES, Visit, tabs_of
from ui.coursework.report import entry_of

WORDS = "A paragraph of the usual length. " * 12
TOO_WIDE = """[...document.querySelectorAll("table, svg, math, figure")]
    .filter(part => part.getBoundingClientRect().right > document.body.getBoundingClientRect().right + 2)
    .map(part => part.textContent.slice(0, 80))"""


def printed_pages(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


def markup_in(html):
    """How often each element and each attribute is used, but for those that HTML ignores."""
    found = Counter()

    def count(tag, attributes):
        found[tag] += 1
        found.update(f"{tag} {name}" for name, _ in attributes if not name.startswith(("xmlns", "version")))

    parser = HTMLParser()
    parser.handle_starttag = count
    parser.feed(html)
    return found


@pytest.mark.sweep
@pytest.mark.parametrize("topic", [topic for topic in PAGES if tabs_of(topic)])
def test_every_tab_is_drawn_whole_and_fits_the_paper(server, page, tmp_path, topic):
    labs = [Visit(topic, tab=tab).lab for tab in tabs_of(topic)]
    store(page, server, {f"casebook:entry:{i}": json.dumps(entry_of(lab, ())) for i, lab in enumerate(labs)})
    visit(page, f"{server.url}/report")
    page.get_by_label("Print at full length").check()
    file = download(page, tmp_path)
    entries = [json.loads(text) for key, text in stored(page).items() if key.startswith("casebook:entry:")]
    pinned = "".join(json.loads(zlib.decompress(base64.b64decode(entry["packed"])))["results"] for entry in entries)
    assert not markup_in(pinned) - markup_in(file.read_text(encoding="utf-8")), "cleaning took these away"

    page.goto(file.as_uri())
    page.emulate_media(media="print")
    charts = [block for lab in labs for block in lab.blocks if isinstance(block, Chart)]
    assert page.locator("svg[role=img]").count() == len(charts)
    assert page.evaluate(TOO_WIDE) == []


@pytest.mark.sweep
@pytest.mark.parametrize("topic", [topic for topic in PAGES if tabs_of(topic)])
def test_by_default_a_report_of_one_experiment_prints_on_three_pages(server, context, page, tmp_path, topic):
    visit(page, f"{server.url}/report")
    paper = new_page(context)
    for tab in tabs_of(topic):
        lab = Visit(topic, tab=tab).lab
        records = {"entry:1": entry_of(lab, [Text(WORDS)]), "discussion:1": WORDS}
        store(paper, server, {f"casebook:{name}": json.dumps(value) for name, value in records.items()})
        page.wait_for_function(
            "title => localStorage['casebook:entry:1']?.includes(title)", arg=records["entry:1"]["digest"]
        )
        paper.goto(download(page, tmp_path).as_uri())
        assert paper.locator("h2").all_inner_texts() == [f"1. {lab.title}"]
        paper.emulate_media(media="print")
        assert paper.evaluate(TOO_WIDE) == [], tab
        assert printed_pages(paper) <= 3, tab


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("topic", "tab", "change"),
    [
        ("iris", "monte_carlo", {"seed": 1}),
        ("neural_networks", "pass", {"seed": 1}),
        ("strata", "centroids", {"first": "Sequanian"}),
        ("thyroid", "steps", {"patients": "both"}),
    ],
)
def test_two_settings_of_the_longest_experiments_print_on_three_pages(server, page, tmp_path, topic, tab, change):
    records = {}
    for i, link in enumerate([{}, change]):
        records[f"entry:{i}"] = entry_of(Visit(topic, tab=tab, **link).lab, [Text(WORDS)])
        records[f"discussion:{i}"] = WORDS
    assert records["entry:0"]["settings"] != records["entry:1"]["settings"]
    store(page, server, {f"casebook:{name}": json.dumps(value) for name, value in records.items()})
    visit(page, f"{server.url}/report")
    page.goto(download(page, tmp_path).as_uri())
    assert printed_pages(page) <= 3
