"""A student's own figures and data in an assignment. They follow from the class secret, which cannot be read back.

Hand-ins are marked against these, perhaps by a later release, so the rules here may not change.
"""

import hmac
import json

from prcore.lessons.lesson import Lesson, Step
from prcore.practice.question import Question
from prcore.practice.variants import student_key, variant

SEEDS = 10_000  # as many as a seed's control offers
_TRIES = 20


def question_of(lesson: Lesson, step: Step, student: str, secret: str) -> Question:
    """The step's question, with other figures than this student has for practice."""
    if isinstance(step.question, Question):
        return step.question
    id = str(step.question)
    practice = variant(lesson.page, id, student)
    for attempt in range(_TRIES):
        question = variant(lesson.page, id, _keyed(secret, lesson.name, student_key(student), step.id, str(attempt)))
        if question.prompt != practice.prompt:
            break
    return question


def seed_of(lesson: Lesson, control: str, student: str, secret: str) -> int:
    """The same on every step, so that a student keeps one set of data. It is never a default's 0."""
    return 1 + int(_keyed(secret, lesson.name, student_key(student), control), 16) % (SEEDS - 1)


def _keyed(secret: str, *parts: str) -> str:
    return hmac.new(secret.encode(), json.dumps(parts).encode(), "sha256").hexdigest()
