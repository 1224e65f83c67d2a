import pandas as pd
from playwright.sync_api import expect

from tests.browser.harness import settle, visit
from tests.pictures import IMAGES, face, face_files


def test_upload_a_folder_train_predict_and_download(server, page, tmp_path):
    for name, data in (face_files((1, 2, 3), range(2, 11)) | {"faces/s1/notes.txt": b"hello"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    visit(page, f"{server.url}/classify_images?source=folder")
    page.locator("input[type=file]").set_input_files(tmp_path / "faces")
    expect(page.get_by_text("There are 27 pictures in 3 classes")).to_be_visible(timeout=60_000)
    page.get_by_role("tab", name="Compare").click()
    expect(page.get_by_text("27 of 27 right")).to_be_visible(timeout=60_000)
    page.get_by_role("tab", name="Classify new pictures").click()
    expect(page.get_by_text("The model is trained")).to_be_visible(timeout=60_000)
    settle(page)
    new = {"phone.heic": (IMAGES / "phone.heic").read_bytes(), "=1+1 <b>.png": face(3, 1)}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in new.items()]
    )
    expect(page.get_by_text("2 pictures classified")).to_contain_text("=1+1 <b>.png is s3", timeout=60_000)
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the results").click()
    results = pd.read_csv(download.value.path())
    assert dict(zip(results["File"], results["Prediction"], strict=True)) == {"'=1+1 <b>.png": "s3", "phone.heic": "s1"}
    assert page.url.endswith("?source=folder&tab=classify")


def test_a_camera_shot_is_classified(server, page):
    page.context.grant_permissions(["camera"])
    visit(page, f"{server.url}/classify_images?source=digits&tab=classify&new=camera")
    page.wait_for_function("document.querySelector('video')?.currentTime > 0")
    page.get_by_role("button", name="Take Photo").click()
    expect(page.get_by_role("row", name="camera-input")).to_contain_text("Digit", timeout=60_000)
