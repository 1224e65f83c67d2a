"""Calling a student's function, and recording what it did. The server never does this."""

import contextlib
import io
import traceback
import warnings
from collections.abc import Callable
from typing import Any

from prcore.exercises.values import decode, encode

MOST_PRINTED = 2000  # characters, for each call


class _Printout(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def attempt(action: Callable[[], Any], file: str) -> dict[str, Any]:
    """What an action returned and printed, or else its error and the student's line that caused it."""
    printout = _Printout()
    outcome: dict[str, Any] = {"value": None, "error": "", "line": 0, "changed": False}
    with contextlib.redirect_stdout(printout), contextlib.redirect_stderr(printout), warnings.catch_warnings():
        warnings.simplefilter("default")
        try:
            outcome["value"] = encode(action())
        except BaseException as error:  # exit() and running out of time too
            outcome["error"] = traceback.format_exception_only(error)[-1].strip()[:500]
            outcome["line"] = _line_of(error, file)
    return outcome | {"printed": printout.getvalue()}


def _line_of(error: BaseException, file: str) -> int:
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno or 0
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    return (lines[-1] or 0) if lines else 0


def call(function: Callable[..., Any], encoded: list[Any], file: str) -> dict[str, Any]:
    """As `attempt`, on a fresh copy of the arguments. It also says whether the function changed them."""
    arguments = decode(encoded)
    before = encode(arguments)
    outcome = attempt(lambda: function(*arguments), file)
    return outcome | {"changed": encode(arguments) != before}
