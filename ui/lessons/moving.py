"""Where the student is in a lesson, and the ways to another step."""

import streamlit as st

from prcore.lessons.lesson import Step
from prcore.notation import plain
from prcore.text.lists import listed
from prcore.text.messages import msg, render
from ui.assets import component
from ui.coursework import browser_storage
from ui.lessons import assignment
from ui.lessons.sitting import Sitting
from ui.link import Link

LEAVE = msg("Leave the lesson")
_OF_EVERY_STEP = ("lesson", "projector")  # the settings in the link that outlast a step


def header(sitting: Sitting) -> None:
    lesson = sitting.lesson
    with st.container(gap="xxsmall", key="lesson_header"):
        with st.container(horizontal=True, vertical_alignment="center"):
            place = msg("Step {position} of {total}", position=sitting.position, total=len(lesson.steps))
            st.markdown(f"**{render(place)}** · {render(plain(lesson.title))}", width="stretch")
            _step_buttons(sitting)
            leave(sitting.link, msg("Leave the assignment") if lesson.due else LEAVE)
        st.title(render(sitting.step.title), anchor=False)
        if lesson.due:
            st.caption(render(assignment.terms(lesson)))


def leave(link: Link, label: str = LEAVE) -> None:
    st.page_link(f"pages/{link.page}.py", label=render(label), icon=":material/close:")


def _step_buttons(sitting: Sitting) -> None:
    lesson = sitting.lesson
    steps = {step.id: step for step in lesson.steps}
    labels = {}
    for position, step in enumerate(lesson.steps, 1):
        is_done = lesson.step_record(step) in sitting.recalled.held
        labels[step.id] = f"{position} ✓" if is_done else str(position)

    def go() -> None:
        _go_to(sitting, steps[st.session_state[key]])

    key = sitting.key("steps")
    st.session_state[key] = sitting.step.id
    st.segmented_control(
        render(msg("Step")),
        labels,
        required=True,
        format_func=labels.__getitem__,
        key=key,
        on_change=go,
        label_visibility="collapsed",
    )


def onward(sitting: Sitting) -> None:
    steps = sitting.lesson.steps
    position = sitting.position
    with st.container(horizontal=True, vertical_alignment="center"):
        if position > 1:
            label = render(msg("Back to step {position}", position=position - 1))
            earlier = (sitting, steps[position - 2])
            st.button(label, sitting.key("previous"), on_click=_go_to, args=earlier, icon=":material/arrow_back:")
        if position < len(steps):
            st.button(
                render(msg("Go on to step {position}", position=position + 1)),
                sitting.key("next"),
                on_click=_finish_and_go_to,
                args=(sitting, steps[position]),
                type="primary" if sitting.has_predicted else "secondary",
                icon=":material/arrow_forward:",
            )
        elif sitting.lesson.step_record(sitting.step) in sitting.recalled.held and not sitting.lesson.due:
            st.markdown(render(_farewell(sitting)))
        elif not sitting.lesson.due:
            label = render(msg("Finish"))
            st.button(label, sitting.key("finish"), on_click=_finish, args=(sitting,), icon=":material/check:")


def _farewell(sitting: Sitting) -> str:
    lesson = sitting.lesson
    held = sitting.recalled.held
    left = [position for position, step in enumerate(lesson.steps, 1) if lesson.step_record(step) not in held]
    if left:
        return msg("That was the last step. Steps not yet done: {positions}.", positions=listed(left))
    return msg("You have finished. Leave the lesson to use every tab and control of this page.")


def offer_new_start(sitting: Sitting) -> None:
    """For a second try, or for the next student at this computer."""
    lesson = sitting.lesson
    done = [record for record in map(lesson.step_record, lesson.steps) if record in sitting.recalled.held]

    def start_again() -> None:
        for record in done:
            browser_storage.save(record, "", sitting.student)
        _go_to(sitting, lesson.steps[0])

    if done:
        st.button(
            render(msg("Start the lesson again")),
            sitting.key("again"),
            help=render(msg("This clears your predictions and ticks in this lesson. Answers and programs stay.")),
            on_click=start_again,
            type="tertiary",
            icon=":material/replay:",
        )


def _finish(sitting: Sitting) -> None:
    """A step with a prediction is done once that is made."""
    if sitting.step.predict is None:
        browser_storage.save(sitting.lesson.step_record(sitting.step), {})


def _finish_and_go_to(sitting: Sitting, step: Step) -> None:
    _finish(sitting)
    _go_to(sitting, step)


def _go_to(sitting: Sitting, step: Step) -> None:
    """Each step starts from its own settings."""
    link = sitting.link
    link.reset([*sitting.step.controls, *step.controls])
    link.follow({id: text for id, text in link.public.items() if id in _OF_EVERY_STEP} | {"at": step.id})


def arrive(sitting: Sitting) -> None:
    """Bring the top of a new step into view."""
    component("lesson_arrival.js")(key="lesson_arrival", data=sitting.key(""))
