"""The examples in the docs on your own data, run on files of the names that they use."""

import re
from pathlib import Path

import pytest

from prcore.paths import APP
from tests.pictures import IMAGES
from tests.tables import CLEAN


@pytest.mark.parametrize(
    ("doc", "printed"),
    [("your-data.md", "virginica"), ("clustering-tables.md", "cluster"), ("classifying-images.md", "['s1']")],
)
def test_the_examples_run(doc, printed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    CLEAN.to_excel("samples.xlsx", index=False)
    CLEAN.drop(columns="species").to_csv("new.csv", index=False)
    Path("flowers.zip").write_bytes((IMAGES / "mac_finder.zip").read_bytes())
    Path("new.heic").write_bytes((IMAGES / "phone.heic").read_bytes())
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (APP / "docs" / doc).read_text("utf-8"), re.DOTALL):
        exec(example, names)
    assert printed in capsys.readouterr().out
