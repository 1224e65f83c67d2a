"""Writing a method in the browser, in real Pyodide."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from prcore.exercises import runtime
from prcore.exercises.exercise import exercises_of
from tests.browser.harness import LAPTOP, PHONE, new_page, settle, visit
from tests.exercises.solution import EXERCISES, assert_judged_rightly, attempt_at, solution_of

SCORES = exercises_of("pca")["scores"]


@pytest.fixture(scope="module", autouse=True)
def fetched():
    if not runtime.folder().is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run python -m prcore.exercises.runtime first.")


def open_exercise(page, server):
    visit(page, f"{server.url}/pca?tab=write&exercise=scores")
    expect(page.get_by_text("Python is ready")).to_be_visible(timeout=120_000)


def editor(page):
    return page.get_by_role("textbox", name="Your program")


def run_program(page, source):
    editor(page).fill(source)
    editor(page).press("Control+Enter")


@pytest.fixture(scope="module")
def pyodide(browser, server):
    """Runs programs in the page's own sandbox."""
    with browser.new_context(viewport=LAPTOP) as context:
        page = new_page(context)
        open_exercise(page, server)
        yield lambda *request: page.evaluate("request => casebookSandbox.run(...request, 2e6)", list(request))


@pytest.mark.sweep
def test_every_exercise_is_judged_rightly_in_pyodide(pyodide):
    for page, id in EXERCISES:
        assert_judged_rightly(page, id, pyodide)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("loop", "line"),
    [
        ("while True: pass", 2),
        ("while True:\n        try: [i for i in range(9)]\n        except: pass", None),
        ("sum(iter(int, 1))", 0),
    ],
)
def test_an_endless_loop_stops_and_the_next_run_works(pyodide, loop, line):
    advice = attempt_at(SCORES, f"def project(*_):\n    {loop}", pyodide).first_failure.advice
    assert "ran for too long" in advice and (not line or f"line {line}" in advice)
    assert attempt_at(SCORES, solution_of("pca", "scores").program(), pyodide).first_failure is None


def test_a_program_reaches_no_storage_and_no_network(pyodide):
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.path)
            self.send_error(404)

    def evaluate(script):
        source = f"from pyodide.code import run_js\nproject = lambda: run_js({'(() => {' + script + '})()'!r})"
        return pyodide(source, "project", [[]])[-1]

    with HTTPServer(("127.0.0.1", 0), Listener) as listener:
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{listener.server_port}"
        assert (
            evaluate("return [origin, typeof localStorage, typeof document].join()")["value"]
            == "null,undefined,undefined"
        )
        assert "SecurityError" in evaluate("indexedDB.open('casebook-runtime')")["error"]
        evaluate(f"""
            self.tries = [];
            const note = (promise) => promise.then(() => tries.push("reached"), () => tries.push("refused"));
            note(fetch("{address}/fetch", {{ mode: "no-cors" }}));
            note(import("{address}/import"));
            const socket = new WebSocket("ws{address[4:]}");
            note(new Promise((onopen, onerror) => Object.assign(socket, {{ onopen, onerror }})));
        """)
        request = f"const r = new XMLHttpRequest(); r.open('GET', '{address}/xhr', false); r.send();"
        assert "NetworkError" in evaluate(request)["error"]
        for _ in range(200):
            if (tries := evaluate("return tries.join()")["value"]).count(",") == 2:
                break
        listener.shutdown()
    assert tries == "refused,refused,refused" and not heard


def test_an_exercise_from_start_to_report(server, page, tmp_path):
    downloads = []
    page.on("request", lambda request: "/component/" in request.url and downloads.append(request.url))
    visit(page, f"{server.url}/pca")
    assert not downloads
    open_exercise(page, server)
    expect(page.get_by_role("button", name="Add to report")).to_be_disabled()
    page.get_by_role("button", name="Show hint 1").click()
    expect(page.get_by_role("button", name="Show hint 2")).to_be_visible()

    editor(page).press("Control+End")
    editor(page).press("Shift+Tab")
    editor(page).press("Tab")
    page.keyboard.type("print('rows', len(X))\nreturn X @ axis.T")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_text("caused an error. NameError")).to_be_visible()
    expect(page.locator(".faulty")).to_contain_text("return X @ axis.T")
    expect(page.locator("pre", has_text="rows 3")).to_be_visible()

    fetched_once = len(downloads)
    page.reload()
    expect(editor(page)).to_contain_text("return X @ axis.T")
    solution = solution_of("pca", "scores")
    run_program(page, solution.program(solution.mistakes["uncentred"]))
    expect(page.get_by_text("Subtract the mean before you project")).to_be_visible(timeout=120_000)
    expect(page.locator("svg.marks", has_text="From your function")).to_be_visible()
    assert len(downloads) == fetched_once and "project" not in page.url

    run_program(page, solution.program() + "# <b>mine</b>")
    expect(page.get_by_text("Your function passes all 6 tests")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as .py").click()
    download.value.save_as(tmp_path / "mine.py")
    checked = subprocess.run(
        [sys.executable, "-I", "mine.py"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert checked.stdout.count("Passed") == 6

    page.get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("Added to your lab report")).to_be_visible()
    visit(page, f"{server.url}/report")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    download.value.save_as(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("pre", has_text="# <b>mine</b>")).to_contain_text("def project")
    expect(page.get_by_role("cell", name="Passed")).to_have_count(6)
    expect(page.locator("svg", has_text="From your function")).to_be_visible()


@pytest.mark.sweep
def test_each_student_has_their_own_program(server, page):
    open_exercise(page, server)
    page.locator("summary", has_text="Practice questions").click()
    number = page.get_by_label("Your student number")
    number.fill("1001")
    number.blur()
    settle(page)
    run_program(page, solution_of("pca", "scores").program())
    expect(page.get_by_text("Your function passes all")).to_be_visible()
    for language in ("中文", "English"):  # the editor is built again, and the results stay
        page.get_by_text(language, exact=True).click()
        settle(page)
    expect(page.get_by_text("Your function passes all")).to_be_visible()
    number.fill("1002")
    number.blur()
    page.get_by_role("button", name="No, I am another student").click()
    expect(editor(page)).to_contain_text("Write your code here")
    expect(page.get_by_text("Your function passes all")).to_be_hidden()
    assert page.evaluate("localStorage['casebook:code:pca:scores']").count("scores[i, j]") == 1


def test_on_a_phone_the_example_does_not_cover_the_editor(server, page):
    page.set_viewport_size(PHONE)
    visit(page, f"{server.url}/svm?tab=write")
    panel = page.locator(".st-key-experiment .stColumn").first
    box = panel.bounding_box()
    assert box["y"] + box["height"] <= editor(page).bounding_box()["y"]
    page.get_by_role("tab").first.click()
    expect(panel).to_have_css("position", "sticky")
