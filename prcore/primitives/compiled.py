"""Compiling the loops that are sequential by nature."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_ANY_ORDER = {"reassoc", "contract", "nsz"}


class _Kernel:
    """A function that Numba compiles on its first call, so that importing it costs nothing."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self._function = function
        self._options = options
        update_wrapper(self, function)

    def _compile(self, **options: Any) -> Any:
        import numba

        # Without nogil, one student's training would freeze the server for the whole class.
        options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        return numba.njit(**options, **self._options)(self._function)

    @cached_property
    def _dispatcher(self) -> Any:
        try:
            dispatcher = self._compile(cache=True)
        except RuntimeError:  # there is no folder that Numba may write to
            return self._compile()
        # Numba would notice an edit of this function's file alone, and not of the kernels that it calls.
        sources = b"".join(Path(file).read_bytes() for file in sorted(self._files()) if Path(file).exists())
        with suppress(AttributeError):  # the field is not public, and only someone who edits a kernel needs it
            dispatcher._cache._cache_file._source_stamp = hashlib.sha256(sources).digest()
        return dispatcher

    def _files(self) -> set[str]:
        """The source files of this function and of the kernels that it calls."""
        files = {self._function.__code__.co_filename}
        for name in self._function.__code__.co_names:
            called = self._function.__globals__.get(name)
            if isinstance(called, _Kernel) and called is not self:
                files |= called._files()
        return files

    @cached_property
    def _inner(self) -> Any:
        """For calls from another kernel. With no way in from Python, it compiles sooner; inlined, it runs faster."""
        return self._compile(no_cpython_wrapper=True, forceinline=True)

    @property
    def _numba_type_(self) -> Any:
        return self._inner._numba_type_

    def __call__(self, *args: Any) -> Any:
        return self._dispatcher(*args)


class _Step(_Kernel):
    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self._function(*args, **keywords)


def compiled(function: Function) -> Function:
    """Run a plain loop as machine code, with the arithmetic in the order written."""
    return cast(Function, _Kernel(function, {}))


def compiled_no_new_arrays(function: Function) -> Function:
    """As `compiled`, for a loop that makes no new array, and so need not count references to any."""
    return cast(Function, _Kernel(function, {"_nrt": False}))


def compiled_within(function: Function) -> Function:
    """A step that is compiled into the loops that call it, and that runs as it stands when Python calls it."""
    return cast(Function, _Step(function, {}))


def compiled_any_order(function: Function) -> Function:
    """As `compiled`, but sums may be reordered, so that the processor adds several terms at once."""
    return cast(Function, _Kernel(function, {"fastmath": _ANY_ORDER}))


def compiled_in_place(function: Function) -> Function:
    """Both `compiled_any_order` and `compiled_no_new_arrays`."""
    return cast(Function, _Kernel(function, {"fastmath": _ANY_ORDER, "_nrt": False}))


def compiled_fused(function: Function) -> Function:
    """As `compiled`, but a product and a sum may be one instruction. No caller can have its sums reordered."""
    return cast(Function, _Kernel(function, {"fastmath": {"contract"}}))
