"""Telling the reader's changes to a widget from everything else that a browser reports.

At every click a browser reports all its widgets, some with values that the server has since replaced, and a
widget whose script arrives late reports the value that it was drawn with. So each widget is drawn with its
setting's value, and whenever anything but the reader changes that value or its options, a new widget takes its
place under a new key. What a widget reports can then differ from its setting only because the reader moved it.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

import streamlit as st

_serial = count(int(time.time()))  # a browser may still hold keys from before the server restarted


@dataclass
class Widget:
    key: str
    shape: object  # its range or its options
    first: Any  # the value that it started with
    value: Any
    on_move: Callable[[Any], None]


class Widgets:
    """The widgets of one page, by name."""

    def __init__(self) -> None:
        self.drawn: dict[str, Widget] = {}

    def showing(self, name: str, shape: object, value: Any, on_move: Callable[[Any], None]) -> Widget:
        """The widget to draw. `on_move` will be told of a value that the reader gives it."""
        widget = self.drawn.get(name)
        if widget is None or widget.shape != shape or widget.value != value:
            widget = self.drawn[name] = Widget(f"{name}#{next(_serial)}", shape, value, value, on_move)
        widget.on_move = on_move
        return widget

    def take_moves(self) -> None:
        """Pass on what the reader has changed, even in a widget that the coming run will not reach."""
        for widget in self.drawn.values():
            reported = st.session_state.get(widget.key)
            if reported is not None and reported != widget.value:
                widget.value = reported
                widget.on_move(reported)

    def put_away(self) -> None:
        """The reader has left the page. Their settings stay, and new widgets will show them."""
        self.take_moves()
        self.drawn.clear()
