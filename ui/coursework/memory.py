"""The server's side of the browser's storage: records go out, and are kept here until it confirms them."""

import json
import secrets
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ui.assets import component

_KEY = "memory"


@dataclass
class Memory:
    outbox: list[dict[str, Any]] = field(default_factory=list)
    awaited: dict[str, Future[Any]] = field(default_factory=dict)  # entries still being typeset
    unsaved: dict[str, Any] = field(default_factory=dict)  # answers that the browser had no room for
    problem: str = ""


@dataclass(frozen=True)
class Recalled:
    student: str
    answers: list[dict[str, Any]]  # this student's on this page, the latest last


def _memory() -> Memory:
    return st.session_state.setdefault("outbox", Memory())


def _write(key: str, value: Any, confirmation: str = "") -> dict[str, Any]:
    return {"id": secrets.token_hex(8), "key": key, "value": value, "confirmation": confirmation}


def save(key: str, value: Any) -> None:
    _memory().outbox.append(_write(key, value))


def save_later(key: str, entry: Future[Any]) -> None:
    _memory().awaited[key] = entry


def wait_for_entries() -> None:
    """Put each entry in the outbox when it is ready. A run that is cut short leaves it for the next."""
    memory, status = _memory(), st.empty()
    for key, entry in list(memory.awaited.items()):
        while not wait([entry], timeout=0.2).done:
            status.progress(0.5 * entry.running(), "Typesetting…" if entry.running() else "Waiting in the queue…")
        if memory.awaited.pop(key, None) is None:
            continue
        if entry.exception():
            memory.problem = "That could not be added to the report. Please try again."
        else:
            memory.outbox.append(_write(key, entry.result(), "Added to your lab report."))
        status.empty()


def flush() -> None:
    """For a page without experiments: save whatever the last page left unsaved."""
    with st.container():
        wait_for_entries()
        sync()


def sync(page: str | None = None) -> Recalled | None:
    """Send what waits to be saved. Given a page, also ask who the student is, and return their answers."""
    memory = _memory()
    seen = (st.session_state.get(_KEY) or {}).get("view")
    view = json.loads(seen) if seen else {"outcomes": {}}
    for write in [write for write in memory.outbox if write["id"] in view["outcomes"]]:
        memory.outbox.remove(write)
        memory.unsaved.pop(write["key"], None)
        if problem := view["outcomes"][write["id"]]:
            memory.problem = problem
            if write["key"].startswith("answer:"):
                memory.unsaved[write["key"]] = write["value"]
        elif write["confirmation"]:
            st.toast(write["confirmation"], icon=":material/check:")
    if page or memory.outbox:
        data = {"page": page, "writes": memory.outbox, "seen": seen}
        component("forms.css", "storage.js", "memory.js")(key=_KEY, data=data, on_view_change=lambda: None)
    if memory.problem:
        st.error(memory.problem, icon=":material/error:")
        memory.problem = ""
    if not page or not seen:
        return None
    on_the_way = {write["key"]: write["value"] for write in memory.outbox}
    recent = [value for key, value in (memory.unsaved | on_the_way).items() if key.startswith(f"answer:{page}:")]
    return Recalled(view["student"], view["answers"] + [a for a in recent if a["student"] == view["student"]])
