"""Run every compiled loop once, so that it is ready and kept on disk: `python -m prcore.warm_up`."""

import numpy as np

import prcore as pr


def warm_up() -> None:
    """The loops that pages meet first come first."""
    y = np.arange(1100) % 3
    long = np.random.default_rng(0).normal(size=(len(y), 40)) + y[:, None]
    X, labels = long[:30, :2], y[:30]
    pr.KMeans(8, n_init=1).fit(long)
    for model in (
        pr.Perceptron(max_passes=1),
        pr.SVM(),
        pr.BackpropClassifier(max_epochs=1),
        pr.AdaBoost(2),
        pr.RandomForest(2),
        pr.WidrowHoff(max_passes=1),
    ):
        model.fit(X, labels).predict(X)
    pr.DecisionTree().fit(X, labels).predict_proba(X)
    pr.ParzenDensity().fit(long).score_samples(long[:50])
    pr.Hopfield("hebb").fit(X)
    pr.KNN(metric="manhattan").fit(long, y).predict(long[:50])


if __name__ == "__main__":
    warm_up()
