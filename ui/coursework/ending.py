"""How every page ends, so that whatever waits to be saved reaches the browser."""

from collections.abc import Sequence

import streamlit as st

from prcore.practice.variants import pages_with_questions
from prcore.text.messages import msg, render
from ui.coursework import browser_storage, practice, report
from ui.experiment import Experiment
from ui.language import lasting


def end_experiment(lab: Experiment) -> None:
    """The page's practice questions, if it has any."""
    is_open = False
    if lab.link.page in pages_with_questions():
        title = render(msg("Practice questions"))
        section = st.expander(title, icon=":material/edit_note:", key=lasting("practice"), on_change="rerun")
        is_open = bool(section.open)
    with st.container(gap=None):
        report.watch_pins(lab)
        if not is_open:
            browser_storage.sync()
    if is_open:
        with section:
            practice.questions(lab.link.page)


def end_page(listed: Sequence[str] = ()) -> None:
    """For a page without experiments. `listed` is as for `browser_storage.sync`."""
    with st.container(gap=None):
        report.watch_pins(None)
        browser_storage.sync(listed=listed)
