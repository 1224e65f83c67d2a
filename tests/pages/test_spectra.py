from tests.pages.visit import Visit


def test_the_distance_decides_the_outcome():
    visit = Visit("spectra", tab="name")
    assert "41 of the 42" in visit.finding
    assert "24 of the 42" in visit.set(distance="eigenvalues").finding
    assert " 4 of the 42" in visit.set(distance="euclidean").finding


def test_raw_spectra_are_not_worked_as_if_centred():
    visit = Visit("spectra", preparation="raw")
    assert "Centring" not in visit.text and "Centring subtracts" in visit.set(preparation="centre").text


def test_tiny_scores_are_squared_in_brackets():
    text = Visit("spectra", tab="name", preparation="second", distance="euclidean", spectrum=14).text
    assert "10^{-5})^2" in text and "}^2" not in text
