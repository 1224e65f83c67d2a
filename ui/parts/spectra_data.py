"""Choosing the spectra of the case study, and saying where they come from."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from prcore.datasets import CATALOGUE
from prcore.errors import InputError
from prcore.io.table import Table
from prcore.notation import plain
from prcore.studies.spectra import collection
from prcore.studies.spectra.collection import Columns, Spectra, Split, mayonnaise
from prcore.studies.spectra.preparing import Preparation
from prcore.tabular.roles import problem_with_label
from prcore.text.messages import msg, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.inputs import data_menu
from ui.tables.headings import in_readers_words
from ui.tables.preprocessing import ask_band
from ui.tables.table_input import roles_of
from ui.tables.table_task import ask_group, find_replicates

Band = tuple[float, float]

_MAYONNAISE_BANDS = {"all": (1100, 2500), "short": (1100, 1300), "middle": (1650, 1800), "long": (2100, 2400)}


def ask_spectra(lab: Experiment) -> Spectra:
    example = {"mayonnaise": CATALOGUE["mayonnaise"].title}
    source = data_menu(lab, example, lambda _: frame_of(mayonnaise(), Preparation()))
    if not isinstance(source, Table):
        return lab.run(mayonnaise)
    lab.aim = msg("Which class does a spectrum belong to? Principal components and PLS-DA are used to find out.")
    names = source.frame.columns.tolist()
    with lab.more(msg("Classes, replicates and range")), lab.about_columns(names):
        likely = roles_of(lab, source).label or names[0]
        label = lab.choice("table_label", msg("Column of classes"), names, likely)
        roles = roles_of(lab, source, label)
        columns = lab.run_slow(msg("Looking at the columns"), collection.find_columns, table=source, roles=roles)
        if problem := problem_with_label(label, source.frame[label]):
            raise InputError(problem)
        group = ask_group(lab, source, label, find_replicates(lab, source, roles))
        split = _ask_split(lab, columns)
        band = ask_band(lab, columns.readings)
    return lab.run_slow(
        msg("Preparing the rows"),
        collection.table_spectra,
        table=source,
        columns=columns,
        label=label,
        group=False if group is None else group,
        band=band,
        split=split,
    )


def _ask_split(lab: Experiment, columns: Columns) -> Split | None:
    if not columns.splits:
        return None
    options: dict[Split | None, str] = {None: msg("A quarter of the samples")}
    for column, value in columns.splits:
        options[column, value] = msg("Rows where “{column}” is “{value}”", column=column, value=value)
    return lab.choice("table_test", msg("Test spectra"), options, columns.likely_split)


def say_what_was_used(lab: Experiment, data: Spectra) -> None:
    """For a table: its spectra, its samples, and whatever was decided."""
    if data.is_mayonnaise:
        return
    used = msg(
        "{spectra:,} spectra of {samples:,} samples are used, with {readings:,} readings each. Of these spectra, "
        "{tested:,} are set aside as the test set.",
        spectra=len(data.X),
        samples=int(data.samples.max()),
        readings=len(data.wavelengths),
        tested=int((~data.training).sum()),
    )
    lab.caption(sentences(*map(plain, data.notes), used))


def bands_of(data: Spectra) -> Mapping[str, Band]:
    """The whole range, and three parts of it to look at closely."""
    if data.is_mayonnaise:
        return _MAYONNAISE_BANDS
    last = len(data.wavelengths) - 1
    low, third, two_thirds, high = (float(data.wavelengths[last * i // 3]) for i in range(4))
    return {"all": (low, high), "short": (low, third), "middle": (third, two_thirds), "long": (two_thirds, high)}


def frame_of(data: Spectra, preparation: Preparation, fold: Array | None = None) -> pd.DataFrame:
    """The spectra after a preprocessing, under headings in the reader's language."""
    names = [data.classes[code] for code in data.codes]
    about: dict[str, Any] = {msg("Class"): names, msg("Sample"): data.samples, msg("Training"): data.training}
    if fold is not None:
        about[msg("Fold")] = fold
    front = in_readers_words(about)
    return front.join(pd.DataFrame(preparation.spectra(data), columns=list(data.readings.names)))
