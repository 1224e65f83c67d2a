import numpy as np
import pytest

from prcore import GaussianBayes, InputError
from prcore.datasets import labelled
from prcore.studies import fisher
from prcore.studies.measurements import bundled_measurements
from prcore.studies.two_features import Columns, Points


@pytest.mark.parametrize(("data", "sizes"), [(fisher.FEW, (15, 18)), (fisher.MANY, (200, 100))])
def test_no_angle_beats_fishers(data, sizes):
    fitted = fisher.fit(data)
    turned = fisher.turn(fitted, 30)
    assert fitted.sizes == sizes == tuple(turned.along.counts.sum(axis=1))
    assert fitted.within @ fitted.direction == pytest.approx(fitted.means[0] - fitted.means[1])
    assert turned.angles[turned.criteria.argmax()] == fitted.best_angle
    a, b = (turned.along.values[fitted.signs == sign] for sign in (1, -1))
    assert turned.along.criterion == pytest.approx((a.mean() - b.mean()) ** 2 / (len(a) * a.var() + len(b) * b.var()))


def test_the_corrected_threshold_classifies_as_pooled_bayes_does():
    fitted = fisher.fit(fisher.MANY)
    bayes, cuts = (
        GaussianBayes("pooled", [0.9, 0.1]).fit(fitted.sample.X, fitted.sample.y),
        fisher.cut(fitted, "prior", 0.9),
    )
    new = fisher.classify(fitted, cuts, seed=2)
    assert (new.decided == bayes.predict(new.X)).all()
    assert (cuts.chosen.wrong == (bayes.predict(fitted.sample.X) != fitted.sample.y)).all()


def test_standardising_the_picture_changes_no_decision():
    data = Columns("wine", *labelled("wine").features[-2:], labelled("wine").classes[:2])
    scaled, raw = (fisher.cut(fisher.fit(data, keep_units)).chosen for keep_units in (False, True))
    assert (scaled.wrong == raw.wrong).all() and not np.allclose(scaled.weights, raw.weights)


def test_equal_means_get_a_hint():
    with pytest.raises(InputError, match="same mean"):
        fisher.fit(Points(((0, 0, "A"), (1, 1, "A"), (0, 1, "B"), (1, 0, "B"))))


def test_units_matter_to_pca_alone():
    wine = bundled_measurements("wine")
    raw, scaled = (fisher.compare_with_pca(wine, wine.features, on) for on in (False, True))
    assert raw.fisher.errors == scaled.fisher.errors == 0 and raw.pca.errors > 5 * scaled.pca.errors > 0
    assert raw.eigenvalues == pytest.approx(scaled.eigenvalues)
