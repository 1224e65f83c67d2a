"""What the browser needs to put a student's hand-in together: the teacher's words, and no answer or solution."""

from typing import Any

from prcore.display.blocks import Text
from prcore.errors import InputError
from prcore.exercises.exercise import exercises_of
from prcore.lessons.lesson import Lesson, Step
from prcore.lessons.library import lesson_named
from prcore.lessons.own_figures import question_of
from prcore.notation import plain
from prcore.practice.question import Question
from prcore.text.messages import msg, render
from ui import language
from ui.coursework.typeset import html_of
from ui.topics import TOPICS

_COVER_LABELS = {"class": msg("Class or section"), "instructor": msg("Instructor"), "course": msg("Course")}


def assignment_named(name: str) -> Lesson:
    lesson = lesson_named(name)
    if not lesson.due:
        raise InputError(msg("“{name}” is a lesson with no due date, so there is nothing to hand in.", name=name))
    return lesson


def described(lesson: Lesson, student: str, secret: str) -> dict[str, Any]:
    """`student` is the key of a student number, or "" until one is known."""
    cover = [(render(_COVER_LABELS.get(key, key)), value) for key, value in lesson.cover.items()]
    tasks = [_task(lesson, step, student, secret) for step in lesson.tasks]
    return {
        "name": lesson.name,
        "title": render(lesson.title),
        "page": lesson.page,
        "link": {"lesson": lesson.name, **language.in_link()},
        "student": student,
        "cover": cover,
        "aim": html(TOPICS[lesson.page].blurb) + html(lesson.assumes),
        "principle": "".join(_explanation(step) for step in lesson.steps if not step.has_task),
        "tasks": tasks,
    }


def _explanation(step: Step) -> str:
    """Its `why` is left out, since it may answer a question."""
    return html_of(Text(plain(step.title), "heading")) + html(step.text)


def _task(lesson: Lesson, step: Step, student: str, secret: str) -> dict[str, Any]:
    task = task_of(lesson, step)
    task["record"] = lesson.task_record(step, student)
    task["text"] = html(step.text)
    if step.question and student:
        task |= asked(question_of(lesson, step, student, secret))
    return task


def task_of(lesson: Lesson, step: Step) -> dict[str, Any]:
    """What is the same for every student. A question's prompt is not."""
    kind = "question"
    prompt = ""
    if step.exercise:
        kind = "exercise"
        prompt = exercises_of(lesson.page)[step.exercise].task
    if step.discussion:
        kind = "discussion"
        prompt = step.discussion
    heading = msg("{title} (marks: {marks:g})", title=step.title, marks=step.marks) if step.marks else step.title
    return {
        "id": step.id,
        "kind": kind,
        "title": render(step.title),
        "heading": render(heading),
        "marks": step.marks,
        "needsResult": bool(step.tab),
        "prompt": html(prompt),
        "choices": [],
    }


def asked(question: Question) -> dict[str, Any]:
    choices = [(id, html(text)) for id, text in question.choices.items()]
    return {"prompt": html(question.prompt), "choices": choices}


def html(markdown: str) -> str:
    return html_of(Text(markdown)) if markdown else ""
