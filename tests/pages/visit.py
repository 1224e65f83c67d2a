"""Opening a page under AppTest, with a view of the experiment that it drew."""

import ast
import re
from unittest.mock import patch

import numpy as np
from streamlit.testing.v1 import AppTest

from prcore.display.blocks import Chart, Figures, Formula, Pictures, Printout, Table, Text
from prcore.paths import APP
from ui.experiment import Experiment


def tabs_of(page):
    """The tab ids in a page's call of `topic`."""
    tree = ast.parse((APP / "pages" / f"{page}.py").read_text(encoding="utf-8"))
    calls = [n for n in ast.walk(tree) if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "topic"]
    return [key.value for call in calls for key in call.args[3].keys]


PAGES = sorted(path.stem for path in (APP / "pages").glob("*.py"))
TABS = [(page, tab) for page in PAGES for tab in tabs_of(page)]
# AppTest would spend most of each visit looking through the installed packages for components.
_NO_SCAN = patch("streamlit.components.v2.component_manager.BidiComponentManager.discover_and_register_components")


class Visit:
    """`Visit("iris", tab="regions", seed=3)` opens that link. `.app` is the AppTest, `.lab` the experiment."""

    def __init__(self, page, **link):
        self.app = AppTest.from_file(APP / "streamlit_app.py", default_timeout=180)
        self.app.switch_page(f"pages/{page}.py")
        self.app.query_params.update({id: str(value) for id, value in link.items()})
        self.lab = None
        self.run()

    def run(self):
        conduct = Experiment.conduct

        def watched(lab, experiment):
            self.lab = lab
            conduct(lab, experiment)

        with patch.object(Experiment, "conduct", watched), _NO_SCAN:
            self.app.run()
        assert not self.app.exception, "\n".join([self.app.exception[0].value, *self.app.exception[0].stack_trace])
        return self

    def control(self, id):
        return self.app.get_by_key(self.lab.link.widgets.drawn[self.lab.key(id)].key)

    def predict(self, choice=1):
        """In a lesson's step, this brings out the controls and the finding."""
        self.app.main.radio[0].set_value(str(choice))
        return self.run()

    def set(self, **values):
        """Move controls, and press the button that they are behind, if any."""
        if not self.lab.shows_finding:
            self.predict()
        for id, value in values.items():
            self.control(id).set_value(value)
        forms = {self.control(id).form_id for id in values}
        for button in self.app.form_submit_button:
            if button.form_id in forms:
                button.click()
        return self.run()

    @property
    def result(self):
        """What the last study returned."""
        return self.lab.calls[-1][1]

    @property
    def finding(self):
        return next(b.markdown for b in self.lab.blocks if isinstance(b, Text) and b.style == "finding")

    @property
    def advice(self):
        """The line on what to try."""
        return next(caption.value for caption in self.app.caption if "Try:" in caption.value)

    @property
    def text(self):
        """All the words and numbers that the experiment shows, and its warnings."""
        return "\n".join([*map(words_of, self.lab.blocks), *(warning.value for warning in self.app.warning)])

    def assert_sound(self, hint=None):
        """It shows a finding, and no number has gone bad. It may stop short only with a hint that matches `hint`."""
        if self.lab.hint or not any(isinstance(b, Text) and b.style == "finding" for b in self.lab.blocks):
            said = self.lab.hint or "\n".join(warning.value for warning in self.app.warning)
            assert hint and re.search(hint, said.replace("\\", "")), f"No finding, but: {said}"
        assert not self.app.error, self.app.error[0].value
        assert not re.search(r"\b(nan|inf|np\.float64|np\.int64)\b", self.text), self.text
        for chart in (block for block in self.lab.blocks if isinstance(block, Chart)):
            for name, columns in chart.data.items():
                numbers = [column for column in columns.values() if column.dtype.kind == "f"]
                assert all(np.isfinite(column).all() for column in numbers), (chart.alt, name)


def lesson_step(topic, id):
    return Visit(topic, lesson=topic, at=id)


def press(visit, label):
    """Press the one button that has this label."""
    (button,) = (button for button in visit.app.button if button.label.replace("\\", "") == label)
    button.click()
    return visit.run()


def upload(visit, name, data):
    box = visit.app.file_uploader[0]
    file = (name, data, "application/octet-stream")
    box.set_value([file] if box.accept_multiple_files else file)
    return visit.run()


def words_of(block):
    match block:
        case Text(text) | Formula(text) | Chart(alt=text):
            return text
        case Printout(title, text):
            return f"{title}\n{text}"
        case Figures(items):
            return "\n".join(f"{label}: {value}" for label, value in items)
        case Table(title, columns, rows):
            return "\n".join([title, *map(" | ".join, (columns, *rows))])
        case Pictures(title, items):
            return "\n".join([title, *(picture.caption for picture in items)])
