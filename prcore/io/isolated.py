"""Opening a binary file in another process, under caps on memory and time.

A damaged or crafted file can crash a parser, or make it take any amount of either. Here that costs only the
parser's own process. It is a new interpreter, which does not import the caller's script as `multiprocessing`
would, and it answers in JSON, so that nothing it sends can run.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar, cast

import psutil

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.source import NamedBytes
from prcore.text.messages import msg

Result = TypeVar("Result")

_USUAL_BYTES = 80 * limits.MB  # enough for most files
_LOOK = 0.01  # seconds between looks at a parser
_ABORTED = (-signal.SIGABRT, 0xC0000409)  # how Rust ends when it is refused memory, on Unix and on Windows
_usual = threading.Semaphore(3)
_large = threading.Lock()


class ParserFailed(Exception):
    """The file could not be parsed. `cause` is the name of the parser's exception, if it raised one."""

    def __init__(self, cause: str = "") -> None:
        self.cause = cause


class Parser:
    """A process that runs one of `prcore.io.parsers`."""

    def __init__(self, module: str, memory: int) -> None:
        self._memory = memory
        self._stopped_for = ""
        self._over = threading.Event()
        folders = [str(Path(__file__).parents[2]), *filter(None, sys.path)]  # the caller may have added to its path
        self._process = psutil.Popen(
            [sys.executable, "-P", "-m", f"prcore.io.parsers.{module}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # its errors may quote the file, which must enter no log
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders)), "OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        threading.Thread(target=self._watch, daemon=True).start()

    def open(self, data: bytes) -> None:
        self._send([len(data), self._memory], data)
        list(self._receive())

    def ask(self, method: str, *arguments: Any) -> Iterator[Any]:
        """What one of the parser's methods yields. Take all of it before asking again."""
        self._send([method, *arguments])
        return self._receive()

    def close(self) -> None:
        self._over.set()
        with suppress(psutil.Error):
            self._process.kill()
        with suppress(OSError):
            self._requests.close()
        self._answers.close()
        self._process.wait()

    def _send(self, request: list[Any], data: bytes = b"") -> None:
        with suppress(OSError):  # if it has ended, its answer says why
            self._requests.write(json.dumps(request).encode() + b"\n")
            self._requests.write(data)
            self._requests.flush()

    def _receive(self) -> Iterator[Any]:
        for line in self._answers:
            if not line.endswith(b"\n"):
                break
            kind, value = json.loads(line)
            if kind == "end":
                return
            if kind == "error":
                raise ParserFailed(value)
            yield value
        aborted = self._process.wait() in _ABORTED
        raise ParserFailed(self._stopped_for or ("MemoryError" if aborted else ""))

    def _watch(self) -> None:
        """Time is the processor's, so that a busy machine refuses no file that a quiet one reads."""
        with suppress(psutil.Error):
            while not self._stopped_for and not self._over.wait(_LOOK):
                family = [self._process]
                if sys.platform == "win32":  # where a virtual environment's python.exe starts the real one
                    family += self._process.children()
                if sum(process.memory_info().rss for process in family) > self._memory:
                    self._stopped_for = "MemoryError"
                if sum(sum(process.cpu_times()[:2]) for process in family) > limits.PARSER_SECONDS:
                    self._stopped_for = "TimeoutError"
            if self._stopped_for:
                self._process.kill()


def parse(module: str, file: NamedBytes, read: Callable[[Parser], Result]) -> Result:
    """What `read` makes of a parser that has opened the file.

    A file that needs much memory starts again, and waits for any other such file, so that small ones never do.
    """
    for memory, turn in ((_USUAL_BYTES, _usual), (limits.PARSER_BYTES, _large)):
        try:
            with turn:
                return _attempt(module, file, read, memory)
        except ParserFailed as failure:
            if failure.cause == "TimeoutError":
                raise InputError(_too_slow(file.name)) from None
            if failure.cause != "MemoryError":
                raise
    raise InputError(_too_large(file.name))


def too_much_text(name: str) -> str:
    return msg(
        "The text in {file} takes more than {limit} MB, which is the limit. Delete the columns of long text.",
        file=name,
        limit=limits.TABLE_BYTES // limits.MB,
    )


def _attempt(module: str, file: NamedBytes, read: Callable[[Parser], Result], memory: int) -> Result:
    parser = Parser(module, memory)
    try:
        parser.open(file.data)
        return read(parser)
    finally:
        parser.close()


def _too_large(name: str) -> str:
    return msg(
        "Opening {file} takes more than {limit} MB of memory, which is the limit. It has too many cells, a stray "
        "cell far from the table or very long text, or it is damaged. Copy the table to a new file, or save it as CSV.",
        file=name,
        limit=limits.PARSER_BYTES // limits.MB,
    )


def _too_slow(name: str) -> str:
    return msg(
        "Opening {file} takes more than {limit} seconds, which is the limit. "
        "Copy the table to a new file, or save it as CSV.",
        file=name,
        limit=limits.PARSER_SECONDS,
    )
