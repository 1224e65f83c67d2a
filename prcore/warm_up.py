"""Run each estimator once, so that its loops are compiled and kept on disk: `python -m prcore.warm_up`."""

import numpy as np

import prcore
from prcore.base import Estimator


def warm_up() -> None:
    y = np.arange(60) % 3
    X = np.random.default_rng(0).normal(size=(len(y), 20)) + y[:, None]
    for name in prcore.__all__:
        kind = getattr(prcore, name)
        if (
            isinstance(kind, type)
            and issubclass(kind, Estimator)
            and name not in ("TableClassifier", "ImageClassifier")
        ):
            model = kind().fit(X, y)
            for method in ("predict", "score_samples"):
                if hasattr(model, method):
                    getattr(model, method)(X)


if __name__ == "__main__":
    warm_up()
