import math

import numpy as np
import pytest

from prcore import SVM
from prcore.studies import svm as study
from prcore.studies import voting
from prcore.studies.contours import contour
from prcore.studies.measurements import bundled_measurements
from prcore.studies.plane import evaluate
from prcore.studies.two_features import Columns, Points, Preset
from prcore.studies.why_scale import scaling_trial


def test_set_a():
    result = study.train(study.SET_A, SVM("linear", math.inf))
    assert [*result.w, result.b, result.objective] == pytest.approx([-2, 4, -5, 10], abs=1e-3)


def test_set_b():
    result = study.train(study.SET_B, SVM("linear", 100))
    assert [*result.w, result.b, result.objective] == pytest.approx([-1.6, 2.4, -1.8, 484.16], abs=1e-3)
    assert result.sample.X[result.wrong].tolist() == [[1, 2], [1.5, 1.5]]


def test_set_c():
    result = study.train(study.SET_C, SVM("poly", 100, gamma=1, degree=2, coef0=1))
    assert (result.errors, len(result.support), result.converged) == (0, 6, True)
    assert [result.b, result.objective] == pytest.approx([18.75, 68.6914], abs=1e-3)


def test_wine_needs_scaling():
    result = scaling_trial(bundled_measurements("wine"))
    assert result.tested == 89 and result.correct[:, result.gammas.index(1)].tolist() == [36, 88]


@pytest.mark.parametrize(
    "data", [Preset("moons", 20), study.SET_B, Columns("iris", "sepal_length", "sepal_width", ("setosa", "virginica"))]
)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_each_step_is_the_one_that_the_working_describes(data, kernel):
    run = study.climb(data, SVM(kernel, 10))
    assert (np.diff(run.objectives) > -1e-9).all()
    for number in range(1, min(12, len(run.objectives))):
        step = study.step_of(run, number)
        peak = (step.slopes[0] - step.slopes[1]) / step.curvature
        assert step.size <= peak + 1e-9 if step.stopped_by_bound else step.size == pytest.approx(peak)


def test_the_regions_and_the_votes_agree_with_the_model():
    held = voting.tournament(Preset("blobs"), SVM("linear"))
    result = voting.vote(held, (2, -1))
    assert (result.winner, result.votes[1], result.votes.sum()) == ("B", 2, 3)
    shares = np.bincount(held.regions.values.ravel()) / held.regions.values.size
    decided = evaluate(held.model.predict, held.sample.window).values
    assert shares == pytest.approx([np.mean(decided == name) for name in "ABC"], abs=0.01)


@pytest.mark.parametrize("C", [0.01, 1000])
def test_coincident_points_leave_no_margin(C):
    data = Points(((0, 0, "A"), (0, 0, "B")))
    assert study.train(data, SVM("linear", C)).width == math.inf
    assert study.step_of(study.climb(data, SVM("linear", C)), 1).size == C


def test_contours_trace_a_circle():
    (curve,) = contour(evaluate(lambda p: np.hypot(*(p - [1, 2]).T), ((-1, 3), (0, 4))), 1.5)
    x, y = curve.T
    assert np.hypot(x - 1, y - 2) == pytest.approx(1.5, abs=1e-3)
    assert np.hypot(np.diff(x), np.diff(y)).sum() == pytest.approx(3 * np.pi, rel=1e-3)


@pytest.mark.parametrize("C", [0.01, 1000])
def test_a_class_scattered_among_a_larger_one_gets_no_boundary(C):
    places = np.random.default_rng(0).uniform(-5, 5, (200, 2)).round(1).tolist()
    data = Points(tuple((x, y, "B" if i < 50 else "A") for i, (x, y) in enumerate(places)))
    result = study.train(data, SVM("linear", C))
    assert result.is_flat and not result.w.any() and (result.b, result.errors) == (-1, 50)
