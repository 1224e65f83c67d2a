"""A table past a limit is refused before its cells are held."""

import io
import tracemalloc
import zipfile
from unittest.mock import patch

import numpy as np
import openpyxl
import pytest
import xlwt
from scipy.io import savemat

from prcore import InputError, read_table
from prcore.io import limits
from prcore.io.source import NamedBytes
from prcore.paths import APP
from tests.tables import workbook


def refused(file, message):
    with pytest.raises(InputError, match=message):
        read_table(file)


@pytest.fixture
def unopened():
    with patch("python_calamine.CalamineWorkbook") as calamine, patch("scipy.io.matlab.loadmat") as loadmat:
        yield
    assert not calamine.from_filelike.called and not loadmat.called


def rewritten(file, part, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file.data)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return NamedBytes(file.name, result.getvalue())


def test_a_large_file_is_not_even_loaded(tmp_path):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.TABLE_BYTES + 1)
    tracemalloc.start()
    refused(path, "the limit is 50 MB")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < limits.TABLE_BYTES / 2


@pytest.mark.parametrize(
    ("line", "lines", "message"),
    [(b"1\n", 600_000, "500,000 rows"), (b"1," * 20_001 + b"\n", 3, "20,000 columns"), (b"1,", 5_000_000, "columns")],
    ids=["rows", "columns", "one endless line"],
)
def test_text_past_a_limit(line, lines, message):
    refused(NamedBytes("t.csv", line * lines), message)


def test_reading_stops_at_the_limit_and_not_at_the_end(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 1000)
    refused(NamedBytes("t.csv", b"1,2\n" * 200_000 + b'"an unclosed quotation'), "1,000 cells")


def test_a_table_at_the_limit_is_read(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 100)
    assert len(read_table(NamedBytes("t.csv", b"Title\na,b,c\n" + b"1,2,3\n" * 100 + b",,\n" * 500)).frame) == 100
    refused(NamedBytes("t.csv", b"a,b\n" + b"1,2\n" * 101), "100 rows")


def test_a_stray_cell_in_the_far_corner_of_an_xlsx(unopened):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD400000"] = "a", 1
    book.save(file := io.BytesIO())
    refused(NamedBytes("t.xlsx", file.getvalue()), "furthest cell, has more than 5,000,000 cells")


def test_a_far_cell_early_in_a_long_sheet(unopened):
    book = openpyxl.Workbook()
    book.active["XFD1"] = 1
    for row in range(2, 1000):
        book.active.cell(row, 1, row)
    book.save(file := io.BytesIO())
    refused(NamedBytes("t.xlsx", file.getvalue()), "5,000,000 cells")


def test_formatting_in_the_far_corner_is_no_obstacle():
    book = openpyxl.Workbook()
    for row in (["a", "b"], [1, 2], [3, 5]):
        book.active.append(row)
    book.active["XFD400000"].number_format = "0.00"
    book.save(file := io.BytesIO())
    assert read_table(NamedBytes("t.xlsx", file.getvalue())).frame.shape == (2, 2)


def test_a_stray_cell_in_the_far_corner_of_an_xls(unopened):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    sheet.write(0, 0, "a")
    sheet.write(65_000, 250, 1)
    book.save(file := io.BytesIO())
    refused(NamedBytes("t.xls", file.getvalue()), "5,000,000 cells")


def test_repeated_rows_in_an_ods(unopened):
    def repeat(xml):
        return xml.replace(b"<table:table-row", b'<table:table-row table:number-rows-repeated="900000"')

    refused(rewritten(workbook("ods", {"Sheet": [[1, 2]]}), "content.xml", repeat), "500,000 rows")


def test_a_workbook_that_unpacks_too_large(unopened, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    book = workbook("xlsx", {"Sheet": [[1, 2]]})
    refused(rewritten(book, "xl/styles.xml", lambda xml: xml + b" " * limits.MB), "Unpacked, book.xlsx takes")


def test_a_compressed_mat_file(unopened):
    savemat(file := io.BytesIO(), {"X": np.zeros((3000, 2000), np.uint8)}, do_compression=True)
    refused(NamedBytes("t.mat", file.getvalue()), "5,000,000 cells")


def test_the_docs_give_the_limits():
    docs = (APP / "docs" / "your-data.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper() and name != "MB":
            said = f"{value // limits.MB} MB" if "BYTES" in name else f"{value:,}"
            assert (f"{value // 10**6} megapixels" if "PIXELS" in name else said) in docs, name


def test_one_long_text_in_many_cells_of_an_xlsx(unopened):
    file = io.BytesIO()
    cells = "".join(f'<row r="{i}"><c r="A{i}" t="s"><v>1</v></c></row>' for i in range(1, 5000))
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
        book.writestr("xl/sharedStrings.xml", f"<sst><si><t>a</t></si><si><t>{'b' * 30_000}</t></si></sst>")
        book.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")
    refused(NamedBytes("t.xlsx", file.getvalue()), "The text in t.xlsx takes")


def test_large_arrays_inside_the_cells_of_a_mat_file(unopened, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", limits.MB)
    cells = np.empty((3, 1), object)
    cells.fill(np.zeros((400, 400)))
    savemat(file := io.BytesIO(), {"X": cells}, do_compression=True)
    refused(NamedBytes("t.mat", file.getvalue()), "Unpacked, t.mat takes 3.7 MB")


@pytest.mark.parametrize("letter", ["b", "甲"])
def test_one_long_text_in_many_cells_of_an_xls(unopened, letter):
    before = [[f"sample {i} é乙"[: 8 + i % 9]] for i in range(2000)] + [["c" * 20_000]]
    refused(workbook("xls", {"Sheet": before + [[letter * 30_000]] * 4000}), "The text in book.xls takes 114")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"<table:table-row", b'<table:table-row table:number-rows-repeated="4000"'),
        (b"<table:table-cell", b'<table:table-cell table:number-columns-repeated="4000"'),
        (b"<text:p>", b'<text:p><text:s text:c="200000000"/>'),
    ],
)
def test_one_long_text_in_many_cells_of_an_ods(unopened, old, new):
    book = workbook("ods", {"Sheet": [["b" * 30_000]]})
    refused(rewritten(book, "content.xml", lambda xml: xml.replace(old, new)), "The text in book.ods takes")
