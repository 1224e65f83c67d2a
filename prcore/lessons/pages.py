"""The pages and tabs that a lesson can use. They are read from the pages' source, since running a page draws it."""

import ast
from functools import cache

from prcore.exercises.exercise import has_exercises
from prcore.paths import APP

EXERCISES_TAB = "write"


@cache
def pages_with_tabs() -> list[str]:
    return sorted(script.stem for script in (APP / "pages").glob("*.py") if b"topic(" in script.read_bytes())


@cache
def tabs_of(page: str) -> list[str] | None:
    """The ids in the page's call of `topic`, or None if they are not written out there."""
    for node in ast.walk(ast.parse((APP / "pages" / f"{page}.py").read_bytes())):
        match node:
            case ast.Call(ast.Name("topic"), [_, _, _, ast.Dict(keys), *_]):
                ids = [str(key.value) for key in keys if isinstance(key, ast.Constant)]
                if len(ids) == len(keys):
                    return [*ids, EXERCISES_TAB] if has_exercises(page) else ids
    return None
