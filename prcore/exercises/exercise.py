"""An exercise: one of the library's own steps, for a student to write again."""

import importlib.util
import inspect
import textwrap
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any

import numpy as np

from prcore.display.blocks import Chart, Pictures
from prcore.exercises.judging import EXACT, Case, Rule
from prcore.text.messages import looked_up, msg, render

Arguments = tuple[Any, ...]  # arrays and numbers, in the order of the step's parameters

LARGER_CASES = 3


@dataclass(frozen=True)
class Mistake:
    id: str
    hint: str
    answer: Callable[..., Any]  # what a function with this mistake returns, from the same arguments


@dataclass(frozen=True)
class Scene:
    """A call on the lab's own data, and the lab's figure of what it returns."""

    arguments: Arguments
    draw: Callable[[Any, str], Chart | Pictures]  # from an answer, right or wrong, and a title
    origin: str  # where the data come from


@dataclass(frozen=True, eq=False)
class Exercise:
    id: str  # in links and in students' stored work, so it never changes
    title: str
    step: Callable[..., Any]  # it gives the signature, the docstring and the right answers
    task: str  # Markdown, with the formula
    hints: tuple[str, ...]  # shown one at a time
    by_hand: Arguments  # small enough to work out on paper
    larger: Callable[[np.random.Generator], Arguments]
    edges: Mapping[str, Arguments]  # awkward cases, each under its description
    mistakes: tuple[Mistake, ...]
    make_scene: Callable[[], Scene]
    rule: Rule | Callable[..., Rule] = EXACT  # or a function of the arguments that gives it

    @property
    def name(self) -> str:
        return self.step.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.step).parameters)

    @property
    def skeleton(self) -> str:
        """The program that a student starts from."""
        docstring = render(looked_up(inspect.getdoc(self.step) or ""))
        closing = '\n"""' if "\n" in docstring else '"""'
        body = f'"""{docstring}{closing}\n# {render(msg("Write your code here, and return the result."))}\n'
        head = f"def {self.name}({', '.join(self.parameters)}):"
        return f"import numpy as np\n\n\n{head}\n{textwrap.indent(body, '    ')}    "

    @cached_property
    def scene(self) -> Scene:
        return self.make_scene()

    @cached_property
    def cases(self) -> dict[str, Case]:
        """By description: the small case first, and the scene's last."""
        arguments: dict[str, Arguments] = {msg("The small example"): self.by_hand}
        for seed in range(1, LARGER_CASES + 1):
            arguments[msg("Random data {n}", n=seed)] = self.larger(np.random.default_rng(seed))
        arguments |= self.edges
        arguments[msg("The data of the figure")] = self.scene.arguments
        return {description: self.case(each) for description, each in arguments.items()}

    def case(self, arguments: Arguments) -> Case:
        rule = self.rule if isinstance(self.rule, Rule) else self.rule(*arguments)
        mistakes = []
        for mistake in self.mistakes:
            try:
                with np.errstate(all="ignore"):
                    mistakes.append((mistake.id, mistake.answer(*deepcopy(arguments))))
            except (ValueError, IndexError):  # on these shapes, the student will get the error itself
                continue
        return Case(arguments, self.step(*deepcopy(arguments)), rule, mistakes)


def has_exercises(page: str) -> bool:
    return _module_of(page) is not None


def exercises_of(page: str) -> dict[str, Exercise]:
    module = _module_of(page)
    return {exercise.id: exercise for exercise in import_module(module).EXERCISES} if module else {}


@cache
def _module_of(page: str) -> str | None:
    module = f"prcore.exercises.topics.{page}"
    return module if importlib.util.find_spec(module) else None
