"""One visitor's files. A file that another replaces stays on the shelf, so that a mistake can be undone."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from prcore.io.source import NamedBytes
from ui.server.cache import Cache

MOST_EARLIER = 2  # uploads that a slot can go back to

Files = tuple[NamedBytes, ...]


@dataclass
class Slot:
    """The files that came in through one uploader."""

    files: Files = ()
    earlier: list[Files] = field(default_factory=list)  # the oldest first
    fallback: Files = ()  # what comes back if `files` are new and turn out to be of no use
    tried: bool = False
    usable: bool = True
    complaint: str = ""  # why the last upload was not taken
    lost: bool | None = None  # whether its files went with an earlier visit; None until that is known
    round: int = 0  # a new round empties the slot's upload widget

    def put(self, files: Files) -> None:
        """Use these files from now on."""
        if self.tried or not self.fallback:
            self.fallback = self.files if self.usable else ()
        if self.files and self.usable:
            self.earlier.append(self.files)
        self.earlier = [each for each in self.earlier if identity(each) != identity(files)]
        self.files = files
        self.tried = False
        self.usable = True
        self.complaint = ""
        self.lost = False
        del self.earlier[:-MOST_EARLIER]

    def accept(self) -> None:
        self.tried = True
        self.usable = True
        self.fallback = ()

    def reject(self) -> bool:
        """Go back to the files that these replaced, if these are new. True if the slot changed."""
        if self.tried:
            return False
        self.tried = True
        self.usable = False
        fallback = self.fallback
        if not fallback:
            return False
        self.put(fallback)
        self.accept()
        return True

    def remove(self, files: Files) -> None:
        """Keep nothing of these files, whether they are in use or earlier ones."""
        if files == self.files:
            self.earlier = [each for each in self.earlier if not any(file in files for file in each)]
            self.files = ()
        else:
            self.earlier = [each for each in self.earlier if each != files]
        if not self.files or self.fallback == files:
            self.fallback = ()
        self.complaint = ""


class Shelf:
    def __init__(self, visit: str, results: Cache) -> None:
        self.visit = visit
        self.results = results  # of the work on these files
        self.slots: dict[str, Slot] = {}

    def slot(self, name: str) -> Slot:
        return self.slots.setdefault(name, Slot())

    @property
    def files_in_use(self) -> list[NamedBytes]:
        return [file for slot in list(self.slots.values()) for file in slot.files]

    @property
    def every_file(self) -> list[NamedBytes]:
        distinct = {}
        for slot in list(self.slots.values()):
            for files in (slot.files, slot.fallback, *slot.earlier):
                distinct.update({id(file): file for file in files})
        return list(distinct.values())

    @property
    def size(self) -> int:
        """The bytes of the files and of the results."""
        return size_of_files(self.every_file) + self.results.size

    def forget_results(self, files: Files) -> None:
        """Drop what was made from some files, but for those that a slot is using."""
        digests = {file.digest for file in files}
        self.results.forget(digests - {file.digest for file in self.files_in_use})

    def drop_earlier(self) -> bool:
        """Give up one upload that the visitor could have gone back to. False if there is none to spare."""
        for slot in self.slots.values():
            for files in slot.earlier:
                if files is not slot.fallback:
                    slot.earlier.remove(files)
                    return True
        return False

    def clear(self) -> None:
        self.slots = {}
        self.results.clear()


def size_of_files(files: Iterable[NamedBytes]) -> int:
    return sum(len(file.data) for file in files)


def identity(files: Files) -> int:
    """The same for uploads with the same names and contents."""
    return hash(tuple((file.name, file.digest) for file in files))
