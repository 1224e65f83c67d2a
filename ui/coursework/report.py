"""Pinning an experiment to the lab report, and the page where the student edits it."""

import base64
import json
import secrets
import time
import zlib
from collections.abc import Sequence
from typing import Any

from prcore.progress import track
from prcore.studies.script import source_of
from ui.assets import component, web_file
from ui.blocks import Block
from ui.coursework import memory
from ui.coursework.typeset import html_of
from ui.experiment import Experiment


def entry_of(lab: Experiment, introduction: Sequence[Block]) -> dict[str, Any]:
    """The experiment as it stands, already typeset, so that no later release can change or lose it."""
    content = {
        "aim": "".join(map(html_of, introduction)),
        "results": "".join(map(html_of, track(lab.blocks))),
        "script": lab.script,
        "sources": [(code.__name__, source_of(code)) for code in lab.sources],
    }
    return {
        "title": lab.title,
        "experiment": f"{lab.link.page}.{lab.id}",
        "settings": list(lab.settings.values()),
        "packed": base64.b64encode(zlib.compress(json.dumps(content).encode())).decode(),
    }


def pin(entry: dict[str, Any]) -> None:
    memory.save(f"entry:{time.time_ns():020}{secrets.token_hex(2)}", entry, "Added to your lab report.")


def editor() -> None:
    files = ("blocks.css", "forms.css", "storage.js", "report_file.js", "report_editor.js")
    component(*files)(key="report", data={"css": web_file("blocks.css", "report.css")})
