"""The controls that the tabs on the learning machine share."""

import numpy as np

from prcore.figures.thyroid import TEST_TITLES
from prcore.studies.measurements import Measurements
from prcore.studies.subsets import check_classes, with_features
from prcore.studies.thyroid import TEST_SIZE, Groups
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.inputs import Needs, about_data, many_feature_data
from ui.parts.samples import MOST_FEATURES, ask_values

PATIENTS = {"hyper": msg("Hyper"), "hypo": msg("Hypo"), "both": msg("Both")}
KINDS = msg("Hyper: an overactive gland. Hypo: an underactive one.")
EXAMPLES = {"RT3U": 96.0, "T4": 16.5, "T3": 3.4, "TSH": 1.1, "DTSH": 0.2}
ALL_OTHERS = ""  # which is never the name of a class
FEW = 8  # training samples of each group
MOST_STEPPED = 30  # likewise
MOST_ROWS = 250  # since leave-one-out trains once for each


def ask_data(lab: Experiment) -> Measurements:
    data = many_feature_data(lab, ["thyroid"], Needs(most_features=MOST_FEATURES, most_rows=MOST_ROWS))
    check_classes(data.y, least=1)
    if not data.bundled:
        lab.aim = msg("Separate two groups of samples by a linear score, whose weights are corrected at each mistake.")
    return data


def ask_tests(lab: Experiment, data: Measurements) -> Measurements:
    """The bundled table with some of its blood tests. The features of the reader's own are picked with the table."""
    if not data.bundled:
        return data
    tests = lab.several("tests", msg("Blood tests"), data.features, data.features)
    return lab.run(with_features, data=data, features=tests)


def ask_negative(lab: Experiment, data: Measurements) -> str:
    """The class that the others are told from: by default the second of two, or the largest of more."""
    if data.bundled:
        return "normal"
    names, sizes = np.unique(data.y, return_counts=True)
    usual = data.classes[1] if len(names) == 2 else names[sizes.argmax()]
    with about_data(lab):
        return lab.choice("negative", msg("Class with a negative score"), data.classes, usual)


def ask_groups(lab: Experiment, data: Measurements, id: str = "patients", together: bool = False) -> Groups:
    """With `together`, the positive group starts as all the other classes, and not the first of them."""
    negative = ask_negative(lab, data)
    others = tuple(name for name in data.classes if name != negative)
    if data.bundled:
        chosen = lab.choice(id, msg("Patients"), PATIENTS, "both" if together else "hyper", help=KINDS)
    elif len(others) > 1:
        options = {name: name for name in others} | {ALL_OTHERS: msg("All the others")}
        with about_data(lab):
            label = msg("Class with a positive score")
            chosen = lab.choice(f"table_{id}", label, options, ALL_OTHERS if together else others[0])
    else:
        chosen = others[0]
    return Groups((chosen,) if chosen in others else others, negative)


def ask_size(lab: Experiment, data: Measurements, groups: Groups) -> int:
    """How many of each group to train on, so that some are left to test on."""
    smaller = min(map(len, groups.rows(data.y)))
    most = 28 if data.bundled else max(1, smaller - TEST_SIZE)
    with about_data(lab):
        return lab.slider("size", msg("Training samples of each group"), min(2, most), most, FEW)


def ask_stepped_size(lab: Experiment, data: Measurements, groups: Groups) -> int:
    """A small table of the reader's own is stepped through whole."""
    if data.bundled:
        return FEW
    most = min(MOST_STEPPED, max(map(len, groups.rows(data.y))))
    with about_data(lab):
        return lab.slider("stepped", msg("Training samples of each group"), 1, most, most)


def ask_at_random(lab: Experiment) -> bool:
    return lab.toggle("random", msg("Pick the samples at random"))


def ask_sample(lab: Experiment, data: Measurements) -> tuple[float, ...]:
    if not data.bundled:
        return ask_values(lab, data)
    values = []
    with lab.side_by_side():
        for test, example in EXAMPLES.items():
            least = -10.0 if test == "DTSH" else 0.0
            values.append(lab.number(test.lower(), test, least, 200.0, example, 0.1, help=TEST_TITLES[test]))
    return tuple(values)
