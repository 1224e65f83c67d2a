"""What a server does once."""

import ctypes
import os
import subprocess
import sys
import threading
import time
from functools import cache
from pathlib import Path

import pyarrow
import streamlit as st
from threadpoolctl import threadpool_limits

import prcore
from prcore import compiled
from prcore.warm_up import warm_up

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


@cache
def suit_many_visitors() -> None:
    """Set the libraries beneath for many small jobs on many threads."""
    # Visitors already run side by side, and idle BLAS threads would spin on the cores that they need.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for SciPy's copy, which loads later
    threadpool_limits(1)
    sys.setswitchinterval(0.001)  # a page waits this long for a training's thread each time that it needs the GIL
    if not st.get_option("global.appTest"):
        compiled.not_ready.set()  # until `warm_kernels` has done
    # Every run has a new thread. With a heap for each thread, memory that one has freed is lost to the rest.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if sys.platform == "linux" and hasattr(glibc := ctypes.CDLL(None), "malloc_trim"):
        glibc.mallopt(_M_ARENA_MAX, 1)
        glibc.mallopt(_M_MMAP_THRESHOLD, 3 << 20)  # larger arrays go back to the system when freed
        glibc.mallopt(_M_TRIM_THRESHOLD, 16 << 20)
        threading.Thread(target=_return_free_memory, args=(glibc,), daemon=True).start()


def _return_free_memory(glibc: ctypes.CDLL) -> None:
    while True:
        time.sleep(3)
        glibc.malloc_trim(0)


@st.cache_resource(show_spinner=False)
def warm_kernels() -> None:
    """Get the compiled loops ready in the background, before a student waits for one."""

    def compile_then_load() -> None:
        # Compiling in another process keeps the compiler's memory, and its hold on the GIL, out of the server.
        subprocess.run([sys.executable, "-m", "prcore.warm_up"], cwd=Path(prcore.__file__).parents[1], check=False)
        compiled.not_ready.clear()
        warm_up()

    if not st.get_option("global.appTest"):
        threading.Thread(target=compile_then_load, daemon=True).start()
