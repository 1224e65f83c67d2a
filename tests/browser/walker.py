"""A reader who uses a page at random, by mouse, and checks it after each step."""

import json
import random
import time
from pathlib import Path

import pytest

from tests.browser.harness import faults, settle

INPUTS = Path(__file__).parents[1] / "inputs"
TABLES = ["tables/clean.csv", "tables/id_columns.csv", "tables/second_sheet_offset.xlsx", "tables/header_only.csv"]
PICTURES = ["images/clean.png", "images/mac_finder.zip", "images/exif_rotated.jpg", "tables/clean.csv"]

SHOWN = """box => {
    if (!box) return ["absent", null];
    const all = (selector) => [...box.querySelectorAll(selector)];
    const input = box.querySelector("input");
    const kind = box.querySelector("[data-testid]")?.dataset.testid;
    if (kind === "stSlider") return [kind, [Number(input.value), all("[data-testid$=ThumbValue]")[0].textContent]];
    if (kind === "stNumberInput") return [kind, input.value === "" ? null : Number(input.value)];
    if (kind === "stCheckbox") return [kind, input.checked];
    if (kind === "stMultiSelect") return [kind, all("[data-tag]").map((tag) => tag.ariaLabel)];
    if (kind === "stButtonGroup") return [kind, all("button[data-selected]").map((each) => each.textContent)];
    return [kind, input?.value];
}"""


