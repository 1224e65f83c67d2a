"""Results kept in memory, within a budget of bytes.

Streamlit's caches either copy a result at each use or cannot bound it by size, and hash only a sample of
large arguments. Here the key is the call's text, which names an upload by the digest of its bytes.
"""

import math
import pickle
import threading
import weakref
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import streamlit as st
from cachetools import LRUCache
from pandas.arrays import ArrowExtensionArray

from prcore.text.reader import ENGLISH, reading

MB = 1 << 20
SHARED_BYTES = 24 * MB  # results from bundled data, for all visitors
VISITOR_BYTES = 128 * MB  # results from one visitor's uploads


class _Entry(NamedTuple):
    result: Any
    size: int


class Cache:
    """Keeps the most recently used results that fit, and always the latest."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.admit: Callable[[int], None] | None = None  # told of each result's size; it may raise
        # It has no limit of its own, because what a run needs must stay even beyond the budget.
        self._entries: LRUCache[str, _Entry] = LRUCache(math.inf, getsizeof=lambda entry: entry.size)
        self._needed: set[str] | None = None  # by the latest run
        self._making: weakref.WeakValueDictionary[str, threading.Lock] = weakref.WeakValueDictionary()
        self._lock = threading.Lock()

    @property
    def size(self) -> int:
        return int(self._entries.currsize)

    def get_or_make(self, key: str, work: Callable[[], Any]) -> Any:
        """Of those who ask at the same moment, one does the work."""
        with self._lock:
            making = self._making.setdefault(key, threading.Lock())
        with making:
            result = self.get(key)
            if result is None:
                with reading(ENGLISH):  # a result serves every language, so it must hold no reader's words
                    result = work()
                self.put(key, result)
            return result

    def get(self, key: str) -> Any:
        """The result, or None."""
        with self._lock:
            entry = self._entries.get(key)
            if entry is None:
                return None
            self._note_need(key)
            return entry.result

    def put(self, key: str, result: Any) -> None:
        entry = _Entry(result, size_of(result) + len(key) + 4096)  # the objects round the numbers take room too
        if self.admit:
            self.admit(entry.size)
        with self._lock:
            self._entries[key] = entry
            self._note_need(key)
            self._shrink(self.budget, least=1)

    def begin_run(self) -> None:
        """Spare what is used from now on: a page that lost its own table midway would read it at every run."""
        with self._lock:
            self._needed = set()

    def shed(self, wanted: int) -> int:
        """Free about `wanted` bytes, oldest first, sparing what the latest run has used. Returns the bytes freed."""
        with self._lock:
            before = self.size
            self._shrink(before - wanted, least=0)
            return before - self.size

    def forget(self, digests: Collection[str]) -> None:
        """Drop whatever was made from some files."""
        with self._lock:
            for key in list(self._entries):
                if any(digest in key for digest in digests):
                    del self._entries[key]
                    if self._needed:
                        self._needed.discard(key)

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            if self._needed:
                self._needed.clear()

    def _note_need(self, key: str) -> None:
        if self._needed is not None:
            self._needed.add(key)

    def _shrink(self, size: int, least: int) -> None:
        spared = max(least, len(self._needed or ()))  # those that are needed are the most recently used
        while self.size > size and len(self._entries) > spared:
            self._entries.popitem()


class _ByteCounter:
    size = 0

    def write(self, data: Any) -> None:
        self.size += memoryview(data).nbytes


class _Sizer(pickle.Pickler):
    def __init__(self, counter: _ByteCounter) -> None:
        super().__init__(counter, protocol=5, buffer_callback=counter.write)
        self._counter = counter
        self._seen: dict[int, object] = {}

    def persistent_id(self, value: Any) -> int | None:
        """A column of text is asked its size, since pickling would copy it."""
        if not isinstance(value, ArrowExtensionArray):
            return None
        if id(value) not in self._seen:
            self._seen[id(value)] = value
            self._counter.size += value.nbytes
        return 0


def size_of(value: Any) -> int:
    """The bytes that a value holds, counted by pickling it to nowhere."""
    counter = _ByteCounter()
    _Sizer(counter).dump(value)
    return counter.size


shared = Cache(SHARED_BYTES)
lasting: dict[str, Any] = {}  # of the few studies that have no settings; remaking the eigenfaces takes 50 MB


def private() -> Cache:
    """This visitor's own cache."""
    if "cache" not in st.session_state:
        st.session_state["cache"] = Cache(VISITOR_BYTES)
    return st.session_state["cache"]
