"""Controls that live in the URL under a stable id, and that a lesson link can hide.

Tabs of one page that use the same id share the setting. Text in a link that the control could not
have produced gives the default.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar
from urllib.parse import quote, unquote

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from prcore.errors import InputError
from prcore.notation import count, number
from prcore.text.lists import listed
from ui.assets import component
from ui.link import Link

Value = TypeVar("Value")
Number = TypeVar("Number", int, float)
Options = Mapping[Value, str] | Sequence[Value]  # ids with their labels, or ids that are their own labels

_SHORT = 30  # characters of options that fit on one row of buttons


class Controls:
    def __init__(self, link: Link, id: str, panel: DeltaGenerator) -> None:
        self.link, self.id, self.panel = link, id, panel
        self.private = False  # set once an upload is in use: later settings may name its contents
        self.settings: dict[str, tuple[str, str]] = {}  # id: (label, value in words), for the report
        self.shareable: dict[str, str] = {}  # id: label

    def bind(
        self,
        id: str,
        label: str,
        default: Value,
        parse: Callable[[str], Value],
        draw: Callable[[str], object],
        write: Callable[[Value], str] = str,
        describe: Callable[[Value], str] = str,
    ) -> Value:
        """Tie a widget to a setting. `parse` raises ValueError or KeyError for text that it does not allow."""
        key, store, shown = self.key(id), self._store, self.link.shown
        if key in shown and key in st.session_state and st.session_state[key] != shown[key]:
            store[id] = write(st.session_state[key])  # the reader moved it
            if store[id] == write(default):
                del store[id]
        value = self.read(id, default, parse)
        self.note(id, label, describe(value))
        if not self.hides(id):
            if key not in st.session_state or st.session_state[key] != value:
                st.session_state[key] = value
            shown[key] = value
            draw(key)
        return value

    def key(self, id: str) -> str:
        return f"{self.link.page}.{self.id}.{id}" + ".private" * self.private

    def read(self, id: str, default: Value, parse: Callable[[str], Value]) -> Value:
        try:
            return parse(self._store[id])
        except (ValueError, KeyError):
            return default

    def note(self, id: str, label: str, value: str) -> None:
        """Record a setting for the report, and as one that a lesson link may hide."""
        self.settings[id] = (label, value)
        if not self.private:
            self.shareable[id] = label

    def hides(self, id: str) -> bool:
        return not self.private and id in self.link.hidden

    @property
    def _store(self) -> dict[str, str]:
        return self.link.private if self.private else self.link.public

    def slider(
        self, id: str, label: str, low: Number, high: Number, default: Number, step: Any = 1, **options: Any
    ) -> Number:
        """A number from low to high, in steps. `options` go to st.slider: `help`, `format`."""
        if low >= high:
            return low
        kind: Any = type(low + high + step)

        def parse(text: str) -> Number:
            steps = round((_within(float(text), low, high) - low) / step)
            return kind(min(high, round(low + step * steps, 10)))

        def draw(key: str) -> None:
            self.panel.slider(label, kind(low), kind(high), step=kind(step), key=key, **options)

        if kind is float:
            options.setdefault("format", f"%.{len(f'{step:.10f}'.rstrip('0').partition('.')[2])}f")
        return self.bind(id, label, kind(min(max(default, low), high)), parse, draw, describe=_in_words)

    def number(
        self, id: str, label: str, low: Number, high: Number, default: Number, step: Any = 1, **options: Any
    ) -> Number:
        """A typed number from low to high."""
        kind: Any = type(low + high + step)

        def draw(key: str) -> None:
            shape = "%d" if kind is int else "%g"
            self.panel.number_input(label, kind(low), kind(high), step=kind(step), format=shape, key=key, **options)

        def parse(text: str) -> Number:
            return _within(kind(text), low, high)

        return self.bind(id, label, kind(min(max(default, low), high)), parse, draw, describe=_in_words)

    def seed(self, default: int = 0, id: str = "seed", label: str = "Seed") -> int:
        return self.number(id, label, 0, 9999, default, help="The same seed gives the same random draw.")

    def toggle(self, id: str, label: str, default: bool = False, **options: Any) -> bool:
        def draw(key: str) -> None:
            self.panel.toggle(label, key=key, **options)

        parse = {"1": True, "0": False}.__getitem__
        return self.bind(id, label, default, parse, draw, lambda on: str(int(on)), lambda on: "On" if on else "Off")

    def choice(self, id: str, label: str, options: Options[Value], default: Any = None, **extra: Any) -> Value:
        """One of the options, by default the first. A few short ones are buttons, and more a menu."""
        labels = _labelled(options)

        def draw(key: str) -> None:
            if self._fits_a_row(labels):
                self.panel.segmented_control(
                    label, labels, required=True, format_func=labels.__getitem__, key=key, width="stretch", **extra
                )
            else:
                self.panel.selectbox(label, labels, format_func=labels.__getitem__, key=key, **extra)

        return self._one_of(id, label, labels, default, draw)

    def scale(self, id: str, label: str, options: Options[Value], default: Any = None, **extra: Any) -> Value:
        """A slider over ordered options, such as 0.1, 1, 10, ∞."""
        labels = _labelled(options)

        def draw(key: str) -> None:
            if len(labels) > 1:
                self.panel.select_slider(label, labels, format_func=labels.__getitem__, key=key, **extra)

        return self._one_of(id, label, labels, default, draw)

    def several(
        self, id: str, label: str, options: Options[Value], default: Sequence[Value], least: int = 1, **extra: Any
    ) -> tuple[Value, ...]:
        """Any of the options, in the options' order. Too few end the experiment with a hint."""
        labels = _labelled(options)
        by_text = {str(option): option for option in labels}

        def draw(key: str) -> None:
            if not self.private and sum(len(text) + 4 for text in labels.values()) <= 5 * _SHORT:
                self.panel.pills(
                    label, labels, selection_mode="multi", format_func=labels.__getitem__, key=key, **extra
                )
            else:
                self.panel.multiselect(label, labels, format_func=labels.__getitem__, key=key, **extra)

        def parse(text: str) -> list[Value]:
            return [by_text[unquote(part)] for part in dict.fromkeys(text.split(",")) if part]

        def write(chosen: list[Value]) -> str:
            return ",".join(quote(str(option)) for option in chosen)

        chosen = set(self.bind(id, label, list(default), parse, draw, write, lambda c: listed(map(labels.get, c))))
        if len(chosen) < least:
            raise InputError(f"Choose at least {count(least, 'option')} under “{label}”.")
        return tuple(option for option in labels if option in chosen)

    def stepper(self, label: str, last: int, default: int, id: str = "step") -> int:
        """A step from 0 to `last` of an iterative method, with buttons to go back and on."""
        step = self.slider(id, label, 0, last, default)
        if last > 0 and not self.hides(id):
            row = self.panel.container(horizontal=True)
            for name, icon, to in (("Back", "chevron_left", step - 1), ("Next", "chevron_right", step + 1)):
                row.button(
                    name,
                    key=self.key(f"{id}.{name}"),
                    icon=f":material/{icon}:",
                    width="stretch",
                    disabled=not 0 <= to <= last,
                    on_click=self._store.__setitem__,
                    args=(id, str(to)),
                )
        return step

    def preset(self, label: str, **values: object) -> None:
        """A button that moves other controls: each keyword is an id, with its value as a URL gives it."""
        if not any(map(self.hides, values)):
            texts = {id: str(value) for id, value in values.items()}
            self.panel.button(label, key=self.key(label), width="stretch", on_click=self._store.update, args=(texts,))

    def drawing(
        self, id: str, label: str, script: str, default: str, parse: Callable[[str], Value], **data: Any
    ) -> Value:
        """A control drawn by ui/web/<script>.js, which edits a short text."""

        def checked(text: str) -> str:
            parse(text)
            return text

        key, store = self.key(id), self._store

        def keep() -> None:
            store[id] = str(st.session_state[key].text)

        text = self.read(id, default, checked)
        self.note(id, label, "Drawn by hand" if text != default else "The example")
        if not self.hides(id):
            mount = component("drawing.css", "drawing.js", f"{script}.js")
            with self.panel:
                mount(key=key, data={"text": text, "label": label, **data}, on_text_change=keep)
        return parse(text)

    @contextmanager
    def more(self, label: str = "More settings", expanded: bool = False) -> Iterator[None]:
        """Fold away the controls made inside."""
        with self._inside(self.panel.expander(label, expanded)):
            yield

    @contextmanager
    def side_by_side(self) -> Iterator[None]:
        """Set the controls made inside two to a row."""
        with self._inside(self.panel.grid(2, min_column_width=80, gap="xsmall")):
            yield

    @contextmanager
    def behind_button(self, button: str) -> Iterator[None]:
        """The controls made inside take effect only when the button is pressed: for slow work."""
        with self._inside(self.panel.form(self.key(button), border=False)):
            try:
                yield
            finally:  # after a hint too, or the reader could not take the choice back
                self.panel.form_submit_button(button, type="primary", icon=":material/play_arrow:", width="stretch")

    @contextmanager
    def _inside(self, container: DeltaGenerator) -> Iterator[None]:
        outer, self.panel = self.panel, container
        try:
            yield
        finally:
            self.panel = outer

    def _one_of(
        self, id: str, label: str, labels: dict[Value, str], default: Any, draw: Callable[[str], None]
    ) -> Value:
        by_text = {str(option): option for option in labels}
        start = by_text.get(str(default), default if default in labels else next(iter(labels)))
        return self.bind(id, label, start, by_text.__getitem__, draw, describe=labels.__getitem__)

    def _fits_a_row(self, labels: dict[Any, str]) -> bool:
        """Buttons read their labels as Markdown, so words from an upload always go in a menu."""
        return not self.private and sum(len(text) + 3 for text in labels.values()) <= _SHORT + 3


def _labelled(options: Options[Value]) -> dict[Value, str]:
    return dict(options) if isinstance(options, Mapping) else {option: _in_words(option) for option in options}


def _in_words(value: object) -> str:
    return number(value, 6) if isinstance(value, int | float) else str(value)


def _within(value: Any, low: float, high: float) -> Any:
    if not low <= value <= high:  # NaN fails too
        raise ValueError(value)
    return value
