"""A step's question, exercise or discussion. An assignment gives no verdict and no solution until it is due."""

import zlib
from functools import partial

import streamlit as st

from prcore.errors import InputError
from prcore.exercises.exercise import exercises_of
from prcore.lessons.own_figures import question_of
from prcore.notation import plain
from prcore.practice.checking import check
from prcore.practice.question import Question
from prcore.practice.typed_numbers import MAX_LENGTH
from prcore.practice.variants import makers
from prcore.text.messages import msg, render, verbatim
from prcore.text.reader import bundled_names
from ui.assets import component
from ui.coursework import browser_storage, practice, words
from ui.exercises import tab as exercises
from ui.experiment import Experiment
from ui.lessons.assignment import worth
from ui.lessons.sitting import Sitting
from ui.topics import title_of

LONGEST_DISCUSSION = 20_000  # characters


def exercise(sitting: Sitting) -> Experiment:
    """An assignment's program is kept apart from the one written for practice."""
    lesson = sitting.lesson
    step = sitting.step
    record = exercises.practice_record(lesson.page, step.exercise)
    if lesson.due:
        record = lesson.task_record(step, sitting.student)
    _say_worth(sitting)
    lab = Experiment(sitting.link, exercises.ID, title_of(lesson.page, exercises.TITLE))
    chosen = exercises_of(lesson.page)[step.exercise]
    lab.note("exercise", msg("Exercise"), chosen.title)
    judged = not lesson.withholds_answers
    lab.conduct(partial(exercises.attempt_exercise, exercise=chosen, record=record, judged=judged))
    return lab


def question_or_discussion(sitting: Sitting) -> None:
    lesson = sitting.lesson
    step = sitting.step
    if isinstance(step.question, str) and not lesson.due:
        heading = makers(lesson.page)[step.question].title or msg("Question")
        practice.question(lesson.page, step.question, sitting.position, heading)
    elif step.question or step.discussion:
        with st.container(border=True):
            _say_worth(sitting)
            if step.question:
                with bundled_names(lambda: isinstance(step.question, str)):
                    _question(sitting, question_of(lesson, step, sitting.student, sitting.secret))
            else:
                st.markdown(render(step.discussion))
                _text_box(sitting, "textarea", LONGEST_DISCUSSION)


def _say_worth(sitting: Sitting) -> None:
    if sitting.step.marks:
        st.markdown(f"**{render(worth(sitting.step.marks))}**")


def _question(sitting: Sitting, question: Question) -> None:
    lesson = sitting.lesson
    record = lesson.task_record(sitting.step, sitting.student)
    typed = str(sitting.recalled.records.get(record, ""))[:MAX_LENGTH]
    st.markdown(render(question.prompt))
    if question.choices:
        _choose(sitting, question, record, typed)
    else:
        _text_box(sitting, "input", MAX_LENGTH, practice.example_for(question))
    if typed:
        _acknowledge(question, typed, lesson.withholds_answers)
    elif lesson.due and not lesson.withholds_answers:
        practice.show_solution(question, expanded=False)
    if not typed:
        _recall_earlier_answer(sitting, question)


def _recall_earlier_answer(sitting: Sitting, question: Question) -> None:
    """An answer stays with the number under which it was given, so correcting the number empties the box."""
    start = sitting.lesson.task_record(sitting.step, student="")
    for name, answer in sitting.recalled.records.items():
        if answer and name.startswith(start):
            typed = str(answer)[:MAX_LENGTH]
            reminder = msg(
                "Under the number {number}, you answered: {answer}. The question may have changed, so answer it again.",
                number=plain(verbatim(name.removeprefix(start))),
                answer=question.choices.get(typed) or plain(verbatim(typed)),
            )
            st.info(render(reminder), icon=":material/history:")


def _acknowledge(question: Question, typed: str, withheld: bool) -> None:
    try:
        check(question, typed)
    except InputError as unreadable:
        st.warning(render(plain(unreadable)), icon=":material/warning:")
        return
    if withheld:
        st.caption(render(msg("Your answer is saved in this browser. You can change it until you hand it in.")))
    else:
        practice.respond(question, typed)


def _choose(sitting: Sitting, question: Question, record: str, chosen: str) -> None:
    choices = {id: render(text) for id, text in question.choices.items()}
    key = sitting.key(f"choice.{sitting.student}.{chosen}")

    def keep() -> None:
        browser_storage.save(record, st.session_state[key], sitting.student)

    index = list(choices).index(chosen) if chosen in choices else None
    st.radio(render(msg("Your answer")), choices, index, choices.__getitem__, key, on_change=keep)


def _text_box(sitting: Sitting, tag: str, longest: int, example: str = "") -> None:
    """The browser saves it at each keystroke."""
    record = sitting.lesson.task_record(sitting.step, sitting.student)
    data = {
        "record": record,
        "tag": tag,
        "longest": longest,
        "words": words.for_browser(words.STORAGE | {"label": msg("Your answer"), "example": example}),
    }
    mount = component("forms.css", *browser_storage.SCRIPTS, "lesson_answer.js")
    mount(key=f"answer.{zlib.crc32(record.encode())}", data=data)
