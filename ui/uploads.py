"""A visitor's files: held in memory for the visit, under one budget for all visitors."""

import threading
import weakref
from collections.abc import Sequence
from typing import Any, Literal

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from prcore.io.source import NamedBytes
from prcore.notation import count, plain
from ui import cache
from ui.controls import Controls

UPLOAD_BUDGET = 256 * cache.MB  # for all visitors' files and the results made from them
WHERE_DATA_GO = (
    "Your files go to the server that runs this app and stay in its memory until your visit ends. No other "
    "visitor sees them. The app writes no copy, though Streamlit passes a large upload through a temporary file."
)
FULL = "The server is holding all the uploads that it has room for. Wait a few minutes, then try again."

Kind = Literal["file", "files", "folder", "camera"]


class Shelf:
    """One visitor's files, by the slot that they came in through."""

    def __init__(self) -> None:
        self.files: dict[str, tuple[NamedBytes, ...]] = {}
        self.round = 0  # a new round empties the upload widgets
        self.refused = ""  # the slot whose last upload found no room

    @property
    def size(self) -> int:
        return sum(len(file.data) for files in list(self.files.values()) for file in files)


_shelves: weakref.WeakSet[Shelf] = weakref.WeakSet()
_lock = threading.Lock()


def allowed() -> bool:
    """Whether this server takes visitors' own data: files, camera shots and pasted text."""
    return True


def shelf() -> Shelf:
    if "shelf" not in st.session_state:
        st.session_state["shelf"] = Shelf()
        with _lock:
            _shelves.add(st.session_state["shelf"])
    return st.session_state["shelf"]


def keep(slot: str, files: Sequence[NamedBytes]) -> None:
    """Put files on the visitor's shelf, unless the server has no room for them."""
    mine = shelf()
    growth = sum(len(file.data) for file in files) - sum(len(file.data) for file in mine.files.get(slot, ()))
    with _lock:
        held = sum(each.size for each in _shelves) + cache.held_privately()
        if growth > 0 and held + growth > UPLOAD_BUDGET:
            mine.refused = slot
        else:
            mine.files[slot], mine.refused = tuple(files), ""
    if not any(mine.files.values()):
        cache.private().clear()


def held(lab: Controls, id: str) -> tuple[NamedBytes, ...]:
    """The files in one of the page's slots. With any, the rest of the experiment is private to this visitor."""
    files = shelf().files.get(f"{lab.link.page}.{id}", ())
    lab.private = lab.private or bool(files)
    return files


def upload(
    lab: Controls, id: str, label: str, types: Sequence[str] | None = None, kind: Kind = "file", **options: Any
) -> tuple[NamedBytes, ...]:
    """Ask for files, and return those held. They outlast the tab, so every tab of the page can use them."""
    slot, mine = f"{lab.link.page}.{id}", shelf()
    key = f"upload.{slot}.{kind}.{mine.round}"
    callback: dict[str, Any] = {"key": key, "on_change": _take, "args": (key, slot, kind == "files")}
    if kind == "camera":
        lab.panel.camera_input(label, **callback)
    else:
        several: Any = {"file": False, "files": True, "folder": "directory"}[kind]
        lab.panel.file_uploader(label, types, several, help=WHERE_DATA_GO, **callback, **options)
    return show_held(lab, id, label)


def show_held(lab: Controls, id: str, label: str) -> tuple[NamedBytes, ...]:
    """Name the files in a slot, with a button that removes them."""
    slot, files = f"{lab.link.page}.{id}", held(lab, id)
    if shelf().refused == slot:
        lab.panel.warning(FULL, icon=":material/hourglass:")
    if files:
        name = files[0].name if len(files) == 1 else count(len(files), "file")
        lab.note(id, label, name)
        lab.panel.button(
            f"Remove {plain(name)}", f"remove.{slot}", on_click=keep, args=(slot, ()), icon=":material/close:"
        )
    return files


def _take(key: str, slot: str, add: bool) -> None:
    """Move an upload from Streamlit's store, which forgets a closed tab and knows no budget, to the shelf."""
    value = st.session_state[key]
    uploads = value if isinstance(value, list) else [value] if value else []
    if not uploads:
        return
    mine = shelf()
    earlier = mine.files.get(slot, ()) if add else ()
    keep(slot, [*earlier, *(NamedBytes(file.name, file.getvalue()) for file in uploads)])
    mine.round += 1
    if context := get_script_run_ctx():
        store: Any = context.uploaded_file_mgr
        for file in uploads:
            store.remove_file(context.session_id, file.file_id)
