"""The server's side of marking. It hears only student numbers and the short answers to questions."""

import hashlib
import inspect
import json
from functools import lru_cache
from typing import Any

import streamlit as st

from prcore.display.listing import source_of
from prcore.exercises import grading, judging, values
from prcore.exercises.exercise import exercises_of
from prcore.exercises.feedback import LONGEST_REPLY, advice_of
from prcore.lessons.lesson import Lesson, Step
from prcore.lessons.library import lesson_files
from prcore.lessons.marks import FRESH_CASES, marking_cases, verdict_on
from prcore.lessons.own_figures import question_of
from prcore.practice import class_list
from prcore.practice.checking import worked_solution
from prcore.practice.typed_numbers import MAX_LENGTH
from prcore.text.messages import render
from ui.assets import component, web_file
from ui.coursework import browser_storage, hand_in, report, words
from ui.coursework.hand_in import html
from ui.exercises.editor import runner
from ui.marking.words import MARKING

BATCH = 40  # students whose answers are checked in one run of the page
SCRIPTS = (
    "python_files.js",
    "python_sandbox.js",
    "marking_progress.js",
    "marking_files.js",
    "marking_class_list.js",
    "marking_programs.js",
    "marking_likeness.js",
    "marking_marks.js",
    "marking_tables.js",
    "marking_scoring.js",
    "marking_downloads.js",
    "marking.js",
)


def desk(lesson: Lesson, secret: str, runtime: dict[str, object]) -> None:
    key = f"marking.desk.{hashlib.sha256(lesson.name.encode()).hexdigest()}"
    tasks = [_task(lesson, step, secret) for step in lesson.tasks]
    data = {
        "assignment": {"name": lesson.name, "title": render(lesson.title), "tasks": tasks},
        "version": hashlib.sha256(lesson_files()[lesson.name].read_bytes()).hexdigest(),
        "storageKey": storage_key(secret),
        "checked": _checked(lesson, secret, (st.session_state.get(key) or {}).get("answers")),
        "limits": {"batch": BATCH, "answer": MAX_LENGTH, "reply": LONGEST_REPLY},
        "headings": {
            "rows": class_list.HEADING_ROWS,
            "number": class_list.STUDENT_NUMBER,
            "other": f"{class_list.ANY_NUMBER}|{class_list.NAME}",
            "name": class_list.NAME,
        },
        "shares": grading.SHARES,
        "runtime": runtime,
        "runner": _runner(),
        "css": web_file("blocks.css", "report.css"),
        "words": words.for_browser(words.STORAGE | words.EDITOR | words.REPORT | words.HAND_IN | MARKING),
    }
    mount = component("blocks.css", "forms.css", "marking.css", *browser_storage.SCRIPTS, *report.SCRIPTS, *SCRIPTS)
    mount(key=key, data=data, on_answers_change=lambda: None)


@lru_cache(maxsize=1)
def storage_key(secret: str) -> str:
    """What the browser encrypts marking with. It is slow to make, so that stored marks are no quick test of a guess."""
    return hashlib.pbkdf2_hmac("sha256", secret.encode(), b"casebook marking", 600_000).hex()


def _runner() -> dict[str, Any]:
    modules = {module.__name__: inspect.getsource(module) for module in (judging, grading)}
    worker = web_file("python_worker.js", "marking_worker.js")
    return runner() | {"worker": worker, "modules": runner()["modules"] | modules}


def _task(lesson: Lesson, step: Step, secret: str) -> dict[str, Any]:
    task = hand_in.task_of(lesson, step)
    if not step.exercise:
        return task
    exercise = exercises_of(lesson.page)[step.exercise]
    cases = marking_cases(exercise, lesson.name, secret)
    task["exercise"] = {
        "name": exercise.name,
        "skeleton": exercise.skeleton,
        "library": source_of(exercise.step),
        "cases": [values.encode(case) for case in cases.values()],
        "fresh": FRESH_CASES,
        "descriptions": [render(description) for description in cases],
        "advice": {fault: html(advice) for fault, advice in advice_of(exercise).items()},
    }
    return task


def _checked(lesson: Lesson, secret: str, request: str | None) -> dict[str, Any] | None:
    """`request` is JSON with an `id`, and `students` as pairs: a number, and what was typed for each step."""
    if not request:
        return None
    asked = json.loads(request)
    steps = [step for step in lesson.tasks if step.question]
    results = []
    for student, typed in asked["students"][:BATCH]:
        results.append({step.id: _result(lesson, step, student, secret, typed.get(step.id, "")) for step in steps})
    return {"id": asked["id"], "results": results}


def _result(lesson: Lesson, step: Step, student: str, secret: str, typed: str) -> dict[str, Any]:
    question = question_of(lesson, step, student, secret)
    verdict = verdict_on(question, typed)
    solution = worked_solution(question)
    return hand_in.asked(question) | {"right": verdict.right, "hint": html(verdict.hint), "solution": html(solution)}
