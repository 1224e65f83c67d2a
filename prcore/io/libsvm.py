"""LIBSVM's format: a label, and then "index:value" for each feature that is not zero."""

import re
from collections.abc import Iterable, Iterator

import pyarrow.compute as pc

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.delimited import bounded
from prcore.io.grid import Grid, gather
from prcore.text.messages import msg

_PAIR = re.compile(r"([0-9]{1,9}):([+-]?[0-9.]+(?:[eE][+-]?[0-9]+)?)")
_LABEL = re.compile(r"[+-]?[0-9.]+")
_TIME = re.compile(r"[0-9]{1,2}:[0-5][0-9]")


def is_libsvm(start: str) -> bool:
    rows = [words[:20] for line in start.splitlines()[:20] if (words := _words(line))]
    pairs = [word for row in rows for word in row[1:]]
    if all(map(_TIME.fullmatch, pairs)):  # as in "1 10:30 12:45"
        return False
    return all(_LABEL.fullmatch(row[0]) for row in rows) and all(map(_PAIR.fullmatch, pairs[:-1] or pairs))


def read_libsvm(name: str, text: Iterable[str]) -> Grid:
    (labels, *features), rows, _ = gather(name, _records(name, bounded(name, text, ":")))
    names = [f"feature {index}" for index in range(len(features))]
    if features and not pc.any(pc.not_equal(features[0], "")).as_py():  # indices usually count from 1
        del names[0], features[0]
    columns = [pc.if_else(pc.equal(cells, ""), "0", cells) for cells in features]
    note = msg("The file is in LIBSVM's format, where a feature that a row does not list is 0.")
    return Grid([*columns, labels], rows, names=[*names, "label"], notes=(note,), roles={"label": "label"})


def _words(line: str) -> list[str]:
    return line.partition("#")[0].split()


def _records(name: str, lines: Iterable[str]) -> Iterator[list[str]]:
    """Each row's label, then a cell for every index from 0."""
    for number, line in enumerate(lines, 1):
        words = _words(line)
        record = words[:1]
        for word in words[1:]:
            pair = _PAIR.fullmatch(word)
            if pair is None:
                raise InputError(
                    msg(
                        "Line {line:,} of {file} has “{word}” where LIBSVM's format has index:value. Correct it.",
                        line=number,
                        file=name,
                        word=word[:30],
                    )
                )
            position = int(pair[1]) + 1
            if position >= len(record):
                limits.check_table_shape(name, 1, position)
                record += [""] * (position + 1 - len(record))
            record[position] = pair[2]
        yield record
