"""The pages on normal densities, linear machines, neighbours and PCA, with the reader's own table."""

import contextlib
import io
import re

import numpy as np
import pandas as pd
import pytest
from latex2mathml.converter import convert
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from prcore.display import output
from prcore.display.blocks import Formula, Table, Text
from prcore.io.csv_out import to_csv
from tests.pages.visit import TABS
from tests.pages.your_table import MANUAL, with_table

PAGES = ("iris", "thyroid", "strata", "pca", "parzen", "linear_classifiers")
every_tab = pytest.mark.parametrize(("page", "tab"), [(page, tab) for page, tab in TABS if page in PAGES])
STORY = r"(?i)flower|species|petal|\bcm\b|patient|people|person|blood|strat[au]|metal|soil|rock|mg/kg|digit|pixel|simul"


def parts(sizes=(12, 9, 15), d=3, unit=1.0):
    """Overlapping classes, whose rows are shuffled."""
    rng = np.random.default_rng(0)
    codes = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    X = unit * (10 + rng.normal(size=(len(codes), d)) + codes[:, None])
    return pd.DataFrame(X, columns=[f"Size {chr(65 + j)}" for j in range(d)]).assign(Kind=[f"kind{i}" for i in codes])


def with_marked_up_names():
    table = parts().rename(columns={"Size A": "*a* $x", "Size B": "Row", "Size C": "Decision"})
    return table.replace({"kind0": "**b}_", "kind1": "50% $ & #", "kind2": "both"})


AWKWARD = {
    "huge": parts(unit=1e12),
    "tiny": parts(unit=1e-12),
    "mixed units": parts().assign(**{"Size A": lambda table: table["Size A"] * 1e9}),
    "constant": parts().assign(**{"Size B": 3.0}),
    "one feature": parts(d=1),
    "wide": parts((4, 4), d=20),
    "many classes": parts([5] * 12),
    "small classes": parts((2, 2)),
    "uneven": parts((3, 80)),
    "one of a class": parts((10, 1, 10)),
    "repeated": parts().round(0),
    "marked up": with_marked_up_names(),
}
REFUSALS = r"needs at least \d samples of each class|needs 2 columns of numbers"


@every_tab
def test_a_manuals_table_goes_through_in_its_own_words(page, tab, tmp_path, monkeypatch):
    visit = with_table(page, tab=tab)
    visit.assert_sound()
    shown = [visit.text, visit.advice]
    shown += [widget.label for kind in ("slider", "number_input", "selectbox") for widget in visit.app.main.get(kind)]
    assert not re.findall(STORY, "\n".join(shown))
    assert "pasted" in visit.text and len(to_csv(visit.lab.data()))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(output, "as_png", lambda block: b"")
    with contextlib.redirect_stdout(io.StringIO()):
        scope = {}
        exec(visit.lab.script, scope)
    assert str(scope["result"]) == str(visit.result)


@pytest.mark.sweep
@every_tab
def test_awkward_tables_give_a_result_or_name_the_cause(page, tab):
    for name, table in AWKWARD.items():
        try:
            visit = with_table(page, table, tab=tab)
            visit.assert_sound(REFUSALS if name in ("one feature", "small classes", "one of a class") else None)
            for block in visit.lab.blocks:
                if isinstance(block, Formula):
                    convert(block.latex)
                if isinstance(block, Text):
                    assert not re.search(r"\*\*b}_|\*a\*|50% \$", block.markdown)
            if not visit.lab.hint:
                to_csv(visit.lab.data())
        except AssertionError as failure:
            raise AssertionError(f"With the table “{name}”: {failure}") from failure


def test_the_pooled_model_agrees_with_scikit_learn():
    table = parts()
    X, y = table.iloc[:, :3], table["Kind"]
    trained = with_table("iris", table, tab="mistakes", covariance="pooled").set(n=15).lab.calls[-2][1]
    wrong = LinearDiscriminantAnalysis(priors=[1 / 3] * 3).fit(X, y).predict(X) != y
    assert wrong.any() and trained.mistaken_rows.tolist() == trained.rows[wrong].tolist()


def test_a_small_class_is_still_tested():
    visit = with_table("iris", parts((3, 80)), tab="mistakes")
    assert visit.lab.calls[-2][1].confusion.sum(axis=1)[0] == 1 and "applies to kind0" in visit.text


def test_the_neighbours_agree_with_scikit_learn():
    table = parts((18, 18))
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    right = cross_val_score(model, table.iloc[:, :3], table["Kind"], cv=LeaveOneOut()).sum()
    assert with_table("strata", table, tab="k").result.correct == right


