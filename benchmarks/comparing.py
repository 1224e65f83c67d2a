"""`compare` beside the same job in scikit-learn, on one thread.

python -m benchmarks.comparing [FOLDER]    with a folder, also on its CSV files
"""

import sys
import time
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import discriminant_analysis as discriminant
from sklearn import (
    ensemble,
    linear_model,
    naive_bayes,
    neighbors,
    neural_network,
    preprocessing,
    svm,
    tree,
)
from threadpoolctl import threadpool_limits

import prcore as pr
from benchmarks.cases import FOLDS
from benchmarks.library import shown
from benchmarks.tables import Table, clouds, own_tables, real_tables
from prcore.warm_up import warm_up

REAL = ("breast_cancer", "kola", "digits", "cat")


def their_classifiers() -> list[Any]:
    """The nearest to twelve of prcore's fourteen. scikit-learn has no classifier by Parzen windows or by PLS."""
    return [
        neighbors.NearestCentroid(),
        discriminant.LinearDiscriminantAnalysis(),
        naive_bayes.GaussianNB(),
        discriminant.QuadraticDiscriminantAnalysis(),
        linear_model.RidgeClassifier(),
        linear_model.Perceptron(),
        tree.DecisionTreeClassifier(random_state=0),
        neighbors.KNeighborsClassifier(),
        svm.SVC(),
        ensemble.AdaBoostClassifier(random_state=0),
        ensemble.RandomForestClassifier(random_state=0),
        neural_network.MLPClassifier(random_state=0),
    ]


def their_best(table: Table) -> float:
    """The best accuracy over five folds. As in `compare`, a fold is scaled once for all the models."""
    X, y = table
    right = np.zeros(len(their_classifiers()))
    for training, tested in FOLDS.split(X, y):
        scaler = preprocessing.StandardScaler().fit(X[training])
        known = scaler.transform(X[training])
        new = scaler.transform(X[tested])
        for i, model in enumerate(their_classifiers()):
            with suppress(np.linalg.LinAlgError):  # QDA refuses a singular covariance
                right[i] += np.sum(model.fit(known, y[training]).predict(new) == y[tested])
    return float(right.max() / len(y))


def our_best(table: Table) -> float:
    X, y = table
    frame = pd.DataFrame(X).add_prefix("x").assign(kind=[f"class {label}" for label in y])
    return float(pr.compare(frame, "kind")["accuracy"].max())


def simulated(n: int) -> Table:
    data = clouds(n, 20, 3)
    return data.X, data.y


def side_by_side(name: str, table: Table) -> dict[str, str]:
    start = time.process_time()
    ours = our_best(table)
    our_seconds = time.process_time() - start
    theirs = their_best(table)
    their_seconds = time.process_time() - start - our_seconds
    X, y = table
    return {
        "Table": name,
        "Rows × features, classes": f"{len(X):,} × {X.shape[1]}, {len(np.unique(y))}",
        "CPU seconds, prcore / scikit-learn": f"{our_seconds:.2f} / {their_seconds:.1f}",
        "Times as fast": shown(their_seconds / our_seconds),
        "Best accuracy, prcore / scikit-learn": f"{ours:.1%} / {theirs:.1%}",
    }


def comparisons(folder: Path | None = None) -> pd.DataFrame:
    real = real_tables()
    tables = [(name, real[name]) for name in REAL]
    tables += [("simulated", simulated(n)) for n in (500, 2_000, 5_000)]
    if folder:
        tables += own_tables(folder)
    warm_up()
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        side_by_side("", simulated(60))  # so that imports are not timed
        return pd.DataFrame(side_by_side(name, table) for name, table in tables)


if __name__ == "__main__":
    print(comparisons(*map(Path, sys.argv[1:2])).to_string(index=False))
