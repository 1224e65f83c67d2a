import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from prcore.charts import style
from tests.browser.harness import settle, visit
from tests.spectra import scattered_spectra
from tests.tables import INPUTS

PATIENCE = 90_000


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")
    settle(page)


def colours_in(chart):
    """How many pixels have the colour of each of the first three classes."""
    pixels = np.array(Image.open(io.BytesIO(chart.screenshot())).convert("RGB"), int)
    return [(abs(pixels - style.rgb(i)).max(axis=2) < 45).sum() for i in range(3)]


def test_upload_train_predict_and_download(server, page):
    visit(page, f"{server.url}/classify_table")
    page.locator("input[type=file]").set_input_files(INPUTS / "second_sheet_offset.xlsx")
    expect(page.get_by_text("Read the sheet “Data”")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("against 33.3% for always naming")).to_be_visible()
    open_tab(page, "Predict")
    new_rows = page.locator("input[type=file]").last
    new_rows.set_input_files(INPUTS / "new_rows_column_missing.csv")
    expect(page.get_by_text("lacks the column “petal_width”")).to_be_visible(timeout=PATIENCE)
    settle(page)
    new_rows.set_input_files(INPUTS / "new_rows_reordered.csv")
    expect(page.get_by_role("cell", name="<b>bold</b>")).to_be_visible(timeout=PATIENCE)
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the predictions").click()
    saved = pd.read_csv(download.value.path())
    assert saved["predicted species"].tolist() == ["setosa", "versicolor", "virginica"]
    assert saved.NOTE[0] == "'=1+1"
    assert page.url == f"{server.url}/classify_table?tab=predict&upload=new%2Ctable" and "setosa" not in server.log


def test_pasted_names_with_dots_and_brackets_reach_the_charts(server, page):
    visit(page, f"{server.url}/classify_table")
    page.get_by_text("Or paste cells").click()
    page.get_by_role("textbox").fill((INPUTS / "dots_and_brackets.csv").read_text(encoding="utf-8"))
    page.get_by_role("button", name="Use these cells").click()
    expect(page.get_by_text("against 33.3% for always naming")).to_be_visible(timeout=PATIENCE)
    open_tab(page, "Features")
    expect(page.get_by_text("relies most on")).to_be_visible(timeout=PATIENCE)
    settle(page)
    bars, view = (colours_in(page.get_by_test_id("stVegaLiteChart").nth(i)) for i in (0, 1))
    assert bars[0] > 1000 and min(view) > 60  # more than the legend's markers cover


def test_one_click_undoes_keeping_replicates_together(server, page):
    visit(page, f"{server.url}/classify_table")
    page.locator("input[type=file]").set_input_files(INPUTS / "replicates_random_labels.csv")
    expect(page.get_by_text("“patient_id” were held out together")).to_be_visible(timeout=PATIENCE)
    page.get_by_role("button", name="Undo: test the rows one by one").click()
    expect(page.get_by_text("too high if they are replicates")).to_be_visible(timeout=PATIENCE)
    page.get_by_role("button", name="Keep replicates together").click()
    expect(page.get_by_text("No classifier is clearly better")).to_be_visible(timeout=PATIENCE)
    assert "patient" not in page.url


@pytest.mark.sweep
def test_spectra_are_drawn_preprocessed_and_carried_to_the_case_study(server, page):
    text = scattered_spectra(heading="{:g} nm").to_csv(index=False)
    visit(page, f"{server.url}/classify_table")
    file = {"name": "spectra.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text("The thick lines are means")).to_be_visible(timeout=PATIENCE)
    page.get_by_text("Standard normal variate").click()
    expect(page.get_by_text("standardised by its own mean")).to_be_visible(timeout=PATIENCE)
    settle(page)
    first, second, _ = colours_in(page.get_by_test_id("stVegaLiteChart").last)
    assert min(first, second) > 200
    page.locator("a[href$='/spectra']").first.click()
    page.get_by_role("tab", name="PLS-DA").wait_for()
    settle(page)
    page.get_by_role("combobox", name="Data").click()
    page.get_by_role("option", name="Your table").click()
    expect(page.get_by_text("48 spectra of 24 samples")).to_be_visible(timeout=PATIENCE)
    open_tab(page, "PLS-DA")
    expect(page.get_by_text("12 of the 12 test spectra")).to_be_visible(timeout=PATIENCE)
