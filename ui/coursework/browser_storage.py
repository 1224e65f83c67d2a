"""The server's side of the browser's storage: records go out, and wait here until the browser confirms them."""

import json
import secrets
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from prcore.notation import plain
from prcore.text.messages import msg, render, sentences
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


@dataclass(frozen=True)
class Write:
    id: str
    name: str  # of the record: its kind, a colon, and what tells it from others of that kind
    value: Any
    student: str | None  # None for whoever is working in the browser when it arrives


@dataclass(frozen=True)
class Recalled:
    student: str
    answers: dict[str, dict[str, Any]]  # on this page, by the question's id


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


def sync(page: str | None = None) -> Recalled:
    """Send what waits to be saved. Given a page, also show the box for the student number, and recall their answers."""
    seen = (st.session_state.get(_KEY) or {}).get("view")
    view: dict[str, Any] = json.loads(seen) if seen else {"student": "", "answers": {}, "outcomes": {}}
    confirmed = [write for write in outbox() if write.id in view["outcomes"]]
    for write in confirmed:
        outbox().remove(write)

    if page or outbox():
        data = {
            "page": page,
            "writes": [asdict(write) for write in outbox()],
            "seen": seen,
            "words": words.for_browser(words.STORAGE),
            "vega": vega_path(),
        }
        component("forms.css", *SCRIPTS, "work_sync.js")(key=_KEY, data=data, on_view_change=lambda: None)
    pins = [write for write in confirmed if write.name.startswith("entry:")]
    if pins:
        _announce_entry(view["outcomes"][pins[0].id], view["student"])
    return Recalled(view["student"], view["answers"])


def _announce_entry(outcome: str, student: str) -> None:
    if outcome in words.STORAGE:
        st.toast(render(words.STORAGE[outcome]), icon=":material/error:", duration="infinite")
        return
    news = {"saved": msg("Added to your lab report."), "repeat": msg("This result is already in your lab report.")}
    # On a shared computer, this is where the next student sees that the work is not yet theirs.
    whose = msg("The student number is **{number}**.", number=plain(student)) if student else None
    st.toast(render(sentences(news[outcome], whose)), icon=":material/check:")
