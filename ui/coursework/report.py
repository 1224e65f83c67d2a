"""Pinning an experiment to the lab report, and the page where the student edits it."""

import base64
import hashlib
import json
import secrets
import time
import zlib
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import streamlit as st

from prcore.display.blocks import Block, Chart, Text
from prcore.display.saving import WIDTH, standalone
from prcore.notation import plain
from prcore.practice.variants import makers, pages_with_questions
from prcore.text.messages import msg, render
from ui.assets import component, web_file
from ui.coursework import browser_storage, words
from ui.coursework.typeset import html_of
from ui.experiment import Experiment
from ui.topics import TOPICS

SCRIPTS = (
    "report_cleaning.js",
    "report_tables.js",
    "report_experiments.js",
    "report_file.js",
    "report_hand_in.js",
    "report_opening.js",
)
NARROW_WIDTH = 420  # pixels
_WATCH = "pin_watch"
_EDITOR = "report"


def entry_of(lab: Experiment, introduction: Sequence[Block], origin: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The experiment as it stands, as finished HTML, so that no later release can change or lose it.

    The browser draws the `charts` into their places in the results, and then drops them.
    In an assignment, `origin` has the `lesson` and the `step`. The listings are then left out, and so is any working
    that the step hides, since they may hold solutions.
    """
    blocks = lab.seen if origin else lab.blocks
    listings = [] if origin else lab.listings
    content = {
        "aim": "".join(map(html_of, introduction)),
        "results": _results(blocks),
        "script": lab.script,
        "sources": [(listing.title, listing.source) for listing in listings],
    }
    entry = {
        "title": render(lab.title),
        "experiment": f"{lab.link.page}.{lab.id}",
        "settings": [(render(label), render(value), id) for id, (label, value) in lab.settings.items()],
        "packed": _packed(content),
        **(origin or {}),
    }
    charts = _charts(blocks)
    if charts:
        entry["charts"] = _packed(charts)
    entry["digest"] = hashlib.sha256(json.dumps(entry).encode()).hexdigest()[:16]  # the same result is pinned once
    return entry


def _results(blocks: Sequence[Block]) -> str:
    """The working is set apart, from its heading to the next, because a report prints it as the principle."""
    heading = Text(render(msg("The working")), "heading")
    parts = []
    in_working = False
    for block in blocks:
        is_heading = isinstance(block, Text) and block.style == "heading"
        if is_heading and in_working:
            parts.append("</div>")
        if is_heading:
            in_working = block == heading
        parts.append('<div class="working">' if is_heading and in_working else html_of(block))
    if in_working:
        parts.append("</div>")
    return "".join(parts)


def _charts(blocks: Sequence[Block]) -> list[dict[str, Any]]:
    """Charts that follow each other are drawn narrow, since a report prints them side by side."""
    charts = []
    for _, run in groupby(blocks, type):
        row = [block for block in run if isinstance(block, Chart)]
        width = NARROW_WIDTH if len(row) > 1 else WIDTH
        charts += [standalone(chart, width) for chart in row]
    return charts


def _packed(content: Any) -> str:
    text = json.dumps(content)
    if "NaN" in text or "Infinity" in text:  # Python writes these, but JSON has only null
        text = json.dumps(json.loads(text, parse_constant=lambda _: None))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def pin_button(lab: Experiment, introduction: Sequence[Block], origin: Mapping[str, str] | None = None) -> None:
    finished = not lab.hint
    label = render(msg("Add to report"))
    pressed = st.button(label, key="pin", icon=":material/push_pin:", type="primary", disabled=not finished)
    pressed_before_reload = st.session_state.pop("pin_again", False)
    if finished and (pressed or pressed_before_reload):
        entry = entry_of(lab, introduction, origin)
        now = time.time_ns()
        entry["added"] = now // 10**9
        browser_storage.save(f"entry:{now:020}{secrets.token_hex(2)}", entry)  # ids sort by time


def watch_pins(lab: Experiment | None) -> None:
    """Make sure that no press of the button goes unanswered, even if the page is reloaded or left at once."""

    def pin_again() -> None:
        st.session_state["pin_again"] = True

    data = {
        "experiment": {"title": render(lab.title), "private": lab.private} if lab else None,
        "sending": any(write.name.startswith("entry:") for write in browser_storage.outbox()),
    }
    heard = component("report_pin.js")(key=_WATCH, data=data, on_again_change=pin_again, on_lost_change=lambda: None)
    if heard.lost:
        problem = msg(
            "“{title}” was not added to your lab report, because the page was left too soon. Please add it again.",
            title=plain(heard.lost),
        )
        st.toast(render(problem), icon=":material/error:", duration="infinite")


def editor(hand_in: dict[str, Any] | None = None) -> None:
    """With `hand_in`, it shows and downloads the work of that assignment alone."""
    data = {
        "css": web_file("blocks.css", "report.css"),
        "words": words.for_browser(words.STORAGE | words.EDITOR | words.REPORT | words.HAND_IN),
        "catalogue": [_questions_of(page) for page in TOPICS if page in pages_with_questions()],
        "vega": browser_storage.vega_path(),
        "handIn": hand_in,
    }
    mount = component("blocks.css", "forms.css", *browser_storage.SCRIPTS, *SCRIPTS, "report_editor.js")
    mount(key=_EDITOR, data=data, on_student_change=lambda: None)


def student_at_work() -> str:
    """The key of the student number that the editor last reported. It reports one only for a hand-in."""
    return str((st.session_state.get(_EDITOR) or {}).get("student") or "")[:80]


def _questions_of(page: str) -> dict[str, Any]:
    """The words for a page's stored answers, which hold only ids."""
    questions = []
    for position, maker in enumerate(makers(page).values(), 1):
        choices = [(id, render(text)) for id, text in maker.choices.items()]
        questions.append({"id": maker.id, "title": render(maker.heading(position)), "choices": choices})
    return {"page": page, "title": render(TOPICS[page].title), "questions": questions}
