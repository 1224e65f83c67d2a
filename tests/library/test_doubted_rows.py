"""No row is lost: one that the reader doubts is listed with the reason, can be overruled, and comes back."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prcore import InputError, read_table
from prcore.io.doubts import Why
from tests.tables import CLEAN, INPUTS, read

NAMED = ["name,a,b,kind", *(f"S{i},{a},{b},{kind}" for i, (a, b, _, _, kind) in enumerate(CLEAN.to_numpy()))]


def doubts(table):
    return [(doubt.row, doubt.why, doubt.used) for doubt in table.doubts]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Total,140.3,75.0,", Why.SUMMARY),
        (f"Mean,{CLEAN.sepal_length.mean():.2f},{CLEAN.sepal_width.mean():.2f},all", Why.SUMMARY),
        ("Measured in the greenhouse,,,", Why.REMARK),
        ("注：数据来自温室的测量,,,", Why.REMARK),
        (NAMED[0], Why.HEADER_AGAIN),
        ("S24,5,1,3.5,setosa", Why.LONG),
    ],
)
def test_a_row_that_is_set_aside_stays_in_view_and_can_be_taken_back(line, why):
    table = read(*NAMED, line)
    assert len(table.frame) == 24 and doubts(table) == [(26, why, False)]
    assert table.doubts[0].start.startswith(line.split(",")[0])
    assert f"Row 26 is set aside. {table.doubts[0].reason}" in table.notes

    result = table.annotated({"predicted": np.arange(24)})
    assert result["name"].tolist() == [row.split(",")[0] for row in [*NAMED[1:], line]]
    assert result["predicted"][:24].tolist() == list(range(24)) and result["predicted"].isna().sum() == 1
    assert result["set aside"].tolist() == [""] * 24 + [table.doubts[0].reason]

    overruled = read(*NAMED, line, keep_rows=[26])
    assert overruled.rows[-1] == 26 and len(overruled.frame) == 25 and doubts(overruled) == [(26, why, True)]


@pytest.mark.parametrize(
    "lines",
    [
        ["plot,sun,care", "N1,8.1,high", "N2,3.5,low", "N3,5.8,average"],
        ["sun,rain,care", "8.1,7.0,high", "3.5,6.2,low", "7.7,7.9,high", "5.0,6.0,average"],
        ["care,sun,rain", "high,8.1,7.0", "low,3.5,6.2", "high,7.7,7.9", "average,5.0,6.0"],
        ["id,a,b", "A1,<LOD,<LOD", "A2,5.0,3.4", "A3,6.1,2.8"],
        ["id,a,b", "A1,5.0,3.4", "A2,bdl,bdl"],
        ["id,a,b", "A1,,", "A2,5.0,3.4", "A3,6.1,2.8", "A4,,", "A5,,"],
        ["id,a,b", "north pit,5.0,3.4", "south pit,6.1,2.8", "old quarry,,"],
        ["name,a,b", "Ann,2,3", "Bo,4,1", "Min,1,1", "Max,4,3"],
        [NAMED[0], "S,lost,broken,setosa", *NAMED[1:]],
        [*NAMED, "Sum,5.1,3.5,setosa"],
    ],
    ids=lambda lines: lines[-1],
)
def test_samples_that_look_like_something_else_are_samples(lines):
    table = read(*lines)
    assert list(table.frame) == lines[0].split(",") and table.rows.tolist() == list(range(2, len(lines) + 1))


def test_a_category_of_the_first_table_is_never_a_summary():
    first = read("care,sun,rain", *["high,8,7", "average,5,6", "low,3,4"] * 3)
    lines = ["care,sun,rain", "high,8.0,7.0", "low,2.0,5.0", "average,5.0,6.0"]  # the means, by chance
    assert len(read(*lines).frame) == 2 and len(read(*lines, like=first).frame) == 3


def test_the_first_table_shows_where_the_header_of_odd_new_rows_is():
    table = read("name,a,b", "X1,lost,lost", "X2,,", like=read(*NAMED))
    assert list(table.frame) == ["name", "a", "b"] and table.frame.name.tolist() == ["X1", "X2"]


def test_a_mean_below_each_class():
    lines = [NAMED[0]]
    for start, (kind, rows) in zip((1, 9, 17), CLEAN.groupby("species"), strict=True):
        lines += [
            *NAMED[start : start + 8],
            f"Mean,{rows.sepal_length.mean():.3f},{rows.sepal_width.mean():.3f},{kind}",
        ]
    assert doubts(read(*lines)) == [(row, Why.SUMMARY, False) for row in (10, 19, 28)]


def test_any_row_can_be_left_out_and_still_comes_back():
    table = read(*NAMED, skip_rows=[3, 4])
    assert table.frame.name[:2].tolist() == table.raw.name[:2].tolist() == ["S0", "S3"]
    assert table.annotated({"n": table.rows})["n"][:4].fillna(0).tolist() == [2, 0, 0, 5]
    assert doubts(table) == [(3, Why.CHOSEN, False), (4, Why.CHOSEN, False)]


def test_titles_are_in_view_but_not_in_the_download():
    table = read_table(INPUTS / "title_and_blank_rows.csv")
    assert doubts(table) == [(1, Why.ABOVE, False), (2, Why.ABOVE, False)]
    assert table.annotated({}).equals(table.raw)


def test_without_a_header_a_sparse_first_row_comes_back():
    table = read("S,,,", *NAMED[1:])
    assert table.annotated({})["column 1"].tolist() == ["S", *(f"S{i}" for i in range(24))]


@pytest.mark.parametrize("keyword", ["keep_rows", "skip_rows"])
def test_a_row_that_is_not_there_is_named(keyword):
    with pytest.raises(InputError, match=r"Rows 1 and 99 of table\.csv are blank, the header or past the end"):
        read(*NAMED, **{keyword: [1, 2, 99]})


CELLS = st.sampled_from(["", "1.5", "2", "30", "<LOD", "Total", "average", "Max", "cm", "a b c d", "setosa", "NA"])


@given(st.lists(st.tuples(st.integers(1, 25), st.lists(CELLS, min_size=1, max_size=4).filter(any)), max_size=5))
def test_every_row_is_the_header_a_sample_or_a_listed_doubt(insertions):
    lines = list(NAMED)
    for at, cells in insertions:
        lines.insert(at, ",".join(cells))
    table = read(*lines, like=read(*NAMED))
    aside = [doubt.row for doubt in table.doubts if not doubt.used]
    assert sorted([*table.rows, *aside]) == list(range(2, len(lines) + 1))
    assert len(table.annotated({})) == len(lines) - 1
    assert {f"S{i}" for i in range(24)} <= set(table.frame.iloc[:, 0])
