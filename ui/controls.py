"""The controls that a page can ask for. Each returns its setting's value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote, unquote

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from prcore.errors import InputError
from prcore.notation import number
from prcore.text.lists import listed
from prcore.text.messages import msg, plural, render, rendered
from prcore.text.spacing import width_of
from ui.assets import component
from ui.link import Link
from ui.player import player
from ui.settings import Kind, Settings

Value = TypeVar("Value")
Number = TypeVar("Number", int, float)
Options = Mapping[Value, str] | Sequence[Value]  # ids with their labels, or ids that are their own labels

_ROW_OF_BUTTONS = 33  # characters of options that fit on one row
_BLOCK_OF_BUTTONS = 150  # and on a few rows


class Controls(Settings):
    """Keywords that are not named here, such as `help` and `format`, go to Streamlit's widget."""

    def __init__(self, link: Link, id: str, panel: DeltaGenerator) -> None:
        super().__init__(link, id)
        self.panel = panel
        self.last_of_all: list[Callable[[], None]] = []  # to do once the result is on show

    def slider(
        self, id: str, label: str, low: Number, high: Number, default: Number, step: Any = 1, **extra: Any
    ) -> Number:
        """A number from low to high, in steps."""
        if low >= high:
            return low
        cast: Any = type(low + high + step)

        def parse(text: str) -> Number:
            steps = round((_within(float(text), low, high) - low) / step)
            return cast(min(high, round(low + step * steps, 10)))

        def draw(key: str, value: Number) -> None:
            self.panel.slider(render(label), cast(low), cast(high), value, cast(step), key=key, **rendered(extra))

        if cast is float:
            decimals = f"{step:.10f}".rstrip("0").partition(".")[2]
            extra.setdefault("format", f"%.{len(decimals)}f")
        kind = Kind(parse, describe=_in_words, shape=(low, high, step))
        return self.tie(id, label, cast(min(max(default, low), high)), kind, draw)

    def number(
        self,
        id: str,
        label: str,
        low: Number,
        high: Number,
        default: Number,
        step: Any = 1,
        keep: bool = False,
        **extra: Any,
    ) -> Number:
        """A typed number from low to high. An emptied box goes back to its last value. Reset spares one to `keep`."""
        cast: Any = type(low + high + step)
        extra.setdefault("format", "%d" if cast is int else "%.10g")

        def parse(text: str) -> Number:
            return _within(cast(text), low, high)

        def draw(key: str, value: Number) -> None:
            limits = cast(low), cast(high)
            self.panel.number_input(render(label), *limits, value, cast(step), key=key, **rendered(extra))

        if keep:
            self.kept.add(id)
        kind = Kind(parse, describe=partial(number, digits=10), shape=(low, high, step), measurement=cast is float)
        return self.tie(id, label, cast(min(max(default, low), high)), kind, draw)

    def seed(self, default: int = 0, id: str = "seed", label: str = msg("Seed")) -> int:
        return self.number(id, label, 0, 9999, default, help=msg("The same seed gives the same random draw."))

    def typed(self, id: str, label: str, default: str = "", most: int = 200, keep: bool = False, **extra: Any) -> str:
        """A line of text, of at `most` so many characters. It stays out of the link."""

        def draw(key: str, value: str) -> None:
            self.panel.text_input(render(label), value, most, key, **rendered(extra))

        if keep:
            self.kept.add(id)
        with self.privately():
            return self.tie(id, label, render(default), Kind(lambda text: text[:most]), draw)

    def toggle(self, id: str, label: str, default: bool = False, **extra: Any) -> bool:
        def draw(key: str, value: bool) -> None:
            self.panel.toggle(render(label), value, key, **rendered(extra))

        return self.tie(id, label, default, _ON_OR_OFF, draw)

    def choice(self, id: str, label: str, options: Options[Value], default: Any = None, **extra: Any) -> Value:
        """One of the options, by default the first. A few short ones are buttons, and more a menu."""

        def draw(labels: dict[Any, str], key: str, value: Any) -> None:
            shared = {"format_func": labels.__getitem__, "key": key, **rendered(extra)}
            if self._fits_buttons(labels, _ROW_OF_BUTTONS):
                self.panel.segmented_control(
                    render(label), labels, default=value, required=True, width="stretch", **shared
                )
            else:
                self.panel.selectbox(render(label), labels, list(labels).index(value), **shared)

        return self._one_of(id, label, options, default, draw)

    def scale(self, id: str, label: str, options: Options[Value], default: Any = None, **extra: Any) -> Value:
        """A slider over ordered options, such as 0.1, 1, 10, ∞."""

        def draw(labels: dict[Any, str], key: str, value: Any) -> None:
            if len(labels) > 1:
                self.panel.select_slider(render(label), labels, value, labels.__getitem__, key, **rendered(extra))

        return self._one_of(id, label, options, default, draw)

    def several(
        self, id: str, label: str, options: Options[Value], default: Sequence[Value], least: int = 1, **extra: Any
    ) -> tuple[Value, ...]:
        """Any of the options, in the options' order. Too few end the experiment with a hint."""
        labels = _labelled(options)
        by_text = {str(option): option for option in labels}

        def parse(text: str) -> list[Value]:
            parts = [unquote(part) for part in dict.fromkeys(text.split(",")) if part]
            offered = [by_text[part] for part in parts if part in by_text]  # the rest may be on offer again later
            if parts and not offered:
                raise KeyError(text)
            return offered

        def write(chosen: list[Value]) -> str:
            return ",".join(quote(str(option)) for option in chosen)

        def describe(chosen: list[Value]) -> str:
            picked = set(chosen)
            return listed(words for option, words in labels.items() if option in picked)

        def draw(key: str, value: list[Value]) -> None:
            shared = {"default": value, "format_func": labels.__getitem__, "key": key, **rendered(extra)}
            if self._fits_buttons(labels, _BLOCK_OF_BUTTONS):
                self.panel.pills(render(label), labels, selection_mode="multi", **shared)
            else:
                self.panel.multiselect(render(label), labels, **shared)

        start = [option for option in default if option in labels]
        kind = Kind(parse, write, describe, labels)
        picked: list[Value] = self.tie(id, label, start, kind, draw)
        chosen = set(picked)
        if len(chosen) < least and self.hides(id):
            raise InputError(msg("This link holds too few options for “{label}”. Ask for a new one.", label=label))
        if len(chosen) < least:
            raise InputError(
                plural(
                    "Choose at least {n} option under “{label}”.",
                    "Choose at least {n} options under “{label}”.",
                    least,
                    label=label,
                )
            )
        return tuple(option for option in labels if option in chosen)

    def stepper(self, label: str, last: int, default: int, id: str = "step") -> int:
        """A step from 0 (untrained) to `last` of an iterative method, with buttons to go back, on, and to play."""
        step = self.slider(id, label, 0, last, default)
        if last <= 0 or self.hides(id):
            return step

        move = self.mover()

        def go_to(wanted: int) -> None:
            move({id: str(wanted)})

        row = self.panel.container(horizontal=True)
        for name, words, icon, by in _STEPS:
            row.button(
                render(words),
                key=self.key(f"{id}.{name}"),
                icon=f":material/{icon}:",
                width="stretch",
                disabled=not 0 <= step + by <= last,
                on_click=go_to,
                args=(step + by,),
            )
        self.last_of_all.append(partial(player, self.panel.container(), self.key(f"{id}.play"), step, last, go_to))
        return step

    def stepper_from_end(self, label: str, last: int, id: str = "step") -> int:
        """As `stepper`, but it opens at the last step, and does so again for a run of another length."""
        with self.about(str(last)):
            return self.stepper(label, last, last, id)

    def preset(self, label: str, **values: object) -> None:
        """A button that moves other controls: each keyword is an id, with its value as a URL gives it."""
        if any(map(self.hides, values)):
            return
        texts = {id: str(value) for id, value in values.items()}
        self.panel.button(render(label), key=self.key(label), width="stretch", on_click=self.mover(), args=(texts,))

    def drawing(self, id: str, label: str, script: str, default: str, kind: Kind[Value], **data: Any) -> Value:
        """A control drawn by ui/web/<script>.js, which edits a short text. Reset leaves it alone."""

        def checked(text: str) -> str:
            kind.parse(text)
            return text

        key = self.key(id)
        move = self.mover()

        def keep() -> None:
            move({id: str(st.session_state[key].text)})

        text = self.read(id, default, checked)
        value = kind.parse(text)
        self.note(id, label, kind.describe(value))
        self.kept.add(id)
        if not self.hides(id):
            mount = component("drawing.css", "drawing.js", f"{script}.js")
            with self.panel:
                mount(key=key, data={"text": text, "label": render(label), **data}, on_text_change=keep)
        return value

    @contextmanager
    def more(self, label: str = msg("More settings"), expanded: bool = False) -> Iterator[None]:
        """Fold away the controls made inside."""
        with self.inside(self.panel.expander(render(label), expanded)):
            yield

    @contextmanager
    def side_by_side(self) -> Iterator[None]:
        """Set the controls made inside two to a row."""
        with self.inside(self.panel.grid(2, min_column_width=80, gap="xsmall")):
            yield

    @contextmanager
    def behind_button(self, button: str) -> Iterator[None]:
        """The controls made inside take effect only when the button is pressed: for slow work."""
        form = self.panel.form(self.key(button), border=False)
        with self.inside(form):
            try:
                yield
            finally:  # after a hint too, or the reader could not take the choice back
                form.form_submit_button(render(button), type="primary", icon=":material/play_arrow:", width="stretch")

    @contextmanager
    def inside(self, container: DeltaGenerator) -> Iterator[None]:
        outer = self.panel
        self.panel = container
        try:
            yield
        finally:
            self.panel = outer

    def _one_of(self, id: str, label: str, options: Options[Value], default: Any, draw: Callable[..., None]) -> Value:
        labelled = _labelled(options)
        meanings = {_as_held(option): option for option in labelled}
        labels = {held: labelled[option] for held, option in meanings.items()}
        by_text = {str(held): held for held in labels}
        start = _as_held(default)
        start = next((held for held in labels if held == start or str(held) == str(start)), next(iter(labels)))
        kind = Kind(by_text.__getitem__, describe=labels.__getitem__, shape=labels)
        return meanings[self.tie(id, label, start, kind, partial(draw, labels))]

    def _fits_buttons(self, labels: dict[Any, str], room: int) -> bool:
        """Buttons read their labels as Markdown, so a user's words always go in a menu."""
        return self.bundled and sum(width_of(words) + 3 for words in labels.values()) <= room


_STEPS = (("back", msg("Back"), "chevron_left", -1), ("next", msg("Next"), "chevron_right", 1))
_ON_OR_OFF: Kind[bool] = Kind(
    parse={"1": True, "0": False}.__getitem__,
    write={True: "1", False: "0"}.__getitem__,
    describe={True: msg("On"), False: msg("Off")}.__getitem__,
)


def _labelled(options: Options[Value]) -> dict[Value, str]:
    if isinstance(options, Mapping):
        return {option: render(label) for option, label in options.items()}
    return {option: _in_words(option) for option in options}


def _as_held(option: Any) -> Any:
    """An option as its widget holds it. Streamlit would take None for no choice, and a pair for a range."""
    return option if isinstance(option, str | int | float) else str(option)


def _in_words(value: object) -> str:
    return number(value, 6) if isinstance(value, int | float) else render(value)


def _within(value: Any, low: float, high: float) -> Any:
    if not low <= value <= high:  # NaN fails too
        raise ValueError(value)
    return value
