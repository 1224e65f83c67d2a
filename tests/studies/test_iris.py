import numpy as np
import pytest

from prcore import GaussianBayes, InputError
from prcore.studies import iris
from prcore.studies.iris import FEATURES, SPECIES
from prcore.studies.measurements import bundled_measurements

IRIS = bundled_measurements("iris")
# Versicolor / virginica over 20,000 splits, for priors of 0.5, 0.4 and 0.2 and 10, 15, 25 and 35 training rows.
LONG_RUN_ERRORS = [
    [(0.109, 0.068), (0.077, 0.039), (0.064, 0.022), (0.060, 0.019)],
    [(0.116, 0.061), (0.085, 0.032), (0.070, 0.017), (0.067, 0.015)],
    [(0.138, 0.047), (0.106, 0.019), (0.092, 0.006), (0.089, 0.002)],
]


@pytest.mark.parametrize("covariance", ["full", "pooled"])
def test_all_rows_give_the_three_known_mistakes(covariance):
    assert iris.train(IRIS, SPECIES, FEATURES, covariance=covariance, n=50).mistaken_rows.tolist() == [71, 84, 134]


def test_a_split_tests_on_the_rest_and_grows_by_adding_flowers():
    small, large = iris.train(IRIS, SPECIES, FEATURES, n=5, seed=2), iris.train(IRIS, SPECIES, FEATURES, n=20, seed=2)
    assert small.confusion.sum(axis=1).tolist() == [45] * 3 and not (small.trains & small.tested).any()
    assert large.trains[small.trains].all()
    assert (iris.train(IRIS, SPECIES[1:], FEATURES, n=5, seed=2).trains == small.trains[50:]).all()


def test_the_terms_add_up_to_the_discriminant():
    terms = iris.explain(iris.train(IRIS, SPECIES, FEATURES, priors=(1, 2, 3)), (6.0, 2.8, 4.9, 1.7))
    total = -terms.squared_distances / 2 - terms.log_determinants / 2 - terms.constant + terms.log_priors
    assert total == pytest.approx(terms.discriminants) and terms.decision == SPECIES[total.argmax()]


def test_monte_carlo_matches_the_long_run_errors():
    result = iris.monte_carlo(IRIS, SPECIES[1:], FEATURES, runs=2000)
    assert (np.abs(result.errors[:, 1:] - LONG_RUN_ERRORS) < 3.5 * result.standard_errors[:, 1:] + 0.0005).all()
    assert result.errors[0, 0] == pytest.approx([0.31, 0.26], abs=0.03)
    assert iris.monte_carlo(IRIS, SPECIES[1:], FEATURES).standard_errors[0, 1:, 0] == pytest.approx(
        [0.007, 0.004, 0.004, 0.004], abs=0.0015
    )


def test_setosa_is_easy_but_often_singular_from_five_flowers():
    result = iris.monte_carlo(IRIS, SPECIES[:2], FEATURES, runs=1000)
    assert result.errors[:, 2:].mean() < 0.0015 and result.singular[0] == pytest.approx(0.07, abs=0.025)


@pytest.mark.parametrize("covariance", ["full", "pooled", "diagonal"])
def test_the_batch_equals_one_model_at_a_time(covariance):
    X, y = IRIS.X, IRIS.y
    orders = np.random.default_rng(4).random((3, 6, 50)).argsort(axis=-1) + 50 * np.arange(3)[:, None, None]
    errors = []
    for order in orders.transpose(1, 0, 2):
        train = order[:, :5].ravel()
        model = GaussianBayes(covariance, [0.2, 0.4, 0.4]).fit(X[train], y[train])
        errors.append([1 - model.score(X[rows], y[rows]) for rows in order[:, 5:]])
    assert iris.monte_carlo(IRIS, SPECIES, FEATURES, covariance, 6, 4).errors[2, 0] == pytest.approx(
        np.mean(errors, axis=0)
    )


def test_priors_that_are_all_zero_get_a_hint():
    with pytest.raises(InputError, match="Raise at least one"):
        iris.train(IRIS, SPECIES, FEATURES, priors=(0, 0, 0))


def test_a_tie_is_right_for_only_one_species(monkeypatch):
    monkeypatch.setattr(iris, "discriminants", lambda X, *_: np.zeros((*X.shape[:-1], 2)))
    assert iris.monte_carlo(IRIS, SPECIES[1:], FEATURES, runs=2).errors[0, 0].tolist() == [0, 1]
