"""Column roles, encoding, TableClassifier and compare."""

import pickle
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from prcore import KNN, SVM, GaussianBayes, InputError, TableClassifier, compare, load_dataset, read_table
from prcore.tabular.comparison import BASELINE, try_models
from prcore.tabular.encoding import Encoder
from prcore.tabular.methods import METHODS
from prcore.tabular.plan import make_plan
from prcore.tabular.roles import propose
from tests.tables import CLEAN, INPUTS

MEASUREMENTS = list(CLEAN.columns[:4])
QUICK = ["centroid", "knn"]


def noise(n, d, k=2, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(rng.normal(size=(n, d))).add_prefix("x").assign(label=rng.permutation(np.arange(n) % k))


def accuracies(frame, *args, **options):
    return compare(frame, *args, **options).set_index("model").accuracy


@pytest.mark.parametrize(("name", "left_out"), [("pandas_index.csv", 1), ("id_columns.csv", 2)])
def test_row_numbers_and_codes_stay_in_the_output_and_out_of_the_features(name, left_out):
    table = read_table(INPUTS / name)
    classifier = TableClassifier().fit(table)
    assert (classifier.label_, classifier.features_) == ("species", MEASUREMENTS)
    assert len(classifier.notes_) == left_out and "It numbers the rows" in classifier.notes_[0]
    assert classifier.annotate(table).iloc[:, : table.frame.shape[1]].equals(table.raw)


def test_an_instruments_counter_is_no_feature_and_its_one_blank_no_class():
    n = len(CLEAN)
    extra = {
        "Reading No": 1201 + np.arange(n),
        "cell number": np.random.default_rng(0).choice(10**6, n, replace=False),
        "Type": ["Blank"] + ["Sample"] * (n - 1),
    }
    roles = propose(CLEAN.rename(columns={"species": "plant"}).assign(**extra))
    assert roles.left_out == {"Reading No": "It numbers the rows."} and roles.label == "plant"


def test_reasons_for_leaving_out_and_measurements_that_stay_in():
    n = len(CLEAN)
    extra = {
        "temperature": np.arange(20, 20 + n),
        "mass": np.arange(n) ** 2 + 100,
        "refractive index": np.linspace(1.3, 1.6, n),
        "Sample ID": np.arange(n)[::-1] * 7 + 1000,
        "picked": [f"2024-03-{day:02}" for day in np.arange(n) % 3 + 1],
        "remark": [f"found under stone number {i}" for i in range(n)],
        "lab": "B",
        "blank": np.nan,
    }
    roles = propose(CLEAN.assign(**extra))
    assert roles.label == "species" and roles.features == (*MEASUREMENTS, "temperature", "mass", "refractive index")
    assert list(roles.left_out.values()) == [
        "It holds codes or names.",
        "It holds dates or times.",
        "It is free text.",
        "It never changes.",
        "It is empty.",
    ]


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("penguins", "species"),
        ("car", "acceptability"),
        ("digits", "digit"),
        ("mayonnaise", "oil_type"),
        ("kola", "layer"),
    ],
)
def test_the_proposed_label(name, label):
    assert propose(load_dataset(name)).label == label


def test_a_column_that_gives_the_label_away_is_pointed_out():
    frame = noise(60, 2, 3)
    frame = frame.assign(copy=frame.label * 10 + frame.x0 / 9, word=frame.label.map("abc".__getitem__))
    plan = make_plan(frame, "label", ["x0", "copy", "word"])
    assert plan.giveaways == ("copy", "word") and "give the label away" in plan.notes[0]


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (CLEAN, {"label": "sepal_length"}, "looks continuous"),
        (load_dataset("diabetes"), {"label": "progression"}, "continuous"),
        (noise(900, 2, 201), {}, "No column looks like a label"),
        (noise(900, 2, 201), {"label": "label"}, "the limit is 200"),
        (CLEAN.head(8), {"label": "species"}, "only one class"),
        (CLEAN.head(9), {"label": "species"}, "fewer than two classes"),
        (CLEAN, {"label": "kind"}, "lacks the column “kind”"),
        (CLEAN, {"features": []}, "at least one feature"),
        (CLEAN, {"label": "species", "group": "species"}, "cannot also be the group"),
        (CLEAN, {"folds": 1}, "2 or more"),
        (noise(1001, 2), {"folds": "leave-one-out"}, "the limit is 1,000"),
        (CLEAN.to_numpy(), {}, "Pass a DataFrame"),
    ],
)
def test_refusals_name_the_cause(frame, options, message):
    with pytest.raises(InputError, match=message):
        compare(frame, **options)


