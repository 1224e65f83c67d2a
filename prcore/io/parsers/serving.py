"""The parser's side of the conversation, which is in lines of JSON.

It is sent the file's size and bytes, and then requests: [method, arguments...]. It answers each with a line
["item", value] for everything that the method yields, and then with ["end", null] or ["error", its type's name].
"""

import json
import sys
from collections.abc import Callable
from typing import Any


def serve(open_file: Callable[[bytes], object]) -> None:
    size, memory = json.loads(sys.stdin.buffer.readline())
    _confine(memory)
    try:
        parser = open_file(sys.stdin.buffer.read(size))
        _send("end")
        for request in sys.stdin.buffer:
            method, *arguments = json.loads(request)
            for item in getattr(parser, method)(*arguments):
                _send("item", item)
            _send("end")
    except BaseException as error:  # a panic in Rust is no Exception
        _send("error", "MemoryError" if isinstance(error, MemoryError) else type(error).__name__)


def _send(kind: str, value: Any = None) -> None:
    sys.stdout.buffer.write(json.dumps([kind, value], separators=(",", ":")).encode() + b"\n")
    sys.stdout.buffer.flush()


def _confine(memory: int) -> None:
    """The process that asks is watching the memory in use. These limits hold even between its looks."""
    if sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write the file's contents to disk
    if sys.platform == "linux" and resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
        reserved = 2 * memory  # a growing array reserves up to twice what it uses
        resource.setrlimit(resource.RLIMIT_DATA, (reserved, reserved))
