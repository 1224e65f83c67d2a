import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prcore import InputError
from prcore.studies.measurements import class_sizes, spread_over, table_measurements
from prcore.studies.two_features import share_a_scale
from tests.tables import read


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 300), min_size=1, max_size=7), st.integers(7, 500))
def test_a_draw_has_the_size_asked_for_and_loses_no_class(sizes, most):
    y = np.repeat(np.arange(len(sizes)), sizes)
    rows = spread_over(y, most)
    assert len(rows) == min(most, len(y)) and (np.diff(rows) > 0).all()
    assert set(y[rows]) == set(y)


def test_rows_keep_their_numbers_in_the_file():
    table = read("u,v,class\n1,2,1\n3,,2\n5,6,\n7,8,2\n9,9,3\n")
    data = table_measurements(table, ("v", "u"), "class", ("2", "1"))
    assert data.X.tolist() == [[2, 1], [8, 7]] and data.y.tolist() == ["1", "2"] and data.rows.tolist() == [2, 5]


@pytest.mark.parametrize(
    ("labels", "order"),
    [("-1 1", "1 -1"), ("0 1", "1 0"), ("10 9", "9 10"), ("no yes", "yes no"), ("负 正", "正 负"), ("b a", "a b")],
)
def test_the_positive_class_comes_first(labels, order):
    rows = "".join(f"{i}.5,{label}\n" for i, label in enumerate(labels.split() * 3))
    assert list(class_sizes(read(f"u,class\n{rows}"), "class")) == order.split()


@pytest.mark.parametrize("value", ["1e35", "1e-200"])
def test_values_that_would_overflow_are_refused(value):
    with pytest.raises(InputError, match="Change their unit"):
        table_measurements(read(f"u,v\n{value},1\n0,2\n{value},3\n"), ("u", "v"))


@pytest.mark.parametrize(
    ("axes", "stretch", "shared"),
    [
        (("x", "y"), 2, True),
        (("x", "y"), 50, False),
        (("a (cm)", "b [cm]"), 1, True),
        (("a (cm)", "b（克）"), 1, False),
    ],
)
def test_columns_share_a_scale_if_their_units_and_ranges_agree(axes, stretch, shared):
    assert share_a_scale(np.array([[0, 0], [1, stretch]]), axes) is shared
