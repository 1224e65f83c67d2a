"""Preprocessing the spectra, and how much it brings out the classes."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.features.spectral import derivative_along, snv, unbroken_stretches, window_within
from prcore.primitives.moments import centre, class_means
from prcore.studies.result import Result
from prcore.studies.spectra.collection import Spectra
from prcore.validation import Array, check_choice

METHODS = ("raw", "centre", "snv", "first", "second")
DERIVATIVES = {"first": 1, "second": 2}


@dataclass(frozen=True)
class Preparation:
    method: str = "raw"
    window: int = 15  # points, for a derivative

    def spectra(self, data: Spectra) -> Array:
        """All the spectra (n, d), after this preprocessing."""
        check_choice("method", self.method, METHODS)
        if self.method in DERIVATIVES:
            return derivative_along(data.X, data.wavelengths, DERIVATIVES[self.method], self.window)
        if self.method == "centre":  # PCA and PLS centre again, so this mean never reaches a classifier
            return data.X - data.X[data.training].mean(axis=0)
        if self.method == "snv":
            return snv(data.X)
        return data.X


def class_variance(X: Array, codes: Array) -> tuple[Array, Array]:
    """For each column: the sum of squares between the classes' means, and the whole sum of squares."""
    _, centred = centre(X)
    sizes = np.bincount(codes)
    between = sizes @ class_means(centred, codes, len(sizes)) ** 2
    return between, np.sum(centred**2, axis=0)


def share_of(part: Array, whole: Array) -> Array:
    """Where the whole is 0, so is the share."""
    return part / np.where(whole > 0, whole, 1)


@dataclass(frozen=True, eq=False)
class Prepared(Result):
    raw_share: float  # of the variance, that lies between classes
    share: float
    best_wavelength: float  # where that share is greatest
    best_share: float
    preparation: Preparation = field(repr=False)
    rows: Array = field(repr=False)  # of the spectra to draw
    spectra: Array


def prepare(data: Spectra, preparation: Preparation, per_class: int = 2) -> Prepared:
    X = preparation.spectra(data)
    rows = first_samples(data.codes, data.samples, per_class)
    raw_between, raw_total = class_variance(data.X, data.codes)
    between, total = class_variance(X, data.codes)
    shares = share_of(between, total)
    return Prepared(
        raw_share=float(share_of(raw_between.sum(), raw_total.sum())),
        share=float(share_of(between.sum(), total.sum())),
        best_wavelength=data.wavelengths[shares.argmax()],
        best_share=shares.max(),
        preparation=preparation,
        rows=rows,
        spectra=X[rows],
    )


def first_samples(codes: Array, samples: Array, per_class: int) -> Array:
    """The rows of one spectrum from each of the first few samples of every class."""
    first = pd.DataFrame({"code": codes, "sample": samples}).drop_duplicates()
    return first.groupby("code").head(per_class).index.to_numpy()


@dataclass(frozen=True, eq=False)
class Example:
    """How the first spectrum is prepared at one wavelength."""

    wavelength: float
    value: float
    prepared: float
    window: Array  # the values around it
    weights: Array  # of those, for a derivative
    own_mean: float
    own_deviation: float
    training_mean: float


def example_of(data: Spectra, result: Prepared) -> Example:
    """At the best wavelength, or at the nearest that has a whole window around it."""
    x = data.X[0]
    best = int(np.searchsorted(data.wavelengths, result.best_wavelength))
    stretch = next(stretch for stretch in unbroken_stretches(data.wavelengths) if best < stretch.stop)
    width = window_within(stretch, result.preparation.window)
    half = width // 2
    j = min(max(best, stretch.start + half), stretch.stop - 1 - half)
    around = slice(j - half, j + half + 1)
    order = DERIVATIVES.get(result.preparation.method, 1)
    return Example(
        wavelength=data.wavelengths[j],
        value=x[j],
        prepared=result.spectra[0, j],
        window=x[around],
        weights=derivative_along(np.eye(width), data.wavelengths[around], order, width)[:, half],
        own_mean=x.mean(),
        own_deviation=x.std(ddof=1),
        training_mean=data.X[data.training, j].mean(),
    )
