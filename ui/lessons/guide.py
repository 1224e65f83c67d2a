"""A lesson, one step at a time: the student reads, predicts, tries, and then reads why."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from prcore.display.blocks import Text
from prcore.errors import InputError
from prcore.lessons.file import place_of
from prcore.lessons.library import lesson_named
from prcore.lessons.own_figures import seed_of
from prcore.notation import plain
from prcore.text.messages import msg, render
from prcore.toml_file import Section, not_one_of
from ui import footer, projector
from ui.coursework import browser_storage, practice, report
from ui.experiment import Experiment, Tabs
from ui.lessons import assignment, moving, prediction, tasks
from ui.lessons.secret import class_secret
from ui.lessons.sitting import Sitting
from ui.lessons.step_experiment import StepExperiment
from ui.link import Link
from ui.topics import TOPICS, title_of


@st.fragment
def take_lesson(link: Link, introduction: Sequence[Text], tabs: Tabs) -> None:
    link.widgets.take_moves()
    link.publish()
    projector.arrange(link)
    try:
        sitting = _sit_down(link)
    except InputError as problem:
        st.title(render(TOPICS[link.page].title), anchor=False)
        _complain(problem)
        moving.leave(link)
        return

    moving.header(sitting)
    # These keep their places whatever the step shows, so that the browser does not build their parts again.
    top = st.container(gap=None)
    body = st.container()
    foot = st.container(gap=None)
    lab = None
    with body:
        if sitting.lesson.due and not sitting.student:
            st.info(render(msg("Type your student number above to begin.")), icon=":material/badge:")
        else:
            lab = _show_step(sitting, introduction, tabs)
        if not sitting.lesson.due:
            moving.offer_new_start(sitting)
    with top if sitting.needs_number else foot:
        _keep_progress(sitting)
    with foot:
        moving.arrive(sitting)
        report.watch_pins(lab)


def _sit_down(link: Link) -> Sitting:
    lesson = lesson_named(link.public.get("lesson", ""))
    if lesson.page != link.page:
        raise InputError(msg("This lesson is on the page “{page}”, which this course leaves out.", page=lesson.page))
    step = next((step for step in lesson.steps if step.id == link.public.get("at")), lesson.steps[0])
    return Sitting(link, lesson, step, browser_storage.recalled(), class_secret() if lesson.due else "")


def _show_step(sitting: Sitting, introduction: Sequence[Text], tabs: Tabs) -> Experiment | None:
    lesson = sitting.lesson
    step = sitting.step
    if sitting.position == 1 and lesson.assumes:
        st.caption(render(msg("**Before you begin.** {assumes}", assumes=lesson.assumes)))
    st.markdown(render(step.text))
    lab = None
    if step.tab:
        lab = _experiment(sitting, tabs)
    elif step.exercise:
        lab = tasks.exercise(sitting)
    else:
        prediction.ask(sitting, st.container())

    if sitting.has_predicted:
        tasks.question_or_discussion(sitting)
        prediction.explain(sitting)
    if not lesson.due:
        moving.onward(sitting)
    if lab and sitting.has_predicted and not (lesson.due and step.exercise):
        with lab.naming():
            footer.buttons(lab, introduction, _origin(sitting, lab) if lesson.due else None)
    if lesson.due:  # here, adding the result is part of the step, so it comes before going on
        if step is lesson.steps[-1]:
            assignment.checklist(lesson, sitting.recalled)
        moving.onward(sitting)
    if lab and step.tab:
        st.caption(render(introduction[-1].markdown))  # where the data come from
    return lab


def _origin(sitting: Sitting, lab: Experiment) -> dict[str, str]:
    """A result on a student's own data no longer counts once they correct their number."""
    origin = {"lesson": sitting.lesson.name, "step": sitting.step.id}
    if isinstance(lab, StepExperiment) and lab.has_own_data:
        origin["student"] = sitting.student
    return origin


def _experiment(sitting: Sitting, tabs: Tabs) -> Experiment | None:
    lesson = sitting.lesson
    step = sitting.step
    link = sitting.link
    place = place_of(lesson.file, sitting.position)
    if step.tab not in tabs:
        _complain(Section(place, {}).mistake("tab", not_one_of(step.tab, tabs)))
        return None

    mistake = st.empty()
    tab_title, experiment = tabs[step.tab]
    lab = StepExperiment(link, step.tab, title_of(link.page, tab_title), step)
    lab.shows_finding = sitting.has_predicted
    if lesson.due and step.has_own_data:
        lab.own_seed = partial(seed_of, lesson, student=sitting.student, secret=sitting.secret)
    prediction.ask(sitting, lab.panel.container(gap="xsmall"))
    lab.conduct(experiment)
    link.publish()
    is_as_written = not any(id in link.public or id in link.private for id in step.controls)
    try:
        if is_as_written:
            lab.check_step(place)
    except InputError as problem:
        with mistake:
            _complain(problem)
    return lab


def _complain(problem: InputError) -> None:
    st.error(render(plain(problem)), icon=":material/error:")


def _keep_progress(sitting: Sitting) -> None:
    lesson = sitting.lesson
    step = sitting.step
    recall = [f"step:{lesson.name}:"]
    label = msg("On a shared computer, type your student number or your name. Your progress is saved under it.")
    if isinstance(step.question, str) and not lesson.due:
        recall.append(f"answer:{lesson.page}:")
        label = practice.NUMBER
    elif step.question:
        recall.append(lesson.task_record(step, student=""))
    if lesson.due:
        label = msg("Your student number, as on the class list. Your figures depend on it.")
    browser_storage.sync(recall, assignment.LISTED if lesson.due else (), label)
