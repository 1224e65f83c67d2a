"""What every experiment ends with: its code, its downloads, and a link to share."""

from urllib.parse import urlencode

import streamlit as st

from prcore.io.csv_out import to_csv
from prcore.studies.script import source_of, write_script
from ui.experiment import Experiment
from ui.topics import TOPICS


def script_of(lab: Experiment) -> str:
    return write_script(f"{TOPICS[lab.link.page].title}: {lab.title}.", [call for call, _ in lab.calls])


def code_section(lab: Experiment) -> None:
    section = st.expander("The code", icon=":material/code:", key="code", on_change="rerun")
    if not section.open or not lab.calls:
        return
    name, row, data = f"{lab.link.page}_{lab.id}", section.container(horizontal=True), lab.data
    icon = ":material/download:"
    row.download_button("Script", script_of(lab), f"{name}.py", "text/x-python", on_click="ignore", icon=icon)
    if data:
        row.download_button(
            "Data as CSV", lambda: to_csv(data()), f"{name}.csv", "text/csv", on_click="ignore", icon=icon
        )
    for tab, code in zip(section.tabs([f"`{code.__name__}`" for code in lab.listing]), lab.listing, strict=True):
        tab.caption(f"From `{getattr(code, '__module__', code.__name__).replace('.', '/')}.py`")
        tab.code(source_of(code))


def share_button(lab: Experiment) -> None:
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
        st.code(f"{st.context.url}?{query}", language=None, wrap_lines=True)
        st.caption("The link holds the tab and its settings, never a name, an answer or an upload.")


def reset_button(lab: Experiment) -> None:
    def reset() -> None:
        for id in lab.settings:
            lab.link.private.pop(id, None)
            if id not in lab.link.hidden:
                lab.link.public.pop(id, None)

    st.button("Reset", icon=":material/restart_alt:", on_click=reset, help="Put these controls back to their defaults.")
