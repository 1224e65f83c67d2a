"""Where the app and its data are: inside the package once installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
APP = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
DATASETS = APP / "datasets"
LESSONS = APP / "lessons"


def course_folder() -> Path:
    """A teacher's lessons and tables: `course` where the app was started, or else beside streamlit_app.py."""
    here = Path("course")
    return here.resolve() if here.is_dir() else APP / "course"
