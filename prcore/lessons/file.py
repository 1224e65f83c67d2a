"""Reading a lesson's file. docs/lessons.md describes its keys."""

import math
import re
import tomllib
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from prcore.exercises.exercise import exercises_of
from prcore.lessons.lesson import Lesson, Step
from prcore.lessons.pages import pages_with_tabs, tabs_of
from prcore.paths import LESSONS
from prcore.practice.question import Question
from prcore.practice.variants import makers, pages_with_questions
from prcore.text.messages import looked_up, msg
from prcore.toml_file import TEXT, TRUE_OR_FALSE, Expected, Section, not_one_of, read_toml

_NEEDED = Expected(TEXT.types, TEXT.advice, required=True)
_DUE = msg("Write a date, a time and a time zone, without quotes, such as 2027-03-01T23:59:00+08:00.")
_STEPS = msg("Begin each step with a line that says [[step]].")
_COVER = msg('Under a line that says [cover], write lines such as instructor = "…".')
_SETTINGS = msg('Write control ids with their values, such as { data = "moons", points = 40 }.')
_CONTROLS = msg('Write a list of control ids, such as ["data", "points"].')
_ASK = msg('Write a question with its answer, such as { ask = "…", choices = ["…", "…"], answer = 2 }.')
_CHOICES = msg("Write a list of two or more texts in quotes.")
_ANSWER = msg("Write a number. With choices, it is the position of the right one, counted from 1.")
_MARKS = msg("Write a number from 0 to 1000, without quotes.")

_LESSON_KEYS = {
    "title": _NEEDED,
    "page": _NEEDED,
    "assumes": TEXT,
    "due": Expected((datetime,), _DUE),
    "cover": Expected((dict,), _COVER),
    "step": Expected((list,), _STEPS, required=True),
}
_STEP_KEYS = {
    "id": _NEEDED,
    "title": _NEEDED,
    "text": _NEEDED,
    "tab": TEXT,
    "settings": Expected((dict,), _SETTINGS),
    "controls": Expected((list,), _CONTROLS),
    "predict": Expected((dict,), _ASK),
    "try": TEXT,
    "why": TEXT,
    "working": TRUE_OR_FALSE,
    "question": Expected((str, dict), _ASK),
    "exercise": TEXT,
    "discussion": TEXT,
    "marks": Expected((int, float), _MARKS),
}
_QUESTION_KEYS = {"ask": _NEEDED, "choices": Expected((list,), _CHOICES), "answer": Expected((int, float), _ANSWER)}
_SENTENCES = {"title", "assumes", "text", "try", "why", "discussion", "ask", "choices"}
_TASKS = ("question", "exercise", "discussion")


def read_lesson(path: Path) -> Lesson:
    file = read_toml(path.name, path.read_bytes())
    file.check(_LESSON_KEYS)
    values = file.values
    page = values["page"]
    if page not in pages_with_tabs():
        raise file.mistake("page", not_one_of(page, pages_with_tabs()))
    due = values.get("due")
    if due and due.tzinfo is None:  # a server is seldom in its class's time zone
        raise file.mistake("due", _DUE)
    cover = values.get("cover", {})
    for key, value in cover.items():
        if not isinstance(value, str):
            raise file.mistake(key, _COVER)

    steps: dict[str, Step] = {}
    for position, keys in enumerate(values["step"], 1):
        if not isinstance(keys, dict):
            raise file.mistake("step", _STEPS)
        section = Section(place_of(path.name, position), keys)
        step = _read_step(section, page)
        if step.id in steps:
            raise section.mistake("id", msg("An earlier step has the same id."))
        if step.marks and not due:
            raise file.mistake("due", msg("A lesson with marks needs a due date, above its first step."))
        steps[step.id] = step
    assumes = _words(values.get("assumes", ""))
    return Lesson(path.stem, _words(values["title"]), page, tuple(steps.values()), assumes, due, cover)


def place_of(file: str, position: int) -> str:
    return msg("step {position} of {file}", position=position, file=file)


