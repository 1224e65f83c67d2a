"""A job of each kind is saved, the server is restarted, and the job is opened."""

import pytest
from playwright.sync_api import expect

from prcore import open_job
from prcore.io.csv_out import to_csv
from prcore.io.source import NamedBytes
from tests.browser.harness import Server, new_page, settle, visit
from tests.pictures import face, face_files, zipped
from tests.saved_jobs.visiting import edited, kept
from tests.tables import INPUTS


def downloaded(page, button):
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value


def save(page, folder):
    download = downloaded(page, "Save this job")
    download.save_as(folder / download.suggested_filename)
    expect(page.get_by_role("dialog")).to_contain_text("Anyone who has it")
    settle(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    return folder / download.suggested_filename


def open_on_page(page, file, then):
    page.get_by_text("Open a saved job", exact=True).click()
    page.locator(".st-key-open_job input[type=file]").set_input_files(file)
    expect(page.get_by_text(then).first).to_be_visible()


def give_face(page, path):
    page.locator(".picker input").set_input_files(path)
    expect(page.get_by_text("new.png is")).to_be_visible()


@pytest.mark.sweep
def test_each_kind_of_job_outlasts_the_server(context, tmp_path):
    faces = zipped(face_files((1, 2, 3), range(1, 5)))
    (tmp_path / "faces.zip").write_bytes(faces.data)
    (tmp_path / "new.png").write_bytes(face(2, 9))
    table, clusters, pictures = pages = [new_page(context) for _ in range(3)]
    buttons = ["Download the predictions", "Download each row's cluster", "Download the results"]

    server = Server()
    with server:
        visit(table, f"{server.url}/classify_table?tab=predict&model=knn")
        table.locator("input[type=file]").first.set_input_files(INPUTS / "semicolon_decimal_comma.csv")
        expect(table.get_by_text("trained on 24 rows")).to_be_visible()
        table.get_by_text("Settings: Nearest neighbours").click()
        table.get_by_role("slider", name="Neighbours k").press("Home")
        settle(table)
        table.get_by_role("button", name="Train").click()

        visit(clusters, f"{server.url}/cluster_table?method=fuzzy&k=4&seed=5")
        clusters.locator("input[type=file]").set_input_files(INPUTS / "chinese_excel_gbk.csv")
        expect(clusters.get_by_text("puts the 24 rows")).to_be_visible()

        visit(pictures, f"{server.url}/classify_images?tab=classify&source=zip&pretrained=0")
        pictures.locator("input[type=file]").set_input_files(tmp_path / "faces.zip")
        expect(pictures.get_by_text("The model is trained")).to_be_visible()
        give_face(pictures, tmp_path / "new.png")

        files = [save(page, tmp_path) for page in pages]
        before = [downloaded(page, button).path().read_bytes() for page, button in zip(pages, buttons, strict=True)]
        addresses = [page.url for page in pages]
        for page in pages:
            page.goto("about:blank")
        assert "Traceback" not in server.log

    with server:
        visit(table, f"{server.url}/classify_table?tab=table")
        open_on_page(table, files[0], "Nearest neighbours, trained on 24 rows")
        visit(clusters, addresses[1])
        expect(clusters.get_by_text("Your upload is gone")).to_be_visible()
        open_on_page(clusters, files[1], "Fuzzy c-means puts the 24 rows")
        visit(pictures, addresses[2])
        open_on_page(pictures, files[2], "The model is trained")
        give_face(pictures, tmp_path / "new.png")

        after = [downloaded(page, button).path().read_bytes() for page, button in zip(pages, buttons, strict=True)]
        for page in pages:
            expect(page.get_by_text("Your upload is gone").or_(page.get_by_text("could not repeat"))).to_have_count(0)
            assert not page.problems
        assert "Traceback" not in server.log

    assert after == before
    job = open_job(files[0])
    assert job.classifier.model.n_neighbors == 1 and to_csv(job.predict(), ",") == before[0]
    assert to_csv(open_job(files[2]).predict(NamedBytes("new.png", face(2, 9)))) == before[2]


def test_a_job_that_cannot_be_repeated_says_so_on_its_own_tab(server, page):
    file = edited(kept("penguins"), "controls/skip_rows", "2-9")
    visit(page, f"{server.url}/classify_table?tab=table")
    open_on_page(page, {"name": file.name, "mimeType": "", "buffer": file.data}, "could not repeat")
    expect(page.get_by_text("trained on 336 rows")).to_be_visible()
