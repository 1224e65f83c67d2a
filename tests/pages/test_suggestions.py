"""What a tab suggests trying must suit the data in use."""

import pytest

from tests.pages.visit import Visit
from tests.pages.your_table import with_table


def suggestion(visit):
    return next(caption.value for caption in visit.app.caption if "**Try:**" in caption.value)


@pytest.mark.parametrize(
    ("page", "tab", "preset"),
    [("trees", "question", "XOR"), ("clustering", "soft", "stretched"), ("clustering", "linkages", "rings")],
)
def test_no_preset_is_suggested_while_a_table_is_in_use(page, tab, preset):
    assert preset in suggestion(Visit(page, tab=tab))
    assert preset not in suggestion(with_table(page, tab=tab))
