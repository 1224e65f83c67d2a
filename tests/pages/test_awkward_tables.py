"""Every tab that offers "Your table", on an ordinary table and on awkward ones."""

import contextlib
import io
import re

import numpy as np
import pandas as pd
import pytest

from prcore.display import output
from prcore.display.blocks import Figures, Formula, Text
from tests.pages.visit import PAGES, Visit, tabs_of
from tests.pages.your_table import paste
from ui.coursework.report import entry_of
from ui.server import cache as caches

pytestmark = pytest.mark.sweep

LINK = {"data": "yours", "network": "data"}
MARK = "zq"  # in every name of these tables, and in no word of the app
MARKUP = ["**zq** [a](b)", "$zq_1^2$ }{ 50%", r"<b>zq</b> \frac & #"]
RAW = re.compile(r"zq\*\* \[|zq_1\^|<b>zq|\}\{ 50")  # what only an unescaped name has
RAW_IN_LATEX = re.compile(r"zq_1\^|\}\{ 50|\\frac & #|[_^]\\text\{\}")  # or a name as a subscript with no braces
WITHOUT_TABLES = {"home", "glossary", "report", "marking", "medical_diagnosis", "noisy_letters", "eigenfaces", "dct"}
WITHOUT_TABLES |= {"classify_table", "cluster_table", "classify_images"}
LABS = [page for page in PAGES if page not in WITHOUT_TABLES]


def table(n=60, classes=3, features=4):
    rng = np.random.default_rng(1)
    codes = np.arange(n) % classes
    X = 10 + rng.normal(size=(n, features)) + 2 * rng.normal(size=(classes, features))[codes].clip(-2, 2)
    frame = pd.DataFrame(X.round(3), columns=[f"zq{i} (mm)" for i in range(1, features + 1)])
    return frame.assign(zqclass=[f"zq kind {code}" for code in codes])


def in_units(*factors, offset=0):
    frame = table()
    frame.iloc[:, :4] = frame.iloc[:, :4] * np.array(factors) + offset
    return frame


def named(features, classes):
    frame = table().set_axis([*features, "zq4", "class"], axis=1)
    return frame.assign(**{"class": classes * 20})


def with_gaps():
    frame = table()
    for row in range(0, 60, 7):
        frame.iloc[row, row % 5] = np.nan
    return frame


def with_a_lone_row():
    frame = table(classes=2)
    frame.loc[5, "zqclass"] = "zq a lone one"
    return frame


# These must give a finding.
USABLE = {
    "ordinary": table,
    "huge units": lambda: in_units(1e9, 1e9, 1e9, 1e9),
    "tiny units": lambda: in_units(1e-9, 1e-9, 1e-9, 1e-9),
    "mixed units": lambda: in_units(1e6, 1e-6, 1, 1e3),
    "far from 0": lambda: in_units(1, 1, 1, 1, offset=1e6),
    "markup": lambda: named(MARKUP, MARKUP),
    "Chinese": lambda: named(["zq长度（毫米）", "zq宽度（毫米）", "zq厚度（毫米）"], ["zq甲类", "zq乙类", "zq丙类"]),
    "the app's own words": lambda: named(["Class", "Sample", "y"], ["Boundary", "Class", "Mean"]),
    "gaps": with_gaps,
    "a constant column": lambda: table(features=5).assign(**{"zq1 (mm)": 7.0}),
    "30 classes": lambda: table(600, classes=30),
    "50,000 rows": lambda: table(50_000),
}
# These may stop with a hint.
DEGENERATE = {
    "one class": lambda: table(classes=1),
    "no label": lambda: table().drop(columns="zqclass"),
    "a class of one row": with_a_lone_row,
    "four rows": lambda: table(4, classes=2, features=2),
    "two features, one constant": lambda: table(features=2).assign(**{"zq2 (mm)": 7.0}),
    "every row alike": lambda: table(12, 2, 2).assign(**{"zq1 (mm)": 1.5, "zq2 (mm)": 7.0}),
}
TABLES = USABLE | DEGENERATE


def as_spectra(frame):
    """Sixteen wavelengths, each a noisy mixture of the table's columns of numbers."""
    numbers = frame.select_dtypes("number")
    rng = np.random.default_rng(2)
    mixed = numbers.to_numpy() @ rng.uniform(size=(numbers.shape[1], 16))
    noisy = mixed + 0.05 * np.nanstd(mixed) * rng.normal(size=mixed.shape)
    spectra = pd.DataFrame(noisy, columns=range(1100, 1164, 4)).map(lambda value: float(f"{value:.9g}"))
    return spectra.join(frame.select_dtypes(exclude="number"))


def tabs_on(page, frame):
    """Give the table once, and open each tab of the page."""
    tabs = tabs_of(page)
    visit = paste(Visit(page, tab=tabs[0], **LINK), as_spectra(frame) if page == "spectra" else frame)
    for tab in tabs:
        visit.app.query_params["tab"] = tab
        assert visit.run().lab.private, tab
        yield tab, visit


def markdown_of(visit):
    for block in visit.lab.blocks:
        if isinstance(block, Text):
            yield block.markdown
        elif isinstance(block, Figures):
            yield from (text for item in block.items for text in item)
    app = visit.app
    yield from (each.value for each in (*app.caption, *app.warning))
    for widgets in (app.slider, app.select_slider, app.number_input, app.selectbox, app.toggle, app.button):
        yield from (widget.label for widget in widgets)


def check(visit, may_stop):
    visit.assert_sound("." if may_stop else None)
    assert MARK not in str(dict(visit.app.query_params))
    assert not [key for key in caches.shared._entries if MARK in key or "pasted.txt" in key]
    assert not [text for text in markdown_of(visit) if RAW.search(text)]
    assert not [block for block in visit.lab.blocks if isinstance(block, Formula) and RAW_IN_LATEX.search(block.latex)]
    if not visit.lab.hint:
        assert entry_of(visit.lab, ())["packed"]
        assert "pasted" in visit.text  # the page says where the rows come from
        assert len(visit.lab.data())


@pytest.mark.parametrize("page", LABS)
@pytest.mark.parametrize("name", TABLES)
def test_every_tab_takes_the_table(page, name):
    failures = []
    for tab, visit in tabs_on(page, TABLES[name]()):
        try:
            check(visit, may_stop=name in DEGENERATE)
        except AssertionError as failure:
            failures.append(f"{tab}: {str(failure)[:600]}")
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)


@pytest.mark.parametrize("page", LABS)
def test_every_script_runs_with_no_file_beside_it(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(output, "as_png", lambda block: b"")
    for tab, visit in tabs_on(page, named(MARKUP, MARKUP)):
        names = {"__name__": "__main__"}
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(visit.lab.script, "script.py", "exec"), names)
        assert str(names["result"]) == str(visit.result), tab


@pytest.mark.parametrize(("page", "tab"), [(page, tab) for page in LABS for tab in tabs_of(page)])
def test_the_rows_that_the_grid_starts_from_can_be_used_as_they_are(page, tab):
    visit = Visit(page, tab=tab, **LINK)
    editing = visit.lab.key("editing")  # a wide grid is folded away
    visit.app.session_state[editing] = True
    visit.run().app.get_by_key(visit.lab.key("grid.use")).click()
    visit.app.session_state[editing] = True
    visit.run().assert_sound()
    assert visit.lab.private
