"""Headers of two rows, rows that sum up, and numbers with remarks, as laboratories write them."""

import pytest

from prcore import read_table
from prcore.io.source import NamedBytes
from prcore.tabular.roles import propose
from tests.tables import CLEAN, workbook

BODY = [[f"S-{i}", *row] for i, row in enumerate(CLEAN.to_numpy().tolist())]
HEADER = ["Sample", "a", "b", "c", "d", "Rock"]
SUMS = CLEAN.iloc[:, :4].sum().tolist()


def read(*rows, **options):
    return read_table(workbook("xlsx", {"Sheet": list(rows)}), **options)


@pytest.mark.parametrize(
    ("upper", "lower", "names"),
    [
        ("Sample,Major,,Trace,,Rock", ",Si,Mg,Ni,Cr,", "Sample,Si,Mg,Ni,Cr,Rock"),
        (",Before,,After,,", "Sample,pH,EC,pH,EC,Rock", "Sample,Before pH,Before EC,After pH,After EC,Rock"),
        ("Sample,Fe,Fe,Cu,Cu,Rock", "ID,mean,sd,mean,sd,type", "ID,Fe mean,Fe sd,Cu mean,Cu sd,type"),
        ("Sample,pH,EC,Fe,,Rock", ",,,low,high,", "Sample,pH,EC,Fe low,Fe high,Rock"),
        ("Run 3,,,,,", ",a,b,c,d,Rock", "column 1,a,b,c,d,Rock"),
        ("Operator:,AB,,,,", ",a,b,c,d,Rock", "column 1,a,b,c,d,Rock"),
    ],
)
def test_a_header_of_two_rows(upper, lower, names):
    frame = read(upper.split(","), lower.split(","), *BODY).frame
    assert list(frame) == names.split(",") and len(frame) == 24


def test_a_chosen_header_row_stands_alone():
    table = read(["Sample", "Major", "", "Trace", "", "Rock"], ["", *"abcd", ""], *BODY, header_row=2)
    assert list(table.frame) == ["column 1", *"abcd", "column 6"]


@pytest.mark.parametrize(
    "rows",
    [
        [*BODY, ["Mean", 1, 2, 3, 4], ["St. dev.", 1, 1, 1, 1], ["RSD %", 1, 1, 1, 1]],
        [*BODY, ["Mittelwert", 1, 2, 3, 4]],
        [*BODY, [None, *SUMS]],
        [*BODY[:8], ["Subtotal", 9, 9, 9, 9], *BODY[8:], ["Subtotal", 9, 9, 9, 9], ["Total", *SUMS]],
    ],
    ids=["statistics", "German", "unnamed sums", "subtotals"],
)
def test_rows_that_sum_up_are_set_aside(rows):
    table = read(HEADER, *rows)
    assert table.frame.iloc[:, 1:].to_numpy().tolist() == CLEAN.to_numpy().tolist()
    assert "set aside" in str(table) and len(table.doubts) == len(rows) - 24


def test_rows_that_only_look_like_totals_stay():
    assert len(read(HEADER, *BODY, [None, 50, 30, 10, 2]).frame) == 25
    operations = [[("total", "subtotal")[i % 2], *row[1:]] for i, row in enumerate(BODY)]
    assert len(read(HEADER, *operations).frame) == 24


def test_uncertainties_and_stars_come_off_numbers():
    table = read(HEADER, *([name, f"{a} ± 0.2", f"{b}*", f"{c}+/-1 mm", *rest] for name, a, b, c, *rest in BODY))
    assert table.frame.iloc[:, 1:].to_numpy().tolist() == CLEAN.to_numpy().tolist()
    assert "“± 0.2” and the like were taken off 24 numbers" in str(table)


def test_spaces_in_comments_and_names_are_not_the_separator():
    text = "# Exported: today\n# Source: office\nNo.,Full name,Mark\n1,A B,61.5\n2,C D,70\n3,E F,55\n4,G H,48\n"
    assert read_table(NamedBytes("t.csv", text.encode())).frame["Mark"].tolist() == [61.5, 70, 55, 48]


def test_a_grade_in_numbers_is_a_likelier_label_than_a_site():
    assert (
        propose(
            CLEAN.assign(species=["north", "south"] * 12, grade=[1, 2, 3] * 8).rename(columns={"species": "at"})
        ).label
        == "grade"
    )


