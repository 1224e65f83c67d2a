"""Offering the preprocessing that suits a table's features, and showing its spectra."""

import math
from typing import Any

from prcore.figures import spectral as figures
from prcore.io.table import Table
from prcore.studies.spectra import by_class as study
from prcore.studies.spectra.by_class import Clustered, Kind
from prcore.tabular.preprocessing import FEWEST_PARTS, Preprocessing
from prcore.tabular.wavelengths import Readings
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.tables.table_input import MOST_LISTED

FEWEST_OFFERED = 3  # parts: the two log-ratios of two parts say the same
WINDOWS = (5, 41)
_DERIVATIVES = {0: msg("None"), 1: msg("First derivative"), 2: msg("Second derivative")}


def kind_of(lab: Experiment, table: Table, features: tuple[Any, ...]) -> Kind:
    """It is found once in a run, so that the script finds it once."""
    for call, result in lab.calls:
        if call.study is study.kind_of_features:
            return result
    return lab.run_slow(msg("Looking at the columns"), study.kind_of_features, table=table, features=features)


def ask_preprocessing(lab: Experiment, table: Table, features: tuple[Any, ...]) -> Preprocessing | None:
    """None if the features allow none, or if none is chosen."""
    kind = kind_of(lab, table, features)
    chosen = Preprocessing()
    if kind.readings:
        with lab.more(msg("Spectra: range and preprocessing"), expanded=True):
            chosen = _ask_for_spectra(lab, kind.readings)
    elif len(kind.parts) + len(kind.signed) >= FEWEST_OFFERED:
        with lab.more(msg("Compositions")):
            chosen = _ask_for_composition(lab, kind, features)
    return None if chosen == Preprocessing() else chosen


def ask_band(lab: Experiment, readings: Readings) -> tuple[float, float] | None:
    """None for the whole range."""
    low, high = readings.ends
    step = 10.0 ** math.floor(math.log10((high - low) / 20))
    with lab.about(repr(readings.ends)):
        start = lab.number("band_from", msg("Range from"), low, high, low, step)
        end = lab.number("band_to", msg("Range to"), low, high, high, step)
    band = (min(start, end), max(start, end))
    return None if band == readings.ends else band


def _ask_for_spectra(lab: Experiment, readings: Readings) -> Preprocessing:
    band = ask_band(lab, readings)
    hint = msg("Standardises each spectrum by itself, which undoes the shift and the stretch of scattered light.")
    snv = lab.toggle("snv", msg("Standard normal variate"), help=hint)
    hint = msg("The first derivative removes the height of a baseline, and the second also removes its slope.")
    derivative = lab.choice("derivative", msg("Derivative"), _DERIVATIVES, help=hint)
    window = ask_window(lab) if derivative else Preprocessing.window
    return Preprocessing(band, snv, derivative, window)


def ask_window(lab: Experiment) -> int:
    return lab.slider("window", msg("Window of a derivative (points)"), *WINDOWS, Preprocessing.window, 2)


def _ask_for_composition(lab: Experiment, kind: Kind, features: tuple[Any, ...]) -> Preprocessing:
    hint = msg(
        "For parts of a whole, such as oxides or assays, where only the ratios matter. Each part is divided by the "
        "geometric mean of its row, and the logarithm is taken."
    )
    if not lab.toggle("clr", msg("Centred log-ratio"), help=hint):
        return Preprocessing()
    is_numeric = {*kind.parts, *kind.signed}
    numeric = [name for name in features if name in is_numeric]
    with lab.about_columns(numeric):
        if len(numeric) <= MOST_LISTED:
            parts = lab.several("parts", msg("Parts of the whole"), numeric, kind.parts, FEWEST_PARTS)
        else:
            others = set(lab.several("not_parts", msg("Columns that are not parts"), numeric, kind.signed, least=0))
            parts = tuple(name for name in numeric if name not in others)
    return Preprocessing(clr=True if parts == kind.parts or not parts else parts)


def show_spectra(
    lab: Experiment,
    table: Table,
    features: tuple[Any, ...],
    preprocessing: Preprocessing | None,
    by: str | Clustered | None,
) -> None:
    """If the features are a spectrum, draw it `by` a column's name, by the rows' clusters, or all alike."""
    kind = kind_of(lab, table, features)
    if not kind.is_spectrum:
        return
    result = lab.run_slow(
        msg("Drawing"), study.spectra_by_class, table=table, kind=kind, preprocessing=preprocessing, by=by
    )
    lab.draw(figures.by_class, result=result)
    if result.preprocessing.changes_spectra:
        lab.draw(figures.differences, result=result)
    lines = msg("The thick lines are means, and the faint lines are some of the {n:,} spectra.", n=result.spectra)
    only = msg("Only the {n} largest classes are drawn.", n=len(result.drawn))
    lab.caption(sentences(lines, only if len(result.classes) > study.MOST_CLASSES else None))