def test_held_out_predictions_match_a_scikit_learn_pipeline():
    frame = load_dataset("penguins").dropna(subset="bill_length_mm").reset_index(drop=True)
    frame.loc[::9, "body_mass_g"] = np.nan
    plan = make_plan(frame, "species")
    numbers = list(frame.select_dtypes("number"))
    encode = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), numbers), (OneHotEncoder(), ["island", "sex"])
    )
    theirs = make_pipeline(encode, KNeighborsClassifier(1))
    expected = cross_val_predict(theirs, frame, frame.species, cv=PredefinedSplit(plan.fold))
    assert plan.examples.classes[try_models(plan, {"": KNN(1)})[0].predicted].tolist() == expected.tolist()


def test_nothing_is_learned_from_held_out_rows():
    plan, seen, real = make_plan(CLEAN), [], Encoder.fit_coded

    def fit_coded(self, schema, X, rows):
        seen.append(rows)
        return real(self, schema, X, rows)

    with patch.object(Encoder, "fit_coded", fit_coded):
        try_models(plan, {"one": KNN(), "another": SVM()})
    assert [rows.tolist() for rows in seen] == [np.flatnonzero(plan.fold != number).tolist() for number in range(5)]


def test_the_encoder_fills_gaps_and_expands_categories():
    encoder = Encoder(scale=False).fit(pd.DataFrame({"doors": ["2", "more", None], "x": [1.0, np.nan, 5.0]}))
    assert encoder.names_ == ["x", "doors = 2", "doors = more", "doors = (gap)"]
    new = pd.DataFrame({"X": [np.nan, 2, np.inf], "Doors": [2.0, "MORE", "7"]})
    assert encoder.transform(new).tolist() == [[3, 1, 0, 0], [2, 0, 1, 0], [3, 0, 0, 0]]


@pytest.mark.parametrize("shape", [(300, 6), (60, 600)], ids=["tall", "wide"])
def test_shuffled_labels_give_chance_even_with_every_row_twice(shape):
    frame = noise(*shape)
    scores = accuracies(pd.concat([frame, frame]))
    assert len(scores) == len(METHODS) + 1
    assert (abs(scores - 0.5) < 3 * np.sqrt(0.25 / len(frame))).all(), scores


def test_a_group_column_keeps_replicates_together():
    frame = noise(40, 8).assign(batch=lambda rows: rows.index % 40).loc[np.repeat(np.arange(40), 3)]
    frame.iloc[:, :8] += np.random.default_rng(1).normal(0, 0.01, (120, 8))
    assert accuracies(frame, "label", models={"1-NN": KNN(1)}, group=False)["1-NN"] > 0.9
    assert accuracies(frame, "label", models={"1-NN": KNN(1)}, group="batch")["1-NN"] < 0.75
    plan = make_plan(frame, "label", group="batch", folds="leave-one-out")
    assert plan.folds == 40 and "batch" not in plan.examples.schema.names


def test_a_class_that_lies_in_one_group_is_named():
    plan = make_plan(CLEAN.assign(plot=[0] * 8 + [1, 2, 3, 4] * 4), "species", group="plot")
    assert "All the rows of “setosa” are held out together" in plan.notes[-1]


