"""Opens a .mat file with SciPy."""

import base64
import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.io import matlab

from prcore.io.parsers.serving import serve


class NotReal(Exception):
    pass


class ArrayInCell(Exception):
    pass


class TooMuchText(Exception):
    pass


class MatFile:
    def __init__(self, data: bytes) -> None:
        self._file = io.BytesIO(data)
        self._letters = 0

    def variables(self) -> Iterator[tuple[str, list[int], str]]:
        """Each variable's name, shape and kind."""
        for name, shape, kind in matlab.whosmat(self._file):
            yield name, [int(length) for length in shape], kind

    def columns(self, name: str, n: int, most_text: int) -> Iterator[dict[str, Any]]:
        """A variable's columns of n values: either texts, or the type and the bytes of numbers."""
        values = matlab.loadmat(self._file, variable_names=[name])[name]
        if hasattr(values, "toarray"):
            values = values.toarray()
        if values.dtype.kind not in "biufUO":
            raise NotReal
        if len(values) != n:
            values = values.T
        for column in values.reshape(n, -1).T:
            if column.dtype.kind in "UO":
                yield {"texts": [self._text(cell, most_text) for cell in column]}
            else:
                yield {"type": column.dtype.str, "bytes": base64.b64encode(column.tobytes()).decode()}

    def _text(self, cell: Any, most_text: int) -> str:
        if np.size(cell) > 1:
            raise ArrayInCell
        text = str(np.ravel(cell)[0]).strip() if np.size(cell) else ""
        self._letters += len(text)
        if self._letters > most_text:
            raise TooMuchText
        return text.encode("utf-8", "replace").decode()


if __name__ == "__main__":
    serve(MatFile)
