"""What a practice question is, and the dice that vary it."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")

# An int must be met exactly, a float to sensible rounding, a tuple number by number. Text is a choice.
Answer = int | float | tuple[float, ...] | str


@dataclass(frozen=True)
class Question:
    prompt: str  # Markdown, as are the solution and the hints
    answer: Answer
    solution: str
    mistakes: Sequence[tuple[Answer, str]] = ()  # what a usual slip leads to, and its hint
    choices: Sequence[str] = ()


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

    def number(self, low: float, high: float, step: float) -> float:
        return round(low + step * self.integer(0, round((high - low) / step)), 10)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.integer(0, len(items) - 1)]

    def sample(self, items: Sequence[Item], k: int) -> list[Item]:
        """k different items, in random order."""
        return sorted(items, key=lambda _: self._uniform())[:k]


# Makes one variant, or None where the figures drawn have no clear answer: it is then asked again.
Maker = Callable[[Draw], Question | None]
