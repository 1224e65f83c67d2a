"""Each student's own variant of a page's questions."""

import pkgutil
import unicodedata
from dataclasses import replace
from functools import cache
from importlib import import_module

import numpy as np

from prcore.practice.checking import matches, written
from prcore.practice.question import Answer, Draw, Maker, Question

_PACKAGE = "prcore.studies.questions"
_TRIES = 200


@cache
def pages_with_questions() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(import_module(_PACKAGE).__path__)]


def makers(page: str) -> dict[str, Maker]:
    """A page's questions by id, which is the name of the function that makes each."""
    by_id = {}
    for listed in import_module(f"{_PACKAGE}.{page}").QUESTIONS:
        maker = listed if isinstance(listed, Maker) else Maker(listed)  # a function need not have a title
        by_id[maker.id] = maker
    return by_id


def student_key(student: str) -> str:
    """The same for any spacing, letter case or width of digits."""
    return "".join(unicodedata.normalize("NFKC", student).casefold().split())


def variant(page: str, question_id: str, student: str) -> Question:
    """The first variant drawn for this student in which no usual mistake passes for the answer.

    Stored answers and printed keys rely on these figures, so neither the draws nor this rule may change.
    """
    maker = makers(page)[question_id]
    draw = Draw(f"{student_key(student)}/{page}/{question_id}")
    for _ in range(_TRIES):
        question = maker.make(draw)
        if question is None:
            continue
        answer = _native(question.answer)
        mistakes = [(_native(mistake), hint) for mistake, hint in question.mistakes]
        if not any(_passes_for(answer, mistake) for mistake, _ in mistakes):
            return replace(question, answer=answer, mistakes=mistakes, choices=maker.choices)
    raise RuntimeError(f"The question {page}.{question_id} had no clear variant in {_TRIES} tries.")


def _passes_for(answer: Answer, mistake: Answer) -> bool:
    return matches(answer, written(mistake, digits=2)) or matches(answer, written(mistake, digits=6))


def _native(answer: Answer) -> Answer:
    """Python's own numbers in place of NumPy's."""
    value = np.asarray(answer).tolist()
    return tuple(value) if isinstance(value, list) else value
