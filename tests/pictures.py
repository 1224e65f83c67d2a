"""Pictures and zips for tests."""

import io
import json
import zipfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from prcore import load_dataset
from prcore.io.source import NamedBytes
from prcore.pictures import weights

IMAGES = Path(__file__).parent / "inputs" / "images"
SAVED_WAYS = sorted(path for path in IMAGES.iterdir() if path.suffix != ".zip")
ASTRONAUT = Path(find_spec("skimage").origin).parent / "data" / "astronaut.png"
GRACE_HOPPER = Path(find_spec("matplotlib").origin).parent / "mpl-data" / "sample_data" / "grace_hopper.jpg"


def grey_gradient():
    return np.tile(np.linspace(40, 200, 184), (224, 1)).astype(np.uint8)


def encoded(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


@cache
def _faces():
    return load_dataset("faces")["images"].reshape(40, 10, 112, 92)


def face(subject, shot, format="PNG"):
    """Both count from 1."""
    return encoded(Image.fromarray(_faces()[subject - 1, shot - 1]), format)


def face_files(subjects, shots):
    return {f"faces/s{who}/{shot}.pgm": face(who, shot, "PPM") for who in subjects for shot in shots}


def zipped(files, name="pictures.zip", compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression, compresslevel=1) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return NamedBytes(name, file.getvalue())


def bundled(files):
    """What the page's picker sends for these files, if it finds none to shrink."""
    index = json.dumps([[path, len(data)] for path, data in files.items()]).encode()
    return NamedBytes("pictures.bundle", b"".join([index, b"\n", *files.values()]))


def snapshots(seed, each=12):
    """Parts of two photographs, in grey, at any position, size, angle and exposure. Returns them and their labels."""
    rng = np.random.default_rng(seed)
    images, labels = [], []
    for name in ("chelsea", "camera"):
        photo = Image.fromarray(load_dataset(name)).convert("L").resize((400, 300))
        for _ in range(each):
            left, top, side = rng.integers((40, 20, 150), (160, 80, 220)).tolist()
            part = photo.rotate(rng.uniform(-25, 25)).crop((left, top, left + side, top + side))
            ranks = np.asarray(part).ravel().argsort().argsort().reshape(side, side) / side**2
            images.append(
                Image.fromarray((255 * ranks ** rng.uniform(0.6, 1.6)).astype(np.uint8)).rotate(90 * rng.integers(4))
            )
            labels.append(name)
    return images, labels


@cache
def _network_or_problem():
    try:
        return weights.load_network()
    except weights.NoWeightsError as problem:
        return str(problem)


def network_or_skip():
    found = _network_or_problem()
    if isinstance(found, str):
        pytest.skip(found)
    return found


def without_weights(monkeypatch):
    """As on a new computer with no connection. Returns a list that grows at each try at a download."""
    tries = []

    def fail(download):
        tries.append(download)
        raise ConnectionError

    monkeypatch.setattr(weights, "_network", None)
    monkeypatch.setattr(weights, "_cached_file", lambda: None)
    monkeypatch.setattr(weights._Download, "_fetch", fail)
    return tries
