"""Work that was stored or downloaded earlier opens whole, and a file that was tampered with does no harm."""

import base64
import html
import json
import re
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from prcore.practice.checking import written
from prcore.practice.variants import makers
from tests.browser.coursework import (
    answer,
    download,
    fill_storage,
    open_practice,
    open_report,
    pin,
    store,
    stored,
    titles,
    type_number,
    wait_for_attempts,
)
from tests.browser.harness import LAPTOP, faults, new_page, visit

# The samples are never edited. A new format gets one of its own.
FORMAT_1 = json.loads(Path(__file__).with_name("stored_work_format_1.json").read_text(encoding="utf-8"))
FORMAT_2_FILE = Path(__file__).with_name("stored_work_format_2.json")
FORMAT_2_REPORT = Path(__file__).with_name("downloaded_report_format_2.html")

FORMAT_1_CHOICES = {
    ("eigenfaces", "known_face_or_not"): ("Person 1", "Person 2", "Person 3", "Stranger", "Not a face"),
    ("medical_diagnosis", "doubled_cost"): ("It narrows", "It stays the same", "It widens"),
    ("ore", "next_action"): ("Start a group", "Add to a group", "Merge two groups", "Skip the pair"),
    ("pca", "change_of_units"): ("It turns towards feature 2", "It stays where it is", "It turns towards feature 1"),
    ("svm", "adding_a_sample"): ("The machine stays as it is", "The margin narrows"),
    ("thyroid", "will_it_stop"): ("Yes, from any starting weights", "Only from lucky starting weights", "No, never"),
}


def old_answer(page, id, student, typed):
    record = {"id": id, "student": student, "topic": "", "typed": typed, "right": False, "attempts": 3, "title": ""}
    return {f"casebook:answer:{page}:{id}:{student}": json.dumps(record, separators=(",", ":"))}


# One browser that was used by the sample's student, by another, and by someone who gave no number.
SHARED = (
    FORMAT_1
    | old_answer("iris", "runs_needed", "2027002", "123")
    | old_answer("svm", "adding_a_sample", "2027002", "The margin narrows")
    | old_answer("iris", "runs_needed", "", "456")
)


def assert_sample_is_whole(page, folder):
    page.get_by_label("Print at full length").check()
    report = download(page, folder).read_text(encoding="utf-8").partition("<template")[0]
    page.get_by_label("Print at full length").uncheck()
    words = ["模式识别", "Test student", "2027001", "A dearer miss widens the region.", "Costs move the boundary."]
    words += ["$20,000", "between 0.6734 and 1.577", "Attempted", "<svg", "<math", "def judge"]
    assert [each for each in words if each not in report] == []


def upgraded(page, server, records):
    store(page, server, records)
    visit(page, f"{server.url}/report")
    expect(titles(page)).to_have_count(1)
    return stored(page)


def test_format_1_opens_whole_and_each_student_gets_their_own_answers(server, page, tmp_path):
    records = upgraded(page, server, SHARED)
    assert records["casebook:format"] == '"2"'
    assert all(records[key] == text for key, text in FORMAT_1.items() if key.split(":")[1] not in ("format", "answer"))
    assert_sample_is_whole(page, tmp_path)
    expect(page.get_by_text("Attempted (the version for no student number)")).to_be_visible()
    expect(page.get_by_role("cell", name="123")).to_have_count(0)

    page.get_by_text("Other students' work").click()
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.get_by_role("textbox", name="Student number")).to_have_value("2027002")
    expect(page.get_by_role("cell", name="123")).to_be_visible()
    expect(page.get_by_role("cell", name="The margin narrows")).to_be_visible()
    expect(titles(page)).to_have_count(0)


def test_every_choice_of_format_1_becomes_its_id(server, page):
    old = dict(FORMAT_1)
    expected = {}
    for (topic, id), texts in FORMAT_1_CHOICES.items():
        for student, (text, choice) in enumerate(zip(texts, makers(topic)[id].choices, strict=True)):
            old |= old_answer(topic, id, str(student), text)
            expected[f"answer:{topic}:{id}:{student}"] = choice
    records = {key.partition("/")[2]: json.loads(text) for key, text in upgraded(page, server, old).items()}
    assert {name: records[name]["typed"] for name in expected} == expected


def test_the_upgrade_loses_nothing_in_a_full_browser(server, page, tmp_path):
    whole = upgraded(page, server, SHARED)
    store(page, server, SHARED)
    fill_storage(page)
    visit(page, f"{server.url}/report")
    assert_sample_is_whole(page, tmp_path)
    page.evaluate("Object.keys(localStorage).filter(key => /^filler/.test(key)).map(key => delete localStorage[key])")
    visit(page, f"{server.url}/report")
    assert stored(page) == whole


