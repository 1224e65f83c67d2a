"""Each student's own variant of a page's questions."""

import pkgutil
import unicodedata
from dataclasses import replace
from functools import cache
from importlib import import_module

import numpy as np

from prcore.practice.checking import check, written
from prcore.practice.question import Answer, Draw, Maker, Question

_PACKAGE = "prcore.studies.questions"
_TRIES = 200


@cache
def pages_with_questions() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(import_module(_PACKAGE).__path__)]


def makers(page: str) -> dict[str, Maker]:
    """A page's questions by id, which is the name of the function that makes each."""
    return {maker.__name__: maker for maker in import_module(f"{_PACKAGE}.{page}").QUESTIONS}


def student_key(student: str) -> str:
    """The same for any spacing, letter case or width of digits."""
    return "".join(unicodedata.normalize("NFKC", student).casefold().split())


def variant(page: str, question_id: str, student: str) -> Question:
    """The first variant drawn for this student in which no usual mistake passes for the answer."""
    maker, draw = makers(page)[question_id], Draw(f"{student_key(student)}/{page}/{question_id}")
    for _ in range(_TRIES):
        if (question := maker(draw)) is None:
            continue
        mistakes = [(_native(mistake), hint) for mistake, hint in question.mistakes]
        question = replace(question, answer=_native(question.answer), mistakes=mistakes)
        if not any(check(question, written(slip, digits)).right for slip, _ in mistakes for digits in (2, 6)):
            return question
    raise RuntimeError(f"The question {page}.{question_id} had no clear variant in {_TRIES} tries.")


def _native(answer: Answer) -> Answer:
    value = np.asarray(answer).tolist()
    return tuple(value) if isinstance(value, list) else value
