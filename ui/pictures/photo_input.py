"""An uploaded photo, of which only a small grey copy is kept."""

import io

from PIL import Image

from prcore.io.image import SUFFIXES
from prcore.io.source import NamedBytes
from prcore.studies.photo import Photo, read_photo
from ui import uploads
from ui.experiment import Experiment
from ui.server.shelf import Files


def uploaded_photo(lab: Experiment, label: str) -> Photo | None:
    """Ask for a photo. With one, the rest of the experiment is private: run shared studies before this."""
    if lab.hides("photo"):  # a lesson's words are about the picture that it chose
        return None
    files = uploads.upload(lab, "photo", label, SUFFIXES, prepare=_small_copy)
    if not files:
        return None
    return lab.run(read_photo, source=files[0])


def _small_copy(files: Files) -> Files:
    """A PNG under the upload's name. `read_photo` gives the same pixels from it as from the upload."""
    png = io.BytesIO()
    Image.fromarray(read_photo(files[0]).pixels).save(png, "PNG")
    return (NamedBytes(files[0].name, png.getvalue()),)
