import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as theirs
from sklearn import preprocessing
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline

from prcore import KNN, PCA, InputError, NearestCentroid, Scaler, cross_validate, leave_one_out, load_dataset
from prcore.datasets import labelled
from prcore.evaluate import metrics
from prcore.evaluate.cross_validation import leave_one_out_by_k
from prcore.evaluate.splits import stratified_folds, stratified_split
from prcore.features.scaler import SCALINGS

wine, jura = labelled("wine"), labelled("jura")


def test_scalings_do_what_they_say():
    scaled = {method: Scaler(method).fit_transform(wine.X) for method in SCALINGS}
    assert scaled["standard"] == pytest.approx(stats.zscore(wine.X, ddof=1))
    assert scaled["range"] == pytest.approx(preprocessing.minmax_scale(wine.X))
    assert scaled["centre"] == pytest.approx(wine.X - wine.X.mean(axis=0))
    assert scaled["unit_length"] == pytest.approx(preprocessing.normalize(scaled["centre"], axis=0))
    assert (scaled["none"] == wine.X).all()


@pytest.mark.parametrize("method", SCALINGS)
def test_scaling_can_be_undone_and_leaves_a_constant_alone(method):
    X = np.column_stack([wine.X + 1e6, np.full(178, 0.1)])
    scaler = Scaler(method).fit(X)
    assert scaler.scale_[-1] == 1
    assert scaler.inverse_transform(scaler.transform(X)) == pytest.approx(X, rel=1e-12)


def test_folds_are_even_in_size_and_in_each_class():
    fold = stratified_folds(jura.y, 7, random_state=3)
    assert all(np.ptp(np.bincount(fold[jura.y == label], minlength=7)) <= 1 for label in jura.classes)
    assert np.ptp(np.bincount(fold)) <= 1
    assert (fold != stratified_folds(jura.y, 7, random_state=4)).any()


def test_a_group_stays_in_one_fold():
    oil, triplicate = load_dataset("mayonnaise").oil_type, np.arange(162) // 3
    fold = stratified_folds(oil, 4, groups=triplicate)
    assert (np.ptp(fold.reshape(-1, 3), axis=1) == 0).all()
    assert all(np.ptp(np.bincount(fold[oil == label], minlength=4)) <= 3 for label in set(oil))


def test_a_split_keeps_every_class_in_training():
    y = np.array(["a"] * 10 + ["b"] * 2 + ["c"])
    train, test = stratified_split(y, 0.3)
    assert sorted([*train, *test]) == list(range(13)) and y[test].tolist() == ["a", "a", "a", "b"]


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
def test_metrics_match_scikit_learn():
    rng = np.random.default_rng(0)
    truth, predicted, scores = rng.choice(list("abc"), 80), rng.choice(list("bcd"), 80), rng.integers(9, size=80)
    confusion = metrics.confusion_matrix(truth, predicted)
    assert (confusion == theirs.confusion_matrix(truth, predicted)).all()
    expected = theirs.precision_recall_fscore_support(truth, predicted, average=None, zero_division=0)[:2]
    assert np.allclose(metrics.precision_recall(confusion), expected)
    assert metrics.balanced_accuracy(truth, predicted) == pytest.approx(
        theirs.balanced_accuracy_score(truth, predicted)
    )
    roc = metrics.roc_curve(truth == "a", scores)
    assert np.allclose(roc, theirs.roc_curve(truth == "a", scores, drop_intermediate=False))
    assert roc.area == pytest.approx(theirs.roc_auc_score(truth == "a", scores))


@pytest.mark.parametrize("correct", [0, 17, 20])
def test_interval_is_wilsons(correct):
    expected = stats.binomtest(correct, 20).proportion_ci(method="wilson")
    assert metrics.accuracy_interval(correct, 20) == pytest.approx(tuple(expected), abs=1e-6)


@pytest.mark.parametrize("model", [KNN(), LinearDiscriminantAnalysis()])
def test_cross_validation_learns_transformers_inside_each_fold(model):
    frame = load_dataset("wine")
    y = frame.pop("cultivar")
    result = cross_validate(model, frame, y, 6, transformer=[Scaler(), PCA(2)])
    expected = cross_val_predict(make_pipeline(Scaler(), PCA(2), model), frame, y, cv=PredefinedSplit(result.fold))
    assert (result.predicted == expected).all() and not hasattr(model, "classes_")
    assert result.accuracy == pytest.approx(np.average(result.scores, weights=np.bincount(result.fold)))


def awkward_table():
    """An outlier, a constant feature, and a feature that only one row keeps from being constant."""
    X = np.column_stack([jura.X[:24, :3], np.ones(24), np.arange(24) == 5])
    X[0, 0] = 60
    return X, np.arange(24) % 3


@pytest.mark.parametrize("scaling", ["standard", "range", "unit_length", "none"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "mahalanobis"])
@pytest.mark.parametrize(
    "table", [(wine.X[::5], np.arange(36) % 3), (wine.X[::16], np.arange(12) % 2), awkward_table()]
)
def test_the_quick_leave_one_out_equals_fitting_every_fold(table, metric, scaling):
    X, y = table
    for model in (NearestCentroid(metric), KNN(1, metric), KNN(4, metric)):
        quick = leave_one_out(model, X, y, transformer=Scaler(scaling))
        slow = leave_one_out(model, X, y, transformer=Scaler(scaling), groups=np.arange(len(y)))
        assert (quick.predicted == slow.predicted).all()
    assert (leave_one_out_by_k(X, y, [2, 4, 9], metric, scaling)[1].predicted == slow.predicted).all()


def test_the_quick_leave_one_out_is_exact_through_the_tree():
    rng = np.random.default_rng(1)
    X, y = rng.standard_t(2, size=(1100, 2)), rng.integers(3, size=1100)
    quick = leave_one_out(KNN(3), X, y, transformer=Scaler()).predicted
    for row in np.argsort(-np.abs(X).max(axis=1))[:40]:
        others = np.arange(1100) != row
        assert make_pipeline(Scaler(), KNN(3)).fit(X[others], y[others]).predict(X[[row]]) == quick[row]


def test_a_class_of_one_row_is_always_missed():
    assert leave_one_out(KNN(1), [[0], [1], [5], [6], [9]], list("aabbc")).predicted.tolist() == list("aabbb")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: cross_validate(KNN(), wine.X, wine.y, 1), "folds"),
        (lambda: cross_validate(KNN(), wine.X, wine.y, 4, groups=wine.y), "3 groups cannot fill 4 folds"),
        (lambda: cross_validate(KNN(), wine.X, wine.y[1:]), "one value for each"),
        (lambda: leave_one_out(KNN(178), wine.X, wine.y), "177 or fewer"),
        (lambda: leave_one_out(KNN(1), [[1]], ["a"]), "at least two"),
        (lambda: stratified_split(wine.y, 1), "test_share"),
        (lambda: metrics.roc_curve([True, True], [1, 2]), "both positive and negative"),
        (lambda: metrics.confusion_matrix(["a"], ["b"], ["a"]), "not among the classes"),
    ],
)
def test_what_cannot_be_done_is_explained(call, words):
    with pytest.raises(InputError, match=words):
        call()
