"""Results kept in memory, within a budget of bytes.

Streamlit's caches either copy a result at each use or cannot bound it by size, and hash only a sample of
large arguments. Here the key is the call's text, which names an upload by the digest of its bytes.
"""

import pickle
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Collection
from typing import Any

import streamlit as st

MB = 1 << 20
SHARED_BYTES = 24 * MB  # results from bundled data, for all visitors
VISITOR_BYTES = 128 * MB  # results from one visitor's uploads


class Cache:
    """Keeps the most recently used results that fit, and always the latest."""

    def __init__(self, budget: int) -> None:
        self.budget, self.size = budget, 0
        self.admit: Callable[[Cache, int], None] | None = None  # told of each result's size; it may raise
        self._entries: OrderedDict[str, tuple[Any, int]] = OrderedDict()
        self._needed: set[str] | None = None
        self._making: weakref.WeakValueDictionary[str, threading.Lock] = weakref.WeakValueDictionary()
        self._lock = threading.Lock()

    def get_or_make(self, key: str, work: Callable[[], Any]) -> Any:
        """Of those who ask at the same moment, one does the work."""
        with self._lock:
            making = self._making.setdefault(key, threading.Lock())
        with making:
            if (result := self.get(key)) is None:
                self.put(key, result := work())
            return result

    def get(self, key: str) -> Any:
        """The result, or None."""
        with self._lock:
            if key not in self._entries:
                return None
            self._use(key)
            return self._entries[key][0]

    def put(self, key: str, result: Any) -> None:
        size = size_of(result) + len(key) + 4096  # the objects round the numbers take room too
        if self.admit:
            self.admit(self, size)
        with self._lock:
            self.size += size - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = (result, size)
            self._use(key)
            self._shrink(self.budget, least=1)

    def begin_run(self) -> None:
        """Spare what is used from now on: a page that lost its own table midway would read it at every run."""
        with self._lock:
            self._needed = set()

    def shed(self, wanted: int) -> None:
        """Free about `wanted` bytes, oldest first, sparing what the latest run has used."""
        with self._lock:
            self._shrink(self.size - wanted, least=0)

    def _shrink(self, size: int, least: int) -> None:
        while self.size > size and len(self._entries) > least and next(iter(self._entries)) not in (self._needed or ()):
            self.size -= self._entries.popitem(last=False)[1][1]

    def _use(self, key: str) -> None:
        self._entries.move_to_end(key)
        if self._needed is not None:
            self._needed.add(key)

    def forget(self, digests: Collection[str]) -> None:
        """Drop whatever was made from some files."""
        with self._lock:
            for key in [key for key in self._entries if any(digest in key for digest in digests)]:
                self.size -= self._entries.pop(key)[1]

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.size = 0


class _ByteCounter:
    size = 0

    def write(self, data: Any) -> None:
        self.size += memoryview(data).nbytes


def size_of(value: Any) -> int:
    """The bytes that a value holds, counted by pickling it to nowhere."""
    counter = _ByteCounter()
    pickle.dump(value, counter, protocol=5, buffer_callback=counter.write)
    return counter.size


shared = Cache(SHARED_BYTES)
lasting: dict[str, Any] = {}  # of the few studies that have no settings; remaking the eigenfaces takes 50 MB
_visitors: weakref.WeakSet[Cache] = weakref.WeakSet()  # each goes when its visit ends
_lock = threading.Lock()


def private() -> Cache:
    """This visitor's own cache."""
    if "cache" not in st.session_state:
        st.session_state["cache"] = Cache(VISITOR_BYTES)
        with _lock:
            _visitors.add(st.session_state["cache"])
    return st.session_state["cache"]


def held_privately() -> int:
    """The bytes in all visitors' own caches."""
    with _lock:
        return sum(each.size for each in _visitors)
