"""Asking for a folder or for several pictures, which the browser shrinks before it sends them."""

from functools import partial

import streamlit as st

from prcore.io import limits
from prcore.io.archive import MOST_ENTRIES, SYSTEM_NAMES, check_entries, list_zip
from prcore.io.image import SUFFIXES
from prcore.studies.classify_images import LONGEST
from prcore.text.messages import msg, render
from ui import uploads
from ui.assets import component
from ui.experiment import Experiment
from ui.pictures import bundle
from ui.server.shelf import Files

RULES = {
    "suffixes": SUFFIXES,
    "systemNames": SYSTEM_NAMES,
    "mostPictures": limits.IMAGE_FILES,
    "mostEntries": MOST_ENTRIES,
    "mostBytes": limits.IMAGE_UPLOAD_BYTES - bundle.LONGEST_INDEX,
    "bundleName": bundle.NAME,
}
WORDS = {  # the browser fills in what it has counted
    "privacy": uploads.WHERE_DATA_GO,
    "measuring": msg("Measuring the files…"),
    "shrinking": msg("Shrinking picture {done} of {total}…"),
    "tooMany": msg(
        "Nothing was sent: there are too many files. The limit is {limit:,} pictures. Keep fewer in each class.",
        limit=limits.IMAGE_FILES,
    ),
    "tooLarge": msg(
        "Nothing was sent: the files take {size} MB, and the limit is {limit} MB. The largest is {name}. "
        "Your browser can shrink JPEG and 8-bit PNG pictures, but not HEIC, TIFF, PGM or zip files. "
        "Unzip them, save them as JPEG, or use fewer."
    ),
    "noPictures": msg("Nothing was sent: there are no pictures here. Use files such as JPEG or PNG."),
    "unreadable": msg("Nothing was sent: your browser could not open these files. Choose them again."),
}
FOLDER_WORDS = {"choose": msg("Choose a folder"), "drop": msg("Or drop it here. Large photos are shrunk first.")}
FILES_WORDS = {"choose": msg("Choose pictures"), "drop": msg("Or drop them here. Large photos are shrunk first.")}
# Streamlit's uploader, which carries the bundle, shows itself only while it is sending one.
_STYLE = """<style>
[class*="st-key-picker_"] > :has(.stFileUploader):not(:has([data-testid="stFileChip"])) { display: none; }
[class*="st-key-picker_"] .stFileUploader [data-testid="stWidgetLabel"] { display: none; }
</style>"""


def ask_pictures(lab: Experiment, id: str, label: str, folder: bool = False, longest: int = LONGEST) -> Files:
    """The files in a slot. A new folder replaces the last one, and new pictures join those that are there."""
    if not lab.is_drawn:
        return uploads.held(lab, id)
    words = WORDS | (FOLDER_WORDS if folder else FILES_WORDS)
    data = {
        "slot": uploads.slot_of(lab, id),
        "label": render(label),
        "folder": folder,
        "rules": RULES | {"longest": longest},
        "words": {name: render(text) for name, text in words.items()},
    }
    staying = 0 if folder else len(uploads.held(lab, id))
    st.html(_STYLE)
    with lab.inside(lab.panel.container(key=f"picker_{id}", gap="xsmall")):
        with lab.panel:
            component("picker.css", "shrink.js", "picker.js")(key=lab.key(f"{id}.picker"), data=data)
        return uploads.upload(lab, id, label, add=not folder, prepare=partial(_unpacked, staying))


def ask_folders(lab: Experiment, source: str, label: str, editing: bool, longest: int = LONGEST) -> Files:
    """A "folder" or a "zip" of folders. Its uploader shows while `editing`, and otherwise only until it has files."""
    if uploads.held(lab, source) and not editing:
        return uploads.show_held(lab, source, label)
    if source == "folder":
        return ask_pictures(lab, source, label, folder=True, longest=longest)
    return uploads.upload(lab, source, label, ["zip"])


def _unpacked(staying: int, sent: Files) -> Files:
    """A zip that will not open is refused here, since the slot's other files could not be read beside it."""
    files = bundle.unpack(sent)
    entries = staying
    for file in files:
        entries += 1
        if file.name.lower().endswith(".zip"):
            members, _ = list_zip(file, "utf-8")
            entries += len(members)
        check_entries(entries)
    return files
