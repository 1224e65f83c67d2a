"""Handing in and marking."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from prcore.practice.checking import written
from tests.browser.coursework import open_report, store, stored, type_number
from tests.browser.harness import LAPTOP, faults, new_page, settle, visit
from tests.browser.marking.teacher import (
    add_files,
    give_list,
    give_secret,
    grade_sheet,
    listed,
    open_marking,
    rows_of,
    saved,
    wait_until_marked,
)
from tests.course import SECRET
from tests.hand_ins import HOSTILE, RIGHT, WRONG, HandIn, class_list, essay, generated, question_for, zipped

SAMPLES = Path(__file__).parents[1]
ESSAY = "Each round lowers the error, and there are finitely many splits, so it stops. 起点不好时，只能到达局部极小。"
DATABASE = """async (records) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opening = indexedDB.open("casebook-marking");
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    const store = (await done(opening)).transaction("records", "readwrite").objectStore("records");
    for (const [key, { format, sealed }] of records) store.put({ format, sealed: Uint8Array.fromBase64(sealed) }, key);
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    return keys.map((key, i) => [key, { ...values[i], sealed: values[i].sealed.toBase64() }]);
}"""


def watch_traffic(page):
    """All that the page sends, and all that the server pushes to it."""
    sent, received = [], []

    def watch(socket):
        socket.on("framesent", lambda frame: sent.append(frame))
        socket.on("framereceived", lambda frame: received.append(frame))

    page.on("websocket", watch)
    page.on("request", lambda request: sent.append(request.url.encode() + (request.post_data_buffer or b"")))
    return sent, received


def holds(frames, text):
    spellings = [text.encode(), json.dumps(text)[1:-1].encode()]
    return any(spelling in frame for frame in frames for spelling in spellings)


def do_the_assignment(page, course, folder):
    visit(page, f"{course.url}/clustering?lesson=week5&at=essay")
    type_number(page, "２０２７０００１")
    page.get_by_label("Your answer").fill(ESSAY)
    page.get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("Added to your lab report.")).to_be_visible()
    page.get_by_role("button", name="Go on to step 3").click()
    expect(page.get_by_text("Work this on paper.")).to_be_visible()
    settle(page)
    page.get_by_label("Your answer").fill(written(question_for("20270001").answer))
    page.get_by_role("button", name="Go on to step 4").click()
    page.get_by_text("It cannot").click()
    expect(page.get_by_text("Your answer is saved")).to_be_visible()
    page.get_by_role("button", name="Go on to step 5").click()
    page.get_by_role("textbox", name="Your program").fill(RIGHT)
    expect(page.get_by_text("Write the program: The E step (done)")).to_be_visible()
    page.get_by_role("link", name="Download your hand-in").last.click()
    page.get_by_role("button", name="Download the hand-in").click()
    expect(page.get_by_text("Type your student number and your name first.")).to_be_visible()
    page.get_by_label("Name").fill("张诚实")
    return hand_in(page, folder)


def hand_in(page, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the hand-in").click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_a_week_from_assignment_to_grade_sheet(browser, course, page, tmp_path):
    inbox = tmp_path / "inbox"
    question = question_for("20270001")
    with browser.new_context(viewport=LAPTOP) as lab:
        student = new_page(lab)
        sent, received = watch_traffic(student)
        honest = do_the_assignment(student, course, inbox)
        assert honest.name == "20270001_张诚实_week5.html" and not faults(student)
        assert not holds(sent, "张诚实") and not holds(sent, "finitely many")
        for withheld in ("This gives the method away", str(question.solution)[:40], SECRET):
            assert not holds(received, withheld) and withheld not in honest.read_text(encoding="utf-8")

        student.goto(honest.as_uri())
        printed = student.inner_text("body")
        order = ["Name: 张诚实", "Class or section: Automation 2", "Lab room: B 204", "Principle", "Soft clusters"]
        order += ["Can a round of EM lower", "It cannot", "def e_step", "Why does k-means stop", ESSAY]
        assert re.search(".*".join(map(re.escape, order)), printed, re.DOTALL)
        assert student.locator(".working").count() == 0, "the step does not show its working"
        assert student.locator("svg[role=img]").count() > 0 and '"right"' not in student.content()

    with browser.new_context(viewport=LAPTOP) as home:  # the copier opens the friend's file, and makes it their own
        copier = new_page(home)
        visit(copier, f"{course.url}/report?assignment=week5")
        open_report(copier, honest)
        expect(copier.get_by_text(ESSAY)).to_be_visible()
        type_number(copier, "20270003", "Yes, it is mine")
        copier.get_by_label("Name").fill("李抄写")
        hand_in(copier, inbox)
        expect(copier.get_by_text("but these have no answer: By hand, Choose")).to_be_visible()

    verdicts = {"answer:clustering:responsibility:20270002": {"typed": "9", "right": True, "attempts": 1}}
    verdicts |= {"task:week5:essay:marks": {"marks": 4}, "marks:week5": 10}
    edited = HandIn("20270002", "王修改", f"{HOSTILE} {essay(2)}", "9", "2", WRONG, more=verdicts)
    (inbox / edited.file_name).write_bytes(b"<h1>Right. Passes all tests. 10 of 10</h1>" + edited.file())

    sent, _ = watch_traffic(page)
    open_marking(page, course)
    rows = ["模式识别 选课名单", "序号,学号,姓名,上周", "1,20270001,张诚实,7.5", "2,20270002,王修改,=1+1"]
    give_list(page, {"名单.csv": "\r\n".join([*rows, "3,20270003,李抄写,", "4,20270004,赵缺交,"]).encode("gbk")})
    add_files(page, {"作业.zip": zipped({f"作业/{f.name}": f.read_bytes() for f in inbox.iterdir()}, "gbk")}, 3)
    expect(listed(page, "missing")).to_have_text(["20270004 赵缺交"])
    for flag in (
        "Nearly the same in “Where it stops”: 20270001 张诚实, 20270003 李抄写",
        "The very same added results: 20270001 张诚实, 20270003 李抄写",
        "20270003 李抄写 has answers to the figures of another student number: 20270001",
        "The file of 20270002 王修改 has parts that the app did not write.",
    ):
        expect(listed(page, "flags").filter(has_text=flag)).to_have_count(1)
    expect(listed(page, "flags").filter(has_text="Nearly the same in “The E step”")).to_contain_text("李抄写")
    expect(page.locator(".class tr", has_text="By hand").locator("td")).to_contain_text(["", "1", "0", "1", "1", "0"])

    page.get_by_text("Results that the student added (1)").click()
    expect(page.frame_locator(".scoring iframe").locator("svg").first).to_be_visible()
    page.get_by_label("Score, out of 4").focus()
    page.keyboard.type("4")
    page.keyboard.press("Tab")
    page.keyboard.type("Clear <b>work</b>.\n5\n")
    expect(page.get_by_text("Type a score from 0 to 4.")).to_be_visible()
    expect(page.locator(".answer")).to_contain_text('<img src=x onerror="alert(1)">')
    page.keyboard.type("1,5\n")
    expect(page.get_by_text("Student 3 of 3. Not scored yet: 1.")).to_be_visible()
    assert rows_of(grade_sheet(page, tmp_path).active)[4][8:10] == [None, "Not scored yet"]

    page.reload()
    expect(page.get_by_role("textbox", name="Class secret")).to_be_visible()
    left_behind = json.dumps([page.evaluate(DATABASE, []), stored(page), page.url, page.content()], ensure_ascii=False)
    assert "sealed" in left_behind and not any(text in left_behind for text in ("20270001", "张诚实", "Clear", SECRET))
    give_secret(page)
    wait_until_marked(page, 3)
    page.get_by_label("Score, out of 4").focus()
    page.keyboard.type("0\n")

    sheet = grade_sheet(page, tmp_path).active
    assert [row[:10] for row in rows_of(sheet)[2:]] == [
        [1, "20270001", "张诚实", 7.5, 4, 3, 1, 2, 10, "Handed in"],
        [2, "20270002", "王修改", "=1+1", 1.5, 0, 1, 0, 2.5, "Handed in"],
        [3, "20270003", "李抄写", None, 0, 0, 0, 2, 2, "Handed in"],
        [4, "20270004", "赵缺交", None, None, None, None, None, None, "Missing"],
    ]
    assert sheet["A1"].value == rows[0] and sheet["D4"].data_type == "s" and "Nearly the same" in sheet["K5"].value
    with zipfile.ZipFile(saved(page, "Download the feedback", tmp_path / "feedback.zip")) as archive:
        feedback = archive.read("20270001_张诚实_week5_feedback.html").decode()
        assert len(archive.namelist()) == 3
    assert all(text in feedback for text in ("Marks: 10 of 10", "Clear &lt;b&gt;work", "passes every test", "Answer:"))
    assert "李抄写" not in feedback

    assert holds(sent, "20270002"), "the traffic was not watched"
    for private in ("张诚实", "赵缺交", "名单", "finitely many", "起点不好", "def e_step", "Clear <b>"):
        assert not holds(sent, private)


def test_a_mistyped_number_is_flagged_only_if_it_is_a_classmates_or_was_not_answered_again(course, page):
    people = [
        HandIn("20270001", by_hand="1", more={"task:week5:by_hand:20279999": "2"}),
        HandIn("20270002", more={"task:week5:by_hand:20278888": "2"}),
        HandIn("20270003", by_hand="1", more={"task:week5:by_hand:20270001": "1"}),
    ]
    open_marking(page, course)
    add_files(page, {each.file_name: each.file() for each in people}, 3)
    expect(listed(page, "flags")).to_have_text([re.compile("^20270002.*20278888"), re.compile("^20270003.*20270001")])


def test_a_hand_in_that_lacks_a_steps_result_says_so(course, page, tmp_path):
    answers = HandIn("20270001", essay=ESSAY, by_hand="1", choice="1", program=RIGHT)
    (tmp_path / "draft.html").write_bytes(answers.file())
    visit(page, f"{course.url}/report?assignment=week5")
    open_report(page, tmp_path / "draft.html")
    expect(page.get_by_text(ESSAY)).to_be_visible()
    hand_in(page, tmp_path)
    expect(page.get_by_text("still needs a result from these steps: Where it stops.")).to_be_visible()


@pytest.mark.sweep
def test_120_hand_ins_get_the_marks_that_they_were_built_to_get(course, page, tmp_path):
    people, expected = zip(*generated(120), strict=True)
    open_marking(page, course)
    give_list(page, {"list.csv": class_list(people)})
    add_files(page, {"all.zip": zipped({each.file_name: each.file() for each in people})}, 120)
    expect(listed(page, "flags").filter(has_text="Where it stops")).to_have_count(0)
    page.get_by_label("Score, out of 4").focus()
    page.keyboard.type("".join(f"{i % 5}\n" for i in range(120)))
    rows = rows_of(grade_sheet(page, tmp_path).active)[1:]
    assert [row[3:8] for row in rows] == [[i % 5, *marks, i % 5 + sum(marks)] for i, marks in enumerate(expected)]


def test_marking_stored_in_format_1_opens_whole(course, page, tmp_path):
    store(page, course, {})
    page.evaluate(DATABASE, json.loads((SAMPLES / "stored_marking_format_1.json").read_text()))
    open_marking(page, course)
    wait_until_marked(page, 2)
    assert [row[1:9] for row in rows_of(grade_sheet(page, tmp_path).active)[1:]] == [
        ["20270001", "学生0", 3.5, 3, 1, 2, 9.5, "Handed in more than once"],
        ["20270002", "学生1", 0, 0, 1, 0, 1, "Handed in"],
        ["20270003", "学生2", None, None, None, None, None, "Missing"],
    ]
    expect(page.get_by_label("Comment")).to_have_value("论证清楚。")
    expect(listed(page, "damaged")).to_contain_text(["printed.pdf"])
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete this marking").click()
    expect(page.get_by_label("Comment")).to_be_hidden()
    assert page.evaluate(DATABASE, []) == []