def test_values_below_an_unstated_limit_stay_low():
    table = read_table(
        NamedBytes("assays.csv", b"Ni,As,rock\n10,<LOD,a\n20,4,a\n30,bdl,b\n40,30,b\n50,,b\n60,< DL,a\n")
    )
    assert table.frame.As.fillna(-1).tolist() == [2, 4, 2, 30, -1, 2]
    assert "3 values below an unstated detection limit are set to 2" in " ".join(table.notes)


def test_a_raised_digit_is_not_a_further_digit():
    table = read(HEADER, ["S-a", "10³", "5.4¹", 1.5, 0.2, "setosa"], *BODY)
    assert table.frame.loc[0, ["a", "b"]].isna().all()
    assert any("“10³” in row 2" in note for note in table.notes)


@pytest.mark.parametrize("last", [["Total (n=24)", *SUMS], ["All rocks", *SUMS], [None, SUMS[0]]])
def test_sums_under_any_name_or_none(last):
    assert len(read(HEADER, *BODY, last).frame) == 24


def test_sums_below_a_table_of_numbers_alone():
    assert len(read(HEADER[1:5], *(row[1:5] for row in BODY), SUMS).frame) == 24


def test_sums_with_a_decimal_comma_and_three_places():
    rows = "".join(f"s{i};1,5;2,25\n" for i in range(6))
    assert len(read_table(NamedBytes("t.csv", f"id;a;b\n{rows};9,000;13,500\n".encode())).frame) == 6


def test_a_sample_with_one_value_that_is_a_sum_by_chance():
    assert len(read(HEADER, *BODY, ["S-24", SUMS[0], 3.1, 1.2, 0.3]).frame) == 25


def pasted(text, **options):
    return read_table(NamedBytes("t.txt", text.encode()), **options)


@pytest.mark.parametrize(
    ("first", "second", "values"),
    [
        ("x\tf\n1\t1,25\n2\t900,5\n", "x\tf\n1\t1,250\n2\t900\n", [1.25, 900]),
        ("x;f\n1;1.200,5\n2;9,5\n", "x;f\n1;1.250\n2;9\n", [1250, 9]),
        ("x\tf\n1\t1,200.5\n2\t9.5\n", "x\tf\n1\t1,250\n2\t1,300\n", [1250, 1300]),
        ("x;f\n1;1,25\n2;9,5\n", "x;f\n1;1.250\n2;9.5\n", [1.25, 9.5]),
        ("x,f\n1,1.25\n2,9.5\n", "x;f\n1;1,250\n2;9,500\n", [1.25, 9.5]),
        ("x,f\n1,0.5\n2,90\n", "X,F\n1,<LOD\n2,91\n", [0.5, 91]),
        ("x,f\n1,0.5\n2,90\n", "x,f\n1,<LOD\n", [0.5]),
        ("x,f\n1,a\n2,b\n", "x,f\n1,1.50\n", ["1.50"]),
    ],
)
def test_the_first_table_settles_what_a_few_new_rows_cannot(first, second, values):
    assert pasted(second, like=pasted(first)).frame.iloc[:, 1].tolist() == values


def test_a_space_before_a_unit_is_not_the_separator():
    table = pasted("id,mass,class\n" + "".join(f"{i},{5 + i} mg,{'AB'[i % 2]}\n" for i in range(20)))
    assert table.frame.mass.tolist() == list(range(5, 25))


@pytest.mark.parametrize("mark", [",", ";"])
def test_units_in_the_first_column_do_not_hide_the_separator(mark):
    rows = "".join(f"{i}.25 mm{mark}{i}.5{mark}{'ab'[i % 2]}\n" for i in range(15))
    table = read_table(NamedBytes("a.csv", f"Length (mm){mark}Width (mm){mark}Kind\n{rows}".encode()))
    assert table.frame.iloc[1].to_dict() == {"Length (mm)": 1.25, "Width (mm)": 1.5, "Kind": "b"}


def test_numbered_classes_keep_their_names_and_measurements_lose_their_unit():
    rows = "".join(f"{i % 2 + 1} 号油,{i % 3 + 1} 克,{i}.5\n" for i in range(12))
    table = read_table(NamedBytes("a.csv", f"类别,质量,长度\n{rows}".encode()))
    assert table.frame.iloc[1].tolist() == ["2 号油", 2, 1.5]
