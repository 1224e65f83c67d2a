"""Charts in a real browser, which redraws them from new data alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import settle, visit


def picture_of(page):
    """The first chart's words, and where its marks are and in what colour."""
    return page.locator("svg.marks").first.evaluate(
        """svg => [...svg.querySelectorAll('text, path, line, image')]
            .map(each => ['transform', 'd', 'fill', 'stroke'].map(name => each.getAttribute(name)) + each.textContent)
            .sort()"""
    )


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("link", "slider", "key"),
    [
        ("medical_diagnosis", "Prevalence", "End"),
        ("iris", "Training samples", "ArrowLeft"),
        ("adaboost", "Round", "ArrowRight"),
        ("spectra?tab=components", "Component on the vertical axis", "ArrowRight"),
    ],
)
def test_a_control_redraws_the_same_chart_as_a_reload_would(server, page, link, slider, key):
    visit(page, server.url)  # a new server's first page has a wider menu
    visit(page, f"{server.url}/{link}")
    before = picture_of(page)
    opened = page.url
    page.locator("svg.marks").first.evaluate("svg => svg.dataset.kept = 'yes'")
    page.get_by_role("slider", name=slider).press(key)
    page.wait_for_url(lambda url: url != opened)
    settle(page)
    redrawn = picture_of(page)
    expect(page.locator("svg.marks").first).to_have_attribute("data-kept", "yes")
    page.reload()
    settle(page)
    assert before != redrawn == picture_of(page)


def test_classes_named_like_parts_of_javascript_are_drawn(server, page):
    names = ["constructor", "__proto__", "toString"]
    rows = [f"{i % 3 + i / 50},{i * 7 % 11},{names[i % 3]}" for i in range(30)]
    table = {"name": "odd.csv", "mimeType": "text/csv", "buffer": "\n".join(["a,valueOf,class", *rows]).encode()}
    visit(page, f"{server.url}/classify_table")
    page.locator("input[type=file]").first.set_input_files(table)
    expect(page.get_by_role("button", name="Remove odd.csv")).to_be_visible()
    for tab in ("One model", "Features", "Predict"):
        page.get_by_role("tab", name=tab).click()
        settle(page)
        charts = page.locator("svg.marks")
        expect(charts.filter(has_text="constructor").first).to_contain_text("__proto__")
        assert all(chart.locator(".role-axis").count() for chart in charts.all())
