import numpy as np
import pandas as pd
import pytest
from scipy.signal import savgol_filter
from scipy.stats import gmean, zscore

from prcore import InputError, NearestCentroid, Preprocessing, TableClassifier, cluster_table, compare
from prcore.features.spectral import derivative_along
from prcore.paths import APP
from prcore.tabular.encoding import Encoder, Schema
from prcore.tabular.plan import make_plan
from prcore.tabular.wavelengths import spectrum_in
from tests.spectra import diluted_assays, scattered_spectra

SPECTRA = scattered_spectra()
ASSAYS = diluted_assays()
PARTS = ["Cu", "Zn", "As", "Fe"]
CLR = Preprocessing(clr=True)


def found_in(headings):
    return spectrum_in(pd.DataFrame(np.ones((2, len(headings))), columns=headings), headings)


def encoded(frame, preprocessing, rows=None):
    schema = Schema.of(frame, None, preprocessing)
    coded = schema.matrix(frame)
    return Encoder(scale=False, log=True).fit_coded(schema, coded, rows).transform_coded(coded)


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        ("{}", ""),
        ("{}.5", ""),
        ("{},5", ""),
        ("X{}", ""),
        ("wavelength_{}", ""),
        ("{}nm", "nm"),
        ("NIR.{} nm", "nm"),
        ("A({} nm)", "nm"),
        ("波长{}纳米", "nm"),
        ("{} µm", "µm"),
        ("{} cm-1", "cm⁻¹"),
        ("{} cm⁻¹", "cm⁻¹"),
        ("{} (cm^-1)", "cm⁻¹"),
        ("{} 1/cm", "cm⁻¹"),
        ("Wavenumber {}", "cm⁻¹"),
    ],
)
@pytest.mark.parametrize("step", [4, -4])
def test_wavelengths_are_known_by_their_headings(heading, unit, step):
    readings = found_in(["pH", "Fe56", *(heading.format(1100 + step * i) for i in range(20))])
    assert (len(readings.names), readings.unit, readings.falling) == (20, unit, step < 0)
    assert np.allclose(np.diff(readings.wavelengths), 4)


def test_a_turned_table_has_its_unit_in_the_corner():
    assert found_in(["Wavenumbers", *range(800, 900, 2)]).unit == "cm⁻¹"
    assert found_in(["Laser wavelength (nm)", *range(800, 900, 2)]).unit == ""


@pytest.mark.parametrize(
    "headings",
    [
        list(range(64)),
        [f"x{i}" for i in range(1, 300)],
        [f"Q{i}" for i in range(101, 130)],
        [f"column {i}" for i in range(2, 40)],
        [f"gene_{i}" for i in range(1000, 1100)],
        [str(year) for year in range(1990, 2025)],
        ["1100", "1200", "1300"],
    ],
)
def test_other_numbered_columns_are_not_taken_for_a_spectrum(headings):
    assert found_in(headings) is None


@pytest.mark.parametrize("order", [1, 2])
def test_the_range_then_snv_then_the_derivative_match_scipy_in_either_direction(order):
    X = SPECTRA.iloc[:, 2:]
    wanted = savgol_filter(zscore(X.loc[:, "1040":"1160"], axis=1, ddof=1), 7, 2, order, delta=4)
    preprocessing = Preprocessing((1040, 1160), snv=True, derivative=order, window=7)
    assert np.allclose(encoded(X, preprocessing), wanted)
    assert np.allclose(encoded(X.iloc[:, ::-1], preprocessing), wanted[:, ::-1])


def test_a_derivative_allows_for_uneven_spacing_and_does_not_reach_across_a_cut():
    uneven = 1e7 / np.arange(9000, 4000, -10)
    assert np.allclose(derivative_along(uneven[None] ** 2, uneven, 1, 5), 2 * uneven, rtol=1e-4)
    assert np.allclose(
        derivative_along(uneven[None] ** 2, uneven, 2, 5)[:, 2:-2], 2, rtol=1e-5
    )  # the ends share a parabola
    cut = np.r_[0:20, 50:56, 90.0]
    slopes = derivative_along(np.where(cut < 30, 3 * cut, 1000 - cut)[None], cut, 1)
    assert np.allclose(slopes, [3] * 20 + [-1] * 6 + [0])


def test_a_gap_in_a_spectrum_is_bridged_and_an_empty_row_has_no_measurement():
    frame = SPECTRA.copy()
    frame.loc[0, "1020"] = np.nan
    frame.iloc[1, 2:] = np.nan
    classifier = TableClassifier(preprocessing=Preprocessing(snv=True)).fit(SPECTRA, "class")
    halfway = SPECTRA[:1].assign(**{"1020": (SPECTRA["1016"] + SPECTRA["1024"]) / 2})
    assert np.allclose(classifier.coded(frame[:1]), classifier.coded(halfway))
    assert classifier.annotate(frame[:2], warn=False)["predicted class"].tolist() == ["pure", "no measurement"]
    for tables in ({"table": frame}, {"table": SPECTRA, "test": frame}):
        assert "1 spectrum has gaps" in str(make_plan(**tables, preprocessing=Preprocessing(snv=True)))


