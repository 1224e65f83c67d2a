"""What Pyodide runs: a student's program on each case, within a time limit. The server never does this."""

import json
import sys
import time
from collections.abc import Iterator
from types import CodeType
from typing import Any

from prcore.exercises.running import attempt, call

FILE = "your_code.py"
_TOOL = 3  # a slot of sys.monitoring that Python itself does not use


class OutOfTime(BaseException):
    """It is no Exception, so that `except Exception` in an endless loop does not swallow it."""


def run(request: str) -> str:
    """`request` has the program's `source`, its function's `name`, the encoded `calls` and the `seconds` allowed.

    Returns what happened when the program was loaded, and then in each call up to the first error.
    """
    asked = json.loads(request)
    names: dict[str, Any] = {"__name__": "your_code"}
    deadline = time.monotonic() + asked["seconds"]

    def load() -> None:
        code = compile(asked["source"], FILE, "exec")
        _stop_at(deadline, code)
        exec(code, names)
        if not callable(names.get(asked["name"])):
            raise NameError(f"name {asked['name']!r} is not defined")

    outcomes = [attempt(load, FILE)]
    for arguments in asked["calls"]:
        if outcomes[-1]["error"]:
            break
        outcomes.append(call(names[asked["name"]], arguments, FILE))
    return json.dumps(outcomes)


def _stop_at(deadline: float, code: CodeType) -> None:
    """Look at the clock whenever the program loops or calls one of its functions."""

    def look(*_: Any) -> None:
        if time.monotonic() > deadline:
            raise OutOfTime

    monitoring = sys.monitoring  # type: ignore[attr-defined,unused-ignore]
    if monitoring.get_tool(_TOOL) is None:
        monitoring.use_tool_id(_TOOL, "deadline")
    for event in (monitoring.events.JUMP, monitoring.events.PY_START):
        monitoring.register_callback(_TOOL, event, look)
    for part in _parts_of(code):
        monitoring.set_local_events(_TOOL, part, monitoring.events.JUMP | monitoring.events.PY_START)


def _parts_of(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _parts_of(constant)
