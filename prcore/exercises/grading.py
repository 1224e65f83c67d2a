"""Grading what a program returned. In marking, it runs in a Python of its own, which runs no student's program.

So a program never shares its memory with the right answers. This file needs only NumPy.
"""

import json
from typing import Any

from prcore.exercises.judging import Case, fault_in
from prcore.exercises.values import decode

SHARES = {"passed": 1.0, "edges": 0.5, "wrong": 0.0, "error": 0.0, "slow": 0.0}  # of the marks, for each grade


def run(request: str) -> str:
    """`request` has the encoded `cases`, how many of the first are `fresh`, and the `outcomes` from in_browser.py.

    Returns the grade, the position of the first case that failed, and its fault.
    """
    asked = json.loads(request)
    loading, *calls = asked["outcomes"]
    if loading["error"]:
        calls = [loading]
    for position, encoded in enumerate(asked["cases"]):
        fault = _fault(Case(*decode(encoded)), calls[position : position + 1])
        if fault:
            return json.dumps({"grade": _grade(fault, position < asked["fresh"]), "case": position, "fault": fault})
    return json.dumps({"grade": "passed"})


def _fault(case: Case, outcomes: list[Any]) -> str:
    """A program can forge its outcomes, so whatever cannot be read as one is an error."""
    try:
        (outcome,) = outcomes
        if outcome["error"]:
            return "slow" if outcome["error"].endswith("OutOfTime") else "error"
        return fault_in(case, decode(outcome["value"]), bool(outcome["changed"]))
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError, MemoryError):
        return "error"


def _grade(fault: str, is_fresh: bool) -> str:
    if not is_fresh:
        return "edges"
    return fault if fault in ("error", "slow") else "wrong"
