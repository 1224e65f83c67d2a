"""Excel and OpenDocument workbooks."""

import io
from datetime import datetime, time
from typing import Any

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.grid import MARGIN, Grid, gather
from prcore.io.source import NamedBytes
from prcore.io.workbook_size import check_workbook
from prcore.text.lists import quoted


def read_workbook(file: NamedBytes, sheet: str | None) -> Grid:
    """The named sheet or, by default, the visible one that holds most."""
    import python_calamine as calamine

    check_workbook(file)
    try:
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as book:
            about = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
            sheets = tuple(each.name for each in about)
            if sheet is not None and sheet not in sheets:
                raise InputError(f"{file.name} has no sheet “{sheet}”. Choose from {quoted(sheets, 20)}.")
            visible = [each.name for each in about if each.visible == calamine.SheetVisibleEnum.Visible]
            names = [sheet] if sheet is not None else visible or sheets
            page = max((book.get_sheet_by_name(name, load_merged_cells=False) for name in names), key=_promise)
            limits.check_table_shape(file.name, page.height - MARGIN, page.width)
            rows = page.iter_rows() if page.height else ()
            columns, numbers, _ = gather(file.name, (list(map(_as_text, row)) for row in rows))
    except calamine.PasswordError:
        raise InputError(f"{file.name} is protected by a password. Save a copy without one.") from None
    except InputError:
        raise
    except (calamine.CalamineError, OSError, ValueError, OverflowError):
        raise InputError(f"{file.name} is damaged, or is not a workbook. Save it again as xlsx or CSV.") from None
    note = f"Read the sheet “{page.name}”" + (f", one of {len(sheets)}." if len(sheets) > 1 else ".")
    return Grid(columns, numbers, found={"sheet": page.name}, sheets=sheets, notes=(note,))


def _promise(page: Any) -> tuple[bool, int]:
    """A sheet with numbers comes before one of notes, and then the larger before the smaller."""
    top = page.to_python(nrows=MARGIN + 10) if page.height else []
    numbers = sum(isinstance(cell, float | int) for row in top for cell in row)
    filled = sum(cell != "" for row in top for cell in row)
    return numbers > filled / 10, filled * page.height // max(1, len(top))


def _as_text(cell: Any) -> str:
    if type(cell) is float:
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
