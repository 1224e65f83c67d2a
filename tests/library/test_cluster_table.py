import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from prcore import InputError, Preprocessing, load_dataset, read_table
from prcore.cluster import methods
from prcore.cluster.methods import METHODS
from prcore.tabular.clustering import cluster_table, prepare
from tests.tables import INPUTS


def clouds(n, d):
    rng, truth = np.random.default_rng(0), np.arange(n) % 6 // 3 + np.arange(n) % 6 // 5
    return pd.DataFrame(rng.normal(size=(n, d)) + 20 * rng.normal(size=(3, d))[truth]).add_prefix("x"), truth


def test_iris_unscaled_is_the_reference_and_keeps_its_columns():
    iris = load_dataset("iris")
    result = cluster_table(iris, 3, scale=False)
    assert np.bincount(result.labels).tolist() == [0, 62, 50, 38]
    assert result.silhouette == pytest.approx(0.5528, abs=1e-4)
    assert result.frame.drop(columns="cluster").equals(iris) and "species" in result.notes[0]


@pytest.mark.parametrize("method", METHODS)
def test_every_row_of_a_long_table_gets_its_cluster(method, monkeypatch):
    monkeypatch.setattr(methods, "SAMPLE", 200)
    monkeypatch.setattr(methods, "LARGE_SAMPLE", 500)
    frame, truth = clouds(3000, 4)
    result = cluster_table(frame, 3, method)
    assert (result.labels == truth + 1).all()
    assert any("sample" in note for note in result.notes) == (method != "kmeans")


@pytest.mark.parametrize("method", METHODS)
def test_a_wide_table(method):
    frame, truth = clouds(36, 300)
    assert adjusted_rand_score(cluster_table(frame, 3, method).labels, truth) == 1


def test_gaps_and_categories_lose_no_row():
    result = cluster_table(load_dataset("penguins"), 3, "fuzzy")
    assert len(result.frame) == 344 and result.frame.filter(like="membership").sum(axis=1).between(0.999, 1.001).all()
    assert "Filled 8 gaps" in " ".join(result.notes)


def test_columns_by_correlation():
    humus, elements = load_dataset("kola").query("layer == 'humus'"), ["ni", "cu", "co", "cr", "s", "as"]
    result = cluster_table(humus, 2, "single", features=elements, log=True, objects="columns", metric="correlation")
    assert result.frame.query("cluster == 2")["column"].tolist() == ["S"]


def test_a_surveys_last_answer_is_no_label():
    table = read_table(INPUTS / "survey.csv")
    assert prepare(table, None, None, True, "rows", "euclidean").columns == ("Q1", "Q2", "Q3", "Q4", "Q5", "Q6")
    assert cluster_table(table).notes == ("“Respondent” is left out. It holds codes or names.",)


@pytest.mark.parametrize(("name", "label"), [("matlab_ascii.txt", "column 5"), ("x_and_y.mat", "Y")])
def test_a_label_in_numbers_is_left_out_with_a_note(name, label):
    assert cluster_table(read_table(INPUTS / name)).notes == (f"“{label}” is left out. It looks like a label.",)


@pytest.mark.parametrize("seed", range(5))
def test_skewed_columns_get_logarithms_unless_that_is_refused(seed):
    rng = np.random.default_rng(seed)
    truth = np.arange(150) % 3
    frame = pd.DataFrame(10 ** (1.5 * np.eye(3)[truth] + rng.normal(0, 0.35, (150, 3))), columns=["Ni", "Cu", "As"])
    result = cluster_table(frame)
    assert adjusted_rand_score(result.labels, truth) > 0.95 and "logarithms of “Ni”, “Cu” and “As”" in result.notes[0]
    assert adjusted_rand_score(cluster_table(frame, log=False).labels, truth) < 0.8


@pytest.mark.parametrize("name", ["iris", "penguins"])
def test_ordinary_columns_get_no_logarithms(name):
    table = load_dataset(name)
    assert (cluster_table(table).labels == cluster_table(table, log=False).labels).all()


def test_logarithms_cope_with_zeros_and_negative_values():
    frame = pd.DataFrame({"a": [1.0, 10, 100], "b": [0.0, 2, 9], "c": [-1.0, 0, 1]})
    data = prepare(frame, list(frame), True, False, "rows", "euclidean")
    assert pytest.approx(np.array([[0, 1, 2], np.log10([1, 3, 10]), [-1, 0, 1]])) == data.points.T
    assert "“c”" in data.notes[0] and "“b”" in data.notes[1] and frame["a"].tolist() == [1, 10, 100]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"n_clusters": 9}, "ask for 3 or fewer"),
        ({"features": []}, "at least one"),
        ({"features": ["a"], "objects": "columns"}, "only one"),
        ({"metric": "correlation"}, "fewer than 3"),
        ({"method": "dbscan"}, "must be one of"),
    ],
)
def test_refusals_name_the_cause(options, words):
    with pytest.raises(InputError, match=words):
        cluster_table(pd.DataFrame({"a": [0.5, 1.5, 4], "b": [2.5, 1, 7]}), **options)


def test_spectra_are_clustered_after_the_range_and_snv():
    frame = load_dataset("mayonnaise").iloc[:40, 2:]
    kept = frame.loc[:, "1200":"1400"].to_numpy()
    expected = (kept - kept.mean(axis=1, keepdims=True)) / kept.std(axis=1, keepdims=True)
    data = prepare(frame, None, True, False, "rows", "euclidean", Preprocessing(band=(1200, 1400), snv=True))
    assert data.columns[0] == "1200" and data.points.shape == kept.shape
    assert data.points / data.points.std(axis=1, keepdims=True) == pytest.approx(expected)


def test_log_ratios_group_by_composition_and_not_by_dilution():
    rng = np.random.default_rng(0)
    kinds = np.repeat([0, 1], [30, 20])
    parts = np.array([[1, 2, 3], [2, 2, 2]])[kinds] * rng.lognormal(0, 0.03, (50, 3)) * rng.lognormal(0, 2, (50, 1))
    frame = pd.DataFrame(parts, columns=["Cu", "Zn", "Pb"]).assign(kind=np.array(["a", "b"])[kinds])
    assert cluster_table(frame, 2).against("kind").adjusted_rand < 0.2
    assert cluster_table(frame, 2, log=True, preprocessing=Preprocessing(clr=True)).against("kind").adjusted_rand == 1
