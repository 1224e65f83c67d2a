"""The memory that all visitors' files and results share, and who gives way when it runs short."""

import threading
import weakref

from ui.server import visits
from ui.server.cache import Cache
from ui.server.shelf import Shelf, size_of_files

lock = threading.RLock()  # held from finding room until the room is taken
_shelves: weakref.WeakSet[Shelf] = weakref.WeakSet()


def enrol(shelf: Shelf) -> None:
    with lock:
        _shelves.add(shelf)


def in_use() -> int:
    """The bytes of all visitors' files and of the results made from them."""
    with lock:
        return sum(shelf.size for shelf in _shelves)


def in_play(results: Cache) -> int:
    """The bytes of the files in use and the results of the visitor who has this cache."""
    with lock:
        files = [file for shelf in _shelves if shelf.results is results for file in shelf.files_in_use]
    return size_of_files(files) + results.size


def make_room(mine: Shelf, size: int, limit: float) -> int:
    """Free what will be least missed, until `size` more bytes fit under the limit. Returns the bytes still lacking.

    First go the visitors who have left, the longest gone first. Then go results that no page is showing, which
    can be made again, and then the asker's own earlier uploads. Nobody who is here loses a file to another.
    """
    with lock:
        shortfall = int(in_use() + size - limit)
        if shortfall <= 0:
            return 0
        for shelf in sorted(_shelves, key=lambda shelf: visits.absence(shelf.visit), reverse=True):
            if shortfall > 0 and shelf.size and visits.absence(shelf.visit):
                shortfall -= shelf.size
                shelf.clear()
                visits.end(shelf.visit)
        for shelf in (mine, *_shelves):
            shortfall -= shelf.results.shed(shortfall)
        while shortfall > 0 and mine.drop_earlier():
            shortfall = int(in_use() + size - limit)
        return max(0, shortfall)
