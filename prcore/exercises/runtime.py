"""Fetching what a browser needs for the exercises and for marking: `python -m prcore.exercises.runtime`.

Pyodide and the JavaScript libraries come from npm, and Pyodide's NumPy from pip. The app then serves them itself.
"""

import gzip
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from prcore.paths import APP

PINS = APP / "ui" / "web" / "runtime"
NUMPY = "numpy==2.6.0 --hash=sha256:25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
NUMPY_FOR = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
BUNDLES = {"editor": "codemirror.js", "marking": "marking.js"}
PATIENCE = 600  # seconds for each command


@cache
def version() -> str:
    """It changes with any pin, so that neither a server nor a browser keeps old files."""
    pins = [path.read_text(encoding="utf-8") for path in sorted(PINS.iterdir())]
    return hashlib.sha256("".join([*pins, NUMPY]).encode()).hexdigest()[:12]


def folder() -> Path:
    beside_app = APP / ".runtime" / version()
    if beside_app.is_dir() or os.access(APP, os.W_OK):
        return beside_app
    return Path.home() / ".cache" / "pattern-casebook" / version()


def fetch() -> None:
    """The folder appears whole or not at all."""
    if folder().is_dir():
        return
    npm = shutil.which("npm")
    if npm is None:
        raise FileNotFoundError("npm was not found. Install Node.js, which includes it.")
    folder().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder().parent) as temporary:
        work = Path(shutil.copytree(PINS, Path(temporary) / "work"))
        _run(work, npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        bundles = [f"{name}={source}" for name, source in BUNDLES.items()]
        options = ("--bundle", "--minify", "--format=esm", "--outdir=bundles")
        _run(work, npm, "exec", "--no", "--", "esbuild", *bundles, *options)
        files = [work / "node_modules" / "pyodide" / name for name in PYODIDE_FILES]
        files += [*(work / "bundles").iterdir(), _numpy(work)]
        ready = work / "ready"
        ready.mkdir()
        for file in files:  # packed once here, or the server would pack them again for every student
            (ready / f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes()))
        if not folder().is_dir():  # another server may have been quicker
            ready.rename(folder())


def _numpy(work: Path) -> Path:
    """NumPy's wheel, without its tests and its files for compilers and type checkers."""
    (work / "numpy.txt").write_text(NUMPY)
    options = ("--no-deps", "--only-binary=:all:", "--requirement", "numpy.txt", *NUMPY_FOR)
    _run(work, sys.executable, "-m", "pip", "download", *options)
    with zipfile.ZipFile(next(work.glob("*.whl"))) as wheel, zipfile.ZipFile(work / "numpy.zip", "w") as slim:
        for name in wheel.namelist():
            if "/tests/" not in name and not name.endswith((".pyi", ".h", ".a", ".pxd")):
                slim.writestr(name, wheel.read(name))
    return work / "numpy.zip"


def _run(work: Path, *command: str) -> None:
    subprocess.run(command, cwd=work, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, timeout=PATIENCE)


if __name__ == "__main__":
    try:
        fetch()
    except (OSError, subprocess.SubprocessError) as problem:
        sys.exit(f"The exercises' runtime could not be fetched: {problem}")
    print(f"The exercises' runtime is in {folder()}")
