"""A teacher's optional settings, from course.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from prcore.errors import InputError
from prcore.paths import APP
from prcore.text.lists import listed
from prcore.text.messages import msg
from ui.topics import HOME, SECTIONS, TOPICS, Topic

FILE = "course.toml"
_EXPECTED = {
    "title": (str, msg('In course.toml, “title” must be text in quotes, such as "Pattern recognition".')),
    "welcome": (str, msg("In course.toml, “welcome” must be text in quotes.")),
    "pages": (list, msg('In course.toml, “pages” must be a list of page names, such as ["iris", "report"].')),
    "uploads": (bool, msg("In course.toml, “uploads” must be true or false, without quotes.")),
}


@dataclass(frozen=True)
class Course:
    title: str = msg("Pattern Casebook")
    welcome: str = ""
    pages: list[str] | None = None  # all of them, in their usual sections
    uploads: bool = True

    @property
    def sections(self) -> dict[str, tuple[Topic, ...]]:
        if self.pages is None:
            return SECTIONS
        return {msg("This course"): tuple(TOPICS[stem] for stem in dict.fromkeys(self.pages) if stem != HOME.stem)}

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
        raise InputError(msg("course.toml is not in UTF-8. Save it again with that encoding.")) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_error(text, str(error))) from None
    for key, value in settings.items():
        _check_setting(key, value)
    for stem in settings.get("pages", ()):
        _check_page(stem)
    return Course(**settings)


def _check_setting(key: str, value: object) -> None:
    if key not in _EXPECTED:
        keys = listed(_EXPECTED)
        raise InputError(msg("course.toml has an unknown key, “{key}”. The keys are {keys}.", key=key, keys=keys))
    kind, complaint = _EXPECTED[key]
    if not isinstance(value, kind):
        raise InputError(complaint)


def _check_page(stem: object) -> None:
    if stem not in list(TOPICS):
        raise InputError(
            msg(
                "In course.toml, “pages” names “{name}”, which is not a page. Choose from {pages}.",
                name=stem,
                pages=listed(TOPICS),
            )
        )


def _syntax_error(text: str, error: str) -> str:
    """Name the last key at or before the line of the error."""
    lines = text.splitlines()
    if line := re.search(r"line (\d+)", error):
        lines = lines[: int(line[1])]
    keys = re.findall(r"(?m)^\s*(\w+)\s*[=:]", "\n".join(lines))
    if keys:
        return msg("course.toml cannot be read at the key “{key}”: {error}.", key=keys[-1], error=error)
    return msg("course.toml cannot be read: {error}.", error=error)
