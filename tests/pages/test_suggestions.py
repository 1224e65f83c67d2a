"""What a tab suggests trying must suit the data in use."""

import pytest

from tests.pages.visit import Visit
from tests.pages.your_table import with_table


@pytest.mark.parametrize(
    ("page", "tab", "preset"),
    [
        ("trees", "question", "XOR"),
        ("parzen", "plane", "the ring"),
        ("clustering", "choose", "stretched"),
        ("clustering", "soft", "stretched"),
        ("clustering", "linkages", "rings"),
    ],
)
def test_no_preset_is_suggested_while_a_table_is_in_use(page, tab, preset):
    assert preset in Visit(page, tab=tab).advice
    assert preset not in with_table(page, tab=tab).advice
