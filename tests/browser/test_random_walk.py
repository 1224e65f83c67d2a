"""Every page, used by mouse in any order. Set WALK_SEED for another walk."""

import os
import sys

import pytest

from tests.browser.harness import Server, visit
from tests.browser.walker import Walker
from tests.pages.visit import TABS

STEPS = 20


@pytest.fixture(scope="module")
def watched(browser):
    with Server((sys.executable, "-m", "tests.browser.watched")) as server:
        yield server


@pytest.mark.sweep
@pytest.mark.parametrize("stem", dict(TABS))
def test_controls_show_what_was_used_and_change_only_when_moved(watched, page, stem):
    visit(page, f"{watched.url}/{stem}")
    walker = Walker(page, f"{stem} {os.environ.get('WALK_SEED', 0)}")
    walker.check()
    for _ in range(STEPS):
        walker.step()
    assert "Traceback" not in watched.log