STOP_WRITING = """
for (const method of ["setItem", "removeItem"]) {
    const real = Storage.prototype[method];
    Storage.prototype[method] = function (key, ...rest) {
        const left = Number(new URLSearchParams(window.name).get("writes") ?? Infinity);
        if (this === localStorage && key.startsWith("casebook:") && localStorage[key] !== (rest[0] ?? null)) {
            if (left === 0) throw new Error("The tab has closed.");
            if (left < Infinity) window.name = `writes=${left - 1}`;
        }
        return real.call(this, key, ...rest);
    };
}"""


@pytest.mark.sweep
def test_the_upgrade_carries_on_after_stopping_at_any_write(server, page):
    whole = upgraded(page, server, SHARED)
    page.add_init_script(STOP_WRITING)
    visit(page, f"{server.url}/glossary")
    for writes in range(20):
        page.evaluate("records => { localStorage.clear(); Object.assign(localStorage, records); }", SHARED)
        states = []
        for allowance in (f"writes={writes}", ""):
            page.evaluate("allowance => { window.name = allowance; window.casebookUnsaved?.clear(); }", allowance)
            page.get_by_role("link", name="Lab report").click()
            expect(titles(page)).to_have_count(1)
            states.append(stored(page))
            page.get_by_role("link", name="Glossary").click()
            expect(titles(page)).to_have_count(0)
        assert states[1] == whole, writes
        if states[0] == whole:
            break
    assert 5 < writes < 19


def test_format_2_opens_whole(server, page, tmp_path):
    sample = json.loads(FORMAT_2_FILE.read_text(encoding="utf-8"))
    store(page, server, sample)
    visit(page, f"{server.url}/report")
    assert_second_student_is_whole(page, tmp_path)
    type_number(page, "2027001", "No, I am another student")
    assert_sample_is_whole(page, tmp_path)


def test_a_report_of_format_2_opens_whole(server, page, tmp_path):
    visit(page, f"{server.url}/report")
    open_report(page, FORMAT_2_REPORT)
    assert_second_student_is_whole(page, tmp_path)


def assert_second_student_is_whole(page, folder):
    expect(page.get_by_label("Name")).to_have_value("Second student")
    report = download(page, folder).read_text(encoding="utf-8").partition("<template")[0]
    words = ["2027002", "误报更贵。", "$200,000", "between 0.735 and 1.515", "It widens", "Attempted", "<svg"]
    assert [each for each in words if each not in report] == []


