"""Pictures and zips for tests."""

import io
import json
import zipfile
from functools import cache
from pathlib import Path

from PIL import Image

from prcore import load_dataset
from prcore.io.source import NamedBytes

IMAGES = Path(__file__).parent / "inputs" / "images"
SAVED_WAYS = sorted(path for path in IMAGES.iterdir() if path.suffix != ".zip")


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
