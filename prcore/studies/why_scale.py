"""What scaling the features does for a Gaussian support vector machine."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from prcore.classify.svm import SVM
from prcore.errors import InputError
from prcore.features.scaler import Scaler
from prcore.progress import track
from prcore.studies.measurements import Measurements
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array

GAMMAS = (1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 100.0)
SCALINGS = ("none", "range")


@dataclass(frozen=True, eq=False)
class ScalingTrial(Result):
    """Each array has a row for each of SCALINGS."""

    gammas: tuple[float, ...]
    tested: int
    correct: Array  # a column for each of GAMMAS
    support_vectors: Array  # likewise
    titles: tuple[str, ...]  # of the features
    shares: Array  # a column for each feature: its share of the mean squared distance between training samples
    nearest: Array  # the first test sample's squared distance to its nearest training sample
    kernels: Array  # between those two samples, for each of GAMMAS


def scaling_trial(data: Measurements, C: float = 1.0) -> ScalingTrial:
    """Train a Gaussian machine on every other row of each class and test it on the rest, with and without scaling."""
    by_class = pd.factorize(data.y)[0].argsort(kind="stable")
    train = by_class[0::2]
    test = by_class[1::2]
    if len(set(data.y[train])) < 2 or not np.ptp(data.X[train], axis=0).any():
        raise InputError(msg("The training rows need two classes, and a feature that varies. Add more rows."))
    correct = []
    support_vectors = []
    shares = []
    nearest = []
    for method in track(SCALINGS):
        scaler = Scaler(method).fit(data.X[train])
        known = scaler.transform(data.X[train])
        new = scaler.transform(data.X[test])
        models = [SVM("rbf", C, gamma).fit(known, data.y[train]) for gamma in track(GAMMAS)]
        correct.append([np.sum(model.predict(new) == data.y[test]) for model in models])
        support_vectors.append([len(model.support_) for model in models])
        shares.append(known.var(axis=0) / known.var(axis=0).sum())
        nearest.append(((known - new[0]) ** 2).sum(axis=1).min())
    return ScalingTrial(
        GAMMAS,
        tested=len(test),
        correct=np.array(correct),
        support_vectors=np.array(support_vectors),
        titles=data.titles,
        shares=np.array(shares),
        nearest=np.array(nearest),
        kernels=np.exp(-np.outer(nearest, GAMMAS)),
    )
