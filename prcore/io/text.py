"""Bytes to text."""

import io
import threading
from collections.abc import Iterable

from prcore.text.messages import msg

# Python's name for each encoding that can be detected or chosen, and the name that a reader would know.
ENCODINGS = {
    "utf-8": msg("UTF-8"),
    "utf-16": msg("UTF-16"),
    "gb18030": msg("Simplified Chinese (GB18030)"),
    "big5": msg("Traditional Chinese (Big5)"),
    "cp1252": msg("Western (Windows-1252)"),
    "cp932": msg("Japanese (Shift JIS)"),
    "cp949": msg("Korean (Windows-949)"),
    "cp1251": msg("Cyrillic (Windows-1251)"),
}
_one_at_a_time = threading.Lock()  # chardet loads 26 MB at its first use, and again in each thread that comes by then


def detect_encoding(data: bytes, among: Iterable[str] = ENCODINGS, otherwise: str = "cp1252") -> str | None:
    """The likeliest encoding, as a name that `bytes.decode` takes, or None if the bytes are not text."""
    import chardet

    whole = len(data) or 1
    with _one_at_a_time:
        found = chardet.detect(data, max_bytes=whole, include_encodings=list(among), no_match_encoding=otherwise)
    return found["encoding"]


def open_text(data: bytes, encoding: str) -> io.TextIOWrapper:
    """The text as a stream, so that a large file is never held twice."""
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig" if encoding == "utf-8" else encoding, newline="")
