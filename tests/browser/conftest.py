import os

import pytest
from playwright.sync_api import expect

from tests.browser.harness import CHROMIUM, LAPTOP, Server, chromium, faults, new_page

expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium, on PATH or in $CHROMIUM.")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with Server() as server:
        yield server


@pytest.fixture
def context(browser):
    with browser.new_context(viewport=LAPTOP) as context:
        yield context


@pytest.fixture
def page(context):
    page = new_page(context)
    yield page
    assert not faults(page)
