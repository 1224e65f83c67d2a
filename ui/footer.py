"""What every experiment ends with: its code, the practice questions, the report and a link to share."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st

from prcore.display.blocks import Text
from prcore.io.csv_out import to_csv
from prcore.text.messages import msg, render, rendered
from prcore.text.reader import for_this_reader
from ui import language, projector, uploads
from ui.assets import component
from ui.course import course
from ui.coursework import report
from ui.coursework.ending import end_experiment
from ui.exercises import tab as exercises
from ui.experiment import Experiment
from ui.server import jobs
from ui.tables import sharing

_HOW_TO_READ = msg(
    "`(n, d)` in a docstring is an array's shape. `@compiled` and `@in_blocks` only make a function faster, and "
    "`track` moves the progress bar. Any other function that is not shown does what its name says, such as `dot`. "
    "The script holds the experiment that calls this code."
)


def draw(lab: Experiment, introduction: Sequence[Text]) -> None:
    buttons(lab, introduction)
    if lab.id != exercises.ID:
        code(lab)
    end_experiment(lab)


def buttons(lab: Experiment, introduction: Sequence[Text], origin: Mapping[str, str] | None = None) -> None:
    with st.container(horizontal=True):
        if course().shows("report"):
            report.pin_button(lab, lab.introduction(introduction), origin)
        if st.button(render(msg("Share")), icon=":material/share:"):
            st.dialog(render(msg("Share this experiment")))(_share)(lab)
        _reset(lab)
        projector.button(lab.link)


def code(lab: Experiment) -> None:
    title = render(msg("The code"))
    section = st.expander(title, icon=":material/code:", key=language.lasting("code"), on_change="rerun")
    if not section.open or not lab.calls:
        return
    name = f"{lab.link.page}_{lab.id}"
    row = section.container(horizontal=True)
    data = lab.data
    icon = ":material/download:"
    row.download_button(
        render(msg("Script")),
        for_this_reader(lambda: lab.script),
        f"{name}.py",
        "text/x-python",
        on_click="ignore",
        icon=icon,
    )
    if data:
        csv = jobs.queued(lambda: to_csv(data()))
        row.download_button(render(msg("Data as CSV")), csv, f"{name}.csv", "text/csv", on_click="ignore", icon=icon)
    sharing.offer_files(lab, row)
    if listings := lab.listings:
        for tab, listing in zip(section.tabs([f"`{each.title}`" for each in listings]), listings, strict=True):
            tab.caption(render(msg("From `{file}`", file=listing.file)))
            tab.code(listing.source, line_numbers=True)
        section.caption(render(_HOW_TO_READ))


def _share(lab: Experiment) -> None:
    link = lab.link
    settings = {id: text for id, text in link.public.items() if id not in ("hide", "projector", uploads.MARK)}
    with_table = {}
    if "lesson" not in settings:
        with_table = sharing.offer_in_link(lab)
        settings |= with_table | {"tab": lab.id}
        if hidden := _ask_what_to_hide(lab):
            settings["hide"] = ",".join(hidden)
    settings |= language.in_link()
    words = {
        "link": msg("Link"),
        "copy": msg("Copy link"),
        "copied": msg("Copied"),
        "press": msg("Press Ctrl+C to copy"),
    }
    address = f"{st.context.url}?{urlencode(settings, safe=',')}"
    component("forms.css", "copy.js")(key="copy", data={"address": address, "words": rendered(words)})
    _qr_code(address)
    if with_table:
        st.caption(render(msg("The link holds the tab, its settings and your table.")))
    else:
        st.caption(render(msg("The link holds the tab and its settings, never a name, an answer or an upload.")))


def _ask_what_to_hide(lab: Experiment) -> list[str]:
    labels = {id: render(label) for id, label in lab.shareable.items()}
    here = st.multiselect(
        render(msg("Hide controls, for a focused lesson")),
        labels,
        [id for id in lab.link.hidden if id in labels],
        format_func=labels.__getitem__,
        placeholder=render(msg("None hidden")),
    )
    return [id for id in lab.link.hidden if id not in labels] + here


def _qr_code(address: str) -> None:
    import segno

    try:
        picture = segno.make_qr(address).png_data_uri(scale=10)
    except segno.DataOverflowError:
        st.caption(render(msg("This link is too long for a QR code.")))
    else:
        st.image(picture, width="stretch", alt=render(msg("A QR code of the link")))


def _reset(lab: Experiment) -> None:
    st.button(
        render(msg("Reset")),
        icon=":material/restart_alt:",
        on_click=lab.link.reset,
        args=([id for id in lab.settings if id not in lab.kept],),
        help=render(msg("Put these controls back to their defaults. Your files and drawings stay.")),
    )
