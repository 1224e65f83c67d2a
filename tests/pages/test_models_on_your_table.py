"""Networks, trees, boosting, clustering and ore, on a reader's own table."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from prcore.display.blocks import Text
from prcore.studies.trees.categories import three_ranges
from prcore.studies.trees.outline import threshold_in_words
from tests.pages.visit import tabs_of
from tests.pages.your_table import MANUAL, with_table

BOLTS = pd.read_csv(io.StringIO(MANUAL), sep="\t")
PAGES = ("neural_networks", "trees", "adaboost", "clustering", "ore")
# Quinlan's fourteen Saturday mornings (Induction of Decision Trees, 1986).
WEATHER = pd.DataFrame(
    {
        "Outlook": [{"s": "sunny", "o": "overcast", "r": "rain"}[day] for day in "ssorrrossrsoor"],
        "Humidity": [{"h": "high", "n": "normal"}[day] for day in "hhhhnnnhnnnhnh"],
        "Windy": [{"c": "calm", "w": "windy"}[day] for day in "cwcccwwcccwwcw"],
        "Class": list("NNPPPNPNPPPPPN"),
    }
)


def soil(n=60):
    """Rows in two patches of a map, one of which is rich in zinc and lead."""
    rng = np.random.default_rng(0)
    rich = np.arange(n) % 2
    metals = {name: (20 + 60 * rich + rng.normal(0, 3, n)).round(1) for name in ("Zn", "Pb")}
    places = {"Easting (m)": 5000 * rich + rng.integers(0, 900, n), "Northing (m)": rng.integers(0, 900, n)}
    return pd.DataFrame({**places, **metals, "Mn": rng.normal(300, 3, n).round()})


@pytest.mark.parametrize("page", PAGES)
def test_every_tab_works_in_the_tables_own_words(page):
    table = BOLTS.set_axis(["**a** $x_1", "Point", "Use"], axis=1).replace({"bolt": "[b](u)", "nut": "a_b}"})
    visit = with_table(page, table)
    for tab in tabs_of(page):
        visit.app.query_params["tab"] = tab
        visit.run().assert_sound()
        markdown = " ".join(block.markdown for block in visit.lab.blocks if isinstance(block, Text))
        assert visit.lab.id == tab and "15 rows" in markdown
        assert "**a**" not in markdown and "[b](u)" not in markdown
        assert not re.search(r"(?i)\b(cars?|cores?|nickel|simulated|diabetes)\b", visit.text + visit.advice)
        assert visit.lab.data().columns.is_unique


def test_id3_finds_quinlans_tree():
    visit = with_table("trees", WEATHER, tab="id3")
    assert visit.result.working.impurity == pytest.approx(0.940, abs=1e-3)
    assert visit.result.gains == pytest.approx({"Outlook": 0.246, "Humidity": 0.151, "Windy": 0.048}, abs=1e-3)
    assert "Outlook = rain and Windy = windy | N | 2" in visit.text and len(visit.result.rules) == 5


def test_id3_says_that_it_cut_numbers_into_ranges():
    visit = with_table("trees", soil().assign(Class=["poor", "rich"] * 30), tab="id3")
    assert "cut into ranges" in visit.text
    assert three_ranges(np.arange(9.0)).tolist() == ["≤ 2.5"] * 3 + ["2.5 … 5.5"] * 3 + ["> 5.5"] * 3
    assert set(three_ranges(np.r_[np.arange(9.0), [9] * 99])) == {"≤ 8.5", "> 8.5"}


@pytest.mark.parametrize(
    ("low", "high", "written"), [(1, 2, "1.5"), (2021, 2022, "2021.5"), (1e-9, 2e-9, "1.5e−9"), (1 / 3, 1, "0.6667")]
)
def test_a_written_threshold_lies_between_its_samples(low, high, written):
    assert threshold_in_words((low + high) / 2, np.array([low, high])) == written


def test_regression_predicts_the_chosen_column():
    table = soil()
    fit = with_table("trees", table, tab="regression").set(table_target="Pb").set(table_feature="Zn").result
    reference = DecisionTreeRegressor(max_depth=3).fit(table[["Zn"]][fit.training], table["Pb"][fit.training])
    errors = (reference.predict(table[["Zn"]]) - table["Pb"])[fit.training]
    assert fit.axes == ("Zn", "Pb") and fit.training_error == pytest.approx(np.sqrt(np.mean(errors**2)))


def test_the_linear_fit_holds_in_any_units():
    table = soil()[["Mn", "Zn", "Pb"]]
    result = with_table("neural_networks", table * [1e-12, 1e9, 1], tab="regression").result
    seen = result.problem.training
    predicted = LinearRegression().fit(table[["Mn", "Zn"]][seen], table["Pb"][seen]).predict(table[["Mn", "Zn"]])
    assert result.linear_error == pytest.approx(np.sqrt(np.mean((predicted - table["Pb"])[~seen] ** 2)))


def test_a_typed_truth_table_keeps_its_zeros_and_ones():
    table = pd.DataFrame({"p": [0, 0, 1, 1], "q": [0, 1, 0, 1], "Class": [0, 1, 1, 1]})
    visit = with_table("neural_networks", table, tab="neuron")
    assert "4 of 4" in visit.finding and "1 | 1 | 1.5 | 0.818 | 1" in visit.text
    with_table("trees", table, tab="forest", trees=2).assert_sound()


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_k_means_needs_no_label_and_keeps_the_unit(unit):
    points = BOLTS.iloc[:, :2] * unit
    visit = with_table("clustering", points, tab="starts", k=2)
    assert visit.result.least / unit**2 == pytest.approx(
        KMeans(2, n_init=20, random_state=0).fit(points / unit).inertia_
    )
    assert "standardised" in visit.set(standardise=True).lab.data().columns[0]


def test_one_pass_on_a_table_is_single_linkage_under_its_own_names():
    table = soil(8)[["Zn", "Pb", "Mn"]].assign(ID=[f"ZK{i}" for i in range(8)])
    visit = with_table("ore", table, tab="spanning", scale=0, log=0)
    cores = visit.lab.calls[-2][1]
    distances = linkage(table.iloc[:, :3], "single")[:, 2]
    assert cores.names == tuple(table["ID"])
    assert cores.top.levels / cores.top.levels[-1] == pytest.approx(distances / distances[-1])


def test_one_pass_says_how_much_of_a_large_table_it_used():
    assert "it uses 18 rows" in with_table("ore", soil()).text


def test_the_map_keeps_coordinates_out_of_the_clusters():
    table = soil().astype(float)
    table.iloc[0, 0] = np.nan
    table = table.assign(Farm=list("uvw") * 20, Crop=list("ppqq") * 15)
    visit = with_table("ore", table, tab="map", k=2)
    assert "100.0% of the rows" in visit.finding and "never saw the map" in visit.finding
    assert "Each category" not in visit.text
    assert "1 row has no place on the map" in visit.text
    assert "no test of them" in visit.set(table_east="Zn").finding
    assert "Cluster 1 holds Zn and Pb" in visit.set(objects="columns").finding
