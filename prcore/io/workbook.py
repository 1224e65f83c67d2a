"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from functools import partial

from prcore import progress
from prcore.errors import InputError
from prcore.io import limits
from prcore.io.grid import MARGIN, Grid, gather
from prcore.io.isolated import Parser, ParserFailed, parse, too_much_text
from prcore.io.source import NamedBytes
from prcore.text.lists import quoted
from prcore.text.messages import msg

Survey = dict[str, int]  # a sheet's height and width, and how many cells of its first rows are filled or numbers


def read_workbook(file: NamedBytes, sheet: str | None) -> Grid:
    """The named sheet or, by default, the visible one that holds most."""
    try:
        return parse("workbook", file, partial(_read, file.name, sheet))
    except ParserFailed as failure:
        raise InputError(_explain(file.name, failure.cause)) from None


def _read(name: str, sheet: str | None, parser: Parser) -> Grid:
    visible = dict(parser.ask("sheets"))
    sheets = tuple(visible)
    if not sheets:
        raise ParserFailed
    if sheet is None:
        candidates = [each for each in sheets if visible[each]] or sheets
    elif sheet in sheets:
        candidates = [sheet]
    else:
        unknown = msg(
            "{file} has no sheet “{sheet}”. Choose from {all}.", file=name, sheet=sheet, all=quoted(sheets, 20)
        )
        raise InputError(unknown)

    surveys = {}
    for candidate in candidates:
        (surveys[candidate],) = parser.ask("survey", candidate, MARGIN + 10)
    sheet = max(surveys, key=lambda candidate: _promise(surveys[candidate]))
    height = surveys[sheet]["height"]
    limits.check_sheet_shape(name, height - MARGIN, surveys[sheet]["width"])

    columns, numbers, _ = gather(name, _rows(parser, sheet, height))
    if len(sheets) > 1:
        note = msg("Read the sheet “{sheet}”, one of {n:,}.", sheet=sheet, n=len(sheets))
    else:
        note = msg("Read the sheet “{sheet}”.", sheet=sheet)
    return Grid(columns, numbers, found={"sheet": sheet}, sheets=sheets, notes=(note,))


def _promise(survey: Survey) -> tuple[bool, int]:
    """A sheet with numbers comes before one of notes, and then the larger before the smaller."""
    has_numbers = survey["numbers"] > survey["filled"] / 10
    return has_numbers, survey["filled"] * survey["height"] // max(1, survey["looked_at"])


def _rows(parser: Parser, sheet: str, height: int) -> Iterator[list[str]]:
    done = 0
    for batch in parser.ask("rows", sheet, limits.TABLE_BYTES):
        yield from batch
        done += len(batch)
        progress.report(done / max(done, height, 1))


def _explain(name: str, cause: str) -> str:
    if cause == "PasswordError":
        return msg("{file} is protected by a password. Save a copy without one.", file=name)
    if cause == "TooMuchText":
        return too_much_text(name)
    return msg("{file} is damaged, or is not a workbook. Save it again as xlsx or CSV.", file=name)