@pytest.mark.parametrize("rows", [7, 50, 401])
def test_copies_of_a_spectrum_are_still_copies_after_preprocessing(rows):
    X = np.random.default_rng(0).normal(size=(rows, 1000))
    X[[3, -1]] = X[0]
    frame = pd.DataFrame(X, columns=range(2000, 3000)).assign(label=np.arange(rows) % 2)
    plan = make_plan(frame, "label", preprocessing=Preprocessing(snv=True, derivative=2))
    assert plan.units[0] == plan.units[3] == plan.units[-1]
    with_test = make_plan(frame, "label", test=frame[:5], preprocessing=Preprocessing(snv=True, derivative=2))
    assert "5 test rows are also in the training table" in str(with_test)


@pytest.mark.parametrize(("frame", "preprocessing"), [(SPECTRA, Preprocessing(snv=True)), (ASSAYS, CLR)])
def test_preprocessing_finds_what_scatter_or_dilution_hides(frame, preprocessing):
    def score(**settings):
        return compare(frame, models=["centroid"], **settings).set_index("model").accuracy["Nearest centroid"]

    assert score() < 0.8 and score(preprocessing=preprocessing) == 1


def test_new_rows_and_test_tables_are_treated_alike_and_need_only_the_range():
    preprocessing = Preprocessing((1020, 1150), snv=True, derivative=1)
    new = scattered_spectra(seed=1).drop(columns=["sample", "1000", "1196"]).iloc[:, ::-1]
    new.iloc[:, :-1] *= 100  # SNV removes the unit
    assert TableClassifier(NearestCentroid(), preprocessing=preprocessing).fit(SPECTRA).score(new) == 1
    assert compare(SPECTRA, models=["centroid"], test=new, preprocessing=preprocessing).accuracy.max() == 1


def test_the_centred_log_ratio_is_its_definition_and_leaves_other_columns_alone():
    X = ASSAYS[PARTS].to_numpy()
    frame = ASSAYS[PARTS].assign(delta=np.linspace(-5, 5, len(X)))
    assert np.allclose(encoded(frame, CLR), np.column_stack([np.log(X / gmean(X, axis=1)[:, None]), frame.delta]))
    two = encoded(frame, Preprocessing(clr=["cu", "Zn"]))
    assert np.allclose(two[:, 0], np.log(X[:, 0] / X[:, 1]) / 2)


def test_what_stands_in_for_zero_is_learned_from_the_training_rows_alone():
    frame = pd.DataFrame({"a": [4.0, 0, 8, 0.001, -1], "b": 2.0})
    ratios = encoded(frame, Preprocessing(clr=["a", "b"]), rows=np.arange(3))
    assert np.allclose(np.exp(2 * ratios[:, 0]), [2, 1, 4, 0.0005, 1])


def test_a_missing_part_does_not_move_the_others():
    frame = pd.DataFrame(np.outer([1, 10, 100, 1000], [1.0, 2, 5000]))
    whole = encoded(frame, CLR)
    frame.iloc[3, 2] = frame.iloc[0, 0] = np.nan
    assert np.allclose(encoded(frame, CLR), whole)


def test_a_part_that_training_never_detected_says_nothing():
    frame = ASSAYS[PARTS].assign(Au=[0.0] * 59 + [3.0])
    ratios = encoded(frame, CLR, rows=np.arange(50))
    assert np.allclose(ratios[:, :4], encoded(ASSAYS[PARTS], CLR)) and not ratios[:, 4].any()


def test_the_notes_say_what_was_done():
    frame = ASSAYS.assign(delta=np.linspace(-5, 5, 60))
    frame.loc[:2, "As"] = [0, 0, np.nan]
    notes = " ".join(make_plan(frame, preprocessing=CLR).notes)
    assert all(part in notes for part in ("log-ratio", "keep “delta” out", "2 values of zero", "1 row lacks"))
    assert "Logarithms" not in notes


@pytest.mark.parametrize(
    ("frame", "settings", "cause"),
    [
        (ASSAYS, {"snv": True}, "headed by wavelengths"),
        (SPECTRA, {"band": (1, 2)}, "run from 1000 to 1196"),
        (SPECTRA, {"band": 1100}, "two numbers"),
        (SPECTRA, {"derivative": 1, "window": 8}, "odd"),
        (SPECTRA, {"snv": True, "clr": True}, "choose one kind"),
        (ASSAYS, {"clr": ["Cu"]}, "at least two parts"),
        (ASSAYS, {"clr": ["Cu", "type"]}, "not “type”"),
        (ASSAYS, {"clr": ["Cu", "Pb"]}, "lacks the column"),
    ],
)
def test_a_preprocessing_that_cannot_be_done_names_the_cause(frame, settings, cause):
    with pytest.raises(InputError, match=cause):
        compare(frame, preprocessing=Preprocessing(**settings))


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SPECTRA.to_csv("spectra.csv", index=False)
    manual = (APP / "docs" / "classifying-tables.md").read_text("utf-8")
    names = {}
    exec(manual.partition("## Spectra\n\n```python\n")[2].partition("```")[0], names)
    assert names["classifier"].features_[0] == "1020" and names["classifier"].score(SPECTRA) == 1


def test_a_column_that_names_the_samples_is_not_clustered_by():
    frame = pd.DataFrame({"deposit": [f"D{row % 12}" for row in range(60)]}).join(ASSAYS)
    found = cluster_table(frame, 2, preprocessing=CLR)
    assert "“deposit” is left out. It holds codes or names." in found.notes
    assert pd.crosstab(found.labels, frame.type).max().tolist() == [30, 30]
