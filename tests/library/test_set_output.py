"""Every transformer under scikit-learn's `set_output`."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline

from prcore import KNN, PCA, FisherDiscriminant, Hopfield, InputError, Scaler, load_dataset
from prcore.features.karhunen_loeve import KarhunenLoeve

IRIS = load_dataset("iris").iloc[::-2]
X, Y = IRIS.drop(columns="species"), IRIS["species"]


@pytest.mark.parametrize(
    ("step", "columns"),
    [
        (Scaler(), list(X.columns)),
        (Hopfield(), list(X.columns)),
        (PCA(2), ["pca0", "pca1"]),
        (KarhunenLoeve(1), ["karhunenloeve0"]),
        (FisherDiscriminant(), ["fisherdiscriminant0", "fisherdiscriminant1"]),
    ],
)
def test_a_pipeline_gives_named_columns_and_the_same_answers(step, columns):
    plain = make_pipeline(step, KNN()).fit(X, Y)
    framed = clone(clone(plain).set_output(transform="pandas")).fit(X, Y)
    frame = framed[:-1].transform(X)
    assert list(frame.columns) == list(framed[:-1].get_feature_names_out()) == columns
    assert frame.index.equals(X.index)
    assert np.array_equal(frame, plain[:-1].transform(X)) and isinstance(plain[:-1].transform(X), np.ndarray)
    assert (framed.predict(X) == plain.predict(X)).all()


def test_a_classifier_that_transforms_still_classifies():
    framed = FisherDiscriminant().set_output(transform="pandas").fit(X, Y)
    assert (framed.predict(X) == FisherDiscriminant().fit(X, Y).predict(X)).all()


def test_columns_given_in_another_order_keep_their_own_names():
    scaler = Scaler().set_output(transform="pandas").fit(X)
    assert scaler.transform(X.iloc[:, ::-1]).equals(scaler.transform(X))


def test_a_column_transformer_joins_the_outputs():
    both = make_column_transformer((Scaler(), ["sepal_width"]), (PCA(1), ["petal_length", "petal_width"]))
    assert list(both.set_output(transform="pandas").fit_transform(X)) == ["scaler__sepal_width", "pca__pca0"]


def test_an_unknown_kind_of_output_is_refused():
    with pytest.raises(InputError, match="must be one of"):
        Scaler().set_output(transform="excel")
