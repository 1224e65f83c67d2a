import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from prcore import read_image
from prcore.io.source import NamedBytes
from tests.browser.harness import settle, visit
from tests.pictures import IMAGES, SAVED_WAYS, encoded, face, face_files
from ui.pictures import bundle

# Keeps a copy of each file that reaches Streamlit's uploader.
WATCH = """window.sent = [];
document.addEventListener("change", (event) => {
    if (event.target.dataset?.testid === "stFileUploaderDropzoneInput") sent.push(event.target.files[0]);
}, true);"""


def folder_of(tmp_path, files):
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    return tmp_path / next(iter(files)).split("/")[0]


def picker(page):
    return page.locator(".picker input")


def give(page, files):
    picker(page).set_input_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])


def results(page):
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the results").click()
    table = pd.read_csv(download.value.path())
    return dict(zip(table["File"], table["Prediction"], strict=True))


def test_upload_a_folder_train_predict_and_download(server, page, tmp_path):
    files = face_files((1, 2, 3), range(2, 11)) | {"faces/s1/notes.txt": b"hello", "faces/.git/a/1.png": face(9, 1)}
    visit(page, f"{server.url}/classify_images?source=folder")
    picker(page).set_input_files(folder_of(tmp_path, files))
    expect(page.get_by_text("There are 27 pictures in 3 classes")).to_be_visible()
    expect(page.get_by_text("not a picture: faces/s1/notes.txt")).to_be_visible()
    page.get_by_role("tab", name="Compare").click()
    expect(page.get_by_text("27 of 27 right")).to_be_visible()
    page.get_by_role("tab", name="Classify new pictures").click()
    expect(page.get_by_text("The model is trained")).to_be_visible()
    give(page, {"phone.heic": (IMAGES / "phone.heic").read_bytes()})
    expect(page.get_by_text("phone.heic is")).to_contain_text("s1")
    give(page, {"=1+1 <b>.png": face(3, 1)})
    expect(page.get_by_text("2 pictures classified")).to_be_visible()
    assert results(page) == {"'=1+1 <b>.png": "s3", "phone.heic": "s1"}
    assert "s1" not in page.url and "phone" not in page.url


def test_every_way_of_saving_is_subject_1_whether_the_browser_shrinks_it_or_not(server, page):
    files = {path.name: path.read_bytes() for path in SAVED_WAYS}
    files |= {f"padded {name}": data + bytes(40_000) for name, data in files.items() if not name.endswith("heic")}
    visit(page, f"{server.url}/classify_images?tab=classify&new=files")
    give(page, files)
    expect(page.get_by_text(f"{len(files)} pictures classified")).to_be_visible()
    assert results(page) == dict.fromkeys(files, "Person 01")


def test_a_folder_can_be_dropped(server, page, tmp_path):
    folder = folder_of(tmp_path, face_files(range(1, 13), range(1, 11)))
    visit(page, f"{server.url}/classify_images?source=folder")
    box = page.locator(".picker .zone").bounding_box()
    drag = {
        "x": box["x"] + 20,
        "y": box["y"] + 20,
        "data": {"items": [], "files": [str(folder)], "dragOperationsMask": 1},
    }
    devtools = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, **drag})
    expect(page.get_by_text("There are 120 pictures in 12 classes")).to_be_visible()


def test_pictures_go_whole_if_the_browsers_canvas_gives_back_noise(server, page):
    scramble = "OffscreenCanvasRenderingContext2D.prototype.getImageData = () => ({data: [7, 201, 33, 255]});"
    page.add_init_script(WATCH + scramble)
    visit(page, f"{server.url}/classify_images?tab=classify&new=files")
    give(page, {"a.png": face(1, 1) + bytes(40_000)})
    expect(page.get_by_text("a.png is")).to_contain_text("Person 01")
    assert page.evaluate("sent[0].size") > 40_000


