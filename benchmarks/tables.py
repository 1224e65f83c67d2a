"""The tables that the library is timed on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets, model_selection, preprocessing

import prcore as pr
from prcore.datasets import labelled
from prcore.tabular.roles import propose
from prcore.validation import Array

BUNDLED = ("iris", "wine", "penguins", "breast_cancer", "jura", "kola", "digits", "mayonnaise")
HELD_BACK = ("thyroid", "diabetes", "cat")  # nothing has been tuned to these: keep it so
PIXELS = 15_000  # taken from scikit-learn's two photographs
PATCHES = 3_000
REGIONS = (5, 6)  # down and across a photograph, which make 30 classes

Table = tuple[Array, Array]  # samples (n, d) and their classes (n,)


@dataclass(frozen=True)
class Data:
    X: Array
    y: Array
    new_X: Array
    new_y: Array

    @property
    def classes(self) -> int:
        return len(np.unique(self.y))

    @property
    def is_singular(self) -> bool:
        """Whether some class's covariance has no inverse. scikit-learn's QDA then needs to be told what to add."""
        least = [np.linalg.eigvalsh(np.cov(self.X[self.y == label].T))[0] for label in np.unique(self.y)]
        return min(least) < 2e-4

    def first(self, n: int) -> "Data":
        return Data(self.X[:n], self.y[:n], self.new_X[:n], self.new_y[:n])

    def for_regression(self) -> "Data":
        """The column with the most distinct values becomes the target."""
        j = int(np.argmax([len(np.unique(column)) for column in self.X.T]))
        X = np.delete(self.X, j, axis=1)
        new_X = np.delete(self.new_X, j, axis=1)
        return replace(self, X=X, y=self.X[:, j].copy(), new_X=new_X, new_y=self.new_X[:, j].copy())


def split(X: Array, y: Array) -> Data:
    """Two thirds to fit and one third to predict, standardised on the first part."""
    codes, _ = pd.factorize(y)
    X, new_X, y, new_y = model_selection.train_test_split(X, codes, test_size=1 / 3, stratify=codes, random_state=0)
    scaler = preprocessing.StandardScaler().fit(X)
    return Data(np.ascontiguousarray(scaler.transform(X)), y, np.ascontiguousarray(scaler.transform(new_X)), new_y)


def pixels() -> Table:
    """The task is to tell which of two photographs a colour comes from."""
    photographs = np.reshape(datasets.load_sample_images().images, (2, -1, 3))
    rng = np.random.default_rng(0)
    which = rng.integers(2, size=PIXELS)
    places = rng.integers(photographs.shape[1], size=PIXELS)
    return photographs[which, places].astype(float), which


def patches(photograph: Array, side: int) -> Table:
    """The task is to tell which of 30 regions of a colour photograph a small square comes from."""
    squares = np.lib.stride_tricks.sliding_window_view(photograph, (side, side), axis=(0, 1))
    height, width = squares.shape[:2]
    down, across = REGIONS
    rows, columns = np.divmod(np.random.default_rng(0).choice(height * width, PATCHES, replace=False), width)
    regions = across * (rows * down // height) + columns * across // width
    return squares[rows, columns].reshape(PATCHES, -1).astype(float), regions


def faces() -> Table:
    """Thirty people, at 14 × 11 pixels."""
    photographs = pr.load_dataset("faces")
    blocks = photographs["images"][:300, :, 2:90].reshape(300, 14, 8, 11, 8)
    return blocks.mean(axis=(2, 4)).reshape(300, -1), photographs["subject"][:300]


def diabetes() -> Table:
    """The task is to tell whether the disease advanced by more than the median."""
    X, progress = datasets.load_diabetes(return_X_y=True, scaled=False)
    return X, progress > np.median(progress)


def own_tables(folder: Path) -> Iterator[tuple[str, Table]]:
    """The numbers and the classes of each CSV file in a folder."""
    for path in sorted(folder.glob("*.csv")):
        table = pr.read_table(path)
        roles = propose(table)
        if roles.label is None:
            print(f"{path.name} is left out: it has no column of classes.")
            continue
        features = table.frame[list(roles.features)].select_dtypes("number").dropna()
        labels = table.frame[roles.label][features.index].dropna()
        yield path.stem, (features.loc[labels.index].to_numpy(float), labels.to_numpy())


def real_tables(folder: Path | None = None) -> dict[str, Table]:
    """The bundled tables, which include scikit-learn's own; some cut from photographs; and any in a folder."""
    tables = {name: (labelled(name).X, labelled(name).y) for name in (*BUNDLED, "thyroid")}
    cars = labelled("car")
    tables["car"] = preprocessing.OneHotEncoder(sparse_output=False).fit_transform(cars.X), cars.y
    tables["pixels"] = pixels()
    tables["faces"] = faces()
    tables["temple"] = patches(datasets.load_sample_image("china.jpg"), side=3)
    tables["cat"] = patches(pr.load_dataset("chelsea"), side=2)
    tables["diabetes"] = diabetes()
    if folder:
        tables.update(own_tables(folder))
    return tables


def clouds(n: int, d: int, c: int) -> Data:
    """Overlapping normal clouds, with as many new rows to predict: for seeing how time grows with n."""
    rng = np.random.default_rng(0)
    y = rng.permutation(2 * n) % c
    X = rng.normal(size=(2 * n, d)) + rng.normal(size=(c, d))[y] * 2.5 / d**0.5
    return Data(X[:n], y[:n], X[n:], y[n:])
