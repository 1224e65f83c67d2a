import numpy as np
import pytest

from prcore import InputError
from prcore.studies import linear_classifiers as study
from prcore.studies.two_classes import line_ends
from prcore.studies.two_features import Columns, Preset

PETALS = Columns("iris", "petal_length", "petal_width", ("versicolor", "virginica"))


def test_the_second_class_has_its_signs_turned():
    assert study.prepare(study.BY_HAND).Y[:2].tolist() == [[1, 2, 1], [-2, 1, -1]]


def test_three_classes_get_a_hint():
    with pytest.raises(InputError, match="two classes"):
        study.prepare(Preset("blobs"))


@pytest.mark.parametrize("rule", ["single", "batch"])
def test_the_last_step_lies_in_the_solution_region(rule):
    problem = study.prepare(study.BY_HAND)
    run = study.train_perceptron(problem, rule)
    scene = study.show_step(problem, run, run.end)
    values, (low, high) = scene.weight_space.values, np.transpose(scene.weight_space.extent)
    column, row = ((run.weights[:2] - low) / (high - low) * values.shape[::-1]).astype(int)
    assert scene.step.errors == 0 and values[row, column] == 1 and values.min() < 0


def test_least_squares_errs_on_separable_data_until_the_margins_change():
    problem = study.prepare(study.FAR_GROUP)
    plain = study.least_squares(problem)
    assert plain.proof.separable and plain.fit.errors == 3
    assert plain.gram @ plain.fit.weights == pytest.approx(plain.moments)
    assert study.least_squares(problem, "own", 2.5).fit.errors == 0


@pytest.mark.parametrize(
    ("standardise", "eta", "outcome"), [(True, 1, "arrives"), (False, 1, "blows up"), (False, 0.01, "crawls")]
)
def test_widrow_hoff_needs_standardised_data(standardise, eta, outcome):
    assert study.widrow_hoff(study.prepare(PETALS, standardise), eta).outcome == outcome


def test_the_update_shown_is_the_one_made():
    problem = study.prepare(Preset())
    descent = study.widrow_hoff(problem)
    assert study.next_update(problem, descent, 4).after == pytest.approx(descent.history.weights[5])


def test_a_line_is_drawn_only_where_there_is_one():
    window = ((0, 10), (3000, 6000))
    assert line_ends(np.array([300, 1, -6000]), window) @ [300, 1] == pytest.approx([6000, 6000])
    assert not len(line_ends(np.zeros(3), window)) and not len(line_ends(np.array([1, 0, 1e9]), window))
