import os

import pytest

from prcore.exercises import runtime
from tests.browser.marking.teacher import class_server


@pytest.fixture(scope="module")
def course(browser, tmp_path_factory):
    if not runtime.folder().is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run python -m prcore.exercises.runtime first.")
    with class_server(tmp_path_factory.mktemp("class")) as server:
        yield server
