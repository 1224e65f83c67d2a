"""What a picture's path says: its class, and whether it is for training or for testing."""

import re
from collections.abc import Sequence

from prcore.text.lists import quoted
from prcore.text.messages import msg

Labels = list[str | None]

_PART = re.compile(r"(train|test|val)(?:ing|id|idation)?(?:[ _-]?(?:set|data|images))?", re.IGNORECASE)


def folders_of(name: str) -> list[str]:
    return [folder for folder in name.split("/")[:-1] if folder not in ("", ".")]


def part_named(folder: str) -> str | None:
    """The part, "train", "test" or "val", of a folder such as `Training set`. Any other has None."""
    found = _PART.fullmatch(folder)
    return found[1].lower() if found else None


def classes_from_folders(names: Sequence[str], container: str | None) -> tuple[Labels, list[str]]:
    """Each picture's class, and notes. It is the first folder at which the paths differ, other than train and test.

    Pictures that are in no folder at all take the name of their zip or folder, `container`.
    """
    paths = [folders_of(name) for name in names]
    if not any(paths):
        return [container] * len(paths), []
    depth = _depth_of_classes(paths)
    notes: list[str] = []
    classes = _folders_at(paths, depth)
    inside = _folders_at(paths, depth + 1)
    if len(inside) > 1 and not all(map(part_named, inside)):
        notes.append(
            msg(
                "The classes are the folders {folders}, not the folders inside them. "
                "To use those, give only the folder that holds them.",
                folders=quoted(sorted(classes)),
            )
        )
    spelling = _spellings([path[: depth + 1] for path in paths if len(path) > depth])
    return [spelling[path[depth]] if len(path) > depth else None for path in paths], notes


def _folders_at(paths: list[list[str]], depth: int) -> set[str]:
    return {path[depth] for path in paths if len(path) > depth}


def _depth_of_classes(paths: list[list[str]]) -> int:
    deepest = max(map(len, paths)) - 1
    for depth in range(deepest):
        folders = _folders_at(paths, depth)
        if len(folders) > 1 and not all(map(part_named, folders)):
            return depth
    return deepest


def _spellings(class_folders: list[list[str]]) -> dict[str, str]:
    """The class of each folder name. `train/Cat` and `test/cat` are one, but side by side `A` and `a` are two."""
    as_written = {tuple(path) for path in class_folders}
    in_any_case = {(*path[:-1], path[-1].casefold()) for path in class_folders}
    names = [path[-1] for path in class_folders]
    if len(in_any_case) < len(as_written):
        return {name: name for name in names}
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold(), name)
    return {name: first[name.casefold()] for name in names}


def part_of(folders: Sequence[str], label: str | None) -> str | None:
    """The part that the innermost such folder names. A class may itself be called `train`."""
    inner_first = list(reversed(folders))
    if label in inner_first:
        inner_first.remove(label)
    return next(filter(None, map(part_named, inner_first)), None)


def testing_part(parts: set[str | None]) -> str | None:
    """Which part tests, given those that hold labelled pictures. Validation pictures train if there are test ones."""
    if "train" not in parts:
        return None
    return next((part for part in ("test", "val") if part in parts), None)
