"""Marking an assignment's hand-ins. Without the class secret, it shows only the box that asks for it."""

import streamlit as st

from prcore.errors import InputError
from prcore.lessons.lesson import Lesson
from prcore.lessons.library import assignments, mistakes
from prcore.notation import plain
from prcore.text.messages import msg, render
from ui.coursework.ending import end_page
from ui.exercises import serving
from ui.frame import heading
from ui.lessons.secret import class_secret
from ui.marking import gate
from ui.marking.desk import desk

NO_ASSIGNMENTS = msg("There are no assignments. An assignment is a lesson in the course folder that has a due date.")
NO_RUNTIME = msg(
    "This server does not have the tools that marking runs in your browser. Install Node.js, which includes npm, and "
    "start the app again while it can reach the internet."
)
NOT_DUE = msg("This assignment is not due yet. Feedback holds the solutions, so do not give it out until then.")


def choose_assignment() -> Lesson | None:
    """The address holds the choice, so that a reload comes back to it."""
    offered = assignments()
    names = list(offered)
    linked = st.query_params.get("assignment", "")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(
            render(msg("Assignment")),
            names,
            index=names.index(linked) if linked in offered else 0,
            format_func=lambda name: render(
                msg("{title} ({file})", title=offered[name].title, file=offered[name].file)
            ),
            key="marking.assignment",
            width=520,
        )
        st.button(render(msg("Lock this page")), icon=":material/lock:", on_click=gate.lock)
    if name is not None and name != linked:
        st.query_params["assignment"] = name
    return offered.get(name)


def mark(secret: str) -> None:
    for mistake in mistakes():
        st.warning(render(plain(mistake)), icon=":material/warning:")
    lesson = choose_assignment()
    if lesson is None:
        raise InputError(NO_ASSIGNMENTS)
    if lesson.withholds_answers:
        st.info(render(NOT_DUE), icon=":material/schedule:")
    desk(lesson, secret, serving.ready(st.container(), NO_RUNTIME))


heading(
    "marking",
    msg("For teachers: turn a class's hand-ins into a grade sheet and feedback."),
    msg(
        "The files are read in this browser. The server hears only student numbers and short answers, never a name, a "
        "discussion or a program. Your marking is kept in this browser, encrypted, and needs the class secret to open."
    ),
)
try:
    secret = class_secret()
    if gate.admits(secret):
        mark(secret)
except InputError as problem:
    st.warning(render(plain(problem)), icon=":material/info:")
end_page()
