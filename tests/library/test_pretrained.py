"""The pretrained network, and getting its weights. Only the tests that ask for `network` need the real ones."""

import hashlib
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.signal import correlate

from prcore import ImageClassifier, InputError, load_dataset
from prcore.pictures import network as steps
from prcore.pictures import weights
from prcore.pictures.features import CLASSICAL, FEATURES
from tests.pictures import network_or_skip, snapshots, without_weights

TABBY_CATS = (281, 282, 285)  # ImageNet's numbers for tabby, tiger cat and Egyptian cat


@pytest.fixture
def network():
    return network_or_skip()


@pytest.mark.parametrize(("size", "stride"), [(3, 1), (3, 2), (5, 2)])
def test_convolutions_agree_with_scipy(size, stride):
    rng = np.random.default_rng(0)
    x, w, b = rng.normal(size=(8, 10, 3)), rng.normal(size=(size, size, 3, 3)), rng.normal(size=3)
    parts = np.array([[correlate(x[..., i], w[:, :, i, o], "same") for o in range(3)] for i in range(3)])
    parts = parts.transpose(2, 3, 0, 1)[::stride, ::stride]
    np.testing.assert_allclose(steps.convolve(x, steps.Layer(w, b), stride), parts.sum(axis=2) + b)
    own = np.einsum("ijcc->ijc", w)[:, :, None]
    np.testing.assert_allclose(steps.filter_each(x, steps.Layer(own, b), stride), np.einsum("yxcc->yxc", parts) + b)


def test_with_its_last_layer_put_back_the_network_names_a_cat(network):
    from safetensors.numpy import load_file

    tensors = load_file(weights._cached_file())
    cat = np.asarray(Image.fromarray(load_dataset("chelsea")).resize((224, 224)))
    scores = tensors["classifier.weight"] @ steps.forward(cat, network) + tensors["classifier.bias"]
    assert set(np.argsort(-scores)[:3]) == set(TABBY_CATS)


def test_the_response_is_that_of_timm(network):
    """The numbers are from timm's own model, in PyTorch."""
    rgb = (np.arange(224 * 224 * 3).reshape(224, 224, 3) ** 2 // 997 % 256).astype(np.uint8)
    response = steps.forward(rgb, network)
    assert response[::200] == pytest.approx([0.6602, -0.3539, 0.0792, -0.2277, 0.1161, 1.2176], abs=2e-3)
    assert np.linalg.norm(response) == pytest.approx(18.369, rel=1e-4)


def test_cross_validation_chooses_the_network_where_position_and_colour_tell_nothing(network):
    images, labels = snapshots(seed=0)
    model = ImageClassifier(pretrained=True).fit(images, labels)
    assert model.features_ == "pretrained" and tuple(model.trials_.reach) == FEATURES
    assert model.estimate_.score > model.trials_.estimate("classical").score + 0.1
    new, truth = snapshots(seed=1, each=4)
    assert np.mean(model.predict(new) == truth) > 0.9


def test_the_default_is_the_same_on_a_computer_that_has_the_weights(network):
    images, labels = snapshots(seed=0, each=2)
    assert tuple(ImageClassifier().fit(images, labels).trials_.reach) == CLASSICAL


def test_the_weights_can_come_from_a_folder(network, tmp_path, monkeypatch):
    (tmp_path / weights.FILE).write_bytes(weights._cached_file().read_bytes())
    without_weights(monkeypatch)
    images, labels = snapshots(seed=0, each=2)
    model = ImageClassifier("pretrained", pretrained=tmp_path).fit(images, labels)
    assert model.predict(images).tolist() == labels


def test_nothing_is_downloaded_unasked_and_without_weights_the_classical_features_work(monkeypatch):
    tries = without_weights(monkeypatch)
    images, labels = snapshots(seed=0, each=2)
    assert tuple(ImageClassifier().fit(images, labels).trials_.reach) == CLASSICAL and not tries
    with pytest.warns(UserWarning, match="cannot be reached.*Only the classical"):
        assert ImageClassifier(pretrained=True).fit(images, labels).features_ in CLASSICAL
    with pytest.raises(InputError, match="cannot be reached"):
        ImageClassifier("pretrained").fit(images, labels)


def test_a_folder_without_the_right_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"has no file called model\.safetensors"):
        weights.load_network(tmp_path)
    (tmp_path / weights.FILE).write_bytes(b"version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(InputError, match="is damaged, or is not that of"):
        weights.load_network(tmp_path)


PROGRAM = """
from prcore import InputError, progress
from prcore.pictures import weights
weights.SIZE = 1 << 20
weights.ANSWER_WITHIN = {patience}
def show(share):
    print("part" if 0 < share < 1 else "waiting", flush=True)
progress.listener.set(show)
try:
    weights.load_network()
except InputError as problem:
    print(problem)
"""


def start_download(port, cache, patience):
    """In a process of its own, since the client reads its settings once."""
    settings = {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_HUB_CACHE": str(cache), "HF_HUB_OFFLINE": "0"}
    return subprocess.Popen(
        [sys.executable, "-c", PROGRAM.format(patience=patience)],
        env=os.environ | settings | {"NO_PROXY": "127.0.0.1"},
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        text=True,
    )


def test_a_hub_that_never_answers_keeps_nobody_waiting(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        printed, _ = start_download(silent.getsockname()[1], tmp_path, patience=0.5).communicate(timeout=60)
    assert "Hugging Face cannot be reached" in printed


def test_the_pinned_revision_is_fetched_with_progress_and_other_bytes_are_refused(tmp_path):
    data = bytes(1 << 20)
    paths = set()
    progress_was_shown = threading.Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            paths.add(self.path)
            self.send_response(200)
            self.send_header("X-Repo-Commit", weights.REVISION)
            self.send_header("ETag", hashlib.sha256(data).hexdigest())
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(data[: len(data) // 2])
            progress_was_shown.wait(8)
            self.wfile.write(data[len(data) // 2 :])

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        with start_download(hub.server_port, tmp_path, patience=60) as process:
            for line in process.stdout:
                if line == "part\n":
                    progress_was_shown.set()
        hub.shutdown()
    assert progress_was_shown.is_set() and "is damaged, or is not that of" in line
    assert f"/{weights.MODEL}/resolve/{weights.REVISION}/{weights.FILE}" in paths
