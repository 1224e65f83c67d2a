import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier

from prcore import AdaBoost, GaussianBayes, InputError, LeastSquaresClassifier, Perceptron
from prcore.datasets import labelled
from prcore.studies.two_features import Preset

RINGS = Preset("rings", 120).load()


@pytest.mark.parametrize("name", ["breast_cancer", "wine"])
def test_agrees_with_scikit_learn(name):
    X, y = labelled(name).X, labelled(name).y
    ours, theirs = AdaBoost(20).fit(X, y), AdaBoostClassifier(n_estimators=20, random_state=0).fit(X, y)
    assert np.allclose(ours.errors_, theirs.estimator_errors_)
    assert np.allclose(2 * ours.says_, theirs.estimator_weights_)
    assert np.allclose(ours.feature_importances_, theirs.feature_importances_)
    assert (ours.predict(X) == theirs.predict(X)).all()


def test_the_mistakes_of_a_round_get_half_of_the_weight():
    model = AdaBoost(15).fit(RINGS.X, RINGS.y)
    for learner, after in zip(model.learners_, model.history_[1:], strict=True):
        assert after[model.classes_[learner.predict(RINGS.X)] != RINGS.y].sum() == pytest.approx(0.5)


def test_training_error_keeps_under_the_bound():
    model = AdaBoost(60).fit(RINGS.X, RINGS.y)
    errors = [np.mean(model.classes_[votes.argmax(axis=1)] != RINGS.y) for votes in model.staged_votes(RINGS.X)]
    assert (errors <= np.cumprod(2 * np.sqrt(model.errors_ * (1 - model.errors_)))).all()
    assert errors[-1] == 0


def test_weights_that_span_many_orders_of_magnitude_stay_sound():
    model = AdaBoost(2000).fit(RINGS.X, RINGS.y)
    assert model.history_[-1].min() < 1e-20
    assert len(model.learners_) == 2000 and model.score(RINGS.X, RINGS.y) == 1


def test_stops_at_a_perfect_learner():
    model = AdaBoost().fit([[0], [1]], ["a", "b"])
    assert model.converged_ and len(model.learners_) == 1 and model.predict([[9]])[0] == "b"


def test_stops_when_no_stump_beats_chance():
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    model = AdaBoost().fit(X, [0, 1, 1, 0])
    assert model.converged_ and model.says_.tolist() == [0]
    assert (model.predict_proba(X) == 0.5).all()


def test_boosts_another_classifier_by_resampling():
    weak = GaussianBayes("pooled")
    model = AdaBoost(60, estimator=weak).fit(RINGS.X, RINGS.y)
    assert model.score(RINGS.X, RINGS.y) > weak.fit(RINGS.X, RINGS.y).score(RINGS.X, RINGS.y) + 0.1


def test_a_resample_of_one_class_is_no_obstacle():
    for seed in range(8):
        model = AdaBoost(estimator=GaussianBayes(), random_state=seed).fit([[0], [1]], ["a", "b"])
        assert model.predict_proba([[0]]).sum() == 1


@pytest.mark.parametrize("model", [AdaBoost(0), AdaBoost(max_depth=0), AdaBoost(estimator="stump")])
def test_bad_settings_are_named(model):
    with pytest.raises(InputError, match="must be"):
        model.fit(RINGS.X, RINGS.y)


def test_a_weak_learners_priors_and_costs_follow_the_classes_that_were_drawn():
    iris, costs = labelled("iris"), np.array([[0, 1, 2], [3, 0, 4], [5, 6, 0]])
    weak = GaussianBayes(priors=dict(zip(iris.classes, [1, 2, 3], strict=True)), costs=costs)
    learners = AdaBoost(estimator=weak).fit(iris.X, iris.y).learners_
    short = next(one for one in learners if isinstance(one, GaussianBayes) and one.classes_.tolist() == [1, 2])
    assert short.priors_ == pytest.approx([0.4, 0.6]) and short.costs_.tolist() == [[0, 4], [6, 0]]


def test_a_weak_learners_positive_class_and_margins_follow_the_resample():
    X, y = np.repeat([[0.0], [1.0]], 10, axis=0), np.repeat(["a", "b"], 10)
    assert AdaBoost(1, estimator=Perceptron(positive_class="a")).fit(X, y).learners_[0].weights_[0] < 0
    weak = LeastSquaresClassifier(margins=np.where(y == "a", 1, 3))
    assert AdaBoost(1, estimator=weak).fit(X, y).learners_[0].weights_ == pytest.approx([4, -1])
