"""A teacher's optional settings, from course.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from prcore.errors import InputError
from prcore.paths import APP
from prcore.text.lists import listed
from ui.topics import HOME, SECTIONS, TOPICS, Topic

FILE = "course.toml"
_EXPECTED = {
    "title": (str, 'text in quotes, such as "Pattern recognition"'),
    "welcome": (str, "text in quotes"),
    "pages": (list, 'a list of page names, such as ["iris", "report"]'),
    "uploads": (bool, "true or false, without quotes"),
}


@dataclass(frozen=True)
class Course:
    title: str = "Pattern Casebook"
    welcome: str = ""
    pages: list[str] | None = None  # all of them, in their usual sections
    uploads: bool = True

    @property
    def sections(self) -> dict[str, tuple[Topic, ...]]:
        if self.pages is None:
            return SECTIONS
        return {"This course": tuple(TOPICS[stem] for stem in dict.fromkeys(self.pages) if stem != HOME.stem)}

    def shows(self, stem: str) -> bool:
        return self.pages is None or stem in self.pages


def course() -> Course:
    """The settings in the folder where the app was started, or else beside streamlit_app.py."""
    for path in (Path(FILE), APP / FILE):
        if path.is_file():
            return parse(path.read_bytes())
    return Course()


@lru_cache(maxsize=1)
def parse(data: bytes) -> Course:
    try:
        text = data.decode("utf-8-sig")
        settings = tomllib.loads(text)
    except UnicodeDecodeError:
        raise InputError(f"{FILE} is not in UTF-8: save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{FILE} cannot be read{_near(text, str(error))}: {error}.") from None
    for key, value in settings.items():
        if key not in _EXPECTED:
            raise InputError(f"{FILE} has an unknown key, “{key}”. The keys are {listed(_EXPECTED)}.")
        if not isinstance(value, _EXPECTED[key][0]):
            raise InputError(f"In {FILE}, “{key}” must be {_EXPECTED[key][1]}.")
    for stem in settings.get("pages", ()):
        if stem not in list(TOPICS):
            raise InputError(f"In {FILE}, “pages” names “{stem}”, which is no page. Choose from {listed(TOPICS)}.")
    return Course(**settings)


def _near(text: str, error: str) -> str:
    """Name the last key at or before the line of a syntax error."""
    line = re.search(r"line (\d+)", error)
    keys = re.findall(r"(?m)^\s*(\w+)\s*[=:]", "\n".join(text.splitlines()[: int(line[1]) if line else None]))
    return f" at the key “{keys[-1]}”" if keys else ""
