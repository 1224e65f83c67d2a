"""The defaults of compare and TableClassifier, on seeded simulations where the truth is known."""

import numpy as np
import pandas as pd
import pytest

from prcore import KNN, SVM, GaussianBayes, InputError, TableClassifier, compare, load_dataset, read_table
from prcore.evaluate.calibration import reliability
from prcore.evaluate.metrics import balanced_accuracy
from prcore.tabular.encoding import Encoder
from prcore.tabular.logarithms import skewed
from prcore.tabular.methods import METHODS
from prcore.tabular.permutation import permutation_test, shuffled_labels
from prcore.tabular.plan import make_plan
from tests.tables import CLEAN, INPUTS

QUICK = ["centroid", "fisher", "bayes", "tree", "knn", "svm"]


def normal_classes(sizes, apart, d=4, seed=0):
    """Class i is shifted along feature i, so that any two means are `apart`."""
    labels = np.repeat(np.arange(len(sizes)), sizes)
    X = np.random.default_rng(seed).normal(size=(len(labels), d)) + apart / 2**0.5 * np.eye(d)[labels]
    return pd.DataFrame(X).add_prefix("x").assign(label=labels)


def replicates(seed, specimens=30, wobble=0.1):
    """Random labels, with from 2 to 8 measurements of each specimen, in random order."""
    rng = np.random.default_rng(seed)
    which = rng.permutation(np.repeat(np.arange(specimens), rng.integers(2, 9, specimens)))
    frame = normal_classes([specimens // 2] * 2, 0, seed=seed).iloc[which].reset_index(drop=True)
    frame.iloc[:, :4] += rng.normal(0, wobble, (len(which), 4))
    return frame, which


def group_of(frame, label="label"):
    return make_plan(frame, label).examples.group


@pytest.mark.parametrize(
    ("heading", "name"),
    [("patient_id", int), ("Sample", float), ("core", int), ("core", "C{}".format), ("farm", lambda i: "ab" * (i + 1))],
)
def test_replicates_are_found_by_heading_or_by_likeness(heading, name):
    for seed in range(10):
        frame, which = replicates(seed)
        frame[heading] = [name(i) for i in which]
        frame.loc[0, "label"] = 1 - frame.label[0]  # one slip does not hide them
        plan = make_plan(frame, "label")
        assert plan.examples.group == heading and heading not in plan.examples.schema.names
        assert (pd.Series(plan.fold).groupby(which).nunique() == 1).all()


def test_of_patients_and_their_specimens_the_patients_are_kept_together():
    frame, which = replicates(0, 60)
    assert group_of(frame.assign(specimen=which, patient=which // 2)) == "patient"


@pytest.mark.parametrize("seed", range(10))
def test_ordinary_categories_and_measurements_are_not_replicates(seed):
    rng = np.random.default_rng(seed)
    frame = normal_classes([150, 150], 2, seed=seed)
    age = rng.integers(20, 45, 300) + 25 * frame.label
    kinds = np.array(["ash", "oak", "elm", "yew", "fir", "box", "bay", "fig", "lime", "pine", "teak", "palm"])
    ordinary = {
        "age": age,  # it settles the class, and height follows it
        "height": age + rng.normal(size=300),
        "wood": kinds[rng.integers(0, 6, 300) + 6 * frame.label],  # this too settles the class
        "county": kinds[rng.integers(0, 12, 300)],
        "count": rng.integers(0, 400, 300),
        "copy": frame.label.map({0: "A1", 1: "B2"}),
    }
    table = frame.assign(**ordinary)
    assert group_of(table) is None
    assert (
        group_of(frame.assign(dose=10 * (frame.index // 5), Sample=np.repeat(["blood", "hair", "bone"], [150, 75, 75])))
        is None
    )
    assert group_of(table.sort_values("wood").assign(No=range(300))) is None
    assert group_of(pd.concat([table, table])) is None
    assert group_of(normal_classes([297, 3], 2, seed=seed).assign(count=ordinary["count"])) is None


@pytest.mark.parametrize("name", ["iris", "wine", "penguins", "car", "digits", "kola", "thyroid"])
def test_bundled_tables_have_no_replicates(name):
    assert group_of(load_dataset(name), None) is None


def test_the_file_of_replicates_with_random_labels():
    table = read_table(INPUTS / "replicates_random_labels.csv")
    result = compare(table)
    assert result.attrs["expected"]["could_be_luck"] and "“patient_id” are kept together" in result.attrs["notes"][0]
    assert (result.high - result.low).min() > 0.2  # as for 40 patients, not 200 rows
    assert compare(table, models=["parzen"], group=False).accuracy[0] == 1
    assert TableClassifier(KNN()).fit(table).predict_proba(table).max() < 0.8


@pytest.mark.sweep
def test_replicates_with_random_labels_average_chance():
    expected = []
    for seed in range(25):
        frame, which = replicates(seed)
        expected.append(compare(frame.assign(core=which), "label", models=QUICK, random_state=seed).attrs["expected"])
    assert np.mean([found["score"] for found in expected]) == pytest.approx(0.5, abs=0.05)
    assert sum(found["could_be_luck"] for found in expected) >= 24


def test_groups_in_both_the_training_and_the_test_table_are_pointed_out():
    frame, which = replicates(0)
    frame["patient"] = which
    notes = compare(frame[::2], "label", test=frame[1::2], models=["knn"]).attrs["notes"]
    assert any("have a “patient” that is also in the training table" in note for note in notes)
    apart = compare(frame[which % 2 == 0], "label", test=frame[which % 2 == 1], models=["knn"])
    assert not any("also in" in note for note in apart.attrs["notes"])
    assert apart.high[0] - apart.low[0] > 0.35  # fifteen patients


@pytest.mark.sweep
def test_the_headline_averages_chance_on_shuffled_labels():
    results = [compare(normal_classes([15, 15], 0, seed=seed), "label") for seed in range(120)]
    expected = [result.attrs["expected"] for result in results]
    assert np.mean([result.accuracy[0] for result in results]) > 0.6
    assert np.mean([found["score"] for found in expected]) == pytest.approx(0.5, abs=0.025)
    assert np.mean([found["low"] < 0.5 < found["high"] for found in expected]) > 0.9
    assert np.mean([found["could_be_luck"] for found in expected]) > 0.97


@pytest.mark.sweep
@pytest.mark.parametrize("sizes", [(30, 30), (180, 20)])
def test_the_headline_is_no_more_than_the_chosen_model_gets_on_new_samples(sizes):
    errors, ids = [], {method.title: id for id, method in METHODS.items()}
    new = normal_classes([1000, 1000], 1.5, seed=1000)
    for seed in range(40):
        frame = normal_classes(sizes, 1.5, seed=seed)
        expected = compare(frame, "label").attrs["expected"]
        classifier = TableClassifier(METHODS[ids[expected["model"]]].model()).fit(frame, "label")
        errors.append(expected["score"] - np.mean(classifier.predict(new) == new.label))
    assert -0.05 < np.mean(errors) < 0.01  # it errs low, partly because each fold trains on four fifths of the rows


def test_the_file_with_a_rare_class():
    table = read_table(INPUTS / "rare_class.csv")
    result = compare(table)
    assert result.attrs["expected"]["measure"] == "balanced_accuracy" and result.attrs["expected"]["score"] > 0.7
    assert result.attrs["recall"]["faulty"] > 0.7 and result.balanced_accuracy.is_monotonic_decreasing
    assert compare(table, models=["svm"], balanced=False).attrs["recall"]["faulty"] < 0.1


@pytest.mark.filterwarnings("ignore:.*far outside")
@pytest.mark.parametrize("id", METHODS)
def test_every_method_finds_a_rare_class(id):
    new, scores = normal_classes([500, 500], 2, seed=100), []
    for seed in range(4):
        classifier = TableClassifier(METHODS[id].model()).fit(normal_classes([355, 25], 2, seed=seed), "label")
        scores.append(balanced_accuracy(new.label, classifier.predict(new)))
    assert classifier.balanced_ and np.mean(scores) > 0.73  # Bayes' rule gets 0.84


def test_a_sample_of_a_long_table_keeps_its_rare_class():
    frame = normal_classes([5970, 30], 3)
    classifier = TableClassifier(KNN(), max_rows=200).fit(frame, "label")
    assert classifier.predict(frame[frame.label == 1]).mean() > 0.8
    assert classifier.predict_proba(frame)[:, 1].mean() == pytest.approx(0.005, abs=0.002)


def test_a_stray_class_does_not_make_the_classes_uneven():
    assert not make_plan(normal_classes([50, 40, 3], 2), "label").balanced
    assert make_plan(normal_classes([50, 3], 2), "label").balanced


def test_a_threshold_is_on_the_probability_of_the_rarer_class():
    frame = normal_classes([40, 200], 1.5)
    for threshold in (0.05, 0.5):
        classifier = TableClassifier(SVM(), threshold=threshold).fit(frame, "label")
        assert ((classifier.predict(frame) == 0) == (classifier.predict_proba(frame)[:, 0] > threshold)).all()
    with pytest.raises(InputError, match="two classes"):
        TableClassifier(threshold=0.5).fit(CLEAN)


def test_a_models_own_priors_stand_and_show_in_its_probabilities():
    frame = normal_classes([360, 40], 1.5)
    own = TableClassifier(GaussianBayes(priors=[0.2, 0.8])).fit(frame, "label")
    assert not own.balanced_ and own.predict(frame).mean() > 0.45
    assert own.predict_proba(frame)[:, 1].mean() > 0.45


@pytest.mark.filterwarnings("ignore:.*far outside")
@pytest.mark.parametrize("shares", [(1, 1), (2, 2, 1), (9, 1)], ids=str)
@pytest.mark.parametrize("id", METHODS)
def test_probabilities_mean_what_they_say(id, shares):
    sizes = 400 * np.array(shares) // sum(shares)
    new, stated = normal_classes(5 * sizes, 2, seed=100), []
    for seed in range(3):
        classifier = TableClassifier(METHODS[id].model()).fit(normal_classes(sizes, 2, seed=seed), "label")
        stated.append(classifier.predict_proba(new))
    assert classifier.balanced_ or (stated[-1].argmax(axis=1) == classifier.predict(new)).all()
    happened = np.tile(np.eye(len(sizes))[new.label], (3, 1))
    said, seen, counts = reliability(np.concatenate(stated).ravel(), happened.ravel())
    assert counts @ abs(said - seen) / counts.sum() < 0.04


@pytest.mark.filterwarnings("ignore:.*far outside")
@pytest.mark.parametrize(("n", "d"), [(40, 4), (300, 4), (60, 300)])
def test_one_ordinary_row_in_twenty_is_unfamiliar_and_most_of_a_new_class(n, d):
    alarms, found = [], []
    for seed in range(12):
        apart = 8 + d**0.5 / 2
        everything = normal_classes([300, 300, 50], apart, d, seed)
        known = everything[everything.label < 2]
        trained = known.sample(n, random_state=seed)
        marked = TableClassifier().fit(trained, "label").annotate(everything).unfamiliar
        assert marked.dtype == bool
        alarms.append(marked[known.index.difference(trained.index)].mean())
        found.append(marked[everything.label == 2].mean())
    assert 0.02 < np.mean(alarms) < 0.08 and np.mean(found) > 0.9


def test_new_specimens_are_not_unfamiliar_merely_for_being_new():
    alarms = []
    for seed in range(10):
        frame, which = replicates(seed, 200)
        classifier = TableClassifier().fit(frame.assign(specimen=which)[which % 5 == 0], "label")
        alarms.append(classifier.annotate(frame[which % 5 > 0], warn=False).unfamiliar.mean())
    assert 0.02 < np.mean(alarms) < 0.09


def test_one_more_column_changes_little():
    spectra = load_dataset("mayonnaise").drop(columns="train")
    narrow = ["fisher", "least_squares", "bayes", "naive_bayes"]
    for width in (32, 100, 200):
        before, after = (compare(spectra.iloc[:, : 1 + w], "oil_type", models=narrow) for w in (width, width + 1))
        assert abs(before.set_index("model").accuracy - after.set_index("model").accuracy).max() < 0.07
    assert before.accuracy[0] > 0.95


def test_which_columns_are_skewed():
    rng = np.random.default_rng(0)
    trace = rng.lognormal(0, 2, 500)
    columns = [trace, np.where(trace < 0.05, 0, trace), np.where(trace < 1, np.nan, trace)]
    columns += [trace - 1, rng.normal(10, 1, 500), 1.0 * (trace > 30), np.full(500, 0.1), np.full(500, np.nan)]
    assert skewed(np.column_stack(columns)).tolist() == [True] * 3 + [False] * 5
    encoder = Encoder(log=True).fit(pd.DataFrame({"Au": trace}))
    assert encoder.logged_ == ["Au"] and np.isfinite(encoder.transform(pd.DataFrame({"Au": [0, -5, np.nan]}))).all()


def test_logarithms_lift_concentrations():
    gains = []
    for seed in range(5):
        frame = normal_classes([100, 100], 2.5, seed=seed)
        frame.iloc[:, :4] = np.exp(2.5 * frame.iloc[:, :4])
        logged, plain = (compare(frame, "label", models=["svm"], log=log) for log in (True, False))
        gains.append(logged.accuracy[0] - plain.accuracy[0])
    assert np.mean(gains) > 0.1 and "Logarithms are used for “x0”" in logged.attrs["notes"][-1]


@pytest.mark.parametrize(
    ("name", "least"),
    [("iris", 0.97), ("wine", 0.98), ("penguins", 0.985), pytest.param("car", 0.975, marks=pytest.mark.sweep)],
)
def test_ordinary_tables_lose_nothing(name, least):
    frame = load_dataset(name)
    result, plain = compare(frame), compare(frame, group=False, balanced=False, log=False)
    assert result.accuracy[0] > plain.accuracy[0] - 0.005
    assert result.attrs["expected"]["score"] > least and not result.attrs["expected"]["could_be_luck"]


def test_labels_are_shuffled_by_group():
    units, codes = np.repeat(np.arange(12), 4), np.repeat(np.arange(12) % 2, 4)
    codes[:2] = 1
    shuffled = shuffled_labels(codes, units, np.random.default_rng(0)).reshape(12, 4)
    assert sorted(shuffled[0]) == [0, 0, 1, 1] and not np.ptp(shuffled[1:], axis=1).any()
    assert shuffled.sum() == codes.sum() and (shuffled.ravel() != codes)[4:].any()


@pytest.mark.sweep
def test_the_permutation_test_tells_a_real_difference_from_none():
    def p_value(frame):
        return permutation_test(make_plan(frame, "label"), {"knn": KNN(), "bayes": GaussianBayes()}).p_value

    assert p_value(normal_classes([20, 20], 3)) == 0.05
    nothing = [p_value(frame.assign(core=which)) for frame, which in map(replicates, range(12))]
    assert 0.3 < np.mean(nothing) < 0.75


def test_a_row_with_no_measurement_says_so():
    table = read_table(INPUTS / "clean.csv")
    new = read_table(INPUTS / "sparse_rows_new.csv", like=table)
    with pytest.warns(UserWarning):
        result = TableClassifier().fit(table).annotate(new)
    assert result["predicted species"].tolist()[1:] == ["setosa", "versicolor", "virginica", "no measurement"]
    assert np.isnan(result["P(setosa)"].iloc[-1])


@pytest.mark.parametrize("labels", [[0, 1], [0, 0, 1], [0, 0, 0, 1, 2], [0] * 9 + [1]], ids=str)
def test_tables_too_small_to_test_on_are_still_learned(labels):
    frame = pd.DataFrame({"x": 10.0 * np.array(labels) + np.arange(len(labels)) / 10, "label": labels})
    classifier = TableClassifier(KNN(1)).fit(frame, "label")
    assert classifier.predict(frame).tolist() == labels
    np.testing.assert_allclose(classifier.predict_proba(frame).sum(axis=1), 1)
