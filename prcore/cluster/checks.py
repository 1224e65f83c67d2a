"""What every clustering method asks of its data."""

import numpy as np

from prcore.errors import InputError
from prcore.notation import count
from prcore.validation import Array, check_count


def distinct_points(X: Array, enough: int) -> int:
    """How many different rows there are, counting no further than `enough`."""
    seen: set[bytes] = set()
    for row in X:
        seen.add(np.add(row, 0.0).tobytes())  # adding zero turns −0 into 0
        if len(seen) >= enough:
            break
    return len(seen)


def check_cluster_count(name: str, k: int, X: Array) -> None:
    check_count(name, k)
    if (distinct := distinct_points(X, k)) < k:
        raise InputError(
            f"{count(distinct, 'distinct point')} cannot make {k} clusters, since equal points always go "
            f"together: ask for {distinct} or fewer, or add points."
        )


def check_spread(variance: float) -> None:
    if not variance < 1e280:
        raise InputError("The values are so far apart that their squares overflow: scale them, or take logarithms.")
