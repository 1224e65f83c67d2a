from pathlib import Path

import pytest

from tests.pages.visit import Visit, tabs_of
from ui.server import cache

TABLES = Path(__file__).parents[1] / "inputs" / "tables"


def uploaded(name, data=None, **link):
    visit = Visit("cluster_table", **link)
    visit.app.file_uploader[0].set_value((name, data or (TABLES / name).read_bytes(), "text/plain"))
    return visit.run()


def test_settings_neither_reread_the_file_nor_reach_the_link_or_the_shared_cache():
    visit = uploaded("one_typo.csv")
    table, shared = visit.lab.calls[0][1], cache.shared.size
    visit.set(method="mixture", k=2)
    assert visit.lab.calls[0][1] is table and cache.shared.size == shared and list(visit.app.query_params) == ["upload"]
    assert list(visit.lab.data())[-3:] == ["cluster", "membership 1", "membership 2"]
    assert r"3\.l" in visit.text


def test_a_bad_second_file_keeps_the_first():
    visit = uploaded("clean.csv")
    visit.app.file_uploader[0].set_value(("empty.csv", b"a,b\n", "text/csv"))
    assert "24 rows" in visit.run().finding and "no rows" in visit.text


@pytest.mark.parametrize("tab", tabs_of("cluster_table"))
@pytest.mark.parametrize(
    ("data", "hint"),
    [
        (b"a,b\n1.5,2\n", "Choose at least 1 option under “Features”"),
        (b"a\n1.5\n2.5\n7\n8.5\n", None),
        (b"a,b\n" + b"1.5,2\n" * 5, "Choose at least 1 option under “Features”"),
        (b"colour,shape\n" + b"red,round\nblue,flat\nred,flat\ngreen,round\n" * 3, None),
        (b"Cluster,Size,**x**\n1.5,2,\n1e99,3.5,4\n,1,2.5\n7,,1\n2,2,2\n", None),
    ],
    ids=["one row", "one column", "all equal", "only words", "awkward"],
)
def test_odd_tables_get_a_result_or_a_hint(tab, data, hint):
    uploaded("odd.csv", data, tab=tab).assert_sound(hint)
