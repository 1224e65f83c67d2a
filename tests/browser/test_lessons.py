"""Lessons, Play, the projector view and a phone, in a browser."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from prcore.paths import APP
from tests.browser.coursework import type_number
from tests.browser.harness import PHONE, Server, settle, visit
from tests.course import LESSON, SECRET, assignment, write_course
from ui.assets import web_file


@pytest.fixture(scope="module")
def course(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    write_course(folder, lines=LESSON, week3=assignment(2999))
    shutil.copytree(APP / ".streamlit", folder / ".streamlit")
    (folder / ".streamlit" / "secrets.toml").write_text(f'CASEBOOK_SECRET = "{SECRET}"')
    with Server((sys.executable, "-m", "streamlit", "run", str(APP / "streamlit_app.py")), folder) as server:
        yield server


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


@pytest.mark.sweep
def test_progress_and_a_discussion_outlast_a_reload_and_the_discussion_stays_in_the_browser(course, page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    visit(page, f"{course.url}/?lesson=lines")
    expect(page.get_by_text("Step 1 of 5")).to_be_visible()
    expect(page.get_by_text("The first weights")).to_have_count(0)
    page.get_by_text("It moves the line").click()
    expect(page.get_by_text("The first weights")).to_be_visible()
    page.get_by_text("Was your prediction right").click()
    expect(page.get_by_text("Your prediction was right.")).to_be_visible()
    press(page, "Go on to step 2")
    expect(page.get_by_text("Step 2 of 5")).to_be_in_viewport()
    page.get_by_label("Your answer").press_sequentially("No <b>sample</b> is wrong")
    page.reload()
    expect(page.get_by_label("Your answer")).to_have_value("No <b>sample</b> is wrong")
    press(page, "Back to step 1")
    expect(page.get_by_text("You predicted:")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("Step 2 of 5")).to_be_visible()
    page.get_by_role("link", name="Leave the lesson").click()
    expect(page.get_by_role("tab", name="Least squares")).to_be_visible()
    assert sent and not any(b"</b> is wrong" in frame for frame in sent)


@pytest.mark.sweep
def test_an_assignment_keeps_each_answer_and_gives_no_verdict(course, page):
    visit(page, f"{course.url}/linear_classifiers?lesson=week3&at=stopping")
    page.get_by_label("Your student number").fill("2023001")
    page.keyboard.press("Enter")
    page.get_by_label("Your answer").fill("It stops when nothing is wrong.")
    press(page, "Add to report")
    press(page, "Go on to step 3")
    page.get_by_label("Your answer").fill("1; 2; 3")
    press(page, "Go on to step 4")
    page.get_by_text("It cannot").click()
    expect(page.get_by_text("Your answer is saved")).to_be_visible()
    press(page, "Go on to step 5")
    page.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text("return 42")
    expect(page.get_by_text("Write the program: Write it (done)")).to_be_visible()
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_text("On the small example, your function returned")).to_be_visible(timeout=120_000)
    expect(page.get_by_text(re.compile("passes|The right answer|Show hint"))).to_have_count(0)
    visit(page, course.url)
    expect(page.get_by_text("(done)")).to_have_count(5)


def test_going_on_brings_the_top_of_each_step_into_view(course, page):
    page.set_viewport_size(PHONE)
    visit(page, f"{course.url}/fisher?lesson=fisher&at=best_direction")
    for position in (5, 6, 7):
        press(page, f"Go on to step {position}")
        expect(page.locator(".st-key-lesson_header")).to_be_focused()
        expect(page.get_by_text(f"Step {position} of 8")).to_be_in_viewport()


def test_the_next_student_at_a_computer_makes_their_own_predictions(course, page):
    predicted = page.get_by_text("You predicted:")
    visit(page, f"{course.url}/?lesson=lines")
    page.get_by_text("It moves the line").click()
    expect(predicted).to_be_visible()
    press(page, "Start the lesson again")
    expect(predicted).to_have_count(0)
    type_number(page, "1001")
    settle(page)
    page.get_by_text("It moves the line").click()
    expect(predicted).to_be_visible()
    settle(page)
    type_number(page, "1002", "No")
    expect(predicted).to_have_count(0)
    type_number(page, "1001")
    expect(predicted).to_be_visible()


def test_a_result_on_a_mistyped_numbers_data_is_no_longer_ticked(course, page):
    visit(page, f"{course.url}/linear_classifiers?lesson=week3&at=stopping")
    type_number(page, "2023010")
    page.get_by_label("Your answer").fill("It stops when nothing is wrong.")
    press(page, "Add to report")
    expect(page.get_by_text("Added to your lab report.")).to_be_visible()
    type_number(page, "2023001", "Yes, it is mine")
    visit(page, course.url)
    expect(page.get_by_text("(done)")).to_have_text(["Write the discussion: The end (done)"])


@pytest.mark.sweep
def test_play_runs_from_untrained_to_the_end_and_pause_stops_it(course, page):
    visit(page, f"{course.url}/linear_classifiers")
    press(page, "To the start")
    expect(page.get_by_text("The first weights")).to_be_visible()
    page.get_by_role("button", name="Play").click()
    page.wait_for_url(re.compile("step=2"))
    press(page, "Pause")
    paused = page.url
    page.wait_for_timeout(1200)  # time for two more steps
    assert page.url == paused and "step=9" not in paused
    page.get_by_role("button", name="Play").click()
    page.wait_for_url(re.compile("step=9"))
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_play_goes_on_when_a_drawing_is_cleared_up_after_the_next_has_begun(page):
    script = web_file("work_elements.js", "player.js").replace("export default", "window.draw =")
    page.add_script_tag(content=script)
    page.evaluate(
        """() => {
            window.asked = [];
            const setTriggerValue = (_, { step }) => asked.push(step);
            const words = { play: "Play", pause: "Pause", start: "To the start" };
            const parentElement = document.body;
            const show = (step) => draw({ parentElement, data: { step, last: 9, words }, setTriggerValue });
            show(0);
            document.querySelector(".primary").click();
            const clearUp = show(0);
            show(1);
            clearUp();
        }"""
    )
    page.wait_for_function("asked.join() === '1,2'", timeout=10_000)


@pytest.mark.parametrize("link", ["svm", "fisher?lesson=fisher&at=criterion"])
def test_the_projector_view_opens_with_the_whole_chart_in_view(link, course, page):
    visit(page, f"{course.url}/{link}")
    press(page, "Projector view")
    expect(page.locator(".stVegaLiteChart svg.marks").first).to_be_in_viewport(ratio=0.99)


def test_the_projector_view_gives_the_chart_the_screen_and_share_shows_a_code(course, page):
    page.set_viewport_size({"width": 1920, "height": 1080})
    visit(page, f"{course.url}/iris")
    press(page, "Projector view")
    chart = page.locator(".stVegaLiteChart svg.marks").first.bounding_box()
    assert chart["width"] > 0.65 * 1920 and chart["height"] > 0.7 * 1080
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    press(page, "Share")
    expect(page.get_by_alt_text("A QR code of the link")).to_be_visible()
    assert "projector" not in page.get_by_role("textbox", name="Link").input_value()


@pytest.mark.sweep
@pytest.mark.parametrize("link", ["iris", "svm", "linear_classifiers"])
def test_on_a_phone_each_slider_is_in_view_with_its_chart(link, course, page):
    page.set_viewport_size(PHONE)
    visit(page, f"{course.url}/{link}")
    chart = page.locator(".stVegaLiteChart").first
    chart.evaluate("chart => { chart.style.scrollMarginTop = '64px'; chart.scrollIntoView(); }")
    sliders = page.locator(".stSlider:visible").all()
    assert sliders
    for slider in sliders:
        slider.evaluate("slider => slider.scrollIntoView({ block: 'nearest' })")
        expect(slider).to_be_in_viewport(ratio=0.9)
        box = chart.bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= slider.bounding_box()["y"]


def test_a_slow_click_straight_after_typing_an_answer_counts(course, page):
    visit(page, f"{course.url}/linear_classifiers?lesson=week3&at=by_hand")
    type_number(page, "2023001")
    page.get_by_label("Your answer").fill("1; 2; 3")
    settle(page)
    page.get_by_role("button", name="Go on to step 4").click(delay=1500)
    expect(page.get_by_text("Step 4 of 5")).to_be_visible()
    press(page, "Back to step 3")
    expect(page.get_by_label("Your answer")).to_have_value("1; 2; 3")


def test_a_click_outside_an_answer_brings_its_feedback(course, page):
    visit(page, f"{course.url}/linear_classifiers?lesson=week3&at=by_hand")
    type_number(page, "2023001")
    page.get_by_label("Your answer").fill("1; 2; 3")
    page.get_by_text("Work one out.").click(delay=100)
    expect(page.get_by_text("Your answer is saved")).to_be_visible()
