import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline

from prcore import LinearLearningMachine, Scaler
from prcore.studies import thyroid
from prcore.studies.corrections import step_of
from prcore.studies.measurements import bundled_measurements
from prcore.studies.thyroid import Groups

DATA = bundled_measurements("thyroid")
BOTH = Groups(("hyper", "hypo"))


@pytest.mark.parametrize(
    ("patients", "passes", "weights", "test", "others"),
    [
        ("hyper", 2, [0.4212, 1.7945, 1.0777, -1.0942, -0.4617, 0.1744], 3, (159, 169)),
        ("hypo", 3, [1.1904, -0.8630, -0.8087, 0.8861, 0.8525, 1.2933], 4, (141, 164)),
    ],
)
def test_eight_patients_and_eight_normals(patients, passes, weights, test, others):
    training = thyroid.train_both(DATA, Groups((patients,)))
    run, result = training.runs[0], thyroid.assess(training)
    assert (run.corrections, run.passes, run.converged) == (4, passes, True)
    assert run.weights == pytest.approx(weights, abs=5e-5)
    assert result["training"].right == (16, 16) and result["test"].right[0] == test
    assert (result["unseen"].right[0], result["unseen"].samples) == others


def test_leave_one_out_agrees_with_scikit_learns_loop():
    rows = np.r_[150:160, 0:10]
    model, signs = make_pipeline(Scaler(), LinearLearningMachine(max_passes=100)), Groups().signs(DATA.y[rows])
    right = np.sum(cross_val_predict(model, DATA.X[rows], signs, cv=LeaveOneOut()) == signs)
    assert thyroid.assess(thyroid.train_both(DATA, Groups()))["left_out"].right[0] == right


@pytest.mark.parametrize(("groups", "size", "seed"), [(BOTH, 8, None), (Groups(("hypo",)), 28, 3)])
def test_no_one_is_both_trained_and_tested_on(groups, size, seed):
    training, test, others = map(set, groups.split(DATA.y, size, seed))
    assert len(training) == 2 * size and len(test) == 4 and test <= others and not training & others


def test_each_step_shows_the_arithmetic_that_was_done():
    machine, perceptron = thyroid.train_both(DATA, Groups(("hypo",))).runs
    for run in (machine, perceptron):
        for step in (step_of(run, number) for number in range(1, run.end)):
            margin = step.before @ step.y
            assert margin < 0 and step.after == pytest.approx(step.before + step.eta * step.y)
            assert step.eta == pytest.approx(-2 * margin / (step.y @ step.y) if run is machine else 1)
        assert step_of(run, 99).errors == 0


def test_both_kinds_of_patient_need_two_machines():
    for run in thyroid.train_both(DATA, BOTH, None).runs:
        assert not run.converged and 0 < run.errors <= min(run.last_errors, run.wrong.min())
    overlap = thyroid.find_overlap(DATA, BOTH)
    assert overlap.positives.average == pytest.approx(
        overlap.negatives.shares @ DATA.X[overlap.negatives.file_rows - 1]
    )
    assert set(DATA.y[overlap.positives.file_rows - 1]) == {"hyper", "hypo"}
    assert thyroid.machine_for_each(DATA).right == 215


@pytest.mark.parametrize(("row", "verdicts"), [(0, ()), (150, ("hyper",)), (185, ("hypo",))])
def test_a_typed_row_of_the_file_gets_its_diagnosis(row, verdicts):
    result = thyroid.diagnose(thyroid.machine_for_each(DATA), tuple(DATA.X[row]))
    assert result.verdicts == verdicts and not result.unusual
