"""A short script that repeats a job with prcore's public calls. Every name in it goes through repr."""

from typing import Any

from prcore import __version__
from prcore.io.table import Table
from prcore.tabular.classifier import TableClassifier

_TRAINING = ("scale", "smallest_class", "random_state", "group", "balanced", "log", "threshold")
_SCRIPT = '''"""Compare classifiers on a table, train one, and write its predictions to predictions.csv.

Written by Pattern Casebook {version}. To install its library, prcore, run `pip install .` in the folder of the
Pattern Casebook repository. Keep this script in the same folder as the tables that it names.
"""

from pathlib import Path

from prcore import {imports}
from prcore.io.csv_out import to_csv
{preamble}
table = read_table({table})
label = {label!r}
features = {features!r}

print(table)
comparison = compare(table, label, features=features, {testing})
print(comparison.to_string())

model = {model!r}
classifier = TableClassifier(model, features, {training}).fit(table, label)
new = {new}
Path("predictions.csv").write_bytes(to_csv(classifier.annotate(new), {decimal!r}))
'''


def job_script(
    table: Table,
    bundled: bool,
    testing: dict[str, Any],
    classifier: TableClassifier,
    new: Table | dict[str, Any],
    decimal: str,
) -> str:
    """`testing` holds arguments of `compare`. `new` is the table to predict, which may be the first, or a typed row."""
    preamble = ""
    source = ", ".join([repr(table.source), *_arguments(table.reading)])
    if bundled:
        preamble += "from prcore.paths import DATASETS\n"
        source = f"DATASETS / {source}"
    if isinstance(new, dict):
        preamble += "\nimport pandas as pd\n"
        new_rows = f"pd.DataFrame([{new!r}])"
    else:
        new_rows = "table" if new is table else _python(new)
    training = {name: getattr(classifier, name) for name in _TRAINING}
    imports = [type(classifier.model).__name__, "TableClassifier", "compare", "read_table"]
    if classifier.preprocessing:
        training["preprocessing"] = classifier.preprocessing
        imports.append("Preprocessing")
    return _SCRIPT.format(
        version=__version__,
        imports=", ".join(sorted(imports)),
        preamble=preamble,
        table=source,
        label=classifier.label_,
        features=classifier.features_,
        testing=", ".join(_arguments(testing)),
        model=classifier.model,
        training=", ".join(_arguments(training)),
        new=new_rows,
        decimal=decimal,
    )


def _arguments(settings: dict[str, Any]) -> list[str]:
    return [f"{name}={_python(value)}" for name, value in settings.items()]


def _python(value: Any) -> str:
    """A second table is written as the call that reads it."""
    if not isinstance(value, Table):
        return repr(value)
    arguments = ", ".join([repr(value.source), "like=table", *_arguments(value.reading)])
    return f"read_table({arguments})"
