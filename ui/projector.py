"""The projector view: the chart gets the screen, with large type, beside its controls."""

from dataclasses import replace

import streamlit as st

from prcore.display.blocks import Block, Chart, Pictures
from prcore.text.messages import msg, render
from ui.assets import component, web_file
from ui.link import Link

LARGER = 1.4
MOST_OF_THE_WINDOW = "min(0.76 * windowSize()[1], 1.1 * containerSize()[0])"  # and not much higher than it is wide
MAIN_CHART = 300  # pixels; a lower one is a strip that goes with another


def button(link: Link) -> None:
    label = msg("Leave the projector view") if link.projected else msg("Projector view")
    st.button(render(label), key="projector", icon=":material/cast:", on_click=_switch, args=(link,))
    if link.projected:
        component("projector.js")(key="projector_arrival")


def _switch(link: Link) -> None:
    if link.public.pop("projector", None) != "1":
        link.set("projector", "1")


def arrange(link: Link) -> None:
    place = st.empty()  # always there, so that what follows keeps its place
    if link.projected:
        place.html(f"<style>{web_file('projector.css')}</style><p hidden></p>")


def enlarged(block: Block) -> Block:
    if isinstance(block, Pictures):
        return replace(block, width=round(LARGER * block.width))
    if not isinstance(block, Chart):
        return block
    config = {part: _larger_type(values) for part, values in block.spec["config"].items()}
    spec = block.spec | {"config": config}
    if block.spec["height"] >= MAIN_CHART:
        spec["params"] = [*spec.get("params", ()), {"name": "height", "expr": MOST_OF_THE_WINDOW}]
    return replace(block, spec=spec)


def _larger_type(values: object) -> object:
    if not isinstance(values, dict):
        return values
    return {name: LARGER * value if name.lower().endswith("fontsize") else value for name, value in values.items()}
