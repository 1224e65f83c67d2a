"""The docs' examples and instructions, carried out."""

import doctest
import re
import shutil
import subprocess
import sys

import pytest

from prcore.datasets import load_dataset
from prcore.paths import APP


def test_library_examples():
    outcome = doctest.testfile(str(APP / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted > 10 and not outcome.failed


TODAY = (
    "prcore/studies/centroids.py",
    "prcore/figures/centroids.py",
    "pages/centroids.py",
    "menu",
    "prcore/exercises/topics/centroids.py",
    "tests/exercises/solutions/centroids.py",
)
RELEASED = ("prcore/studies/centroids.py", "pages/centroids.py", "menu")


@pytest.mark.parametrize(
    ("guide", "files", "wanted", "passes"),
    [
        ("docs/extending.md", TODAY, "centroids-regions or centroids-means", 9),
        ("tests/inputs/released/teaching_1_0.md", RELEASED, "centroids-regions and (defaults or position)", 3),
    ],
)
def test_a_teacher_can_add_a_dataset_a_question_and_a_page(guide, files, wanted, passes, tmp_path):
    copy = tmp_path / "copy"
    shutil.copytree(APP, copy, ignore=shutil.ignore_patterns(".*", "build", "dist", "inputs"))
    dataset, question, *rest = re.findall(r"```python\n(.*?)```", (APP / guide).read_text("utf-8"), re.DOTALL)
    written = dict(zip(files, rest, strict=True))

    def edit(file, old, new):
        text = (copy / file).read_text(encoding="utf-8")
        assert old in text
        (copy / file).write_text(text.replace(old, new, 1), encoding="utf-8")

    load_dataset("iris").rename(columns={"species": "variety"}).to_csv(copy / "datasets" / "seeds.csv", index=False)
    edit("prcore/datasets.py", "CATALOGUE = {\n", "CATALOGUE = {\n" + dataset)
    edit("prcore/studies/two_features.py", "TABLES = (", 'TABLES = ("seeds", ')
    edit("prcore/studies/questions/medical_diagnosis.py", "QUESTIONS = (", question + "QUESTIONS = (alarms_in_a_town, ")
    edit("ui/topics.py", 'msg("Method labs"): (\n', 'msg("Method labs"): (\n' + written.pop("menu"))
    for file, source in written.items():
        (copy / file).write_text(source, encoding="utf-8")

    tests = ["tests/pages/test_every_tab.py", "tests/exercises/test_every_exercise.py"]
    tests.append("tests/studies/test_every_question.py")
    command = [sys.executable, "-m", "pytest", *tests, "-k", f"({wanted}) or alarms_in_a_town"]
    ran = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False)
    assert f" {passes} passed" in ran.stdout and ran.returncode == 0, ran.stdout
