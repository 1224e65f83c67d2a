"""A short script that repeats a job with prcore's public calls. Every name in it goes through repr."""

from typing import Any

from prcore import __version__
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
print(compare(table, label, features=features{testing}).to_string())

model = {model!r}
classifier = TableClassifier(model, features, {training}).fit(table, label)
new = {new}
Path("predictions.csv").write_bytes(to_csv(classifier.annotate(new), {decimal!r}))
'''


def job_script(
    table: str,
    bundled: bool,
    reading: dict[str, Any],
    testing: dict[str, Any],
    classifier: TableClassifier,
    new: str | dict[str, Any] | None,
    decimal: str,
) -> str:
    """`table` is a file's name and `testing` holds arguments of `compare`, with a file's name for `test`.

    `new` is the name of the file to predict, a typed row, or None for the table itself.
    """

    def second(name: str) -> str:
        return f"second_table({name!r}, table, {carried_over(reading)!r})"

    preamble = ["from prcore.paths import DATASETS\n"] * bundled
    if isinstance(new, str) or "test" in testing:
        preamble.append("from prcore.studies.classify_table.testing import second_table\n")
    if isinstance(new, dict):
        preamble.append("\nimport pandas as pd\n")
    training = {name: getattr(classifier, name) for name in _TRAINING}
    test = f", test={second(testing['test'])}" if "test" in testing else ""
    return _SCRIPT.format(
        version=__version__,
        imports=", ".join(sorted([type(classifier.model).__name__, "TableClassifier", "compare", "read_table"])),
        preamble="".join(preamble),
        table="DATASETS / " * bundled + repr(table) + _arguments(reading),
        label=classifier.label_,
        features=classifier.features_,
        testing=_arguments({name: value for name, value in testing.items() if name != "test"}) + test,
        model=classifier.model,
        training=_arguments(training).removeprefix(", "),
        new="table" if new is None else second(new) if isinstance(new, str) else f"pd.DataFrame([{new!r}])",
        decimal=decimal,
    )


def carried_over(reading: dict[str, Any]) -> dict[str, Any]:
    """What a reader said of the first file that holds for the next. Its encoding and layout may differ."""
    return {name: reading[name] for name in ("gaps", "merge_spellings") if name in reading}


def _arguments(settings: dict[str, Any]) -> str:
    return "".join(f", {name}={value!r}" for name, value in settings.items())
