"""Preparing the spectra or the compositions in a table, for comparing, training, predicting and clustering alike.

A `Preprocessing` says what is wanted, and a `Treatment` is that wish fitted to a table's columns. Spectra are
treated row by row, which learns nothing. A `Composition` is learned, and so the `Encoder` makes one in every fold.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.features import log_ratio, spectral
from prcore.tabular.logarithms import floors
from prcore.tabular.roles import is_numeric, match_columns
from prcore.tabular.wavelengths import Readings, readings_in
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural
from prcore.validation import Array, as_numbers, check_choice, check_count

FEWEST_POINTS = 3  # of a spectrum that is treated
FEWEST_PARTS = 2


@dataclass(frozen=True)
class Preprocessing:
    """What is done to the features before anything else, in this order.

    band: (low, high), the wavelengths or wavenumbers to keep, which are read from the headings.
    snv: whether to give each spectrum the mean 0 and the standard deviation 1.
    derivative: 0, 1 or 2, by a Savitzky-Golay parabola through `window` points.
    clr: for a composition, take the centred log-ratio of these columns. True means every numeric feature that has
        no negative value.
    """

    band: tuple[float, float] | None = None
    snv: bool = False
    derivative: int = 0
    window: int = 15
    clr: bool | Sequence[Any] = False

    def __post_init__(self) -> None:
        check_choice("snv", self.snv, (False, True))
        check_choice("derivative", self.derivative, (0, 1, 2))
        check_count("window", self.window, least=FEWEST_POINTS)
        if self.window % 2 == 0:
            raise InputError(f"window must be odd, so that it has a middle point, not {self.window}.")
        if self.band is not None and as_numbers(self.band, "band").shape != (2,):
            raise InputError(f"band must be two numbers, (low, high), or None, not {self.band!r}.")
        if self.clr and self.is_spectral:
            raise InputError("clr is for compositions, and band, snv and derivative are for spectra: choose one kind.")

    @property
    def changes_spectra(self) -> bool:
        return bool(self.snv or self.derivative)

    @property
    def is_spectral(self) -> bool:
        return self.changes_spectra or self.band is not None

    def spectra(self, X: Array, wavelengths: Array) -> Array:
        """The spectra (n, d) at rising wavelengths (d,), after SNV and the derivative. An empty row stays empty."""
        if not self.changes_spectra:
            return X
        treated = spectral.bridge_gaps(X, wavelengths)
        measured = ~np.isnan(treated[:, 0])
        if self.snv and measured.any():
            treated[measured] = spectral.snv(treated[measured])
        if self.derivative and measured.any():
            treated[measured] = spectral.derivative_along(treated[measured], wavelengths, self.derivative, self.window)
        return treated


@dataclass(frozen=True, eq=False)
class Treatment:
    """A preprocessing, with the places among a schema's names of the columns that it changes."""

    preprocessing: Preprocessing
    names: tuple[Any, ...]  # the features, without those outside the band
    readings: Readings | None = None  # those within the band
    spectrum: tuple[int, ...] = ()  # by rising wavelength; empty if the spectra are left as they are
    bridged: int = 0  # rows in which it fills a gap
    parts: tuple[int, ...] = ()  # of a composition
    signed: tuple[Any, ...] = ()  # the columns that are not parts, because of their negative values

    @classmethod
    def of(cls, frame: pd.DataFrame, names: Sequence[Any], preprocessing: Preprocessing | None) -> Self:
        if preprocessing is None:
            preprocessing = Preprocessing()
        if not isinstance(preprocessing, Preprocessing):
            raise InputError(f"preprocessing must be such as Preprocessing(snv=True), not {preprocessing!r}.")
        if preprocessing.clr:
            parts, signed = _parts(frame, names, preprocessing.clr)
            places = tuple(j for j, name in enumerate(names) if name in parts)
            return cls(preprocessing, tuple(names), parts=places, signed=tuple(signed))
        if not preprocessing.is_spectral:
            return cls(preprocessing, tuple(names))
        whole = readings_in(frame, names)
        if whole is None or len(whole.names) < FEWEST_POINTS:
            raise InputError(
                msg("No features are headed by wavelengths, such as “1100” or “1100 nm”. Rename the spectra's columns.")
            )
        kept = within_band(whole, preprocessing.band)
        names = whole.without_outside(preprocessing.band, names)
        if not preprocessing.changes_spectra:
            return cls(preprocessing, tuple(names), kept)
        return cls(preprocessing, tuple(names), kept, tuple(kept.places_in(names)), rows_with_gaps(frame, kept))

    def treat_spectra(self, coded: Array) -> None:
        """In place, for rows that a schema has written as numbers."""
        if self.readings and self.spectrum:
            columns = list(self.spectrum)
            coded[:, columns] = self.preprocessing.spectra(coded[:, columns], self.readings.wavelengths)

    def gap_notes(self, frame: pd.DataFrame) -> list[str]:
        """For new rows, whose gaps can no longer be seen once their spectra are treated."""
        if self.readings and self.spectrum:
            return bridging_notes(rows_with_gaps(frame, self.readings))
        return []

    def notes(self, coded: Array) -> list[str]:
        """What is done, in words."""
        return self._composition_notes(coded) if self.parts else self._spectral_notes()

    def _spectral_notes(self) -> list[str]:
        wanted = self.preprocessing
        notes: list[str] = []
        if self.readings and wanted.band is not None:
            span = self.readings.span(self.readings.ends)
            notes.append(msg("Only the {n:,} readings from {span} are used.", n=len(self.readings.names), span=span))
        notes += bridging_notes(self.bridged)
        if wanted.snv:
            notes.append(msg("Each spectrum is standardised by its own mean and standard deviation (SNV)."))
        if wanted.derivative == 1:
            notes.append(msg("Each spectrum becomes its first derivative, over {n} points.", n=wanted.window))
        if wanted.derivative == 2:
            notes.append(msg("Each spectrum becomes its second derivative, over {n} points.", n=wanted.window))
        return notes

    def _composition_notes(self, coded: Array) -> list[str]:
        parts = list(self.parts)
        columns = quoted([self.names[j] for j in parts])
        notes: list[str] = [msg("The centred log-ratio is used for {columns}.", columns=columns)]
        if self.signed:
            notes.append(msg("Negative values keep {columns} out of the composition.", columns=quoted(self.signed)))
        if undetected := (coded <= 0).sum(axis=0)[parts].sum():
            notes.append(
                plural(
                    "{n:,} value of zero or less is taken as below detection, and becomes half the least positive "
                    "value of its column.",
                    "{n:,} values of zero or less are taken as below detection, and each becomes half the least "
                    "positive value of its column.",
                    undetected,
                )
            )
        if gapped := np.isnan(coded)[:, parts].any(axis=1).sum():
            notes.append(
                plural(
                    "{n:,} row lacks a part, which is given its usual ratio to the others.",
                    "{n:,} rows lack a part, which is given its usual ratio to the others.",
                    gapped,
                )
            )
        return notes


