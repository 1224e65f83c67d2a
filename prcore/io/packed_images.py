"""Many pictures in little memory."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, overload

from PIL import Image

EXACT_UP_TO = 128 * 128  # pixels: a smaller picture loses nothing


class _Packed(NamedTuple):
    data: bytes
    marks: dict[Any, bool]  # of the picture's `info`


class PackedImages(Sequence[Image.Image]):
    """A list of pictures that holds each compressed, at about a tenth of its size, and decodes it when it is used."""

    def __init__(self, packed: Iterable[_Packed] = ()) -> None:
        self._packed = list(packed)

    def append(self, image: Image.Image) -> None:
        file = io.BytesIO()
        if image.width * image.height <= EXACT_UP_TO:
            image.save(file, "PNG", compress_level=1)
        else:
            image.save(file, "JPEG", quality=90)
        marks = {key: value for key, value in image.info.items() if isinstance(value, bool)}
        self._packed.append(_Packed(file.getvalue(), marks))

    def take(self, rows: Iterable[int]) -> "PackedImages":
        return PackedImages(self._packed[row] for row in rows)

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, row: int) -> Image.Image: ...
    @overload
    def __getitem__(self, row: slice) -> "PackedImages": ...
    def __getitem__(self, row: int | slice) -> "Image.Image | PackedImages":
        if isinstance(row, slice):
            return PackedImages(self._packed[row])
        data, marks = self._packed[row]
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        image.info.update(marks)
        return image
