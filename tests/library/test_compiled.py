"""Compiled loops, and Numba's cache of them on disk."""

import os
import subprocess
import sys

from prcore.paths import APP

STEP = """
from prcore.primitives.compiled import compiled_within

@compiled_within
def step(x):
    return x + {amount}
"""
LOOP = """
from prcore.primitives.compiled import compiled
from step import step

@compiled
def loop(n):
    total = 0
    for i in range(n):
        total += step(i)
    return total

print(loop(3), step(x=0), len(loop._dispatcher.stats.cache_hits))
"""


def run_loop(folder, amount, **env):
    """The loop's result, the step's, and whether the loop came from the disk."""
    (folder / "step.py").write_text(STEP.format(amount=amount))
    if not (folder / "loop.py").exists():
        (folder / "loop.py").write_text(LOOP)
    env = os.environ | {"PYTHONPATH": str(APP), "PYTHONDONTWRITEBYTECODE": "1"} | env
    done = subprocess.run([sys.executable, "loop.py"], cwd=folder, env=env, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return done.stdout.split()


def test_a_loop_is_compiled_again_only_when_a_step_that_it_calls_is_edited(tmp_path):
    assert run_loop(tmp_path, 1) == ["6", "1", "0"]
    assert run_loop(tmp_path, 1) == ["6", "1", "1"]
    assert run_loop(tmp_path, 2) == ["9", "2", "0"]


def test_a_loop_runs_where_no_cache_folder_can_be_made(tmp_path):
    blocked = tmp_path / "__pycache__"
    blocked.write_text("A file, so that not even root can make a folder here.")
    places = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], str(blocked))
    assert run_loop(tmp_path, 1, **places) == ["6", "1", "0"]
