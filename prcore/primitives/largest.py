"""Where the largest of some scores is, for compiled loops."""

import numpy as np

from prcore.primitives.compiled import compiled
from prcore.validation import Array

MOST = 4096  # scores
_POSITION = MOST - 1
_ALL_BUT_SIGN = 2**63 - 1


@compiled
def largest(scores: Array) -> int:
    """The position of the largest of at most 4,096 scores. Of those that agree to 12 digits or so, the last.

    A processor compares several whole numbers at once, so each score and its position become one whole number.
    A float's bits keep its order, once turned round if it is negative. The position takes the last 12.
    """
    best = -_ALL_BUT_SIGN
    for position in range(len(scores)):
        bits = int(np.float64(scores[position]).view(np.int64))
        ordered = bits ^ ((bits >> 63) & _ALL_BUT_SIGN)
        best = max(best, (ordered & ~_POSITION) | position)
    return best & _POSITION
