"""Tables to download, in the reader's language."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from prcore.text.messages import Message, render


def in_readers_words(columns: Mapping[str, Any]) -> pd.DataFrame:
    """The columns, with the headings and any cells that are messages put into words."""
    worded = {}
    for heading, cells in columns.items():
        worded[render(heading)] = [render(cell) if isinstance(cell, Message) else cell for cell in cells]
    return pd.DataFrame(worded)