def test_rows_that_match_by_chance_are_not_copies():
    frame = pd.DataFrame({"smoker": ["yes", "no"] * 30, "label": ["ill", "well"] * 30})
    assert accuracies(frame, models=["tree"])["Decision tree"] == 1


def test_a_class_of_one_is_named_and_the_rest_compared():
    result = compare(read_table(INPUTS / "single_member_class.csv"), "species", models=QUICK)
    assert "“virginica” has too few rows" in result.attrs["notes"][0]
    assert result.accuracy.tolist() == [1, 1, 0.5] and result.model[2] == BASELINE


def test_leave_one_out_and_a_test_table():
    iris, lda = load_dataset("iris"), {"LDA": LinearDiscriminantAnalysis()}
    assert accuracies(iris, models=lda, folds="leave-one-out")["LDA"] == pytest.approx(0.98)
    train, test = iris[::2], iris[1::2]
    expected = lda["LDA"].fit(train[MEASUREMENTS], train.species).score(test[MEASUREMENTS], test.species)
    shouted = test.assign(species=test.species.str.upper()).rename(columns=str.upper)
    assert accuracies(train, models=lda, test=shouted)["LDA"] == pytest.approx(expected)
    notes = compare(iris, models=QUICK, test=test.replace("setosa", "other")).attrs["notes"]
    assert "25 test rows are not counted" in notes[0] and "50 test rows are also in the training table" in notes[1]


def test_a_model_that_cannot_fit_does_not_stop_the_others():
    result = compare(CLEAN, models={"bad": SVM(C=-1), "good": KNN()}).set_index("model")
    assert np.isnan(result.accuracy["bad"]) and "C must be" in result.note["bad"]
    assert result.low["good"] < result.accuracy["good"] <= result.high["good"]


def test_pairwise_methods_sit_out_above_thirty_classes():
    result = compare(noise(124, 2, 31), folds=2)
    assert set(result.model[result.accuracy.isna()]) == {
        m.title for m in METHODS.values() if m.pairwise or m.few_classes
    }
    assert result.note[result.accuracy.isna()].str.contains("over 30 classes").all()


def test_leave_one_out_refuses_to_train_a_machine_for_every_pair_and_row():
    result = compare(noise(120, 2, 20), models=["least_squares", "centroid"], folds="leave-one-out").set_index("model")
    assert "22,800 two-class machines" in result.note["Least squares"] and result.accuracy["Nearest centroid"] >= 0


def test_a_sample_trains_and_every_row_is_predicted():
    frame = noise(3000, 2).assign(label=["rare"] * 3 + ["a", "b", "c"] * 999)
    classifier = TableClassifier(KNN(), max_rows=100).fit(frame, "label")
    assert classifier.n_rows_ <= 102 and "rare" in classifier.classes_ and "sample" in classifier.notes_[-1]
    assert len(classifier.predict(frame)) == 3000
    assert "sample of 3,000 rows" in compare(noise(6200, 2), models=["parzen"], folds=2).note.sum()


def test_rows_without_a_label_are_predicted():
    frame = read_table(INPUTS / "unlabelled_rows.csv").frame
    classifier, unlabelled = TableClassifier(GaussianBayes("pooled")).fit(frame, "species"), frame.species.isna()
    assert classifier.n_rows_ == 21
    assert classifier.predict(frame[unlabelled]).tolist() == CLEAN.species[unlabelled].tolist()


def test_new_rows_match_by_name():
    classifier = pickle.loads(pickle.dumps(TableClassifier().fit(CLEAN, "species")))
    result = classifier.annotate(read_table(INPUTS / "new_rows_reordered.csv"))
    assert result["predicted species"].tolist() == ["setosa", "versicolor", "virginica"]
    assert result.NOTE.tolist() == ["=1+1", "plain", "<b>bold</b>"]
    np.testing.assert_allclose(result.iloc[:, -3:].sum(axis=1), 1, atol=1e-3)
    with pytest.raises(InputError, match="lacks the column “petal_width”"):
        classifier.predict(read_table(INPUTS / "new_rows_column_missing.csv").frame)