def large_pictures():
    """The clean face, eight times as large and a little noisy, saved in ways that a browser might get wrong."""
    clean = np.asarray(read_image(IMAGES / "clean.png").resize((736, 896)), float)
    grey = (clean + np.random.default_rng(0).normal(0, 12, clean.shape)).clip(0, 255).astype(np.uint8)
    tinted = Image.fromarray(np.dstack([grey, grey // 2, 255 - grey]))
    files = {
        "grey.jpg": encoded(Image.fromarray(grey), "JPEG", quality=90),
        "cmyk.jpg": encoded(tinted.convert("CMYK"), "JPEG", quality=90),
        "ink.png": encoded(Image.fromarray(np.dstack([0 * grey, 255 - grey]))),
        "palette.gif": encoded(tinted, "GIF"),
        "plain.bmp": encoded(tinted, "BMP"),
        "plain.webp": encoded(tinted, "WEBP", quality=90),
        "whole twelve bits.png": encoded(Image.fromarray(16 * grey.astype(np.uint16))),
        "whole.tif": encoded(Image.fromarray(grey), "TIFF"),
    }
    exif = Image.Exif()
    exif[0x0112] = 6
    for name, format in {
        "turned.jpg": "JPEG",
        "turned.png": "PNG",
        "turned.avif": "AVIF",
        "whole.webp": "WEBP",
    }.items():
        files[name] = encoded(tinted.transpose(Image.Transpose.ROTATE_90), format, exif=exif.tobytes(), quality=90)
    return files


def test_the_browsers_small_copy_is_the_picture_that_python_reads(server, page):
    files = large_pictures()
    cut = {"cut short.jpg": files["grey.jpg"][:60_000], "cut short.png": files["ink.png"][:200_000]}
    page.add_init_script(WATCH)
    visit(page, f"{server.url}/classify_images?tab=classify&new=files")
    give(page, files | cut)
    expect(page.get_by_text(f"{len(files)} pictures classified")).to_be_visible()
    for name in cut:
        expect(page.get_by_text(f"{name} is damaged or cut short")).to_be_visible()
    with page.expect_download() as download:
        link = "{href: URL.createObjectURL(sent[0]), download: 'a'}"
        page.evaluate(f"Object.assign(document.createElement('a'), {link}).click()")
    for copy in bundle.unpack([NamedBytes(bundle.NAME, download.value.path().read_bytes())]):
        if copy.name in cut:
            continue
        original = NamedBytes(copy.name, files[copy.name])
        assert copy == original if copy.name.startswith("whole") else len(copy.data) < 25_000, copy.name
        got, expected = (np.asarray(read_image(file, 96).convert("RGB"), float) for file in (copy, original))
        assert got.shape == expected.shape and np.abs(got - expected).mean() < 3, copy.name


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("sizes", "refusal"),
    [
        ({"big/a/1.heic": 60 << 20, "big/b/2.tif": 50 << 20}, "take 110 MB, and the limit is 98 MB"),
        ({f"many/a/{i}.png": 0 for i in range(2001)}, "The limit is 2,000 pictures"),
        ({"words/a/notes.txt": 5}, "there are no pictures here"),
    ],
    ids=["too large", "too many", "no pictures"],
)
def test_a_folder_past_the_limits_is_never_sent_and_the_last_one_stays(server, page, tmp_path, sizes, refusal):
    page.add_init_script(WATCH)
    visit(page, f"{server.url}/classify_images?source=folder")
    picker(page).set_input_files(folder_of(tmp_path, face_files((1, 2), (1, 2))))
    expect(page.get_by_text("There are 4 pictures in 2 classes")).to_be_visible()
    picker(page).set_input_files(folder_of(tmp_path, {name: bytes(size) for name, size in sizes.items()}))
    expect(page.get_by_text(refusal)).to_be_visible()
    assert page.evaluate("sent.length") == 1
    expect(page.get_by_text("There are 4 pictures in 2 classes")).to_be_visible()


def test_a_folder_arrives_though_the_reader_changes_tab_while_it_is_shrunk(server, page, tmp_path):
    page.add_init_script(
        """const decode = createImageBitmap, gate = new Promise((open) => (window.carryOn = open));
        window.createImageBitmap = (...given) => gate.then(() => decode(...given));"""
    )
    files = {f"faces/s{who}/{shot}.png": face(who, shot) + bytes(40_000) for who in (2, 3) for shot in (1, 2)}
    visit(page, f"{server.url}/classify_images?source=folder")
    picker(page).set_input_files(folder_of(tmp_path, files))
    page.get_by_role("tab", name="Compare").click()
    settle(page)
    expect(page.get_by_role("button", name="Choose a folder")).to_be_disabled()
    page.evaluate("carryOn()")
    expect(page.get_by_text("4 of 4 right")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "words"), [("mac_finder.zip", "6 pictures classified"), ("chinese_windows.zip", "Simplified Chinese")]
)
def test_a_zip_goes_through_the_picker_whole(server, page, name, words):
    visit(page, f"{server.url}/classify_images?tab=classify&new=files")
    give(page, {name: (IMAGES / name).read_bytes()})
    expect(page.get_by_text(words).first).to_be_visible()


def test_a_camera_shot_is_classified(server, page):
    page.context.grant_permissions(["camera"])
    visit(page, f"{server.url}/classify_images?source=digits&tab=classify&new=camera")
    page.wait_for_function("document.querySelector('video')?.currentTime > 0")
    assert page.locator("video").evaluate("video => video.videoHeight") == 480
    page.get_by_role("button", name="Take Photo").click()
    expect(page.get_by_role("row", name="camera-input")).to_contain_text("Digit", timeout=60_000)
