"""A tab's experiment as one step of a lesson shows it: the step's settings, and only the step's controls."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from prcore.lessons.lesson import Step
from prcore.text.messages import msg
from prcore.toml_file import Section, not_one_of
from ui.experiment import Experiment
from ui.link import Link

Value = TypeVar("Value")


class StepExperiment(Experiment):
    widths = (1.0, 2.1)  # the panel holds the prediction too

    def __init__(self, link: Link, id: str, title: str, step: Step) -> None:
        super().__init__(link, id, title)
        self.step = step
        self.own_seed: Callable[[str], int] | None = None  # by control id, where the student has data of their own
        self.has_own_data = False  # whether the tab has used such a seed
        self.shows_working = self.shows_working and step.working
        self._asked: list[str] = []  # the ids of the settings that the tab read
        self._refused: list[str] = []  # of those to which the step gives a value that they cannot have

    def hides(self, id: str) -> bool:
        if self.asks_about_own_data:
            return False
        return not self.shows_finding or id not in self.step.controls

    def read(
        self, id: str, default: Value, parse: Callable[[str], Value], write: Callable[[Value], str] = str
    ) -> Value:
        """The step's settings take the place of the defaults, and a link cannot change one that is hidden."""
        self._asked.append(id)
        if id in self.step.settings:
            try:
                default = parse(self.step.settings[id])
            except (ValueError, KeyError):
                self._refused.append(id)
        return default if self.hides(id) else super().read(id, default, parse, write)

    def seed(self, default: int = 0, id: str = "seed", label: str = msg("Seed")) -> int:
        if self.own_seed and id not in self.step.settings:
            default = self.own_seed(id)
            self.has_own_data = True
        return super().seed(default, id, label)

    def suggest(self, to_try: str) -> None:
        """The step says what to try."""

    @contextmanager
    def more(self, label: str = "", expanded: bool = False) -> Iterator[None]:
        """A step has few controls, so none is folded away."""
        yield

    @contextmanager
    def behind_button(self, button: str) -> Iterator[None]:
        """A step's controls act at once."""
        yield

    def check_step(self, place: str) -> None:
        """Raise InputError if the step's file names a control or a value that the tab does not have."""
        section = Section(place, {})
        for id in self._refused:
            advice = msg("The control “{id}” cannot have the value “{value}”.", id=id, value=self.step.settings[id])
            raise section.mistake("settings", advice)
        if self.hint:  # the tab stopped before it had asked for everything
            return
        for key, ids in (("settings", self.step.settings), ("controls", self.step.controls)):
            for id in ids:
                if id not in self._asked:
                    raise section.mistake(key, not_one_of(id, dict.fromkeys(self._asked)))
