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
from ui.server import housekeeping


@st.cache_resource(show_spinner=False)
def suit_many_visitors() -> None:
    """Set the libraries beneath for many small jobs on many threads."""
    # Visitors already run side by side, and idle BLAS threads would spin on the cores that they need.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for SciPy's copy, which loads later
    threadpool_limits(1)
    sys.setswitchinterval(0.001)  # a page waits this long for a training's thread each time that it needs the GIL
    if not config.get_option("global.appTest"):
        compiled.not_ready.set()  # until `warm_kernels` has done
        limits.suit_a_small_server()
        housekeeping.start()


@st.cache_resource(show_spinner=False)
def warm_kernels() -> None:
    """Get the compiled loops ready in the background, before a student waits for one."""

    def compile_then_load() -> None:
        # Compiling in another process keeps the compiler's memory, and its hold on the GIL, out of the server.
        subprocess.run([sys.executable, "-m", "prcore.warm_up"], cwd=Path(prcore.__file__).parents[1], check=False)
        compiled.not_ready.clear()
        warm_up()
        housekeeping.collect_garbage()

    if not config.get_option("global.appTest"):
        threading.Thread(target=compile_then_load, daemon=True).start()
