"""Saving and opening a job under AppTest, and spoiling its file."""

import io
import json
import zipfile
from pathlib import Path
from unittest.mock import patch

import streamlit as st

from prcore.io.csv_out import to_csv
from prcore.io.source import NamedBytes
from tests.pages.visit import Visit
from tests.pictures import zipped

KEPT = Path(__file__).parent / "format_1"


def saved(visit):
    """Press "Save this job", and return the file that the browser would fetch."""
    with patch.object(st, "download_button") as offered:
        visit.app.button(key="save_job").click()
        visit.run()
    assert offered.called, visit.text
    _, make, name, _ = offered.call_args.args
    return NamedBytes(name, make())


def give(visit, file, slot="job"):
    """Upload a file to the slot of that name."""
    if slot == "job":
        visit.app.session_state["open_job"] = True
        visit.run()
    (box,) = (box for box in visit.app.file_uploader if f".{slot}." in box.key)
    sent = (file.name, file.data, "application/octet-stream")
    box.set_value([sent] if box.accept_multiple_files else sent)
    if slot == "job":
        visit.app.session_state["open_job"] = True  # AppTest does not report an open expander, as a browser does
    return visit.run()


def opened(page, file, **link):
    return give(Visit(page, **link), file)


def on_tab(visit, tab):
    visit.lab.link.set("tab", tab)
    return visit.run()


def complaints(visit):
    return " ".join(warning.value for warning in visit.app.warning).replace("\\", "")


def download_of(visit):
    """The tab's "Data as CSV"."""
    return to_csv(visit.lab.data())


def kept(name):
    return NamedBytes(f"{name}.prjob", (KEPT / f"{name}.prjob").read_bytes())


def parts_of(file):
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def index_in(file):
    return json.loads(parts_of(file)["job.json"])


def with_parts(file, changes):
    """A copy with some members replaced, or with None removed."""
    parts = parts_of(file) | changes
    return zipped({name: data for name, data in parts.items() if data is not None}, file.name)


def edited(file, path, value):
    """A copy with one value of its index replaced. The path is such as "settings/model/kind"."""
    index = index_in(file)
    *parents, last = path.split("/")
    place = index
    for key in parents:
        place = place[key]
    place[last] = value
    return with_parts(file, {"job.json": json.dumps(index)})
