"""Compiling the loops that are sequential by nature."""

import hashlib
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# Held by a server while another process compiles the loops that are slow to compile, so that it never does so too.
slow_ones_under_way = threading.Lock()
# Set by a server while another process compiles the kernels for it.
not_ready = threading.Event()
_SMALL = 4000  # cells in the largest array of a job that plain Python does in a moment
_PATIENCE = 0.3  # seconds of plain Python after which a job of many small calls, such as a forest, has them compiled
_ANY_ORDER = {"reassoc", "contract", "nsz"}
_plain = threading.local()  # each job has its own thread


class _Kernel:
    """A function that Numba compiles on its first call, so that importing it costs nothing."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any], patient: bool = False) -> None:
        self._function = function
        self._options = options
        self._patient = patient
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
        if not (self._patient and not_ready.is_set()):
            return self._dispatcher(*args)
        spent = getattr(_plain, "seconds", 0.0)
        if spent > _PATIENCE or max(getattr(arg, "size", 1) for arg in args) > _SMALL:
            with slow_ones_under_way:
                pass  # the compiled loop is now on disk
            return self._dispatcher(*args)
        start = time.thread_time()
        result = self._function(*args)
        _plain.seconds = spent + time.thread_time() - start
        return result


class _Step(_Kernel):
    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self._function(*args, **keywords)


def compiled(function: Function) -> Function:
    """Run a plain loop as machine code, with the arithmetic in the order written."""
    return cast(Function, _Kernel(function, {}))


def compiled_when_ready(function: Function) -> Function:
    """As `compiled`, for a loop that is slow to compile: until then, small jobs run it as it stands.

    It may make no new array, and so need not count the references to those that it has.
    """
    return cast(Function, _Kernel(function, {"_nrt": False}, patient=True))


def compiled_within(function: Function) -> Function:
    """A step that is compiled into the loops that call it, and that runs as it stands when Python calls it."""
    return cast(Function, _Step(function, {}))


def compiled_any_order(function: Function) -> Function:
    """As `compiled`, but sums may be reordered, so that the processor adds several terms at once."""
    return cast(Function, _Kernel(function, {"fastmath": _ANY_ORDER}))


def compiled_in_place(function: Function) -> Function:
    """As `compiled_any_order`, for a loop that makes no new array, and so need not count references to any."""
    return cast(Function, _Kernel(function, {"fastmath": _ANY_ORDER, "_nrt": False}))


def compiled_fused(function: Function) -> Function:
    """As `compiled`, but a product and a sum may be one instruction. No caller can have its sums reordered."""
    return cast(Function, _Kernel(function, {"fastmath": {"contract"}}))
