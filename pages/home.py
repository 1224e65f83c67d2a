"""What this is, and a card for each topic."""

import streamlit as st

from prcore.lessons import library
from prcore.lessons.lesson import Lesson
from prcore.notation import plain
from prcore.text.messages import msg, render
from ui.assets import WEB, web_file
from ui.course import course
from ui.coursework import browser_storage
from ui.coursework.browser_storage import Recalled
from ui.coursework.ending import end_page
from ui.frame import begin
from ui.lessons import assignment, offers
from ui.topics import Topic

WELCOME = msg(
    "Learn how machines tell things apart. Move a control and watch the result change, follow the working "
    "with your own numbers in it, and read the Python that ran. Then test yourself, or bring your own data."
)


def card(topic: Topic, lesson: Lesson | None, recalled: Recalled) -> None:
    picture = WEB / "cards" / f"{topic.stem}.png"
    alt = msg("A result from “{title}”", title=topic.title)
    with st.container(border=True, height="stretch", gap="xsmall", key=f"card_{topic.stem}"):
        if picture.exists():
            st.image(str(picture), width="stretch", output_format="PNG", alt=render(alt))
        st.page_link(f"pages/{topic.stem}.py", label=f"**{render(topic.label)}**", icon=f":material/{topic.icon}:")
        st.caption(render(topic.blurb))
        if lesson and not lesson.due:
            with st.container(key=f"lesson_{topic.stem}"):
                offers.with_progress(lesson, recalled)


def teachers_lessons(recalled: Recalled) -> None:
    for mistake in library.mistakes():
        st.error(render(plain(mistake)), icon=":material/error:")
    offered = [lesson for lesson in library.course_lessons().values() if course().shows(lesson.page)]
    if offered:
        st.header(render(msg("Your assignments and lessons")), anchor=False)
        with st.grid(2, min_column_width=320):
            for lesson in sorted(offered, key=lambda lesson: not lesson.withholds_answers):
                assignment.card(lesson, recalled)


def home() -> None:
    begin("home")
    st.html(f"<style>{web_file('home.css')}</style>")
    recalled = browser_storage.recalled()
    lessons = library.lessons()
    st.title(render(course().title), anchor=False)
    st.markdown(render(course().welcome or WELCOME))
    teachers_lessons(recalled)
    for section, topics in course().sections.items():
        st.header(render(section), anchor=False)
        with st.grid(4, min_column_width=200):
            for topic in topics:
                card(topic, lessons.get(topic.stem), recalled)
    end_page(listed=("step:", *assignment.LISTED))


home()
