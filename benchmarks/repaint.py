"""From a key press on a slider to the repainted chart, in Chromium, on every tab that has both."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from benchmarks.classroom import EXPERIMENTS, Row, warm_server
from tests.browser.harness import LAPTOP, Server, chromium, new_page, settle, visit
from tests.pages.visit import TABS

TARGET = 150  # milliseconds
PRESSES = 3

# The time from the next key press to the frame that follows the first change of a chart or a picture.
_WATCH = """() => {
    window.repainted = new Promise((resolve) => {
        let pressed;
        addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true, capture: true });
        const isFigure = (node) => (node.closest ? node : node.parentElement)?.closest("svg.marks, .vega-embed")
            || node.querySelector?.(".casebook-pictures");
        const observer = new MutationObserver((changes) => {
            if (!pressed || !changes.some((change) => [change.target, ...change.addedNodes].some(isFigure))) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
        });
        const attributeFilter = ["d", "transform", "href"];
        observer.observe(document.body, { subtree: true, childList: true, attributeFilter });
        setTimeout(() => resolve(null), 1500);
    });
}"""


def median_repaint(page: Page) -> float | None:
    """Of the first slider that acts at once. The first press is left out, since it may build a chart."""
    slider = page.locator(".stSlider:visible:not(.stForm *)").get_by_role("slider").first
    if not slider.count():
        return None
    times = []
    for press in range(PRESSES + 1):
        page.evaluate(_WATCH)
        slider.press("ArrowLeft" if press % 4 < 2 else "ArrowRight")
        times.append(page.evaluate("window.repainted"))
        settle(page)
    changed = [time for time in times[1:] if time]
    return float(np.median(changed)) if changed else None


def repaint_times(pages: list[str] = EXPERIMENTS) -> Row:
    found = {}
    with warm_server(pages) as server, chromium() as browser:
        page = new_page(browser.new_context(viewport=LAPTOP))
        with Server((sys.executable, "-m", "streamlit", "run", "bare_page.py"), Path(__file__).parent) as bare:
            visit(page, bare.url)
            floor = median_repaint(page)
        for stem, tab in TABS:
            if stem in pages:
                visit(page, f"{server.url}/{stem}?tab={tab}")
                found[f"{stem}, {tab}"] = median_repaint(page)
                print(stem, tab, found[f"{stem}, {tab}"], file=sys.stderr, flush=True)
    times = pd.Series(found).dropna()
    summary = (
        f"{(times < TARGET).sum()} of {len(times)} tabs. Fastest {times.min():.0f} ms, median {times.median():.0f} ms, "
        f"slowest {times.max():.0f} ms ({times.idxmax()}). A bare Streamlit page takes {floor:.0f} ms"
    )
    measure = "Key press on a slider to repainted chart"
    return Row(measure, f"under {TARGET} ms on every tab", summary, bool(times.max() < TARGET))


if __name__ == "__main__":
    print(repaint_times(sys.argv[1:]).found)
