"""The frame of a page: its question, a tab per experiment, and what follows every experiment."""

from collections.abc import Callable, Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from prcore.datasets import CATALOGUE
from prcore.display.blocks import Text
from prcore.errors import InputError
from prcore.exercises.exercise import has_exercises
from prcore.text.messages import msg, render, sentences
from ui import footer
from ui.assets import web_file
from ui.exercises import serving
from ui.exercises import tab as exercises
from ui.experiment import Experiment
from ui.link import Link, open_link
from ui.navigation import ensure_navigation
from ui.server import startup, visits
from ui.topics import TOPICS

Tabs = Mapping[str, tuple[str, Callable[[Experiment], None]]]  # a stable id: (title, experiment)


def credit(*datasets: str) -> str:
    return sentences(*(CATALOGUE[name].origin for name in datasets))


def begin(stem: str) -> Link:
    """What every page does first."""
    startup.suit_many_visitors()
    visits.note()
    serving.fetching()
    ensure_navigation()
    st.html(f"<style>{web_file('blocks.css', 'app.css')}</style>")
    return open_link(stem)


def heading(stem: str, question: str, note: str) -> Link:
    link = begin(stem)
    with st.container(gap="xxsmall"):
        st.title(render(TOPICS[stem].title), anchor=False)
        st.markdown(render(question))
        st.caption(render(note))
    return link


def topic(stem: str, question: str, data: str, tabs: Tabs) -> None:
    """A whole page: the question in two or three sentences, where the data come from, and the experiments."""
    if has_exercises(stem):
        tabs = {**tabs, exercises.ID: (exercises.TITLE, exercises.write)}
    _experiments(heading(stem, question, data), (Text(question), Text(data, "note")), tabs)


@st.fragment
def _experiments(link: Link, introduction: tuple[Text, Text], tabs: Tabs) -> None:
    """A control reruns only this. The URL is read on full runs alone: a link, a reload, or the Back button."""
    link.widgets.take_moves()
    link.publish()  # before any slow work, so that a reload during it loses nothing
    id, place = _open_tab(link, tabs)
    tab_title, experiment = tabs[id]
    with place:
        lab = Experiment(link, id, msg("{topic}: {tab}", topic=TOPICS[link.page].title, tab=tab_title))
        try:
            experiment(lab)
        except InputError as problem:
            lab.stop(problem)
        link.publish()
        footer.draw(lab, introduction)
    startup.warm_kernels()


def _open_tab(link: Link, tabs: Tabs) -> tuple[str, DeltaGenerator]:
    """Draw the tabs. Returns the open one's id, and the place for its contents."""
    titles = {id: render(title) for id, (title, _) in tabs.items()}
    ids = {title: id for id, title in titles.items()}
    id = link.public.get("tab", "")
    if id not in tabs:
        id = next(iter(tabs))
    widget = link.widgets.showing(f"{link.page}.tab", titles, titles[id], lambda title: link.set("tab", ids[title]))
    places = st.tabs(list(ids), default=widget.first, key=widget.key, on_change="rerun")
    return id, places[list(tabs).index(id)]