class Walker:
    def __init__(self, page, seed):
        self.page = page
        self.random = random.Random(seed)
        self.steps = []
        self.earlier = {}  # the value that each control had, by its id and its options, default and subject
        self.record = None

    def box(self, id):
        return self.page.locator(f'.stElementContainer[class*="-{self.record["used"][id]["serial"]} "]')

    def shown(self, id):
        return self.box(id).evaluate_all(f"boxes => ({SHOWN})(boxes[0])")

    def disagreement(self):
        """The first control that does not show what the result used."""
        texts = self.page.locator("#record").all_text_contents()
        if len(texts) != 1:
            return "There is no result."
        self.record = json.loads(texts[0])
        for id, used in self.record["used"].items():
            kind, shown = self.shown(id)
            if kind == "stSlider":
                agrees = shown[1] == used["label"] if used["label"] else shown[0] == pytest.approx(used["value"])
            elif kind == "stNumberInput":
                agrees = shown == pytest.approx(used["value"])
            elif isinstance(shown, list):
                agrees = sorted(shown) == (used["value"] if used["label"] is None else [used["label"]])
            else:
                agrees = shown == (used["value"] if used["label"] is None else used["label"])
            if not agrees:
                return f"{id} shows {shown}, but the result used {used['label'] or used['value']}."
        return None

    def check(self, after_run=None):
        deadline = time.monotonic() + 60
        while True:
            settle(self.page)
            problem = self.disagreement()
            if not problem and self.record["run"] == after_run:
                problem = "The page did not answer."
            if not problem or time.monotonic() > deadline:
                break
        errors = self.page.get_by_test_id("stAlertContentError").all_inner_texts()
        assert not (problem or errors or faults(self.page)), (problem, errors, faults(self.page), self.steps)
        for id, used in self.record["used"].items():
            was = self.earlier.setdefault((id, used["situation"]), used["value"])
            assert used["value"] == was, (f"{id} changed from {was} to {used['value']} unasked.", self.steps)

    def forget(self, id=None):
        self.earlier = {key: value for key, value in self.earlier.items() if id is not None and key[0] != id}

    def reveal(self, element):
        """Open the folded sections round an element, outermost first."""
        closed = element.locator("xpath=ancestor::details[not(@open)]/summary")
        while closed.count():
            closed.first.click()
            settle(self.page)

    def step(self):
        actions = [self.move] * 8 + [self.change_tab, self.press, self.upload, self.hurry] * 2
        while True:
            action = self.random.choice([*actions, self.back, self.reload, self.open_code])
            run = self.record["run"]
            self.steps.append(action.__name__)
            answered = action()
            if answered is not None:
                return self.check(run if answered else None)
            self.steps.pop()

    # Each action returns None if it cannot be done here, and otherwise whether the server must answer it.

    def move(self):
        if not self.record["used"]:
            return None
        id = self.random.choice(list(self.record["used"]))
        self.steps[-1] += f" {id}"
        box = self.box(id)
        self.reveal(box)
        kind, before = self.shown(id)
        submit = box.locator("xpath=ancestor::*[@data-testid='stForm']").get_by_test_id("stFormSubmitButton")
        button = submit.locator("button").element_handle() if submit.count() else None
        getattr(self, f"use_{kind}")(box)
        self.forget(id)
        if button:
            button.click()
        after = self.shown(id)[1]
        self.steps[-1] += f" to {after}"
        return bool(button) or after not in (before, None)

    def use_stSlider(self, box):
        track = box.get_by_role("group")
        size = track.bounding_box()
        track.click(position={"x": size["width"] * self.random.uniform(0.04, 0.96), "y": size["height"] / 2})

    def use_stNumberInput(self, box):
        field = box.locator("input")
        if self.random.random() < 0.3:
            value = field.input_value()
            field.fill("")
            field.blur()
            assert field.input_value() == value, ("An emptied box took another value.", self.steps)
        else:
            field.click()
            field.press("ArrowDown" if field.input_value() == field.get_attribute("max") else "ArrowUp")

    def use_stTextInput(self, box):
        box.locator("input").fill(self.random.choice(["oak", "ash", "*x*"]))
        box.locator("input").blur()

    def use_stCheckbox(self, box):
        box.locator("label").click()

    def use_stButtonGroup(self, box):
        self.random.choice(box.locator("button[data-variant]").all()).click()

    def use_stSelectbox(self, box):
        options = self.page.get_by_role("option")
        box.scroll_into_view_if_needed()
        for _ in range(3):  # a menu closes if the page scrolls, as it may for the click itself
            settle(self.page)
            if options.count():
                break
            box.get_by_role("button", name="Open", exact=True).click()
        options.first.wait_for(timeout=20_000)
        options.nth(self.random.randrange(min(options.count(), 7))).click()

    def use_stMultiSelect(self, box):
        if tags := box.locator("[data-tag] button").all():
            self.random.choice(tags).click()
        else:
            self.use_stSelectbox(box)
        self.page.keyboard.press("Escape")

    def change_tab(self):
        tabs = self.page.get_by_role("tablist").first.locator('[role=tab][aria-selected="false"]')
        tabs.nth(self.random.randrange(tabs.count())).click()
        return True

    def hurry(self):
        """Move a control, and go to another tab while the server is still at work on it."""
        return None if self.move() is None else self.change_tab()

    def press(self):
        """Back, Next, Reset or a preset."""
        own = f'[class*="-{self.record["tab"]}-"] [data-testid=stButton] button:enabled'
        buttons = [*self.page.locator(own).all(), self.page.get_by_role("button", name="Reset").first]
        button = self.random.choice(buttons)
        self.reveal(button)
        self.steps[-1] += f" {button.inner_text().split()[-1]}"
        stepping = button.evaluate("each => each.closest('[class*=st-key-]')?.className.match(/-(\\w+)-(back|next) /)")
        self.forget(stepping[1] if stepping else None)
        button.click()
        return True

    def upload(self):
        inputs = self.page.locator("input[type=file]:not([webkitdirectory])").all()
        if not inputs:
            return None
        file = self.random.choice(TABLES if "_table" in self.page.url else PICTURES)
        self.steps[-1] += f" {file}"
        self.random.choice(inputs).set_input_files(INPUTS / file)
        if self.random.random() < 0.4:
            return self.change_tab()
        self.page.wait_for_timeout(500)  # a file of the wrong type is turned away with no word to the server
        return False

    def back(self):
        if "?" not in self.page.url:
            return None
        self.forget()
        self.page.go_back()
        return True

    def reload(self):
        if self.record["private"]:
            self.forget()  # what was set during an upload goes with it
        else:
            self.earlier = {(id, now["situation"]): now["value"] for id, now in self.record["used"].items()}
        self.page.reload()
        return True

    def open_code(self):
        if self.record["tab"] == "write":
            return None
        self.page.locator("summary", has_text="The code").click()
        return True
