"""What every experiment ends with: its code, the practice questions, the report and a link to share."""

from collections.abc import Sequence
from urllib.parse import urlencode

import streamlit as st

from prcore.display.blocks import Block
from prcore.io.csv_out import to_csv
from prcore.practice.variants import pages_with_questions
from ui.assets import component
from ui.course import course
from ui.coursework import memory, practice, report
from ui.experiment import Experiment


def draw(lab: Experiment, introduction: Sequence[Block], finished: bool) -> None:
    """`finished` is false if the experiment stopped with a hint, and so has nothing to report."""
    with st.container(horizontal=True):
        pinned = course().shows("report") and st.button(
            "Add to report", icon=":material/push_pin:", type="primary", disabled=not finished
        )
        _share(lab)
        _reset(lab)
    if pinned:
        report.pin(lab, introduction)
    memory.wait_for_entries()
    _code(lab)
    if lab.link.page in pages_with_questions():
        section = st.expander("Practice questions", icon=":material/edit_note:", key="practice", on_change="rerun")
        if section.open:
            with section:
                return practice.questions(lab.link.page)
    memory.sync()
    return None


def _code(lab: Experiment) -> None:
    section = st.expander("The code", icon=":material/code:", key="code", on_change="rerun")
    if not section.open or not lab.calls:
        return
    name, row, data = f"{lab.link.page}_{lab.id}", section.container(horizontal=True), lab.data
    icon = ":material/download:"
    row.download_button("Script", lambda: lab.script, f"{name}.py", "text/x-python", on_click="ignore", icon=icon)
    if data:
        row.download_button(
            "Data as CSV", lambda: to_csv(data()), f"{name}.csv", "text/csv", on_click="ignore", icon=icon
        )
    if listings := lab.listings:
        for tab, listing in zip(section.tabs([f"`{each.title}`" for each in listings]), listings, strict=True):
            tab.caption(f"From `{listing.file}`")
            tab.code(listing.source, line_numbers=True)


def _share(lab: Experiment) -> None:
    box = st.popover("Share", icon=":material/share:", key="share", on_change="rerun")
    if not box.open:
        return
    with box:
        hidden = st.multiselect(
            "Hide controls, for a focused lesson",
            lab.shareable,
            [id for id in lab.link.hidden if id in lab.shareable],
            format_func=lab.shareable.__getitem__,
            key=lab.key("hide"),
        )
        elsewhere = [id for id in lab.link.hidden if id not in lab.shareable]
        settings = lab.link.public | {"tab": lab.id, "hide": ",".join(elsewhere + hidden)}
        query = urlencode({id: text for id, text in settings.items() if text or id != "hide"}, safe=",")
        component("forms.css", "copy.js")(key="copy", data=f"{st.context.url}?{query}")
        st.caption("The link holds the tab and its settings, never a name, an answer or an upload.")


def _reset(lab: Experiment) -> None:
    link, ids = lab.link, list(lab.settings)

    def reset() -> None:
        for id in ids:
            link.private.pop(id, None)
            if id not in link.hidden:
                link.public.pop(id, None)

    st.button("Reset", icon=":material/restart_alt:", on_click=reset, help="Put these controls back to their defaults.")