def test_a_map_takes_coordinates_that_are_not_features():
    table = parts().assign(East=np.arange(36.0) ** 2, North=[np.nan, *np.sqrt(np.arange(35))])
    visit = with_table("strata", table, tab="map").set(table_features=["Size A", "Size B"])
    visit.set(across="East").set(up="North").assert_sound()
    drawn = visit.lab.blocks[0].data["layer0"]
    assert sorted(drawn["x"]) == table["East"][1:].tolist() and "of the 36" in visit.finding


def test_the_components_agree_with_scikit_learn_and_need_no_label():
    X = parts(d=4).iloc[:, :4]
    eigenvalues = PCA().fit(X).explained_variance_
    assert with_table("pca", X, tab="scree", matrix="covariance").lab.calls[-2][1].eigenvalues == pytest.approx(
        eigenvalues
    )
    assert with_table("pca", X, tab="kl").result.error == pytest.approx(eigenvalues[2:].sum())


def test_classes_that_take_turns_are_on_both_sides_of_the_test():
    table = pd.DataFrame({"a": [0.1, 5.2, 0.3, 5.1] * 3, "b": np.arange(12) ** 0.5, "Kind": ["p", "q"] * 6})
    assert with_table("pca", table, tab="digits").result.accuracy_with_all == 1


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_the_parzen_estimate_is_in_the_tables_units(unit):
    table = parts(unit=unit)
    windows = with_table("parzen", table, tab="line").lab.calls[-2][1]
    model = KernelDensity(bandwidth=windows.h).fit(table[["Size A"]].to_numpy())
    assert windows.values == pytest.approx(np.exp(model.score_samples(windows.points)))
    assert 0.2 < windows.h / unit < 0.8


@pytest.mark.parametrize(("page", "tab"), [("iris", "flower"), ("thyroid", "diagnose"), ("strata", "sample")])
def test_a_new_sample_is_typed_in_the_tables_units(page, tab):
    visit = with_table(page, parts((15, 15), d=2, unit=1e-9), tab=tab)
    assert re.search(r"(as |\*\*)kind0", visit.set(value_0=8e-9, value_1=8e-9).finding)
    assert re.search(r"(as |\*\*)kind1", visit.set(value_0=1.25e-8, value_1=1.25e-8).finding)


def test_a_small_table_is_stepped_through_whole_and_a_large_one_says_what_it_used():
    assert "15 of the table's 15" in with_table("thyroid", MANUAL).text
    text = with_table("thyroid", parts((200, 200))).text
    assert "uses 250 rows" in text and "60 of the table's 250" in text


def test_a_feature_named_like_one_of_our_columns_does_not_replace_it():
    visit = with_table("strata", with_marked_up_names(), tab="sample")
    table = next(block for block in visit.lab.blocks if isinstance(block, Table))
    assert [name.strip() for name in table.columns] == ["Row", "Class", "Distance", "*a* $x", "Row", "Decision"]


def test_a_fourth_class_is_not_taken_for_a_place_that_no_window_reaches():
    assert "No window reaches" not in with_table("parzen", parts([10] * 5), tab="classifiers").text


def test_widrow_hoff_offers_a_rate_that_suits_large_units():
    visit = with_table("linear_classifiers", parts((9, 9), unit=1e4), tab="widrow", scaled=0)
    assert "diverge" in visit.finding and "diverge" not in visit.set(first_rho=1e-11).finding


def test_the_learning_machine_does_well_on_overlapping_classes_that_are_listed_one_after_the_other():
    table = parts((40, 40)).sort_values("Kind")
    X, y = table.iloc[:, :3], table["Kind"]
    by_fisher = LinearDiscriminantAnalysis().fit(X, y).score(X, y)
    assert min(with_table("thyroid", table, tab="everyone").result["training"].rates) > by_fisher - 0.05


def test_the_perceptron_mixes_a_large_table_and_keeps_the_order_of_a_small_one():
    table = parts((40, 40), d=2).sort_values("Kind")
    visit = with_table("linear_classifiers", table, tab="pocket", standardise=1)
    assert visit.lab.calls[-3][1].signs[:4].tolist() == [1, -1, 1, -1]
    assert visit.set(mixed=False).lab.calls[-3][1].signs[:4].tolist() == [1, 1, 1, 1]
    assert with_table("linear_classifiers", tab="samples").lab.calls[-2][1].signs.tolist() == [1] * 7 + [-1] * 8


@pytest.mark.parametrize("page", ["iris", "thyroid", "strata"])
def test_the_report_states_an_aim_that_suits_the_table(page):
    (aim,) = with_table(page).lab.introduction([Text("About flowers."), Text("Their credit.", "note")])
    assert "sample" in aim.markdown and not re.search(STORY, aim.markdown)
