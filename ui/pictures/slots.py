"""An upload slot and a name for each of several classes, such as kinds of leaf or people."""

from collections.abc import Callable
from typing import NamedTuple

from prcore.text.messages import render
from ui import uploads
from ui.experiment import Experiment
from ui.pictures.picker import ask_pictures
from ui.server.shelf import Files

MOST_SLOTS = 12


class SlotWords(NamedTuple):
    default_name: str
    name: str  # the label of the box for it
    pictures: str  # the label of the picker


def ask_slots(
    lab: Experiment,
    ids: list[str],
    words_for: Callable[[int], SlotWords],
    editing: bool,
    longest: int,
    folded_as: str = "",
) -> dict[str, Files]:
    """The files under each name.

    The slots show while `editing`, and otherwise only until they all have files. Then they go, or are folded away
    under the label `folded_as`.
    """
    complete = all(uploads.held(lab, id) for id in ids)
    place = lab.place
    if folded_as and not editing:
        place = place.expander(render(folded_as), expanded=not complete)
    drawn = editing or not complete or bool(folded_as)
    grid = place.grid(3, min_column_width=230)
    classes: dict[str, Files] = {}
    for number, id in enumerate(ids, 1):
        words = words_for(number)
        default = render(words.default_name)
        if drawn:
            with lab.inside(grid.container(border=True, gap="xsmall")):
                name = lab.typed(f"{id}_name", words.name, default, most=40, keep=True)
                files = ask_pictures(lab, id, words.pictures, longest=longest)
        else:
            name = lab.read(f"{id}_name", default, str)
            files = uploads.held(lab, id)
        if files:
            name = name.strip() or default
            classes[name] = classes.get(name, ()) + files
    return classes
