"""A page's practice questions."""

from dataclasses import asdict, dataclass
from functools import lru_cache

import streamlit as st

from prcore.errors import InputError
from prcore.notation import plain
from prcore.practice.checking import check, worked_solution
from prcore.practice.question import Question
from prcore.practice.typed_numbers import MAX_LENGTH
from prcore.practice.variants import makers, variant
from prcore.text.messages import msg, render, rendered, sentences
from prcore.text.reader import bundled_names, language
from ui.coursework import browser_storage

NUMBER = msg("Your student number, or your name. It gives you your own version of each question.")

_variant = lru_cache(maxsize=2000)(variant)


@dataclass(frozen=True)
class Attempts:
    """What is stored of an answer. It holds no words of ours, so it suits every language."""

    typed: str = ""  # the last attempt, or the id of the choice
    right: bool = False
    attempts: int = 0


@dataclass(frozen=True)
class Asked:
    """One question, as one student meets it."""

    page: str
    id: str
    student: str
    so_far: Attempts

    @property
    def question(self) -> Question:
        return _variant(self.page, self.id, self.student)

    @property
    def form(self) -> str:
        return f"practice.{self.page}.{self.id}"

    @property
    def box(self) -> str:
        """An attempt brings a new box that holds it. A change of number alone does not, so no typing is lost."""
        return f"{self.form}.{self.so_far.attempts}.{self.so_far.typed}"

    @property
    def widget(self) -> str:
        """A browser reports a choice by its words, so each language has radio buttons of its own."""
        return f"{self.box}.{language.tag}" if self.question.choices else self.box


def questions(page: str) -> None:
    browser_storage.sync([f"answer:{page}:"], ask_number=NUMBER)
    for position, maker in enumerate(makers(page).values(), 1):
        question(page, maker.id, position, maker.heading(position))


def question(page: str, id: str, position: int, heading: str) -> None:
    """The page must recall its answers in this run."""
    recalled = browser_storage.recalled()
    stored = recalled.records.get(_record_name(page, id, recalled.student))
    so_far = Attempts(stored["typed"], stored["right"], stored["attempts"]) if stored else Attempts()
    with bundled_names():
        _ask(Asked(page, id, recalled.student, so_far), position, heading)


def _record_name(page: str, id: str, student: str) -> str:
    return f"answer:{page}:{id}:{student}"


def _ask(asked: Asked, position: int, heading: str) -> None:
    # A form would keep an unsent choice as its words, which a change of language would lose.
    is_typed = not asked.question.choices
    button = st.form_submit_button if is_typed else st.button
    answer_box = _text_box if is_typed else _choices
    with st.form(asked.form) if is_typed else st.container(border=True):
        st.markdown(f"**{render(heading)}**\n\n{render(asked.question.prompt)}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            answer_box(asked, render(msg("Your answer to question {position}", position=position)))
            label = render(msg("Check"))
            button(label, key=f"{asked.form}.check", on_click=_attempt, args=(asked,), disabled=asked.so_far.right)
        if unread := st.session_state.pop(f"{asked.form}.unread", None):
            st.info(render(plain(unread)))
        elif asked.so_far.attempts:
            respond(asked.question, asked.so_far.typed)


def _choices(asked: Asked, label: str) -> None:
    choices = asked.question.choices
    key = asked.widget
    chosen = st.session_state.get(asked.box, asked.so_far.typed)

    def keep() -> None:
        st.session_state[asked.box] = st.session_state[key]

    st.radio(
        label,
        list(choices),
        index=list(choices).index(chosen) if chosen in choices else None,
        format_func=rendered(choices).__getitem__,
        key=key,
        on_change=keep,
        label_visibility="collapsed",
        disabled=asked.so_far.right,
    )


def _text_box(asked: Asked, label: str) -> None:
    st.text_input(
        label,
        asked.so_far.typed[:MAX_LENGTH],
        max_chars=MAX_LENGTH,
        key=asked.widget,
        placeholder=render(example_for(asked.question)),
        label_visibility="collapsed",
        disabled=asked.so_far.right,
        width=280,
    )


def example_for(question: Question) -> str:
    if isinstance(question.answer, tuple):
        return msg("For example, 1.5; -2")
    return msg("For example, 0.25, 25% or 1/4")


def _attempt(asked: Asked) -> None:
    typed = (st.session_state.get(asked.widget) or "").strip()
    if asked.so_far.attempts and typed == asked.so_far.typed:
        return  # the same answer again, as from a double click, is no new attempt
    try:
        if not typed:
            raise InputError(msg("Give an answer first."))
        verdict = check(asked.question, typed)
        if verdict.doubtful:
            raise InputError(msg("That is too roughly rounded to check. Check your working, and give more digits."))
    except InputError as problem:
        st.session_state[f"{asked.form}.unread"] = str(problem)
        return
    record = Attempts(typed, verdict.right, asked.so_far.attempts + 1)
    browser_storage.save(_record_name(asked.page, asked.id, asked.student), asdict(record), asked.student)


def respond(question: Question, typed: str) -> None:
    try:
        verdict = check(question, typed)
    except InputError:  # the teacher has changed the question since this answer was saved
        return
    if verdict.right:
        st.success(render(msg("Right.")), icon=":material/check_circle:")
    else:
        st.warning(render(sentences(msg("That is not right yet."), verdict.hint)), icon=":material/lightbulb:")
    show_solution(question, verdict.right)


def show_solution(question: Question, expanded: bool) -> None:
    with st.expander(render(msg("Worked solution")), expanded=expanded):
        st.markdown(render(worked_solution(question)))
