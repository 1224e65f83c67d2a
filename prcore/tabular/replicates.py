"""Finding the rows that are not independent: copies, and repeat measurements of one specimen."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype as is_numeric

from prcore.io.tables import name_key
from prcore.progress import track
from prcore.validation import Array

FEWEST_HEADED = 4
FEWEST_NAMES = 8  # values of a column whose heading does not say that it names samples
_LONGEST_NAME = 100  # letters, on average
_ENDS = 50  # columns looked at on each side of a wide table
_COMPARED_ROWS = 4000
_COMPARED_COLUMNS = 30
_HEADING = re.compile(
    r"(?:.*[ .-])?id|.*(?:编号|样品|样本|患者)|(?:sample|specimen|subject|patient|participant|individual|person|donor"
    r"|animal|mouse|speaker)(?:[ .-]*(?:id|no|nr|number|name|code|#))?[.:]?"
)
_CODE = re.compile(r"[^\W\d]+[ _.#-]*\d+")
_BLOCK_CELLS = 400_000


def same_rows(X: Array) -> Array:
    """A number from 0 for each row (n,), shared by the rows whose features are all equal."""
    return np.unique(row_hashes(X), return_inverse=True)[1]


def row_hashes(X: Array) -> Array:
    mixers = 2 * pd.util.hash_array(np.arange(1, X.shape[1] + 1)) + 1
    hashes = []
    for rows in track(np.array_split(X, 1 + X.size // _BLOCK_CELLS)):
        cells = np.where(np.isnan(rows), np.inf, rows + 0.0)  # −0 and 0 differ as bytes, and so may two NaNs
        hashes.append(pd.util.hash_array(cells.ravel()).reshape(rows.shape) @ mixers)
    return np.concatenate(hashes)


def naming_column(frame: pd.DataFrame, label: Any, features: Sequence[Any]) -> Any:
    """The column that names the samples of which several rows are measurements, or None.

    Of several, such as patients and their specimens, it is the one with the fewest names.
    """
    classes = pd.factorize(frame[label])[0]
    columns = [name for name in frame.columns.tolist() if name != label]
    found = {}
    for name in track(list(dict.fromkeys(columns[:_ENDS] + columns[-_ENDS:]))):
        if count := _count_names(frame, name, classes, features):
            found[name] = count
    return min(found, key=found.__getitem__, default=None)


def _count_names(frame: pd.DataFrame, name: Any, classes: Array, features: Sequence[Any]) -> int:
    """How many samples a column names, or 0 if it is an ordinary category or measurement."""
    column = frame[name]
    headed = bool(_HEADING.fullmatch(name_key(name)))
    numeric = is_numeric(column.dtype)
    if not headed and not _could_be_names(column.iloc[:200].dropna()):
        return 0
    members, values = pd.factorize(column, sort=numeric)
    rows = np.flatnonzero((members >= 0) & (classes >= 0))
    members = members[rows]
    classes = classes[rows]
    sizes = np.bincount(members)
    sizes = sizes[sizes > 0]
    c = len(np.unique(classes))
    fewest = max(c + 1, FEWEST_HEADED) if headed else max(2 * c, FEWEST_NAMES)
    if len(sizes) < fewest or sizes.max() < 2:
        return 0
    if not _each_of_one_class(members, classes, chance_allowed=headed):
        return 0
    if headed:
        return len(sizes)
    if sizes[sizes > 1].sum() < len(rows) / 4:
        return 0
    coded = not numeric and all(_CODE.fullmatch(str(value)) for value in values[:50])
    designed = sizes.min() == sizes.max() <= 10 and len(sizes) >= 2 * FEWEST_NAMES
    if numeric and np.ptp(values.to_numpy(float)) >= len(values):  # doses, say, and not a numbering
        designed = False
    others = [feature for feature in features if feature != name]
    return len(sizes) if coded or designed or _alike(frame, others, rows, members, classes) else 0


def _could_be_names(cells: pd.Series) -> bool:
    """Fractions are measurements, and long texts are remarks."""
    if is_numeric(cells.dtype):
        return bool((cells == cells.round()).all())
    return sum(len(str(cell)) for cell in cells.tolist()) <= _LONGEST_NAME * len(cells)


def _each_of_one_class(members: Array, classes: Array, chance_allowed: bool) -> bool:
    """Whether the rows of a value share a class, but for a slip here and there, and not by mere chance."""
    pairs = np.unique(members * (classes.max() + 1) + classes)
    mixed = np.sum(np.bincount(pairs // (classes.max() + 1)) > 1)
    sizes, repeats = np.unique(np.bincount(members), return_counts=True)
    shares = np.bincount(classes) / len(classes)
    expected = repeats @ (1 - (shares ** sizes[:, None]).sum(axis=1)).clip(0)  # mixed values, for random classes
    return bool(mixed <= expected / 10 and (chance_allowed or expected >= 4))


def _alike(frame: pd.DataFrame, features: list[Any], rows: Array, members: Array, classes: Array) -> bool:
    """Whether rows of one value resemble each other clearly more than rows of the next value of their class.

    Neighbouring values of a measurement go with similar rows too, and neighbouring names do not.
    """
    if not features:
        return False
    shuffled = np.random.default_rng(0).permutation(len(rows))
    order = shuffled[np.lexsort((members[shuffled], classes[shuffled]))]
    before = order[:-1]
    after = order[1:]
    same = members[before] == members[after]
    following = ~same & (classes[before] == classes[after])
    pairs = np.concatenate([_thinned(np.flatnonzero(same)), _thinned(np.flatnonzero(following))])
    distances = np.zeros(len(pairs))
    for name in features[:: 1 + len(features) // _COMPARED_COLUMNS]:
        distances += _differences(frame[name].iloc[rows[np.append(before[pairs], after[pairs])]])
    distances, same = distances[distances > 0], same[pairs][distances > 0]  # exact copies are kept together anyway
    m = same.sum()
    n = (~same).sum()
    if not m or not n:
        return False
    further = pd.Series(distances).rank()[~same].sum() - n * (n + 1) / 2  # Mann and Whitney's U
    z = (further - m * n / 2) / np.sqrt(m * n * (m + n + 1) / 12)
    return bool(z > 3.3 and further > 0.65 * m * n)


def _thinned(pairs: Array) -> Array:
    return pairs[:: 1 + len(pairs) // _COMPARED_ROWS]


def _differences(cells: pd.Series) -> Array:
    """How far each of the first half of the cells is from its partner in the second, whatever the units."""
    if is_numeric(cells.dtype):
        first, second = cells.rank(pct=True).fillna(0.5).to_numpy(float).reshape(2, -1)
        return abs(first - second)
    first, second = pd.factorize(cells)[0].reshape(2, -1)
    return (first != second) / 3  # as far as two random ranks
