"""A teacher's optional settings, from course.toml."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from prcore.lessons.library import assignments
from prcore.paths import APP
from prcore.text.messages import msg
from prcore.toml_file import TEXT, TRUE_OR_FALSE, Expected, not_one_of, read_toml
from ui import language
from ui.topics import HOME, SECTIONS, TOPICS, Topic

FILE = "course.toml"
_KEYS = {
    "title": TEXT,
    "welcome": TEXT,
    "language": TEXT,
    "pages": Expected((list,), msg('Write a list of page names, such as ["iris", "report"].')),
    "weights": TEXT,
    "uploads": TRUE_OR_FALSE,
}


@dataclass(frozen=True)
class Course:
    title: str = msg("Pattern Casebook")
    welcome: str = ""
    pages: list[str] | None = None  # all of them, in their usual sections
    uploads: bool = True
    weights: str = ""  # the folder with the pretrained network's file, if it is not to be downloaded
    language: str = ""  # the browser's

    @property
    def sections(self) -> dict[str, tuple[Topic, ...]]:
        if self.pages is None:
            return SECTIONS
        return {msg("This course"): tuple(TOPICS[stem] for stem in self._stems if stem != HOME.stem)}

    def shows(self, stem: str) -> bool:
        """The course folder is listed only for a page that `pages` leaves out."""
        return self.pages is None or stem in self.pages or stem in self._stems

    @property
    def _stems(self) -> list[str]:
        """The pages that were listed, and those that assignments need."""
        needed = [lesson.page for lesson in assignments().values()]
        if needed:
            needed += ["report", "marking"]
        return list(dict.fromkeys([*(self.pages or ()), *needed]))


def course() -> Course:
    """The settings in the folder where the app was started, or else beside streamlit_app.py."""
    for path in (Path(FILE), APP / FILE):
        if path.is_file():
            return parse(path.read_bytes())
    return Course()


@lru_cache(maxsize=1)
def parse(data: bytes) -> Course:
    file = read_toml(FILE, data)
    file.check(_KEYS)
    for stem in file.values.get("pages", ()):
        if stem not in list(TOPICS):
            raise file.mistake("pages", not_one_of(stem, TOPICS))
    if (code := file.values.get("language")) and not language.nearest(code):
        raise file.mistake("language", not_one_of(code, language.offered()))
    return Course(**file.values)
