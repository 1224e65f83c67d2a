"""What a reader has chosen, and each curve, lies inside the range of its chart."""

from unittest.mock import patch

import pytest

from prcore import charts
from tests.pages.visit import Visit

CORNERS = [
    ("trees", {"tab": "prune", "data": "drawn", "drawn": "A0_0A1_0A2_0B3_0", "pruning": "min_samples_leaf"}),
    ("trees", {"tab": "prune", "data": "xor", "points": 10, "pruning": "max_depth", "max_depth": 0}),
    ("trees", {"tab": "question", "data": "drawn", "drawn": "A0_0B2_0"}),
    ("trees", {"tab": "regression", "levels": 10}),
    ("neural_networks", {"tab": "boundary", "data": "drawn", "drawn": "A-3_0B3_0", "rate": 30.0}),
    ("neural_networks", {"tab": "boundary", "data": "separable", "points": 10, "rate": 30.0}),
    ("noisy_letters", {"tab": "train", "hidden": 60}),
    ("noisy_letters", {"tab": "recall", "noise": 0.0}),
    ("pca", {"tab": "axes", "turn": 90}),
    ("pca", {"tab": "digits", "k": 64}),
]


@pytest.mark.parametrize(("page", "link"), CORNERS)
def test_nothing_is_drawn_outside_a_fixed_range(page, link):
    with patch.object(charts, "plot", wraps=charts.plot) as plot:
        Visit(page, **link).assert_sound()
    checked = 0
    for call in plot.call_args_list:
        for channel in "xy":
            if domain := getattr(call.kwargs[channel], "domain", None):
                values = [value for layer in call.args for value in layer.columns.get(channel, ())]
                assert domain[0] <= min(values) and max(values) <= domain[1], (call.kwargs["alt"], channel)
                checked += 1
    assert checked
