"""The editor. It keeps the student's program in the browser, runs it there, and reports what it returned."""

import inspect
import zlib
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import Any

from prcore.exercises import in_browser, running, values
from prcore.exercises.exercise import Exercise
from prcore.exercises.feedback import LONGEST_PROGRAM, LONGEST_REPLY
from prcore.exercises.self_check import self_check
from prcore.text.messages import msg
from prcore.text.reader import language, reading
from ui.assets import component, web_file
from ui.coursework import browser_storage, words
from ui.experiment import Experiment

SECONDS = 4  # for all of a run's cases
SCRIPTS = ("python_files.js", "python_sandbox.js", "exercise_editor.js", "exercise.js")
WORDS: dict[str, str] = {
    "program": msg("Your program, in Python"),
    "keys": msg("Ctrl+Enter runs it. Tab indents, so press Esc and then Tab to leave the editor."),
    "run": msg("Run"),
    "downloadProgram": msg("Download as .py"),
    "startAgain": msg("Start again"),
    "startAgainQuestion": msg("Replace your program with the empty one? Ctrl+Z will bring it back."),
    "downloading": msg("Downloading Python, once for this browser: {percent}%"),
    "starting": msg("Starting Python…"),
    "ready": msg("Python is ready."),
    "running": msg("Running…"),
    "finished": msg("Finished. The results are below."),
    "edited": msg("You have changed the program since the results below."),
    "tooLong": msg("A program can have at most {most} characters."),
    "failed": msg("Python could not be loaded. Check your connection and press Run, or try a newer browser."),
}


@cache
def runner() -> dict[str, Any]:
    """What the browser's sandbox runs."""
    modules = {module.__name__: inspect.getsource(module) for module in (values, running, in_browser)}
    return {"worker": web_file("python_worker.js"), "modules": modules, "seconds": SECONDS}


@cache
def _calls(exercise: Exercise) -> list[Any]:
    return [values.encode(case.arguments) for case in exercise.cases.values()]


@lru_cache(maxsize=32)
def _self_check(exercise: Exercise, catalogue: NullTranslations) -> str:
    with reading(catalogue):
        return self_check(exercise)


def editor(lab: Experiment, exercise: Exercise, runtime: dict[str, object], record: str, judged: bool) -> Any:
    """Returns the browser's reply about the latest run, or None. The program is stored as `record`."""
    data = {
        "record": record,
        "file": f"{lab.link.page}_{exercise.id}.py",
        "name": exercise.name,
        "skeleton": exercise.skeleton,
        "calls": _calls(exercise),
        "check": _self_check(exercise, language.get()) if judged else "",
        "longestProgram": LONGEST_PROGRAM,
        "longestReply": LONGEST_REPLY,
        "runtime": runtime,
        "runner": runner(),
        "words": words.for_browser(words.STORAGE | WORDS),
    }
    mount = component("forms.css", "exercise.css", *browser_storage.SCRIPTS, *SCRIPTS)
    with lab.place:
        return mount(
            key=lab.key(f"editor.{exercise.id}.{zlib.crc32(record.encode())}"), data=data, on_reply_change=lambda: None
        ).reply
