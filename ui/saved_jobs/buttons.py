"""The two buttons, and the trip of a job from the page to its file and back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import PurePath

import streamlit as st

from prcore.errors import InputError
from prcore.io.source import NamedBytes
from prcore.notation import plain
from prcore.saved_jobs.file import SUFFIX, index_of, read_job, write_job
from prcore.saved_jobs.record import TABLE, SavedJob, is_repeated
from prcore.text.lists import some
from prcore.text.messages import msg, render, sentences
from ui import uploads
from ui.assets import component
from ui.experiment import Experiment
from ui.saved_jobs.unseen import Unseen
from ui.server import jobs
from ui.topics import TOPICS

SLOT = "job"  # it holds a file only while that is being opened

NOT_REPEATED = msg(
    "The job is open, but this page could not repeat all of its settings, so the results may differ from those "
    "that were saved. Check the settings, or open the file in Python with open_job."
)


@dataclass(frozen=True)
class SavedJobs:
    """What a page gives `topic` as its `after`."""

    describe: Callable[[Unseen], SavedJob]  # it asks for every setting, whichever tab is open
    restore: Callable[[Experiment, SavedJob, NamedBytes], bool]  # the data; false if the server has no room
    link: dict[str, str] = field(default_factory=dict)  # the settings that make the page use that data

    def __call__(self, lab: Experiment) -> None:
        if lab.panel.button(render(msg("Save this job")), "save_job", icon=":material/save:", width="stretch"):
            # Asking for the settings again withdraws the tab's other downloads, and a rerun brings them back.
            st.dialog(render(msg("Save this job")), on_dismiss="rerun")(self._save)(lab)
        if uploads.allowed():
            self._offer_opening(lab)

    def _save(self, lab: Experiment) -> None:
        try:
            with st.spinner(render(msg("Collecting the data and the settings…"))):
                job = self.describe(Unseen(lab))
            index_of(job)
        except InputError as problem:
            why = sentences(msg("There is no job to save yet."), plain(problem))
            st.warning(render(why), icon=":material/info:")
            return
        name = _file_name(job)
        st.markdown(render(_contents(job)))
        st.markdown(render(msg("To come back to it, use “Open a saved job” on this page, or this line of Python:")))
        st.code(f"job = prcore.open_job({name!r})", wrap_lines=True)
        st.download_button(
            render(msg("Download it again")),
            jobs.queued(lambda: write_job(job)),
            name,
            "application/octet-stream",
            key="job_file",
            on_click="ignore",
            icon=":material/download:",
        )
        component("press.js")(key="press_job_file", data={"key": "job_file"})

    def _offer_opening(self, lab: Experiment) -> None:
        title = render(msg("Open a saved job"))
        section = lab.panel.expander(title, icon=":material/folder_open:", key="open_job", on_change="rerun")
        if not section.open:
            return
        with lab.inside(section):
            files = uploads.upload(lab, SLOT, msg("A file from “Save this job”"))
        unchecked: dict[str, SavedJob] = st.session_state.setdefault("unchecked_jobs", {})
        page = lab.link.page
        if not files and page not in unchecked:
            return
        name = uploads.slot_of(lab, SLOT)
        uploads.keep(name, ())
        try:
            with section, st.spinner(render(msg("Opening the job…"))):
                if files:
                    unchecked[page] = self._open(lab, files[0])
                self._check(lab, unchecked[page])  # a rerun may cut this short, and the next run then takes it up
        except InputError as problem:
            uploads.shelf().slot(name).complaint = str(problem)
        unchecked.pop(page, None)
        st.rerun()

    def _open(self, lab: Experiment, file: NamedBytes) -> SavedJob:
        job = read_job(file)
        if job.page != lab.link.page:
            title = TOPICS[job.page].title
            raise InputError(msg("{file} is a job of the page “{page}”. Open it there.", file=file.name, page=title))
        if not self.restore(lab, job, file):
            raise InputError(uploads.FULL)
        lab.link.start_over(self.link | {"tab": job.tab}, dict(job.controls))
        for slot in uploads.shelf().slots.values():
            slot.lost = False  # whatever an earlier visit lost, the job brings all that it needs
        return replace(job, arrays={})

    def _check(self, lab: Experiment, job: SavedJob) -> None:
        if not is_repeated(job, self.describe(Unseen(lab, job.tab))):
            raise InputError(NOT_REPEATED)


def _file_name(job: SavedJob) -> str:
    if TABLE not in job.tables:
        return f"pictures{SUFFIX}"
    return PurePath(job.tables[TABLE].files[0].name).stem + SUFFIX


def _contents(job: SavedJob) -> str:
    if not job.tables:
        return msg(
            "The file holds every setting, and the features, class and name of each labelled picture. Anyone who has "
            "it can see a small, grey copy of each."
        )
    names = [file.name for table in job.tables.values() for file in table.files]
    return msg(
        "The file holds every setting, and the whole of {files}. Anyone who has it can read that data.",
        files=plain(some(names[:5], len(names))),
    )
