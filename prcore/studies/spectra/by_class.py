"""The spectra of any table, class by class, and what kind of preprocessing its features allow."""

from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import pandas as pd

from prcore.features.log_ratio import known_means
from prcore.features.spectral import bridge_gaps
from prcore.io.table import Table
from prcore.studies.measurements import class_of_each_row
from prcore.studies.result import Result
from prcore.studies.spectra.preparing import first_samples
from prcore.tabular.encoding import Schema
from prcore.tabular.examples import sample_rows
from prcore.tabular.preprocessing import Preprocessing, possible_parts, within_band
from prcore.tabular.wavelengths import Readings, spectrum_in
from prcore.text.messages import msg
from prcore.validation import Array

MOST_CLASSES = 12  # the largest are drawn
MOST_SINGLE = 16  # spectra that are drawn beside the means
_MOST_CELLS = 2_000_000  # that the means are taken over


class Clustered(Protocol):
    @property
    def numbers(self) -> Array: ...


@dataclass(frozen=True, eq=False)
class Kind(Result):
    """Whether the features are a spectrum and, if not, which could be the parts of a composition."""

    is_spectrum: bool
    readings: Readings | None = field(repr=False)
    parts: tuple[Any, ...] = field(default=(), repr=False)
    signed: tuple[Any, ...] = field(default=(), repr=False)  # numeric, but with negative values

    def used(self, features: tuple[Any, ...], preprocessing: Preprocessing | None) -> list[Any]:
        """The features, without any wavelengths outside the band."""
        if self.readings is None or preprocessing is None:
            return list(features)
        return self.readings.without_outside(preprocessing.band, features)


def kind_of_features(table: Table, features: tuple[Any, ...]) -> Kind:
    if readings := spectrum_in(table.frame, features):
        return Kind(True, readings)
    parts, signed = possible_parts(table.frame, features)
    return Kind(False, None, tuple(parts), tuple(signed))


@dataclass(frozen=True, eq=False)
class Curves:
    readings: Readings
    means: Array  # (c, d)
    single: Array  # (m, d)


@dataclass(frozen=True, eq=False)
class ByClass(Result):
    classes: tuple[str, ...]  # every class, so that each has its usual colour
    spectra: int  # that the means are taken over
    drawn: Array  # the classes that are drawn, as positions in `classes`
    single_codes: Array = field(repr=False)  # the class of each spectrum that is drawn alone
    preprocessing: Preprocessing = field(repr=False)
    measured: Curves = field(repr=False)
    treated: Curves = field(repr=False)  # within the band
    differences: Curves = field(repr=False)  # those, less the mean spectrum


def spectra_by_class(
    table: Table, kind: Kind, preprocessing: Preprocessing | None, by: str | Clustered | None
) -> ByClass:
    """The mean of each class and a few of its spectra, before and after the preprocessing."""
    whole = kind.readings
    assert whole is not None
    wanted = preprocessing or Preprocessing()
    classes, codes = classes_of(table, by)
    largest = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:MOST_CLASSES]
    rows = np.flatnonzero(np.isin(codes, largest))
    rng = np.random.default_rng(0)
    rows = rows[sample_rows(codes[rows], _MOST_CELLS // len(whole.names), rng, even=True)]
    frame = table.frame.iloc[rows]
    X = bridge_gaps(Schema.of(frame, whole.names).matrix(frame), whole.wavelengths)
    has_readings = ~np.isnan(X[:, 0])
    X = X[has_readings]
    codes = codes[rows][has_readings]

    kept = within_band(whole, wanted.band)
    treated = wanted.spectra(X[:, kept.places_in(whole.names)], kept.wavelengths)
    drawn = np.unique(codes)
    per_class = MOST_SINGLE // max(1, len(drawn))
    shuffled = rng.permutation(len(codes))
    single = shuffled[first_samples(codes[shuffled], shuffled, per_class)]

    def curves(readings: Readings, spectra: Array) -> Curves:
        means = [spectra[codes == code].mean(axis=0) for code in drawn]
        return Curves(readings, np.reshape(means, (len(drawn), len(readings.names))), spectra[single])

    return ByClass(
        classes=classes,
        spectra=len(X),
        drawn=drawn,
        single_codes=codes[single],
        preprocessing=wanted,
        measured=curves(whole, X),
        treated=curves(kept, treated),
        differences=curves(kept, treated - known_means(treated, axis=0)),
    )


def classes_of(table: Table, by: str | Clustered | None) -> tuple[tuple[str, ...], Array]:
    """The classes' names, and each row's position among them, which is −1 if it has none."""
    if by is None:
        return (msg("Spectra"),), np.zeros(len(table.frame), int)
    if not isinstance(by, str):
        names = tuple(msg("Cluster {j}", j=j) for j in range(1, by.numbers.max() + 1))
        return names, by.numbers.astype(int) - 1
    codes, values = pd.factorize(table.frame[by], sort=True)
    return tuple(class_of_each_row(pd.Series(values)).tolist()), codes
