"""The shelf and the budget: what a visitor keeps, and who gives way."""

import gc
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prcore.io.source import NamedBytes
from tests.pages.visit import Visit, press, upload
from tests.tables import INPUTS
from ui import uploads
from ui.server import budget, cache, visits
from ui.server.shelf import MOST_EARLIER, Shelf, Slot

CLEAN = (INPUTS / "clean.csv").read_bytes()
OTHER = (INPUTS / "units_row.csv").read_bytes()


@pytest.fixture(autouse=True)
def nobody_else(monkeypatch):
    monkeypatch.setattr(budget, "_shelves", type(budget._shelves)())


def with_table():
    return upload(Visit("cluster_table"), "clean.csv", CLEAN)


def shelf_of(visit):
    return visit.app.session_state["shelf"]


def in_use(visit):
    return [file.name for file in shelf_of(visit).files_in_use]


@given(st.lists(st.sampled_from(["good", "bad", "unread", "back"]), max_size=12))
def test_no_number_of_bad_files_costs_the_last_one_that_could_be_used(steps):
    slot, usable = Slot(), None
    for number, step in enumerate(steps):
        if step == "back" and slot.earlier:
            slot.put(slot.earlier[-1])
        elif step != "back":
            slot.put((NamedBytes(step, bytes([number])),))
        if step == "unread" or not slot.files:
            continue
        while slot.files[0].name != "good" and slot.reject():
            continue
        if slot.files[0].name == "good":
            slot.accept()
            usable = slot.files
        assert usable is None or slot.files == usable
        assert len(slot.earlier) <= MOST_EARLIER and all(files[0].name != "bad" for files in slot.earlier)


def test_files_and_results_count_against_the_budget_until_they_are_deleted():
    visit = with_table()
    shelf = shelf_of(visit)
    assert budget.in_use() == len(CLEAN) + shelf.results.size > 10 * len(CLEAN)
    upload(visit, "other.csv", OTHER)
    assert not press(visit, "Remove other.csv").lab.private
    assert budget.in_use() == len(CLEAN) and uploads.MARK not in visit.app.query_params
    press(visit, "Delete")
    gc.collect()
    assert budget.in_use() == 0


def test_a_full_server_turns_a_newcomer_away_and_keeps_its_visitors(monkeypatch):
    first = with_table()
    with patch.object(budget, "in_use", lambda: uploads.UPLOAD_BUDGET * uploads.OPEN_SHARE):
        newcomer = with_table()
        assert "Wait a few minutes" in newcomer.text and not newcomer.lab.private
        assert first.set(seed=3).finding
    with patch.object(budget, "in_use", lambda: 2 * uploads.UPLOAD_BUDGET):
        assert "Wait a few minutes" in first.set(seed=4).text
    assert first.run().finding and upload(newcomer, "clean.csv", CLEAN).lab.private


def test_a_file_too_large_to_sit_beside_the_old_one_says_what_to_do(monkeypatch):
    visit = with_table()
    monkeypatch.setattr(uploads, "OPEN_SHARE", (len(OTHER) + 1) / uploads.UPLOAD_BUDGET)
    assert "Remove the old one first" in upload(visit, "other.csv", OTHER).text
    assert in_use(visit) == ["clean.csv"] and visit.finding
    assert in_use(upload(press(visit, "Remove clean.csv"), "other.csv", OTHER)) == ["other.csv"]


def test_a_tab_that_outgrows_its_share_keeps_what_it_needs_and_sheds_the_rest(monkeypatch):
    monkeypatch.setattr(cache, "VISITOR_BYTES", 1000)
    visit = with_table()
    table, results = visit.lab.calls[0][1], shelf_of(visit).results
    size = results.size
    assert visit.set(seed=3).set(seed=4).run().lab.calls[0][1] is table
    assert results.size == pytest.approx(size, rel=0.1)


def test_room_is_made_from_the_departed_then_from_spare_results_then_from_ones_own_earlier_files():
    def visitor(name):
        shelf = Shelf(name, cache.Cache(cache.MB))
        for file in ("earlier", "current"):
            shelf.slot("table").put((NamedBytes(file, bytes(10_000)),))
            shelf.slot("table").accept()
        shelf.results.put("spare", bytes(10_000))
        shelf.results.begin_run()
        shelf.results.put("shown", bytes(10_000))
        budget.enrol(shelf)
        return shelf

    def ask():
        return budget.make_room(me, 1, limit=budget.in_use())

    me, other, just_left, long_gone = map(visitor, ("me", "other", "just left", "long gone"))
    whole, ended = me.size, []
    with patch.multiple(visits, absence={"just left": 1, "long gone": 60, "me": 0, "other": 0}.get, end=ended.append):
        assert ask() == 0 and ended == ["long gone"] and just_left.size == whole
        assert ask() == 0 and ended == ["long gone", "just left"] and me.size == other.size == whole
        assert ask() == 0 and me.results.get("spare") is None and other.size == whole
        assert ask() == 0 and other.results.get("spare") is None and me.slot("table").earlier
        assert ask() == 0 and not me.slot("table").earlier
        assert ask() == 1
    assert just_left.size == long_gone.size == 0 and other.slot("table").earlier
    assert all(shelf.files_in_use and shelf.results.get("shown") for shelf in (me, other))


def test_mistakes_are_undone_with_one_click_and_the_settings_come_back():
    visit = upload(Visit("cluster_table", tab="table"), "clean.csv", CLEAN).set(merge=False)
    assert "still in use" in upload(visit, "letter.txt", b"Dear all,\nthe samples came.\nBest wishes").text
    for name in ("prices.csv", "rooms.csv"):
        assert in_use(upload(visit, name, f"{name},n\n1,2\n3,5\n4,1\n".encode())) == [name]
        assert visit.control("merge").value
    assert in_use(press(visit, "Go back to clean.csv")) == ["clean.csv"]
    assert not visit.control("merge").value
