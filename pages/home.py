"""What this is, and a card for each topic."""

import streamlit as st

from ui import startup
from ui.assets import WEB
from ui.course import course
from ui.coursework import memory
from ui.frame import begin
from ui.topics import Topic


def card(topic: Topic) -> None:
    with st.container(border=True, height="stretch", gap="xsmall", key=f"card_{topic.stem}"):
        if (picture := WEB / "cards" / f"{topic.stem}.png").exists():
            st.image(str(picture), width="stretch", output_format="PNG", alt=f"A result from “{topic.title}”")
        st.page_link(f"pages/{topic.stem}.py", label=f"**{topic.title}**", icon=f":material/{topic.icon}:")
        st.caption(topic.blurb)


def home() -> None:
    begin("home")
    st.title(course().title, anchor=False)
    st.markdown(
        course().welcome
        or "Learn how machines tell things apart. Move a control and watch the result change, follow the working "
        "with your own numbers in it, and read the Python that ran. Then test yourself, or bring your own data."
    )
    for section, topics in course().sections.items():
        st.header(section, anchor=False)
        with st.grid(4, min_column_width=200):
            for topic in topics:
                card(topic)
    memory.flush()
    startup.warm_kernels()


home()
