"""The lessons on offer: ours, and those in the course folder. One of the teacher's replaces ours of the same name."""

from functools import lru_cache
from pathlib import Path

from prcore.errors import InputError
from prcore.lessons.file import read_lesson
from prcore.lessons.lesson import Lesson
from prcore.paths import LESSONS, course_folder
from prcore.text.messages import msg


def course_files() -> dict[str, Path]:
    """By name. Editors and macOS leave files that begin with a dot."""
    return {path.stem: path for path in sorted(course_folder().glob("[!.]*.toml"))}


def lesson_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LESSONS.glob("*.toml"))} | course_files()


def lesson_named(name: str) -> Lesson:
    """Raises InputError if there is none, or if its file has a mistake."""
    path = lesson_files().get(name)
    if path is None:
        raise InputError(msg("There is no lesson called “{name}”. Check the link.", name=name))
    found = _read(path)
    if isinstance(found, str):
        raise InputError(found)
    return found


def lessons() -> dict[str, Lesson]:
    """Every lesson whose file has no mistake, by name."""
    return _sound(lesson_files())


def course_lessons() -> dict[str, Lesson]:
    return _sound(course_files())


def assignments() -> dict[str, Lesson]:
    return {name: lesson for name, lesson in course_lessons().items() if lesson.due}


def mistakes() -> list[str]:
    """What is wrong with the teacher's files."""
    return [found for found in map(_read, course_files().values()) if isinstance(found, str)]


def _sound(files: dict[str, Path]) -> dict[str, Lesson]:
    found = {name: _read(path) for name, path in files.items()}
    return {name: lesson for name, lesson in found.items() if isinstance(lesson, Lesson)}


def _read(path: Path) -> Lesson | str:
    """The lesson, or its mistake. A file is read again only when it changes."""
    try:
        status = path.stat()
        return _read_version(path, (status.st_mtime_ns, status.st_size))
    except OSError as error:
        return msg("{file} cannot be read: {error}.", file=path.name, error=error.strerror)


@lru_cache(maxsize=500)
def _read_version(path: Path, version: tuple[int, int]) -> Lesson | str:
    try:
        return read_lesson(path)
    except InputError as mistake:
        return str(mistake)
