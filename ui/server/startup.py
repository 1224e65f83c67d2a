"""What a server does once."""

import os
import sys
import threading

import streamlit as st
from streamlit import config
from threadpoolctl import threadpool_limits

from prcore.io import limits
from prcore.warm_up import warm_up
from ui.server import clicks, housekeeping, traffic

FIRST_PAGE = 1.5  # seconds for which the first visitor has the server, before it starts compiling

compiling = threading.Event()  # set until the loops are ready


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
        clicks.keep_all()
        housekeeping.start()
        compiling.set()
        warming = threading.Timer(FIRST_PAGE, _warm_kernels)
        warming.daemon = True
        warming.start()


def _warm_kernels() -> None:
    """Get the compiled loops ready, before a student waits for one."""
    try:
        warm_up()
    finally:
        compiling.clear()
    housekeeping.collect_garbage()
