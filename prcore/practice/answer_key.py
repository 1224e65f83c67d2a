"""Every student's answers, for the teacher."""

from collections.abc import Iterable

import pandas as pd

from prcore.practice.checking import written
from prcore.practice.question import Question
from prcore.practice.variants import makers, pages_with_questions, variant
from prcore.text.messages import render


def answer_key(students: Iterable[str]) -> pd.DataFrame:
    rows = []
    for student in students:
        for page in pages_with_questions():
            for position, id in enumerate(makers(page), 1):
                question = variant(page, id, student)
                rows.append((student, page, position, _answer(question), render(question.prompt)))
    return pd.DataFrame(rows, columns=["student", "page", "question", "answer", "prompt"])


def _answer(question: Question) -> str:
    if question.choices:
        return render(question.choices[str(question.answer)])
    return written(question.answer).replace("−", "-")  # the minus sign that spreadsheets read
