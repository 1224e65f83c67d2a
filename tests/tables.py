"""Tables for tests: the saved files, and workbooks written on the spot."""

import io
from pathlib import Path

import pandas as pd

from prcore import read_table
from prcore.io.source import NamedBytes

INPUTS = Path(__file__).parent / "inputs" / "tables"
CLEAN = pd.read_csv(INPUTS / "clean.csv")


def read(*lines, **options):
    return read_table(NamedBytes("table.csv", "\n".join(lines).encode()), **options)


def workbook(kind, sheets):
    """An "xlsx", "xls" or "ods" file, from each sheet's rows. None is an empty cell."""
    file = io.BytesIO()
    if kind == "xls":
        import xlwt

        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for i, row in enumerate(rows):
                for j, cell in enumerate(row):
                    sheet.write(i, j, cell)
        book.save(file)
    else:
        with pd.ExcelWriter(file, engine={"xlsx": "openpyxl", "ods": "odf"}[kind]) as book:
            for name, rows in sheets.items():
                padded = [row + [None] * (max(map(len, rows)) - len(row)) for row in rows]
                pd.DataFrame(padded, dtype=object).to_excel(book, sheet_name=name, header=False, index=False)
    return NamedBytes(f"book.{kind}", file.getvalue())
