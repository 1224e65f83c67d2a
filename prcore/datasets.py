"""The bundled data, with its credits. datasets/README.md gives the full sources."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from prcore.errors import InputError
from prcore.paths import DATASETS
from prcore.text.messages import bundled_name, msg
from prcore.validation import Array, check_choice


@dataclass(frozen=True)
class Dataset:
    file: str
    title: str
    credit: str
    label: str | None = None  # the column to predict
    unit: str = ""  # of every feature, where they share one
    not_features: tuple[str, ...] = ()

    @property
    def origin(self) -> str:
        return msg("{title}: {credit}.", title=self.title, credit=self.credit)


_SKLEARN = "scikit-learn (BSD-3)"
_UCI = msg("UCI (CC BY 4.0, as others quote it)")


def _via(authors: str, source: str) -> str:
    return msg("{authors}, via {source}", authors=authors, source=source)


CATALOGUE = {
    "iris": Dataset("iris.csv", msg("Iris"), _via("Anderson; Fisher 1936", _SKLEARN), "species", "cm"),
    "thyroid": Dataset(
        "thyroid.csv", msg("Thyroid"), _via(msg("Coomans, Broeckaert, Jonckheer and Massart 1983"), _UCI), "diagnosis"
    ),
    "jura": Dataset(
        "jura.csv",
        msg("Jura soils"),
        msg("Atteia et al. 1994; Goovaerts 1997, via R gstat (GPL-2 or later)"),
        "stratum",
        "mg/kg",
        ("x_km", "y_km"),
    ),
    "kola": Dataset(
        "kola.csv",
        msg("Kola survey"),
        msg("Kola Project 1993-1998 (GTK, NGU, CKE); Reimann et al. 1998, via R mvoutlier (GPL-3 or later)"),
        "layer",
        "mg/kg",
        ("site", "east_m", "north_m"),
    ),
    "mayonnaise": Dataset(
        "mayonnaise.csv",
        msg("Mayonnaise spectra"),
        _via(msg("Indahl, Sahni, Kirkhus and Næs 1999"), "R pls (GPL-2)"),
        "oil_type",
        not_features=("train",),
    ),
    "wine": Dataset("wine.csv", msg("Wine"), _via(msg("Forina et al."), _SKLEARN), "cultivar"),
    "breast_cancer": Dataset(
        "breast_cancer.csv", msg("Breast cancer"), _via(msg("Wolberg, Street and Mangasarian"), _SKLEARN), "diagnosis"
    ),
    "digits": Dataset("digits.csv", msg("Digits"), _via(msg("Alpaydin and Kaynak"), _SKLEARN), "digit"),
    "diabetes": Dataset(
        "diabetes.csv", msg("Diabetes"), _via(msg("Efron, Hastie, Johnstone and Tibshirani"), _SKLEARN), "progression"
    ),
    "pharmaceuticals": Dataset(
        "pharmaceuticals.csv",
        msg("Drug companies"),
        _via(msg("Shmueli et al., Data Mining for Business Analytics"), "dmba (MIT)"),
        "Symbol",
        not_features=("Name",),
    ),
    "car": Dataset("car.csv", msg("Cars"), _via("Bohanec", _UCI), "acceptability"),
    "penguins": Dataset(
        "penguins.csv",
        msg("Penguins"),
        msg("Gorman and Palmer Station LTER; Horst, Hill and Gorman (CC0)"),
        "species",
        not_features=("island", "sex", "year"),
    ),
    "faces": Dataset("faces.npz", msg("Faces"), msg("AT&T Laboratories Cambridge; Samaria and Harter 1994")),
    "letters": Dataset("letters.txt", msg("Letters"), msg("drawn for this project")),
    "camera": Dataset("camera.png", msg("Cameraman"), _via("Lav Varshney", "scikit-image (CC0)")),
    "chelsea": Dataset("chelsea.png", msg("Cat"), _via("Stefan van der Walt", "scikit-image (CC0)")),
}


@dataclass(frozen=True)
class Labelled:
    """A bundled table's complete rows as arrays. Everyone shares them: copy before changing."""

    X: Array  # (n, d)
    y: Array  # (n,)
    features: tuple[str, ...]
    classes: tuple[Any, ...]  # sorted


def load_dataset(name: str) -> Any:
    """A new copy of a bundled dataset.

    A table is a DataFrame and a photograph an 8-bit array. "faces" is a dict of the arrays `images`
    (400, 112, 92), `subject` and `shot`; "letters" is a dict from each letter to its (7, 5) pixels.
    """
    check_choice("name", name, CATALOGUE)
    path = DATASETS / CATALOGUE[name].file
    if path.suffix == ".csv":
        return pd.read_csv(path)
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            return dict(arrays)
    if path.suffix == ".png":
        with Image.open(path) as picture:
            return np.array(picture)
    return parse_letters(path.read_text(encoding="utf-8-sig"))


@cache
def labelled(name: str) -> Labelled:
    about = CATALOGUE[name]
    frame = load_dataset(name).drop(columns=list(about.not_features)).dropna()
    y = np.array(frame.pop(about.label).tolist())
    X = np.array(frame.to_numpy().tolist())  # floats, or text for a table of categories
    X = X.astype(float) if X.dtype.kind == "i" else X
    return Labelled(X, y, tuple(frame.columns), tuple(np.unique(y).tolist()))


def feature_title(name: str, feature: str) -> str:
    """A column as an axis names it, such as "Petal length (cm)"."""
    words = feature.replace("_", " ")
    if words.startswith("pixel "):
        return msg("Pixel {place}", place=words.removeprefix("pixel "))
    title = words[0].upper() + words[1:]
    unit = CATALOGUE[name].unit
    return bundled_name(f"{title} ({unit})" if unit else title)


def bundled_names_in(name: str) -> list[str]:
    """What a page may show of a table's own words: its columns, their titles and its categories."""
    about = CATALOGUE[name]
    frame = load_dataset(name)
    columns = [column for column in frame.columns if not column.startswith("pixel_")]
    titles = [
        f"{feature_title(name, column)}" for column in columns if column not in (about.label, *about.not_features)
    ]
    categories = []
    for _, cells in frame.select_dtypes(exclude=["number", "bool"]).items():
        if not cells.is_unique:  # as the companies' names are
            categories += cells.dropna().unique().tolist()
    return [*columns, *titles, *categories]


def parse_letters(text: str) -> dict[str, Array]:
    """Read letters.txt: each letter's name on a line, then seven rows of five marks, # or a dot."""
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith(";")]
    letters = {}
    for start in range(0, len(lines), 8):
        name, *rows = lines[start : start + 8]
        if len(rows) != 7 or any(len(row) != 5 or set(row) - set("#.") for row in rows):
            raise InputError(f"In letters.txt, {name!r} needs seven rows of five marks, each # or a dot.")
        letters[name] = np.array([[float(mark == "#") for mark in row] for row in rows])
    return letters
