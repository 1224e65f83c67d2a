"""Redraw the home page's cards and the README's screenshot from the app itself: `make pictures`."""

import base64
import io
import sys
from pathlib import Path

import vl_convert
from PIL import Image, ImageOps
from playwright.sync_api import Browser

from prcore.display.blocks import Chart, Pictures
from prcore.display.saving import standalone
from tests.browser.harness import LAPTOP, Server, chromium, new_page, settle, visit
from tests.pages.visit import TABS, Visit
from ui.assets import WEB

SIZE = (480, 270)
# Where a page's first chart or gallery is not its most telling: the link to open instead.
LINKS: dict[str, dict[str, object]] = {
    "strata": {"tab": "map"},
    "ore": {"tab": "spanning"},
    "classify_table": {"tab": "model"},
    "thyroid": {"tab": "why"},
    "svm": {"tab": "kernels"},
}


def from_chart(chart: Chart, browser: Browser) -> Image.Image:
    """The marks alone, on no background, so that the card suits either theme."""
    spec = standalone(chart, SIZE[0] * 3 // 4) | {"height": SIZE[1] * 3 // 4, "title": None}
    spec["config"] = {"axis": {"disable": True}, "legend": {"disable": True}, "view": {"stroke": None}}
    svg = vl_convert.vegalite_to_svg(without_axes(spec)).replace("currentColor", "#8a94a0")
    page = browser.new_page(device_scale_factor=4 / 3)
    page.set_content(svg)
    return Image.open(io.BytesIO(page.locator("svg").screenshot(omit_background=True)))


def without_axes(part: object) -> object:
    if isinstance(part, list):
        return [without_axes(item) for item in part]
    if not isinstance(part, dict):
        return part
    cut = {"axis": None, "legend": None} if "field" in part else {}
    return {key: cut.get(key, value if key == "datasets" else without_axes(value)) for key, value in part.items()}


def from_galleries(galleries: list[Pictures]) -> Image.Image:
    sources = [picture.source for gallery in galleries for picture in gallery.items]
    images = [Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))) for source in sources]
    rows = 2 if len(images) >= 8 else 1
    columns = min(len(images) // rows, round(SIZE[0] / (SIZE[1] / rows * images[0].width / images[0].height)))
    cell, sheet = (SIZE[0] // columns, SIZE[1] // rows), Image.new("RGBA", SIZE)
    for i, image in enumerate(images[: rows * columns]):
        method = Image.Resampling.NEAREST if image.width < 40 else Image.Resampling.LANCZOS
        tile = ImageOps.fit(image.convert("RGBA"), (cell[0] - 6, cell[1] - 6), method)
        sheet.paste(tile, (i % columns * cell[0] + 3, i // columns * cell[1] + 3))
    return sheet


def draw_card(page: str, browser: Browser) -> None:
    shown = [block for block in Visit(page, **LINKS.get(page, {})).lab.blocks if isinstance(block, Chart | Pictures)]
    galleries = [block for block in shown if isinstance(block, Pictures)]
    image = from_chart(shown[0], browser) if isinstance(shown[0], Chart) else from_galleries(galleries)
    image = ImageOps.pad(image.convert("RGBA"), SIZE, color=(0, 0, 0, 0))
    image.save(WEB / "cards" / f"{page}.png", optimize=True)


def take_screenshot(browser: Browser) -> None:
    with Server() as server:
        page = new_page(browser.new_context(viewport=LAPTOP))
        visit(page, f"{server.url}/svm?lesson=svm&at=soft_margin")
        page.get_by_text("The margin widens, with more support vectors.").click()
        page.get_by_text("You predicted").wait_for()
        settle(page)
        page.screenshot(path=Path(__file__).with_name("screenshot.png"))


if __name__ == "__main__":
    with chromium() as browser:
        for stem in sys.argv[1:] or dict(TABS):
            draw_card(stem, browser)
        if not sys.argv[1:]:
            take_screenshot(browser)
