import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already run one to a core
os.environ.setdefault("OMP_NUM_THREADS", "1")

from hypothesis import settings

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
