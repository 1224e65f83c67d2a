"""The shape of the project."""

import ast
import csv
import re
import subprocess
import sys

import pytest

from prcore.datasets import CATALOGUE
from prcore.exercises.exercise import exercises_of
from prcore.paths import APP, DATASETS
from prcore.practice.variants import makers
from tests.pages.visit import PAGES, tabs_of
from ui.topics import SECTIONS, TOPICS

# Each layer may import only itself and those above it.
LAYERS = [
    ("prcore.",),
    ("prcore.primitives",),
    ("prcore.features", "prcore.density"),
    ("prcore.classify", "prcore.neural"),
    ("prcore.cluster", "prcore.evaluate", "prcore.io"),
    ("prcore.tabular", "prcore.pictures", "prcore.display"),
    ("prcore.studies", "prcore.practice", "prcore.saved_jobs"),
    ("prcore.charts", "prcore.figures"),
    ("prcore.exercises",),
    ("prcore.lessons",),
    ("prcore.commands", "prcore.warm_up"),
    ("ui.",),
    ("pages.", "streamlit_app"),
]
SOURCES = [APP / "streamlit_app.py", *(p for folder in ("prcore", "ui", "pages") for p in (APP / folder).rglob("*.py"))]


def layer(module):
    return max((i for i, starts in enumerate(LAYERS) if f"{module}.".startswith(starts)), default=-1)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    wrong = []
    for path in SOURCES:
        module = ".".join(path.relative_to(APP).with_suffix("").parts)
        banned = {"tests", "benchmarks", "pages"} | ({"sklearn"} if module != "prcore.base" else set())
        if module.startswith("prcore") and module != "prcore.commands.launcher":
            banned |= {"streamlit"}
        if module.startswith("pages"):
            banned |= {"scipy"}
        wrong += [
            (module, name) for name in imports(path) if layer(name) > layer(module) or name.split(".")[0] in banned
        ]
    assert wrong == []


def test_heavy_libraries_load_only_when_their_job_comes_up():
    heavy = {
        "numba",
        "chardet",
        "python_calamine",
        "pillow_heif",
        "vl_convert",
        "latex2mathml",
        "scipy.stats",
        "sklearn",
    }
    code = "import sys, ui.frame; from prcore import *; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=APP, check=True, capture_output=True, text=True).stdout
    assert heavy & set(loaded.split()) == set()


def test_every_page_is_in_the_menu():
    assert sorted(TOPICS) == PAGES


@pytest.mark.parametrize("stem", [topic.stem for name in ("Case studies", "Method labs") for topic in SECTIONS[name]])
def test_every_topic_has_questions_and_exercises(stem):
    assert len(makers(stem)) >= 3 and 1 <= len(exercises_of(stem)) <= 3


def test_glossary_entries_are_complete():
    with (APP / "ui" / "glossary.csv").open(encoding="utf-8-sig", newline="") as file:
        for entry in csv.DictReader(file):
            assert entry["page"] in TOPICS and entry["meaning"] and re.search("[一-鿿]", entry["chinese"]), entry


def test_every_dataset_has_its_credit():
    credits = (DATASETS / "README.md").read_text(encoding="utf-8")
    files = sorted(path.name for path in DATASETS.iterdir() if path.name != "README.md")
    assert files == sorted(dataset.file for dataset in CATALOGUE.values())
    assert all(f"`{file}`" in credits for file in files)


@pytest.mark.parametrize("doc", [APP / "README.md", *sorted((APP / "docs").glob("*.md"))], ids=lambda doc: doc.name)
def test_links_in_the_docs_lead_somewhere(doc):
    for target in re.findall(r"\]\(([^)#]+)", doc.read_text(encoding="utf-8")):
        if lesson := re.fullmatch(r"http://localhost:8501/(\w+)(?:\?tab=(\w+).*)?", target):
            assert lesson[1] in TOPICS and lesson[2] in (None, "write", *tabs_of(lesson[1])), target
        else:
            assert target.startswith("http") or (doc.parent / target).exists(), target
