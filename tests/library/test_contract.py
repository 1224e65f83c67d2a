"""scikit-learn's own checks, on every public estimator."""

import warnings

import numpy as np
import pytest
from sklearn.utils.estimator_checks import check_estimator

import prcore
from prcore.base import Estimator
from prcore.validation import encode_labels

NAMES = [
    name
    for name in prcore.__all__
    if name[0].isupper() and name not in ("InputError", "Preprocessing", "TableClassifier", "ImageClassifier")
]

EXPECTED_FAILURES = {
    "check_estimators_unfitted": "demands scikit-learn's own NotFittedError",
    "check_supervised_y_2d": "demands scikit-learn's own DataConversionWarning",
    "check_dtype_object": "demands a TypeError in NumPy's wording; we raise InputError",
}
# scikit-learn takes any class named Scaler for its own, and sets a parameter that only its own has.
SPARSE_SCALER = dict.fromkeys(("check_estimator_sparse_array", "check_estimator_sparse_matrix"), "demands sparse input")


@pytest.mark.parametrize("name", NAMES)
def test_passes_scikit_learns_checks(name):
    estimator = getattr(prcore, name)()
    assert isinstance(estimator, Estimator)
    expected = EXPECTED_FAILURES | (SPARSE_SCALER if name == "Scaler" else {})
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # it warns of any class that is not its own subclass
        results = check_estimator(estimator, expected_failed_checks=expected, on_fail=None, on_skip=None)
    assert len(results) > 30
    assert {r["check_name"]: repr(r["exception"]) for r in results if r["status"] == "failed"} == {}


@pytest.mark.parametrize("labels", [[2, 0, 2, 4, 0], [1, -1, 1, -1, 0], [900, 3, 3, 900, 7]])
@pytest.mark.parametrize("kind", [np.int16, np.int64])
def test_whole_numbers_as_labels_are_coded_in_sorted_order(labels, kind):
    classes, codes = encode_labels(np.array(labels, kind), len(labels))
    assert classes.dtype == kind and classes.tolist() == sorted(set(labels)) and classes[codes].tolist() == labels
