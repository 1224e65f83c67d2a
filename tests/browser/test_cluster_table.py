import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.harness import faults, settle, visit
from tests.tables import INPUTS


def test_upload_cluster_and_download(server, page, tmp_path):
    kinds = np.repeat([0, 1, 2, 3], [12, 8, 6, 4])
    values = np.array([[0, 0], [9, 0], [0, 9], [9, 9]])[kinds] + np.random.default_rng(0).normal(0, 0.3, (30, 2))
    table = pd.DataFrame(values.round(2), columns=["Ni [mg.kg]", "**Cu** <b>"])
    table.insert(0, "Sample", ["=1+1", *(f"core {i}" for i in range(29))])
    table.to_csv(tmp_path / "cores.csv", sep=";", decimal=",", index=False)
    visit(page, f"{server.url}/cluster_table")
    page.locator("input[type=file]").set_input_files(tmp_path / "cores.csv")
    expect(page.get_by_text("puts the 30 rows")).to_be_visible(timeout=60_000)
    settle(page)
    page.get_by_role("slider", name="Clusters k").press("ArrowRight")
    settle(page)  # the slider reports its value after a pause
    page.get_by_test_id("stFormSubmitButton").get_by_role("button", name="Cluster").click()
    expect(page.get_by_text("clusters of 12, 8, 6 and 4")).to_be_visible(timeout=60_000)
    settle(page)
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text("**Cu** <b>")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download each row's cluster").click()
    result = pd.read_csv(download.value.path(), sep=";", decimal=",")
    assert (result["cluster"] == kinds + 1).all() and result["Sample"][0] == "'=1+1"
    assert result[table.columns[1:]].equals(table[table.columns[1:]])
    page.get_by_role("tab", name="Dendrogram").click()
    expect(page.get_by_text("Ward's linkage puts the 30 rows in clusters of 12, 8")).to_be_visible(timeout=60_000)
    assert sorted(page.url.partition("?")[2].split("&")) == ["tab=tree", "upload=table"]


def test_files_for_classes_then_a_doubted_row_then_a_letter(server, page, tmp_path):
    def upload(files, then):
        page.locator("input[type=file]").set_input_files(files)
        expect(page.get_by_text(then).first).to_be_visible()
        settle(page)

    totals = tmp_path / "totals.csv"
    totals.write_text((INPUTS / "units_row.csv").read_text() + "140.3,75,94.7,29.2,Total\n")
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear all,\nThe lab is moved to Friday.\nPlease bring your notes, and a pen.\n")
    visit(page, f"{server.url}/cluster_table?tab=table")
    upload(sorted((INPUTS / "file_for_each_class").iterdir()), "These were joined")
    upload(totals, "It holds totals, means or other statistics.")
    page.get_by_role("combobox", name="Use these rows as samples").click()
    page.get_by_role("option", name="Row 27").click()
    expect(page.get_by_text("The table has 25 rows")).to_be_visible()
    page.keyboard.press("Escape")
    upload(letter, "totals.csv is still in use")
    expect(page.get_by_text("The table has 25 rows")).to_be_visible()
    assert not faults(page)
