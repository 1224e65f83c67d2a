"""The ways into a lesson: from its page, from a card, or from a link to any page."""

import streamlit as st

from prcore.lessons.lesson import Lesson, Step
from prcore.lessons.library import lessons
from prcore.notation import plain
from prcore.text.messages import msg, render
from ui.course import course
from ui.coursework.browser_storage import Recalled
from ui.link import Link


def link_to(lesson: Lesson, label: str, icon: str, step: Step | None = None) -> None:
    query = {"lesson": lesson.name} | ({"at": step.id} if step else {})
    st.page_link(f"pages/{lesson.page}.py", label=render(label), icon=f":material/{icon}:", query_params=query)


def on_page(page: str) -> None:
    for lesson in lessons().values():
        if lesson.page == page:
            is_guided = lesson.name == page and not lesson.due
            label = msg("Take the guided lesson") if is_guided else plain(lesson.title)
            link_to(lesson, label, "assignment" if lesson.due else "school")


def with_progress(lesson: Lesson, recalled: Recalled) -> None:
    """A link to the first step that is not done."""
    left = [step for step in lesson.steps if lesson.step_record(step) not in recalled.held]
    total = len(lesson.steps)
    if not left:
        link_to(lesson, msg("Lesson finished"), "check_circle")
    elif len(left) == total:
        link_to(lesson, msg("Guided lesson"), "school")
    else:
        link_to(lesson, msg("Go on: {done} of {total} done", done=total - len(left), total=total), "school", left[0])


def go_to_its_page(link: Link) -> None:
    """`?lesson=` may follow any page's address."""
    lesson = lessons().get(link.public["lesson"]) if "lesson" in link.public else None
    if lesson and lesson.page != link.page and course().shows(lesson.page):
        settings = dict(link.public)
        link.follow({})  # or coming back to this page would lead away again
        st.switch_page(f"pages/{lesson.page}.py", query_params=settings)
