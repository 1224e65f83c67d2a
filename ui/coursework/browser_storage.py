"""The server's side of the browser's storage: records go out, and wait here until the browser confirms them."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from prcore.notation import plain
from prcore.text.messages import msg, render, sentences, verbatim
from ui.assets import component
from ui.coursework import words

# What every component that reads or writes students' work begins with.
SCRIPTS = (
    "work_storage.js",
    "work_upgrade.js",
    "work_elements.js",
    "work_entries.js",
    "work_merging.js",
    "work_student.js",
)
_KEY = "browser_storage"
_NOTHING = '{"student":"","records":{},"held":[],"outcomes":{}}'


@dataclass(frozen=True)
class Write:
    id: str
    name: str  # of the record: its kind, a colon, and what tells it from others of that kind
    value: Any
    student: str | None  # None for whoever is working in the browser when it arrives


@dataclass(frozen=True)
class Recalled:
    """What the browser last said, with whatever is on its way there."""

    student: str  # the key of the number that was typed
    records: dict[str, Any]  # those that were asked for, by name
    held: set[str]  # the names of those that are not empty, among those that were asked for or listed


def outbox() -> list[Write]:
    return st.session_state.setdefault("outbox", [])


def save(name: str, value: Any, student: str | None = None) -> None:
    outbox().append(Write(secrets.token_hex(8), name, value, student))


@cache
def vega_path() -> str:
    """The script with which Streamlit loads Vega. The browser already has it, so it draws the report's charts too."""
    folder = Path(st.__file__).parent / "static"
    script = next(folder.glob("static/js/loadVegaEmbed.*.js"))
    return script.relative_to(folder).as_posix()


def _seen() -> str:
    return (st.session_state.get(_KEY) or {}).get("view") or _NOTHING


def recalled() -> Recalled:
    view = json.loads(_seen())
    on_the_way = {write.name: write.value for write in outbox()}
    emptied = {name for name, value in on_the_way.items() if value == ""}
    return Recalled(view["student"], view["records"] | on_the_way, {*view["held"], *on_the_way} - emptied)


def sync(recall: Sequence[str] = (), listed: Sequence[str] = (), ask_number: str = "") -> None:
    """Send what waits to be saved, once in a run. `ask_number` is the label of a box for the student number.

    Records whose names start with one of `recall` come back. Of those `listed`, only the names do, so that a
    student's writing stays in the browser.
    """
    view = json.loads(_seen())
    confirmed = [write for write in outbox() if write.id in view["outcomes"]]
    for write in confirmed:
        outbox().remove(write)

    if recall or listed or outbox():
        data = {
            "recall": list(recall),
            "listed": list(listed),
            "askNumber": render(ask_number),
            "writes": [asdict(write) for write in outbox()],
            "seen": _seen(),
            "words": words.for_browser(words.STORAGE),
            "vega": vega_path(),
        }
        component("forms.css", *SCRIPTS, "work_sync.js")(key=_KEY, data=data, on_view_change=lambda: None)
    pins = [write for write in confirmed if write.name.startswith("entry:")]
    if pins:
        _announce_entry(view["outcomes"][pins[0].id], view["student"])


def _announce_entry(outcome: str, student: str) -> None:
    if outcome in words.STORAGE:
        st.toast(render(words.STORAGE[outcome]), icon=":material/error:", duration="infinite")
        return
    news = {"saved": msg("Added to your lab report."), "repeat": msg("This result is already in your lab report.")}
    # On a shared computer, this is where the next student sees that the work is not yet theirs.
    whose = msg("The student number is **{number}**.", number=plain(verbatim(student))) if student else None
    st.toast(render(sentences(news[outcome], whose)), icon=":material/check:")
