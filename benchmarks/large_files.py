"""Tables just inside the app's limits, each the worst of its kind. All are simulated."""

import io
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import savemat

_SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"


def numbers(rows: int, columns: int, seed: int = 0) -> pd.DataFrame:
    """Three overlapping classes. The label is the last of the columns."""
    centres = np.random.default_rng(0).normal(size=(3, columns - 1))
    rng = np.random.default_rng(seed + 1)
    labels = rng.integers(0, 3, rows)
    table = pd.DataFrame(rng.normal(size=(rows, columns - 1)) + centres[labels]).add_prefix("x")
    return table.assign(label=np.array(list("abc"))[labels])


def categories(rows: int, columns: int) -> pd.DataFrame:
    table = numbers(rows, columns)
    levels = np.digitize(table.iloc[:, :-1], [-0.5, 0.5])
    words = pd.DataFrame(np.array(["small", "medium", "large"])[levels], columns=table.columns[:-1])
    return pd.concat([words, table["label"]], axis=1)


def long_text(rows: int, letters: int) -> pd.DataFrame:
    """A few measurements, beside a different long remark in every row."""
    codes = np.random.default_rng(0).integers(ord("a"), ord("z") + 1, (rows, letters), np.uint8)
    table = numbers(rows, 4)
    table.insert(0, "remark", [row.tobytes().decode() for row in codes])
    return table


def as_csv(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False, float_format="%.6f").encode()


def as_mat(table: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    savemat(file, {"X": table.iloc[:, :-1].to_numpy(), "y": pd.factorize(table["label"])[0][:, None]})
    return file.getvalue()


def as_xlsx(table: pd.DataFrame) -> bytes:
    """Written directly, since openpyxl would take minutes."""
    header = "".join(f'<c t="str"><v>{name}</v></c>' for name in table)
    row = "<row>" + "<c><v>%.4f</v></c>" * (table.shape[1] - 1) + '<c t="str"><v>%s</v></c></row>'
    body = "".join(row % cells for cells in table.itertuples(index=False, name=None))
    sheets = '<sheets><sheet name="Data" sheetId="1" r:id="a"/></sheets>'
    parts = {
        "_rels/.rels": _relation("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns="{_SPREADSHEET}" xmlns:r="{_RELATIONS}">{sheets}</workbook>',
        "xl/_rels/workbook.xml.rels": _relation("worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData><row>{header}</row>{body}</sheetData></worksheet>",
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name, text in parts.items():
            book.writestr(name, text)
    return file.getvalue()


def _relation(kind: str, target: str) -> str:
    relation = f'<Relationship Id="a" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{_PACKAGE}">{relation}</Relationships>'


FILES: dict[str, Callable[[], bytes]] = {
    "wide_numbers.csv": lambda: as_csv(numbers(250, 10_000)),
    "wide_categories.csv": lambda: as_csv(categories(250, 10_000)),
    "long_text.csv": lambda: as_csv(long_text(51_000, 470)),
    "tall.csv": lambda: as_csv(numbers(250_000, 10)),
    "tall_again.csv": lambda: as_csv(numbers(250_000, 10, seed=1)),
    "workbook.xlsx": lambda: as_xlsx(numbers(125_000, 20)),
    "matrix.mat": lambda: as_mat(numbers(125_000, 20)),
}


def large_file(name: str) -> bytes:
    """One of FILES, which is made once and then kept in the temporary folder."""
    path = Path(tempfile.gettempdir()) / "casebook_large_tables" / name
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(FILES[name]())
    return path.read_bytes()
