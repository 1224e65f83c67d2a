"""Lists in a sentence, which stay short however much a file holds."""

from collections.abc import Iterable

from prcore.text.messages import joined, msg


def listed(items: Iterable[object]) -> str:
    """Such as "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return words[0] if words else ""
    return msg("{others} and {last}", others=joined(msg(", "), words[:-1]), last=words[-1])


def some(first: Iterable[object], total: int) -> str:
    """Such as "a, b and 7 more", from the first few items and how many there are."""
    shown = list(first)
    if total > len(shown):
        shown.append(msg("{n:,} more", n=total - len(shown)))
    return listed(shown)


def quoted(names: Iterable[object], most: int = 5) -> str:
    """Such as "“a”, “b” and 7 more"."""
    every = list(names)
    return some((msg("“{name}”", name=name) for name in every[:most]), len(every))
