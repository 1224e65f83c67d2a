"""The calls that an experiment made, and the Python script that makes them again."""

import ast
import inspect
import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np

from prcore import __version__
from prcore.display.listing import source_of
from prcore.io.source import NamedBytes

MOST_WRITTEN = 20_000  # bytes of typed text that a script holds itself
_HEADER = '''"""{title}

Written by Pattern Casebook {version}. To install its library, prcore, download or clone the
Pattern Casebook repository and run this in its folder:

    pip install .
"""
'''


@dataclass(frozen=True, eq=False)
class Call:
    """A study function with its settings. A setting that is a Call stands for that call's result."""

    study: Callable[..., Any]
    settings: dict[str, Any]

    def __repr__(self) -> str:
        return self._key

    @cached_property
    def _key(self) -> str:
        """The same text for the same work, and so the key under which the result is cached."""
        settings = _Writer(repr, lambda file: repr((file.name, file.digest)))
        return f"{self.study.__module__}.{self.study.__name__}({settings.arguments(self.settings)})"

    @cached_property
    def holds_private_file(self) -> bool:
        """Whether a visitor's own file is among its settings, or among those of any call that it builds on."""
        found: list[bool] = []

        def note(private: bool) -> str:
            found.append(private)
            return ""

        walker = _Writer(lambda call: note(call.holds_private_file), lambda file: note(not file.public))
        walker.arguments(self.settings)
        return any(found)


def write_script(title: str, calls: Sequence[Call], figures: Sequence[Call] = (), name: str = "figure") -> str:
    """A script that holds each study's source, so that a student can change it.

    It prints each result, and saves the figures in files that start with `name`.
    """
    variables = {call: "result" if call is calls[-1] else f"result_{i}" for i, call in enumerate(calls, 1)}
    writer = _Writer(variables.__getitem__, _file_in_script)
    imports = {"from prcore.display.output import print_result"}
    lines = []
    for call, variable in variables.items():
        lines.append(f"{variable} = {writer.statement(call.study.__name__, call)}")
        lines.append(f"print_result({variable})\n")
    for i, call in enumerate(figures):
        module = call.study.__module__
        stem = f"{name}_{chr(ord('a') + i)}" if len(figures) > 1 else name
        imports |= {f"import {module}", "from prcore.display.output import save_figure"}
        lines.append(f"figure = {writer.statement(f'{module}.{call.study.__name__}', call)}")
        lines.append(f"save_figure(figure, {stem!r})\n")

    studies = dict.fromkeys(call.study for call in calls)
    needed = {kind.__name__: _import_line(kind.__name__, kind, kind.__module__) for kind in writer.kinds}
    for study in studies:
        needed |= _imports(study)
    defined = {study.__name__ for study in studies}
    imports |= {line for imported, line in needed.items() if imported not in defined}
    head = _HEADER.format(title=title, version=__version__) + "\n" + "\n".join(_tidy(imports)) + "\n"
    return "\n\n".join([head, *map(source_of, studies), "\n".join(lines)])


def holds_itself(file: NamedBytes) -> bool:
    """Whether a script has this file's text in it. If not, the script reads a file of that name."""
    return file.typed and len(file.data) <= MOST_WRITTEN


def _file_in_script(file: NamedBytes) -> str:
    if not holds_itself(file):
        return repr(file.name)
    lines = "".join(f"        {line!r}\n" for line in file.data.decode().splitlines(keepends=True))
    return f"NamedBytes({file.name!r}, (\n{lines}    ).encode())"


class _Writer:
    """Writes settings as Python source. Text goes through repr, so it can only ever be text."""

    def __init__(self, call: Callable[[Call], str], file: Callable[[NamedBytes], str]) -> None:
        self.call = call
        self.file = file
        self.kinds: set[type] = set()  # the classes that the source names

    def statement(self, function: str, call: Call) -> str:
        """The call, with a line for each setting."""
        settings = "".join(f"    {name}={self.value(value)},\n" for name, value in call.settings.items())
        return f"{function}(\n{settings})" if settings else f"{function}()"

    def arguments(self, settings: dict[str, Any]) -> str:
        return ", ".join(f"{name}={self.value(value)}" for name, value in settings.items())

    def value(self, value: Any) -> str:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return f'float("{value}")'
        if value is None or isinstance(value, str | int | float):
            return repr(value)
        if isinstance(value, Call):
            return self.call(value)
        if isinstance(value, NamedBytes):
            if holds_itself(value):
                self.kinds.add(NamedBytes)
            return self.file(value)
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self.value(k)}: {self.value(v)}" for k, v in value.items()) + "}"
        if type(value) in (tuple, list):
            items = ", ".join(map(self.value, value))
            if isinstance(value, list):
                return f"[{items}]"
            return f"({items},)" if len(value) == 1 else f"({items})"
        self.kinds.add(type(value))
        if is_dataclass(value):
            settings = {field.name: getattr(value, field.name) for field in fields(value)}
        elif hasattr(value, "_asdict"):
            settings = value._asdict()
        else:
            raise TypeError(f"A {type(value).__name__} cannot be a setting: pass plain values or a result.")
        return f"{type(value).__name__}({self.arguments(settings)})"


def _imports(study: Callable[..., Any]) -> dict[str, str]:
    """An import line for each name of its module that the study uses."""
    used = {node.id for node in ast.walk(ast.parse(source_of(study))) if isinstance(node, ast.Name)}
    scope = vars(sys.modules[study.__module__])
    return {name: _import_line(name, scope[name], study.__module__) for name in used & scope.keys()}


def _import_line(name: str, value: Any, user: str) -> str:
    if inspect.ismodule(value):
        package, _, module = value.__name__.rpartition(".")
        line = f"from {package} import {module}" if package else f"import {module}"
        return line if name == module else f"{line} as {name}"
    home = getattr(value, "__module__", None) or user
    return f"from {home if getattr(sys.modules.get(home), name, None) is value else user} import {name}"


def _tidy(imports: set[str]) -> list[str]:
    """Sorted, with one line for each module."""
    ordered = sorted(imports, key=lambda line: ("prcore" in line, line.startswith("from"), line))
    lines = []
    for start, group in groupby(ordered, lambda line: line.partition(" import ")[0]):
        names = ", ".join(line.partition(" import ")[2] for line in group)
        lines.append(f"{start} import {names}" if names else start)
    return lines
