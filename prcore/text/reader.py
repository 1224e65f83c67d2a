"""Who is reading: their language, and whether the data before them is the app's own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, Token, copy_context
from gettext import NullTranslations
from typing import TypeVar

Made = TypeVar("Made")

ENGLISH = NullTranslations()


class Language:
    """The present reader's catalogue. Each thread has its own, and it is English unless something says otherwise."""

    def __init__(self) -> None:
        self._catalogue: ContextVar[NullTranslations | None] = ContextVar("catalogue", default=None)
        # The app tells how to find the visitor of a new thread, since Streamlit starts one for each click.
        self.of_new_thread: Callable[[], NullTranslations] = lambda: ENGLISH

    def get(self) -> NullTranslations:
        catalogue = self._catalogue.get()
        if catalogue is None:
            catalogue = self.of_new_thread()
            self.set(catalogue)
        return catalogue

    def set(self, catalogue: NullTranslations) -> Token[NullTranslations | None]:
        return self._catalogue.set(catalogue)

    def reset(self, token: Token[NullTranslations | None]) -> None:
        self._catalogue.reset(token)

    @property
    def tag(self) -> str:
        """As HTML's `lang` gives it, such as zh-CN."""
        return self.get().info().get("language", "en_GB").replace("_", "-")


language = Language()
_is_bundled: ContextVar[Callable[[], bool]] = ContextVar("is_bundled", default=lambda: False)


@contextmanager
def reading(catalogue: NullTranslations) -> Iterator[None]:
    """Inside this, messages are put into that catalogue's words."""
    earlier = language.set(catalogue)
    try:
        yield
    finally:
        language.reset(earlier)


@contextmanager
def bundled_names(when: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """Inside this, `when` the data is bundled, plain text such as "setosa" is taken for one of its names."""
    earlier = _is_bundled.set(when)
    try:
        yield
    finally:
        _is_bundled.reset(earlier)


def shows_bundled_data() -> bool:
    return _is_bundled.get()()


def for_this_reader(make: Callable[[], Made]) -> Callable[[], Made]:
    """For a function that another thread will call, such as the one that makes a download."""
    language.get()  # so that the context holds it
    context = copy_context()
    return lambda: context.copy().run(make)
