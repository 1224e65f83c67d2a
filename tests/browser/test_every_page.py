import pytest

from tests.browser.harness import PHONE, Server, faults, settle, visit
from tests.pages.visit import PAGES, tabs_of
from ui.topics import SECTIONS, TOPICS

pytestmark = pytest.mark.sweep


def assert_proper(page, stem):
    menu = page.get_by_test_id("stSidebarNav").inner_text()
    assert all(section in menu for section in SECTIONS) and "streamlit app" not in menu
    assert page.locator("h1").inner_text() == ("Pattern Casebook" if stem == "home" else TOPICS[stem].title)
    assert not faults(page)


def unpainted_marks(page):
    """How many of the charts' points, lines and bars take up room but have no colour."""
    return page.locator("svg.marks .role-mark > path").evaluate_all(
        """marks => marks
            .filter(mark => !mark.hasAttribute('fill') && !mark.hasAttribute('stroke'))
            .filter(mark => mark.getBBox().width > 0)
            .length"""
    )


@pytest.mark.parametrize("link", ["iris?tab=" + tabs_of("iris")[1], "home", "glossary"])
def test_a_deep_link_to_a_new_server_has_the_proper_menu(page, link):
    with Server() as server:
        visit(page, f"{server.url}/{link}")
        assert_proper(page, link.partition("?")[0])
        assert page.url.endswith(link) or link == "home"
        assert "Page not found" not in page.inner_text("body")
        page.goto("about:blank")


@pytest.mark.parametrize("stem", PAGES)
def test_every_tab_draws_without_fault_and_fetches_nothing(server, page, stem):
    fetched, tabs = [], tabs_of(stem)
    page.on("request", lambda request: fetched.append(request.url))
    visit(page, f"{server.url}/{stem}" + (f"?tab={tabs[-1]}" if tabs else ""))
    assert_proper(page, stem)
    for i, tab in enumerate(tabs):
        page.get_by_role("tab").nth(i).click()
        page.wait_for_url(f"**tab={tab}")
        settle(page)
        assert not faults(page), tab
        assert not unpainted_marks(page), tab
        assert page.get_by_role("button", name="Add to report").is_enabled(), tab
    assert all(url.startswith((server.url, "data:", "blob:")) for url in fetched)
    page.set_viewport_size(PHONE)
    page.wait_for_function("(main => main.scrollWidth <= main.clientWidth + 1)(document.querySelector('.stMain'))")


def test_a_card_leads_to_its_topic(server, page):
    visit(page, server.url)
    page.get_by_alt_text("A result from “Iris”").click(force=True)
    page.wait_for_url("**/iris")
    settle(page)
    assert_proper(page, "iris")
