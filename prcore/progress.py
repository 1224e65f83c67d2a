"""Lets long work say how far it is, to whoever listens. With no listener it costs nothing."""

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

# A listener takes the share done, from 0 to 1. It may raise, to stop work that nobody waits for.
listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


def report(share: float) -> None:
    """Say how far the work is, from a loop that `track` does not suit."""
    if hear := listener.get():
        hear(share)


def track(items: Collection[Item]) -> Iterator[Item]:
    """Yield the items, reporting progress. A loop inside a tracked loop fills its own step of it."""
    outer = listener.get()
    if outer is None:
        yield from items
        return
    for done, item in enumerate(items):

        def within_step(share: float, done: int = done) -> None:
            outer((done + share) / len(items))

        within_step(0)
        listener.set(within_step)
        try:
            yield item
        finally:
            if listener.get() is within_step:
                listener.set(outer)
