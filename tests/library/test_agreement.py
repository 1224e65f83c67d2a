import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from prcore import InputError, cluster_table
from prcore.cluster.rand_index import count_pairs
from prcore.studies.own_table import example_table
from prcore.tabular.agreement import agreement_with


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 6)), min_size=1, max_size=25))
def test_the_index_is_scikit_learns(rows):
    first, second = np.array(rows).T
    assert count_pairs(first, second).adjusted_rand == pytest.approx(adjusted_rand_score(first, second), abs=1e-12)


def test_the_pairs_of_many_rows_do_not_overflow():
    rng = np.random.default_rng(0)
    first = rng.integers(0, 3, 300_000).astype(np.uint8)
    second = np.where(rng.random(300_000) < 0.7, first, rng.integers(0, 100_000, 300_000))
    assert count_pairs(first, second).adjusted_rand == pytest.approx(adjusted_rand_score(first, second))


def test_rows_with_a_gap_do_not_count():
    table = example_table("penguins")
    result = cluster_table(table, 3)
    sex = table.frame["sex"]
    known = sex.notna().to_numpy()
    found = result.against("SEX")
    assert found.adjusted_rand == pytest.approx(adjusted_rand_score(sex[known], result.labels[known]))
    assert found.counts.sort_index().to_numpy().tolist() == pd.crosstab(sex, result.labels).to_numpy().tolist()
    assert found.notes == (f"{np.sum(~known)} rows have no value in “sex”, and do not count in the index.",)


def test_a_few_numbers_are_categories_in_order():
    found = agreement_with(pd.Series([10.0, 2, 2, np.nan, 10, 2.5]), np.array([0, 1, 1, 1, 0, 2]))
    assert found.groups == ("2", "2.5", "10") and found.adjusted_rand == 1


def test_many_numbers_are_cut_at_their_quartiles():
    values = np.random.default_rng(0).permutation(100) + 1
    found = agreement_with(pd.Series(values, name="depth"), (values - 1) // 25)
    assert found.groups == ("1 to 25", "26 to 50", "51 to 75", "76 to 100") and found.adjusted_rand == 1


@pytest.mark.parametrize(("common", "groups"), [(0, ("0", "1 to 30")), (99, ("1 to 30", "99"))])
def test_equal_numbers_stay_in_one_range(common, groups):
    values = np.r_[np.full(200, common), 1:31]
    assert agreement_with(pd.Series(values), np.arange(230) % 2).groups == groups


@pytest.mark.parametrize("cells", [["a", "a", None], [np.nan] * 3])
def test_a_column_needs_two_values(cells):
    with pytest.raises(InputError, match="fewer than two different values"):
        agreement_with(pd.Series(cells, name="site"), np.array([0, 1, 1]))


def test_clusters_of_columns_have_no_rows_to_compare():
    with pytest.raises(InputError, match="Only clusters of rows"):
        cluster_table(example_table("iris"), 2, objects="columns").against("column")