def test_a_very_large_output_keeps_only_the_highest_probability():
    classifier = TableClassifier().fit(CLEAN)
    with patch("prcore.tabular.classifier._PROBABILITY_CELLS", 10):
        highest = classifier.annotate(CLEAN).iloc[:, 7:]
    np.testing.assert_allclose(highest, classifier.predict_proba(CLEAN).max(axis=1, keepdims=True), atol=1e-4)


def test_it_works_in_scikit_learns_tools_and_every_method_has_probabilities():
    assert cross_val_score(TableClassifier(SVM()), CLEAN[MEASUREMENTS], CLEAN.species, cv=2).mean() > 0.8
    added = TableClassifier(SVM()).fit(CLEAN).annotate(CLEAN).columns[5:]
    assert added.tolist() == ["predicted species", "unfamiliar", "P(setosa)", "P(versicolor)", "P(virginica)"]


def two_kinds(first, second):
    return pd.DataFrame({"f": [first, second] * 4, "label": ["A", "B"] * 4})


@pytest.mark.parametrize(
    ("trained", "new"),
    [(("01", "10"), (1, 10)), (("1", "more"), ("1.0", "More")), (("1.50", "0"), (1.5, 0.0)), ((1, 20), ("01", "020"))],
)
def test_codes_match_with_or_without_their_zeros(trained, new):
    assert TableClassifier(KNN(1)).fit(two_kinds(*trained), "label").score(two_kinds(*new)) == 1
    swapped = TableClassifier(KNN(1)).fit(two_kinds(*trained).assign(x=[0, 1] * 4), "f")
    assert swapped.score(two_kinds(*new).assign(x=[0, 1] * 4)) == 1


@pytest.mark.parametrize(
    ("trained", "new", "doubt"),
    [
        (("Yes", "No"), ("Y", "N"), "not in training, in “f”"),
        (("AA", "Aa"), ("aA", "Aa"), "not in training, in “f”"),
        ((5, 90), (5000, 90000), "far outside"),
        ((5, 90), (0.05, 0.9), "far outside"),
    ],
)
def test_new_rows_in_other_words_or_units_are_pointed_out(trained, new, doubt):
    table, second = two_kinds(*trained), two_kinds(*new)
    classifier = TableClassifier(KNN(1)).fit(table, "label")
    for call in (classifier.predict, classifier.annotate):
        with pytest.warns(UserWarning, match=doubt):
            call(second)
    assert any(doubt in note for note in compare(table, "label", test=second, models=["centroid"]).attrs["notes"])


def test_scoring_names_a_class_that_was_not_in_training():
    with pytest.warns(UserWarning, match="count as mistakes: “b1”"):
        assert TableClassifier(KNN(1)).fit(two_kinds(1, 2), "label").score(two_kinds(1, 2).replace("B", "b1")) == 0.5


def test_a_new_column_of_nothing_but_marks_of_a_gap():
    classifier = TableClassifier().fit(CLEAN)
    marked, empty = (classifier.predict(CLEAN.assign(sepal_width=gap)) for gap in ("n.d.", np.nan))
    assert (marked == empty).all()


class SignOfTheFirst:
    """No more than the docs ask of a model."""

    def fit(self, X, y):
        self.low, self.high = y[X[:, 0].argmin()], y[X[:, 0].argmax()]
        X[:] = 0
        return self

    def predict(self, X):
        return [self.high if x > 0 else self.low for x in X[:, 0]]


def test_a_model_needs_only_fit_and_predict_and_cannot_spoil_the_next_ones_rows():
    frame = two_kinds(1, 2).assign(f=lambda rows: rows.f + rows.index / 100)
    assert TableClassifier(SignOfTheFirst()).fit(frame, "label").annotate(frame)["P(A)"].round().tolist() == [1, 0] * 4
    assert accuracies(frame, "label", models={"own": SignOfTheFirst(), "1-NN": KNN(1)})["1-NN"] == 1
