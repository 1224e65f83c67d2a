"""Bytes to text."""

from collections.abc import Iterable

# Python's name for each encoding that can be detected or chosen, and the name that a reader would know.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5": "Traditional Chinese (Big5)",
    "cp1252": "Western (Windows-1252)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "cp1251": "Cyrillic (Windows-1251)",
}


def detect_encoding(data: bytes, among: Iterable[str] = ENCODINGS, otherwise: str = "cp1252") -> str | None:
    """The likeliest encoding, as a name that `bytes.decode` takes, or None if the bytes are not text."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=list(among), no_match_encoding=otherwise)
    return found["encoding"]
