"""Each practice answer agrees with an independent working, and each student keeps the figures that they had."""

import inspect
import json
import re
import string
from dataclasses import replace
from gettext import NullTranslations
from pathlib import Path

import numpy as np
import pytest

from prcore.practice.variants import makers, variant
from prcore.text.messages import Message, language, render
from tests.studies.worked_answers import case_studies, labs

# Stored answers and teachers' printed keys depend on these, so the file is never edited.
FIRST_RELEASE = json.loads(Path(__file__).with_name("answers_of_the_first_release.json").read_text(encoding="utf-8"))
QUESTIONS = [tuple(key.split(":")) for key in FIRST_RELEASE["answers"]]
STUDENTS = FIRST_RELEASE["students"]
WORKINGS = vars(case_studies) | vars(labs)

every_question = pytest.mark.parametrize(("page", "id"), QUESTIONS)


class Figures(NullTranslations):
    """English that notes the text put in each named place of a template."""

    def __init__(self):
        super().__init__()
        self.texts = {}

    def gettext(self, message):
        texts = self.texts

        class Template(str):
            def format(self, **arguments):
                for _, name, shape, _ in string.Formatter().parse(message):
                    if name:
                        texts[name] = format(arguments[name], shape)
                return message.format(**arguments)

        return Template(message)


def numbers_in(text):
    text = re.sub(r"(?<=\d)(,|\{,\})(?=\d{3})", "", text.replace("−", "-"))
    text = re.sub(r"\\times 10\^\{(-?\d+)\}", r"e\1", text)
    numbers = [json.loads(each) for each in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text)]
    if text.endswith("%"):
        return numbers[0] / 100
    return numbers[0] if len(numbers) == 1 else np.array(numbers, float)


def worked(page, id, question):
    figures = Figures()
    token = language.set(figures)
    text = render(question.prompt)
    language.reset(token)
    work_out = WORKINGS[f"{page}__{id}"]
    names = inspect.signature(work_out).parameters
    return work_out(*(text if name == "text" else numbers_in(figures.texts[name]) for name in names))


def agrees(question, expected):
    if question.choices:
        return question.choices[question.answer] == expected
    # A prompt rounds its figures to four digits. This is still well within what a student is allowed.
    tolerance = 0 if isinstance(question.answer, int) else 0.003
    return np.allclose(question.answer, expected, rtol=tolerance, atol=1e-6)


def wrong_answers(question):
    if question.choices:
        return [id for id in question.choices if id != question.answer]
    wrong = [mistake for mistake, _ in question.mistakes]
    if isinstance(question.answer, int):
        return [*wrong, round(7.3 * question.answer) or 1, question.answer + 1, question.answer - 1]
    answer = np.atleast_1d(question.answer)
    for place in np.eye(len(answer)):
        for factor in (7.3, 1.01, -1):
            wrong.append(answer + place * np.where(abs(answer) > 1e-3, (factor - 1) * answer, 0.01))
    return wrong


def test_no_question_has_been_dropped_or_lacks_a_title():
    assert len(QUESTIONS) == 69
    assert all(makers(page)[id].title for page, id in QUESTIONS)


@every_question
def test_the_answer_agrees_with_an_independent_working_and_no_other_does(page, id):
    for student in STUDENTS:
        question = variant(page, id, student)
        expected = worked(page, id, question)
        assert agrees(question, expected), (question.prompt, question.answer, expected)
        for wrong in wrong_answers(question):
            assert not agrees(replace(question, answer=wrong), expected), (question.prompt, wrong)


@every_question
def test_every_text_is_a_message(page, id):
    for student in STUDENTS[:6]:
        question = variant(page, id, student)
        hints = [hint for _, hint in question.mistakes]
        texts = [makers(page)[id].title, question.prompt, question.solution, *hints, *question.choices.values()]
        assert all(isinstance(text, Message) for text in texts)


@every_question
def test_each_student_keeps_their_figures(page, id):
    for student, answer in zip(STUDENTS, FIRST_RELEASE["answers"][f"{page}:{id}"], strict=True):
        question = variant(page, id, student)
        now = list(question.choices).index(question.answer) if question.choices else question.answer
        assert np.allclose(now, answer, rtol=1e-5, atol=1e-9), student
