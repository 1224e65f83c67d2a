"""A visitor's files: held in memory for the visit, under one budget for all visitors."""

import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any, Literal

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from prcore.errors import InputError
from prcore.io.source import NamedBytes
from prcore.notation import count, plain
from ui import cache
from ui.controls import Controls
from ui.course import course

UPLOAD_BUDGET = 256 * cache.MB  # for all visitors' files and the results made from them
OPEN_SHARE = 0.75  # of the budget, up to which files are taken: the rest lets those who are in finish their work
WHERE_DATA_GO = (
    "Your files go to the server that runs this app and stay in its memory until your visit ends. No other "
    "visitor sees them. The app writes no copy, though Streamlit passes a large upload through a temporary file."
)
FULL = "The server is holding all the uploads that it has room for. Wait a few minutes, then try again."
SWITCHED_OFF = "Uploads are switched off on this server."

Kind = Literal["file", "files", "folder", "camera"]
Files = tuple[NamedBytes, ...]


class Shelf:
    """One visitor's files, by the slot that they came in through."""

    def __init__(self) -> None:
        self.files: dict[str, Files] = {}
        self.vetted: dict[str, Files] = {}  # what a slot goes back to if its new files cannot be read
        self.complaints: dict[str, str] = {}  # why a slot's last upload was not taken
        self.round = 0  # a new round empties the upload widgets
        self.runs: weakref.WeakSet[Controls] = weakref.WeakSet()  # each run of an experiment has its own

    @property
    def every_file(self) -> list[NamedBytes]:
        slots = [*self.files.values(), *self.vetted.values()]
        return list({id(file): file for files in slots for file in files}.values())

    @property
    def size(self) -> int:
        return sum(len(file.data) for file in self.every_file)


_shelves: weakref.WeakSet[Shelf] = weakref.WeakSet()
_lock = threading.RLock()


def allowed() -> bool:
    """Whether this server takes visitors' own data: files, camera shots and pasted text."""
    return course().uploads


def shelf() -> Shelf:
    if "shelf" not in st.session_state:
        st.session_state["shelf"] = Shelf()
        cache.private().admit = _admit
        with _lock:
            _shelves.add(st.session_state["shelf"])
    return st.session_state["shelf"]


def in_use() -> int:
    """The bytes of all visitors' files and of the results made from them."""
    with _lock:
        return sum(each.size for each in _shelves) + cache.held_privately()


def _has_room(results: cache.Cache, size: int, limit: float) -> bool:
    """A visitor's own old results make way first. Nobody loses anything to another visitor."""
    results.shed(int(in_use() + size - limit))
    return in_use() + size <= limit


def _admit(results: cache.Cache, size: int) -> None:
    if not _has_room(results, size, UPLOAD_BUDGET):
        raise InputError(FULL)


def keep(slot: str, files: Sequence[NamedBytes]) -> None:
    """Put files on the visitor's shelf, unless the server has no room for them."""
    mine = shelf()
    staying = mine.vetted.get(slot, ())
    growth = _size(files) - _size(() if mine.files.get(slot) is staying else mine.files.get(slot, ()))
    with _lock:
        if growth > 0 and not _has_room(cache.private(), growth, OPEN_SHARE * UPLOAD_BUDGET):
            mine.complaints[slot] = FULL
            return
        _settle(slot, tuple(files), staying if files else ())


def _size(files: Sequence[NamedBytes]) -> int:
    return sum(len(file.data) for file in files)


def _settle(slot: str, files: Files, vetted: Files) -> None:
    """Change a slot, and forget whatever was made from the files that thereby leave the shelf."""
    mine = shelf()
    before = {file.digest for file in mine.every_file}
    with _lock:
        mine.files[slot], mine.vetted[slot] = files, vetted
    mine.complaints.pop(slot, None)
    cache.private().forget(before - {file.digest for file in mine.every_file})


def held(lab: Controls, id: str) -> Files:
    """The files in one of the page's slots. With any, the rest of the experiment is private to this visitor."""
    if lab not in (mine := shelf()).runs:
        mine.runs.add(lab)
        cache.private().begin_run()
    files = mine.files.get(slot_of(lab, id), ()) if allowed() else ()
    lab.private = lab.private or bool(files)
    return files


def vet(lab: Controls, id: str, read: Callable[[Files], object]) -> bool:
    """Try a slot's new files, and go back to the last that could be read if these cannot. True if they stay.

    Call it before `upload`.
    """
    slot, mine, files = slot_of(lab, id), shelf(), held(lab, id)
    earlier = mine.vetted.get(slot, ())
    if not files or files is earlier:
        return False
    if earlier:
        try:
            read(files)
        except InputError as problem:
            _settle(slot, earlier, earlier)
            mine.complaints[slot] = f"{problem} {earlier[0].name} is still in use."
            return False
    _settle(slot, files, files)
    return True


def upload(
    lab: Controls, id: str, label: str, types: Sequence[str] | None = None, kind: Kind = "file", **options: Any
) -> Files:
    """Ask for files, and return those held. They outlast the tab, so every tab of the page can use them."""
    if not allowed():
        lab.panel.caption(SWITCHED_OFF)
        return ()
    slot = slot_of(lab, id)
    key = f"upload.{slot}.{kind}.{shelf().round}"
    callback: dict[str, Any] = {"key": key, "on_change": _take, "args": (key, slot, kind == "files")}
    if kind == "camera":
        lab.panel.camera_input(label, help=WHERE_DATA_GO, **callback)
    else:
        several: Any = {"file": False, "files": True, "folder": "directory"}[kind]
        lab.panel.file_uploader(label, types, several, help=WHERE_DATA_GO, **callback, **options)
    return show_held(lab, id, label)


def paste(lab: Controls, id: str, label: str, name: str) -> None:
    """Offer a box for text, which then takes the slot as a file of this name would."""
    if not allowed():
        return
    slot = slot_of(lab, id)
    key = f"paste.{slot}.{shelf().round}"

    def take() -> None:
        if (text := st.session_state[key]).strip():
            keep(slot, [NamedBytes(name, text.encode("utf-8", "replace"))])
            shelf().round += 1

    form = lab.panel.form(f"paste.{slot}", border=False)
    form.text_area(label, key=key, help=WHERE_DATA_GO)
    form.form_submit_button("Use these cells", on_click=take, width="stretch")


def show_held(lab: Controls, id: str, label: str) -> Files:
    """Name the files in a slot, with a button that removes them."""
    slot, files = slot_of(lab, id), held(lab, id)
    if complaint := shelf().complaints.get(slot):
        lab.panel.warning(plain(complaint), icon=":material/hourglass:" if complaint == FULL else ":material/warning:")
    if files:
        name = files[0].name if len(files) == 1 else count(len(files), "file")
        lab.note(id, label, name)
        lab.panel.button(
            f"Remove {plain(name)}", f"remove.{slot}", on_click=keep, args=(slot, ()), icon=":material/close:"
        )
    return files


def slot_of(lab: Controls, id: str) -> str:
    return f"{lab.link.page}.{id}"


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
