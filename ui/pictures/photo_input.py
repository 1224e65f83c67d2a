"""An uploaded photo, of which only a small grey copy is kept."""

import io

from PIL import Image

from prcore.errors import InputError
from prcore.io.image import SUFFIXES
from prcore.io.source import NamedBytes
from prcore.studies.photo import Photo, read_photo
from ui import uploads
from ui.experiment import Experiment


class SmallCopy(NamedBytes):
    """A PNG under the upload's name. `read_photo` gives the same pixels from it as from the upload."""


def uploaded_photo(lab: Experiment, label: str) -> Photo | None:
    """Ask for a photo. With one, the rest of the experiment is private: run shared studies before this."""
    files, slot = uploads.upload(lab, "photo", label, SUFFIXES), uploads.slot_of(lab, "photo")
    if not files:
        return None
    file = files[0]
    if not isinstance(file, SmallCopy):
        try:
            file = _small_copy(file)
        except InputError:
            uploads.keep(slot, ())
            raise
        uploads.keep(slot, [file])
    return lab.run(read_photo, source=file)


def _small_copy(file: NamedBytes) -> SmallCopy:
    png = io.BytesIO()
    Image.fromarray(read_photo(file).pixels).save(png, "PNG")
    return SmallCopy(file.name, png.getvalue())
