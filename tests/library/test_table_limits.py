"""A table past a limit is refused, and its cells are never held by the process that asked."""

import io
import tracemalloc
import zipfile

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


def test_a_stray_cell_in_the_far_corner_of_an_xlsx():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD400000"] = "a", 1
    book.save(file := io.BytesIO())
    refused(NamedBytes("t.xlsx", file.getvalue()), "a stray cell far from the table")


def test_a_far_cell_early_in_a_long_sheet():
    book = openpyxl.Workbook()
    book.active["XFD1"] = 1
    for row in range(2, 400):
        book.active.cell(row, 1, row)
    book.save(file := io.BytesIO())
    refused(NamedBytes("t.xlsx", file.getvalue()), "5,000,000 cells.*stray cell far from the table")


def test_formatting_in_the_far_corner_is_no_obstacle():
    book = openpyxl.Workbook()
    for row in (["a", "b"], [1, 2], [3, 5]):
        book.active.append(row)
    book.active["XFD400000"].number_format = "0.00"
    book.save(file := io.BytesIO())
    assert read_table(NamedBytes("t.xlsx", file.getvalue())).frame.shape == (2, 2)


def test_a_stray_cell_in_the_far_corner_of_an_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    sheet.write(0, 0, "a")
    sheet.write(65_000, 250, 1)
    book.save(file := io.BytesIO())
    refused(NamedBytes("t.xls", file.getvalue()), "a stray cell far from the table")


def test_repeated_rows_in_an_ods():
    def repeat(xml):
        return xml.replace(b"<table:table-row", b'<table:table-row table:number-rows-repeated="900000"')

    refused(rewritten(workbook("ods", {"Sheet": [[1, 2]]}), "content.xml", repeat), "500,000 rows")


def test_a_compressed_mat_file():
    savemat(file := io.BytesIO(), {"X": np.zeros((3000, 2000), np.uint8)}, do_compression=True)
    refused(NamedBytes("t.mat", file.getvalue()), "5,000,000 cells")


def test_the_docs_give_the_limits():
    docs = (APP / "docs" / "your-data.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper() and name != "MB":
            said = f"{value // limits.MB} MB" if "BYTES" in name else f"{value:,}"
            assert (f"{value // 10**6} megapixels" if "PIXELS" in name else said) in docs, name


def test_one_long_text_in_many_cells_of_an_xlsx(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", limits.MB)
    refused(workbook("xlsx", {"Sheet": [["b" * 30_000]] * 50}), "The text in book.xlsx takes more than 1 MB")


def test_large_arrays_inside_the_cells_of_a_mat_file(monkeypatch):
    monkeypatch.setattr(limits, "PARSER_BYTES", 100 * limits.MB)
    cells = np.empty((12, 1), object)
    cells.fill(np.zeros((1000, 1000)))
    savemat(file := io.BytesIO(), {"X": cells}, do_compression=True)
    refused(NamedBytes("t.mat", file.getvalue()), "Opening t.mat takes more than 100 MB of memory")


@pytest.mark.parametrize(("letter", "message"), [("b", "The text in book.xls takes"), ("甲", "very long text")])
def test_one_long_text_in_many_cells_of_an_xls(letter, message):
    refused(workbook("xls", {"Sheet": [[letter * 30_000]] * 4000}), message)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"<table:table-row", b'<table:table-row table:number-rows-repeated="4000"'),
        (b"<table:table-cell", b'<table:table-cell table:number-columns-repeated="4000"'),
    ],
)
def test_one_long_text_in_many_cells_of_an_ods(old, new):
    book = workbook("ods", {"Sheet": [["b" * 30_000]]})
    refused(rewritten(book, "content.xml", lambda xml: xml.replace(old, new)), "The text in book.ods takes")
