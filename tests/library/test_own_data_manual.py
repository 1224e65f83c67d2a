"""The examples in docs/your-data.md, run on files of the names that they use."""

import re
from pathlib import Path

from prcore.paths import APP
from tests.pictures import IMAGES
from tests.tables import CLEAN


def test_the_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    CLEAN.to_excel("samples.xlsx", index=False)
    CLEAN.drop(columns="species").to_csv("new.csv", index=False)
    Path("leaves.zip").write_bytes((IMAGES / "mac_finder.zip").read_bytes())
    Path("new.heic").write_bytes((IMAGES / "phone.heic").read_bytes())
    examples = re.findall(r"```python\n(.*?)```", (APP / "docs" / "your-data.md").read_text("utf-8"), re.DOTALL)
    for example, printed in zip(examples, ["virginica", "cluster", "['s1']"], strict=True):
        exec(example, {})
        assert printed in capsys.readouterr().out
