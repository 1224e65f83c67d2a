"""A visitor's files: held in memory for the visit, under one budget for all visitors."""

import hashlib
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from prcore.errors import InputError
from prcore.io.source import NamedBytes
from prcore.notation import plain
from prcore.text.lists import some
from prcore.text.messages import msg, plural, render, sentences
from ui.course import course
from ui.experiment import Experiment
from ui.server import budget, cache, visits
from ui.server.shelf import Files, Shelf, Slot, identity, size_of_files
from ui.settings import Origin

UPLOAD_BUDGET = 256 * cache.MB  # for all visitors' files and the results made from them
OPEN_SHARE = 0.75  # of the budget, up to which files are taken: the rest lets those who are in finish their work
TABLE = "table"  # the one slot that all pages share
MARK = "upload"  # the setting in a page's link that lists the slots with files, and nothing of the files

WHERE_DATA_GO = msg(
    "Your files go to the server that runs this app and stay in its memory until your visit ends. No other "
    "visitor sees them. The app writes no copy, though Streamlit passes a large upload through a temporary file."
)
FULL = msg("The server is holding all the uploads that it has room for. Wait a few minutes, then try again.")
NO_ROOM_FOR_BOTH = msg("The server has no room for both the old and the new upload. Remove the old one first.")
SWITCHED_OFF = msg("Uploads are switched off on this server.")
GONE = msg(
    "**Your upload is gone, so nothing here comes from it.** The server does not keep files after a reload "
    "or a long break in the connection. Upload it again to continue."
)

Kind = Literal["file", "several", "camera"]
Prepare = Callable[[Files], Files]

_runs: weakref.WeakKeyDictionary[Experiment, bool] = weakref.WeakKeyDictionary()  # true once it has said GONE


def allowed() -> bool:
    """Whether this server takes visitors' own data: files, camera shots and pasted text."""
    return course().uploads


def upload(
    lab: Experiment,
    id: str,
    label: str,
    types: Sequence[str] | None = None,
    kind: Kind = "file",
    add: bool = False,
    prepare: Prepare = tuple,
    **options: Any,
) -> Files:
    """Ask for files, and return those held. They outlast the tab, so every tab of the page can use them.

    New files replace those in the slot or, with `add`, join them. They first go through `prepare`, which
    returns what is to be held, or refuses them with InputError.
    """
    if not allowed():
        lab.panel.caption(render(SWITCHED_OFF))
        return ()
    slot = slot_of(lab, id)
    key = f"upload.{slot}.{kind}.{shelf().slot(slot).round}"
    take = partial(_take, key, slot, add, prepare)
    options |= {"key": key, "help": render(WHERE_DATA_GO), "on_change": take}
    if kind == "camera":
        # With no resolution, a shot is as small as the widget, and the camera restarts whenever that is measured.
        lab.panel.camera_input(render(label), resolution="480p", **options)
    else:
        lab.panel.file_uploader(render(label), types, kind == "several", **options)
    return show_held(lab, id, label)


def paste(lab: Experiment, id: str, label: str, name: str) -> None:
    """Offer a box for text, which then takes the slot as a file of this name would."""
    if not allowed():
        return
    slot = slot_of(lab, id)
    state = shelf().slot(slot)
    key = f"paste.{slot}.{state.round}"

    def take() -> None:
        text = st.session_state.get(key, "")
        if text.strip() and keep(slot, [NamedBytes(name, text.encode("utf-8", "replace"), typed=True)]):
            state.round += 1

    form = lab.panel.form(f"paste.{slot}", border=False)
    form.text_area(render(label), key=key, help=render(WHERE_DATA_GO))
    form.form_submit_button(render(msg("Use these cells")), on_click=take, width="stretch")


def held(lab: Experiment, id: str) -> Files:
    """The files in one of the page's slots. With any, the experiment is private to this visitor."""
    if not allowed():
        return ()
    mine = shelf()
    if lab not in _runs:
        _runs[lab] = False
        mine.results.begin_run()
        visits.withdraw_downloads()
    _mark_link(lab, id, mine)
    files = mine.slot(slot_of(lab, id)).files
    if files:
        lab.uses(Origin.VISITOR)
    return files


def waiting(lab: Experiment, id: str) -> str:
    """The `subject` of the files in a slot, or "" if it has none. Asking this does not put them to use."""
    if not allowed():
        return ""
    return subject(shelf().slot(slot_of(lab, id)).files)


def show_held(lab: Experiment, id: str, label: str) -> Files:
    """Name the files in a slot, with buttons that remove them and that go back to earlier ones."""
    files = held(lab, id)
    slot = slot_of(lab, id)
    state = shelf().slot(slot)
    if state.complaint:
        icon = ":material/hourglass:" if state.complaint == FULL else ":material/warning:"
        lab.panel.warning(render(plain(state.complaint)), icon=icon)
    if files:
        name = files[0].name if len(files) == 1 else plural("{n:,} file", "{n:,} files", len(files))
        lab.note(id, label, name)
        remove = msg("Remove {files}", files=plain(name))
        lab.panel.button(render(remove), f"remove.{slot}", on_click=_empty, args=(slot,), icon=":material/close:")
    for earlier in reversed(state.earlier):
        _offer_earlier(lab, slot, earlier)
    return files


@contextmanager
def trying(lab: Experiment, *ids: str) -> Iterator[None]:
    """Read some slots' files inside this. If new files raise InputError, those that they replaced come back."""
    mine = shelf()
    slots = [mine.slot(slot_of(lab, id)) for id in ids]
    try:
        yield
    except InputError as problem:
        restored = [slot for slot in slots if _reject(mine, slot, str(problem))]
        if restored:
            st.rerun()
        raise
    for slot in slots:
        replaced = slot.fallback
        slot.accept()
        mine.forget_results(replaced)


