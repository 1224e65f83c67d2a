from tests.pages.visit import Visit


def test_the_distance_decides_the_outcome():
    visit = Visit("spectra", tab="name")
    assert "41 of the 42" in visit.finding
    assert "24 of the 42" in visit.set(distance="eigenvalues").finding
    assert " 4 of the 42" in visit.set(distance="euclidean").finding
