"""The app, with a hidden record on each page of the settings that its result used."""

import json
import sys
from html import escape
from itertools import count

import streamlit as st
from streamlit.web import cli

from ui import footer
from ui.settings import Settings

real_tie = Settings.tie
real_footer = footer.draw
runs = count()


def tie(lab, id, label, default, kind, draw):
    value = real_tie(lab, id, label, default, kind, draw)
    labels = kind.shape if isinstance(kind.shape, dict) else None
    if not lab.hides(id) and (labels is None or len(labels) > 1):
        vars(lab).setdefault("used", {})[id] = {
            "serial": lab.link.widgets.drawn[lab.key(id)].key.rpartition("#")[2],
            "value": sorted(labels[each] for each in value) if isinstance(value, list) else value,
            "label": None if isinstance(value, list) or not labels else labels[value],
            "situation": repr((kind.shape, default, lab._subject)),
        }
    return value


def draw(lab, *rest):
    real_footer(lab, *rest)
    record = {"run": next(runs), "tab": lab.id, "private": bool(lab.link.private), "used": getattr(lab, "used", {})}
    st.html(f'<p id="record" hidden>{escape(json.dumps(record, default=str).replace("Infinity", "1e999"))}</p>')


if __name__ == "__main__":
    Settings.tie = tie
    footer.draw = draw
    cli.main(["run", "streamlit_app.py", *sys.argv[1:]])
