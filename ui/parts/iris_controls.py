"""The controls that the tabs on the normal densities share."""

from itertools import combinations

import numpy as np

from prcore.notation import plain
from prcore.studies import iris as study
from prcore.studies.iris import FEATURES, SPECIES, Plane, Profile, Trained
from prcore.studies.measurements import Measurements
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.inputs import Needs, about_data, many_feature_data
from ui.parts.samples import MOST_FEATURES

NAMES = {
    "sepal_length": msg("Sepal length"),
    "sepal_width": msg("Sepal width"),
    "petal_length": msg("Petal length"),
    "petal_width": msg("Petal width"),
}
COVARIANCES = {"full": msg("Full"), "pooled": msg("Pooled"), "diagonal": msg("Diagonal")}
EXAMPLE = dict(zip(FEATURES, (6.0, 2.8, 4.9, 1.7), strict=True))


def ask_data(lab: Experiment) -> Measurements:
    """The classes and features of the reader's own table are picked here too."""
    data = many_feature_data(lab, ["iris"], Needs(most_features=MOST_FEATURES))
    if not data.bundled:
        lab.aim = msg("Fit a normal density to each class, and give a new sample to the most probable one.")
    return data


def ask_features(
    lab: Experiment, data: Measurements, id: str = "features", default: tuple[str, ...] = FEATURES[2:]
) -> tuple[str, ...]:
    if not data.bundled:
        return data.features
    return lab.several(id, msg("Features"), NAMES, default)


def ask_classes(
    lab: Experiment, data: Measurements, id: str = "species", default: tuple[str, ...] = SPECIES
) -> tuple[str, ...]:
    if not data.bundled:
        return data.classes
    return lab.several(id, msg("Species"), SPECIES, default, least=2)


def ask_covariance(lab: Experiment) -> str:
    explained = msg("Full: one for each class. Pooled: one for all. Diagonal: one for each, with no correlations.")
    return lab.choice("covariance", msg("Covariance"), COVARIANCES, help=explained)


def ask_and_train(lab: Experiment, data: Measurements, features: tuple[str, ...]) -> Trained:
    classes = ask_classes(lab, data)
    covariance = ask_covariance(lab)
    _, sizes = np.unique(data.y, return_counts=True)
    with about_data(lab):
        n = lab.slider("n", msg("Training samples of each class"), 2, int(sizes.max()), int(np.median(sizes)) // 2)
    priors = []
    with lab.more(msg("Priors and seed")):
        for i, name in enumerate(classes):
            id = f"prior_{name}" if data.bundled else f"prior_{i}"
            label = msg("Prior weight of {name}", name=plain(name))
            with about_data(lab), lab.about(name):
                priors.append(lab.slider(id, label, 0.0, 1.0, 0.5, 0.05))
        seed = lab.seed()
    return lab.run(
        study.train,
        data=data,
        classes=classes,
        features=features,
        covariance=covariance,
        n=n,
        priors=tuple(priors),
        seed=seed,
    )


def ask_view(lab: Experiment, trained: Trained, sample: tuple[float, ...] | None = None) -> Plane | Profile:
    if len(trained.features) == 1:
        return lab.run(study.profile, trained=trained, sample=sample)
    names = NAMES if trained.data.bundled else {name: name for name in trained.features}
    pairs = {}
    labels = {}
    for across, up in combinations(trained.features, 2):
        id = f"{across}-{up}"
        pairs[id] = (across, up)
        labels[id] = msg("{across} × {up}", across=names[across], up=names[up])
    shown = list(pairs)[-1 if trained.data.bundled else 0]
    if len(pairs) > 1:
        with about_data(lab):
            shown = lab.choice("shown", msg("Show"), labels, shown)
    across, up = pairs[shown]
    return lab.run(study.plane, trained=trained, across=across, up=up, sample=sample)
