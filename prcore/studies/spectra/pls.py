"""PLS-DA on the spectra: its scores, the wavelengths that it relies on, and how well it does on new samples."""

from dataclasses import dataclass, field

import numpy as np

from prcore.classify.pls import PLSDA
from prcore.errors import InputError
from prcore.progress import track
from prcore.studies.result import Result
from prcore.studies.spectra.collection import Spectra
from prcore.studies.spectra.preparing import Preparation
from prcore.text.messages import msg
from prcore.validation import Array

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Projection(Result):
    """A fitted PLS-DA, with the scores of some rows."""

    components: int
    classes: tuple[str, ...] = field(repr=False)
    model: PLSDA = field(repr=False)
    scores: Array = field(repr=False)  # (rows, components)
    codes: Array = field(repr=False)  # each row's position in `classes`


def project(model: PLSDA, X: Array, codes: Array, classes: tuple[str, ...]) -> Projection:
    if not model.n_components_:
        raise InputError(msg("The classes have the same means, so PLS-DA finds no component."))
    return Projection(model.n_components_, classes, model, model.transform(X), codes)


@dataclass(frozen=True, eq=False)
class Trained(Result):
    projection: Projection  # of the training spectra
    tested: int
    correct: int
    best_wavelength: float  # of the largest VIP
    best_vip: float
    first_centred: Array = field(repr=False)  # x − μ for the first test spectrum,
    first_scores: Array = field(repr=False)  # its scores,
    first_indicators: Array = field(repr=False)  # and what is predicted for it


def train_pls(data: Spectra, preparation: Preparation, components: int | None = None) -> Trained:
    """Train on the training spectra. With no number of components, it is chosen among those spectra alone."""
    X = preparation.spectra(data)
    known = data.training
    model = PLSDA(components).fit(X[known], data.codes[known], groups=data.samples[known])
    new = X[~known]
    return Trained(
        projection=project(model, X[known], data.codes[known], data.classes),
        tested=len(new),
        correct=int(np.sum(model.predict(new) == data.codes[~known])),
        best_wavelength=data.wavelengths[model.vip_.argmax()],
        best_vip=model.vip_.max(),
        first_centred=new[0] - model.mean_,
        first_scores=model.transform(new)[0],
        first_indicators=model.indicators(new)[0],
    )


@dataclass(frozen=True, eq=False)
class Validated(Result):
    accuracy: float
    components: Array  # for each fold, the number that was chosen without it
    sizes: Array
    correct: Array


def validate_pls(data: Spectra, preparation: Preparation, components: int | None = None, seed: int = 0) -> Validated:
    """Cross-validate the whole procedure, the choice of the number of components included."""
    X = preparation.spectra(data)
    fold = data.folds(FOLDS, seed)
    chosen = []
    correct = []
    for number in track(np.unique(fold)):
        known = fold != number
        model = PLSDA(components).fit(X[known], data.codes[known], groups=data.samples[known])
        chosen.append(model.n_components_)
        correct.append(np.sum(model.predict(X[~known]) == data.codes[~known]))
    return Validated(sum(correct) / len(X), np.array(chosen), np.bincount(fold), np.array(correct))
