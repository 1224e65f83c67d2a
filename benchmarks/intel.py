"""prcore beside scikit-learn-intelex, Intel's faster scikit-learn, on one thread. Install it to run this.

python -m benchmarks.intel
"""

import warnings
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.cases import CASES, Case
from benchmarks.library import compare, geometric_mean, prime, shown
from benchmarks.tables import real_tables, split
from prcore.warm_up import warm_up

# For each of the library's cases: the counterpart's module, its name and its settings.
COUNTERPARTS = {
    "KNN": ("neighbors", "KNeighborsClassifier", {}),
    "SVM": ("svm", "SVC", {}),
    "Random forest": ("ensemble", "RandomForestClassifier", {"random_state": 0}),
    "k-means, 8 clusters, 1 start": ("cluster", "KMeans", {"random_state": 0}),
    "PCA, 2 components": ("decomposition", "PCA", {"n_components": 2, "random_state": 0}),
}


def intel_case(method: str) -> Case:
    module, name, settings = COUNTERPARTS[method]
    kind = getattr(import_module(f"sklearnex.{module}"), name)
    return replace(CASES[method], theirs=lambda _: kind(n_jobs=1, **settings))


def against_intel() -> pd.DataFrame:
    """A row for each method. It is empty if scikit-learn-intelex is not installed."""
    if find_spec("sklearnex") is None:
        print("Skipped: scikit-learn-intelex is not installed.")
        return pd.DataFrame()
    cases = {method: intel_case(method) for method in COUNTERPARTS}
    tables = {name: split(*table) for name, table in real_tables().items()}
    rows = []
    warm_up()
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for method, case in cases.items():
            prime(case)
            rows += [compare(method, case, table, data) for table, data in tables.items()]
    found = pd.DataFrame(rows)
    groups = [*found.groupby("method", sort=False), ("All", found)]
    return pd.DataFrame(_line(name, group) for name, group in groups)


def _line(name: str, rows: pd.DataFrame) -> dict[str, str]:
    worst = rows.loc[rows["ratio"].idxmin()]
    return {
        "Method": name,
        "Times as fast as scikit-learn-intelex": shown(geometric_mean(rows["ratio"])),
        "At worst": f"{shown(worst['ratio'])}, on {worst['table']}",
        "Cases where prcore is slower": f"{(rows['ratio'] < 1).sum()} of {len(rows)}",
    }


if __name__ == "__main__":
    table = against_intel()
    if not table.empty:
        print(table.to_string(index=False))
