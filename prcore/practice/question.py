"""What a practice question is, and the dice that vary it."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from prcore.text.messages import msg

Item = TypeVar("Item")

# An int must be met exactly, a float to sensible rounding, a tuple number by number. Text is the id of a choice.
Answer = int | float | tuple[float, ...] | str


@dataclass(frozen=True)
class Question:
    prompt: str  # Markdown, as are the solution and the hints
    answer: Answer
    solution: str
    mistakes: Sequence[tuple[Answer, str]] = ()  # what a usual slip leads to, and its hint
    choices: Mapping[str, str] = field(default_factory=dict)  # as given to `titled`


class Draw:
    """Random figures that depend on the seed alone.

    Only `random.random` is promised to give the same stream in every version of Python, and
    NumPy promises nothing of the kind, so everything here is built on that one call.
    """

    def __init__(self, seed: str) -> None:
        self._uniform = random.Random(seed).random

    def integer(self, low: int, high: int) -> int:
        """From low to high, both included."""
        return low + int(self._uniform() * (high - low + 1))

    def integers(self, low: int, high: int, n: int) -> list[int]:
        return [self.integer(low, high) for _ in range(n)]

    def number(self, low: float, high: float, step: float) -> float:
        steps = round((high - low) / step)
        return round(low + step * self.integer(0, steps), 10)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.integer(0, len(items) - 1)]

    def sample(self, items: Sequence[Item], k: int) -> list[Item]:
        """k different items, in random order."""
        return sorted(items, key=lambda _: self._uniform())[:k]


# Makes one variant, or None where the figures drawn have no clear answer: it is then asked again.
Make = Callable[[Draw], Question | None]


@dataclass(frozen=True)
class Maker:
    """A question's function, with what is the same for every student."""

    make: Make
    title: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)  # id: words

    @property
    def id(self) -> str:
        return self.make.__name__

    def heading(self, position: int) -> str:
        if not self.title:
            return msg("Question {position}", position=position)
        return msg("{position}. {title}", position=position, title=self.title)


def titled(title: str, choices: Mapping[str, str] | None = None) -> Callable[[Make], Maker]:
    """Give a question's function its title and, for multiple choice, the words for each choice's id."""
    return lambda make: Maker(make, title, choices or {})
