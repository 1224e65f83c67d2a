"""Hand-ins and class lists, as they reach a teacher."""

import io
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.marking.teacher import (
    add_files,
    choose,
    give_list,
    grade_sheet,
    listed,
    open_marking,
    rows_of,
    wait_until_marked,
)
from tests.hand_ins import HOSTILE, HandIn, essay, zipped

pytestmark = pytest.mark.sweep

SAMPLES = Path(__file__).parents[1]


def test_files_as_they_really_arrive(course, page, tmp_path):
    people = [
        HandIn(f"0027000{i}", name, essay(i)) for i, name in enumerate(["张三", "Zoë", "李四", "王五", "赵六"], 1)
    ]
    windows, mac, nested, twice, _ = people
    later = HandIn(twice.number, twice.name, essay(9), choice="2", made=twice.made + 60)
    platform = {
        "李四_00270003/附件.zip": zipped({nested.file_name: nested.file()}, "gbk"),
        "a/王五.html": twice.file(),
        "b/王五.html": later.file(),
        "cut.html": windows.file()[:-40],
        "broken.zip": zipped({"x.html": windows.file()})[:-30],
        "printed.pdf": b"%PDF-1.4",
        "old.html": HandIn("00270005", "赵六", assignment="week4").file(),
        "report.html": (SAMPLES / "downloaded_report_format_2.html").read_bytes(),
        "typo.html": HandIn("0027OOO5", HOSTILE, choice="2").file(),
    }
    files = {
        "windows.zip": zipped({f"第五周\\{windows.file_name}": windows.file(), "第五周\\说明.docx": b"PK"}, "gbk"),
        "mac.zip": zipped({"Zoe\u0308.html": mac.file(), "Zoe\u0308.rar": b"R", "__MACOSX/._Zoe.html": b"\0"}, "utf-8"),
        "platform.zip": zipped(platform),
    }
    open_marking(page, course)
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes"])
    roster = workbook.create_sheet()
    for row in [[], [None, "Name", "Student ID"], *([None, each.name, int(each.number)] for each in people)]:
        roster.append(row)
    workbook.save(tmp_path / "list.xlsx")
    give_list(page, tmp_path / "list.xlsx")
    add_files(page, files, 5)

    expect(listed(page, "missing")).to_have_text(["270005 赵六"])
    expect(listed(page, "doubled")).to_contain_text(["platform.zip/a/王五.html, platform.zip/b/王五.html"])
    expect(listed(page, "damaged")).to_contain_text(
        [
            "mac.zip/Zoë.rar: Only zips",
            "platform.zip/broken.zip: This zip is damaged",
            "platform.zip/cut.html: Its answers are damaged",
            "platform.zip/printed.pdf: It is not the HTML file",
            "windows.zip/第五周/说明.docx: It is not",
        ]
    )
    expect(listed(page, "damaged")).to_have_count(5)
    expect(listed(page, "wrongAssignment")).to_contain_text(["old.html: It is the hand-in for “week4”", "ordinary"])
    marks, strays = map(rows_of, grade_sheet(page, tmp_path))
    assert marks[5][:8] == [None, "王五", "270004", None, 0, 1, 0, None]
    assert strays[1][0] == "0027OOO5" and strays[1][1].startswith('=HYPERLINK("x")')

    listed(page, "doubled").get_by_role("combobox").select_option(index=0)
    wait_until_marked(page, 5)
    owner = listed(page, "strays").get_by_role("combobox")
    owner.focus()
    owner.select_option(label="270005 赵六")
    expect(listed(page, "missing")).to_have_count(0)
    (tmp_path / "late" / "inner").mkdir(parents=True)
    (tmp_path / "late" / "inner" / "new.html").write_bytes(HandIn("99999999").file())
    choose(page, "Add a folder", tmp_path / "late")
    wait_until_marked(page, 6)
    expect(listed(page, "strays").first).to_contain_text("late/inner/new.html")
    marks = rows_of(grade_sheet(page, tmp_path).active)
    assert marks[5][5] == 0 and marks[6][3:9] == [0, 0, 1, 0, 1, "Handed in"]


def test_class_lists_as_people_save_them(course, page):
    lists = {path.name: path.read_bytes() for path in (SAMPLES.parent / "inputs" / "class_lists").iterdir()}
    text = "Nr;Name;Matrikel\n1;Müller, Jörg;20230001\n2;José;20230002\n"
    lists |= {"western.csv": text.encode("cp1252"), "utf8.csv": text.encode("utf-8-sig")}
    lists |= {"unicode.txt": text.replace(";", "\t").encode("utf-16"), "bare.txt": b"20230001\n20230002\n"}
    open_marking(page, course)
    add_files(page, {"other.html": HandIn("555555").file()}, 1)
    for name, data in lists.items():
        give_list(page, {name: data})
        expect(page.get_by_text(f"Class list: {name}. Students: 2.")).to_be_visible()
        first = "20230001 Müller, Jörg" if b"J" in data else "20230001"
        expect(listed(page, "missing")).to_contain_text([first, "20230002"])

    sheet = io.BytesIO()
    openpyxl.Workbook().save(sheet)
    for name, data, refusal in (
        ("old.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "save it as .xlsx or as CSV"),
        ("picture.csv", b"\x89PNG\r\n\x1a\n" + bytes(600), "picture.csv cannot be read"),
        ("empty.xlsx", sheet.getvalue(), "has no student numbers"),
        ("rounded.csv", b"Student number\n2.0273E+11\n2.0273E+11\n", "Excel has rounded"),
    ):
        give_list(page, {name: data})
        expect(page.get_by_text(refusal)).to_be_visible()
