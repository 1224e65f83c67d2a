"""Spectra as instruments save them: a file for each, with the class only in the sample's name."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa

from prcore.io import numerals
from prcore.io.grid import Grid, holds_text
from prcore.io.names import classes_from_names
from prcore.text.lists import quoted
from prcore.text.messages import msg
from prcore.validation import Array

FEWEST_READINGS = 10
_FEWEST_FILES = 3

Spectrum = tuple[pa.Array, pa.Array]  # its wavelengths and its readings


def is_axis(values: Array) -> bool:
    """Whether numbers only rise or only fall, as wavelengths do."""
    steps = np.diff(values)
    return len(values) >= FEWEST_READINGS and bool((steps > 0).all() or (steps < 0).all())


def shared_wavelengths(spectra: Collection[Spectrum], known: Collection[str]) -> list[str] | None:
    """The headings for files that are each a spectrum, or None if they are not.

    One or two files are spectra only if their wavelengths are `known`, as the headings of an earlier table.
    """
    too_few = len(spectra) < _FEWEST_FILES
    if too_few and len(known) < FEWEST_READINGS:
        return None
    first, *others = (numerals.values_of(wavelengths) for wavelengths, _ in spectra)
    if not is_axis(first) or not all(np.array_equal(first, other) for other in others):
        return None
    headings = [f"{wavelength:.15g}" for wavelength in first]
    if too_few and sum(heading in known for heading in headings) < FEWEST_READINGS:
        return None
    return headings


def row_for_each(spectra: Mapping[str, Spectrum], headings: list[str], first_file: Grid) -> Grid:
    readings = pa.concat_arrays([cells for _, cells in spectra.values()])
    starts = len(headings) * np.arange(len(spectra))
    columns = [readings.take(starts + j) for j in range(len(headings))]
    grid = Grid(
        [pa.array(list(spectra)), *columns],
        rows=np.arange(1, len(spectra) + 1),
        names=["file", *headings],
        found=first_file.found | {"samples_in": "columns"},
        notes=(msg("Each file holds one spectrum, so it became one row. Row numbers count the files."),),
        types={"file": "text"},
    )
    return with_classes_from_names(grid)


def with_classes_from_names(grid: Grid) -> Grid:
    """Where spectra have nothing but names such as "basalt 1" and "basalt 2", a last column holds their classes."""
    headings = grid.names or ()
    for heading, cells in zip(headings[1:], grid.columns[1:], strict=True):
        if not numerals.is_number(heading) and holds_text(cells).any():
            return grid
    names = grid.columns[0].to_pylist()
    classes = classes_from_names(names) if len(set(names)) == len(names) else None
    if classes is None or "class" in headings:
        return grid
    listed = quoted(dict.fromkeys(filter(None, classes)))
    note = msg("The column “{column}” was made from the samples' names: {classes}.", column="class", classes=listed)
    return replace(
        grid,
        columns=[*grid.columns, pa.array([name or "" for name in classes])],
        names=[*headings, "class"],
        notes=(*grid.notes, note),
        types=grid.types | {"class": "text"},
    )
