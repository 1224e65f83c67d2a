"""Serving the exercises' runtime to browsers, and fetching it first if this server lacks it."""

import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import streamlit as st
import streamlit.components.v1
from streamlit import config
from streamlit.delta_generator import DeltaGenerator

import prcore
from prcore.errors import InputError
from prcore.exercises import runtime
from prcore.text.messages import msg, render


@cache
def fetching() -> subprocess.Popen[bytes] | None:
    """The process that fetches the runtime, started once if it is needed. It reports to the server's log."""
    if runtime.folder().is_dir() or config.get_option("global.appTest"):
        return None
    command = [sys.executable, "-m", "prcore.exercises.runtime"]
    return subprocess.Popen(command, cwd=Path(prcore.__file__).parents[1])


def is_coming() -> bool:
    process = fetching()
    return process is not None and process.poll() is None


def address() -> dict[str, object] | None:
    """Where a page finds the runtime's files, and their sizes. None if this server does not have them."""
    if not runtime.folder().is_dir():
        return None
    # This route serves any folder, where Streamlit's static one needs a folder beside the app and a setting.
    route = st.components.v1.declare_component("runtime", path=runtime.folder())
    sizes = {file.name.removesuffix(".gz"): file.stat().st_size for file in runtime.folder().iterdir()}
    return {"path": f"component/{route.name}/", "version": runtime.version(), "sizes": sizes}


def ready(place: DeltaGenerator, missing: str) -> dict[str, object]:
    """The runtime's address, once it has come. If it will not come, this raises InputError with the words `missing`."""
    if is_coming():
        place.info(render(msg("This server is fetching the Python that runs in your browser. It does this once.")))
        time.sleep(2)
        st.rerun()
    found = address()
    if found is None:
        raise InputError(missing)
    return found
