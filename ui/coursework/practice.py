"""A page's practice questions."""

from functools import lru_cache
from typing import Any

import streamlit as st

from prcore.errors import InputError
from prcore.notation import plain
from prcore.practice.checking import MAX_LENGTH, check, written
from prcore.practice.question import Question
from prcore.practice.variants import makers, variant
from ui.coursework import memory
from ui.topics import TOPICS

_variant = lru_cache(maxsize=2000)(variant)


def questions(page: str) -> None:
    recalled = memory.sync(page)
    student = recalled.student if recalled else ""
    answers = {answer["id"]: answer for answer in recalled.answers} if recalled else {}
    for position, id in enumerate(makers(page), 1):
        blank = {"id": id, "student": student, "topic": TOPICS[page].title, "typed": "", "right": False, "attempts": 0}
        record = answers.get(id) or blank | {"title": f"{position}. {id.replace('_', ' ').capitalize()}"}
        _ask(position, _variant(page, id, student), f"answer:{page}:{id}:{student}", record)


def _ask(position: int, question: Question, key: str, record: dict[str, Any]) -> None:
    box = f"{key}:{record['attempts']}"  # an attempt made in another tab brings a new box, with its text
    with st.form(key):
        st.markdown(f"**{position}.** {question.prompt}")
        row = st.container(horizontal=True, vertical_alignment="bottom")
        label, typed, done = f"Your answer to question {position}", record["typed"], record["right"]
        if question.choices:
            chosen = question.choices.index(typed) if typed in question.choices else None
            row.radio(label, question.choices, chosen, key=box, label_visibility="collapsed", disabled=done)
        else:
            example = "Such as 1.5; -2" if isinstance(question.answer, tuple) else "Such as 0.25, 25% or 1/4"
            row.text_input(
                label,
                typed,
                MAX_LENGTH,
                box,
                placeholder=example,
                label_visibility="collapsed",
                disabled=done,
                width=280,
            )
        row.form_submit_button("Check", on_click=_attempt, args=(question, key, box, record), disabled=done)
        if unread := st.session_state.pop(f"{key}:unread", None):
            st.info(plain(unread))
        elif record["attempts"]:
            _respond(question, typed)


def _attempt(question: Question, key: str, box: str, record: dict[str, Any]) -> None:
    typed = st.session_state[box]
    try:
        if not typed:
            raise InputError("Give an answer first.")
        right = check(question, typed).right
    except InputError as problem:
        st.session_state[f"{key}:unread"] = str(problem)
    else:
        memory.save(key, record | {"typed": typed, "right": right, "attempts": record["attempts"] + 1})


def _respond(question: Question, typed: str) -> None:
    try:
        verdict = check(question, typed)
    except InputError:  # the teacher has changed the question since this answer was saved
        return
    if verdict.right:
        st.success("Right.", icon=":material/check_circle:")
    else:
        st.warning(f"Not yet. {verdict.hint}", icon=":material/lightbulb:")
    with st.expander("Worked solution", expanded=verdict.right):
        st.markdown(f"**{written(question.answer)}.** {question.solution}")