def subject(files: Sequence[NamedBytes]) -> str:
    """A short name for the contents of some files, for `lab.about`."""
    if not files:
        return ""
    digests = " ".join(file.digest for file in files)
    return hashlib.sha256(digests.encode()).hexdigest()[:16]


def slot_of(lab: Experiment, id: str) -> str:
    return id if id == TABLE else f"{lab.link.page}.{id}"


def keep(slot: str, files: Sequence[NamedBytes], add: bool = False) -> bool:
    """Put files in a slot, or empty it if there are none. False if the server has no room for them."""
    mine = shelf()
    state = mine.slot(slot)
    if not files:
        _empty(slot)
        return True
    mine.results.begin_run()  # what was made from the old files need not be spared
    with budget.lock:
        shortfall = budget.make_room(mine, size_of_files(files), OPEN_SHARE * UPLOAD_BUDGET)
        if not shortfall:
            state.put((*state.files, *files) if add else tuple(files))
        elif not add and shortfall <= size_of_files(state.files):
            state.complaint = NO_ROOM_FOR_BOTH
        else:
            state.complaint = FULL
    return not shortfall


def shelf() -> Shelf:
    if "shelf" not in st.session_state:
        mine = Shelf(visits.current(), cache.private())
        mine.results.admit = partial(_admit, weakref.ref(mine))
        budget.enrol(mine)
        st.session_state["shelf"] = mine
    return st.session_state["shelf"]


def _admit(owner: weakref.ref[Shelf], size: int) -> None:
    mine = owner()
    if mine is None or budget.make_room(mine, size, UPLOAD_BUDGET):
        raise InputError(FULL)


def _take(key: str, slot: str, add: bool, prepare: Prepare) -> None:
    """Move an upload from Streamlit's store, which forgets a closed tab and knows no budget, to the shelf."""
    state = shelf().slot(slot)
    value = st.session_state.get(key)
    values = value if isinstance(value, list) else [value]
    # A browser that has not yet seen the widget emptied sends the upload again, and it arrives as a DeletedFile.
    sent = [file for file in values if isinstance(file, UploadedFile)]
    if not sent:
        return
    try:
        if len(sent) < len(values):  # see visits.cap_arrivals
            raise InputError(_too_much())
        keep(slot, prepare(tuple(NamedBytes(file.name, file.getvalue()) for file in sent)), add)
    except InputError as problem:
        state.complaint = sentences(str(problem), _still_in_use(state.files))
    state.round += 1
    visits.release_uploads(file.file_id for file in sent)


def _too_much() -> str:
    return msg(
        "These files take more than {limit} MB together, which is the limit. Choose fewer or smaller files.",
        limit=st.get_option("server.maxUploadSize"),
    )


def _reject(mine: Shelf, slot: Slot, problem: str) -> bool:
    refused = slot.files
    if not slot.reject():
        return False
    mine.forget_results(refused)
    slot.complaint = sentences(problem, _still_in_use(slot.files))
    return True


def _still_in_use(files: Files) -> str:
    if not files:
        return ""
    return plural("{files} is still in use.", "{files} are still in use.", len(files), files=_names(files))


def _empty(slot: str) -> None:
    _remove(slot, shelf().slot(slot).files)


def _remove(slot: str, files: Files) -> None:
    mine = shelf()
    mine.slot(slot).remove(files)
    mine.forget_results(files)


def _names(files: Files) -> str:
    return some([files[0].name], len(files))


def _offer_earlier(lab: Experiment, slot: str, files: Files) -> None:
    name = plain(_names(files))
    which = identity(files)  # a button that held the files themselves would keep them in memory for too long
    row = lab.panel.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall")
    row.button(
        render(msg("Go back to {files}", files=name)),
        key=f"back.{slot}.{which}",
        on_click=partial(_with_earlier, slot, which, shelf().slot(slot).put),
        icon=":material/undo:",
        type="tertiary",
        width="stretch",
        wrap=True,
    )
    row.button(
        render(msg("Delete")),
        key=f"delete.{slot}.{which}",
        help=render(msg("Delete {files} from the server.", files=name)),
        on_click=partial(_with_earlier, slot, which, partial(_remove, slot)),
        type="tertiary",
    )


def _with_earlier(slot: str, which: int, action: Callable[[Files], None]) -> None:
    for files in list(shelf().slot(slot).earlier):
        if identity(files) == which:
            action(files)


def _mark_link(lab: Experiment, id: str, mine: Shelf) -> None:
    """Keep the link's mark true. If it names a slot that this visit has never seen, the files are lost."""
    marked = set(lab.link.public.get(MARK, "").split(",")) - {""}
    slot = mine.slot(slot_of(lab, id))
    if slot.lost is None:
        slot.lost = id in marked
    if slot.lost and not _runs[lab]:
        notice = lab.place.container(horizontal=True, vertical_alignment="center")
        notice.warning(render(GONE), icon=":material/cloud_off:")
        notice.button(render(msg("Dismiss")), "dismiss_lost_upload", on_click=_dismiss)
        _runs[lab] = True
    if slot.files or slot.lost:
        marked.add(id)
    else:
        marked.discard(id)
    lab.link.public.pop(MARK, None)
    if marked:
        lab.link.public[MARK] = ",".join(sorted(marked))


def _dismiss() -> None:
    for slot in shelf().slots.values():
        slot.lost = False