def _read_step(step: Section, page: str) -> Step:
    step.check(_STEP_KEYS)
    _check_experiment(step, page)
    _check_task(step, page)
    values = step.values
    if not re.fullmatch(r"[\w-]+", values["id"]):
        raise step.mistake("id", msg("Use only letters, digits, _ and -."))
    question = values.get("question")
    return Step(
        id=values["id"],
        title=_words(values["title"]),
        text=_words(values["text"]),
        tab=values.get("tab", ""),
        settings={id: _as_in_link(value) for id, value in values.get("settings", {}).items()},
        controls=tuple(values.get("controls", ())),
        predict=_read_question(step, "predict") if "predict" in values else None,
        to_try=_words(values.get("try", "")),
        why=_words(values.get("why", "")),
        working=values.get("working", False),
        question=_read_question(step, "question") if isinstance(question, dict) else question,
        exercise=values.get("exercise", ""),
        discussion=_words(values.get("discussion", "")),
        marks=values.get("marks", 0),
    )


def _check_experiment(step: Section, page: str) -> None:
    """Whether the tab has such controls is known only when it runs."""
    values = step.values
    tabs = tabs_of(page)
    if tabs and values.get("tab") and values["tab"] not in tabs:
        raise step.mistake("tab", not_one_of(values["tab"], tabs))
    if not all(isinstance(id, str) for id in values.get("controls", ())):
        raise step.mistake("controls", _CONTROLS)
    if not all(isinstance(value, str | int | float) for value in values.get("settings", {}).values()):
        raise step.mistake("settings", _SETTINGS)
    if "tab" not in values and (values.get("settings") or values.get("controls")):
        raise step.mistake("tab", msg("A step with settings or controls needs a tab."))
    if "tab" in values and "exercise" in values:
        raise step.mistake("tab", msg("A step with an exercise has no tab."))


def _check_task(step: Section, page: str) -> None:
    values = step.values
    tasks = [key for key in _TASKS if values.get(key)]
    if len(tasks) > 1:
        raise step.mistake(tasks[1], msg("A step has one question, exercise or discussion. Add another step."))
    marks = values.get("marks", 0)
    if not 0 <= marks <= 1000:
        raise step.mistake("marks", _MARKS)
    if marks and not tasks:
        raise step.mistake("marks", msg("Only a step with a question, an exercise or a discussion has marks."))
    if isinstance(values.get("question"), str):
        questions = makers(page) if page in pages_with_questions() else {}
        if values["question"] not in questions:
            raise step.mistake("question", not_one_of(values["question"], questions))
    if "exercise" in values and values["exercise"] not in exercises_of(page):
        raise step.mistake("exercise", not_one_of(values["exercise"], exercises_of(page)))


def _read_question(step: Section, key: str) -> Question:
    asked = Section(step.place, step.values[key])
    asked.check(_QUESTION_KEYS)
    prompt = _words(asked.values["ask"])
    answer = asked.values.get("answer", math.nan)
    if not abs(answer) < 1e100:
        raise asked.mistake("answer", _ANSWER)
    if key == "question" and "choices" not in asked.values:
        return Question(prompt, answer, solution="")
    texts = asked.values.get("choices", ())
    if len(texts) < 2 or not all(isinstance(text, str) for text in texts):
        raise asked.mistake("choices", _CHOICES)
    choices = {str(position): _words(text) for position, text in enumerate(texts, 1)}
    if str(answer) not in choices:
        raise asked.mistake("answer", _ANSWER)
    return Question(prompt, str(answer), solution="", choices=choices)


def _as_in_link(value: str | float) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _words(text: str) -> str:
    """A sentence of ours is translated, in a teacher's copy too. One that they wrote stays as it is."""
    text = text.strip()
    return looked_up(text) if text in _our_texts() else text


@cache
def _our_texts() -> set[str]:
    return {text for path in LESSONS.glob("*.toml") for text in texts_of(path)}


def texts_of(path: Path) -> Iterator[str]:
    """The sentences of a lesson's file, for a catalogue."""
    return _texts_in(tomllib.loads(path.read_text(encoding="utf-8")), "")


def _texts_in(value: Any, key: str) -> Iterator[str]:
    if isinstance(value, dict) and key != "settings":
        for inner_key, inner in value.items():
            yield from _texts_in(inner, inner_key)
    elif isinstance(value, list):
        for item in value:
            yield from _texts_in(item, key)
    elif key in _SENTENCES and value.strip():
        yield value.strip()
