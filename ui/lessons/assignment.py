"""What a student is told of an assignment: its terms, and what is left to do."""

import streamlit as st

from prcore.lessons.lesson import Lesson, Step
from prcore.notation import number, plain
from prcore.text.messages import msg, render, sentences
from ui.coursework.browser_storage import Recalled
from ui.lessons.offers import link_to

LISTED = ("task:", "result:")  # the records whose names a checklist needs


def worth(marks: float) -> str:
    return msg("Marks: {marks}", marks=number(marks))


def terms(lesson: Lesson) -> str:
    due = f"{lesson.due:%Y-%m-%d %H:%M} ({lesson.due:%Z})"
    when: str = msg("This assignment is due on {due}. Answers are not checked until then.", due=due)
    if not lesson.withholds_answers:
        when = msg("This assignment was due on {due}. Its solutions are now shown.", due=due)
    total = msg("Marks in all: {marks}.", marks=number(lesson.marks))
    return sentences(when, total if lesson.marks else None)


def checklist(lesson: Lesson, recalled: Recalled) -> None:
    with st.container(gap="xxsmall"):
        for step in lesson.tasks:
            is_answered = lesson.task_record(step, recalled.student) in recalled.held
            _item(lesson, step, _task_in_words(step), is_answered)
            if step.tab:
                label = msg("Add the result to your report: {title}", title=step.title)
                _item(lesson, step, label, f"result:{lesson.name}:{step.id}" in recalled.held)
        hand_in = render(msg("**Download your hand-in**"))
        st.page_link(
            "pages/report.py", label=hand_in, icon=":material/download:", query_params={"assignment": lesson.name}
        )


def _task_in_words(step: Step) -> str:
    if step.question:
        return msg("Answer the question: {title}", title=step.title)
    if step.exercise:
        return msg("Write the program: {title}", title=step.title)
    return msg("Write the discussion: {title}", title=step.title)


def _item(lesson: Lesson, step: Step, label: str, is_done: bool) -> None:
    if is_done:
        link_to(lesson, msg("{task} (done)", task=label), "check_box", step)
    else:
        link_to(lesson, label, "check_box_outline_blank", step)


def card(lesson: Lesson, recalled: Recalled) -> None:
    with st.container(border=True, gap="xsmall"):
        link_to(lesson, msg("**{title}**", title=plain(lesson.title)), "assignment" if lesson.due else "school")
        if lesson.due:
            st.caption(render(terms(lesson)))
            checklist(lesson, recalled)
