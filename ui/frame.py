"""The frame of a page: its question, a tab per experiment, and what follows every experiment."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from prcore.datasets import CATALOGUE
from prcore.display.blocks import Text
from prcore.exercises.exercise import has_exercises
from prcore.text.messages import msg, render, sentences
from ui import footer, projector, screen
from ui.assets import component, web_file
from ui.exercises import serving
from ui.exercises import tab as exercises
from ui.experiment import Experiment, Tabs
from ui.lessons import guide, offers
from ui.link import Link, open_link
from ui.navigation import ensure_navigation
from ui.server import startup, visits
from ui.topics import TOPICS, title_of

After = Callable[[Experiment], None] | None

OWN_DATA = msg("The case study's method, on the data that you chose.")


def credit(*datasets: str) -> str:
    return sentences(*(CATALOGUE[name].origin for name in datasets))


def begin(stem: str) -> Link:
    """What every page does first."""
    startup.suit_many_visitors()
    visits.note()
    serving.fetching()
    ensure_navigation()
    st.html(f"<style>{web_file('blocks.css', 'app.css')}</style>")
    screen.offer_svg()
    component("in_transit.js")(key="in_transit")
    link = open_link(stem)
    offers.go_to_its_page(link)
    return link


def heading(stem: str, question: str, note: str) -> Link:
    link = begin(stem)
    _introduce(link, question, note)
    return link


def _introduce(link: Link, question: str, note: str) -> None:
    with st.container(gap="xxsmall", key="introduction"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.title(render(TOPICS[link.page].title), anchor=False)
            offers.on_page(link.page)
        st.markdown(render(link.aim or question))
        st.caption(render(OWN_DATA if link.aim else note))


def topic(stem: str, question: str, data: str, tabs: Tabs, after: After = None) -> None:
    """A whole page: the question in two or three sentences, where the data come from, and the experiments.

    `after` adds to every tab, even to one that stopped with a hint.
    """
    if has_exercises(stem):
        tabs = {**tabs, exercises.ID: (exercises.TITLE, exercises.write)}
    link = begin(stem)
    introduction = (Text(question), Text(data, "note"))
    if "lesson" in link.public:
        guide.take_lesson(link, introduction, tabs)
    else:
        _introduce(link, question, data)
        _experiments(link, introduction, tabs, after)


@st.fragment
def _experiments(link: Link, introduction: tuple[Text, Text], tabs: Tabs, after: After) -> None:
    """A control reruns only this. The URL is read on full runs alone: a link, a reload, or the Back button."""
    link.widgets.take_moves()
    link.publish()  # before any slow work, so that a reload during it loses nothing
    projector.arrange(link)
    id, place = _open_tab(link, tabs)
    tab_title, experiment = tabs[id]
    with place:
        lab = Experiment(link, id, title_of(link.page, tab_title))
        lab.conduct(experiment)
        if lab.aim != link.aim:  # the reader has turned to their own data, or back: the heading must follow
            link.aim = lab.aim
            st.rerun()
        if after:
            after(lab)
        link.publish()
        with lab.naming():
            footer.draw(lab, introduction)


def _open_tab(link: Link, tabs: Tabs) -> tuple[str, DeltaGenerator]:
    """Draw the tabs. Returns the open one's id, and the place for its contents."""
    titles = {id: render(title) for id, (title, _) in tabs.items()}
    ids = {title: id for id, title in titles.items()}
    id = link.public.get("tab", "")
    if id not in tabs:
        id = next(iter(tabs))
    widget = link.widgets.showing(f"{link.page}.tab", titles, titles[id], lambda title: link.set("tab", ids[title]))
    places = st.tabs(list(titles.values()), default=widget.first, key=widget.key, on_change="rerun")
    return id, places[list(tabs).index(id)]
