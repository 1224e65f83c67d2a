"""The lab report, or with `?assignment=<name>`, the hand-in for that assignment."""

import streamlit as st

from prcore.errors import InputError
from prcore.notation import plain
from prcore.text.messages import msg, render
from ui.coursework import hand_in, report
from ui.coursework.ending import end_page
from ui.frame import heading
from ui.lessons.secret import class_secret

REPORT = msg(
    "Put your experiments in order, discuss each one, and download one file to hand in. The file opens offline. "
    "For a PDF, print it from your browser."
)
HAND_IN = msg(
    "Check your answers, and download the hand-in. It is one file, which holds your work on this assignment alone. "
    "The app does not send it: give it to your teacher in the usual way."
)
STORAGE = msg(
    "Your work is saved as you type, but only in this browser, which may delete it after a week without a visit. "
    "Download the report to keep a copy, and open that file here to continue on any computer. On a shared "
    "computer, then press “Clear my work”."
)


def show_hand_in(name: str) -> None:
    lesson = hand_in.assignment_named(name)
    described = hand_in.described(lesson, report.student_at_work(), class_secret())
    st.subheader(render(plain(lesson.title)), anchor=False)
    report.editor(described)


assignment = st.query_params.get("assignment")
heading("report", HAND_IN if assignment else REPORT, STORAGE)
try:
    if assignment:
        show_hand_in(assignment)
    else:
        report.editor()
except InputError as problem:
    st.warning(render(plain(problem)), icon=":material/info:")
end_page()
