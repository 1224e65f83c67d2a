"""Pinning an experiment to the lab report, and the page where the student edits it."""

import base64
import json
import secrets
import time
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from prcore.display.blocks import Block
from ui.assets import component, web_file
from ui.coursework import memory
from ui.coursework.typeset import html_of
from ui.experiment import Experiment

_typesetting = ThreadPoolExecutor(1, "typesetting")


def entry_of(lab: Experiment, introduction: Sequence[Block]) -> dict[str, Any]:
    """The experiment as it stands, already typeset, so that no later release can change or lose it."""
    content = {
        "aim": "".join(map(html_of, introduction)),
        "results": "".join(map(html_of, lab.blocks)),
        "script": lab.script,
        "sources": [(listing.title, listing.source) for listing in lab.listings],
    }
    return {
        "title": lab.title,
        "experiment": f"{lab.link.page}.{lab.id}",
        "settings": list(lab.settings.values()),
        "packed": base64.b64encode(zlib.compress(json.dumps(content).encode())).decode(),
    }


def pin(lab: Experiment, introduction: Sequence[Block]) -> None:
    """The typesetting carries on even if the student goes straight to another page."""
    key = f"entry:{time.time_ns():020}{secrets.token_hex(2)}"
    memory.save_later(key, _typesetting.submit(entry_of, lab, introduction))


def editor() -> None:
    files = ("blocks.css", "forms.css", "storage.js", "report_file.js", "report_editor.js")
    component(*files)(key="report", data={"css": web_file("blocks.css", "report.css")})
