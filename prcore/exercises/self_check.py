"""The part of a downloaded exercise that checks the student's function. It needs only NumPy."""

import inspect
import json
import re
import textwrap
from functools import cache

from prcore.exercises import judging, running, values
from prcore.exercises.exercise import Exercise
from prcore.exercises.feedback import advice_of
from prcore.text.messages import msg, render, rendered

_MAIN = """
if __name__ == "__main__":
    import json
    import sys

    checker = {{"__name__": __name__}}  # apart from your own names
    exec(CHECKER, checker)
    sys.exit(checker["check"]({name}, json.loads(CASES), sys._getframe().f_code.co_filename))
"""

_CHECK = """
def check(function, given, file):
    words = given["words"]
    passed = 0
    for description, encoded in given["cases"]:
        case = Case(*decode(encoded))
        outcome = call(function, encoded[0], file)
        value = decode(outcome["value"])
        fault = "error" if outcome["error"] else fault_in(case, value, outcome["changed"])
        lines = [outcome["printed"] + words["failed" if fault else "passed"].format(case=description)]
        if fault == "error":
            lines.append(words["error"].format(**outcome))
        elif fault:
            lines += [given["advice"][fault], words["answers"].format(expected=case.expected, got=value)]
        encoding = sys.stdout.encoding or "utf-8"
        print("\\n".join(lines).encode(encoding, "replace").decode(encoding))
        passed += not fault
    return int(passed < len(given["cases"]))
"""


@cache
def _checker() -> str:
    """The source that checks a function, which is the same for every exercise and every reader."""
    sources = [re.sub(r"(?m)^from prcore\..*\n", "", inspect.getsource(part)) for part in (values, running, judging)]
    return "\n".join(["import sys", *sources, _CHECK])


def self_check(exercise: Exercise) -> str:
    """Python to put after the student's program."""
    words = {
        "passed": msg("Passed: {case}"),
        "failed": msg("FAILED: {case}"),
        "error": msg("Line {line}: {error}"),
        "answers": msg("Expected:\n{expected}\nGot:\n{got}"),
    }
    cases = [(render(description), values.encode(case)) for description, case in exercise.cases.items()]
    given = {"cases": cases, "advice": rendered(advice_of(exercise)), "words": rendered(words)}
    remark = render(msg("Run this file with Python to check your function. Leave everything below as it is."))
    return "\n".join(
        [
            "\n",
            textwrap.fill(remark, 100, initial_indent="# ", subsequent_indent="# "),
            f"CHECKER = {_checker()!r}",
            f"CASES = {json.dumps(given)!r}",
            _MAIN.format(name=exercise.name),
        ]
    )
