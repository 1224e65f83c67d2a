"""What every clustering method asks of its data."""

import numpy as np

from prcore.errors import InputError
from prcore.text.messages import msg, plural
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
    distinct = distinct_points(X, k)
    if distinct < k:
        raise InputError(
            plural(
                "{n} distinct point cannot make {k} clusters. Add points in other places.",
                "{n:,} distinct points cannot make {k} clusters, because equal points always go together: "
                "ask for {n:,} or fewer, or add points.",
                distinct,
                k=k,
            )
        )


def check_spread(X: Array) -> None:
    if not np.ptp(X) < 1e140 and not np.ptp(X, axis=0).max() < 1e140:  # the first test is the quicker
        raise InputError(
            msg("The values are so far apart that their squares overflow. Scale them, or take logarithms.")
        )
