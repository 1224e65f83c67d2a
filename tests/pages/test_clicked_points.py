"""Awkward points on every tab that lets the reader click them in."""

import re

import pytest

from tests.pages.hints import hints_of
from tests.pages.visit import TABS, Visit

AWKWARD = {
    "one in each class": "A1_1B-1_0C0_3",
    "all in one place": "A1_1B1_1B1_1",
    "on one line": "A0_0B1_1A2_2C3_3B4_4",
    "a full canvas": "".join(f"{'ABC'[i * i % 7 % 3]}{i % 19 / 2 - 4.5}_{i % 11 - 5}" for i in range(200)),
}
LABS = ("fisher", "linear_classifiers", "neural_networks", "svm", "trees", "adaboost", "parzen", "pca", "clustering")


@pytest.mark.parametrize("page", LABS)
def test_awkward_points_get_a_result_or_a_hint(page):
    tried = 0
    for tab in (tab for name, tab in TABS if name == page):
        for name, drawn in AWKWARD.items():
            visit = Visit(page, tab=tab, data="drawn", drawn=drawn, network="data")
            if "drawn" not in visit.lab.settings:
                break
            tried += 1
            visit.assert_sound(hints_of(page))
            assert re.match(r"[1-9]\d* points", visit.lab.settings["drawn"][1])
            assert visit.app.warning or not re.search(r"\de−[1-9]\d", visit.finding), f"Rounding noise: {tab}, {name}"
    assert tried