def test_newer_work_is_left_alone(server, page, tmp_path):
    newer = FORMAT_1 | {"casebook:format": '"3"'}
    assert upgraded(page, server, newer) == newer
    page.get_by_label("Course").fill("Changed")
    expect(page.get_by_text("newer version of the app")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove").click()
    assert stored(page) == newer


def work_in(page):
    """The current student's records, whichever folder holds them."""
    records = {key.removeprefix("casebook:"): json.loads(text) for key, text in stored(page).items()}
    path = records.pop("current", "")
    return {key.removeprefix(path): value for key, value in records.items() if key.startswith(path) and key != "format"}


def test_work_goes_home_in_the_report_and_comes_back(browser, server, page, tmp_path):
    visit(page, f"{server.url}/medical_diagnosis")
    answer(page, written(open_practice(page, "2027001").answer))
    wait_for_attempts(page, 1)
    pin(page, f"{server.url}/medical_diagnosis?tab=risk")
    pin(page, f"{server.url}/medical_diagnosis?tab=roc")
    visit(page, f"{server.url}/report")
    page.get_by_role("button", name="Down", exact=True).first.click()
    page.get_by_label("Discussion").first.fill('Begun in the lab. </template><template id="casebook-draft">&amp;')
    page.get_by_label("What did you learn").fill("The lab's summary.")
    page.evaluate("localStorage['casebook:lesson:iris'] = JSON.stringify({step: 2})")  # a kind that is not known yet
    page.evaluate("localStorage['casebook:code:iris:posterior'] = JSON.stringify('x = 1')")
    from_the_lab = download(page, tmp_path, "lab.html")

    with browser.new_context(viewport=LAPTOP) as elsewhere:
        home = new_page(elsewhere)
        visit(home, f"{server.url}/report")
        open_report(home, from_the_lab)
        expect(home.get_by_text("The work in lab.html is now open.")).to_be_visible()
        assert work_in(home) == work_in(page)
        expect(titles(home)).to_contain_text(["ROC curve", "Minimum risk"])
        visit(home, f"{server.url}/medical_diagnosis?tab=estimate")
        home.get_by_text("Practice questions").click()
        expect(home.get_by_text("Right.", exact=True)).to_be_visible()
        home.get_by_role("button", name="Add to report").click()
        home.get_by_role("link", name="Lab report").click()
        expect(titles(home)).to_have_count(3)
        home.get_by_label("What did you learn").fill("Written at home.")
        from_home = download(home, tmp_path, "home.html")
        assert not faults(home)

    page.evaluate("localStorage['casebook:code:iris:posterior'] = JSON.stringify('x = 2')")
    before = stored(page)
    open_report(page, from_home)
    page.get_by_role("button", name="Cancel").click()
    assert stored(page) == before
    open_report(page, from_home)
    page.get_by_role("button", name="Keep both").click()
    expect(titles(page)).to_have_count(3)
    expect(page.get_by_label("What did you learn")).to_have_value("The lab's summary. \n\nWritten at home.")
    assert re.fullmatch(r"x = 2\n+# .*\nx = 1", work_in(page)["code:iris:posterior"])


def report_holding(path, records, format="2"):
    draft = html.escape(json.dumps({"format": format, "records": records}))
    path.write_text(f'<img src="/fetched"><template id="casebook-draft">{draft}</template><script>alert(1)</script>')
    return path


def packed(content):
    return base64.b64encode(zlib.compress(json.dumps(content).encode())).decode()


def test_a_file_that_is_no_report_changes_nothing(server, page, tmp_path):
    before = upgraded(page, server, FORMAT_1)
    (tmp_path / "report.pdf").write_bytes(b"%PDF-1.7\n\xff\xfe")
    (tmp_path / "cut.html").write_bytes(FORMAT_2_REPORT.read_bytes()[:-500])
    for file, message in (
        (tmp_path / "report.pdf", "report.pdf holds no draft"),
        (tmp_path / "cut.html", "cut.html is damaged or incomplete"),
        (report_holding(tmp_path / "later.html", {"field:name": "A"}, "3"), "later.html comes from a newer version"),
    ):
        open_report(page, file)
        expect(page.get_by_text(message)).to_be_visible()
    assert stored(page) == before


MARKUP = r"""<p onclick="alert(1)">Still here.</p><script>alert(2)</script><img src="/fetched" onerror="alert(3)">
<img srcset="/fetched 1x"><link rel="stylesheet" href="/fetched"><style>@import "/fetched";</style>
<meta http-equiv="refresh" content="0; /fetched"><iframe src="/fetched"></iframe><a href="/fetched">A link.</a>
<div style="background: url(/fetched)"></div><div style="background: \75rl(/fetched)"></div>
<table background="/fetched"><tr><td>A cell.</table><math href="/fetched"><mtext><style>/fetched</style></mtext></math>
<svg onload="alert(4)"><image href="/fetched"/><use href="/fetched#a"/><rect fill="url(/fetched#a)"/></svg>"""


def test_nothing_in_an_edited_report_runs_or_fetches(server, context, page, tmp_path):
    upgraded(page, server, FORMAT_1)
    happened = []
    context.on("request", lambda request: "fetched" in request.url and happened.append(request.url))
    context.on("dialog", lambda dialog: (happened.append(dialog.message), dialog.dismiss()))
    content = {"aim": MARKUP, "results": MARKUP + '<div class="chart"></div>', "script": "", "sources": []}
    entry = {"title": "<b>Edited</b>", "experiment": "a.b", "settings": [], "packed": packed(content)}
    records = {
        "field:number": "2027009",
        "entry:1": entry | {"charts": packed([{"data": {"url": "/fetched"}, "mark": "point"}])},
        "entry:2": entry | {"packed": packed("x" * 60_000_000)},
        "entry:3": entry | {"settings": 7},
        "answer:iris:runs_needed:2027009": {"typed": [], "right": "yes"},
        "order": "first",
        "format": "9",
        "current": "",
        "@1/field:name": "Someone else",
    }
    open_report(page, report_holding(tmp_path / "edited.html", records))
    expect(page.get_by_text("Damaged parts that were left out: 6.")).to_be_visible()
    expect(titles(page)).to_have_text(["1. <b>Edited</b>", "2. <b>Edited</b>"])
    page.get_by_text("Show the results").first.click()
    expect(page.locator("section.card iframe").content_frame.get_by_text("Still here.")).to_be_visible()
    file = download(page, tmp_path)
    assert not any(word in file.read_text(encoding="utf-8").partition("<template")[0] for word in ("fetched", "alert("))
    opened = new_page(context)
    opened.goto(file.as_uri())
    expect(opened.get_by_text("results of this experiment are damaged")).to_be_visible()
    assert happened == [] and not opened.problems
    type_number(page, "2027001", "No, I am another student")
    assert_sample_is_whole(page, tmp_path)
