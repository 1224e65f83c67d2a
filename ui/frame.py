"""The frame of a page: its question, a tab per experiment, and what follows every experiment."""

from collections.abc import Callable, Mapping

import streamlit as st

from prcore.datasets import CATALOGUE
from prcore.display.blocks import Text
from prcore.errors import InputError
from prcore.notation import plain
from ui import footer, housekeeping, startup
from ui.assets import web_file
from ui.experiment import Experiment
from ui.link import Link, open_link
from ui.navigation import ensure_navigation
from ui.topics import TOPICS

Tabs = Mapping[str, tuple[str, Callable[[Experiment], None]]]  # a stable id: (title, experiment)


def credit(*datasets: str) -> str:
    return " ".join(f"{CATALOGUE[name].title}: {CATALOGUE[name].credit}." for name in datasets)


def begin(stem: str) -> Link:
    """What every page does first."""
    startup.suit_many_visitors()
    housekeeping.note_visit()
    ensure_navigation()
    st.html(f"<style>{web_file('blocks.css', 'app.css')}</style>")
    return open_link(stem)


def heading(stem: str, question: str, note: str) -> Link:
    link = begin(stem)
    with st.container(gap="xxsmall"):
        st.title(TOPICS[stem].title, anchor=False)
        st.markdown(question)
        st.caption(note)
    return link


def topic(stem: str, question: str, data: str, tabs: Tabs) -> None:
    """A whole page: the question in two or three sentences, where the data come from, and the experiments."""
    _experiments(heading(stem, question, data), (Text(question), Text(data, "note")), tabs)


@st.fragment
def _experiments(link: Link, introduction: tuple[Text, Text], tabs: Tabs) -> None:
    """A control reruns only this. The URL is read on full runs alone: a link, a reload, or the Back button."""
    ids, titles, key = list(tabs), [title for title, _ in tabs.values()], f"{link.page}.tab"

    def switch() -> None:
        link.public["tab"] = ids[titles.index(st.session_state[key])]

    position = ids.index(link.public["tab"]) if link.public.get("tab") in ids else 0
    if st.session_state.get(key) != titles[position]:
        st.session_state[key] = titles[position]
    with st.tabs(titles, key=key, on_change=switch)[position]:
        lab, finished = Experiment(link, ids[position], f"{TOPICS[link.page].title}: {titles[position]}"), True
        try:
            tabs[lab.id][1](lab)
        except InputError as problem:
            lab.place.warning(plain(problem), icon=":material/info:")
            finished = False
        link.publish()
        footer.draw(lab, introduction, finished)
    startup.warm_kernels()