@dataclass(frozen=True, eq=False)
class Composition:
    """What the centred log-ratio learns from training rows."""

    floors: Array  # (parts,): what stands in for zero; NaN for a part that was never detected
    usual: Array  # (parts,): the mean log-ratios

    @classmethod
    def of(cls, X: Array) -> Self:
        least = floors(X)
        least[np.isinf(least)] = np.nan
        return cls(least, log_ratio.usual_log_ratios(log_ratio.log_parts(X, least)))

    def log_ratios(self, X: Array) -> Array:
        ratios = log_ratio.centred_log_ratio(X, self.floors, self.usual)
        ratios[:, np.isnan(self.floors)] = np.nan
        return ratios


def rows_with_gaps(frame: pd.DataFrame, readings: Readings) -> int:
    """How many rows have some of the readings, but not all."""
    known = frame[match_columns(frame, readings.names)].count(axis=1)
    return int(known.between(1, len(readings.names) - 1).sum())


def bridging_notes(rows: int) -> list[str]:
    note = plural(
        "{n:,} spectrum has gaps, which are filled from the readings on either side.",
        "{n:,} spectra have gaps, which are filled from the readings on either side.",
        rows,
    )
    return [note] if rows else []


def possible_parts(frame: pd.DataFrame, features: Sequence[Any]) -> tuple[list[Any], list[Any]]:
    """The numeric features that have no negative value, and those that have one."""
    dtypes = dict(frame.dtypes.items())
    parts = []
    signed = []
    for name in features:
        if not is_numeric(dtypes[name]):
            continue
        if frame[name].to_numpy(float, na_value=0).min() < 0:
            signed.append(name)
        else:
            parts.append(name)
    return parts, signed


def _parts(frame: pd.DataFrame, names: Sequence[Any], clr: Any) -> tuple[set[Any], list[Any]]:
    signed: list[Any] = []
    if clr is True:
        parts, signed = possible_parts(frame, names)
    else:
        parts = list(dict.fromkeys(match_columns(frame, [clr] if isinstance(clr, str) else clr)))
    features = set(names)
    if unfit := [name for name in parts if name not in features or not is_numeric(frame[name].dtype)]:
        raise InputError(msg("Only numeric features can be parts of a composition, not {names}.", names=quoted(unfit)))
    if len(parts) < FEWEST_PARTS:
        raise InputError(msg("A composition needs at least two parts: numeric features with no negative value."))
    return set(parts), signed


def within_band(whole: Readings, band: tuple[float, float] | None, fewest: int = FEWEST_POINTS) -> Readings:
    kept = whole.within(band)
    if len(kept.names) < fewest:
        raise InputError(
            msg(
                "The range holds fewer than {least} readings. Widen it: the spectra run from {span}.",
                least=fewest,
                span=whole.span(whole.ends),
            )
        )
    return kept
