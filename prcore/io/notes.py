"""Notes on a table's columns, which stay few however many columns there are."""

from collections import Counter

from prcore.text.messages import plural

_OF_A_KIND = 8


class Notes:
    def __init__(self) -> None:
        self._first: dict[str, list[str]] = {}
        self._counts: Counter[str] = Counter()

    def add(self, kind: str, note: str) -> None:
        self._counts[kind] += 1
        if self._counts[kind] <= _OF_A_KIND:
            self._first.setdefault(kind, []).append(note)

    def listed(self) -> list[str]:
        notes = []
        for kind, first in self._first.items():
            notes += first
            if more := self._counts[kind] - len(first):
                notes.append(plural("There is {n:,} more such note.", "There are {n:,} more such notes.", more))
        return notes
