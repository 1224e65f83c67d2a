"""Files as instruments and laboratories write them. All are simulated."""

import numpy as np
import pytest

from prcore import KNN, TableClassifier, read_table
from prcore.io import numerals
from prcore.io.source import NamedBytes

WAVELENGTHS = np.arange(800, 700, -5)
NAMES = [f"{rock}_{number}" for rock in ("basalt", "granite") for number in (1, 2, 3, 4)]
CLASSES = ["basalt"] * 4 + ["granite"] * 4
READINGS = np.random.default_rng(0).normal(np.repeat([[0.2], [0.6]], 4, axis=0), 0.01, (8, 20)).round(4)


def file_of(rows, name="table.csv", separator=","):
    return NamedBytes(name, "".join(separator.join(map(str, row)) + "\r\n" for row in rows).encode())


def spectrum(name, readings, wavelengths=WAVELENGTHS):
    rows = [(f"{x:e}", y) for x, y in zip(wavelengths, readings, strict=True)]
    return file_of([["Measured on Monday"], ["nm", "A"], *rows], f"{name}.csv")


def assert_spectra(frame):
    assert frame.iloc[:, 0].tolist() == NAMES and frame["class"].tolist() == CLASSES
    assert frame[WAVELENGTHS.astype(str)].to_numpy().tolist() == READINGS.tolist()


def test_a_file_for_each_spectrum_trains_and_one_more_is_predicted():
    table = read_table(list(map(spectrum, NAMES, READINGS)))
    assert_spectra(table.frame)
    new = read_table(spectrum("unknown", READINGS[-1]), like=table)
    predicted = TableClassifier(KNN(1)).fit(table).annotate(new)
    assert predicted[["file", "predicted class"]].to_numpy().tolist() == [["unknown", "granite"]]


def test_files_stay_classes_if_asked_or_if_their_first_columns_differ():
    files = list(map(spectrum, NAMES, READINGS))
    assert read_table(files, samples_in="rows").frame.shape == (160, 3)
    table = read_table([*files, spectrum("shifted", READINGS[0], WAVELENGTHS + 1)])
    assert table.frame.shape == (180, 3) and "the same wavelengths" in str(table)


def test_a_pair_of_columns_for_each_spectrum():
    rows = [[cell for name in NAMES for cell in (name, "")], ["Wavelength (nm)", "Abs"] * 8]
    for wavelength, readings in zip(WAVELENGTHS, READINGS.T, strict=True):
        rows.append([cell for reading in readings for cell in (wavelength, reading)])
    assert_spectra(read_table(file_of(rows), samples_in="columns").frame)


def test_wavelengths_down_the_first_column_suggest_turning():
    file = file_of([["Wavelength (nm)", *NAMES], *([x, *y] for x, y in zip(WAVELENGTHS, READINGS.T, strict=True))])
    assert read_table(file).found["samples_in"] == "unsure"
    assert_spectra(read_table(file, samples_in="columns").frame)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("5.412(3)", 5.412), ("5.41 (0.02)", 5.41), ("~6.3", 6.3), ("3.9 J", 3.9), ("0.5 U", 0.25)],
        *[("4.6×10⁻³", 0.0046), ("4.6 x 10^3", 4600), ("4.6×10-3", 0.0046), ("<LOQ (0.1)", 0.05)],
        *[(mark, 0.75) for mark in ("BLQ", "n.n.", "<RL", "not detected", "tr", "未检出")],
    ],
)
def test_a_laboratorys_way_with_a_number(cell, value):
    rows = [["Zn", "rock"], *zip([1.5, 2.5, cell, 3.5, 4.5, 5.5, 6.5, 7.5], CLASSES, strict=True)]
    assert read_table(file_of(rows)).frame["Zn"][2] == value


@pytest.mark.parametrize("name", ["5(3)", "2x100", "3×10", "10³"])
def test_what_only_resembles_those_is_no_number(name):
    assert numerals.parse(name) is None


def test_joules_are_a_unit_and_not_detected_can_be_a_class():
    rows = [["energy", "result"], *([f"{i}.5 J", "not detected" if i % 3 else "detected"] for i in range(12))]
    table = read_table(file_of(rows))
    assert "the unit “J”" in str(table) and table.frame["result"].value_counts().tolist() == [8, 4]


def test_detection_limits_and_methods_under_the_header_are_not_samples():
    about = [["Unit Symbol", "%", "ppm"], ["Detection Limit", 0.01, 2], ["Analysis Method", "XRF", "ICP"]]
    table = read_table(file_of([["Analyte", "Fe", "Zr"], *about, *zip(NAMES, *READINGS.T[:2], strict=True)]))
    assert table.frame["Analyte"].tolist() == NAMES and [doubt.row for doubt in table.doubts] == [2, 3, 4]


def test_a_class_written_once_for_each_block_is_pointed_out():
    rocks = ["basalt", "", "", "", "granite", "", "", ""]
    assert "fill it down" in str(read_table(file_of([["rock", "a", "b"], *zip(rocks, *READINGS.T[:2], strict=True)])))
