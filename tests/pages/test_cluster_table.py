from pathlib import Path

import pytest
from sklearn.metrics import adjusted_rand_score

from prcore import Preprocessing, cluster_table, load_dataset
from prcore.studies.groups import Objects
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


def test_the_clusters_are_first_set_against_the_label():
    visit = Visit("cluster_table", tab="against", example="iris")
    table, clusters = (visit.lab.calls[-1][0].settings[name] for name in ("table", "clusters"))
    results = dict(visit.lab.calls)
    expected = adjusted_rand_score(results[table].frame["species"], results[clusters].labels)
    assert f"**{expected:.3g}**" in visit.finding and "helped to make" not in visit.finding
    visit.set(against="petal_length")
    assert "helped to make" in visit.finding and "cut at their quartiles into 4 ranges" in visit.text


def test_many_values_and_gaps_are_all_counted():
    rows = [f"{i % 7}.5,{i % 3}.25,{'' if i < 5 else f'site {i // 2}'},id{i}" for i in range(200)]
    visit = uploaded("sites.csv", "\n".join(["a,b,site,name", *rows]).encode(), tab="against").set(against="site")
    result = visit.result
    assert result.groups[-2:] == ("(60 other values)", "(no value)") and result.counts.sum() == 200
    assert result.colours[-2:] == ("(90 other values)", "(no value)") and "many more groups" in visit.text
    assert "No two rows have the same" in visit.set(against="name").finding


def test_spectra_are_drawn_by_cluster_and_can_be_preprocessed():
    spectra = load_dataset("mayonnaise").iloc[:30, 2::4]
    visit = uploaded("spectra.csv", spectra.to_csv(index=False).encode(), tab="profiles").set(snv=True, derivative=1)
    expected = cluster_table(spectra, preprocessing=Preprocessing(snv=True, derivative=1))
    assert visit.lab.data()["cluster"].tolist() == expected.labels.tolist()
    assert "some of the 30 spectra" in visit.text
    assert next(result for _, result in visit.lab.calls if isinstance(result, Objects)).is_spectrum
