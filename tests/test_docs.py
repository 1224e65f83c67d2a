"""The docs' examples and instructions, carried out."""

import doctest
import re
import shutil
import subprocess
import sys

from prcore.datasets import load_dataset
from prcore.paths import APP


def test_library_examples():
    outcome = doctest.testfile(str(APP / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted > 10 and not outcome.failed


def test_a_teacher_can_add_a_dataset_a_question_and_a_page(tmp_path):
    copy = tmp_path / "copy"
    shutil.copytree(APP, copy, ignore=shutil.ignore_patterns(".*", "build", "dist", "inputs"))
    guide = (APP / "docs" / "teaching.md").read_text(encoding="utf-8")
    dataset, question, study, page, menu = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)

    def edit(file, old, new):
        text = (copy / file).read_text(encoding="utf-8")
        assert old in text
        (copy / file).write_text(text.replace(old, new, 1), encoding="utf-8")

    load_dataset("iris").rename(columns={"species": "variety"}).to_csv(copy / "datasets" / "seeds.csv", index=False)
    edit("prcore/datasets.py", "CATALOGUE = {\n", "CATALOGUE = {\n" + dataset)
    edit("prcore/studies/two_features.py", "TABLES = (", 'TABLES = ("seeds", ')
    edit("prcore/studies/questions/medical_diagnosis.py", "QUESTIONS = (", question + "QUESTIONS = (alarms_in_a_town, ")
    (copy / "prcore" / "studies" / "centroids.py").write_text(study, encoding="utf-8")
    (copy / "pages" / "centroids.py").write_text(page, encoding="utf-8")
    edit("ui/topics.py", 'msg("Method labs"): (\n', 'msg("Method labs"): (\n' + menu)

    tests = ["tests/pages/test_every_tab.py", "tests/studies/test_every_question.py"]
    command = [sys.executable, "-m", "pytest", *tests, "-k", "centroids-regions or alarms_in_a_town"]
    ran = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False)
    assert "4 passed" in ran.stdout and ran.returncode == 0, ran.stdout
