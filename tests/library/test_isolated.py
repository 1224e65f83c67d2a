"""Workbooks and .mat files are opened in another process, so that no file can harm the one that asked."""

import io
import random
import subprocess
import sys
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import psutil
import pytest
import xlwt
from odf import opendocument, table, text
from scipy.io import savemat

from prcore import InputError, read_table
from prcore.io import isolated, limits
from prcore.io.source import NamedBytes
from prcore.io.workbook import read_workbook
from prcore.paths import APP
from tests.tables import CLEAN, INPUTS, workbook

ROWS = [list(CLEAN), *CLEAN.to_numpy().tolist()]


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


def test_a_file_that_crashes_scipy_is_refused_as_damaged():
    with pytest.raises(InputError, match=r"damaged\.mat is damaged"):
        read_table(INPUTS / "damaged.mat")


def test_a_parser_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "PARSER_SECONDS", 0.02)
    with pytest.raises(InputError, match=r"takes more than 0\.02 seconds"):
        read_table(INPUTS / "x_and_y.mat")


def test_memory_is_capped_by_watching_as_it_must_be_on_windows_and_macos(monkeypatch):
    monkeypatch.setattr(isolated, "_USUAL_BYTES", 5 * limits.MB)
    monkeypatch.setattr(limits, "PARSER_BYTES", 30 * limits.MB)  # passed in loading SciPy, before any other limit
    with pytest.raises(InputError, match="more than 30 MB of memory"):
        read_table(INPUTS / "x_and_y.mat")


def test_a_small_file_does_not_wait_for_a_large_one():
    with isolated._large:
        assert len(read_table(INPUTS / "second_sheet_offset.xlsx").frame) == 24


def test_a_script_needs_no_guard_and_its_folder_cannot_shadow_the_parsers_imports(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "json.py").write_text("raise SystemExit")
    (tmp_path / "lab.py").write_text(
        f"import sys; sys.path.append({str(APP)!r})\n"
        "from prcore import read_table\n"
        "print('started')\n"
        "for name in sys.argv[1:]: print(len(read_table(name).frame))\n"
    )
    command = [sys.executable, tmp_path / "lab.py", INPUTS / "x_and_y.mat", INPUTS / "second_sheet_offset.xlsx"]
    done = subprocess.run(command, cwd=tmp_path / "work", capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["started", "24", "24"], "")


def test_merged_labels_hold_for_every_row_that_they_span():
    merged = read_table(INPUTS / "merged_labels.xlsx").frame
    pd.testing.assert_frame_equal(merged, read_table(INPUTS / "clean.csv").frame, check_like=True)


def with_merges(kind, cells, merges):
    """From {(row, column): text} and (top, bottom, left, right) of each merged cell, all counted from 0."""
    file = io.BytesIO()
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for (i, j), value in cells.items():
            book.active.cell(i + 1, j + 1, value)
        for top, bottom, left, right in merges:
            book.active.merge_cells(start_row=top + 1, end_row=bottom + 1, start_column=left + 1, end_column=right + 1)
    elif kind == "xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("Sheet")
        for (i, j), value in cells.items():
            sheet.write(i, j, value)
        for merge in merges:
            sheet.merge(*merge)
    else:
        book = opendocument.OpenDocumentSpreadsheet()
        book.spreadsheet.addElement(sheet := table.Table(name="Sheet"))
        heights = {(top, left): bottom - top + 1 for top, bottom, left, _ in merges}
        sheet.addElement(margin := table.TableRow(numberrowsrepeated=2))
        margin.addElement(table.TableCell())
        for i in range(2, 12):
            sheet.addElement(row := table.TableRow())
            row.addElement(table.TableCell(numbercolumnsrepeated=2))
            for j in range(2, 5):
                row.addElement(cell := table.TableCell(numberrowsspanned=heights.get((i, j), 1)))
                if (i, j) in cells:
                    cell.setAttribute("valuetype", "string")
                    cell.addElement(text.P(text=cells[i, j]))
    book.save(file)
    return NamedBytes(f"book.{kind}", file.getvalue())


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_merged_cells_fill_downwards_and_add_no_row(kind):
    cells = {(2, 2): "Title", (4, 2): "x", (4, 3): "class", (5, 3): "oak", (8, 3): "ash"}
    cells |= {(5, 2): "1", (6, 2): "2", (7, 2): "3", (8, 2): "4", (10, 2): "5", (11, 2): "6"}
    grid = read_workbook(with_merges(kind, cells, [(2, 3, 2, 3), (5, 7, 3, 3), (8, 10, 3, 3)]), None)
    assert grid.rows.tolist() == [3, 5, 6, 7, 8, 9, 11, 12]
    assert grid.columns[-1].to_pylist() == ["", "class", "oak", "oak", "oak", "ash", "ash", ""]


def test_a_heading_merged_over_a_row_of_units_is_no_sample():
    cells = {(0, 0): "length", (0, 1): "width", (0, 2): "class", (1, 0): "cm", (1, 1): "cm"}
    for i in range(2, 12):
        cells |= {(i, 0): i + 0.5, (i, 1): i / 4, (i, 2): "ab"[i % 2]}
    merged = read_table(with_merges("xlsx", cells, [(0, 1, 2, 2)])).frame
    pd.testing.assert_frame_equal(merged, read_table(with_merges("xlsx", cells, [])).frame)


def sample(kind):
    if kind in ("xlsx", "xls", "ods"):
        return workbook(kind, {"Sheet": ROWS}).data
    if kind == "csv":
        return (INPUTS / "clean.csv").read_bytes()
    labels = np.array(CLEAN.iloc[:, -1].tolist(), object)[:, None]
    savemat(file := io.BytesIO(), {"X": CLEAN.iloc[:, :4].to_numpy(), "y": labels}, do_compression=kind == "zipped.mat")
    return file.getvalue()


def mutated(data, dice):
    """A few bytes changed, dropped or doubled. In a zip they are mostly a part's, or its checksum would tell."""
    if data.startswith(b"PK") and dice.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
            (victim,) = dice.choices(old.infolist(), [min(part.file_size, 4000) for part in old.infolist()])
            for part in old.infolist():
                new.writestr(part.filename, mutated(old.read(part), dice) if part is victim else old.read(part))
        return file.getvalue()
    changed = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 8])):
        at = dice.randrange(len(changed))
        changed[at : at + 1] = dice.choice([dice.randbytes(1), dice.randbytes(1), b"\xff", b"\0", b"9", b"999999", b""])
    return bytes(changed)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "xls", "ods", "mat", "zipped.mat"])
@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 80), marks=pytest.mark.sweep)], ids=["few", "many"])
def test_a_mutated_file_is_read_or_refused(kind, seeds):
    good = sample(kind)
    for seed in seeds:
        with suppress(InputError):
            table = read_table(NamedBytes(f"t.{kind}", mutated(good, random.Random(seed))))
            assert len(table.frame) == len(table.rows) > 0, seed
