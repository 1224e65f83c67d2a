"""Whether a table's decimal mark is a point or a comma."""

from typing import Any

from prcore.io import numerals
from prcore.io.grid import Grid
from prcore.text.messages import msg
from prcore.validation import Array

_COLUMNS, _CELLS = 200, 4000  # that are looked at
_POINT, _COMMA = ".,", ",."  # the marks to try, the likelier first


def find_decimal(grid: Grid, samples: Array, earlier: dict[str, Any]) -> tuple[str, list[str]]:
    """The marks to try, with a note where that is not simply the point. `earlier` is a like table's `found`."""
    left = grid.left(_COLUMNS)
    sample = left.cells(samples[:: max(1, len(samples) * len(left.columns) // _CELLS)])
    votes = numerals.decimal_votes(sample.flat)
    separator = grid.found.get("separator")
    if votes[","] > votes["."] and (separator != "," or not votes["."]):
        return _COMMA, [msg("The decimal mark is a comma.")]
    if votes["."]:
        return _POINT, []

    if separator and earlier.get("separator") == separator:  # saved the same way, so with the same mark
        comma = earlier["decimal"] == ","
    else:
        comma = separator != "," and votes[",?"] > votes[".?"] and (separator == ";" or _all_alike(sample))
    if not (votes[",?"] or (votes[".?"] and (comma or separator == ";"))):
        return _POINT, []
    if comma:
        return _COMMA, [msg("1,234 or 1.234 can be read two ways. The decimal mark is taken to be a comma: check it.")]
    return _POINT, [msg("1,234 or 1.234 can be read two ways. The decimal mark is taken to be a point: check it.")]


def _all_alike(sample: Array) -> bool:
    """Whether every number with a comma in its column has one, as with three decimals and unlike thousands."""
    for column in sample.T:
        with_comma = {"," in cell for cell in column if numerals.is_number(cell)}
        if len(with_comma) > 1:
            return False
    return True
