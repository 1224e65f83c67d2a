"""What a server does once."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import streamlit as st
from streamlit import config
from threadpoolctl import threadpool_limits

import prcore
from prcore.io import limits
from prcore.primitives import compiled
from prcore.warm_up import warm_up
from ui.server import housekeeping, traffic


@st.cache_resource(show_spinner=False)
def suit_many_visitors() -> None:
    """Set the libraries beneath for many small jobs on many threads."""
    # Visitors already run side by side, and idle BLAS threads would spin on the cores that they need.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for SciPy's copy, which loads later
    threadpool_limits(1)
    sys.setswitchinterval(0.001)  # a page waits this long for a training's thread each time that it needs the GIL
    if not config.get_option("global.appTest"):
        limits.suit_a_small_server()
        traffic.regulate()
        housekeeping.start()
        compiled.not_ready.set()
        threading.Thread(target=_warm_kernels, daemon=True).start()


def _warm_kernels() -> None:
    """Get the compiled loops ready, before a student waits for one."""
    try:
        _compile_in_another_process()
    finally:
        compiled.not_ready.clear()
    warm_up()
    housekeeping.collect_garbage()


def _compile_in_another_process() -> None:
    """This keeps the compiler's memory, and its hold on the GIL, out of the server."""
    command = [sys.executable, "-m", "prcore.warm_up"]
    with compiled.slow_ones_under_way:
        compiler = subprocess.Popen(command, cwd=Path(prcore.__file__).parents[1], stdout=subprocess.PIPE)
        assert compiler.stdout
        compiler.stdout.readline()
    compiler.communicate()
