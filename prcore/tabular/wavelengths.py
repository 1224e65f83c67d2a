"""Telling from their headings which columns of a table are the readings of a spectrum."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Self

import numpy as np
import pandas as pd

from prcore.notation import number
from prcore.tabular.roles import is_numeric
from prcore.text.messages import msg
from prcore.validation import Array

FEWEST_READINGS = 10  # that are taken for a spectrum unasked
_HEADING = re.compile(r"(\D{0,20}?)(\d{1,6}(?:[.,]\d+)?(?:e[-+]?\d\d?)?)(\D{0,20}|\D{0,16}(?:cm\W{0,3}1|1/cm)\W?)")
_UNITS = {
    "cm⁻¹": re.compile(r"cm\W{0,3}1|/cm|wavenumber|raman|波数|(?<![a-z])wn(?![a-z])"),
    "nm": re.compile(r"(?<![a-z])nm(?![a-z])|纳米"),
    "µm": re.compile(r"(?<![a-z])[uμ]m(?![a-z])|micron|微米"),
}
_WAVELENGTH = re.compile(r"wave|lambda|λ|波长|(?<![a-z])wl(?![a-z])")
_CORNER = re.compile(r"wave(?:length|number)|raman shift|波长|波数")
_FIRST_COLUMNS = 10
_LEAST_UNNAMED = 100  # X1100 is a wavelength, and X1 is a count
_MADE_NAMES = ("x", "_")  # what programs put before a heading that starts with a digit
_YEARS = (1900, 2100)


@dataclass(frozen=True, eq=False)
class Readings:
    """The columns that make a spectrum, by rising wavelength. A wavenumber is treated as a wavelength is."""

    names: tuple[Any, ...]
    wavelengths: Array
    unit: str  # "" if the headings give none
    falling: bool  # whether the table has them the other way round
    plain: bool  # whether the headings leave little doubt that this is a spectrum

    @property
    def ends(self) -> tuple[float, float]:
        return float(self.wavelengths[0]), float(self.wavelengths[-1])

    def within(self, band: tuple[float, float] | None) -> Self:
        if band is None:
            return self
        return self._only((self.wavelengths >= min(band)) & (self.wavelengths <= max(band)))

    def among(self, names: Iterable[Any]) -> Self:
        wanted = set(names)
        return self._only(np.array([name in wanted for name in self.names]))

    def _only(self, kept: Array) -> Self:
        return replace(self, names=tuple(compress(self.names, kept)), wavelengths=self.wavelengths[kept])

    def without_outside(self, band: tuple[float, float] | None, names: Iterable[Any]) -> list[Any]:
        """The names, but for those of the readings outside the band."""
        outside = set(self.names) - set(self.within(band).names)
        return [name for name in names if name not in outside]

    def places_in(self, names: Iterable[Any]) -> list[int]:
        """Where each reading's column stands among these names."""
        place = {name: j for j, name in enumerate(names)}
        return [place[name] for name in self.names]

    def position(self, wavelength: float) -> str:
        """Such as "1100 nm"."""
        return f"{number(wavelength, 9)} {self.unit}".strip()

    def span(self, band: tuple[float, float]) -> str:
        """Such as "1100 to 1300 nm"."""
        return msg("{low} to {high}", low=number(band[0], 9), high=self.position(band[1]))


def readings_in(frame: pd.DataFrame, features: Iterable[Any]) -> Readings | None:
    """The likeliest set of numeric features whose headings differ only in a number, or None if there is none."""
    dtypes = dict(frame.dtypes.items())
    families: dict[tuple[str, str], dict[float, Any]] = {}
    for name in features:
        found = _HEADING.fullmatch(_folded(name))
        if found and is_numeric(dtypes[name]):
            before, digits, after = found.groups()
            family = families.setdefault((before, after), {})
            family.setdefault(float(digits.replace(",", ".")), name)
    candidates = [_readings(" ".join(words).strip(), columns) for words, columns in families.items()]
    likeliest = max(candidates, key=lambda readings: (readings.plain, len(readings.names)), default=None)
    if likeliest is None or likeliest.unit:
        return likeliest
    # In a table that was turned, the heading of the wavelengths has become that of the first column of names.
    corners = [_folded(name) for name in frame.columns[:_FIRST_COLUMNS] if _CORNER.match(_folded(name))]
    return replace(likeliest, unit=_unit_in(" ".join(corners)))


def spectrum_in(frame: pd.DataFrame, features: Iterable[Any]) -> Readings | None:
    """As `readings_in`, but only where the headings are plainly wavelengths."""
    readings = readings_in(frame, features)
    return readings if readings and readings.plain else None


def _readings(words: str, columns: dict[float, Any]) -> Readings:
    """`words` is what stands around the number in each heading."""
    given = list(columns)
    rising = sorted(given)
    wavelengths = np.array(rising)
    unit = _unit_in(words)
    named = bool(unit or _WAVELENGTH.search(words))
    plain = len(given) >= FEWEST_READINGS and (named or _unlike_a_count(words, wavelengths))
    return Readings(tuple(columns[wavelength] for wavelength in rising), wavelengths, unit, given[0] > given[-1], plain)


def _folded(name: Any) -> str:
    return unicodedata.normalize("NFKC", str(name)).strip().lower()


def _unit_in(words: str) -> str:
    return next((unit for unit, pattern in _UNITS.items() if pattern.search(words)), "")


def _unlike_a_count(words: str, numbers: Array) -> bool:
    """Whether rising numbers are more than the numbers of questions, pixels, genes or years."""
    steps = np.diff(numbers)
    if words:
        is_regular = np.percentile(steps, 90) <= 2 * np.percentile(steps, 10)
        is_spaced = words in _MADE_NAMES or np.median(steps) != 1
        return bool(numbers[0] >= _LEAST_UNNAMED and is_regular and is_spaced)
    if np.median(steps) != 1:
        return True
    are_years = _YEARS[0] <= numbers[0] and numbers[-1] <= _YEARS[1]
    return bool(numbers[0] >= _LEAST_UNNAMED and not are_years)
