"""Lists that stay short, however much a file holds."""

from collections.abc import Iterable

from prcore.notation import listed


def some(first: Iterable[object], total: int) -> str:
    """Such as "a, b and 7 more", from the first few items and how many there are."""
    shown = list(first)
    return listed([*shown, f"{total - len(shown):,} more"] if total > len(shown) else shown)


def quoted(names: Iterable[object], most: int = 5) -> str:
    """Such as "“a”, “b” and 7 more"."""
    every = list(names)
    return some((f"“{name}”" for name in every[:most]), len(every))
