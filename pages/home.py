"""What this is, and a card for each topic."""

import streamlit as st

from prcore.text.messages import msg, render
from ui.assets import WEB
from ui.course import course
from ui.coursework.ending import end_page
from ui.frame import begin
from ui.server import startup
from ui.topics import Topic

WELCOME = msg(
    "Learn how machines tell things apart. Move a control and watch the result change, follow the working "
    "with your own numbers in it, and read the Python that ran. Then test yourself, or bring your own data."
)


def card(topic: Topic) -> None:
    picture = WEB / "cards" / f"{topic.stem}.png"
    alt = msg("A result from “{title}”", title=topic.title)
    with st.container(border=True, height="stretch", gap="xsmall", key=f"card_{topic.stem}"):
        if picture.exists():
            st.image(str(picture), width="stretch", output_format="PNG", alt=render(alt))
        st.page_link(f"pages/{topic.stem}.py", label=f"**{render(topic.title)}**", icon=f":material/{topic.icon}:")
        st.caption(render(topic.blurb))


def home() -> None:
    begin("home")
    st.title(render(course().title), anchor=False)
    st.markdown(render(course().welcome or WELCOME))
    for section, topics in course().sections.items():
        st.header(render(section), anchor=False)
        with st.grid(4, min_column_width=200):
            for topic in topics:
                card(topic)
    end_page()
    startup.warm_kernels()


home()
